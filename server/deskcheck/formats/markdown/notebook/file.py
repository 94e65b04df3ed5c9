"""A notebook's file, with the map between its JSON and the joined text of its cells."""

import json
from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate

from deskcheck.formats.lines import Lines
from deskcheck.formats.markdown.notebook.cells import cells_in, joined
from deskcheck.formats.markdown.notebook.parsing import Piece, StoredCell, stored_cells
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import Edit

# What spells one character.
_ESCAPE = LazyPattern(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")


class Notebook:
    def __init__(self, stored: str) -> None:
        """Raises BrokenNotebookError."""
        self.stored = stored
        self._cells = stored_cells(stored)
        self.text = joined(each.cell for each in self._cells)
        # Each string of the Markdown cells, with its cell's index, and where it starts in the joined text.
        self._pieces: list[tuple[Piece, int]] = []
        self._starts: list[int] = []
        self._placed = cells_in(self.text)
        for index, (cell, placed) in enumerate(zip(self._cells, self._placed, strict=False)):
            if placed.is_prose and cell.pieces:
                self._pieces += ((piece, index) for piece in cell.pieces)
                self._starts += accumulate(
                    (len(piece.text) for piece in cell.pieces[:-1]), initial=placed.start
                )
        self._offsets: dict[Piece, list[int]] = {}

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.stored)

    def span_in_file(self, start: int, end: int) -> tuple[int, int]:
        if not self._pieces:
            return 0, 0
        first = self._in_file(start, self._index_at(start))
        return first, self._in_file(end, max(bisect_left(self._starts, end) - 1, 0)) if end > start else first

    def edit_in_file(self, edit: Edit) -> Edit | None:
        """None unless it lies within one Markdown cell. A list of lines stays a list of whole lines."""
        if not self._pieces:
            return None
        first, last = self._index_at(edit.start), self._index_at(edit.end)
        (opening, index), (closing, last_index) = self._pieces[first], self._pieces[last]
        is_within = self._starts[first] <= edit.start and edit.end <= self._starts[last] + len(closing.text)
        if index != last_index or not is_within or (opening.text and opening.start == opening.end):
            return None
        escapes = self._escapes_all
        lines = [json.dumps(line, ensure_ascii=escapes)[1:-1] for line in edit.text.split("\n")]
        text = self._line_break(self._cells[index]).join(lines)
        return Edit(self._in_file(edit.start, first), self._in_file(edit.end, last), text)

    def offset_in_text(self, offset: int) -> int:
        """Outside the Markdown cells, it is the end of the text before."""
        index = bisect_right(self._pieces, offset, key=lambda each: each[0].start) - 1
        if index < 0:
            return 0
        return self._starts[index] + bisect_right(self._offsets_of(self._pieces[index][0]), offset) - 1

    def holds_prose_at(self, offset: int) -> bool:
        index = bisect_right(self._pieces, offset, key=lambda each: each[0].start) - 1
        return index >= 0 and offset <= self._pieces[index][0].end

    def cell_and_line(self, offset: int) -> tuple[int, int] | None:
        """Of an offset in the file. Both count from 1, and every kind of cell counts."""
        if not self.holds_prose_at(offset):
            return None
        inside = self.offset_in_text(offset)
        index = bisect_right(self._placed, inside, key=lambda cell: cell.start) - 1
        return index + 1, self.text.count("\n", self._placed[index].start, inside) + 1

    @cached_property
    def _escapes_all(self) -> bool:
        """Whether the program that wrote the file spells all but ASCII with `\\u`."""
        return self.stored.isascii() and not self.text.isascii()

    def _line_break(self, cell: StoredCell) -> str:
        if not cell.is_list:
            return "\\n"
        quote = cell.pieces[-1].start - 1
        before = self.stored[max(quote - 80, 0) : quote]
        return f'\\n",{before[len(before.rstrip()) :]}"'

    def _index_at(self, offset: int) -> int:
        return max(bisect_right(self._starts, offset) - 1, 0)

    def _in_file(self, offset: int, index: int) -> int:
        piece = self._pieces[index][0]
        return self._offsets_of(piece)[min(max(offset - self._starts[index], 0), len(piece.text))]

    def _offsets_of(self, piece: Piece) -> list[int]:
        """Where each character starts in the file, and where the last ends."""
        if piece not in self._offsets:
            offsets: list[int] = []
            done = piece.start
            for escape in _ESCAPE.finditer(self.stored, piece.start, piece.end):
                offsets += range(done, escape.start() + 1)
                done = escape.end()
            offsets += range(done, piece.end + 1)
            # The marks of an old heading cell stand nowhere in the file.
            self._offsets[piece] = offsets + [piece.end] * (len(piece.text) + 1 - len(offsets))
        return self._offsets[piece]
