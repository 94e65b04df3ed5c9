"""Turns the lines of one paragraph into a block."""

import re
from collections.abc import Sequence

from deskcheck.formats.builder import BlockBuilder
from deskcheck.formats.rst import RST
from deskcheck.formats.rst.grammar import INLINE, are_paired, with_null_escapes
from deskcheck.formats.rst.lines import Joined, Line
from deskcheck.formats.rst.names import LINK_ROLES, STYLE_ROLES, placeholder_of
from deskcheck.formats.rst.state import Output, Shape
from deskcheck.language.scripts import is_wide
from deskcheck.model import (
    CITATION,
    CODE,
    PLACEHOLDERS,
    UNKNOWN,
    URL,
    Fact,
    FootnoteReferenceFact,
    LazyPattern,
    LinkFact,
    MappedBlock,
)
from deskcheck.model.passages import Origin
from deskcheck.model.rst_facts import NameFact, NameUseFact, normal_name

_ENDS = {
    "*": INLINE.emphasis,
    "**": INLINE.strong,
    "``": INLINE.literal,
    "_`": INLINE.target,
    "|": INLINE.substitution_ref,
    "`": INLINE.interpreted_or_phrase_ref,
}
_MARKUP_SIGN = LazyPattern(r"[*`|_]")
# The search for a name would start again after each hyphen of such a run.
_OVERLONG = LazyPattern(r"(?<![\w+.:-])[\w+.:-]{200,}+")
_IN_PLAIN_TEXT = LazyPattern(
    r"""\0(?P<escaped>.?)
       |(?P<url>(?<![A-Za-z0-9])(?:(?:https?|s?ftp|file|git|ssh|wss?)://|mailto:)[!#-&(-;=?-~\0]*[A-Za-z0-9/=#_~-])
       |(?P<email>(?<![A-Za-z0-9.+_-])[A-Za-z0-9.+_-]++@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)++)
       |(?P<template>\{\{[^{}]{1,200}+\}\}|\{%[^{}%]{1,200}+%\})
       |(?P<dash>(?<=\s)---?(?=\s)|(?<=\w)---?(?=\w))""",
    re.X | re.S,
)


def read_prose(
    output: Output, lines: Sequence[Line], shape: Shape, *, breaks: bool = False
) -> MappedBlock | None:
    """`breaks`: each line is printed as a line."""
    if not lines:
        return None
    printer = _Printer(output, Joined(lines), shape, breaks)
    printer.read()
    mapped = printer.builder.finish()
    if not mapped or (shape.kind == "paragraph" and not mapped.block.text.strip(f"{UNKNOWN} ")):
        return None
    output.blocks.append(mapped)
    return mapped


def unescaped(text: str) -> str:
    return text.replace("\0 ", "").replace("\0\n", "").replace("\0", "")


class _Printer:
    """Offsets are in the joined lines."""

    def __init__(self, output: Output, joined: Joined, shape: Shape, breaks: bool) -> None:
        self.output, self.joined = output, joined
        self.text = with_null_escapes(joined.text)
        self.builder = BlockBuilder(shape.kind, RST, shape.within, shape.level, shape.column)
        self._wrap = "break" if breaks else "wrap"
        # Other cells may stand between two lines of a cell.
        self._wrap_origin = Origin.OPAQUE if "table" in shape.within else Origin.SYMBOL
        self._done = 0
        self._unclosed: set[str] = set()

    def read(self) -> None:
        text, position = self.text, 0
        if _MARKUP_SIGN.search(text):
            searched = _OVERLONG.sub(lambda run: "a" * len(run[0]), text)
            while opener := INLINE.initial.search(searched, position):
                position = self._markup(opener) or opener.end()
        self._plain_until(len(text))

    def _plain_until(self, end: int) -> None:
        """Beside markup, a space is there for the parser, and is no part of a Japanese sentence."""
        start, text = self._done, self.text
        follows_markup, precedes_markup = start > 0, end < len(text)
        if follows_markup and end - start > 1 and text[start] == " " and is_wide(text[start + 1]):
            start += 1
            self.builder.inline("gap", self.builder.length)
        is_cut = precedes_markup and end - start > 1 and text[end - 1] == " " and is_wide(text[end - 2])
        self._plain(start, end - is_cut)
        if is_cut:
            self.builder.inline("gap", self.builder.length)

    def _plain(self, start: int, end: int) -> None:
        for match in _IN_PLAIN_TEXT.finditer(self.text, start, end):
            self._typed(start, match.start())
            start, span, kind = match.end(), self.joined.span(*match.span()), match.lastgroup
            if kind == "escaped":
                sign = match[kind].strip()
                self.builder.symbol("\ufffd" if sign and sign in PLACEHOLDERS else sign, *span)
            elif kind == "dash":
                self.builder.symbol("–" if match[0] == "--" else "—", *span)
            elif kind == "template":
                self.builder.placeholder(UNKNOWN, *span, match[0])
            else:
                address = unescaped(match[0])
                self.builder.placeholder(URL, *span, address)
                self.output.fact(LinkFact(address if kind == "url" else f"mailto:{address}", "bare"), *span)
        self._typed(start, end)

    def _typed(self, start: int, end: int) -> None:
        last = None
        for piece in self.joined.pieces(start, end) if start < end else ():
            if last is not None:
                self.builder.space(last, piece.start, self._wrap, self._wrap_origin)
            self.builder.typed(piece.text, piece.start)
            last = piece.end

    def _styled(self, style: str, start: int, end: int, value: str = "") -> None:
        since = self.builder.length
        self._plain(start, end)
        if since < self.builder.length:
            self.builder.inline(style, since, value)

    def _fact(self, fact: Fact, start: int, end: int) -> None:
        self.output.fact(fact, *self.joined.span(start, end))

    def _name(self, start: int, end: int) -> str:
        return normal_name(unescaped(self.text[start:end]))

    def _placeholder(self, character: str, start: int, end: int, value: str) -> None:
        value = " ".join(value.replace("\0", "\\").split())
        self.builder.placeholder(character, *self.joined.span(start, end), value)

    def _markup(self, opener: re.Match[str]) -> int | None:
        """Prints the markup that starts here, if any does, and says where it ends."""
        start, inner = opener.span()
        sign = opener["start"] or opener["backquote"]
        closer = self._closer(sign, opener) if sign else opener
        if not closer:
            return None
        self._plain_until(start)
        end = self._done = closer.end()
        if not sign:
            self._reference(opener)
        elif sign == "`":
            if closer["refend"]:
                self._phrase(start, inner, closer.start(), end, closer["refend"] == "_")
            else:
                role = (opener["role"] or closer["role"] or "").strip(":").lower().removeprefix("std:")
                self._role(role, start, inner, closer.start(), end)
        else:
            self._pair(sign, start, inner, closer.start(), end)
        return end

    def _closer(self, sign: str, opener: re.Match[str]) -> re.Match[str] | None:
        start, inner = opener.span()
        if sign in self._unclosed or inner == len(self.text):
            return None
        if start and not opener["role"] and are_paired(self.text[start - 1], self.text[inner]):
            return None
        closer: re.Match[str] | None = _ENDS[sign].search(self.text, inner)
        if not closer:
            self._unclosed.add(sign)
        return closer if closer and closer.start() > inner else None

    def _pair(self, sign: str, start: int, first: int, last: int, end: int) -> None:
        if sign == "``":
            self._placeholder(CODE, start, end, self.text[first:last])
        elif sign == "|":
            self._placeholder(UNKNOWN, start, end, self.text[first:last])
            self._fact(NameUseFact(self._name(first, last), "substitution"), first, last)
            if end - last == len("|_"):
                self._fact(NameUseFact(self._name(first, last), "reference"), first, last)
        elif sign == "_`":
            self._plain(first, last)
            self._fact(NameFact(self._name(first, last), "target"), first, last)
        else:
            self._styled("italic" if sign == "*" else "bold", first, last)

    def _reference(self, match: re.Match[str]) -> None:
        if match["refname"]:
            self._named_link(*match.span("refname"), is_named=match["refend"] == "_")
        elif label := match["citationlabel"]:
            self._placeholder(CITATION, *match.span(), label)
            self._fact(NameUseFact(label.lower(), "citation"), *match.span("citationlabel"))
        else:
            self.builder.inline("footnote", self.builder.length, match["footnotelabel"])
            self._fact(FootnoteReferenceFact(match["footnotelabel"].lower()), *match.span())

    def _named_link(self, first: int, last: int, *, is_named: bool) -> None:
        name = self._name(first, last)
        self._styled("link", first, last, name)
        if is_named:
            self._fact(NameUseFact(name, "reference"), first, last)

    def _title_and_target(self, first: int, last: int) -> tuple[int, int] | None:
        """In `title <target>`, where the title ends and the target starts."""
        bracket = self.text.rfind("<", first, last)
        if bracket < 0 or self.text[last - 1] != ">" or "\0" in (self.text[bracket - 1], self.text[last - 2]):
            return None
        return first + len(self.text[first:bracket].rstrip()), bracket + 1

    def _phrase(self, start: int, first: int, last: int, end: int, is_named: bool) -> None:
        parts = self._title_and_target(first, last)
        if not parts or first < parts[0] == parts[1] - 1:
            if self.text[last - 1] == ">" and parts:
                # The space before the address is missing, so all of it is taken for a name.
                self._placeholder(URL, start, end, self.text[first:last])
                self._fact(NameUseFact(self._name(first, last), "reference"), first, last)
            else:
                self._named_link(first, last, is_named=is_named)
            return
        title_end, target = parts
        address = "".join(unescaped(self.text[target : last - 1]).split())
        if address.endswith("_") and self.text[last - 3] != "\0" and "://" not in address:
            self._fact(NameUseFact(self._name(target, last - 2), "reference"), target, last - 2)
        else:
            self._fact(LinkFact(address, "inline"), start, end)
        if title_end > first:
            self._styled("link", first, title_end, address)
        else:
            self._placeholder(URL, start, end, address)
        if is_named:
            span = (first, title_end) if title_end > first else (target, last - 1)
            self._fact(NameFact(self._name(*span), "link"), *span)

    def _role(self, role: str, start: int, first: int, last: int, end: int) -> None:
        content = self.text[first:last]
        if role == "guilabel":
            # These are the words on a screen, which no fix may change.
            self._fact(NameUseFact(content, role), first, last)
        if role in STYLE_ROLES and "&" not in content:
            self._styled(STYLE_ROLES[role], first, last)
        elif role == "abbr":
            self._plain(first, last)
        elif role in LINK_ROLES:
            title_end, target = self._title_and_target(first, last) or (first, first)
            target_end = last - (target > first)
            key = " ".join(unescaped(self.text[target:target_end]).split())
            self._fact(NameUseFact(key, role), target, target_end)
            if title_end > first and role != "numref":
                self._styled("link", first, title_end, key)
            elif role == "term":
                self._styled("link", target, target_end, key)
            else:
                self._placeholder(placeholder_of(role), start, end, key)
        else:
            self._placeholder(placeholder_of(role), start, end, content)
