"""How two texts are related: the lines that stayed, the words that they share, and the sentences that moved."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise

from deskcheck.formats.lines import Lines

# Japanese has no spaces, so each of its characters counts as a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")
_SENTENCE_END = re.compile(
    r"[.!?][\"'”’)}*_]*+(?!\S)|[。！？|]|\n[ \t\r]*+(?=\n|[-*+#@]|\d++[.)]|\\(?:item|begin|end|(?:sub)*section))"
)


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def likeness(one: str, other: str) -> float:
    """The share of their words that two texts have in common."""
    first, second = Counter(words(one)), Counter(words(other))
    return 2 * (first & second).total() / (first.total() + second.total() or 1)


def word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(["", *words(text), ""]))


class Sentences:
    """Of a file's source, roughly, whatever its format."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _ends(self) -> list[int]:
        return [0, *(end.end() for end in _SENTENCE_END.finditer(self._text)), len(self._text) + 1]

    def around(self, offset: int) -> str:
        index = bisect_right(self._ends, offset)
        return self._text[self._ends[index - 1] : self._ends[index]]

    def counted(self) -> Counter[str]:
        keys = (key_of(self._text[start:end]) for start, end in pairwise(self._ends))
        return Counter(filter(None, keys))


def key_of(sentence: str) -> str:
    """The same however the sentence is wrapped or marked up."""
    return "".join(words(sentence))


class KeptLines:
    """The lines of a new text that are in the old one too, in the same order."""

    def __init__(self, old: str, new: Lines) -> None:
        self._old, self._new = new if old == new.text else Lines(old), new
        self._old_line = {} if old == new.text else dict(_same_lines(self._old, new))

    def old_offset(self, offset: int) -> int | None:
        if self._old is self._new:
            return offset
        line, column = self._new.position(offset)
        old_line = self._old_line.get(line)
        return None if old_line is None else self._old.starts[old_line] + column

    def old_range(self, start: int, end: int) -> tuple[int, int] | None:
        first, last = self.old_offset(start), self.old_offset(end)
        return None if first is None or last is None else (first, last)


def _same_lines(old: Lines, new: Lines) -> Iterator[tuple[int, int]]:
    before, after = ([*map(each.line, range(len(each)))] for each in (old, new))
    for first, second, size in SequenceMatcher(None, before, after).get_matching_blocks():
        yield from zip(range(second, second + size), range(first, first + size), strict=True)
