"""Pairs what a measure counts in the old text with what it counts in the new."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from deskcheck.model import PLACEHOLDERS, Block, LazyPattern, Rewording, folded

# A firm item must have a counterpart. A soft one is missed only where the words around it stayed as they were.
# A weak one is never missed, but can stand for another.
Weight = Literal["firm", "soft", "weak"]

_TOKEN = LazyPattern(rf"[^\W_\u3000-\u9fff]+|[\u3041-\u9fff{PLACEHOLDERS}]")
_SAME_WORD = {"an": "a", "is": "be", "are": "be", "has": "hav", "does": "do"}
_EDGE = ("", "")
# More pairs than this are not weighed against each other.
MAX_PAIRS = 2500


def tokens(text: str) -> tuple[str, ...]:
    """Words without a final s or e, and single Japanese characters."""
    found = _TOKEN.findall(text.lower())
    return tuple(_SAME_WORD.get(word) or (word.rstrip("es") if len(word) > 3 else word) for word in found)


@dataclass(frozen=True, eq=False)
class Item:
    # Equal for two spellings of one thing.
    key: str
    block: Block
    start: int
    end: int
    weight: Weight = "firm"
    # How to quote it, if its range holds more.
    label: str = ""

    @property
    def wording(self) -> str:
        return folded(self.block)[self.start : self.end]

    @cached_property
    def left(self) -> tuple[str, ...]:
        return (_EDGE + tokens(self.block.text[max(self.start - 80, 0) : self.start]))[-6:]

    @cached_property
    def right(self) -> tuple[str, ...]:
        return (tokens(self.block.text[self.end : self.end + 80]) + _EDGE)[:6]

    @property
    def frame(self) -> tuple[str, ...]:
        return self.left[-2:] + self.right[:2]


def likeness(one: Item, other: Item) -> int:
    """How alike the words around two items are."""
    near = (one.left[-1] == other.left[-1]) + (one.right[0] == other.right[0])
    return 2 * near + len({*one.left, *one.right} & {*other.left, *other.right})


def pair_off(
    old: Sequence[Item], new: Sequence[Item], by: Callable[[Item], object]
) -> tuple[list[tuple[Item, Item]], list[Item], list[Item]]:
    """Pairs of items that agree in `by`, those in like places first, and what is left of each side."""
    groups: dict[object, tuple[list[Item], list[Item]]] = {}
    for side, items in enumerate((old, new)):
        for item in items:
            groups.setdefault(by(item), ([], []))[side].append(item)
    pairs: list[tuple[Item, Item]] = []
    taken: set[Item] = set()
    for ones, others in groups.values():
        candidates = list(zip(ones, others, strict=False))
        if 1 < len(ones) * len(others) <= MAX_PAIRS:
            candidates = sorted(((a, b) for a in ones for b in others), key=lambda pair: -likeness(*pair))
        for one, other in candidates:
            if one not in taken and other not in taken:
                taken.update((one, other))
                pairs.append((one, other))
    return pairs, [each for each in old if each not in taken], [each for each in new if each not in taken]


def unmatched(old: Sequence[Item], new: Sequence[Item]) -> tuple[list[Item], list[Item]]:
    """What was lost and what was added. A word that both sides have stands for itself and for no other."""
    _, lost, added = pair_off(old, new, lambda item: (item.key, item.wording, item.weight))
    _, lost, added = pair_off(lost, added, lambda item: item.key if item.weight == "firm" else item)
    _, lost, added = pair_off(lost, added, lambda item: item.key if item.weight != "weak" else item)
    _, lost, added = pair_off(lost, added, lambda item: item.key)
    return lost, added


def fillers(item: Item, others: Iterable[Block]) -> Iterator[tuple[str, ...]]:
    """What the other text has between the words that stand around an item: nothing, or up to three words."""
    reach = 3 if item.block.japanese_characters else 2
    left, right = item.left[-reach:], item.right[:reach]
    for block in others:
        words = block.memo(_tokens_of)
        for at in range(len(left), len(words)):
            if words[at - 1] == left[-1] and words[at - len(left) : at] == left:
                ends = (end for end in range(at, at + 4) if words[end : end + len(right)] == right)
                yield from (words[at:end] for end in ends)


def _tokens_of(block: Block) -> tuple[str, ...]:
    return _EDGE + tokens(block.text) + _EDGE


def read(rewording: Rewording, find: Callable[[Block], Iterable[Item]]) -> tuple[list[Item], list[Item]]:
    old, new = ([item for block in side for item in find(block)] for side in rewording)
    return old, new
