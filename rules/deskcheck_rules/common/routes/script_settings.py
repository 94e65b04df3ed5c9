"""The settings that a JavaScript file spells out. It is never run."""

import re
from collections.abc import Iterator
from typing import Any

from deskcheck.model import LazyPattern

# A value that only running the script would give.
COMPUTED = "\0"
_TOKEN = LazyPattern(
    r"""(?s)//[^\n]*+|/\*.*?(?:\*/|\Z)|("(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|`[^`]*+`|[\w$.]++|\S)"""
)


def objects_in(script: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each object, with the key or the string that stands before it."""
    tokens = ["", "", *filter(None, _TOKEN.findall(script)), "", ""]
    unclosed: list[tuple[str, dict[str, Any]]] = []
    for at, token in enumerate(tokens[:-2]):
        if token == "{":
            name, found = (
                _bare(tokens[at - 2] if tokens[at - 2] not in (")", "(") else tokens[at - 3]),
                dict[str, Any](),
            )
            if unclosed and tokens[at - 1] == ":":
                unclosed[-1][1][name] = found
            unclosed.append((name, found))
        elif token == "}" and unclosed:
            yield unclosed.pop()
        elif token == ":" and unclosed and tokens[at - 2] in ("{", ","):
            value = tokens[at + 1]
            is_literal = re.fullmatch(r"(?s)[\"'`](?!.*\$\{).+|true|false", value) and tokens[at + 2] in (
                ",",
                "}",
            )
            unclosed[-1][1][_bare(tokens[at - 1])] = _bare(value) if is_literal else COMPUTED


def _bare(token: str) -> str:
    return token.strip("\"'`")
