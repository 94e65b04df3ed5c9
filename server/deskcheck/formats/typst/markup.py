"""Reads markup: text, headings, lists, references, formulas and raw text."""

from collections.abc import Sequence

from deskcheck.formats.typst.output import Output
from deskcheck.formats.typst.parsing import Node
from deskcheck.model import (
    CITATION,
    CODE,
    DISPLAY,
    MATH,
    REFERENCE,
    UNKNOWN,
    URL,
    BeginFact,
    CiteFact,
    EndFact,
    ItemFact,
    LabelFact,
    LinkFact,
    RefFact,
    VerbatimFact,
)

_SHORTHANDS = {"---": "—", "--": "–", "...": "…", "-": "-", "-?": ""}
_LISTS = {"LIST_ITEM": "itemize", "ENUM_ITEM": "enumerate", "TERM_ITEM": "description"}
_STYLES = {"STRONG": "bold", "EMPH": "italic"}
_UNPRINTED = frozenset({"SPACE", "LINE_COMMENT", "BLOCK_COMMENT", "LABEL", "SEMICOLON"})
_BEFORE_OPENING_QUOTE = " \t\r\n([{~-—–/"


class Markup:
    def __init__(self, output: Output) -> None:
        self.output = output

    def embedded(self, node: Node, *, is_alone: bool) -> None:
        """An expression after a `#`. `is_alone`: it is no part of a line of text."""
        raise NotImplementedError

    def code(self, node: Node) -> None:
        """An expression that is not printed where it stands."""
        raise NotImplementedError

    def markup(self, node: Node | None) -> None:
        output, children = self.output, node.children if node else ()
        listing, list_end = "", 0
        for index, child in enumerate(children):
            kind = child.kind
            if listing and kind not in _UNPRINTED and kind != "PARBREAK" and _LISTS.get(kind) != listing:
                output.fact(EndFact("list", listing), list_end - 1, list_end)
                listing = ""
            if kind in ("TEXT", "SPACE"):
                if output.holds(child.start) and (kind == "TEXT" or output.length):
                    output.builder.typed(output.source[child.start : child.end], child.start)
            elif kind in _LISTS:
                if not listing and not (output.setting.is_scrap or output.setting.is_hidden):
                    listing = _LISTS[kind]
                    output.fact(BeginFact("list", listing), child.start, child.start)
                self._item(child)
                list_end = min(child.end + 1, len(output.source))
            elif index and children[index - 1].kind == "HASH":
                self.embedded(child, is_alone=self._is_alone(children, index))
            else:
                self._other(child)
        if listing:
            output.fact(EndFact("list", listing), list_end - 1, list_end)

    def _is_alone(self, siblings: Sequence[Node], index: int) -> bool:
        output, node = self.output, siblings[index]
        if node.start < 0 or node.end > len(output.source):
            return True
        rest = (siblings[at] for at in range(index + 1, len(siblings)))
        following = next((each for each in rest if each.kind not in _UNPRINTED), None)
        ends_text = following is None or following.kind in ("PARBREAK", "HEADING", *_LISTS)
        ends_line = following is None or ends_text or "\n" in output.source[node.end : following.start]
        is_tall = output.source.find("\n", node.start, node.end) >= 0
        if output.length:
            return is_tall and ends_line and "\n" in siblings[index - 2].text
        return ends_text or (ends_line and (is_tall or (following is not None and following.kind == "HASH")))

    def _other(self, node: Node) -> None:
        output, kind, start, end = self.output, node.kind, node.start, node.end
        if kind == "PARBREAK":
            output.end_block()
        elif kind in _STYLES:
            with output.styled(_STYLES[kind]):
                self.markup(node.child("MARKUP"))
        elif kind == "HEADING":
            output.end_block()
            with output.apart(kind="heading", level=len(node.children[0].text)):
                self.markup(node.child("MARKUP"))
        elif not output.holds(start):
            return
        elif end > len(output.source) and not node.children:
            # Half typed, it took in what closes the blocks around the passage.
            output.placeholder(UNKNOWN, start, end)
        elif kind == "LINEBREAK":
            output.builder.space(start, end, "break")
        elif kind == "SHORTHAND" and node.text == "~":
            output.builder.space(start, end, "tie")
        elif kind == "SHORTHAND":
            output.builder.symbol(_SHORTHANDS.get(node.text, node.text), start, end)
        elif kind == "ESCAPE":
            self._escape(node)
        elif kind == "SMART_QUOTE":
            self._quote(node)
        elif kind == "LINK":
            output.placeholder(URL, start, end, node.text)
            output.fact(LinkFact(node.text, "bare"), start, end)
        elif kind == "LABEL":
            output.fact(
                LabelFact(node.text[1:-1], "conditional" if output.setting.is_unsure else ""),
                start + 1,
                end - 1,
            )
        elif kind == "REF":
            self._reference(node)
        elif kind == "EQUATION":
            self.equation(node)
        elif kind == "RAW":
            self.raw(node)
        elif kind in ("ERROR", "TOO_DEEP") and end > start:
            output.placeholder(UNKNOWN, start, end)

    def _escape(self, node: Node) -> None:
        printed = node.text[1:]
        if printed.startswith("u{"):
            printed = chr(int(printed[2:-1], 16))
        if printed.isprintable():
            self.output.builder.symbol(printed, node.start, node.end)
        else:
            self.output.placeholder(UNKNOWN, node.start, node.end)

    def _quote(self, node: Node) -> None:
        output, start = self.output, node.start
        before = output.source[max(start - 4, 0) : start].rstrip("*_'\"")[-1:]
        after = output.source[node.end : node.end + 1]
        opens = not output.length or (before in _BEFORE_OPENING_QUOTE and not after.isspace())
        # Japanese has no space before a quotation.
        if node.text == '"' and (not before.isascii() or before.isdigit()) and not opens:
            line = output.source[max(start - 400, 0) : start].rpartition("\n")[2]
            if line.count('"') % 2 == 0:
                output.builder.symbol("″" if before.isdigit() else "“", start, node.end)
                return
        if node.text == '"':
            output.builder.symbol("“" if opens else "”", start, node.end)
        elif opens:
            output.builder.symbol("‘", start, node.end)
        elif before.isalnum() and after.isalpha():
            output.builder.typed("'", start)
        else:
            output.builder.symbol("’", start, node.end)

    def _reference(self, node: Node) -> None:
        marker = node.children[0]
        self.refer(marker.text[1:], "@", marker.start + 1, node)
        if supplement := node.child("CONTENT_BLOCK"):
            with self.output.apart(is_scrap=True):
                self.code(supplement)

    def refer(self, key: str, command: str, at: int, whole: Node | None) -> None:
        """`whole` is what the placeholder stands for, if there is to be one."""
        output = self.output
        cites = command == "cite" or (command != "link" and output.is_entry(key))
        kind = CiteFact if cites else RefFact
        output.fact(kind(key, command, is_conditional=output.setting.is_unsure), at, at + len(key))
        if whole:
            output.placeholder(CITATION if cites else REFERENCE, whole.start, whole.end, key)

    def equation(self, node: Node) -> None:
        output = self.output
        inner = output.source[max(node.start + 1, 0) : max(node.end - 1, 0)]
        is_display = inner[:1].isspace() and inner[-1:].isspace()
        output.placeholder(DISPLAY if is_display else MATH, node.start, node.end, inner.strip())
        if "#" in inner or '"' in inner:
            with output.apart(is_hidden=True):
                for child in node.children:
                    self.code(child)

    def raw(self, node: Node) -> None:
        output = self.output
        language = node.child("RAW_LANG")
        is_tall = output.source.find("\n", max(node.start, 0), max(node.end, 0)) >= 0
        if is_tall:
            output.fact(VerbatimFact(language.text if language else ""), node.start, node.end)
        if is_tall and len(node.children[0].text) > 2:
            output.end_block()
        else:
            text = " ".join(each.text for each in node.children if each.kind == "TEXT")
            output.placeholder(CODE, node.start, node.end, text)

    def _item(self, node: Node) -> None:
        output, marker = self.output, node.children[0]
        output.end_block()
        setting = output.setting
        if not (setting.is_scrap or setting.is_hidden):
            number = marker.text[:-1]
            output.fact(ItemFact(number, marker.text[-1:], setting.depth + 1), marker.start, marker.end)
        *terms, body = [each for each in node.children if each.kind == "MARKUP"] or [node]
        within, depth = setting.within | {"list"}, setting.depth + 1
        for term in terms:
            with output.apart(kind="label", within=within, depth=depth):
                self.markup(term)
        with output.apart(kind="item", within=within, depth=depth):
            self.markup(body if body is not node else None)
