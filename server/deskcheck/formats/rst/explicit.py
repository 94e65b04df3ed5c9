"""Reads what starts with two dots: directives, targets, footnotes, citations, substitutions and comments."""

from itertools import pairwise
from typing import NamedTuple

from deskcheck.formats.rst.cursor import Cursor
from deskcheck.formats.rst.grammar import EXPLICIT, OPENERS
from deskcheck.formats.rst.lines import Joined, Line
from deskcheck.formats.rst.names import ATTACHED, AUTODOC, DESCRIPTION, Directive, directive_named
from deskcheck.formats.rst.state import Frame
from deskcheck.formats.rst.tables import read_csv
from deskcheck.model import CommentFact, FootnoteDefinitionFact, ImageFact, LazyPattern, VerbatimFact
from deskcheck.model.rst_facts import NameFact, NameUseFact, UnreadFact, normal_name

_TARGET = LazyPattern(r"\.\.\s++_(?:`(?P<quoted>[^`]++)`|(?P<name>(?s:.+?))(?<![\s:\\])) ?:(?:\s++|$)")
_ALIAS = LazyPattern(r"(?:`(?P<quoted>[^`]++)`|(?P<name>[\w.+-]*[^\W_]))_")
_SUBSTITUTION = LazyPattern(r"\.\.\s++\|([^|]++)\|\s*+")
_DIRECTIVE_NAME = LazyPattern(r"([\w.+:-]+?) ?::(?:\s++|$)")
_ENTRY = LazyPattern(r"(.*)<([^<>]++)>")
# How the content of an unknown directive must start if it is to be read.
_SENTENCE = LazyPattern(
    r"[A-Z][a-z]*+,?(?: (?:[\w'’-]++|[:\w]*+`++[^`]++`++_*+)[,.]?){4}|[^\s=;{}#/]{4,80}[、。]"
)
_UNKNOWN_PROSE, _UNKNOWN = Directive("none", "unknown"), Directive("none", "unread")


class _Head(NamedTuple):
    """A directive up to its first blank line."""

    arguments: list[Line]
    options: dict[str, list[Line]]

    def option(self, name: str) -> str:
        return " ".join(line.text for line in self.options.get(name, ()))

    @property
    def header_rows(self) -> int:
        rows = self.option("header-rows")
        return int(rows) if rows.isdecimal() and len(rows) < 4 else 0


def is_comment(line: Line) -> bool:
    return line.text[:3].rstrip() == ".." and not any(each.match(line.text) for each in EXPLICIT.values())


def read_explicit(cursor: Cursor, line: Line) -> bool:
    """Says whether what follows must stay in the same passage."""
    text, output = line.text.replace("\t", " "), cursor.output
    kind, match = next(((n, m) for n, each in EXPLICIT.items() if (m := each.match(text))), ("", None))
    cursor.first_kind = None
    if match and kind in ("footnote", "citation"):
        label = match[1].lower()
        fact = FootnoteDefinitionFact(label) if kind == "footnote" else NameFact(label, "citation")
        output.fact(fact, line.start + match.start(1) - 1, line.start + match.end(1) + 1)
        cursor.enter(
            Frame("footnote", line.indent + 1, name=kind.removeprefix("footnote")), line, match.end()
        )
        return True
    if match and kind == "directive":
        return _read_directive(cursor, line, match[1].lower(), match.end())
    if kind == "hyperlink_target" or text.startswith("__"):
        return _read_target(cursor, line)
    if substitution := _SUBSTITUTION.match(text):
        first, last = substitution.span(1)
        output.fact(
            NameFact(normal_name(substitution[1]), "substitution"), line.start + first, line.start + last
        )
        lines = cursor.take(cursor.lines.indented_end(cursor.index + 1, line.indent))
        name = _DIRECTIVE_NAME.match(text, substitution.end())
        if name and name[1] == "replace":
            cursor.prose([each for each in (line.after(name.end()), *lines[1:]) if each.text], "note")
        else:
            output.fact(UnreadFact("substitution"), line.start, cursor.read_to)
        return False
    # An empty comment takes in nothing after a blank line.
    below = cursor.lines.at(cursor.index + 1)
    is_empty = text == ".." and not (below and below.text)
    lines = cursor.take(
        cursor.index + 1 if is_empty else cursor.lines.indented_end(cursor.index + 1, line.indent)
    )
    # The margins stay, so that offsets in the text are those in the source.
    words = line.text[2:] + "".join(
        "\n".ljust(each.start - above.end) + each.text for above, each in pairwise(lines)
    )
    output.fact(CommentFact(words), line.start, cursor.read_to)
    # What follows it tells whether indented text is a quotation.
    return bool(cursor.frames) and cursor.frames[-1].kind in ("quote", "indent")


def _read_target(cursor: Cursor, line: Line) -> bool:
    joined = Joined(cursor.take(cursor.lines.indented_end(cursor.index + 1, line.indent, until_blank=True)))
    target = _TARGET.match(joined.text)
    if not target:
        return False
    group = target.lastgroup or 0
    if target[group] != "_":
        name = normal_name(target[group].replace("\\", ""))
        cursor.output.fact(NameFact(name, "target"), *joined.span(*target.span(group)))
    if alias := _ALIAS.fullmatch(joined.text, target.end()):
        group = alias.lastgroup or 0
        name = normal_name(alias[group].replace("\\", ""))
        cursor.output.fact(NameUseFact(name, "reference"), *joined.span(*alias.span(group)))
    # With no address, it names whatever comes next.
    return target.end() == len(joined.text)


def _head(lines: list[Line]) -> _Head:
    head = _Head([], {})
    values, indent = head.arguments, None
    for line in lines:
        marker = OPENERS["field_marker"].match(line.text.replace("\t", " "))
        if marker and (indent is None or line.indent <= indent):
            values, indent = head.options.setdefault(marker[0].strip().strip(":").lower(), []), line.indent
            line = line.after(marker.end())
        if line.text:
            values.append(line)
    return head


def _read_directive(cursor: Cursor, line: Line, name: str, marker: int) -> bool:
    lines, first, output = cursor.lines, cursor.index, cursor.output
    head_end = lines.indented_end(first + 1, line.indent, until_blank=True)
    head = _head([line.after(marker), *lines.between(first + 1, head_end)])
    content = lines.at(lines.filled_from(head_end))
    content = content if content and content.indent > line.indent else None
    known = directive_named(name)
    argument, holds = known or (_UNKNOWN_PROSE if content and _SENTENCE.match(content.text) else _UNKNOWN)
    _read_head(cursor, line, name, head, argument)
    if holds in ("code", "math", "silent", "unread", "toctree", "csv"):
        _read_closed(cursor, line, name, head, head_end, holds)
        return name in ATTACHED
    if not known or name in AUTODOC:
        output.fact(UnreadFact(name), line.start, line.end)
    frame = Frame(holds, line.indent + 1, number=head.header_rows)
    if argument == "version" and head.arguments:
        words = head.arguments[0].text.split(maxsplit=2 if name == "deprecated-removed" else 1)
        marker = (
            len(line.text)
            if len(words) < 2 + (name == "deprecated-removed")
            else len(line.text) - len(words[-1])
        )
        marker = marker if head.arguments[0].start < line.end else len(line.text)
    if argument in ("text", "version") and head.arguments:
        if not head.options or min(head.options).partition(" ")[0] not in ("class", "name", "collapsible"):
            cursor.enter(frame, line, marker)
            return True
        if argument == "text":
            cursor.prose(head.arguments, "paragraph")
    cursor.take(head_end)
    if known == DESCRIPTION and name not in ATTACHED - {"class"}:
        output.fact(VerbatimFact(name, "markup"), line.start, cursor.read_to)
    if content:
        cursor.open(frame, line)
        cursor.first_kind = "caption" if holds == "figure" else None
    return bool(content) or name in ATTACHED


def _read_head(cursor: Cursor, line: Line, name: str, head: _Head, argument: str) -> None:
    output, arguments = cursor.output, head.arguments
    if argument in ("title", "caption"):
        cursor.prose(arguments, "label" if argument == "title" else "caption")
    elif argument in ("file", "image") and arguments:
        file = "".join(each.text for each in arguments)
        output.fact(
            NameUseFact(file, "image" if argument == "image" else name), arguments[0].start, arguments[-1].end
        )
        if argument == "image":
            output.fact(ImageFact(file, head.option("alt")), line.start, arguments[-1].end)
    cursor.prose(head.options.get("alt", []), "alt")
    cursor.prose(head.options.get("caption", []), "label" if name == "toctree" else "caption")
    for option in ("name", "label"):
        if value := head.options.get(option):
            output.fact(NameFact(normal_name(head.option(option)), "target"), value[0].start, value[-1].end)
    if name == "contents":
        title = " ".join(each.text for each in arguments) or "contents"
        output.fact(NameFact(normal_name(title), "target"), line.start, line.end)


def _read_closed(cursor: Cursor, line: Line, name: str, head: _Head, head_end: int, holds: str) -> None:
    """A directive whose content is not made of blocks."""
    end = cursor.lines.indented_end(head_end, line.indent)
    body = cursor.lines.between(min(cursor.lines.filled_from(head_end), end), end)
    if holds == "silent":
        cursor.take(end)
    elif holds == "csv" and body and not {"delim", "quote", "escape"} & head.options.keys():
        cursor.take(end)
        cursor.output.fact(UnreadFact(name), line.start, cursor.read_to)
        read_csv(cursor, head.options.get("header", []), body, head.header_rows)
    elif holds == "code" and name in ("code", "code-block", "sourcecode") and body:
        language = head.arguments[0].text.split()[0] if head.arguments else ""
        cursor.index = end - len(body)
        cursor.verbatim(end, language, "indented")
    else:
        is_unread = holds in ("unread", "csv") and name not in ("include", "contents")
        cursor.verbatim(end, name, "math" if holds == "math" else "markup", is_unread=is_unread)
    if holds == "toctree":
        for entry in (*head.arguments, *body):
            if titled := _ENTRY.fullmatch(entry.text):
                cursor.prose([entry.before(titled.end(1))], "label")
                entry = entry.before(titled.end(2)).after(titled.start(2))
            if entry.text:
                cursor.output.fact(NameUseFact(entry.text, "toctree"), entry.start, entry.end)
