"""Finds the R code in a Sweave or knitr file, and hides it from TeX's rules without moving any offset."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from deskcheck.language.patterns import LazyPattern

# Each ASCII character of the code becomes one of private use, so the scanner can get the code back.
_SHIFT = 0xF780
_HIDING = {code: _SHIFT + code for code in range(128)}
_SHOWING = {hidden: code for code, hidden in _HIDING.items()}
# After a backslash, it stands for a chunk's "<<". The chunk ends at the next ASCII character.
OPENER = "\uf77f"

_HEADER = r"<<[^\r\n]*?>>=[^\r\n]*+"
_START = LazyPattern(
    rf"(?<![^\r\n])(?P<indent>[ \t]*+)(?P<header>{_HEADER})"
    r"|\\Sexpr\{(?P<inline>(?:[^{}\r\n]++|\{[^{}\r\n]*+\}|\r?\n(?![ \t]*+[\r\n]))*+)\}"
)
_END = LazyPattern(rf"[\r\n](?:(?P<at>@[ \t][^%\r\n]*+|[ \t]*+@[ \t]*+(?![^%\r\n]))|[ \t]*+{_HEADER})")
# No line of R starts so.
_LATEX_AGAIN = LazyPattern(r"[\r\n]\s{0,80}?\\(?:end|begin|(?:sub)*section|chapter)\*?\{")
_BLANK_LINE = LazyPattern(r"\r?\n[ \t]*+\r?\n|\r\r")
CHILD = LazyPattern(
    r"""\bchild\s*[=:]\s*+(c\([^()]*+\)|"[^"]*+"|'[^']*+'|[^\s,>]++)|\bknit_child\(\s*+([^,)]*+)"""
)
HIDDEN_CHUNK = LazyPattern(rf"\\{OPENER}[^\x00-\x7f]*+")
_HIDDEN = LazyPattern(rf"{HIDDEN_CHUNK.pattern}|\\Sexpr\{{[^{{}}]*+\}}")


class Code(NamedTuple):
    start: int
    end: int
    # Where the R starts: after a chunk's header, or after the brace of \Sexpr.
    body: int
    is_inline: bool


@lru_cache(maxsize=4)
def code_in(text: str) -> list[Code]:
    return list(_code_in(text))


def _code_in(text: str) -> Iterator[Code]:
    position, has_ends = 0, True
    while found := _START.search(text, position):
        if found["header"]:
            closer = _END.search(text, found.end()) if has_ends else None
            has_ends, position = closer is not None, _chunk_end(text, found, closer)
            yield Code(found.start("header"), position, found.end(), False)
        else:
            position = found.end()
            yield Code(*found.span("inline"), found.start("inline"), True)


def _chunk_end(text: str, header: re.Match[str], closer: re.Match[str] | None) -> int:
    """The next header ends a chunk too. One that nothing ends is still being typed, and ends with its paragraph."""
    start, limit = header.end(), closer.start() if closer else len(text)
    if closer and closer["at"] and not header["indent"]:
        return closer.end()
    # For Sweave an indented header is text, as in a listing that shows one.
    latex = _LATEX_AGAIN.search(text, start, limit)
    if closer and not latex:
        return closer.end() if closer["at"] else limit
    limit = latex.start() if latex else limit
    blank = _BLANK_LINE.search(text, start, limit)
    return blank.start() if blank else limit


def programs_in(text: str) -> Iterator[tuple[int, int]]:
    """The R, but for the names of child documents, which may be missing."""
    for _, end, start, _ in code_in(text):
        for child in CHILD.finditer(text, start, end) if text.find("child", start, end) >= 0 else ():
            yield start, child.start(child.lastindex or 0)
            start = child.end()
        yield start, end


def hidden(text: str) -> str:
    parts, done = list[str](), 0
    for start, end, _, is_inline in code_in(text):
        parts += text[done:start], _hide(text[start:end], is_inline)
        done = end
    return "".join((*parts, text[done:]))


@lru_cache(maxsize=4096)
def _hide(code: str, is_inline: bool) -> str:
    code = code.translate(_HIDING)
    return code if is_inline else f"\\{OPENER}{code[2:]}"


def hides(character: str) -> bool:
    return OPENER <= character < chr(_SHIFT + 128)


def shown(source: str) -> str:
    """A part of the hidden text as it was written."""
    return _HIDDEN.sub(lambda code: code[0].replace(f"\\{OPENER}", "<<").translate(_SHOWING), source)
