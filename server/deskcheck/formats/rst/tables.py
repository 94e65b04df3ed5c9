"""Finds the cells of grid tables, simple tables and `csv-table`."""

from collections.abc import Iterator, Sequence

from deskcheck.formats.rst.cursor import Cursor
from deskcheck.formats.rst.grammar import SIMPLE_BORDER, table_rows, width
from deskcheck.formats.rst.inlines import read_prose
from deskcheck.formats.rst.lines import Joined, Line, line_of
from deskcheck.formats.rst.state import Slot
from deskcheck.model import BeginFact, EndFact, LazyPattern, RowFact

_CSV_CELL = LazyPattern(r' *+(?:"(?P<quoted>(?:[^"]|"")*+)"|(?P<bare>[^,\n]*+)) *+(?P<end>,|\n++|\Z)?')


class _Drawn:
    """A line of a table, by columns. A wide character takes two, and a combining one none."""

    def __init__(self, line: Line, indent: int) -> None:
        self.line, self.margin = line, line.indent - indent if line.text else 0
        self._offsets: Sequence[int] = range(len(line.text))
        columns = line.text
        if not columns.isascii():
            self._offsets = [at for at, sign in enumerate(line.text) for _ in range(max(width(sign), 0))]
            columns = "".join(line.text[at] if line.text[at].isascii() else "x" for at in self._offsets)
        self.columns = " " * self.margin + columns

    def offset(self, column: int) -> int:
        at = max(column - self.margin, 0)
        return self._offsets[at] if at < len(self._offsets) else len(self.line.text)


def _simple_end(cursor: Cursor, top: Line) -> int:
    """Text across the first gap between columns shows that the bottom border is not typed yet."""
    gap, borders, index, end = top.text.find(" "), 0, cursor.index + 1, cursor.index + 1
    while (line := cursor.lines.at(index)) and (not line.text or line.indent >= top.indent):
        if line.text and index > end and _Drawn(line, top.indent).columns[gap : gap + 1].strip():
            below = cursor.lines.at(index + 1)
            if not below or not below.text.startswith("--"):
                break
        index += 1
        if line.text:
            end = index
        if line.indent == top.indent and SIMPLE_BORDER.match(line.text):
            borders, below = borders + 1, cursor.lines.at(index)
            if borders == 2 or not below or not below.text or below.indent < top.indent:
                break
    return end


def _grid_end(cursor: Cursor, top: Line) -> int:
    end = cursor.index + 1
    while (line := cursor.lines.at(end)) and line.indent == top.indent and line.text[:1] in ("+", "|"):
        end += 1
    return end


def drawn_cells(cursor: Cursor, top: Line, is_grid: bool) -> Iterator[tuple[int, list[Line]]]:
    """The column and the lines of each cell that has text. A malformed table is passed over."""
    end, output = (_grid_end if is_grid else _simple_end)(cursor, top), cursor.output
    drawn = [_Drawn(line, top.indent) for line in cursor.lines.between(cursor.index, end)]
    is_whole = len(drawn) > 2 and not any("\t" in each.line.text for each in drawn)
    if is_grid:
        is_whole &= all(len(each.columns) == len(top.text) for each in drawn)
    else:
        is_whole &= bool(SIMPLE_BORDER.match(drawn[-1].columns))
    rows = table_rows([each.columns for each in drawn], is_grid) if is_whole else None
    if not rows:
        cursor.verbatim(end, "", "markup", is_unread=True)
        return
    cursor.take(end)
    output.fact(BeginFact("table", "table"), top.start, top.start + 1)
    for is_header, cells in rows:
        if first := next(filter(None, cells), None):
            start = drawn[first[0]].line.start
            output.fact(RowFact(is_header=is_header), start, start)
        for column, cell in enumerate(cells):
            if not cell:
                continue
            above, left, below, right = cell
            has_edge, lines = is_grid or right < len(top.text), []
            for each in drawn[above:below]:
                first, last = each.offset(left), each.offset(right) if has_edge else len(each.line.text)
                line = line_of(each.line.text[first:last], each.line.start + first)
                lines.append(line._replace(indent=line.indent + max(each.margin - left, 0)))
                if line.text:
                    is_followed = has_edge and last < len(each.line.text)
                    spare = right - left - lines[-1].indent - width(line.text) if has_edge else None
                    output.slots.append(
                        Slot(line.start, each.line.start + last if is_followed else line.end, spare)
                    )
            if any(line.text for line in lines):
                yield column, lines
    output.fact(EndFact("table", "table"), cursor.read_to, cursor.read_to)


def read_csv(cursor: Cursor, header: Sequence[Line], body: Sequence[Line], header_rows: int) -> None:
    output, lines = cursor.output, [*header, *body]
    shape = cursor.shape("cell")
    output.fact(BeginFact("table", "table"), lines[0].start, lines[0].start + 1)
    for part, headers in ((header, len(header)), (body, header_rows)):
        joined, column, position = Joined(part), 0, 0
        while position < len(joined.text) and (cell := _CSV_CELL.match(joined.text, position)):
            if not column:
                start = joined.source(position)
                output.fact(RowFact(is_header=headers > 0), start, start)
                headers -= 1
            pieces = joined.pieces(*cell.span("bare" if cell["quoted"] is None else "quoted"))
            texts = [line for piece in pieces if (line := line_of(piece.text, piece.start)).text]
            # A cell with blocks of its own, or with doubled quotation marks, is left alone.
            if not any(sign in cell[0].strip() for sign in ('""', "::", "\n\n", "\n| ", '"| ')):
                read_prose(output, texts, shape._replace(within=shape.within | {"table"}, column=column))
            column = 0 if (cell["end"] or "").startswith("\n") else column + 1
            position = cell.end()
    output.fact(EndFact("table", "table"), lines[-1].end, lines[-1].end)
