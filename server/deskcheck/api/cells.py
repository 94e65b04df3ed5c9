"""The cells of a notebook: the one in which a finding stands, and the text that they make for an editor."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from deskcheck.engine.reports import Report
from deskcheck.formats.detect import format_named
from deskcheck.model import in_language, say

if TYPE_CHECKING:
    from deskcheck.formats.markdown.notebook.cells import PlacedCell


def cell_finder(report: Report) -> Callable[[int], tuple[int, int] | None]:
    """From an offset of the file to its cell and the line in that cell. Both count from 1."""
    if report.diagnostics and format_named(report.format).is_notebook(report.path):
        from deskcheck.formats.markdown.notebook.file import Notebook
        from deskcheck.formats.markdown.notebook.parsing import BrokenNotebookError

        with suppress(BrokenNotebookError):
            return (report.notebook or Notebook(report.text)).cell_and_line
    return lambda offset: None


def cell_in_words(cell: tuple[int, int], report: Report) -> str:
    number, line = cell
    return in_language(
        say(f"in cell {number}, line {line}", f"セル {number} の {line} 行目"), report.message_language
    )


def joined_cells(cells: Sequence[tuple[str, str, tuple[str, ...] | None]]) -> str:
    """What to give as a notebook's buffer. Each cell is its kind, its source and its attachments, if known."""
    from deskcheck.formats.markdown.notebook.cells import Cell, joined

    return joined(Cell(*each) for each in cells)


def cells_of(text: str) -> "Sequence[PlacedCell]":
    from deskcheck.formats.markdown.notebook.cells import cells_in

    return cells_in(text)
