"""Reads code for the content in it, the files that it names, and the labels that it may make."""

from deskcheck.formats.typst.arguments import Call, leaves, string, values
from deskcheck.formats.typst.markup import Markup
from deskcheck.formats.typst.output import Place, is_foreign
from deskcheck.formats.typst.parsing import Node
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import (
    UNKNOWN,
    URL,
    ArgumentFact,
    BeginFact,
    BibliographyFact,
    CallFact,
    CommandFact,
    DefinitionFact,
    EndFact,
    IncludeFact,
    LabelFact,
    UndecidedFact,
    VerbatimFact,
)
from deskcheck.model.passages import Origin

_STATEMENTS = frozenset({"LET_BINDING", "SET_RULE", "SHOW_RULE", "MODULE_IMPORT"})
_BRANCHING = frozenset({"CONDITIONAL", "FOR_LOOP", "WHILE_LOOP"})
_LONGEST_NAME = 60
_KEY = LazyPattern(r"[\w:. -]{1,60}")
_ADDRESS = LazyPattern(r"\b(?:(?:https?|ftp)://|www\.)[!-~]*[A-Za-z0-9/=#_]")
_STRING_PART = LazyPattern(r"\\u\{\w*+\}|\\.?|[^\\]++")
_METADATA = LazyPattern(
    r"author|affil|keyword|index-terms|e-?mail|institut|department|organi[sz]ation|universit|supervisor|advisor"
    r"|^(?:names?|location|address|date)$"
)
_ABSTRACT = LazyPattern(r"abstract(?:[-_]\w\w)?|\w\w[-_]abstract")


class Code(Markup):
    def call(self, call: Call, *, is_alone: bool) -> None:
        raise NotImplementedError

    def embedded(self, node: Node, *, is_alone: bool) -> None:
        output, kind = self.output, node.kind
        if kind == "FUNC_CALL":
            self.call(Call(node), is_alone=is_alone)
        elif kind == "CONTENT_BLOCK":
            self.content(node)
        elif kind in _STATEMENTS:
            self.code(node)
        elif kind == "MODULE_INCLUDE":
            output.end_block()
            self.code(node)
        elif is_alone and kind in ("CONDITIONAL", "CODE_BLOCK", "CONTEXTUAL"):
            output.end_block()
            output.fact(CallFact(""), node.start, node.end)
            self._printed_code(node)
        else:
            start = node.start - output.source.startswith("#", max(node.start - 1, 0))
            output.placeholder(UNKNOWN, start, node.end)
            output.fact(CallFact(""), node.start, node.end)
            with output.apart(is_scrap=True):
                self.code(node)

    def content(self, node: Node) -> None:
        """An argument that is printed where its call stands."""
        output = self.output
        if node.kind == "CONTENT_BLOCK":
            language = output.setting.language
            self.markup(node.child("MARKUP"))
            if output.setting.language != language:
                output.end_block()
                output.setting = output.setting._replace(language=language)
        elif node.kind == "STR":
            self._text_of_string(node)
        elif node.kind == "EQUATION":
            self.equation(node)
        elif node.kind == "RAW":
            self.raw(node)
        else:
            self.embedded(node, is_alone=not output.length and node.kind != "CODE_BLOCK")

    def _printed_code(self, node: Node) -> None:
        """Code between paragraphs, whose content blocks are paragraphs too."""
        output = self.output
        if node.kind == "CONDITIONAL":
            self._undecided(node)
            with output.apart(is_unsure=True):
                for child in node.children:
                    is_branch = child.kind in ("CONTENT_BLOCK", "CODE_BLOCK", "CONDITIONAL")
                    (self._printed_code if is_branch else self.code)(child)
        elif node.kind in ("CODE_BLOCK", "CODE", "CONTEXTUAL"):
            for child in node.children:
                self._printed_code(child)
        elif node.kind in ("CONTENT_BLOCK", "FUNC_CALL"):
            with output.apart():
                self.embedded(node, is_alone=True)
        else:
            self.code(node)

    def code(self, node: Node) -> None:
        output, kind = self.output, node.kind
        if kind == "STR":
            self._mention(node)
        elif kind == "LABEL":
            # Whatever is given a label may attach it.
            output.fact(LabelFact(node.text[1:-1], "guessed"), node.start + 1, node.end - 1)
        elif not node.children:
            return
        elif kind in ("CONTENT_BLOCK", "FUNC_CALL", "RAW"):
            with output.apart(is_scrap=True, is_unsure=True):
                self.content(node)
        elif kind in ("MODULE_IMPORT", "MODULE_INCLUDE"):
            self._module(node)
        elif kind == "SET_RULE":
            self._set(Call(node))
        elif kind == "SHOW_RULE":
            self._show(node)
        elif kind == "LET_BINDING":
            self._let(node)
        elif kind == "CLOSURE" or kind in _BRANCHING:
            self._undecided(node)
            with output.apart(is_scrap=True, is_unsure=True):
                self._children(node)
        else:
            if kind == "NAMED":
                output.fact(ArgumentFact(node.children[0].text), node.start, node.children[0].end)
            self._children(node)

    def _children(self, node: Node) -> None:
        for child in node.children:
            self.code(child)

    def _undecided(self, node: Node) -> None:
        if node.end > 0:
            self.output.fact(UndecidedFact(""), max(node.start, 0), node.end)

    def _mention(self, node: Node) -> None:
        text, span = node.text[1:-1], (node.start + 1, node.end - 1)
        if "\n" in text:
            self.output.fact(VerbatimFact("", "markup"), node.start, node.end)
        elif text.endswith(".bib") and len(text) > len(".bib"):
            self.output.fact(BibliographyFact(text, "", is_conditional=True), *span)
        elif text.endswith((".yml", ".yaml", ".json", ".toml", ".csv")):
            self.output.fact(CommandFact("data", text), *span)
        elif _KEY.fullmatch(text):
            self.output.fact(ArgumentFact(text), *span)

    def _text_of_string(self, node: Node) -> None:
        """A fix is spelt as markup, so none may be made in a string."""
        output = self.output
        if not output.holds(node.start) or node.end > len(output.source):
            return
        self._mention(node)
        for part in _STRING_PART.finditer(output.source, node.start + 1, node.end - 1):
            if part[0] in ("\\n", "\\t", "\\r"):
                output.builder.space(*part.span(), "break")
            elif part[0] in ('\\"', "\\\\"):
                output.builder.generated(part[0][1], *part.span())
            elif part[0].startswith("\\"):
                output.placeholder(UNKNOWN, *part.span())
            else:
                self._words_of_string(*part.span())

    def _words_of_string(self, start: int, end: int) -> None:
        output = self.output
        for address in _ADDRESS.finditer(output.source, start, end):
            if start < address.start():
                output.builder.typed(output.source[start : address.start()], start, Origin.SHARED)
            output.placeholder(URL, *address.span(), address[0])
            start = address.end()
        if start < end:
            output.builder.typed(output.source[start:end], start, Origin.SHARED)

    def _module(self, node: Node) -> None:
        output, (keyword, *rest) = self.output, values(node)
        name = string(rest[0]) if rest else ""
        if name is None:
            # `import calc: pi` names no file.
            if keyword.text == "include" or rest[0].kind not in ("IDENT", "FIELD_ACCESS"):
                written = output.source[max(rest[0].start, 0) : max(rest[0].end, 0)][:_LONGEST_NAME]
                output.fact(IncludeFact(written, "computed"), rest[0].start, rest[0].end)
                self._children(node)
        elif name.startswith("@"):
            output.fact(
                CommandFact("package", name.partition("/")[2].partition(":")[0]), node.start, node.end
            )
        elif name:
            command = keyword.text + "?" * output.setting.is_unsure
            output.fact(IncludeFact(name, command), rest[0].start + 1, rest[0].end - 1)
            output.includes[name] = Place(output.setting.language, "abstract" in output.setting.within)

    def _set(self, call: Call) -> None:
        if call.name == "text":
            self._declare(call.word("lang") if string(call.named.get("lang")) else "")
        elif call.name == "document" and "author" in call.named:
            author = call.named["author"]
            self.output.fact(CommandFact("document-author"), author.start, author.end)
        with self.output.apart(is_hidden=True):
            for value in (*call.positional, *call.named.values()):
                self.code(value)

    def _declare(self, language: str) -> None:
        output = self.output
        if language and language != output.setting.language:
            if is_foreign(language) or is_foreign(output.setting.language):
                output.end_block()
            output.setting = output.setting._replace(language=language)

    def _show(self, node: Node) -> None:
        output, parts = self.output, values(node)[1:]
        if len(parts) == 1 and parts[0].kind == "CLOSURE":
            parts = values(parts[0])[-1:]
        if len(parts) == 1 and parts[0].kind == "FUNC_CALL":
            call = Call(parts[0])
            self.arguments(call, is_template=True)
            self._declare(string(call.named.get("lang") or call.named.get("language")) or "")
            return
        if len(parts) == 2 and next(leaves(parts[0])).text in ("ref", "cite"):
            words = {each.text for each in leaves(parts[1])}
            if parts[1].kind != "SET_RULE" and (
                "target" in words or "key" in words or "element" not in words
            ):
                output.fact(CommandFact("computed", "ref"), node.start, node.end)
        with output.apart(is_scrap=True, is_unsure=True):
            for part in parts[-1:]:
                self.code(part)

    def _let(self, node: Node) -> None:
        parts = values(node)
        name = next(leaves(parts[1])).text if len(parts) > 1 else ""
        self.output.fact(DefinitionFact(name, ""), node.start, node.end)
        with self.output.apart(is_unsure=True):
            if len(parts) == 4 and parts[1].kind == "IDENT" and _ABSTRACT.fullmatch(name):
                self._named(name, parts[3], is_template=False)
            else:
                self._children(node)

    def arguments(self, call: Call, *, is_template: bool) -> None:
        """Those of a function that we do not know."""
        for value in call.positional:
            self.code(value)
        self.named_arguments(call, is_template=is_template)

    def named_arguments(self, call: Call, *, is_template: bool = False) -> None:
        is_template = is_template or (
            "title" in call.named and not {"authors", "abstract"}.isdisjoint(call.named)
        )
        for name, value in call.named.items():
            self._named(name, value, is_template=is_template)

    def _named(self, name: str, value: Node, *, is_template: bool) -> None:
        output = self.output
        is_text = value.kind in ("CONTENT_BLOCK", "STR")
        if _ABSTRACT.fullmatch(name) and (is_text or value.kind == "MODULE_INCLUDE"):
            output.fact(BeginFact("abstract", "abstract"), value.start, value.start + 1)
            with output.apart(kind="paragraph", within=output.setting.within | {"abstract"}):
                self.content(value)
            output.fact(EndFact("abstract", "abstract"), value.end - 1, value.end)
        elif name == "caption" and (is_text or value.kind == "FUNC_CALL"):
            with output.apart(kind="caption", within=output.setting.within | {"float"}):
                self.content(value)
        elif name in ("title", "subtitle") and is_text:
            with output.apart(kind="title" if is_template else "label", level=int(name == "subtitle")):
                self.content(value)
        elif is_template and _METADATA.search(name):
            self._metadata(value)
        elif "bib" in name and (file := string(value)) and file.endswith((".yml", ".yaml")):
            output.fact(BibliographyFact(file, "", is_conditional=True), value.start + 1, value.end - 1)
        elif value.kind == "MODULE_INCLUDE" or (
            value.kind == "FUNC_CALL" and Call(value).name == "bibliography"
        ):
            with output.apart(is_scrap=True):
                self.content(value)
        else:
            self.code(value)

    def _metadata(self, node: Node) -> None:
        if node.kind in ("CONTENT_BLOCK", "STR"):
            with self.output.apart(kind="metadata"):
                self.content(node)
        elif node.kind in ("ARRAY", "DICT", "NAMED", "PARENTHESIZED"):
            for child in node.children:
                self._metadata(child)
        else:
            self.code(node)
