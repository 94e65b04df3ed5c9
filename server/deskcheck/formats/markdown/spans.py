"""Constructs that start a line and may run over blank lines: fences, display math, comments, scripts."""

import re
from typing import Literal, NamedTuple

from deskcheck.formats.markdown.code_tags import code_in_tags
from deskcheck.formats.markdown.dialect import Dialect
from deskcheck.language.patterns import LazyPattern

# The options of a chunk may hold backticks, as in a caption.
FENCE = LazyPattern(r"`{3,}+(?=[^`\n]*$| *+\{[A-Za-z]\w*+[ ,].*\}[ \t\r]*+$)|~{3,}", re.M)
TAG = LazyPattern(
    r"""<(?P<closing>/?)(?P<name>[A-Za-z][\w.-]*+(?::[A-Za-z]\w*+(?=[\s/]))?)(?P<attributes>(?:(?:\s++|(?<=["']))[\w:@\#.\[\]-]++
        (?:\s*+=\s*+(?:"[^"]{0,20000}+"|'[^']{0,2000}+'|BRACES|(?:[^\s"'<>`/]|/(?!>))++))?|\s++BRACES)*+)
        \s*+(?P<empty>/?)>""".replace("BRACES", r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"),
    re.X | re.A,
)
# MyST directives whose body is Markdown. Any other holds code, data or file names.
PROSE_DIRECTIVE = LazyPattern(
    r"\{(?:admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning|todo|topic|sidebar"
    r"|margin|aside|epigraph|highlights|pull-quote|blockquote|dropdown|toggle|card|div|container|only|glossary"
    r"|grid(?:-item(?:-card)?)?|tab(?:-set|-item|s|bed)?|figure(?:-md)?|(?:list-)?table|rubric|exercise|solution"
    r"|version-?(?:added|changed|removed)|deprecated|prf:\w+)\}"
)
_OPENER = LazyPattern(
    r"""(?P<dollars>\$\$)|(?P<bracket>\\\[(?=\s*$))|\\begin\{(?P<environment>\w+\*?)\}
      |(?P<comment><!--)|(?P<jsx>\{/\*)|(?P<cdata><!\[CDATA\[)|(?P<instruction><\?)
      |(?:<[^<>\n]*+>[ \t]*+){0,4}?<(?P<element>(?i:pre|script|style|textarea|svg|math))(?=[\s>])
      |\{%-?\s*(?P<liquid>highlight|comment|capture|codeblock|set(?=\s++\w++\s*+-?%\}))\b
      |\{\{[<%]\s*(?P<hugo>highlight|mermaid|katex|math|code|comment)(?![\w-])
      |:{3,}\s*(?P<colons>\{(?:math|code[\w-]*|literalinclude|toctree|mermaid|raw|csv-table|eval-rst)\})
    """,
    re.X | re.M,
)
_BLANK_LINE = r"\n[ \t\r]*+\n"
# What shows that the `$$` further down opens another formula: a fence, a heading or a sentence before it.
_NOT_MATH = (
    r"\n[ \t>]*+(?:```|\#+\ )|\n[ \t\r>]*+\n[ \t>]*+(?:(?:[A-Za-z]++[,.]?\ ){2}[A-Za-z]{2}|[\u3041-\u9fff])"
)
_MODULE = LazyPattern(
    r"""import\s+(?:[{*"']|\w+\s*,|(?:type\s+)?\w+\s+from\s+["'])
       |export\s+(?:const|let|var|default|function|async|class|[{*])""",
    re.X,
)


# Docusaurus reads a `.md` file as MDX too.
_IMPORT = LazyPattern(r"""import (?:\w++|\{[\w, ]++\}) from ["'][^"'\n]++["'];?(?=[ \r]*+$)""", re.M)


class Span(NamedTuple):
    # "inline" is part of a paragraph, however its lines look.
    kind: Literal["math", "comment", "code", "inline"]
    end: int
    name: str = ""


class Finder:
    """Searches one text, and never the same stretch twice, so that many unclosed openers stay cheap."""

    def __init__(self, text: str) -> None:
        self.text = text
        # Where the furthest search stopped.
        self.reach = 0
        self._last: dict[str, tuple[int, re.Match[str] | None]] = {}

    def find(self, pattern: str, start: int) -> re.Match[str] | None:
        since, match = self._last.get(pattern, (len(self.text) + 1, None))
        if start < since or (match and start > match.start()):
            match = re.compile(pattern).search(self.text, start)
            self._last[pattern] = start, match
        self.reach = max(self.reach, match.end() if match else len(self.text))
        return match

    def line_end(self, position: int) -> int:
        end = self.text.find("\n", position)
        return len(self.text) if end < 0 else end


def span_at(finder: Finder, start: int, dialect: Dialect) -> Span | None:
    """The construct that opens at `start`, the first mark on its line, if it is closed."""
    text = finder.text
    if dialect.mdx and _MODULE.match(text, start):
        after = finder.find(r"\n[ \t\r]*+\n(?=[^\s})\]])", start)
        return Span("code", after.start() if after else len(text), "js")
    opener = _OPENER.match(text, start)
    if not opener:
        if text[start] == "i" and (statement := _IMPORT.match(text, start)):
            return Span("code", statement.end(), "js")
        code = code_in_tags(finder, start) if text[start] in "<{" else None
        if code and text.find("\n", start, code[0]) >= 0:
            return Span("code", *code)
        if text[start] != "<":
            return None
        blank = finder.find(_BLANK_LINE, start)
        tag = TAG.match(text, start, blank.start() if blank else len(text))
        return Span("inline", tag.end()) if tag else None
    group = opener.lastgroup or ""
    name = opener[group]
    if group in ("dollars", "bracket"):
        closer = finder.find(
            rf"(\$\$)|{_NOT_MATH}" if group == "dollars" else rf"(\\\])|{_NOT_MATH}", opener.end()
        )
        if not closer:
            return None
        finder.reach = max(finder.reach, finder.line_end(closer.end()))
        return Span("math", closer.end()) if closer[1] else None
    closer = finder.find(_closer(group, name), opener.end() - 2 * (group == "comment"))
    if not closer:
        return None
    if group == "environment":
        return Span("math", closer.end())
    if group in ("comment", "jsx") or name == "comment":
        return Span("comment", closer.end())
    return Span("inline" if opener[0].count("<") > 1 else "code", closer.end(), name.strip("{}<!?["))


def _closer(group: str, name: str) -> str:
    return {
        "environment": rf"\\end\{{{re.escape(name)}\}}",
        "comment": "-->",
        "jsx": r"\*/\s*\}",
        "cdata": r"\]\]>",
        "instruction": r"\?>",
        "element": rf"(?i)</{name}\s*>",
        "liquid": rf"\{{%-?\s*end{name}\s*-?%\}}",
        "hugo": rf"\{{\{{[<%]\s*/\s*{name}\s*[>%]\}}\}}",
        "colons": r"(?m)^[ \t>]*+:{3,}+(?=[ \t\r]*$)",
    }[group]
