"""Shortcodes, Liquid blocks and components whose body is code."""

import re
from typing import TYPE_CHECKING

from deskcheck.formats.markdown.language_tags import foreign_tag, names_code
from deskcheck.language.patterns import LazyPattern

if TYPE_CHECKING:
    from deskcheck.formats.markdown.spans import Finder

_OPENER = LazyPattern(
    r"""\{\{[<%]\s*+(?P<hugo>[\w./-]++)(?P<hugo_rest>[^{}]{0,999}?)(?<!/)[>%]\}\}
       |\{%-?\s*+(?P<liquid>[\w-]++)(?P<liquid_rest>[^{}]{0,999}?)(?<!/)%\}
       |<(?P<element>[A-Za-z][\w.-]*+)(?P<element_rest>(?:[^<>"{]|"[^"]{0,999}+"|\{[^<>]*?\}){0,999}+)(?<!/)>""",
    re.X,
)
_CODE_NAME = LazyPattern(
    r"(?i)(?:.*[-_./])?(?:(?:source|live|inline|pseudo|show)?code(?:[-_]?(?:block|snippet|sample|example|editor"
    r"|toggle|view|tabs?|box|window))?|highlight(?:er|js)?|syntax[-_]?highlight(?:er)?|prism|chroma|listing|terminal"
    r"|console|shell|command|cmd|pre|mermaid|plantuml|graphviz|goat|e?charts?|kroki|[kl]atex|math|tabpane"
    r"|(?:sequence|seq|block|act|nw)[-_]?diag(?:ram)?|p?uml|flowchart|ditaa|wavedrom|nomnoml|svgbob|tikz|vega(?:-?lite)?)"
)
# As components, these may as well lay out prose.
_DIAGRAM_TAGS = ("sequence", "flow", "diagram", "dot", "viz", "graph", "gantt", "d2")
_LANGUAGE = LazyPattern(
    r"""(?i)(?:(?<![\w-])(?:(?:code|data)[-_]?)?(?:lang(?:uage)?|syntax|lexer|highlight|type(?!=.?text))\s*[=:]\s*\{?["']?
        |\bclass(?:name)?=["'](?:[^"']*\ )?lang(?:uage)?-)([\w+\#]+)""",
    re.X,
)
_FIRST_ARGUMENT = LazyPattern(r"""\s++["']?([a-z+#]++)["']?(?:\s|$)""")
_DIAGRAM = LazyPattern(r"""class(?:Name)?=["'](?:mermaid|plantuml|graphviz)\b""")
# Docsy's switches, and a fence, show that the body is read as Markdown.
_HOLDS_MARKDOWN = LazyPattern(
    r"""\btext=["']?true|\bcode=["']?false|(?<=\n)[ \t]*+\{\{%\s*tab\b|^[ \t>]*+(?:```|~~~)""", re.M
)
# It must hold of a text and of its ASCII stand-in alike.
_SENTENCES = LazyPattern(r"\s*+(?:[A-Z][a-z]*+,?\s|[^\x00-\x7e])[^;{}=]*(?:[.!?]|[^\x00-\x7e],?)\s*+")


def code_in_tags(finder: "Finder", start: int) -> tuple[int, str] | None:
    """If a pair of tags around code opens at `start`: where it ends, and its name."""
    opener = _OPENER.match(finder.text, start)
    if not opener:
        return None
    family = (opener.lastgroup or "").removesuffix("_rest")
    name, rest = opener[family], opener[f"{family}_rest"]
    # A component called Highlight marks words, unless it is given a language.
    by_name = bool(_CODE_NAME.fullmatch(name)) and (family, name.lower()) != ("element", "highlight")
    by_name = by_name or (family != "element" and name in _DIAGRAM_TAGS)
    if not (by_name or _DIAGRAM.search(rest) or _is_given_code(family, name, rest)):
        return None
    name_re = rf"{re.escape(name)}(?![\w.-])"
    bare_end = "|end" if rest.startswith("(") else ""  # Zola
    edge = finder.find(
        {
            "hugo": rf"\{{\{{[<%]\s*(?:(/)\s*{name_re}\s*[>%]\}}\}}|{name_re})",
            "liquid": rf"\{{%-?\s*(?:((?:end|/){name_re}{bare_end})\s*-?%\}}|{name_re})",
            "element": rf"<(?:(/){name_re}\s*>|{name_re})",
        }[family],
        opener.end(),
    )
    # Where the next one opens first, this one has no body.
    if not edge or not edge[1] or _HOLDS_MARKDOWN.search(finder.text, start + 1, edge.start()):
        return None
    if not by_name and _SENTENCES.fullmatch(finder.text, opener.end(), edge.start()):
        return None
    return edge.end(), name


def _is_given_code(family: str, name: str, arguments: str) -> bool:
    given = _LANGUAGE.search(arguments)
    if given and family != "element" and "lang" in given[0]:
        # Whatever is no natural language is a highlighter's name for some code.
        return given[1] in ("cs", "pl") or foreign_tag(given[1]) is None
    # A tab's first argument is its title.
    if not given and family != "element" and not re.search("tab|^(?:if|unless|case|for|block)$", name):
        given = _FIRST_ARGUMENT.match(arguments)
    return bool(given and names_code(given[1]))
