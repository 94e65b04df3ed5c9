"""Finds the cells in a notebook's JSON, and where the strings of their sources stand. Outputs are passed over."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from deskcheck.formats.markdown.notebook.cells import Cell
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import say

_SPACE = LazyPattern(r"[ \t\r\n]*+")
_CONFLICT = LazyPattern(r"(?:<{7}|={7}|>{7})")
_DECODER = json.JSONDecoder()


class BrokenNotebookError(Exception):
    """Its message names the cause."""


class Piece(NamedTuple):
    """One string of a cell's source. Its range in the file leaves out the quotation marks."""

    start: int
    end: int
    text: str


class StoredCell(NamedTuple):
    cell: Cell
    pieces: list[Piece]
    is_list: bool


def stored_cells(text: str) -> list[StoredCell]:
    """Raises BrokenNotebookError."""
    if not text.strip():
        return []
    if text.startswith("version https://git-lfs"):
        raise BrokenNotebookError(
            say(
                "it is a Git LFS pointer, not the notebook",
                "ノートブック本体ではなく Git LFS のポインターです",
            )
        )
    try:
        return _Parser(text).notebook()
    except json.JSONDecodeError as error:
        raise BrokenNotebookError(_cause(error)) from None
    except (ValueError, RecursionError):
        reason = say(
            "its JSON is nested too deeply or has too long a number",
            "JSON の入れ子が深すぎるか、数値が長すぎます",
        )
        raise BrokenNotebookError(reason) from None


def _cause(error: json.JSONDecodeError) -> str:
    line, column, said = error.lineno, error.colno, error.msg.removesuffix(" at").removesuffix(" starting")
    if _CONFLICT.match(error.doc, error.pos):
        return say(
            f"its JSON is broken by a merge conflict at line {line}",
            f"{line} 行目にマージの競合が残っていて、JSON として読めません",
        )
    return say(
        f"its JSON is broken at line {line}, column {column} ({said[0].lower()}{said[1:]})",
        f"{line} 行 {column} 列目で JSON が壊れています",
    )


def _no_notebook(english: str, japanese: str) -> BrokenNotebookError:
    return BrokenNotebookError(
        say(
            f"it is JSON but no notebook, as {english}",
            f"JSON ですが、{japanese}ため、ノートブックとして読めません",
        )
    )


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def notebook(self) -> list[StoredCell]:
        cells = self._cells_of_object()
        if self._peek():
            raise self._error("Extra data")
        if cells is None:
            raise _no_notebook("it has no list of cells", "セルの一覧がない")
        return cells

    def _cells_of_object(self) -> list[StoredCell] | None:
        cells = None
        for key in self._keys():
            if key == "cells" and self._peek() == "[":
                cells = [self._cell(number) for number in self._items("]")]
            elif key == "worksheets" and self._peek() == "[":
                # As until format 3.
                cells = [cell for _ in self._items("]") for cell in self._cells_of_object() or ()]
            else:
                self._value()
        return cells

    def _cell(self, number: int) -> StoredCell:
        members: dict[str, Any] = {}
        pieces: list[Piece | None] = []
        is_list = False
        for key in self._keys():
            if key in ("source", "input"):
                is_list = self._peek() == "["
                pieces = [self._piece() for _ in (self._items("]") if is_list else [1])]
            else:
                members[key] = self._value()
        kind, names, strings = (
            members.get("cell_type"),
            members.get("attachments"),
            list(filter(None, pieces)),
        )
        if not isinstance(kind, str):
            raise _no_notebook(f"cell {number} has no type", f"セル {number} に種類がない")
        if len(strings) < len(pieces):
            raise _no_notebook(
                f"the source of cell {number} is not text", f"セル {number} の内容が文字列でない"
            )
        if kind == "heading" and strings:
            level = members.get("level")
            marks = "#" * (level if isinstance(level, int) and 0 < level < 7 else 1)
            kind, strings = "markdown", [Piece(strings[0].start, strings[0].start, f"{marks} "), *strings]
        source = "".join(piece.text for piece in strings)
        return StoredCell(
            Cell(kind, source, tuple(names) if isinstance(names, dict) else ()), strings, is_list
        )

    def _piece(self) -> Piece | None:
        self._peek()
        start, value = self._at, self._value()
        return Piece(start + 1, self._at - 1, value) if isinstance(value, str) else None

    def _keys(self) -> Iterator[str]:
        """The caller reads each key's value. A value that is no object has none."""
        if self._peek() != "{":
            self._value()
            return
        for _ in self._items("}"):
            if self._peek() != '"':
                raise self._error("Expecting property name enclosed in double quotes")
            key = self._value()
            self._take(":")
            yield key

    def _items(self, closer: str) -> Iterator[int]:
        self._at += 1
        number = 0
        while self._peek() != closer:
            if number:
                self._take(",")
            number += 1
            yield number
        self._at += 1

    def _value(self) -> Any:
        self._peek()
        value, self._at = _DECODER.raw_decode(self._text, self._at)
        return value

    def _take(self, sign: str) -> None:
        if self._peek() != sign:
            raise self._error(f"Expecting '{sign}' delimiter" if self._peek() else "Unexpected end of file")
        self._at += 1

    def _peek(self) -> str:
        space = _SPACE.match(self._text, self._at)
        self._at = space.end() if space else self._at
        return self._text[self._at : self._at + 1]

    def _error(self, message: str) -> json.JSONDecodeError:
        return json.JSONDecodeError(message, self._text, self._at)
