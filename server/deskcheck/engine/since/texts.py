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
_MOST_LINES_DIFFED = 2000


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
    """As pairs of a new line and an old one. difflib may take quadratic time, so it gets only short stretches."""
    before, after = ([*map(each.line, range(len(each)))] for each in (old, new))
    anchors = _anchors(before, after)
    yield from anchors
    for (top, old_top), (end, old_end) in pairwise([(-1, -1), *anchors, (len(after), len(before))]):
        then, now = range(old_top + 1, old_end), range(top + 1, end)
        # Of two copies, the old one is that next to an anchor, or else the first.
        for side in (-1, 0) if top < 0 and anchors else (0, -1):
            while then and now and before[then[side]] == after[now[side]]:
                yield now[side], then[side]
                then, now = (then[:-1], now[:-1]) if side else (then[1:], now[1:])
        if then and now and len(then) + len(now) <= _MOST_LINES_DIFFED:
            matcher = SequenceMatcher(None, before[then.start : then.stop], after[now.start : now.stop])
            for first, second, size in matcher.get_matching_blocks():
                yield from zip(now[second : second + size], then[first : first + size], strict=True)


def _anchors(before: list[str], after: list[str]) -> list[tuple[int, int]]:
    """The longest run in one order of the lines that each text has once."""
    in_old, in_new = Counter(before), Counter(after)
    once = {line: index for index, line in enumerate(before) if line and in_old[line] == in_new[line] == 1}
    pairs = [(index, once[line]) for index, line in enumerate(after) if line in once]
    # For each length, the lowest old line at which a run of that length ends.
    ends: list[int] = []
    ranks = []
    for _, old_line in pairs:
        ranks.append(rank := bisect_right(ends, old_line))
        ends[rank : rank + 1] = [old_line]
    run: list[tuple[int, int]] = []
    for pair, rank in zip(reversed(pairs), reversed(ranks), strict=True):
        if rank == len(ends) - len(run) - 1:
            run.append(pair)
    return run[::-1]
