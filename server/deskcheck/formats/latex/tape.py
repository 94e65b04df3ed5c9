"""Text under the scanner: a passage's source, or a macro's expansion with its map back to that source."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deskcheck.language.patterns import LazyPattern
from deskcheck.model.passages import Origin
from deskcheck.records import field, record

_ENDS_IN_CONTROL_WORD = LazyPattern(r"(?<!\\)\\[a-zA-Z@]+\Z")


class Stretch(NamedTuple):
    start: int
    end: int
    # Where it stands in the source; meaningless for a macro's own text, whose origin is OPAQUE.
    source: int
    origin: Origin


@record(eq=False, slots=True)
class Tape:
    text: str
    # For an expansion: the macro call in the source, and how many expansions deep it is.
    call: tuple[int, int] | None = None
    depth: int = 0
    stretches: list[Stretch] = field(default_factory=list)
    braces: dict[int, int | None] = field(default_factory=dict)

    def parts(self, start: int, end: int) -> Iterator[Stretch]:
        if self.call is None:
            yield Stretch(start, end, start, Origin.TYPED)
            return
        first = max(bisect_right(self.stretches, start, key=lambda stretch: stretch.start) - 1, 0)
        for index in range(first, len(self.stretches)):
            stretch = self.stretches[index]
            if stretch.start >= end:
                break
            begin = max(start, stretch.start)
            yield Stretch(
                begin, min(end, stretch.end), stretch.source + begin - stretch.start, stretch.origin
            )

    def typed_span(self, start: int, end: int) -> tuple[int, int] | None:
        """The range in the source, if the author typed all of it there."""
        if self.call is None:
            return start, end
        parts = list(self.parts(start, end))
        if len(parts) != 1 or parts[0].origin is Origin.OPAQUE:
            return None
        return parts[0].source, parts[0].source + end - start

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The range in the source, or else the call that printed it."""
        return self.typed_span(start, end) or self.call or (start, end)


class Slice(NamedTuple):
    tape: Tape
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.tape.text[self.start : self.end]

    @property
    def span(self) -> tuple[int, int]:
        return self.tape.span(self.start, self.end)

    def part(self, start: int, end: int) -> "Slice":
        return Slice(self.tape, self.start + start, self.start + end)


def splice(parts: Iterable[str | Slice], call: tuple[int, int], depth: int, shared: set[Slice]) -> Tape:
    """Joins a macro's own text and its arguments into an expansion."""
    texts: list[str] = []
    stretches: list[Stretch] = []
    length = 0

    def add(text: str, source: int, origin: Origin) -> None:
        nonlocal length
        if text:
            texts.append(text)
            stretches.append(Stretch(length, length + len(text), source, origin))
            length += len(text)

    for part in parts:
        text = part if isinstance(part, str) else part.text
        if texts and text[:1].isalpha() and _ENDS_IN_CONTROL_WORD.search(texts[-1][-60:]):
            add(" ", 0, Origin.OPAQUE)
        if isinstance(part, str):
            add(text, 0, Origin.OPAQUE)
            continue
        for start, end, source, origin in part.tape.parts(part.start, part.end):
            is_shared = origin is Origin.TYPED and part in shared
            add(part.tape.text[start:end], source, Origin.SHARED if is_shared else origin)
    return Tape("".join(texts), call, depth, stretches)
