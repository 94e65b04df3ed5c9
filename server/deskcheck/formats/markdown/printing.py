"""What each piece of inline markup prints, and the facts that it yields."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property

from deskcheck.formats.markdown import elements
from deskcheck.formats.markdown.atoms import BOOKDOWN_REFERENCE, CITATION_KEY, Atom
from deskcheck.formats.markdown.language_tags import foreign_tag
from deskcheck.formats.markdown.output import BlockShape, Builder, Output
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import (
    CITATION,
    CODE,
    DISPLAY,
    IMAGE,
    MATH,
    PLACEHOLDERS,
    REFERENCE,
    UNKNOWN,
    URL,
    BlockKind,
    CiteFact,
    CommentFact,
    CrossrefFact,
    FootnoteReferenceFact,
    ImageFact,
    LabelFact,
    LinkFact,
    VerbatimFact,
)

_PLACEHOLDERS = {
    "math": MATH, "display": DISPLAY, "keys": CODE, "listing": CODE, "emoji": UNKNOWN, "expression": UNKNOWN,
}  # fmt: skip
_CROSS_REFERENCE = LazyPattern(r"(?i:fig|tbl|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr|tip|nte|wrn)[-:]")
_RARER_CROSS_REFERENCE = LazyPattern(r"(?i:alg|sol|rem|prf|cau|imp)-")
_COMPUTED = LazyPattern(r"(?:r|\{(?:r|python|julia|ojs)\}) (?![=<+*/-])")
_SILENT_TEMPLATE = LazyPattern(r"\{%-?\s*(?:end|raw|if|else|elsif|elif|unless|for|assign|set)|\{\{[<%]\s*/")
_ATTRIBUTE = LazyPattern(
    r"""(?:(?<![\w:@.-])|(?<=\{:)|(?<=xml:))([\w-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'{}]++))|#([\w:.-]++)"""
)
_BLANK_LINE = LazyPattern(r"\n[ \t\r]*+\n")
_REFERENCE_NAMES = frozenset(
    {"ref", "numref", "eq", "doc", "term", "any", "download", "autoref", "eqref", "cref", "pageref"}
)


def _declared_language(attributes: dict[str, str], on_element: bool = True) -> str | None:
    return foreign_tag(attributes["lang"], on_element=on_element) if "lang" in attributes else None


class Printer:
    """Offsets are in `text`, which stands at `base` in the passage."""

    def __init__(
        self,
        output: Output,
        text: str,
        base: int,
        shape: BlockShape,
        read: Callable[[Output, int, int, BlockShape], None],
    ) -> None:
        self.output, self.text, self.base, self.shape = output, text, base, shape
        self.builder = output.builder(shape)
        self._read = read
        self._styles: dict[str, list[tuple[Builder, int, str | None]]] = {}
        self._interrupted: list[Builder] = []
        # The emphasis or brackets that closed last, to which attributes may belong.
        self.last_pair = (0, -1)

    def typed(self, start: int, end: int) -> None:
        if self.output.escapes:
            start = self._through_escapes(start, end)
        if start < end:
            self.builder.typed(self.text[start:end], self.base + start)

    def _through_escapes(self, start: int, end: int) -> int:
        """Prints up to the end of the last escape in a range, and returns that offset."""
        escapes, base = self.output.escapes, self.base
        since = bisect_right(escapes, base + start, key=lambda escape: escape[1])
        for first, last, printed in escapes[since : bisect_left(escapes, (base + end,))]:
            if first >= base + start:
                self.builder.typed(self.text[start : first - base], base + start)
                if printed.isspace():
                    self.builder.space(first, last, {"\n": "break", "\xa0": "tie"}.get(printed, ""))
                else:
                    self.builder.symbol(printed, first, last)
            start = last - base
        return start

    def open(self, style: str, value: str | None = "") -> None:
        """A value of None opens a pair that marks nothing."""
        self._styles.setdefault(style, []).append((self.builder, self.builder.length, value))

    def close(self, style: str) -> None:
        if self._styles.get(style):
            builder, since, value = self._styles[style].pop()
            since = since if builder is self.builder else 0
            if value is not None and since < self.builder.length:
                self.builder.inline(style, since, value)

    def enter_aside(self, kind: BlockKind) -> None:
        self._interrupted.append(self.builder)
        self.builder = BlockShape(kind, self.shape.within).builder()

    def leave_aside(self) -> None:
        self.output.finish(self.builder)
        self.builder = self._interrupted.pop()

    def atom(self, atom: Atom) -> None:
        start, end, text = self.base + atom.start, self.base + atom.end, atom.text
        builder, fact = self.builder, self.output.fact
        match atom.kind:
            case "code":
                code = " ".join(text.split())
                builder.placeholder(UNKNOWN if _COMPUTED.match(code) else CODE, start, end, code)
            case "escape" | "entity":
                if text.isspace():
                    builder.space(start, end, "tie" if text == "\xa0" else "")
                elif text != "\xad":
                    builder.symbol("\ufffd" if text and text in PLACEHOLDERS else text, start, end)
            case "break":
                builder.space(start, end, "break")
            case "comment":
                fact(CommentFact(text), start, end)
            case "autolink" | "url" | "email":
                builder.placeholder(URL, start, end, text)
                target = text if ":" in text or "@" not in text else f"mailto:{text}"
                fact(LinkFact(target, "inline" if atom.kind == "autolink" else "bare"), start, end)
            case "footnote":
                builder.inline("footnote", builder.length, text)
                fact(FootnoteReferenceFact(text), start, end)
            case "note" | "margin":
                builder.inline("footnote", builder.length)
                first = start + (2 if atom.kind == "note" else 1)
                self._read(self.output, first, first + len(text), BlockShape("footnote", self.shape.within))
            case "citations" | "mention" | "braced_key":
                self._citation(atom)
            case "crossref":
                self._keys(atom, "ref")
            case "text_reference":
                self._text_reference(atom)
            case "role":
                self._role(atom, atom.match[0].strip("{}"))
            case "command":
                self._command(atom, re.split(r"\W", atom.match[0])[1])
            case "template":
                if not _SILENT_TEMPLATE.match(self.text, atom.start):
                    builder.placeholder(UNKNOWN, start, end, text.strip())
            case "attributes":
                tag = _declared_language(self._attributes(atom.start, atom.end))
                if tag is not None:
                    self._set_language(atom, tag)
            case "wiki":
                self._wiki_link(atom)
            case "subscript" | "superscript" | "mark" | "ruby" | "reading":
                self.open(atom.kind, "" if atom.kind.endswith("script") else None)
                self.typed(*atom.match.span(f"{atom.kind}_text"))
                self.close(atom.kind)
            case "element":
                self._element(atom)
            case "tag":
                self._tag(atom)
            case kind if kind in _PLACEHOLDERS:
                builder.placeholder(_PLACEHOLDERS[kind], start, end, text.strip())

    def _placeholder(self, character: str, atom: Atom, value: str) -> None:
        self.builder.placeholder(character, self.base + atom.start, self.base + atom.end, value)

    def _citation(self, atom: Atom) -> None:
        keys = list(CITATION_KEY.finditer(atom.text))
        character = REFERENCE
        for key in keys:
            start, end = (self.base + atom.start + offset for offset in key.span(1))
            if _CROSS_REFERENCE.match(key[1]) or (
                self.output.dialect.pandoc and _RARER_CROSS_REFERENCE.match(key[1])
            ):
                self.output.fact(CrossrefFact(key[1], "@"), start, end)
            elif (
                atom.kind == "citations" or self.output.dialect.pandoc or re.search(r"(?:19|20)\d\d", key[1])
            ):
                self.output.fact(CiteFact(key[1], "[@]" if atom.kind == "citations" else "@"), start, end)
                character = CITATION
            else:
                character = CODE  # a user's or a package's name
        for key in BOOKDOWN_REFERENCE.finditer(self.text, atom.start, atom.end):
            self.output.fact(CrossrefFact(key[1], "ref"), self.base + key.start(1), self.base + key.end(1))
        self._placeholder(character, atom, ",".join(key[1] for key in keys))

    def _text_reference(self, atom: Atom) -> None:
        """bookdown's `(ref:name)` at the start of a paragraph gives that name to the rest, most often a caption."""
        start = self.base + atom.start + 1
        span = start, start + len(atom.text)
        if self.shape.kind == "paragraph" and not atom.start and self.text[atom.end :].startswith(" "):
            self.output.fact(LabelFact(atom.text, "target"), *span)
            self._divide(BlockShape("caption", self.shape.within))
        else:
            self.output.fact(CrossrefFact(atom.text, "(ref:)"), *span)
            self._placeholder(UNKNOWN, atom, atom.text)

    def _keys(self, atom: Atom, command: str) -> None:
        is_label, kind = command == "label", CiteFact if "cite" in command else CrossrefFact
        keys = atom.text.rpartition("<")[2].rstrip(">")
        start = self.base + self.text.rfind(keys, atom.start, atom.end)
        for key in re.finditer(r"[^,\s][^,]*", keys):
            fact = LabelFact(key[0], "label") if is_label else kind(key[0], command)
            self.output.fact(fact, start + key.start(), start + key.end())
        if not is_label:
            self._placeholder(CITATION if kind is CiteFact else REFERENCE, atom, keys)

    def _role(self, atom: Atom, name: str) -> None:
        if name in _REFERENCE_NAMES or "cite" in name:
            self._keys(atom, name)
        else:
            self._placeholder(MATH if name == "math" else CODE, atom, atom.text)

    def _command(self, atom: Atom, name: str) -> None:
        if name.lower() in _REFERENCE_NAMES or name == "label" or "cite" in name:
            self._keys(atom, name)
        elif not (self.output.dialect.pandoc and name.startswith("index")):
            self._placeholder(UNKNOWN, atom, name)

    def _wiki_link(self, atom: Atom) -> None:
        target = atom.match["wiki_target"].rstrip("\\")
        self.output.fact(LinkFact(target, "wiki"), self.base + atom.start, self.base + atom.end)
        if atom.match[0][0] == "!":
            self._placeholder(IMAGE, atom, target)
        elif atom.text:
            self.open("link", target)
            self.typed(*atom.match.span("wiki_text"))
            self.close("link")
        else:
            self._placeholder(REFERENCE, atom, target)

    def _attributes(self, start: int, end: int, element: str = "") -> dict[str, str]:
        """Records the anchors among attributes, and reads those that hold prose."""
        values = {}
        for match in _ATTRIBUTE.finditer(self.text, start, end):
            name, group = (match[1] or "id").lower(), match.lastindex or 0
            values[name] = match[group]
            first, last = self.base + match.start(group), self.base + match.end(group)
            if (name == "id" and not (element and group == 5)) or (name == "name" and element == "a"):
                self.output.fact(LabelFact(match[group], "anchor"), first, last)
            elif name in elements.PROSE_ATTRIBUTES:
                self._read(
                    self.output, first, last, BlockShape(elements.PROSE_ATTRIBUTES[name], self.shape.within)
                )
        return values

    def _set_language(self, attributes: Atom, tag: str) -> None:
        """Attributes describe the span that they touch, else their block, else the block beside them."""
        start, end, source = self.base + attributes.start, self.base + attributes.end, self.output.source
        languages = self.output.languages
        before = source[source.rfind("\n", 0, start) + 1 : start]
        if self.last_pair[1] == attributes.start:
            languages.covers(self.base + self.last_pair[0], start, tag)
        elif ":::" in before:
            languages.declares(start, tag)
        elif self.text.strip() != attributes.match[0]:
            if not before[-1:].strip():
                languages.covers(self.base, self.base + len(self.text), tag)
        else:
            since = max((gap.end() for gap in _BLANK_LINE.finditer(source, 0, start)), default=0)
            gap = _BLANK_LINE.search(source, end)
            follows = source[since:start].strip(" \t>")
            languages.covers(since, end if follows else gap.start() if gap else len(source), tag)

    def _element(self, atom: Atom) -> None:
        name = atom.match["name"].lower()
        if name in ("pre", "script", "style", "textarea"):
            self._divide(self.shape)
            self.output.fact(VerbatimFact(name, "markup"), self.base + atom.start, self.base + atom.end)
        elif name not in ("rt", "rp"):
            self._placeholder({"svg": IMAGE, "math": MATH}.get(name, CODE), atom, atom.text)

    def _tag(self, atom: Atom) -> None:
        name, closing = atom.text, bool(atom.match["closing"])
        start, end = self.base + atom.start, self.base + atom.end
        values = self._attributes(*atom.match.span("attributes"), name)
        if closing:
            self.output.languages.closes(start, name)
        elif not atom.match["empty"] and name not in elements.VOID:
            self.output.languages.opens(start, name, _declared_language(values, atom.match["name"].islower()))
        if name == "blockquote" and not atom.match["empty"]:
            self.output.quotes = max(self.output.quotes + (-1 if closing else 1), 0)
        if name == "br":
            self.builder.space(start, end, "break")
        elif name == "q":
            self.builder.generated("”" if closing else "“", start, end)
        elif name == "img":
            self._placeholder(IMAGE, atom, values.get("src", ""))
            self.output.fact(ImageFact(values.get("src", ""), values.get("alt", "").strip()), start, end)
        elif style := elements.STYLES.get(name):
            if closing:
                self.close(style)
            else:
                self.open(style, values.get("href") if name == "a" else "")
                if "href" in values:
                    self.output.fact(LinkFact(values["href"], "html"), start, end)
        elif name in elements.BLOCKS or (name not in elements.TRANSPARENT and self._is_alone(atom)):
            self._divide(self.shape if closing else elements.shape_in(name, self.shape))
        elif not (closing or name in elements.TRANSPARENT or name in self._closed_tags):
            self._placeholder(UNKNOWN, atom, name)
        elif name == "span" and "caption" in values.get("class", "").split() and not self.builder.length:
            self._divide(BlockShape("caption", self.shape.within))

    @cached_property
    def _closed_tags(self) -> set[str]:
        return set(re.findall(r"</([\w.:-]+)", self.text.lower()))

    def _is_alone(self, atom: Atom) -> bool:
        """Whether a component's tag starts or ends its line next to nothing but other tags."""
        before = self.text[max(atom.start - 80, 0) : atom.start].rstrip(" \t")[-1:]
        after = self.text[atom.end : atom.end + 80].lstrip(" \t\r")[:1]
        if atom.match["closing"]:
            return after in ("", "\n", "<") and (before in ("", "\n") or self.text.startswith("<"))
        return before in ("", "\n", ">") and after in ("", "\n", "<")

    def _divide(self, shape: BlockShape) -> None:
        self.output.finish(self.builder)
        self.builder = self.output.builder(shape)
