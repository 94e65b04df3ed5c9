"""The rows of a table as they are typed, with the empty cells that make no block."""

from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import BeginFact, EndFact, LazyPattern, Passage, RowFact, by_format, only_in
from deskcheck_rules.common.block_quotes import is_in_block_quote
from deskcheck_rules.common.source_lines import line_end
from deskcheck_rules.structure.markup import without

_PIPE = LazyPattern(r"\\.|\|")
_TOKEN = LazyPattern(r"\\(?:begin|end|tabularnewline)\b|\\.|[{}&]")
_SPAN = LazyPattern(r"\\multicolumn\s*\{?\s*(\d{1,3})")


class TypedCell(NamedTuple):
    column: int
    # Without the spaces around it, and without comments in LaTeX.
    source: str
    # With the signs that part it from its neighbours.
    start: int
    end: int


class TypedRow(NamedTuple):
    cells: list[TypedCell]
    start: int
    end: int


def _piped_rows(passage: Passage) -> Iterator[TypedRow]:
    source = passage.source
    for _, start, _ in passage.facts_of(RowFact) if "row" in passage.fact_kinds else ():
        end = line_end(source, start)
        pipes = [pipe.start() for pipe in _PIPE.finditer(source, start, end) if pipe[0] == "|"]
        cells = [
            TypedCell(0, source[left + 1 : right].strip(), max(left, start), min(right + 1, end))
            for left, right in zip([start - 1, *pipes], [*pipes, end], strict=True)
        ]
        cells = cells[not cells[0].source : len(cells) - (not cells[-1].source)]
        if not is_in_block_quote(source, start):
            yield TypedRow([cell._replace(column=at) for at, cell in enumerate(cells)], start, end)


def _latex_rows(passage: Passage) -> Iterator[TypedRow]:
    if "&" not in passage.source:
        return
    source = without(passage, "comment", "verbatim")
    edges = [
        (start, fact.kind == "row")
        for fact, start, _ in passage.facts_of(BeginFact, RowFact, EndFact)
        if fact.kind == "row" or fact.name == "table"
    ]
    # After a blank line, the row's own fact is in the passage before.
    goes_on = bool(passage.blocks) and passage.blocks[0].block.kind == "cell"
    edges = [(0, goes_on), *sorted(edges)]
    for (start, is_row), (end, _) in zip(edges, [*edges[1:], (len(source), False)], strict=True):
        if is_row and len(cells := _latex_cells(source, start, end)) > 1:
            yield TypedRow(cells, cells[0].start, cells[-1].end)


def _latex_cells(source: str, start: int, end: int) -> list[TypedCell]:
    cells: list[TypedCell] = []
    column = depth = 0
    for token in _TOKEN.finditer(source, start, end):
        sign = token[0]
        depth += (sign in ("{", "\\begin")) - (sign in ("}", "\\end"))
        if not depth and sign in ("&", "\\\\", "\\tabularnewline"):
            cells.append(
                TypedCell(column, source[start : token.start()].strip(), start - bool(cells), token.end())
            )
            span = _SPAN.search(source, start, token.start())
            column, start = column + (int(span[1]) if span else 1), token.end()
            if sign != "&":
                return cells
    last = source[start:end]
    return [*cells, TypedCell(column, last.strip(), start - bool(cells), start + len(last.rstrip()))]


# A row in a block quote is left out, and in LaTeX a row of one cell. In other formats a line is no row.
typed_rows = by_format(only_in("markdown")(_piped_rows), latex=_latex_rows)
