"""A key can bring a sleeping rule's sign into a passage only where it was typed."""

from deskcheck.formats.differences import common_ends
from deskcheck.model import Passage, fold
from deskcheck.model.triggers import Trigger, as_searched


class NewSigns:
    """Spares each keystroke the search of its whole passage for a trigger's `prose` and `text`."""

    def __init__(self, trigger: Trigger) -> None:
        self._whole, self._rest = trigger, trigger._replace(prose=(), text=())
        self._signs = tuple({*trigger.prose, *trigger.text})
        self._reach = max(map(len, self._signs), default=0)
        self._earlier = ("", "", "")

    def to_look_for(self, passages: list[Passage]) -> Trigger:
        """Whatever the passages of earlier calls showed must have been acted on."""
        if len(passages) != 1:
            return self._whole
        blocks = [mapped.block for mapped in passages[0].blocks]
        prose = "\n".join(["", *[block.text for block in blocks]])
        values = "\n".join(["", *[inline.value for block in blocks for inline in block.inlines]])
        texts = prose, values, "\n" + passages[0].source
        near = "\n".join(map(self._around_change, self._earlier, texts))
        self._earlier = texts
        searched = as_searched(near if near.isascii() else f"{near}\n{fold(near)}")
        return self._whole if any(map(searched.__contains__, self._signs)) else self._rest

    def _around_change(self, old: str, new: str) -> str:
        if old == new:
            return ""
        head, tail = common_ends(old, new)
        return new[max(head - self._reach, 0) : len(new) - tail + self._reach]
