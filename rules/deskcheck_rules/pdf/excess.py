"""Finds the place in the source at which a page of the PDF begins."""

import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from deskcheck.model import Block, LazyPattern, Manuscript, Mark, Seen, from_blocks

# So many letters must agree, unless the block ends sooner.
_LEAST_LETTERS = 16
_NOT_LETTERS = LazyPattern(r"[\W\d_]+")
_LABEL = LazyPattern(r"^(?:[IVX]+|[A-Z])\. |^(?:Fig(?:ure|\.)|Table) \d+")
_SOME_WORDS = LazyPattern(r"\S{1,20}(?: \S{1,20}){0,4}")


class Agreement(NamedTuple):
    line: int
    letters: int


def place_of(opening: str, manuscript: Manuscript) -> Seen[Agreement] | None:
    """Where the first of these lines stands that can be told for certain. Math and macros spoil a line."""
    lines = tuple(_letters(_LABEL.sub("", line)) for line in opening.splitlines())
    found = manuscript.read(from_blocks(_gather, lines)) if any(lines) else ()
    for line in sorted({seen.value.line for seen in found}):
        rivals = sorted(
            (seen for seen in found if seen.value.line == line), key=lambda seen: -seen.value.letters
        )
        if len(rivals) == 1 or rivals[0].value.letters > rivals[1].value.letters:
            return rivals[0]
    return None


def _letters(text: str) -> str:
    """Without what typesetting changes: spaces, hyphens, case, ligatures and accents."""
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKD", text).casefold())


def _gather(block: Block, lines: tuple[str, ...]) -> Iterator[Mark[Agreement]]:
    text = _letters(block.text)
    for number, line in enumerate(lines):
        at = text.find(line[:_LEAST_LETTERS]) if len(line) > 3 else -1
        while at >= 0:
            letters = sum(takewhile(bool, map(eq, text[at:], "".join(lines[number:]))))
            if letters >= _LEAST_LETTERS or at + letters == len(text):
                yield Mark(Agreement(number, letters), *_words_at(block.text, at))
            at = text.find(line[:_LEAST_LETTERS], at + 1)


def _words_at(text: str, letters: int) -> tuple[int, int]:
    """A few words, from the one that holds the letter with this index."""
    start = 0
    while (letters := letters - len(_letters(text[start]))) >= 0:
        start += 1
    while start and text[start - 1].isalpha() and text[start - 1] < "\u2e80":
        start -= 1
    words = _SOME_WORDS.match(text, start)
    return start, words.end() if words else start + 1
