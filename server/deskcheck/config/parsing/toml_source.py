"""TOML to entries. tomllib gives the values; no library gives their spans, so a small scanner does."""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from deskcheck.config.parsing.entries import Entry, EntrySpans, Parsed, Trail
from deskcheck.config.problems import Span, UnparsableError, syntax_error
from deskcheck.formats.lines import Lines
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import ja, message_of, say

_GAP = LazyPattern(r"(?:[\s,]++|#[^\n]*+)*+")
_ONE_LINE_STRING = r""""(?:[^"\\]|\\.)*+"|'[^']*+'"""
_KEY_PART = LazyPattern(rf"[ \t]*({_ONE_LINE_STRING}|[\w-]+)[ \t]*(\.?)")
_SCALAR = LazyPattern(
    rf'''"""(?:[^\\]|\\.)*?"{{3,5}}|\'\'\'.*?'{{3,5}}|{_ONE_LINE_STRING}|[^\s,\]}}#]+(?: \d[^\s,\]}}#]*)?''',
    re.DOTALL,
)
# An import may fill these with thousands of entries, whose places matter only if one has a fault.
_LONG_LISTS = ("words", "patterns", "except")
_TO_A_BRACKET = LazyPattern(
    rf'''(?:[^\[\]"'#]++|"""(?:[^\\]|\\.)*?"{{3,5}}|\'\'\'.*?'{{3,5}}|{_ONE_LINE_STRING}|#[^\n]*+)*+([\[\]])''',
    re.DOTALL,
)
_ERROR_PLACE = LazyPattern(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")


def parse_toml(text: str, top_keys: tuple[str, ...] = ()) -> Entry:
    # A lone CR is no line end in TOML, but it is one to the person who saved the file.
    text = re.sub(r"\r(?!\n)", "\n", text)
    text = re.sub("^\ufeff", " ", text)
    try:
        values, spans = _read(text)
        return Entry(values, (), Parsed(text, spans, top_keys))
    except RecursionError:
        raise _failure(text, say("values are nested too deeply", "値の入れ子が深すぎます")) from None
    except ValueError as error:
        raise _failure(text, message_of(error)) from None


def _failure(text: str, error: str) -> UnparsableError:
    lines = Lines(text)
    offset = 0
    if place := _ERROR_PLACE.search(error):
        error = error[: place.start()]
        offset = lines.starts[int(place[1]) - 1] + int(place[2]) - 1 if place[1] else len(text.rstrip())
    line = lines.line_of(offset)
    end = lines.end_of(line)
    cause = _likely_cause(error, text[offset : offset + 1])
    if cause is None:
        cause = error if ja(error) != error else syntax_error(error[:1].lower() + error[1:])
    start = offset if offset < end and not error.startswith("Cannot") else lines.starts[line]
    return UnparsableError(
        (start, end),
        say(
            f"This file is not valid TOML, so it is not applied: {cause}.",
            f"このファイルは TOML として正しくないため、適用していません。{ja(cause)}。",
        ),
    )


def _likely_cause(error: str, character: str) -> str | None:
    if error.startswith("Cannot overwrite"):
        return say("this key is set twice", "このキーは2回設定されています")
    if character.isalpha() and error == "Invalid value":
        return say("text needs quotes around it", "文字列は引用符で囲んでください")
    if character.isalpha() or (character == "/" and "key" in error):
        return (
            say(
                f'a key with "{character}" in it needs quotes around it',
                f"「{character}」を含むキーは引用符で囲んでください",
            )
            if "key" in error
            else None
        )
    if not character.isascii():
        return say(
            f"{unicodedata.name(character, 'a character').lower()} (U+{ord(character):04X}) cannot stand here",
            f"ここに「{character}」（U+{ord(character):04X}）は書けません",
        )
    if error.startswith("Unescaped") or "hex value" in error:
        return say(
            "a backslash needs 'single quotes' around its text",
            "バックスラッシュを含む文字列は、一重引用符（'）で囲んでください",
        )
    return None


@lru_cache(maxsize=8)
def _read(text: str) -> tuple[dict[str, Any], dict[Trail, EntrySpans]]:
    """The config is read again after any change on the disk."""
    return tomllib.loads(text), _Scanner(text).scan()


class _Spans(dict[Trail, EntrySpans]):
    """Scans the entries of a long list when one of them is first asked for."""

    def __init__(self) -> None:
        self.put_off: dict[Trail, Callable[[], dict[Trail, EntrySpans]]] = {}

    def get(self, trail: Trail, default: Any = None) -> Any:
        for length in range(len(trail)):
            if scan := self.put_off.get(trail[:length]):
                self.update(scan())
                self.put_off.pop(trail[:length], None)
        return super().get(trail, default)


def _scan_list(text: str, trail: Trail, start: int) -> dict[Trail, EntrySpans]:
    return _Scanner(text).scan_value(trail, start)


class _Scanner:
    """Reads only text that tomllib has accepted."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._spans = _Spans()
        self._puts_off = True
        # The index of the latest table in each [[array]].
        self._latest: dict[Trail, int] = {}

    def scan(self) -> dict[Trail, EntrySpans]:
        table: Trail = ()
        while character := self._next_character():
            if character == "[":
                table = self._header()
            else:
                self._pair(table)
        return self._spans

    def scan_value(self, trail: Trail, start: int) -> dict[Trail, EntrySpans]:
        self._at, self._puts_off = start, False
        self._value(trail)
        return self._spans

    def _take(self, pattern: LazyPattern) -> re.Match[str]:
        match = pattern.match(self._text, self._at)
        if match is None:
            raise ValueError(
                say("it uses syntax newer than TOML 1.0", "TOML 1.0 より新しい構文を使っています")
            )
        self._at = match.end()
        return match

    def _next_character(self) -> str:
        self._take(_GAP)
        return self._text[self._at : self._at + 1]

    def _key(self, trail: Trail) -> tuple[Trail, Span]:
        while True:
            part = self._take(_KEY_PART)
            name = tomllib.loads(f"key = {part[1]}")["key"] if part[1][0] in "\"'" else part[1]
            trail = (*trail, name)
            self._spans.setdefault(trail, EntrySpans(part.span(1), part.span(1)))
            if not part[2]:
                return trail, part.span(1)
            if trail in self._latest:
                trail = (*trail, self._latest[trail])

    def _header(self) -> Trail:
        brackets = 2 if self._text.startswith("[[", self._at) else 1
        self._at += brackets
        trail, span = self._key(())
        self._at += brackets
        if brackets == 2:
            self._latest[trail] = self._latest.get(trail, -1) + 1
            trail = (*trail, self._latest[trail])
            self._spans[trail] = EntrySpans(span, span)
        return trail

    def _pair(self, table: Trail) -> None:
        trail, span = self._key(table)
        self._at += len("=")
        self._spans[trail] = EntrySpans(span, self._value(trail))

    def _value(self, trail: Trail) -> Span:
        opener = self._next_character()
        start = self._at
        if opener not in ("[", "{"):
            return self._take(_SCALAR).span()
        self._at += 1
        if opener == "[" and self._puts_off and trail[-1] in _LONG_LISTS:
            self._spans.put_off[trail] = partial(_scan_list, self._text, trail, start)
            depth = 1
            while depth:
                depth += 1 if self._take(_TO_A_BRACKET)[1] == "[" else -1
            return start, self._at
        index = 0
        while self._next_character() not in ("]", "}"):
            if opener == "{":
                self._pair(trail)
            else:
                span = self._value((*trail, index))
                self._spans[*trail, index] = EntrySpans(span, span)
                index += 1
        self._at += 1
        return start, self._at
