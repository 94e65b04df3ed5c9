"""Tells text in a third language from English and Japanese."""

from functools import lru_cache

from deskcheck.language.lexicon import entry_of
from deskcheck.language.patterns import LazyPattern
from deskcheck.language.scripts import count_japanese, language_of, may_be_wide
from deskcheck.language.words import fold, split_words

# Frequent in English, and no frequent words of another language.
_ENGLISH = LazyPattern(
    r"(?<![^ ])(?:[Tt]h(?:e|at|is|ese|ey|eir)|and|with|which|from|have|you|can|be|are|not|by|it) "
)
_CHARACTERS_PER_ENGLISH_WORD = 70
_KANA = LazyPattern("[\u3041-\u3096\u30a1-\u30fa]")
_CHINESE_GRAMMAR = LazyPattern("[是這这們们你嗎吗]|[的了在][^，。]{0,20}[，。]")
_LONGEST_HEADING = 8
_LETTER = LazyPattern(r"[^\W\d_]")
# The library refuses controls and what is no character.
_NOT_FOR_THE_LIBRARY = LazyPattern(r"[^\w .,'’\u0300-\u1cff]")
_LAST_LATIN_LETTER = "\u024f"
_SAMPLE = 600


def is_plainly_ours(text: str) -> bool:
    """Whether it is English or Japanese at a glance. Most text is, and never loads the library."""
    if (language := _told_by_script(text)) is not None:
        return not language
    sample = text[:_SAMPLE]
    return len(_ENGLISH.findall(sample)) * _CHARACTERS_PER_ENGLISH_WORD >= len(sample)


@lru_cache(maxsize=256)
def other_language(text: str) -> str:
    """The name of a third language, or "" where the text is English, Japanese, or too little to tell."""
    if (language := _told_by_script(text)) is not None:
        return language
    text = text[:_SAMPLE]
    in_other_script = not text.isascii() and _is_in_other_script(text)
    if not (in_other_script or _has_strange_words(text)):
        return ""
    import pycld2

    is_sure, _, ((name, code, _, _), *_) = pycld2.detect(
        _NOT_FOR_THE_LIBRARY.sub(" ", text), isPlainText=True, bestEffort=in_other_script
    )
    if not (is_sure or in_other_script) or code in ("en", "ja", "un", "zh", "zh-Hant"):
        return ""
    return str(name).replace("_", " ").title()


def _told_by_script(text: str) -> str | None:
    """As `other_language` gives it, for Japanese and Chinese. None for any other text."""
    if not may_be_wide(text):
        return None
    if _KANA.search(text):
        return ""
    return "Chinese" if _has_chinese(text) else None


def _has_chinese(text: str) -> bool:
    """Of a text without kana. The library takes many a Japanese heading for Chinese."""
    characters = count_japanese(text)
    if language_of(characters, len(text)) != "ja":
        return False
    not_japanese = characters - count_japanese(text.encode("cp932", "ignore").decode("cp932"))
    return not_japanese > 1 or (characters > _LONGEST_HEADING and bool(_CHINESE_GRAMMAR.search(text)))


def _is_in_other_script(text: str) -> bool:
    letters = _LETTER.findall(text)
    others = sum(letter > _LAST_LATIN_LETTER for letter in letters) - count_japanese(text)
    # A few Greek letters are symbols.
    return others > 3 and 3 * others > len(letters)


def _has_strange_words(text: str) -> bool:
    """The library takes some short English for Danish or Latin, and lists of names for anything."""
    words = [word for word in split_words(text) if word.replace("’", "").replace("'", "").isalpha()]
    strange = [word for word in words if not entry_of(fold(word)).is_word]
    return (
        len(words) > 2
        and 4 * len(strange) >= len(words)
        and len(strange) > 1
        and any(map(str.islower, strange))
    )
