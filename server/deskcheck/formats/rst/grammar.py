"""What we take from docutils: its patterns for blocks and inline markup, and its table parsers.

Its state machine is not run. That keeps no columns, cannot start in the middle of a file, and carries out directives.
"""

import re
from types import SimpleNamespace
from typing import Any

from docutils.parsers.rst import states, tableparser
from docutils.statemachine import StringList
from docutils.utils import column_width, escape2null, punctuation_chars

_body: Any = states.Body
_inliner: Any = states.Inliner()
_inliner.init_customizations(SimpleNamespace(pep_references=False, rfc_references=False))

# `initial` finds where markup starts, and each of the others where one kind ends.
INLINE: Any = _inliner.patterns
# In the order in which docutils tries them. The last, "text", matches any line.
OPENERS: dict[str, re.Pattern[str]] = {
    name: re.compile(_body.patterns[name]) for name in _body.initial_transitions
}
# What may follow "..", but for a comment.
EXPLICIT: dict[str, re.Pattern[str]] = {
    method.__name__: pattern for method, pattern in _body.explicit.constructs
}
SIMPLE_BORDER: re.Pattern[str] = _body.simple_table_border_pat


def width(text: str) -> int:
    return len(text) if text.isascii() else column_width(text)


def with_null_escapes(text: str) -> str:
    """As the inline patterns want it: a NUL for each backslash that escapes."""
    return escape2null(text.replace("\0", "\ufffd"))


def are_paired(before: str, after: str) -> bool:
    """A sign between such quotation marks or brackets starts no markup."""
    return punctuation_chars.match_chars(before, after)


class _Drawing(StringList):
    """Gives a cell's place instead of its text."""

    def get_2D_block(self, top: int, left: int, bottom: int, right: int, strip_indent: bool = True) -> Any:
        # This may be a slice of the drawing, whose lines keep their numbers.
        first = self.items[0][1] if self.items else 0
        return _Place((first + top, left, first + bottom, right))


class _Place(tuple[int, int, int, int]):
    def disconnect(self) -> None:
        pass

    def replace(self, old: str, new: str) -> None:
        pass


def table_rows(drawing: list[str], is_grid: bool) -> list[tuple[bool, list[Any]]] | None:
    """For each row, whether it is a header, and each cell's top, left, bottom and right; None under a span.

    A character of the drawing is one column wide. A malformed table has no rows at all.
    """
    parser: Any = tableparser.GridTableParser() if is_grid else tableparser.SimpleTableParser()
    try:
        _, head, body = parser.parse(_Drawing(drawing))
    except (tableparser.TableMarkupError, AssertionError, LookupError, ValueError):
        return None
    return [(rows is head, [cell and cell[3] for cell in row]) for rows in (head, body) for row in rows]
