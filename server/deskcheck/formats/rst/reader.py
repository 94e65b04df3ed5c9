"""Keeps a file's passages, and reads again only those that an edit touches."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import NamedTuple
from weakref import WeakKeyDictionary

from deskcheck.formats.differences import common_ends
from deskcheck.formats.rst import RST
from deskcheck.formats.rst.lines import Lines
from deskcheck.formats.rst.state import Frame, Heading, Output, Slot, State
from deskcheck.formats.rst.structure import Walker
from deskcheck.model import Passage, Reading


class Layout(NamedTuple):
    """What a fix must know of a passage."""

    state: State
    slots: list[Slot]
    headings: list[Heading]


class Chunk(NamedTuple):
    passage: Passage
    state: State
    next_state: State
    # The frames that end with it.
    closed: list[Frame]
    # How much text its reading looked at, which takes in the start of what follows.
    reach: int


LAYOUTS: WeakKeyDictionary[Passage, Layout] = WeakKeyDictionary()


def read_chunk(text: str, start: int, state: State) -> Chunk:
    lines, output = Lines(text, start), Output()
    walker = Walker(lines, state, output)
    closed = walker.read_passage()
    passage = Passage(
        text[start : start + lines.start_of(walker.index)],
        RST,
        tuple(sorted(output.blocks, key=lambda mapped: mapped.start) if not output.slots else output.blocks),
        tuple(sorted(output.facts, key=lambda mark: mark.start)),
    )
    LAYOUTS[passage] = Layout(state, sorted(output.slots, key=lambda slot: slot.start), output.headings)
    return Chunk(passage, state, walker.state, closed, lines.reach)


class RstReader:
    """One for each file."""

    def __init__(self) -> None:
        self._text = ""
        self.chunks: list[Chunk] = []
        self._passages: list[Passage] = []
        self._lengths: list[int] = []
        self._starts = [0]

    def read(self, text: str) -> Reading:
        if text != self._text:
            self._update(text)
        return Reading(self._starts[:-1], self._passages.copy())

    def _update(self, text: str) -> None:
        starts, chunks, shift = self._starts, self.chunks, len(text) - len(self._text)
        head, tail = common_ends(self._text, text)
        first = max(min(bisect_right(starts, head), len(chunks)) - 1, 0)
        while first and starts[first - 1] + chunks[first - 1].reach >= head:
            first -= 1
        position, state = starts[first], chunks[first].state if chunks else State()
        added: list[Chunk] = []
        last = len(chunks)
        while position < len(text):
            is_after = position >= len(text) - tail
            old_position = position - shift if is_after else position
            index = bisect_left(starts, old_position)
            old = chunks[index] if index < len(chunks) and starts[index] == old_position else None
            if old and is_after and index >= first and old.state == state:
                last = index
                break
            chunk = read_chunk(text, position, state)
            if old and old.state == state and _is_same(old.passage, chunk.passage):
                chunk = chunk._replace(passage=old.passage)
            added.append(chunk)
            position, state = position + len(chunk.passage.source), chunk.next_state
        chunks[first:last] = added
        self._passages[first:last] = [chunk.passage for chunk in added]
        self._lengths[first:last] = [len(chunk.passage.source) for chunk in added]
        self._text, self._starts = text, [0, *accumulate(self._lengths)]


def _is_same(old: Passage, new: Passage) -> bool:
    return (old.source, old.blocks, old.facts) == (new.source, new.blocks, new.facts)
