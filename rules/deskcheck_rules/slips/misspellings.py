"""What an English word is a misspelling of: by our list, or by a typical slip of the fingers."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from deskcheck.model import is_listed, listed_tag, word_set

# An ending, and what the word may have ended in without it. Sorted, since the first that fits is taken.
_ENDINGS = sorted(
    [
        *((ending, "") for ending in word_set("s es d ed ing ly ally ment ments er ers al ity ness able")),
        *((ending, "e") for ending in word_set("ing ion ions er ers or ors able ation ations y")),
        *((ending, "y") for ending in word_set("ies ied ier ily")),
    ]
)
_PREFIXES = word_set(
    "un in re non pre sub co de dis mis over under multi inter bi tri semi anti auto super meta"
)
_SUFFIXES = word_set("ize ise izing ising ized ised ization ic ical ive ful less wise ish ist ability ee")
_VOWELS = "aei"
_LONGEST_WORD = 40
_BRITISH = (("ise", "ize"), ("isi", "izi"), ("isa", "iza"), ("yse", "yze"), ("our", "or"), ("ae", "e"))


@cache
def _listed() -> dict[str, str]:
    lines = Path(__file__).with_name("known_misspelling.en.txt").read_text(encoding="utf-8").splitlines()
    entries = (line.split() for line in lines if not line.startswith("#"))
    return {wrong: right.replace("_", " ") for right, *wrongs in entries for wrong in wrongs}


@cache
def _common() -> frozenset[str]:
    return frozenset(_listed().values())


def listed_correction(word: str) -> str | None:
    listed = _listed()
    if word in listed:
        return listed[word]
    if len(word) < 6 or is_listed(word):
        return None
    endings = [each for each in (("", ""), *_ENDINGS) if word.endswith(each[0])]
    for prefix in filter(word.startswith, ("", "un", "in", "re")):
        for ending, dropped in endings:
            stem = word.removeprefix(prefix).removesuffix(ending) + dropped
            if len(stem) > 4 and (right := listed.get(stem)):
                stems = (right.removesuffix(dropped), right.removesuffix("e"))
                forms = (prefix + each + ending for each in stems)
                if found := next((form for form in forms if form != word and _is_word(form, 1)), None):
                    return found
    return None


def likely_correction(word: str) -> str | None:
    """An ordinary word from which a slip leads to this unknown one."""
    if not 5 <= len(word) <= _LONGEST_WORD or not (word.isascii() and word.isalpha()) or _is_word(word):
        return None
    if any(ours in word[2:] and _is_word(word.replace(ours, theirs)) for ours, theirs in _BRITISH):
        return None
    found = {each for each in _unslipped(word) if is_listed(each) and each not in _listed()}
    found = {each for each in found if listed_tag(each) not in ("FW", "NNP", "UH")}
    # A short word has many neighbours by chance: "torus" and "tours".
    return min(found & _common() or (found if len(word) > 5 else ()), default=None)


def _is_word(word: str, depth: int = 2) -> bool:
    """Whether it is listed, or is built from a listed word."""
    if is_listed(word) or word in _common() or (depth == 2 and listed_tag(word.capitalize())):
        return True
    if not depth:
        return False
    stems = [word.removesuffix(ending) + dropped for ending, dropped in _ENDINGS if word.endswith(ending)]
    stems += [word.removesuffix(end) + e for end in _SUFFIXES if word.endswith(end) for e in ("", "e")]
    stems += [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
    # labelled, mappable
    stems += [word[: -len(end) - 1] for end in ("ed", "ing", "er", "able") if _doubles_before(word, end)]
    if any(len(stem) > 2 and _is_word(stem, depth - 1) for stem in stems):
        return True
    splits = range(3, len(word) - 2) if depth == 2 else ()
    return any(is_listed(word[:at]) and is_listed(word[at:]) and len(word) > 7 for at in splits)


def _doubles_before(word: str, ending: str) -> bool:
    stem = word.removesuffix(ending)
    return stem != word and stem[-1:] == stem[-2:-1]


def _unslipped(word: str) -> Iterator[str]:
    """The first letter stays. The shorter a word, the more neighbours it has, so the fewer slips are tried."""
    size = len(word)
    for at in range(1, size):
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        # "centre" and "center" are both right.
        if tail and letter + tail[0] not in ("re", "er") and (size > 5 or len(tail) > 1):
            yield head + tail[0] + letter + tail[1:]
        # British and American spelling differ in l and ll.
        if size > 5 and letter != "l":
            yield head + letter + letter + tail
            if letter == head[-1]:
                yield head + tail
        if size > 6 and tail:
            yield from (
                head + dropped + letter + tail
                for dropped in "acdeghilmnoprstu"
                if "ll" not in head[-1] + dropped + letter
            )
        if size > 7 and letter in _VOWELS and len(tail) > 1 and at > 2:
            yield from (head + vowel + tail for vowel in _VOWELS)
