"""Other tools' regular expressions and replacements, in our notation."""

import re

from deskcheck.catalogue.pattern_shapes import has_alternatives
from deskcheck.config.importing.values import NotTakenError
from deskcheck.config.parsing.entries import Entry, EntrySpans, Parsed
from deskcheck.config.translating.values import read_pattern
from deskcheck.model import say

_SIGN = re.compile(r"[\\^$.|?*+()\[\]{}]")
_PIECE = re.compile(
    r"\\[xu]\{(?P<code>[0-9A-Fa-f]{1,6})\}|\\k<(?P<name>\w+)>|\\Q(?P<quoted>.*?)(?:\\E|$)|\\.|\[\^\]|.", re.S
)
_WIDE_SPACES = r"\s\xa0\u3000"
_DOLLAR = re.compile(r"\$(?:(\d{1,2})|\{(\d{1,2})\})")


def escaped(text: str) -> str:
    return _SIGN.sub(r"\\\g<0>", text)


def grouped(pattern: str) -> str:
    return f"(?:{pattern})" if has_alternatives(pattern) else pattern


def whole_word(word: str) -> str:
    return r"\b" * word[0].isalnum() + escaped(word) + r"\b" * word[-1].isalnum()


def translated(pattern: str, *, is_javascript: bool = False) -> str:
    """From Go's or JavaScript's notation. JavaScript's needs the flag `a` too, which makes `\\s` too narrow."""
    parts, in_set = [], False
    for piece in _PIECE.finditer(pattern):
        part = piece[0]
        if piece["code"]:
            part = f"\\U{int(piece['code'], 16):08x}"
        elif piece["name"]:
            part = f"(?P={piece['name']})"
        elif piece["quoted"] is not None:
            part = escaped(piece["quoted"])
        elif part == "[^]" and is_javascript:
            part = r"[\s\S]"
        elif part == r"\s" and is_javascript:
            part = _WIDE_SPACES if in_set else f"[{_WIDE_SPACES}]"
        elif part == r"\S" and is_javascript and not in_set:
            part = f"[^{_WIDE_SPACES}]"
        elif part == r"\z":
            part = r"\Z"
        elif part in "[]":
            in_set = part == "["
        parts.append(part)
    return "".join(parts)


def checked(pattern: str) -> str:
    """By the reader of our own config, so that what is written is sure to be accepted."""
    entry = Entry(pattern, (), Parsed("", {(): EntrySpans((0, 0), (0, 0))}))
    if not (read := read_pattern(entry)):
        raise NotTakenError(say("Its regular expression cannot be read.", "正規表現を解釈できません。"))
    return read


def groups_in(pattern: str) -> int:
    import regex

    return int(regex.compile(pattern).groups)


def replacement(text: str, pattern: str) -> str:
    """`$1` becomes a reference to a group, if the pattern has that group."""
    if re.search(r"\\[\dg]", text):
        raise NotTakenError(
            say(
                "Its replacement has a backslash that would be misread.",
                "置換後の文字列に、誤読されるバックスラッシュがあります。",
            )
        )

    def reference(dollar: re.Match[str]) -> str:
        number = int(dollar[1] or dollar[2])
        return (
            dollar[0] if number > groups_in(pattern) else f"\\{number}" if number < 10 else f"\\g<{number}>"
        )

    return _DOLLAR.sub(reference, text)
