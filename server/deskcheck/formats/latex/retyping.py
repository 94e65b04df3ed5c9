"""Most keys change a word in running text, far from any markup. The passage's last scan then only has to be moved."""

from bisect import bisect_left

from deskcheck.formats.builder import interned
from deskcheck.formats.differences import common_ends
from deskcheck.formats.latex.cursor import MAX_OPTIONAL
from deskcheck.formats.latex.state import Scan
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import Inline, MappedBlock, Mark, Passage
from deskcheck.model.passages import Origin, Run

_PLAIN = LazyPattern(r"[A-Za-z ,.]*+")
# A command looks no further into the words after it.
_TWO_WORDS = LazyPattern(r"[A-Za-z][,.]? [A-Za-z]++[,.]? [A-Za-z ,.]*+\Z")
_LOOSE_SPACE = LazyPattern(r"\s\s")


def retyped(earlier: Scan, source: str) -> Scan | None:
    """The scan of a source that is entered in the same state as the earlier one. None unless the edit is plain."""
    if not earlier.running_text or max(len(source), len(earlier.passage.source)) >= MAX_OPTIONAL:
        return None
    passage, old = earlier.passage, earlier.passage.source
    start, tail = common_ends(old, source)
    end, new_end = len(old) - tail, len(source) - tail
    # The edges of the stretches alternate, so an odd index lies within one.
    index = bisect_left(earlier.running_text, start)
    if index % 2 == 0:
        return None
    first, last = earlier.running_text[index - 1 : index + 1]
    shift = new_end - end
    if not (
        end <= last
        and _is_far_from_markup(old, first, start)
        and _is_plain(old, start, end, last)
        and _is_plain(source, start, new_end, last + shift)
        and not any(mark.start < end and start <= mark.end for mark in passage.facts)
    ):
        return None
    holding = [
        (mapped, run)
        for mapped in passage.blocks
        for run in mapped.runs
        if run.start < end and start <= run.end
    ]
    if len(holding) != 1:
        return None
    edited, run = holding[0]
    if run.origin is not Origin.TYPED or start <= run.start or run.end < end:
        return None
    blocks = tuple(
        _with_text(mapped, run, start, end, source[start:new_end])
        if mapped is edited
        else MappedBlock(mapped.block, _moved(mapped.runs, end, shift, len(mapped.block.text), 0))
        for mapped in passage.blocks
    )
    facts = tuple(
        Mark(mark.value, mark.start + shift, mark.end + shift) if mark.start >= end else mark
        for mark in passage.facts
    )
    edges = (*earlier.running_text[:index], *map(shift.__add__, earlier.running_text[index:]))
    return earlier._replace(passage=Passage(source, passage.format, blocks, facts), running_text=edges)


def _is_far_from_markup(source: str, first: int, start: int) -> bool:
    """`first` is where the running text begins."""
    if source.rfind("[", 0, start) > source.rfind("]", 0, start):
        # Whether this opens an option depends on its length.
        return False
    if first == 0 and source[0].isalpha() and _PLAIN.fullmatch(source, 0, start):
        return True
    return _TWO_WORDS.search(source, max(first, start - 40), start) is not None


def _is_plain(source: str, start: int, end: int, last: int) -> bool:
    """Whether these characters print one for one, and change nothing beside them. The running text ends at `last`."""
    return bool(
        _PLAIN.fullmatch(source, start, end)
        and source[end : end + 1].isascii()
        and not _LOOSE_SPACE.search(source, max(start - 2, 0), end + 1)
        and (end < last or source[end - 1] != " ")
    )


def _with_text(mapped: MappedBlock, run: Run, start: int, end: int, typed: str) -> MappedBlock:
    block, shift = mapped.block, len(typed) - (end - start)
    at, until = run.offset + start - run.start, run.offset + end - run.start
    inlines = tuple(
        Inline(kind, first + shift * (first >= until), last + shift * (last >= until), value)
        for kind, first, last, value in block.inlines
    )
    text = block.text[:at] + typed + block.text[until:]
    block = interned(block.kind, text, block.format, inlines, block.within, block.level, block.column)
    return MappedBlock(block, _moved(mapped.runs, end, shift, until, shift))


def _moved(runs: tuple[Run, ...], end: int, shift: int, until: int, shift_in_text: int) -> tuple[Run, ...]:
    """The edit ended at `end` in the source, and at `until` in the text."""
    return tuple(
        Run(
            offset + shift_in_text * (offset >= until),
            first + shift * (first >= end),
            last + shift * (last >= end),
            origin,
        )
        for offset, first, last, origin in runs
    )
