"""JSON with comments and trailing commas, to entries.

Those two are blanked in place, so `json` gives the values and its errors keep their offsets. No library gives
the values' places; a pass over the tokens does.
"""

import json
import re
from typing import Any

from deskcheck.config.entries import Entry, Parsed, Place, Problem, Span, Trail, UnparsableError
from deskcheck.formats.lines import Lines
from deskcheck.language.patterns import LazyPattern

_STRING = r'"(?:[^"\\\r\n]|\\.)*+"'
_COMMENT = LazyPattern(rf'{_STRING}|"[^\r\n]*+|(//[^\r\n]*+|/\*.*?\*/|\A\ufeff)|/\*.*+', re.DOTALL)
_TRAILING_COMMA = LazyPattern(rf'{_STRING}|"[^\r\n]*+|(,)(?=\s*+[\]}}])')
_TOKEN = LazyPattern(rf"{_STRING}|[\[\]{{}}]|[^\s,:\[\]{{}}]+")
_MAX_DEPTH = 50


def json_value(text: str) -> Any:
    return json.loads(_as_json(text))


def parse_json(text: str) -> Entry:
    plain = _as_json(text)
    try:
        value = json.loads(plain)
        parsed = Parsed(text, _places(plain), [])
    except json.JSONDecodeError as error:
        raise UnparsableError(_syntax_problem(plain, error)) from None
    except (RecursionError, ValueError):
        raise UnparsableError(_problem(plain, 0, "a value is too long or nested too deeply")) from None
    if not isinstance(value, dict):
        raise UnparsableError(_problem(plain, len(plain) - len(plain.lstrip()), "it must be one {object}"))
    return Entry(value, (), parsed)


def _as_json(text: str) -> str:
    def blank(match: re.Match[str]) -> str:
        return re.sub(r"[^\r\n]", " ", match[0]) if match[1] else match[0]

    return _TRAILING_COMMA.sub(blank, _COMMENT.sub(blank, text))


def _syntax_problem(text: str, error: json.JSONDecodeError) -> Problem:
    character = text[error.pos : error.pos + 1]
    last = max(len(text[: error.pos].rstrip()) - 1, 0)
    if not character:
        return _problem(text, last, "a closing bracket is missing" if text.strip() else "it is empty")
    if error.msg.startswith("Expecting ','") and character in '"{[':
        return _problem(text, last, "a comma is missing after this")
    if error.msg.startswith("Invalid \\"):
        return _problem(text, error.pos, "a backslash must be doubled")
    if error.msg.startswith("Invalid control") and character in "\r\n":
        return _problem(text, last, "a closing quote is missing")
    if character in "'“”" or character.isalpha():
        return _problem(text, error.pos, 'text needs straight "double quotes" around it')
    return _problem(text, error.pos, error.msg[:1].lower() + error.msg[1:].removesuffix(" at"))


def _problem(text: str, offset: int, cause: str) -> Problem:
    lines = Lines(text)
    end = offset + len(text[offset : lines.end_of(lines.line_of(offset))].rstrip())
    return Problem(offset, end, f"This file is not valid JSON, so it is not applied: {cause}.")


def _places(text: str) -> dict[Trail, Place]:
    """Reads only text that `json` has accepted."""
    places: dict[Trail, Place] = {}
    tokens = _TOKEN.finditer(text)

    def read(first: re.Match[str], trail: Trail, key: Span | None) -> None:
        if len(trail) > _MAX_DEPTH:
            raise RecursionError
        last, index = first, 0
        while first[0] in ("{", "[") and (last := next(tokens))[0] not in ("}", "]"):
            if first[0] == "{":
                read(next(tokens), (*trail, json.loads(last[0])), last.span())
            else:
                read(last, (*trail, index), None)
                index += 1
        places[trail] = Place(key or first.span(), (first.start(), last.end()))

    read(next(tokens), (), None)
    return places
