"""The words of text written with spaces. Japanese has morphemes instead."""

import re
from array import array
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from deskcheck.language.patterns import LazyPattern
from deskcheck.language.placeholders import PLACEHOLDERS
from deskcheck.language.scripts import may_be_wide

# A letter or digit of any script but Japanese. The wide ranges compile faster than `KANA` and `KANJI`.
LETTER = r"[^\W_\u3000-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003134f]"
_MAYBE_LETTER = LazyPattern(rf"[^\x00-\x7f\u00a0\u2000-\u206f{PLACEHOLDERS}]")


class LetterPattern:
    """A pattern written with `LETTER`, which takes a millisecond to compile. Only a text that needs it pays."""

    def __init__(self, pattern: str) -> None:
        self._wide = LazyPattern(pattern)
        self._narrow = LazyPattern(pattern.replace(LETTER, r"[^\W_]"))
        self._plain = LazyPattern(pattern.replace(LETTER, "[A-Za-z0-9]"))

    def _for(self, text: str) -> LazyPattern:
        if text.isascii() or not _MAYBE_LETTER.search(text):
            return self._plain
        return self._wide if may_be_wide(text) else self._narrow

    def findall(self, text: str) -> list[str]:
        return self._for(text).findall(text)

    def match(self, text: str, at: int) -> re.Match[str] | None:
        return (self._wide if may_be_wide(text) else self._narrow).match(text, at)

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return self._for(text).finditer(text)


_PIECE = rf"(?:{LETTER}++|[{PLACEHOLDERS}])"
# Stops and underscores join too ("e.g", "3.14", "node.js"), and so do the marks inside "1,000" and "9:30".
_WORD = LetterPattern(rf"{_PIECE}(?:(?:[-‐‑'’._\u00ad]|(?<=\d)[,:](?=\d))?{_PIECE})*+")
# The same but faster, for a text whose letters and digits are all ASCII.
_PLAIN = rf"[A-Za-z0-9{PLACEHOLDERS}]++"
_PLAIN_WORD = LazyPattern(rf"{_PLAIN}(?:(?:[-‐‑'’._]|(?<=\d)[,:](?=\d)){_PLAIN})*+")


class Word(NamedTuple):
    text: str
    start: int
    end: int


class Words:
    """A text's words, held as offsets: eight bytes each, where a list of `Word` takes twenty times that."""

    __slots__ = ("_offsets", "_text")

    def __init__(self, text: str) -> None:
        self._text = text
        self._offsets = array("I", chain.from_iterable(map(re.Match.span, _pattern(text).finditer(text))))

    def __len__(self) -> int:
        return len(self._offsets) // 2

    def __getitem__(self, index: int) -> Word:
        start, end = self._offsets[2 * index], self._offsets[2 * index + 1]
        return Word(self._text[start:end], start, end)

    def __iter__(self) -> Iterator[Word]:
        text, offsets = self._text, iter(self._offsets)
        return (Word(text[start:end], start, end) for start, end in zip(offsets, offsets, strict=True))


def split_words(text: str) -> list[str]:
    return _pattern(text).findall(text)


def fold(text: str) -> str:
    """Lower case with plain apostrophes, hyphens and spaces. Every offset stays as it was."""
    if text.isascii():
        return text.lower()
    # "İ" is the one letter that grows in lower case.
    for odd, plain in ("İi", "’'", "‐-", "‑-", "\u00a0 ", "\u202f "):
        text = text.replace(odd, plain)
    return text.lower()


def _pattern(text: str) -> LazyPattern | LetterPattern:
    return _PLAIN_WORD if text.isascii() or not _MAYBE_LETTER.search(text) else _WORD
