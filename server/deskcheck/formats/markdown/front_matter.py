"""Reads YAML and TOML front matter line by line, so that a half-typed entry spoils no other."""

import re
from collections.abc import Iterator

from deskcheck.formats.markdown.language_tags import foreign_tag
from deskcheck.formats.markdown.output import BlockShape, Output
from deskcheck.formats.markdown.scalars import Prose, Syntax, read_prose, scalar_at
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
_BODY = LazyPattern(r"\n[ \t\r]*+\n\w[^:\n]*+$", re.M)
_LANGUAGE_KEYS = ("lang", "language", "locale")
_PLACES = {
    "title": BlockShape("title"),
    "subtitle": BlockShape("title", level=1),
    "abstract": BlockShape("paragraph", frozenset({"abstract"})),
    # It stands in for the page, as in a search result, and is no part of the body.
    "description": BlockShape("alt"),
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
    for entry in _entries(source):
        if entry["comment"] is not None:
            output.fact(CommentFact(entry["comment"]), *entry.span())
            continue
        if "\n" in entry["value"]:
            output.fact(VerbatimFact(_syntax(source), "front-matter"), *entry.span())
        if not (scalar := scalar_at(source, *entry.span("value"), _syntax(source))):
            continue
        key, value = entry["key"], source[scalar.start : scalar.end]
        output.fact(FrontMatterFact(key, " ".join(value.split())), scalar.start, scalar.end)
        if key.lower() in _LANGUAGE_KEYS:
            _declare_language(output, key.lower(), value)
        if shape := _PLACES.get(key.lower()):
            read_prose(output, source, Prose(scalar, shape))


def front_matter_prose(source: str) -> Iterator[Prose]:
    for entry in _entries(source):
        shape = _PLACES.get((entry["key"] or "").lower())
        if shape and (scalar := scalar_at(source, *entry.span("value"), _syntax(source))):
            yield Prose(scalar, shape)


def _syntax(source: str) -> Syntax:
    return "yaml" if source.startswith("-") else "toml"


def _entries(source: str) -> Iterator[re.Match[str]]:
    """The comments, and the keys at the top level."""
    nested = False
    for entry in _ENTRY.finditer(source):
        nested = nested or (bool(entry["table"]) and _syntax(source) == "toml")
        if entry["comment"] is not None or not (nested or entry["table"]):
            yield entry


def _declare_language(output: Output, key: str, value: str) -> None:
    # Under `language`, these are as likely C# and Perl as Czech and Polish.
    tag = None if key == "language" and value in ("cs", "pl") else foreign_tag(value)
    if tag is not None:
        output.languages.page(tag)
