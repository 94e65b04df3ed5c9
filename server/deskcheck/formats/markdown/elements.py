"""What HTML elements mean for the prose in them."""

from deskcheck.formats.markdown.output import BlockShape
from deskcheck.model import BlockKind, Surrounding

STYLES = {
    "a": "link", "b": "bold", "strong": "bold", "i": "italic", "em": "italic", "cite": "italic",
    "dfn": "italic", "u": "underline", "ins": "underline", "s": "strike", "del": "strike", "strike": "strike",
    "sup": "superscript", "sub": "subscript",
}  # fmt: skip
TRANSPARENT = frozenset(
    {"span", "abbr", "small", "big", "mark", "q", "font", "time", "ruby", "rb", "bdi", "bdo", "wbr", "nobr"}
)
VOID = frozenset(
    {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
)
_KINDS: dict[str, BlockKind] = {
    "li": "item", "td": "cell", "th": "cell", "caption": "caption", "figcaption": "caption", "dt": "label",
    "summary": "label", "button": "label", "option": "label", "legend": "label", "title": "title",
    "h1": "heading", "h2": "heading", "h3": "heading", "h4": "heading", "h5": "heading", "h6": "heading",
}  # fmt: skip
_SURROUNDINGS: dict[str, Surrounding] = {"li": "list", "td": "table", "th": "table", "blockquote": "quote"}
BLOCKS = frozenset({
    *_KINDS, "address", "article", "aside", "audio", "blockquote", "body", "center", "col", "colgroup", "dd",
    "details", "dialog", "div", "dl", "fieldset", "figure", "footer", "form", "head", "header", "hr", "html",
    "iframe", "link", "main", "meta", "nav", "ol", "p", "section", "source", "table", "tbody", "template",
    "tfoot", "thead", "tr", "ul", "video",
})  # fmt: skip
PROSE_ATTRIBUTES: dict[str, BlockKind] = {
    "alt": "alt",
    "fig-alt": "alt",
    "caption": "caption",
    "fig-cap": "caption",
}


def shape_in(element: str, outer: BlockShape) -> BlockShape:
    kind = _KINDS.get("button" if element.endswith(("button", "badge")) else element)
    within = outer.within | {_SURROUNDINGS[element]} if element in _SURROUNDINGS else outer.within
    if kind is None:
        return outer._replace(within=within)
    return BlockShape(kind, within, int(element[1]) if kind == "heading" else outer.level + (kind == "item"))
