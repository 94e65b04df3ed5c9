"""Cuts a file into passages that can each be read alone."""

from typing import NamedTuple

from deskcheck.formats.markdown.dialect import Dialect
from deskcheck.formats.markdown.spans import FENCE, Finder, span_at
from deskcheck.language.patterns import LazyPattern

_ITEM = LazyPattern(r"(?:[-+*]|(\d{1,9})[.)])(?=\s|$)")
_RULE = LazyPattern(r"([-*_])(?:[ \t]*+\1){2,}+\s*$")
_HEADING = LazyPattern(r"#{1,6}(?:\s|$)")
_DEFINITION = LazyPattern(r":[ \t]")
_INDENTED_BODY = LazyPattern(r"""\[\^[^\]\s]++\]:|(?:!!!|\?\?\?)\+? *\w|===[!+]* +["']""")
_DELIMITER_ROW = LazyPattern(r"(?=.*\|)\|?(?:[ \t]*+:?-++:?[ \t]*+(?:\||(?=\s*$)))++\s*$")
# A longer table goes on with a passage for each row.
_ROWS_KEPT_TOGETHER = 30


class Cut(NamedTuple):
    end: int
    # Markdown that opens the list or table which the next passage goes on with, if it does.
    prelude: str = ""


def cut(finder: Finder, position: int, prelude: str, dialect: Dialect) -> Cut:
    """Ends the passage at `position`. It looks one line further, and as far as `finder` reaches."""
    text = finder.text
    started = after_blank = finished = False
    # The indentation that keeps a line inside the open item, and that item's marker if it is a list's.
    body_indent, marker = 0, ""
    table, rows = (prelude, _ROWS_KEPT_TOGETHER) if prelude.startswith("|") else ("", 0)
    while position < len(text):
        end = finder.line_end(position)
        line = text[position:end].rstrip(" \t\r")
        body = line.lstrip(" \t")
        if not body:
            after_blank, table, position = True, "", end + 1
            continue
        margin = len(line) - len(body)
        indent = len(line[:margin].expandtabs(4))
        if indent < (body_indent or 4) and indent < 4:
            item = None if _RULE.match(body) else _ITEM.match(body)
            fence, heading = FENCE.match(body), _HEADING.match(body)
            # kramdown's attributes belong to the block above them.
            if started and (after_blank or not body.startswith("{:")):
                if item and (
                    after_blank or finished or marker or (item[1] in (None, "1") and body[item.end() :])
                ):
                    return Cut(position, f"{item[0]}    #\n" if item[0][-1] == marker else "")
                if finished or fence or heading or (after_blank and not _DEFINITION.match(body)):
                    return Cut(position)
                if body.startswith("[^") and _INDENTED_BODY.match(body):
                    return Cut(position)
                if table and rows >= _ROWS_KEPT_TOGETHER and body[0] == "|":
                    return Cut(position, table)
            rows += 1
            if item and not started:
                content = body[item.end() :].expandtabs(4)
                gap = len(content) - len(content.lstrip(" "))
                body_indent, marker = indent + item.end() + (gap if 0 < gap < 5 else 1), item[0][-1]
            elif fence:
                closer = finder.find(rf"\n {{0,3}}{fence[0]}{body[0]}*+[ \t\r]*+(?=\n|\Z)", end)
                end, finished = closer.end() if closer else len(text), True
            elif heading:
                finished = True
            elif _INDENTED_BODY.match(body) or _DEFINITION.match(body):
                body_indent, marker, table = 2, "", ""
            elif started and not body_indent and not table and _DELIMITER_ROW.match(body):
                columns = body.strip("|").count("|") + 1
                table, rows = "|x" * columns + "|\n" + "|-" * columns + "|\n", 0
            elif body[0] in "<>:" or _RULE.match(body):
                marker = table = ""
        if (indent < 4 or body_indent) and not finished:
            span = span_at(finder, position + margin, dialect)
            # An indented opener may stand in a nested fence, so it cannot reach past its item.
            if span and not (body_indent and indent >= body_indent):
                end = finder.line_end(span.end)
        started, after_blank, position = True, False, end + 1
    return Cut(len(text))
