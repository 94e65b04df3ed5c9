"""The captions and alternative texts among the options of a chunk of Quarto or R Markdown."""

import re
from collections.abc import Iterator

from deskcheck.formats.markdown.output import BlockShape, Output
from deskcheck.formats.markdown.scalars import Prose, read_prose, scalar_at
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import Surrounding

_NAME = r"(?:fig|tbl|tab|lst)[-.](?P<kind>cap|subcap|scap|alt)"
_HEAD = LazyPattern(
    r"```++[ \t]*+\{[A-Za-z]\w*+(?=[ ,}])(?P<header>.*+)\n(?P<options>(?:[ \t>]*+(?:#|//|%%|--)\|.*+\n)*+)"
)
_IN_HEADER = LazyPattern(
    rf"""(?:\b{_NAME}\s*+=\s*+)?(?P<string>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')(?P<ends>\s*+[,}}])?"""
)
_MARGIN = LazyPattern(r"^[ \t>]*+(?:#|//|%%|--)\|", re.M)
_OPTION = LazyPattern(
    rf"^(?P<margin>\ ++){_NAME}\ *+(?P<sign>[:=])\ *+"
    r"(?P<value>.*+(?:(?:\n[ \r]*+(?=\n))*+\n(?P=margin)(?:\ |-\ ).*+)*+)",
    re.M,
)
_ITEM = LazyPattern(r"\n(?P<margin> ++)- (?P<value>.*+(?:\n(?P=margin) .*+)*+)")
_LIST = LazyPattern(r"\s*+- ")


def read_chunk_options(output: Output, start: int, within: frozenset[Surrounding]) -> None:
    if head := _HEAD.match(output.source, start):
        source = _without_margins(output.source, head)
        for scalar, shape in _prose(source, head):
            read_prose(output, source, Prose(scalar, shape._replace(within=within)))


def chunk_prose(source: str) -> Iterator[Prose]:
    for head in _HEAD.finditer(source):
        yield from _prose(_without_margins(source, head), head)


def _without_margins(source: str, head: re.Match[str]) -> str:
    options = _MARGIN.sub(lambda margin: " " * len(margin[0]), head["options"])
    return source[: head.start("options")] + options + source[head.end() :]


def _prose(source: str, head: re.Match[str]) -> Iterator[Prose]:
    for option in _IN_HEADER.finditer(source, *head.span("header")):
        if option["kind"] and option["ends"] and (scalar := scalar_at(source, *option.span("string"), "r")):
            yield Prose(scalar, _shape(option))
    for option in _OPTION.finditer(source, *head.span("options")):
        span = option.span("value")
        is_list = _LIST.match(source, *span)
        for start, end in (
            [item.span("value") for item in _ITEM.finditer(source, *span)] if is_list else [span]
        ):
            if scalar := scalar_at(source, start, end, "yaml" if option["sign"] == ":" else "r"):
                yield Prose(scalar, _shape(option))


def _shape(option: re.Match[str]) -> BlockShape:
    return BlockShape("alt" if option["kind"] == "alt" else "caption")
