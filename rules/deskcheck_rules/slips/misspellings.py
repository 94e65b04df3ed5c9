"""What an English word is a misspelling of, by our list."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from deskcheck.model import is_listed, word_set

# An ending, and what the word may have ended in without it. Sorted, since the first that fits is taken.
_ENDINGS = sorted(
    [
        *((ending, "") for ending in word_set("s es d ed ing ly ally ment ments er ers al ity ness able")),
        *((ending, "e") for ending in word_set("ing ion ions er ers or ors able ation ations y")),
        *((ending, "y") for ending in word_set("ies ied ier ily")),
    ]
)


_BRITISH = ("parallelled", "parallelling")
_INFLECTIONS = ("", "s", "es", "d", "ed", "ing", "ies", "ied", "ly")


class Correction(NamedTuple):
    text: str
    # Else it may be a slip for another word, a rare word, an identifier or a word of another language.
    is_certain: bool


@cache
def _listed() -> dict[str, Correction]:
    lines = Path(__file__).with_name("known_misspelling.en.txt").read_text(encoding="utf-8").splitlines()
    entries = (line.split() for line in lines if not line.startswith("#"))
    return {
        wrong.rstrip("?"): Correction(right.replace("_", " "), wrong[-1] != "?")
        for right, *wrongs in entries
        for wrong in wrongs
    }


@cache
def _common() -> frozenset[str]:
    return frozenset(each.text for each in _listed().values())


def listed_correction(word: str) -> Correction | None:
    listed = _listed()
    if word in listed:
        return listed[word]
    if len(word) < 6 or is_listed(word) or word in _BRITISH:
        return None
    endings = [each for each in (("", ""), *_ENDINGS) if word.endswith(each[0])]
    for prefix in filter(word.startswith, ("", "un", "in", "re")):
        for ending, dropped in endings:
            stem = word.removeprefix(prefix).removesuffix(ending) + dropped
            if len(stem) > 4 and (right := listed.get(stem)):
                stems = (right.text.removesuffix(dropped), right.text.removesuffix("e"))
                forms = (prefix + each + ending for each in stems)
                if found := next((form for form in forms if form != word and _is_word(form)), None):
                    return Correction(found, right.is_certain and ending in _INFLECTIONS)
    return None


def _is_word(word: str) -> bool:
    return is_listed(word) or word in _common()
