"""The links that Hugo's and Liquid's tags make."""

import re
from collections.abc import Iterator

from deskcheck.model import LazyPattern, Mark, Passage, from_source
from deskcheck_rules.structure.link_addresses import Target
from deskcheck_rules.structure.markup import without

# What follows a tag in the same address.
_REST = r"""(?P<rest>[^\s()"'<>\]`{]*+)(?P<open>\{[{%])?"""
_REF = LazyPattern(
    r"""\{\{[<%]\s*+(?:rel)?ref\s++(?:path=)?(?:"(?P<path>[^"\n]*+)"|`(?P<raw>[^`\n]*+)`|(?P<bare>[^\s"`=>%]++))"""
    rf"\s*+/?[>%]\}}\}}{_REST}"
)
_LINK = LazyPattern(rf"""\{{%-?\s*+(?P<tag>link|post_url)\s++(?P<path>[^{{}}%\n]+?)\s*+-?%\}}{_REST}""")
_FILTERED = LazyPattern(
    r"""\{\{-?\s*+["'](?P<path>[^"'{}\n]++)["']\s*+"""
    rf"(?:\|\s*+(?:relative_url|absolute_url|prepend:\s*+site\.(?:base)?url)\s*+)++-?\}}\}}{_REST}"
)
_BASED = LazyPattern(
    r"""(?:\]\(\s*+|\]:[ \t]*+|(?:href|src)=["'])(?:\{\{-?\s*+site\.(?:baseurl|url|github\.url)\s*+-?\}\})++"""
    r"""(?P<path>(?:[^\s()"'<>{]|\([^\s()]*+\))++)(?P<rest>)(?P<open>\{)?"""
)
_SHOWN = LazyPattern(r"(?s)\{%-?\s*+raw\s*+-?%\}.*?(?:endraw|\Z)|(?<!`)(`++)[^`\n]*+\1")


def run_source(passage: Passage, *kinds: str) -> str:
    """The source without those facts, and without the tags that are only shown."""
    return _SHOWN.sub(
        lambda code: " " * len(code[0]) if "{" in code[0] else code[0], without(passage, *kinds)
    )


def _gather(passage: Passage) -> Iterator[Mark[Target]]:
    if "{{" not in passage.source and "{%" not in passage.source:
        return
    source = run_source(passage, "verbatim", "comment")
    for match in _REF.finditer(source):
        yield from _target(match, "ref", "path" if match["path"] else "raw" if match["raw"] else "bare")
    for match in _LINK.finditer(source):
        yield from _target(match, match["tag"], "path")
    for match in _FILTERED.finditer(source):
        yield from _target(match, "site", "path")
    for match in _BASED.finditer(source):
        yield from _target(match, "site", "path")


def _target(match: re.Match[str], form: str, group: str) -> Iterator[Mark[Target]]:
    rest = match["rest"].lstrip("/")
    is_whole = not match["open"] and (form != "site" or rest[:1] in ("", "#", "?"))
    if match[group] and is_whole:
        yield Mark(Target(match[group], editable=True, form=form), *match.span(group))
        if rest.startswith("#"):
            start = match.end("rest") - len(rest)
            yield Mark(Target(rest, editable=True, form=form, page=match[group]), start, match.end("rest"))


TAGS = from_source(_gather)
