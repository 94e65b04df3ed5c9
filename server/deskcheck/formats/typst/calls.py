"""Reads calls: what Typst's own functions print, and the content that is given to any other."""

from deskcheck.formats.typst.arguments import Call, string, values
from deskcheck.formats.typst.code import Code
from deskcheck.formats.typst.output import is_foreign
from deskcheck.formats.typst.parsing import Node
from deskcheck.formats.typst.tables import cells_of
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import (
    CITATION,
    CODE,
    REFERENCE,
    UNKNOWN,
    URL,
    BeginFact,
    BibliographyFact,
    CallFact,
    CiteFact,
    CommandFact,
    EndFact,
    GraphicFact,
    LabelFact,
    LinkFact,
    RowFact,
    Surrounding,
)

_STYLES = {
    "emph": "italic",
    "strong": "bold",
    "sub": "subscript",
    "super": "superscript",
    **{name: name for name in ("smallcaps", "underline", "strike")},
    **dict.fromkeys(
        ("text", "highlight", "overline", "box", "figure.caption", "table.cell", "grid.cell"), ""
    ),
}
_CONTAINERS = frozenset({"align", "block", "columns", "pad", "page", "par", "rect"})
_BREAKS = frozenset({"v", "pagebreak", "colbreak", "parbreak", "line", "outline"})
_SIDE_BY_SIDE = frozenset({"grid", "stack", "place", "list", "enum", "terms"})
_UNPRINTED = frozenset({"hide", "metadata", "ignore"})
# By their names, functions whose content is no prose, or only in part.
_PROGRAM = LazyPattern(r"(?i)pseudo|code|listing|^mi(?:tex)?$")
_STEPS_OR_DRAWING = LazyPattern(r"(?i)algo|canvas|diagram")
_CONTENT = ("CONTENT_BLOCK", "FUNC_CALL", "EQUATION", "RAW", "MODULE_INCLUDE", "CODE_BLOCK")
_LONGEST_LABEL = 40


class Calls(Code):
    def call(self, call: Call, *, is_alone: bool) -> None:
        output, name = self.output, call.name
        if name in _STYLES:
            self._styled(call)
        elif name in _CONTAINERS or name in _BREAKS:
            is_in_line = output.setting.kind in ("cell", "caption", "heading", "title", "label")
            if not is_in_line:
                output.end_block()
            if name == "outline":
                output.fact(CallFact(name), call.node.start, call.node.end)
            self._body(call, takes_strings=False)
            if not is_in_line:
                output.end_block()
        elif name in _SIDE_BY_SIDE:
            output.end_block()
            self._each_apart(call)
        elif read := _READERS.get(name):
            read(self, call)
        else:
            self._unknown(call, is_alone=is_alone)

    def _placeholder(self, character: str, call: Call, value: str = "") -> None:
        start = call.node.start
        self.output.placeholder(
            character, start - (self.output.source[max(start - 1, 0) : start] == "#"), call.node.end, value
        )

    def _body(self, call: Call, *, takes_strings: bool = True, skip: int = 0) -> None:
        """The last argument is the content, and those before it are lengths, colours and the like."""
        given = call.positional[skip:]
        body = given[-1] if given else None
        for other in given[:-1]:
            self.code(other)
        if body and (body.kind in _CONTENT or takes_strings):
            self.content(body)
        elif body:
            self.code(body)
        self.named_arguments(call)

    def _styled(self, call: Call) -> None:
        output, style = self.output, _STYLES[call.name]
        if call.word("weight") in ("bold", "semibold") or call.word("style") == "italic":
            style = "italic" if call.word("style") == "italic" else "bold"
        language = string(call.named.get("lang")) or ""
        is_whole = not output.length and is_foreign(output.setting.language) and language
        with output.styled(style), output.styled("language" * is_foreign(language), language):
            if is_whole:
                with output.apart(language=""):
                    self._body(call)
            else:
                self._body(call)

    def _each_apart(self, call: Call) -> None:
        for value in call.positional:
            self._part(value)
        self.named_arguments(call)

    def _part(self, value: Node) -> None:
        """Content that stands by itself. A few words are rather a label than a paragraph."""
        output = self.output
        if value.kind not in _CONTENT:
            self.code(value)
            return
        is_short = value.start >= 0 and value.end < min(value.start + _LONGEST_LABEL, len(output.source))
        with output.apart(
            kind="note" if is_short and "abstract" not in output.setting.within else output.setting.kind
        ):
            self.content(value)

    def _unknown(self, call: Call, *, is_alone: bool) -> None:
        output = self.output
        if call.callee.kind != "IDENT":
            self.code(call.callee)
        if call.name == "eval":
            output.fact(CommandFact("computed", "label"), call.node.start, call.callee.end)
        if not output.setting.is_scrap:
            output.fact(CallFact(call.name), call.node.start, call.node.end)
        if is_alone:
            output.end_block()
        self._placeholder(UNKNOWN, call)
        setting = output.setting
        if is_alone and setting.kind in ("paragraph", "note"):
            output.end_block()
        with output.apart(
            kind="paragraph" if is_alone and setting.kind == "paragraph" else "note",
            within=setting.within | {"abstract"} if call.name == "abstract" else setting.within,
            is_hidden=setting.is_hidden or call.name in _UNPRINTED,
        ):
            with output.apart(
                is_hidden=output.setting.is_hidden or bool(_PROGRAM.search(call.name)),
                is_scrap=setting.is_scrap or bool(_STEPS_OR_DRAWING.search(call.name)),
            ):
                for value in call.positional:
                    self._part(value)
            self.named_arguments(call)

    def _space(self, call: Call) -> None:
        if self.output.holds(call.node.start) and call.node.end <= len(self.output.source):
            self.output.builder.space(call.node.start, call.node.end, "break")

    def _footnote(self, call: Call) -> None:
        output = self.output
        if output.length:
            output.builder.inline("footnote", output.length)
        if call.first and call.first.kind == "LABEL":
            self.refer(call.first.text[1:-1], "link", call.first.start + 1, None)
            return
        with output.apart(kind="footnote", depth=0):
            self._body(call)

    def _link(self, call: Call) -> None:
        output, target, node = self.output, call.first, call.node
        address, has_text = string(target), len(call.positional) > 1
        if address is not None:
            output.fact(LinkFact(address, "inline" if has_text else "bare"), node.start, node.end)
        elif target and target.kind == "LABEL":
            self.refer(target.text[1:-1], "link", target.start + 1, None)
        elif target:
            self.code(target)
        if has_text:
            with output.styled("link", address or ""):
                self._body(call, skip=1)
        else:
            self._placeholder(URL if address else UNKNOWN, call, address or "")

    def _refer(self, call: Call) -> None:
        target, key = call.first, ""
        if target and target.kind == "FUNC_CALL" and (inner := Call(target)).name == "label":
            target = inner.first
        if target and (target.kind == "LABEL" or string(target)):
            key = target.text[1:-1]
            self.refer(key, call.name, target.start + 1, None)
        if call.word("form") != "none":
            is_noun = call.word("form") in ("prose", "author", "year", "full")
            self._placeholder(CITATION if call.name == "cite" and not is_noun else REFERENCE, call, key)

    def _label(self, call: Call) -> None:
        if call.first and (key := string(call.first)):
            self.output.fact(LabelFact(key, "guessed"), call.first.start + 1, call.first.end - 1)
        else:
            self.output.fact(CommandFact("computed", "label"), call.node.start, call.node.end)
            self.arguments(call, is_template=False)

    def _raw(self, call: Call) -> None:
        text = string(call.first) or ""
        if call.word("block") == "true":
            self.output.end_block()
        else:
            self._placeholder(CODE, call, text)
        self.arguments(call, is_template=False)

    def _image(self, call: Call) -> None:
        output = self.output
        if call.first and (name := string(call.first)):
            fact = GraphicFact(name, "image", is_conditional=output.setting.is_unsure)
            output.fact(fact, call.first.start + 1, call.first.end - 1)
        if output.length or output.setting.kind in ("cell", "item"):
            self._placeholder(UNKNOWN, call)
        if (alt := call.named.get("alt")) and alt.kind == "STR":
            with output.apart(kind="alt"):
                self.content(alt)

    def _bibliography(self, call: Call) -> None:
        output, node, first = self.output, call.node, call.first
        output.end_block()
        for each in (
            values(first) if first and first.kind in ("ARRAY", "PARENTHESIZED") else call.positional[:1]
        ):
            if name := string(each):
                fact = BibliographyFact(name, "bibliography", is_conditional=output.setting.is_unsure)
                output.fact(fact, each.start + 1, each.end - 1)
            else:
                output.fact(CommandFact("computed", "bibliography"), each.start, each.end)
                self.code(each)
        if call.word("full") == "true":
            output.fact(CiteFact("*", "nocite"), node.start, call.callee.end)
        # A template prints the list elsewhere than where it is given.
        if not output.setting.is_scrap:
            output.fact(CommandFact("bibliography"), node.start, node.end)
            output.fact(CallFact(call.name), node.start, node.end)

    def _heading(self, call: Call) -> None:
        self.output.end_block()
        is_title = call.name == "title"
        level = 0 if is_title else max(call.number("level", call.number("depth", 1)), 1)
        with self.output.apart(kind="title" if is_title else "heading", level=level):
            self._body(call)

    def _edges(self, kind: Surrounding, call: Call) -> frozenset[Surrounding]:
        output, node = self.output, call.node
        if not (output.setting.is_scrap or output.setting.is_hidden):
            output.fact(BeginFact(kind, call.name), node.start, call.callee.end)
            output.fact(EndFact(kind, call.name), node.end - 1, node.end)
        return output.setting.within | {kind}

    def _figure(self, call: Call) -> None:
        self.output.end_block()
        with self.output.apart(kind="note", within=self._edges("float", call)):
            self._body(call, takes_strings=False)

    def _quotation(self, call: Call) -> None:
        output, node = self.output, call.node
        is_inside = output.holds(node.start) and node.end <= len(output.source)
        if call.word("block") != "true" and output.length and is_inside:
            output.builder.generated("“", node.start, call.callee.end)
            self._body(call)
            output.builder.generated("”", node.end - 1, node.end)
            return
        output.end_block()
        with output.apart(within=self._edges("quote", call)):
            self._body(call)

    def _table(self, call: Call) -> None:
        output = self.output
        output.end_block()
        cells = cells_of(call)
        is_regular = all(cell.column is not None for cell in cells) and not output.setting.is_scrap
        within = self._edges("table", call) if is_regular else output.setting.within | {"table"}
        for node, column, is_header in cells:
            if is_regular and column == 0:
                output.fact(RowFact(is_header=is_header), node.start, node.start)
            with output.apart(kind="cell", within=within, column=column or 0):
                self.content(node)
        self.named_arguments(call)


_READERS = {
    "h": Calls._space,
    "linebreak": Calls._space,
    "footnote": Calls._footnote,
    "link": Calls._link,
    "cite": Calls._refer,
    "ref": Calls._refer,
    "label": Calls._label,
    "raw": Calls._raw,
    "image": Calls._image,
    "bibliography": Calls._bibliography,
    "heading": Calls._heading,
    "title": Calls._heading,
    "figure": Calls._figure,
    "quote": Calls._quotation,
    "table": Calls._table,
}
