"""Reads YAML and TOML front matter line by line, so that a half-typed entry spoils no other."""

import re

from deskcheck.formats.markdown.inlines import read_inlines
from deskcheck.formats.markdown.language_tags import foreign_tag
from deskcheck.formats.markdown.output import BlockShape, Output
from deskcheck.formats.markdown.spans import Finder
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import CommentFact, FrontMatterFact, VerbatimFact

_OPENER = LazyPattern(
    r"""(---|\+\+\+)[ \t\r]*\n(?=(?:\s*+\#.*\n)*+\s*+(?:["']?[\w$][\w .$-]*+["']?\s*[:=]|\[|\1))"""
)
_ENTRY = LazyPattern(
    r"""^["']?(?P<key>[\w$][\w.$-]*+)["']?[ \t]*+[:=][ \t]*+
        (?P<value>\"{3}(?s:.*?)\"{3}|'{3}(?s:.*?)'{3}|.*+(?:\n(?:[ \t\r]*+\n)*+(?:[ \t]|-\ ).*+)*+)
       |^(?P<table>\[)|^\#(?P<comment>[^\r\n]*+)""",
    re.X | re.M,
)
_SCALAR = LazyPattern(
    r"""\"{3}(.*?)\"{3}|'{3}(.*?)'{3}|"((?:[^"\\]|\\.)*+)"|'((?:[^']|'')*+)'|[|>][-+\d]*+[^\n]*+\n(.*)
       |\s*+(?![-\[{&*!"'|>\#]|[\w-]++:\s)((?:(?!\s\#).)++)""",
    re.X | re.S,
)
_BODY = LazyPattern(r"\n[ \t\r]*+\n\w[^:\n]*+$", re.M)
_PARAGRAPH = LazyPattern(r"\S.*+(?:\n[ \t]*+\S.*+)*+")
_LANGUAGE_KEYS = ("lang", "language", "locale")
_PLACES = {
    "title": BlockShape("title"),
    "subtitle": BlockShape("title", level=1),
    "abstract": BlockShape("paragraph", frozenset({"abstract"})),
}


def front_matter_end(finder: Finder) -> int:
    """0 if there is none. Without its closer it ends at the first blank line."""
    if not finder.text.startswith(("---", "+++")):
        return 0
    opener = _OPENER.match(finder.text)
    if not opener:
        return 0
    marks = r"---|\.\.\." if opener[1] == "---" else r"\+\+\+"
    closer = finder.find(rf"\n(?:{marks})[ \t\r]*+(?:\n|\Z)", opener.end() - 1)
    if closer and opener[1] == "---" and _BODY.search(finder.text, 0, closer.start()):
        closer = None  # a rule further down
    closer = closer or finder.find(r"\n[ \t\r]*+\n", opener.end() - 1)
    return closer.end() if closer else len(finder.text)


def read_front_matter(output: Output) -> None:
    source = output.source
    language = "yaml" if source.startswith("-") else "toml"
    nested = False
    for entry in _ENTRY.finditer(source):
        if entry["comment"] is not None:
            output.fact(CommentFact(entry["comment"]), *entry.span())
            continue
        nested = nested or (bool(entry["table"]) and language == "toml")
        if nested or entry["table"]:
            continue
        if "\n" in entry["value"]:
            output.fact(VerbatimFact(language, "front-matter"), *entry.span())
        scalar = _SCALAR.match(source, *entry.span("value"))
        if not scalar or not scalar.lastindex:
            continue
        value = scalar[scalar.lastindex]
        start = scalar.start(scalar.lastindex) + len(value) - len(value.lstrip())
        end = start + len(value.strip())
        output.fact(FrontMatterFact(entry["key"], " ".join(value.split())), start, end)
        if entry["key"].lower() in _LANGUAGE_KEYS:
            _declare_language(output, entry["key"].lower(), value.strip())
        # Text with the format's own escapes is not what it prints.
        escaped = (scalar[0][0] == "'" and "''" in value) or (
            scalar[0][0] == '"' and re.search(r'\\[^"]', value)
        )
        if entry["key"] in _PLACES and not escaped:
            for paragraph in _PARAGRAPH.finditer(source, start, end):
                read_inlines(output, *paragraph.span(), _PLACES[entry["key"]])


def _declare_language(output: Output, key: str, value: str) -> None:
    # Under `language`, these are as likely C# and Perl as Czech and Polish.
    tag = None if key == "language" and value in ("cs", "pl") else foreign_tag(value)
    if tag is not None:
        output.languages.page(tag)
