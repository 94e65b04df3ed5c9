"""Prose that stands in a string of YAML, TOML or R: what it prints, and how an edit keeps the string whole."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from deskcheck.formats.markdown.inlines import read_inlines
from deskcheck.formats.markdown.output import BlockShape, Output
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import Edit

Syntax = Literal["yaml", "toml", "r"]

_SCALAR = LazyPattern(
    r"""\"{3}(.*?)\"{3}|'{3}(.*?)'{3}|"((?:[^"\\]|\\.)*+)"|'((?:[^']|'')*+)'|[|>][-+\d]*+[^\n]*+\n(.*)
       |(?![-\[{&*!"'|>\#]|[\w-]++:\s)((?:(?!\s\#).)++)""",
    re.X | re.S,
)
_R_STRING = LazyPattern(r""""((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)'""", re.S)
_QUOTES = ('"""', "'''", '"', "'", "|", "")
_SPACE = LazyPattern(r"\s*+")
_BACKSLASHED = LazyPattern(
    r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|\r?\n\s*+|.)"
)
_DOUBLED = LazyPattern("''")
# Markdown reads what follows an escaped backslash together with the second of the two.
_PRINTED = {"n": "\n", "r": "\n", "L": "\n", "P": "\n", "N": "\n", "t": " ", "_": "\xa0", "\r": "", "\n": ""}
_PARAGRAPH = LazyPattern(r"\S.*+(?:\n[ \t]*+\S.*+)*+")
# What YAML takes for something else than the text of a string without quotes.
_NOT_PLAIN = LazyPattern(
    r"(?i):(?:\s|\Z)|\A[,?\]}%@`]|\A(?:true|false|yes|no|on|off|null|~|[-+.\d][-\d.,:_ ]*+)\Z"
)


class Scalar(NamedTuple):
    # Its text, without the quotes and the space around it.
    start: int
    end: int
    # "|" for a block of YAML, and "" for plain text.
    quote: str
    syntax: Syntax

    @property
    def has_backslashes(self) -> bool:
        return self.quote.startswith('"') or self.syntax == "r"


class Prose(NamedTuple):
    scalar: Scalar
    shape: BlockShape


def scalar_at(source: str, start: int, end: int, syntax: Syntax) -> Scalar | None:
    space = _SPACE.match(source, start, end)
    match = (_R_STRING if syntax == "r" else _SCALAR).match(source, space.end() if space else start, end)
    if not match or not match.lastindex:
        return None
    value = match[match.lastindex]
    first = match.start(match.lastindex) + len(value) - len(value.lstrip())
    quote = match[0][0] if syntax == "r" else _QUOTES[match.lastindex - 1]
    if syntax == "yaml" and quote == "'''":
        # An apostrophe at each end of the text.
        return Scalar(match.start() + 1, match.end() - 1, "'", syntax)
    return Scalar(first, first + len(value.strip()), quote, syntax)


def read_prose(output: Output, source: str, prose: Prose) -> None:
    """`source` is the passage's, with any margins inside the string blanked."""
    start, end = prose.scalar[:2]
    parts: list[str] = []
    done, escapes = 0, []
    for first, last, printed in _escapes(source, prose.scalar):
        escapes.append((first, last, printed))
        parts += source[done:first], _stand_in(printed, last - first)
        done = last
    written, output.source, output.escapes = output.source, "".join(parts) + source[done:], escapes
    for paragraph in _PARAGRAPH.finditer(source, start, end):
        read_inlines(output, *paragraph.span(), prose.shape)
    output.source, output.escapes = written, []


def _escapes(source: str, scalar: Scalar) -> Iterator[tuple[int, int, str]]:
    if scalar.has_backslashes:
        for match in _BACKSLASHED.finditer(source, scalar.start, scalar.end):
            sign = match[0][1]
            if sign == "\\":
                yield match.start(), match.start() + 1, ""
            elif sign in "xuU" and len(match[0]) > 2:
                printed = chr(int(match[0][2:], 16))
                yield *match.span(), printed if printed.isprintable() or printed.isspace() else "\ufffd"
            else:
                yield *match.span(), _PRINTED.get(sign, sign)
    elif scalar.quote == "'":
        yield from ((*match.span(), "'") for match in _DOUBLED.finditer(source, scalar.start, scalar.end))


def _stand_in(printed: str, length: int) -> str:
    """What Markdown's own syntax is to see in the place of an escape."""
    return (
        printed.rjust(length) if printed in ("'", '"', "/") else ("x" if printed.isalnum() else " ") * length
    )


def fitted_in(edit: Edit, source: str, find: Callable[[str], Iterable[Prose]]) -> Edit | None:
    """The edit with the escapes of the string that it falls in. None if that string cannot hold it."""
    old = [prose.scalar for prose in find(source)]
    index = next((i for i, each in enumerate(old) if edit.start <= each.end and each.start <= edit.end), None)
    if index is None:
        return edit
    scalar, text = old[index], edit.text
    # Some generators print these strings as they are, so Markdown's own escapes would show.
    if "\\" in text or "\n" in text or edit.start < scalar.start or edit.end > scalar.end:
        return None
    if scalar.has_backslashes:
        text = text.replace(scalar.quote[0], "\\" + scalar.quote[0])
    elif scalar.quote[:1] == "'" and "'" in text:
        if scalar.syntax == "toml":
            return None
        text = text.replace("'", "''")
    edited = source[: edit.start] + text + source[edit.end :]
    expected = scalar._replace(end=scalar.end + len(edited) - len(source))
    new = [prose.scalar for prose in find(edited)]
    if len(new) != len(old) or new[index] != expected:
        return None
    if not scalar.quote and _NOT_PLAIN.search(edited[expected.start : expected.end]):
        return None
    return edit._replace(text=text)
