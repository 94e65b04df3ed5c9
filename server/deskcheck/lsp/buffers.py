"""The documents that are open in the editor."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from deskcheck.api import Lines
from deskcheck.lsp.positions import index_in


class CellView(NamedTuple):
    """One version of a notebook's cell, and where it starts in the joined text."""

    uri: str
    version: int
    line: int
    offset: int
    is_prose: bool


@dataclass(frozen=True, eq=False, slots=True)
class Snapshot:
    """One version of an open document. It is immutable, so threads may share it."""

    uri: str
    path: Path
    language_id: str
    version: int
    text: str
    # Of a notebook that the editor keeps as cells. Its text is then theirs, joined.
    cells: tuple[CellView, ...] | None = None

    def cell_on(self, line: int) -> CellView | None:
        return (
            self.cells[bisect_right(self.cells, line, key=lambda cell: cell.line) - 1] if self.cells else None
        )

    def cell_named(self, uri: str) -> CellView | None:
        return next((cell for cell in self.cells or () if cell.uri == uri), None)


class Buffer:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        # Each with its line end; the last has none, and may be empty.
        self._lines = _split(snapshot.text)

    def line(self, number: int) -> str:
        return self._lines[number].rstrip("\r\n") if number < len(self._lines) else ""

    def change(
        self, version: int, changes: Iterable[types.TextDocumentContentChangeEvent], encoding: str
    ) -> None:
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                self._replace(change.range, change.text, encoding)
            else:
                self._lines = _split(change.text)
        old = self.snapshot
        self.snapshot = Snapshot(old.uri, old.path, old.language_id, version, "".join(self._lines))

    def _replace(self, where: types.Range, text: str, encoding: str) -> None:
        lines = self._lines
        (first, start), (last, end) = sorted(self._locate(at, encoding) for at in (where.start, where.end))
        text = lines[first][:start] + text + lines[last][end:]
        # The line before may end in a CR that now meets an LF.
        if first and text.startswith("\n"):
            first -= 1
            text = lines[first] + text
        new = _split(text)
        if last < len(lines) - 1:
            new.pop()
        lines[first : last + 1] = new

    def _locate(self, position: types.Position, encoding: str) -> tuple[int, int]:
        if position.line >= len(self._lines):
            return len(self._lines) - 1, len(self._lines[-1])
        return position.line, index_in(self.line(position.line), position.character, encoding)


def _split(text: str) -> list[str]:
    return [text[start:end] for start, end in pairwise([*Lines(text).starts, len(text)])]
