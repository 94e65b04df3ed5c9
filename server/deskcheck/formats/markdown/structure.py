"""Walks pyromark's blocks for one passage."""

import re
from typing import Any

import pyromark

from deskcheck.formats.markdown.chunks import read_chunk_options
from deskcheck.formats.markdown.drawn_tables import drawn_cells, has_drawn_table
from deskcheck.formats.markdown.extensions import Note, names_a_file, rewrite
from deskcheck.formats.markdown.inlines import read_inlines
from deskcheck.formats.markdown.masks import to_ascii
from deskcheck.formats.markdown.output import BlockShape, Output, normal_label
from deskcheck.formats.markdown.sections import Section
from deskcheck.formats.markdown.spans import FENCE, PROSE_DIRECTIVE
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import (
    BeginFact,
    BlockKind,
    CommentFact,
    EndFact,
    FootnoteDefinitionFact,
    ItemFact,
    LabelFact,
    LinkDefinitionFact,
    NestingLimitFact,
    RowFact,
    Surrounding,
    UnclosedFact,
    VerbatimFact,
)
from deskcheck.model.limits import MAX_DIRECTIVE_DEPTH

OPTIONS = (
    pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES | pyromark.Options.ENABLE_TASKLISTS
)
_INLINE_TAGS = frozenset({"Emphasis", "Strong", "Link", "Image"})
_SURROUNDINGS: dict[str, Surrounding] = {"Item": "list", "BlockQuote": "quote", "Table": "table"}
_DEFINITION = LazyPattern(r"\[((?:[^\[\]\\]|\\.)++)\]:[\s>]*+(<[^<>\n]*+>|(?:\{[{%][^{}\n]*+[%}]\}|\S)++)")
_MARKER = LazyPattern(r"[\s>]*+((\d*+).)")
_TERM_END = LazyPattern(r"(?<![.:。])[ \r]*+\n[\s>]*+:[ \t]")
_CONTAINER_FENCE = LazyPattern(r":{3,}+[ \t]*+(\S?)")
_TABLE_CAPTION = LazyPattern(r"(?:Table)?: ")
_DIRECTIVE_OPTIONS = LazyPattern(r"\s*+---\s*?\n(?s:.*?)\n[ \t]*+---|(?:\s*+:[\w-]++:(?=\s|$).*+)*+")
_OPTION_LABEL = LazyPattern(r"^[ \t>]*+(?:#\| *|:)(?:label|name): *([\w:.-]+)", re.M)


def read_structure(output: Output, section: Section, prelude: str, continues: bool) -> Section:
    """`prelude` opens a list or table begun earlier. `continues`: the next passage goes on with one."""
    walker = _Walker(output, section, [], 0)
    walker.walk(prelude + to_ascii(output.source).replace("\r", " "), -len(prelude), continues)
    return walker.section


def _unpacked(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


class _Walker:
    def __init__(self, output: Output, section: Section, outer: list[str], depth: int) -> None:
        self.output, self.source, self.section, self.depth = output, output.source, section, depth
        # The open blocks. A stand-in item is named for what it stands for.
        self.open = outer.copy()
        # For each open list, its name if its `begin` has been recorded.
        self.lists: list[str] = []
        self.text: tuple[int, int] | None = None
        self.code_lines: list[tuple[int, int]] = []
        self.first_in_item = False
        self.after_term = False
        self.is_drawn_table = has_drawn_table(output.source)
        self.heading_level = self.column = self.read_to = 0

    def walk(self, shape: str, base: int, continues: bool = False) -> None:
        self.base, self.rewritten = base, rewrite(shape, self.output.dialect)
        self.shape, self.read_to = shape, max(base, 0)
        events: Any = pyromark.events_with_range(self.rewritten.shape, options=OPTIONS)
        for event, span in events:
            start, end = base + span["start"], base + span["end"]
            name, value = _unpacked(event)
            if name in ("Start", "End"):
                tag, data = _unpacked(value)
                if tag not in _INLINE_TAGS:
                    self._read_text()
                    if name == "Start":
                        self._start(tag, data, start, end)
                    else:
                        self._end(tag, data, start, end, continues and span["end"] >= len(shape.rstrip()))
                    continue
            if name in ("Rule", "TaskListMarker"):
                self._read_text()
            elif self.open and self.open[-1] == "CodeBlock":
                self.code_lines.append((start, end))
            elif start >= 0:
                self.text = (self.text[0], max(self.text[1], end)) if self.text else (start, end)
        self._definitions_before(base + len(shape))
        for start, end in self.rewritten.math:
            if "\n" in shape[start:end]:
                self.output.fact(VerbatimFact("math", "math"), base + start, base + end)

    def _start(self, tag: str, data: Any, start: int, end: int) -> None:
        fact = self.output.fact
        if tag == "List":
            self.lists.append("")
        elif tag == "Item":
            tag = self._start_item(start)
        elif tag == "Heading":
            self.heading_level = int(data["level"][1]) + (start - self.base in self.rewritten.tight_headings)
            if note := self.rewritten.headings.get(start - self.base):
                self._definitions_before(start, end)
                self._note_container(start, end)
                self._read_note(note._replace(start=self.base + note.start, end=self.base + note.end))
        elif tag == "CodeBlock":
            self.code_lines = []
        elif tag == "TableCell":
            self.column += 1
        elif tag in ("TableHead", "TableRow"):
            self.column = -1
            if start >= 0:
                fact(RowFact(is_header=tag == "TableHead"), start, start)
        elif tag == "FootnoteDefinition":
            first = self.source.index("[^", start)
            self._definitions_before(first, first + len(data) + 4)
            fact(
                FootnoteDefinitionFact(self.source[first + 2 : first + 2 + len(data)]),
                first,
                first + len(data) + 3,
            )
        elif tag in _SURROUNDINGS and start >= 0:
            fact(BeginFact(_SURROUNDINGS[tag], _SURROUNDINGS[tag]), start, start + 1)
        self.open.append(tag)

    def _start_item(self, start: int) -> str:
        marker = _MARKER.match(self.shape, start - self.base)
        if not marker:
            return "Item"
        first, last = self.base + marker.start(1), self.base + marker.end(1)
        if stand_in := self.rewritten.items.get(marker.start(1)):
            self._end_list(first)
            # After anything but a term, Pandoc's `: text` is the caption of the table beside it.
            return "caption" if stand_in == "definition" and not self.after_term else stand_in
        if not self.lists[-1]:
            self.lists[-1] = "enumerate" if marker[2] else "itemize"
            if first >= 0:
                self.output.fact(BeginFact("list", self.lists[-1]), first, last)
        if first >= 0:
            self.output.fact(ItemFact(marker[2], marker[1][-1], self.open.count("Item") + 1), first, last)
        self.first_in_item = True
        return "Item"

    def _end_list(self, end: int) -> None:
        if self.lists[-1]:
            end = self._trimmed(end)
            self.output.fact(EndFact("list", self.lists[-1]), end, end)
            self.lists[-1] = ""

    def _end(self, tag: str, data: Any, start: int, end: int, continues: bool) -> None:
        if self.open.pop() == "definition":
            self.after_term = True
        continues = continues and not self.open
        if tag == "List":
            if not continues:
                self._end_list(end)
            self.lists.pop()
        elif tag == "Item":
            self.first_in_item = False
        elif tag == "CodeBlock":
            self._definitions_before(start, end)
            self._read_code(start, self._trimmed(end))
        elif tag in _SURROUNDINGS and not continues:
            end = self._trimmed(end)
            self.output.fact(EndFact(_SURROUNDINGS[tag], _SURROUNDINGS[tag]), end, end)

    def _trimmed(self, end: int) -> int:
        while end > 0 and self.source[end - 1] in " \t\r\n":
            end -= 1
        return max(end, 0)

    def _place(self, kind: BlockKind, level: int | None = None) -> BlockShape:
        within = self.section.within | {_SURROUNDINGS[tag] for tag in self.open if tag in _SURROUNDINGS}
        if "definition" in self.open:
            within |= {"list"}
        level = self.open.count("Item") if level is None else level
        return BlockShape(kind, within, level, self.column if kind == "cell" else 0)

    def _read_text(self) -> None:
        if not self.text:
            return
        (start, end), self.text = self.text, None
        if start and self.source[start - 1] == "\\":
            start -= 1
        self._definitions_before(start, end)
        if self.open[-1:] == ["Heading"]:
            self._read_heading(start, end)
            return
        if self.is_drawn_table and not {"TableCell", "caption"}.intersection(self.open):
            shape = self._place("cell")
            for column, first, last in drawn_cells(self.source, start, end):
                read_inlines(
                    self.output,
                    first,
                    last,
                    BlockShape("cell", shape.within | {"table"}, shape.level, column),
                )
            return
        kind: BlockKind = "paragraph"
        if self.open[-1:] == ["TableCell"]:
            kind = "cell"
        elif "FootnoteDefinition" in self.open:
            kind = "footnote"
        elif "caption" in self.open:
            kind = "caption"
        elif self.first_in_item:
            kind = "item"
        elif caption := _TABLE_CAPTION.match(self.source, start):
            kind, start = "caption", caption.end()
        elif "definition" not in self.open and _TERM_END.match(self.source, end):
            kind = "label"
        self.first_in_item, self.after_term = False, kind == "label"
        read_inlines(self.output, start, end, self._place(kind))

    def _read_heading(self, start: int, end: int) -> None:
        level, blocks, outermost = self.heading_level, self.output.blocks, len(self.open) == 1
        count = len(blocks)
        if outermost:
            self.section = self.section.closed_by(level)
            self.output.quotes = 0  # one that is left open must not take in the rest of the page
        read_inlines(self.output, start, end, self._place("heading", level))
        if outermost and len(blocks) > count:
            self.section = self.section.opened_by(blocks[-1].block.text, level, self.output.dialect)

    def _note_container(self, start: int, end: int) -> None:
        if self.source.startswith(":::", start):
            for label in _OPTION_LABEL.finditer(self.source, start, end):
                self.output.fact(LabelFact(label[1], "option"), *label.span(1))
        if self.output.languages.matter and (fence := _CONTAINER_FENCE.match(self.source, start)):
            if fence[1]:
                self.output.languages.opens(start, ":::", None)
            else:
                self.output.languages.closes(start, ":::")

    def _read_note(self, note: Note) -> None:
        kind, start, end, name = note
        if kind in ("title", "markup", "comment"):
            read_inlines(self.output, start, end, self._place("label"))
        elif kind == "target":
            self.output.fact(LabelFact(self.source[start:end], "target"), start, end)
        elif kind == "percent":
            self.output.fact(CommentFact(self.source[start + 1 : end]), start, end)
        elif kind == "code":
            self.output.fact(VerbatimFact(name, "markup"), start, end)

    def _may_nest(self, start: int) -> bool:
        if self.depth >= MAX_DIRECTIVE_DEPTH:
            self.output.fact(NestingLimitFact("directive"), start, start + 1)
        return self.depth < MAX_DIRECTIVE_DEPTH

    def _read_code(self, start: int, end: int) -> None:
        fact, lines = self.output.fact, [line for line in self.code_lines if line[0] < line[1]]
        fence = FENCE.match(self.source, start)
        if not fence or (lines and lines[0][0] <= start):
            if self.output.dialect.mdx and self._may_nest(start):
                self._read_nested(lines, [])
            else:
                fact(VerbatimFact("", "indented"), start, max(start, end))
            return
        line_end = self.source.find("\n", start, end)
        info = self.source[fence.end() : end if line_end < 0 else line_end].strip()
        is_open = line_end < 0 or fence[0] not in self.source[lines[-1][1] if lines else line_end : end]
        # A directive's closer ends the fence in it too.
        if is_open and "directive" not in self.open:
            fact(UnclosedFact(fence[0]), *fence.span())
        directive = PROSE_DIRECTIVE.match(info)
        options = _DIRECTIVE_OPTIONS.match(self.source, line_end + 1, end) if line_end >= 0 else None
        if info.startswith("{") and options:
            for label in _OPTION_LABEL.finditer(
                self.source, line_end, end if "#|" in self.source else options.end()
            ):
                fact(LabelFact(label[1], "option"), *label.span(1))
        if not directive or not options or not self._may_nest(start):
            language = re.match(r"[{.\s]*([^\s,{}:]*)", info)
            fact(VerbatimFact(language[1] if language else "", "fenced", info), start, end)
            if self.output.dialect.pandoc:
                read_chunk_options(self.output, start, self._place("caption").within)
            return
        if not names_a_file(info):
            title = self.source.index(directive[0], start) + directive.end()
            read_inlines(self.output, title, line_end, self._place("label"))
        body = [(max(first, options.end()), last) for first, last in lines if last > options.end()]
        self._read_nested(body, ["caption" if info.startswith("{figure") else "directive"])

    def _read_nested(self, lines: list[tuple[int, int]], tags: list[str]) -> None:
        """Reads a code block's lines as Markdown. Each margin moves to the end of the line before."""
        if not lines:
            return
        parts: list[str] = []
        done = lines[0][0]
        for start, end in lines:
            if start > done:
                parts[-1] = parts[-1][:-1] + " " * (start - done) + parts[-1][-1]
            parts.append(self.shape[start - self.base : end - self.base])
            done = end
        _Walker(self.output, self.section, self.open + tags, self.depth + 1).walk("".join(parts), lines[0][0])

    def _definitions_before(self, start: int, end: int = 0) -> None:
        """pyromark reports no event for a link definition, so it is found between the blocks."""
        for match in _DEFINITION.finditer(self.source, self.read_to, max(start, 0)):
            self.output.fact(LinkDefinitionFact(normal_label(match[1]), match[2].strip("<>")), *match.span())
        self.read_to = max(self.read_to, start, end)
