"""Rewrites the block syntax that CommonMark lacks into syntax that it has, keeping every offset.

A line of markup becomes an empty heading, which ends a paragraph and takes no second line. An admonition
or a definition becomes a list item, so that its indented body nests. A note on each takes effect only
when pyromark reports that heading or item, so nothing inside a code block counts.
"""

import re
from typing import NamedTuple

from deskcheck.formats.markdown.dialect import Dialect
from deskcheck.formats.markdown.masks import LETTER
from deskcheck.formats.markdown.spans import FENCE, Finder, span_at
from deskcheck.language.patterns import LazyPattern

_MARGIN = LazyPattern(r"^(?:[ \t>]++|(?:[-+*:]|\d{1,9}[.)])[ \t])*+", re.M)
_ADMONITION = LazyPattern(
    r"""(?:(?:!!!|\?\?\?)\+? *+[\w-]++(?: ++[\w-]++){0,3} *+|===[!+]* +(?="))(?:"(?P<title>.*)")?\s*$"""
)
_MARKUP_LINE = LazyPattern(
    r"""(?:(?::{3,}+|/{3,}+(?=\ \w|\s*$))\s*+(?:
             \{[\w:-]++\}\ *+(?P<argument>.*)
            |(?P<attributes>\{.*\})[\s:]*
            |[\w.-]++(?:\[(?P<bracketed>.*)\](?:\{.*\})?|\{.*\}|\ ++(?:alert|info|warn)|[\ |]++(?P<title>.*))?
          )?
        |\[![A-Za-z]++\][+-]?\ *+(?P<alert>.*)
        |\((?P<target>[^()\s]++)\)=
        |(?P<tags>(?:\{%(?:(?!%\}).)*+%\}\s*+|\{\{[<%\#](?:(?!\}\}).)*+\}\}\s*+)++|\{:[^{}]*+\})
        |\[\[?_?(?i:toc)_?\]\]?|-+8<-+.*
        |<<<\ \S.*|\*\[[^\]]++\]:.*|@\[\w++\]\(.*\)|\+\+\+(?:\ \{.*\})?|<![A-Z][^>]*+>
        |\\(?:newpage|pagebreak|clearpage|tableofcontents|appendix)
       )\s*$""",
    re.X,
)
_LINK_DEFINITION = LazyPattern(r"""\[[^^\]][^\]]*+\]:\s*+\S++(?:\s++["'(].*)?""")
# A template in the target may hold spaces, and the target may stand on the next line.
_TEMPLATED_TARGET = LazyPattern(
    r"\[[^^\]][^\]\n]*+\]:\s{0,20}+(<[^\n]*>|[^\s{]*+\{[{%][^\n]*\}\S*+)[ \t]*+$", re.M
)
# Older Jupyter needs no space after the marks. One mark alone is as likely a comment or a number.
_TIGHT_HEADING = LazyPattern(r"#{2,6}(?=[^\s#])")
_OPTIONS = LazyPattern(r"(?:\n[ \t>]*+:[\w-]++:(?=\s|$).*)*+")
_UNTITLED = LazyPattern(r"\{(?:figure|image|include|only|grid|div|container|tab-set)")


class Note(NamedTuple):
    """What a stand-in heading stands for: title, markup, target, comment, code, or nothing."""

    kind: str
    start: int
    end: int
    name: str = ""


class Rewritten(NamedTuple):
    shape: str
    # By the offset of the stand-in.
    headings: dict[int, Note]
    items: dict[int, str]
    math: list[tuple[int, int]]
    tight_headings: set[int]


def names_a_file(directive: str) -> bool:
    """Whether a MyST directive's argument is something other than a title."""
    return bool(_UNTITLED.match(directive))


def rewrite(shape: str, dialect: Dialect) -> Rewritten:
    finder, result = Finder(shape), Rewritten("", {}, {}, [], set())
    parts: list[str] = []
    done = skip_to = 0
    fence = ""
    in_footnote = False

    def put(start: int, end: int, text: str) -> None:
        nonlocal done
        parts.extend((shape[done:start], text.ljust(end - start)))
        done = end

    for margin in _MARGIN.finditer(shape):
        start = margin.end()
        if margin.start() < skip_to:
            continue
        end = finder.line_end(start)
        line = shape[start:end].rstrip()
        in_footnote = in_footnote or line.startswith("[^")
        if fence or not line:
            fence = "" if line.startswith(fence) and not line.strip(fence[:1]) else fence
            continue
        if (colon := margin[0].find(":")) >= 0:
            result.items[margin.start() + colon] = "definition"
            put(margin.start() + colon, margin.start() + colon + 1, "+")
        if opener := FENCE.match(line):
            fence = opener[0]
            if "`" in (info := line[len(fence) :]):
                put(start + len(fence), end, info.replace("`", LETTER))
        elif span := span_at(finder, start, dialect):
            skip_to = span.end
            alone = (
                span.kind in ("comment", "code") and not shape[span.end : finder.line_end(span.end)].strip()
            )
            put(start, span.end, "#" if alone else LETTER * (span.end - start))
            if alone:
                result.headings[start] = Note(span.kind, start, span.end, span.name)
            elif span.kind == "math":
                result.math.append((start, span.end))
        elif match := _ADMONITION.match(shape, start, end):
            result.items[start] = "admonition"
            result.headings[start + 4] = Note("title" if match["title"] else "", *match.span("title"))
            put(start, end, "+   #")
        elif match := _MARKUP_LINE.match(shape, start, end):
            result.headings[start] = _note(match)
            if match["argument"] is not None and (options := _OPTIONS.match(shape, end)):
                skip_to = end = options.end()
            put(start, end, "#")
        elif dialect.notebook and start == margin.start() and (match := _TIGHT_HEADING.match(line)):
            # The last mark gives its place to the space, and the reader counts it back.
            result.tight_headings.add(start)
            put(start, start + match.end(), match[0][1:])
        elif dialect.myst and line[0] == "%":
            result.headings[start] = Note("percent", start, start + len(line))
            put(start, end, "#")
        elif line[0] == "[" and not in_footnote and (match := _TEMPLATED_TARGET.match(shape, start)):
            skip_to = match.end()
            put(*match.span(1), LETTER * len(match[1]))
        elif in_footnote and _LINK_DEFINITION.fullmatch(line):
            put(start, end, "#")
        elif "\t" in line and not line.strip("|-: \t"):
            # pyromark refuses a tab in a table's delimiter row; GitHub allows it.
            put(start, end, line.replace("\t", " "))
        elif line[0] == "<":
            # HTML is read as a paragraph, whose block tags then divide it.
            put(start, start + 1, LETTER)
    return result._replace(shape="".join(parts) + shape[done:])


def _note(match: re.Match[str]) -> Note:
    group = match.lastgroup
    if not group or (group == "argument" and names_a_file(match[0].lstrip(": "))):
        return Note("", 0, 0)
    return Note(
        {"attributes": "markup", "tags": "markup", "target": "target"}.get(group, "title"), *match.span(group)
    )
