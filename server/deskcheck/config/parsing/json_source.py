"""JSON with comments and trailing commas, to entries.

Those two are blanked in place, so `json` gives the values and its errors keep their offsets. No library gives
the values' spans; a pass over the tokens does.
"""

import json
import re
from typing import Any

from deskcheck.config.parsing.entries import Entry, EntrySpans, Parsed, Trail
from deskcheck.config.problems import Span, UnparsableError, syntax_error
from deskcheck.formats.lines import Lines
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import ja, say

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
        parsed = Parsed(text, _spans(plain))
    except json.JSONDecodeError as error:
        raise _syntax_failure(plain, error) from None
    except (RecursionError, ValueError):
        raise _failure(
            plain, 0, say("a value is too long or nested too deeply", "値が長すぎるか、入れ子が深すぎます")
        ) from None
    if not isinstance(value, dict):
        raise _failure(
            plain,
            len(plain) - len(plain.lstrip()),
            say("it must be one {object}", "全体を1つのオブジェクト {…} にしてください"),
        )
    return Entry(value, (), parsed)


def _as_json(text: str) -> str:
    def blank(match: re.Match[str]) -> str:
        return re.sub(r"[^\r\n]", " ", match[0]) if match[1] else match[0]

    return _TRAILING_COMMA.sub(blank, _COMMENT.sub(blank, text))


def _syntax_failure(text: str, error: json.JSONDecodeError) -> UnparsableError:
    character = text[error.pos : error.pos + 1]
    last = max(len(text[: error.pos].rstrip()) - 1, 0)
    if not character:
        return _failure(
            text,
            last,
            say("a closing bracket is missing", "閉じ括弧がありません")
            if text.strip()
            else say("it is empty", "中身が空です"),
        )
    if error.msg.startswith("Expecting ','") and character in '"{[':
        return _failure(text, last, say("a comma is missing after this", "この後ろにコンマがありません"))
    if error.msg.startswith("Invalid \\"):
        return _failure(
            text, error.pos, say("a backslash must be doubled", "バックスラッシュは2つ重ねてください")
        )
    if error.msg.startswith("Invalid control") and character in "\r\n":
        return _failure(text, last, say("a closing quote is missing", "閉じる引用符がありません"))
    if character in "'“”" or character.isalpha():
        return _failure(
            text,
            error.pos,
            say(
                'text needs straight "double quotes" around it',
                '文字列は半角の二重引用符（"）で囲んでください',
            ),
        )
    return _failure(text, error.pos, syntax_error(error.msg[:1].lower() + error.msg[1:].removesuffix(" at")))


def _failure(text: str, offset: int, cause: str) -> UnparsableError:
    lines = Lines(text)
    end = offset + len(text[offset : lines.end_of(lines.line_of(offset))].rstrip())
    return UnparsableError(
        (offset, end),
        say(
            f"This file is not valid JSON, so it is not applied: {cause}.",
            f"このファイルは JSON として正しくないため、適用していません。{ja(cause)}。",
        ),
    )


def _spans(text: str) -> dict[Trail, EntrySpans]:
    """Reads only text that `json` has accepted."""
    spans: dict[Trail, EntrySpans] = {}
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
        spans[trail] = EntrySpans(key or first.span(), (first.start(), last.end()))

    read(next(tokens), (), None)
    return spans
