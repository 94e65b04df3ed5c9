"""Finds the inline markup that is taken whole: code, math, tags, citations, addresses and their kin."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.formats.markdown.code_tags import code_in_tags
from deskcheck.formats.markdown.dialect import Dialect
from deskcheck.formats.markdown.spans import TAG, Finder
from deskcheck.language.patterns import LazyPattern

CITATION_KEY = LazyPattern(r"(?<![\w.\\])@\{?(\w(?:\w|[:.#$%&+?~/-](?=\w))*+)")
_BOOKDOWN_REFERENCE = r"\\@ref\((?P<crossref_text>[^()\s]++)\)"
BOOKDOWN_REFERENCE = LazyPattern(_BOOKDOWN_REFERENCE)
_ATTRIBUTE = r"""(?:[#.][\w:.-]++|[\w-]++=(?:"[^"]{0,999}+"|'[^']{0,999}+'|[^\s{}"']++))"""
_BRACKETED = r"(?:[^\[\]]++|\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\])*+"
_ADDRESS = r"[!#-'*-;=?-Z^_a-z~]"

# The first that matches wins. A group `<kind>_text` is the part that matters.
_PATTERNS = {
    "code": r"`++",
    "role": r"\{[\w:+-]++\}(?=`)",
    "dollars": r"\$\$",
    "dollar": r"\$",
    "crossref": _BOOKDOWN_REFERENCE,
    "text_reference": r"\((?P<text_reference_text>ref:[\w/-]++)\)",
    "parenthesis": r"\\\\?\(",
    "bracket": r"\\\\?\[",
    "environment": r"\\begin\{(?P<environment_text>\w++\*?)\}",
    "command": r"\\[A-Za-z]{2,}+\*?(?:\[[^\[\]]*+\])*+(?:\{(?P<command_text>(?:[^{}]++|\{[^{}]*+\})*+)\})++",
    "escape": r"\\(?P<escape_text>[!-/:-@\[-`{-~])",
    "break": r"\\\r?\n|(?<! ) {2,}+\r?\n",
    "entity": r"&(?:\#[0-9]{1,7}|\#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});",
    "comment": r"<!--|\{/\*|\{%-?\s*comment\s*-?%\}|\{\{[<%]\s*comment\s*[>%]\}\}|\{\#(?=\s)",
    "autolink": r"<(?P<autolink_text>[A-Za-z][A-Za-z0-9+.-]{1,31}:[^\s<>]*+|[\w.+-]++@[\w.-]++)>",
    "invisible": r"</?>|<\?[^<>]*+>|<!\[CDATA\[[^\[\]]*+\]\]>|<![A-Z][^<>]*+>",
    "block_id": r"(?<=\s)\^(?P<block_id_text>[A-Za-z0-9-]{4,}+)\s*+\Z",
    "tag": r"<(?=/?[A-Za-z])",
    "template": r"\{\{|\{%",
    "attributes": r"(?:\[\])?\{(?::[^{}]*+|=\w++|-|"
    rf"(?:\s*+{_ATTRIBUTE})(?:[\s,]++(?:{_ATTRIBUTE}|[\w-]++))*+\s*+)\}}",
    "ruby": r"\{(?P<ruby_text>[\u3005-\u9fff]++)\|[\u3041-\u30ff|]++\}",
    "reading": r"[|｜](?P<reading_text>[^|｜《\n]{1,30}+)《[^《》\n]++》",
    "expression": r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}",
    "destination": r"""\]\(\s*+(?P<destination_text><[^<>\n]*+>
        |(?:\{[{%][^{}]*+[%}]\}|\\.|[^\s()]|\((?:[^\s()]|\([^\s()]*+\))*+\))*+)
        (?:\s++(?:"(?:\\.|[^"]){0,999}+"|'[^']{0,999}+'|\([^()]*+\)|=\d*+x\d*+))?\s*+\)""".replace(
        "\n        ", ""
    ),
    "footnote": r"\[\^(?P<footnote_text>[^\[\]\s]++)\]",
    "note": rf"\^\[(?P<note_text>{_BRACKETED})\](?!\()",
    "margin": rf"\[(?P<margin_text>{_BRACKETED})\]\{{\.(?:aside|column-margin)\}}",
    "wiki": r"!?\[\[(?P<wiki_target>[^\[\]|\n]++)(?:\|(?P<wiki_text>[^\[\]\n]++))?\]\](?![(\[])",
    "citations": r"\[(?=[^\[\]@]*+(?<![\w.\\])@\{?\w)[^\[\]]++\](?![(\[])",
    "mention": r"(?<![A-Za-z0-9.])@[A-Za-z](?:[A-Za-z0-9_]|[:./-](?=[A-Za-z0-9]))*+",
    "braced_key": r"(?<![\w.])@\{\w[^\s{}]*+\}",
    "url": rf"(?<![A-Za-z0-9])(?:(?:https?|s?ftp|file|ssh|git|wss?)://|mailto:|www\.(?=\w))"
    rf"(?:{_ADDRESS}|(?<=[/=#])[^\W\x00-\x7f]++|[\u00c0-\u024f]|\({_ADDRESS}*+\))++",
    "email": r"(?<![A-Za-z0-9._+-])[A-Za-z0-9][A-Za-z0-9._+-]*+@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)++",
    "emoji": r"(?<![A-Za-z0-9:]):(?:[a-z][a-z0-9_+-]*+|[+-]1|100):(?![A-Za-z0-9])",
    "keys": r"(?<![\w+])\+\+[a-z0-9-]++(?:\+[a-z0-9-]++)*+\+\+",
    "subscript": r"(?<=[A-Za-z0-9)])~(?P<subscript_text>[A-Za-z0-9+-]++)~(?!~)",
    "superscript": r"\^(?P<superscript_text>[A-Za-z0-9+,-]++)\^(?!\^)",
    "mark": r"(?<![=A-Za-z0-9])==(?P<mark_text>\w[^=\n`*\[<]*+)(?<=\S)==(?!=)",
}
_ATOM = LazyPattern("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))
# Where an atom may start: trying every pattern at every character would be ten times as slow.
_CUE = LazyPattern(r"[`{$\\&<|｜\]\[^@:+~=]|!\[\[| (?<!  ) ++\r?\n|www\.|\(ref:")
_WORD_BEFORE = LazyPattern(r"[A-Za-z0-9][A-Za-z0-9._+-]{0,63}\Z")
_SCHEME_BEFORE = LazyPattern(r"[a-z]{2,6}\Z")
_MATH_SIGNS = LazyPattern(r"[\\^_=+<>{}]")
_WORDS = LazyPattern(r"[A-Za-z]{3}|[^\x00-\x7f]|^\d+$")
# knitr puts the values of inline code in before Pandoc looks for the closing dollar.
_COMPUTED_FORMULA = LazyPattern(
    r"\$(?=\S)((?:[^`$]{0,200}+`(?:r|\{\w++\}) [^`]{1,200}+`){1,9}+[^`$]{0,200}+)(?<![\s\\])\$(?!\d)"
)
_MORE_PROSE = LazyPattern(r" *+[\w.,;:!?)]")
_CLOSERS = {"<!--": "-->", "{/*": r"\*/\s*\}", "{#": r"#\}", "{{": r"\}\}+", "{%": r"%\}"}
_END_COMMENT = r"\{%-?\s*endcomment\s*-?%\}|\{\{[<%]\s*/\s*comment\s*[>%]\}\}"
_WHOLE_ELEMENTS = frozenset(
    {"code", "kbd", "samp", "tt", "var", "pre", "script", "style", "textarea", "svg", "math", "rt", "rp"}
)


class Atom(NamedTuple):
    kind: str
    start: int
    end: int
    text: str
    match: re.Match[str]


def atoms_of(text: str, dialect: Dialect) -> Iterator[Atom]:
    finder = Finder(text)
    done = position = 0
    while cue := _CUE.search(text, position):
        start = cue.start()
        match = None
        if cue[0] in "@:":
            before = _WORD_BEFORE if cue[0] == "@" else _SCHEME_BEFORE
            word = before.search(text, max(done, start - (64 if cue[0] == "@" else 6)), start)
            match = word and _ATOM.match(text, word.start())
        match = match or _ATOM.match(text, start)
        atom = _completed(match, finder, dialect) if match else None
        if atom:
            yield atom
            done = position = atom.end
        else:
            position = match.end() if match and match.lastgroup in ("code", "dollars") else start + 1


def _completed(match: re.Match[str], finder: Finder, dialect: Dialect) -> Atom | None:
    """The atom that a match opens, if it is one."""
    kind, (start, end), text = match.lastgroup or "", match.span(), finder.text

    def closed_by(pattern: str, name: str, since: int = end) -> Atom | None:
        closer = finder.find(pattern, since)
        return Atom(name, start, closer.end(), text[since : closer.start()], match) if closer else None

    match kind:
        case "code" | "role":
            ticks = finder.find("`+", start)
            return closed_by(f"(?<!`){ticks[0]}(?!`)", kind, ticks.end()) if ticks else None
        case "dollars":
            return closed_by(r"\$\$(?: *\([\w:.-]++\)(?=[ \r]*+(?:\n|\Z)))?", "display")
        case "dollar" if dialect.pandoc and (formula := _COMPUTED_FORMULA.match(text, start)):
            return Atom("math", start, formula.end(), formula[1], match)
        case "dollar":
            atom = closed_by(r"(?<!\\)\$", "math")
            if (
                atom
                and dialect.notebook
                and "`" not in atom.text
                and not text[atom.end : atom.end + 1].isdigit()
            ):
                return atom
            return atom if atom and _is_formula(atom.text, text[atom.end : atom.end + 1]) else None
        case "parenthesis" | "bracket":
            inline = kind == "parenthesis"
            closer = finder.find(r"\\\\?([()])" if inline else r"\\\\?([\[\]])", end)
            if closer and closer[1] in ")]":
                body = text[end : closer.start()]
                short = inline and not _WORDS.search(body) and not text[start - 1 : start].isalpha()
                if _MATH_SIGNS.search(body) or short or body[:1] in ("\r", "\n"):
                    return Atom("math" if inline else "display", start, closer.end(), body, match)
            return Atom("escape", start, start + 2, text[start + 1], match)
        case "environment":
            return closed_by(rf"\\end\{{{re.escape(match['environment_text'])}\}}", "display")
        case "comment":
            since = end - 2 if text.startswith(("<!-->", "<!--->"), start) else end
            return closed_by(_CLOSERS.get(match[0], _END_COMMENT), kind, since)
        case "template" | "tag" if (code := code_in_tags(finder, start)) and (
            kind == "template" or code[1].lower() not in _WHOLE_ELEMENTS
        ):
            return Atom("listing", start, code[0], code[1], match)
        case "template":
            return closed_by(_CLOSERS[match[0]], kind)
        case "tag":
            return _tag(match, finder)
        case "entity":
            import html

            printed = html.unescape(match[0])
            return Atom(kind, start, end, printed, match) if len(printed) <= 2 else None
        case "attributes" if text[start] == "{" and _stands_in_sentence(text, start, end):
            return Atom("expression", start, end, match[0], match) if dialect.mdx else None
        case "expression" if not dialect.mdx:
            return None
        case "text_reference" | "braced_key" if not dialect.pandoc:
            return None
        case "url":
            address = match[0].rstrip(".,:;!?*_~'")
            return Atom(kind, start, start + len(address), address, match)
    inner = f"{kind}_text"
    return Atom(kind, start, end, (match[inner] or "") if inner in match.re.groupindex else match[0], match)


def _tag(match: re.Match[str], finder: Finder) -> Atom | None:
    start = match.start()
    tag = TAG.match(finder.text, start)
    if not tag:
        return None
    name = tag["name"].lower()
    is_whole = name in _WHOLE_ELEMENTS and not tag["closing"] and not tag["empty"]
    if is_whole and (closer := finder.find(rf"(?i)</{name}\s*>", tag.end())):
        return Atom("element", start, closer.end(), finder.text[tag.end() : closer.start()], tag)
    return Atom("tag", start, tag.end(), name, tag)


def _stands_in_sentence(text: str, start: int, end: int) -> bool:
    """Attributes touch what they describe or end their line; "the set {a=1, b=2} is" does neither."""
    return (
        start > 1
        and text[start - 1] == " "
        and text[start - 2].isalnum()
        and bool(_MORE_PROSE.match(text, end))
    )


def _is_formula(body: str, following: str) -> bool:
    """Tells `$x$` from the stretch between two prices or two shell variables."""
    if not body.strip() or (following.isdigit() and following.isascii()):
        return False
    if body[0] == body[-1] == "`":
        return True
    if body[0].isspace() or body[-1].isspace():
        return body[0] == body[-1] and bool(_MATH_SIGNS.search(body)) and "`" not in body
    if (
        body[0].isdigit()
        and not _MATH_SIGNS.search(body)
        and re.search(r" [A-Za-z]{2,} |[\u3041-\u30ff]", body)
    ):
        return False
    return "`" not in body and not (body[-1] in "/:(-" and following.isalpha() and following.isascii())
