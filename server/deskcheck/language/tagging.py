"""Parts of speech for English, from a conditional random field that `tools/train_tagger.py` trains."""

import os
import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from deskcheck.language.lexicon import Entry, entry_of, listed_tag
from deskcheck.language.placeholders import PLACEHOLDERS, REFERENCE
from deskcheck.language.tables import DATA
from deskcheck.language.tokens import TOKEN
from deskcheck.language.words import fold

MODEL = os.path.join(DATA, "tagger.crfsuite")
_BY_ENDING = (
    (("ly",), "RB"),
    (("ing",), "VBG"),
    (("ed",), "VBN"),
    (("ous", "ive", "able", "ible", "al", "ic", "ful", "less", "like", "wise"), "JJ"),
    (("ss", "us", "is"), "NN"),
    (("s",), "NNS"),
    (("ize", "ise", "ify"), "VB"),
)
# A word this common is a feature itself. Rarer ones would only teach the treebank's topics.
_LEAST_NAMED = 7.6
# A tagger serves one thread.
_local = threading.local()


class Token(NamedTuple):
    """A word or a mark. A contraction or a hyphenated compound is one."""

    text: str
    start: int
    end: int
    # Of the Penn Treebank. A placeholder is SYM, and a mark is itself.
    tag: str

    @property
    def entry(self) -> Entry:
        return entry_of(fold(self.text))

    @property
    def lemma(self) -> str:
        return self.entry.lemma_as(self.tag) or fold(self.text)


def tag_sentence(text: str, start: int, end: int) -> list[Token]:
    matches = list(TOKEN.finditer(text[start:end]))
    tags = tags_of([match[0] for match in matches])
    return [
        Token(m[0], start + m.start(), start + m.end(), tag) for m, tag in zip(matches, tags, strict=True)
    ]


def tags_of(words: Sequence[str], *, least: float = 0) -> list[str]:
    """A tag that is less probable than `least` is ""."""
    if not hasattr(_local, "tagger"):
        _local.tagger = _open_tagger()
    tagger = _local.tagger
    return [
        word_tag(word)
        if not word[0].isalnum()
        else tag
        if not least or tagger.marginal(tag, at) >= least
        else ""
        for at, (word, tag) in enumerate(zip(words, tagger.tag(features_of(words)), strict=True))
    ]


def _open_tagger() -> Any:
    from pycrfsuite import Tagger

    tagger = Tagger()
    # By its path, CRFsuite cannot open a file in a folder whose name is not ASCII on Windows.
    with open(MODEL, "rb") as file:
        _local.model = file.read()
    tagger.open_inmemory(_local.model)
    return tagger


class _Clues(NamedTuple):
    """What a word tells about itself, and about the words up to two places from it."""

    own: tuple[bytes, ...]
    to_previous: tuple[bytes, ...]
    to_next: tuple[bytes, ...]
    two_back: bytes
    two_on: bytes
    kind: bytes


def features_of(words: Sequence[str]) -> list[list[bytes]]:
    edge = _clues("")
    clues = [edge, edge, *map(_clues, words), edge, edge]
    return [
        [
            *c.own,
            *b.to_next,
            *d.to_previous,
            a.two_on,
            e.two_back,
            b.kind + b">" + c.kind,
            c.kind + b"<" + d.kind,
        ]
        for a, b, c, d, e in zip(clues, clues[1:], clues[2:], clues[3:], clues[4:], strict=False)
    ]


@lru_cache(maxsize=4096)
def _clues(word: str) -> _Clues:
    lower = fold(word)
    entry = entry_of(lower)
    if not word or word in PLACEHOLDERS:
        name = kind = "0" if word == REFERENCE else "@" if word else "|"
        own = [kind]
    else:
        shape = "0" if word[0].isdigit() else "a" if word.islower() else "A" if word[1:].islower() else "AA"
        last = entry_of(lower.rpartition("-")[2])
        kind = "+".join(last.tags[:3]) or word_tag(word)
        name = lower if entry.frequency >= _LEAST_NAMED or "'" in lower or not word[0].isalnum() else kind
        own = [
            f"w{name}",
            f"k{kind}",
            f"s{shape}{entry.is_word:d}{entry.is_name:d}{'-' in lower:d}{lower[-2:-1] == chr(39):d}",
        ]
        own += [f"e{lower[-2:]}", f"u{last.tags[:1]}{shape}"]
        kind = "+".join(last.tags[:2]) or kind
    return _Clues(
        _encoded(*own),
        _encoded(f"+w{name}", f"+k{kind}"),
        _encoded(f"-w{name}", f"-k{kind}"),
        *_encoded(f"++{kind}", f"--{name}", kind),
    )


def _encoded(*features: str) -> tuple[Any, ...]:
    return tuple(feature.encode("utf-8", "replace") for feature in features)


def word_tag(word: str, *, opens_sentence: bool = False) -> str:
    """The likeliest tag of a word by itself. One that the lexicon lacks is judged by its shape."""
    if not word[0].isalnum():
        return "SYM" if word in PLACEHOLDERS else word
    if word[0].isdigit() and not word[-1].isalpha():
        return "CD"
    if tag := (opens_sentence and listed_tag(word.lower())) or listed_tag(word):
        return tag
    if word.endswith(("'s", "’s")):
        return "POS"
    if not word.islower():
        return "NNP"
    if "-" in word:
        last = word_tag(word.rpartition("-")[2] or "-")
        return last if last.startswith("NN") else "JJ"
    return next((tag for endings, tag in _BY_ENDING if word.endswith(endings)), "NN")
