"""Japanese morphemes, from SudachiPy."""

import threading
from collections.abc import Iterator
from functools import cache, lru_cache
from sys import intern
from typing import Any, NamedTuple

# Sudachi takes 49,149 bytes, and 65,535 after normalising, which turns one character into as many as 33.
_PIECE = 1900

# A tokenizer serves one thread; the dictionary is shared.
_local = threading.local()
_tags: dict[int, tuple[str, ...]] = {}


class Morpheme(NamedTuple):
    text: str
    start: int
    end: int
    # Sudachi's four levels of part of speech, then the conjugation's type and form; "*" where there is none.
    tags: tuple[str, ...]
    lemma: str
    # The lemma in its standard spelling.
    normalized: str

    def is_a(self, *levels: str) -> bool:
        """Whether the part of speech starts with these levels: `is_a("助詞", "格助詞")`."""
        return self.tags[: len(levels)] == levels


def split_morphemes(text: str) -> Iterator[Morpheme]:
    for offset, piece in _pieces(text):
        for found in _tokenizer().tokenize(piece):
            start, end = found.begin(), found.end()
            # A character that normalises to several words leaves empty morphemes behind.
            if start == end:
                continue
            tag = found.part_of_speech_id()
            tags = _tags.get(tag) or _tags.setdefault(tag, tuple(found.part_of_speech()))
            lemma, normalized = intern(found.dictionary_form()), intern(found.normalized_form())
            yield Morpheme(intern(piece[start:end]), offset + start, offset + end, tags, lemma, normalized)


def is_japanese_word(text: str) -> bool:
    """Whether the dictionary has this spelling, other than as a name."""
    return any(entry.part_of_speech()[1] != "固有名詞" for entry in _dictionary().lookup(text))


def is_japanese_word_or_name(text: str) -> bool:
    return bool(_dictionary().lookup(text))


def _tokenizer() -> Any:
    if not hasattr(_local, "tokenizer"):
        _local.tokenizer = _dictionary().tokenizer("C")
    return _local.tokenizer


@cache
def _dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary(dict="small")


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """Cuts after a sentence if it can, else after a clause."""
    start = 0
    while start < len(text):
        end = start + _PIECE
        if end < len(text):
            cuts = (max(text.rfind(mark, start, end) for mark in marks) for marks in ("。．！？", "、， "))
            end = next((cut + 1 for cut in cuts if cut >= 0), end)
        yield start, text[start:end]
        start = end


@lru_cache(maxsize=2**12)
def readings_of(text: str) -> frozenset[str]:
    """In katakana: each that the dictionary lists for a word or a short phrase, and that of its parts in a row."""
    listed = [entry.reading_form() for entry in _dictionary().lookup(text)]
    return frozenset((*listed, "".join(part.reading_form() for part in _tokenizer().tokenize(text))))
