"""Reads blocks line by line: headings, paragraphs, lists, quotations and literal text."""

import re

from deskcheck.formats.markdown.dialect import Dialect
from deskcheck.formats.rst.cursor import Cursor
from deskcheck.formats.rst.explicit import is_comment, read_explicit
from deskcheck.formats.rst.grammar import OPENERS, width
from deskcheck.formats.rst.inlines import read_prose
from deskcheck.formats.rst.lines import Line, Lines
from deskcheck.formats.rst.names import TYPE_FIELDS
from deskcheck.formats.rst.state import Frame, Heading
from deskcheck.formats.rst.tables import drawn_cells
from deskcheck.model import ItemFact, LazyPattern, NestingLimitFact, RowFact, VerbatimFact
from deskcheck.model.limits import MAX_OPEN
from deskcheck.model.rst_facts import NameFact, NameUseFact, normal_name

_ADORNMENT = OPENERS["line"]
# A shorter line of signs is an adornment only if it is as long as its title.
_SURE_ADORNMENT = 4
_QUOTING_SIGN = LazyPattern(r"[!-/:-@\[-`{-~]")
_ATTRIBUTION = LazyPattern(r"(?:---?(?!-)|—) *+(?=\S)")


class Walker(Cursor):
    def read_passage(self) -> list[Frame]:
        """Reads on to a place where a comment could stand. Returns the frames that close there."""
        closed: list[Frame] = []
        self.index = self.lines.filled_from(0)
        while line := self.lines.at(self.index):
            is_held = self._read_block(line)
            following = self.lines.filled_from(self.index)
            is_spaced, self.index = following > self.index, following
            depth = len(self.frames)
            closed = self.close_before(following)
            is_next_entry = bool(closed and self.frames) and self.frames[-1].kind == "list"
            if (is_spaced or is_next_entry) and not (is_held and len(self.frames) == depth):
                break
        return closed

    def _read_block(self, line: Line) -> bool:
        """Says whether what follows must stay in the same passage."""
        name, match = self.opener(self.index)
        top = self.frames[-1] if self.frames else None
        if len(self.frames) >= MAX_OPEN:
            self.output.fact(NestingLimitFact("environment"), line.start, line.start + 1)
            self.verbatim(self.lines.indented_end(self.index + 1, line.indent), "", "markup", is_unread=True)
        elif line.indent > (top.indent if top else 0):
            self.open(
                Frame(
                    "quote" if self._is_quotation() else "indent", top.indent + 1 if top else 1, line.indent
                ),
                line,
            )
            return True
        elif top and top.kind == "glossary" and name in ("text", "term"):
            return self._read_term(line, is_key=True)
        elif name in ("bullet", "enumerator", "field_marker", "option_marker", "term"):
            return self._read_entry(name, match, line)
        elif name in ("explicit_markup", "anonymous"):
            return read_explicit(self, line)
        elif name == "doctest":
            self.verbatim(self._run_end(line), "pycon", "indented")
        elif name == "line_block":
            self._read_line_block(line)
        elif name.endswith("table_top"):
            self._read_table(line, is_grid=name == "grid_table_top")
        elif not self._read_heading(line, is_adornment=name == "line"):
            self._read_paragraph(line)
        return False

    def _is_quotation(self) -> bool:
        """Lists and the like are often indented for the look of it."""
        index = self.index
        while (line := self.lines.at(index)) and is_comment(line):
            index = self.lines.filled_from(self.lines.indented_end(index + 1, line.indent))
        return bool(line) and self.opener(index)[0] in ("text", "line")

    def _run_end(self, line: Line) -> int:
        return self.lines.indented_end(self.index + 1, line.indent - 1, until_blank=True)

    def _read_entry(self, name: str, match: re.Match[str], line: Line) -> bool:
        if name == "term" and line.text.endswith("::"):
            # The blank line before the code was forgotten.
            self._read_paragraph(line)
            return False
        if not self.frames or self.frames[-1].kind != "list":
            is_table = self.frames and self.frames[-1].kind in ("list-table", "row")
            list_name = ("table-" if is_table else "") + self.list_name(self.index)
            self.open(Frame("list", line.indent, line.indent, list_name), line)
        if name == "term":
            return self._read_term(line, is_key=False)
        if name in ("bullet", "enumerator"):
            self._read_item(match, line)
        elif name == "field_marker" and (line.text[1:].replace(":", " ").split() or [""])[0] in TYPE_FIELDS:
            self.verbatim(self.lines.indented_end(self.index + 1, line.indent), "", "markup", is_unread=True)
            return False
        else:
            is_about_page = name == "field_marker" and len(self.frames) == 1 and not self.has_prose
            self.enter(Frame("field", line.indent + 1), line, match.end())
            self.first_kind = "metadata" if is_about_page else "item"
        return True

    def _read_item(self, match: re.Match[str], line: Line) -> None:
        rest, marker = line.after(match.end()), match[0].strip()
        frame = Frame("item", rest.indent, rest.indent) if rest.text else Frame("item", line.indent + 1)
        if self.frames[-1].name.startswith("table-"):
            holder = self.frames[-2]
            if holder.kind == "row":
                frame = frame._replace(kind="cell", number=holder.number)
                self.frames[-2] = holder._replace(number=holder.number + 1)
            else:
                frame = frame._replace(kind="row")
                self.frames[-2] = holder._replace(number=max(holder.number - 1, 0))
                self.output.fact(RowFact(is_header=holder.number > 0), line.start, line.start)
        else:
            number, depth = marker.strip("(.)"), 1 + sum(each.kind == "item" for each in self.frames)
            fact = ItemFact(number if number.isdecimal() else "", marker[-1], depth)
            self.output.fact(fact, line.start, line.start + len(marker))
            self.first_kind = "item"
        self.enter(frame, line, match.end())

    def _read_term(self, line: Line, *, is_key: bool) -> bool:
        self.take(self.index + 1)
        term = line.before(len(line.text.partition(" : ")[0]))
        self.first_kind = None
        self.prose([term], "label")
        if is_key:
            self.output.fact(NameUseFact(normal_name(term.text), "glossary"), term.start, term.end)
        self.open(Frame("definition", line.indent + 1), line)
        return True

    def _read_heading(self, line: Line, *, is_adornment: bool) -> bool:
        second = self.lines.at(self.index + 1)
        if not second or not second.text or second.indent < line.indent:
            if is_adornment and len(line.text) >= _SURE_ADORNMENT:
                self.take(self.index + 1)  # a transition
                return True
            return False
        third = self.lines.at(self.index + 2) if is_adornment else None
        if (
            third
            and third.indent == line.indent
            and third.text[:1] == line.text[0]
            and _adorns(third, second)
        ):
            heading = Heading(line, second, third)
        elif second.indent == line.indent and _adorns(second, line):
            heading = Heading(None, line, second)
        elif is_adornment and len(line.text) >= _SURE_ADORNMENT:
            self.take(self.index + 1)  # an overline whose underline is not typed yet
            return True
        else:
            return False
        self.take(self.index + (3 if heading.over else 2))
        adornment = heading.under.text[0] * (2 if heading.over else 1)
        if adornment not in self.adornments:
            self.adornments += (adornment,)
        level, title = self.adornments.index(adornment) + 1, heading.title
        self.section = self.section.closed_by(level)
        self.output.headings.append(heading)
        if mapped := read_prose(self.output, [title], self.shape("heading", level)):
            printed = list(mapped.block.text)
            for inline in mapped.block.inlines:
                if inline.end - inline.start == 1 and not printed[inline.start].isprintable():
                    printed[inline.start] = inline.value
            self.output.fact(NameFact(normal_name("".join(printed)), "heading"), title.start, title.end)
            self.section = self.section.opened_by(mapped.block.text, level, Dialect())
        return True

    def _read_paragraph(self, line: Line) -> None:
        end = self.index + 1
        while (below := self.lines.at(end)) and below.text and below.indent == line.indent:
            end += 1
        lines = self.take(end)
        last, kind, self.first_kind = lines[-1], self.first_kind or "paragraph", None
        leads_to_code = last.text.endswith("::") and not last.text.endswith("\\::")
        if leads_to_code:
            keeps_colon = last.text[-3:-2].strip() and last.text != "::"
            lines[-1] = last.before(len(last.text) - (1 if keeps_colon else 2))
        if self.frames and self.frames[-1].kind == "quote" and (dash := _ATTRIBUTION.match(lines[0].text)):
            lines[0], kind = lines[0].after(dash.end()), "metadata"
        self.has_prose |= kind != "metadata"
        if not self.prose([each for each in lines if each.text], kind) and not leads_to_code:
            # It prints what we cannot know, such as a row of badges.
            self.output.fact(VerbatimFact("", "markup"), line.start, last.end)
        if leads_to_code:
            self._read_literal(line.indent)

    def _read_literal(self, indent: int) -> None:
        first = end = self.lines.filled_from(self.index)
        if not (line := self.lines.at(first)):
            return
        if line.indent > indent:
            end = self.lines.indented_end(first, indent)
        elif line.indent == indent and _QUOTING_SIGN.match(line.text):
            while (below := self.lines.at(end)) and below.indent == indent and below.text[:1] == line.text[0]:
                end += 1
        if end > first:
            self.index = first
            self.verbatim(end, "", "indented")

    def _read_line_block(self, line: Line) -> None:
        lines = [
            each.after(1) if each.indent == line.indent and each.text[0] == "|" else each
            for each in self.take(self._run_end(line))
        ]
        kind, self.first_kind = self.first_kind or "paragraph", None
        self.prose([each for each in lines if each.text], kind, breaks=True)

    def _read_table(self, line: Line, *, is_grid: bool) -> None:
        self.first_kind = None
        for column, lines in drawn_cells(self, line, is_grid):
            indent = min(each.indent for each in lines if each.text)
            frames = (*self.frames, Frame("cell", 0, indent, number=column))
            cell = Walker(Lines("", 0, lines), self.state._replace(frames=frames), self.output)
            cell.read_cell(len(frames))

    def read_cell(self, depth: int) -> None:
        self.index = self.lines.filled_from(0)
        while line := self.lines.at(self.index):
            if len(self.frames) == depth:
                # Text that is centred in its cell is no quotation.
                self.frames[-1] = self.frames[-1]._replace(indent=line.indent)
            self._read_block(line)
            self.index = self.lines.filled_from(self.index)
            self.close_before(self.index, keep=depth)


def _adorns(signs: Line, title: Line) -> bool:
    return bool(_ADORNMENT.match(signs.text)) and len(signs.text) >= min(width(title.text), _SURE_ADORNMENT)
