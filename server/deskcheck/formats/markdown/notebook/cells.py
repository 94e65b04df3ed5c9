"""The one text that a notebook's cells make. A line that starts with a control character ends each cell."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from deskcheck.language.patterns import LazyPattern

_AFTER_PROSE, _AFTER_CODE, _UNKNOWN = "\x1e", "\x1f", "*"
_CELL_END = LazyPattern(r"\n([\x1e\x1f])([^\n]*+)\n")
# Our own marks, and halves of surrogate pairs, which JSON can spell but no output can.
_UNFIT = LazyPattern(r"[\x1e\x1f\ud800-\udfff]")
_TICKS = LazyPattern(r"`{3,}")
_FRONT_MATTER = LazyPattern(r"---[ \t\r]*+\n")
# A longer code cell holds data.
_MOST_CODE = 20_000


class Cell(NamedTuple):
    # As nbformat has it: "markdown", "code" or "raw".
    kind: str
    source: str
    # None if they are not known.
    attachments: tuple[str, ...] | None = None


class PlacedCell(NamedTuple):
    """Offsets are in the joined text."""

    start: int
    end: int
    next_start: int
    is_prose: bool
    attachments: frozenset[str] | None


def joined(cells: Iterable[Cell]) -> str:
    return "".join(_written(cell, not index) for index, cell in enumerate(cells)) or f"\n{_AFTER_CODE}\n"


def is_joined(text: str) -> bool:
    """An editor that keeps cells has no JSON to give. No JSON ends as such a text does."""
    return text.endswith("\n") and bool(_CELL_END.fullmatch(text, max(text.rfind("\n", 0, -1), 0)))


@lru_cache(maxsize=4)
def cells_in(text: str) -> list[PlacedCell]:
    cells, start = [], 0
    for end in _CELL_END.finditer(text):
        names = None if end[2] == _UNKNOWN else frozenset(map(unquote, end[2].split()))
        cells.append(PlacedCell(start, end.start(), end.end(), end[1] == _AFTER_PROSE, names))
        start = end.end()
    return cells


def code_in(text: str) -> Iterator[tuple[int, int]]:
    """All that lies between the Markdown cells, before them and after them."""
    start = -1
    for cell in cells_in(text):
        if cell.is_prose:
            yield start, cell.start
            start = cell.end
    yield start, len(text) + 1


def first_prose(text: str) -> tuple[int, str]:
    """The start and the text of the first Markdown cell that has any. Front matter comes last."""
    found = [(cell.start, text[cell.start : cell.end]) for cell in cells_in(text) if cell.is_prose]
    return min(found, key=lambda each: (not each[1], bool(_FRONT_MATTER.match(each[1]))), default=(0, ""))


@lru_cache(maxsize=2048)
def _written(cell: Cell, is_first: bool) -> str:
    # Quarto and nbdev keep the front matter in a raw cell.
    if cell.kind == "markdown" or (cell.kind == "raw" and is_first and _FRONT_MATTER.match(cell.source)):
        names = _UNKNOWN
        if cell.attachments is not None and "attachment:" in cell.source:
            names = " ".join(quote(_fit(name)) for name in cell.attachments)
        return f"{_fit(cell.source)}\n{_AFTER_PROSE}{names}\n"
    code = _fit(cell.source[:_MOST_CODE])
    fence = max(_TICKS.findall(code), key=len, default="``") + "`"
    return f"{fence}code\n{code}\n{fence}\n{_AFTER_CODE}\n"


def _fit(text: str) -> str:
    return _UNFIT.sub(lambda sign: " " if sign[0].isspace() else "\ufffd", text)
