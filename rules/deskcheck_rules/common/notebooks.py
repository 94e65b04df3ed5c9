"""What rules need of a notebook beyond its Markdown: its code, and what only the saved file holds."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from deskcheck.model import Disk, Mark, Passage, VerbatimFact, from_source


class SavedNotebook(NamedTuple):
    markdown: str = ""
    # The Markdown that its cells printed.
    printed: str = ""
    # The tags, labels and ids of its cells.
    names: tuple[str, ...] = ()


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def saved_notebook(disk: Disk, path: Path) -> SavedNotebook:
    """Empty if it cannot be read. Call it through `shared`."""
    try:
        cells = json.loads(disk.saved_text_of(path))["cells"]
        prose = (cell.get("source", "") for cell in cells if cell.get("cell_type") == "markdown")
        outputs = (output.get("data", {}) for cell in cells for output in cell.get("outputs", ()))
        return SavedNotebook(
            "\n\n".join(map("".join, prose)),
            "\n\n".join("".join(each["text/markdown"]) for each in outputs if "text/markdown" in each),
            tuple(str(name) for cell in cells for name in _names(cell) if name),
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return SavedNotebook()


def _names(cell: dict[str, Any]) -> tuple[object, ...]:
    about = cell.get("metadata", {})
    return *about.get("tags", ()), about.get("label"), cell.get("id")


def _code(passage: Passage) -> Iterator[Mark[str]]:
    for _, start, end in passage.facts_of(VerbatimFact):
        yield Mark(passage.source[start:end], start, end)


CODE = from_source(_code)
