"""Puts the arguments of `table` into columns."""

from typing import NamedTuple

from deskcheck.formats.typst.arguments import Call, values
from deskcheck.formats.typst.parsing import Node

_LINES = ("table.hline", "table.vline")
_GROUPS = ("table.header", "table.footer")


class Cell(NamedTuple):
    node: Node
    # None where only running the code would tell.
    column: int | None
    is_header: bool


def cells_of(table: Call) -> list[Cell]:
    width, column = _width(table), 0
    cells = []
    for argument in table.positional:
        group = Call(argument) if argument.kind == "FUNC_CALL" else None
        is_group = group is not None and group.name in _GROUPS
        for node in group.positional if group and is_group else [argument]:
            call = Call(node) if node.kind == "FUNC_CALL" else None
            if call and call.name in _LINES:
                continue
            # A name or an unknown call may be a line, or a cell of any size.
            is_placed = call and not {"rowspan", "x", "y"}.isdisjoint(call.named)
            is_unknown = call and not call.positional
            if node.kind in ("SPREAD", "IDENT") or is_placed or is_unknown:
                width = 0
            is_header = group is not None and group.name == "table.header"
            cells.append(Cell(node, column if width else None, is_header))
            column = (column + (call.number("colspan", 1) if call else 1)) % (width or 1)
        column = 0 if is_group else column
    return cells


def _width(table: Call) -> int:
    columns = table.named.get("columns")
    if columns and columns.kind == "ARRAY":
        return 0 if columns.child("SPREAD") else len(values(columns))
    return table.number("columns", 0)
