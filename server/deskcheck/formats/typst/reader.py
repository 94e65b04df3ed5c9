"""Reads each version of a Typst file. Only the passages that an edit touched are cut and parsed again."""

from bisect import bisect_left
from itertools import accumulate, compress, count
from typing import NamedTuple

from deskcheck.formats.differences import common_ends
from deskcheck.formats.typst.frames import Frame, State
from deskcheck.formats.typst.output import IsEntry, Place, Printed, looks_like_entry
from deskcheck.formats.typst.passages import Shape, passage_of
from deskcheck.formats.typst.splitting import Splitter
from deskcheck.model import Passage, Reading

_TOP = Place()
_ABSTRACT = Frame(head="#abstract[", form="call")


class _Piece(NamedTuple):
    shape: Shape
    printed: Printed


class TypstReader:
    def __init__(self) -> None:
        self._text = ""
        self._entry: State = (Frame(),)
        self._is_entry: IsEntry = looks_like_entry
        self._pieces: list[_Piece] = []
        self._passages: list[Passage] = []
        self._lengths: list[int] = []
        # For each passage, how much text from its start on decided where it ends.
        self._reaches: list[int] = []
        self._starts = [0]

    def read(self, text: str, place: Place = _TOP, is_entry: IsEntry = looks_like_entry) -> Reading:
        """`is_entry` tells which keys after an `@` are citations."""
        if is_entry is not self._is_entry:
            self._is_entry = is_entry
            self._sort_keys_anew()
        entry = (_ABSTRACT,) * place.is_abstract + (Frame(place.language),)
        if entry != self._entry:
            self._entry = entry
            self._splice(text, 0, 0)
        elif text != self._text:
            self._splice(text, *common_ends(self._text, text))
        return Reading(self._starts[:-1], self._passages)

    def place_of_include(self, index: int, name: str) -> Place:
        return self._pieces[index].printed.includes.get(name, _TOP)

    def _sort_keys_anew(self) -> None:
        for index, (shape, printed) in enumerate(self._pieces):
            if any(self._is_entry(key) != answer for key, answer in printed.keys.items()):
                self._pieces[index] = _Piece(shape, passage_of(shape, self._is_entry))
        self._passages = [piece.printed.passage for piece in self._pieces]

    def _splice(self, text: str, head: int, tail: int) -> None:
        pieces, starts, shift = self._pieces, self._starts, len(text) - len(self._text)
        reached = map(head.__le__, map(int.__add__, starts, self._reaches))
        first = next(compress(count(), reached), 0)
        at, last = starts[first], len(pieces)
        state = pieces[first - 1].shape.exit if first else self._entry
        shapes, reaches = [], []
        while at < len(text):
            if at >= len(text) - tail:
                index = bisect_left(starts, at - shift)
                if starts[index] == at - shift and pieces[index].shape.entry == state:
                    last = index
                    break
            cut = Splitter(text, at, state).cut()
            opened, closed = (tuple(offset - at for offset in each) for each in (cut.opened, cut.closed))
            shapes.append(Shape(text[at : cut.end], state, cut.state, opened, closed))
            reaches.append(cut.reach - at)
            at, state = cut.end, cut.state
        known = {piece.shape: piece for piece in pieces[first:last]}
        new = [
            known.pop(shape) if shape in known else _Piece(shape, passage_of(shape, self._is_entry))
            for shape in shapes
        ]
        pieces[first:last] = new
        self._passages = self._passages.copy()
        self._passages[first:last] = [piece.printed.passage for piece in new]
        self._reaches[first:last] = reaches
        self._lengths[first:last] = [len(shape.source) for shape in shapes]
        self._text, self._starts = text, [0, *accumulate(self._lengths)]
