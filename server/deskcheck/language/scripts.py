"""Which language a text is in."""

import re
from typing import Literal

from deskcheck.language.patterns import LazyPattern

Language = Literal["en", "ja"]

# Ranges for use inside a character class.
KANA = "\u3041-\u309f\u30a1-\u30ff\uff66-\uff9f"
KANJI = "\u3005\u3006\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
WIDE_PUNCTUATION = "\u3000-\u303f\uff01-\uff65"

_JAPANESE = LazyPattern(f"[{KANA}{KANJI}]+")
_WIDE = LazyPattern(f"[{KANA}{KANJI}{WIDE_PUNCTUATION}]")
# How UTF-8 starts U+3000 to U+DFFF, and U+F000 and above. Placeholders lie between.
_WIDE_LEAD = re.compile(rb"[\xe3-\xed\xef-\xf4]")
_JAPANESE_SHARE = 0.15


def may_be_wide(text: str) -> bool:
    """A quick test that spares most English text the patterns with wide ranges, which are slow to compile."""
    return not text.isascii() and _WIDE_LEAD.search(text.encode("utf-8", "replace")) is not None


def count_japanese(text: str) -> int:
    return sum(map(len, _JAPANESE.findall(text))) if may_be_wide(text) else 0


def language_of(japanese_characters: int, characters: int) -> Language:
    return "ja" if japanese_characters and japanese_characters >= _JAPANESE_SHARE * characters else "en"


def is_wide(character: str) -> bool:
    """Whether a character belongs to Japanese text, in which a line break is no space."""
    return may_be_wide(character) and _WIDE.match(character) is not None
