"""The prose that stands at an offset of a file."""

from bisect import bisect_right
from typing import NamedTuple
from weakref import WeakKeyDictionary

from deskcheck.formats.document import Document
from deskcheck.model import Block, Passage
from deskcheck.model.passages import Origin, Run


class Place(NamedTuple):
    block: Block
    offset: int
    # The source there is printed, and is no markup or comment after what is.
    is_in_prose: bool


_runs: WeakKeyDictionary[Passage, tuple[list[int], list[tuple[Run, Block]]]] = WeakKeyDictionary()


def passage_at(document: Document, offset: int) -> tuple[int, Passage] | None:
    starts, passages = document.reading
    index = max(bisect_right(starts, offset) - 1, 0)
    return (starts[index], passages[index]) if passages else None


def place_in(passage: Passage, offset: int) -> Place | None:
    """Markup belongs to the prose before it, else to the first. None in a passage without prose."""
    if passage not in _runs:
        pairs = ((run, mapped.block) for mapped in passage.blocks for run in mapped.runs)
        ordered = sorted(pairs, key=lambda pair: pair[0].start)
        _runs[passage] = [run.start for run, _ in ordered], ordered
    starts, ordered = _runs[passage]
    if not starts:
        return None
    run, block = ordered[max(bisect_right(starts, offset) - 1, 0)]
    is_typed = run.origin in (Origin.TYPED, Origin.SHARED)
    into = min(max(offset - run.start, 0), run.end - run.start - 1) if is_typed else 0
    return Place(block, run.offset + into, run.start <= offset <= run.end)
