"""Picks, of a house rule's many patterns, the few that may match a text."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from deskcheck.catalogue.pattern_shapes import loosely, required_texts

# A list of up to this many texts is quicker to try one by one.
_FEW = 24
_KEY = 3


class Sieve:
    def __init__(self, patterns: Sequence[str]) -> None:
        needs = [(text, index) for index, each in enumerate(patterns) for text in required_texts(each)]
        self._tried_singly: list[tuple[str, int]] = []
        self._by_start: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
        for text, index in needs:
            is_keyed = len(needs) > _FEW and len(text) >= _KEY
            (self._by_start[text[:_KEY]] if is_keyed else self._tried_singly).append((text, index))
        self._starts = frozenset(self._by_start)
        self._singles = [text for text, _ in self._tried_singly]

    def may_match(self, text: str) -> bool:
        """Quicker than `candidates`, for the many texts that have none."""
        loose = _loose(text)
        if any(map(loose.__contains__, self._singles)):
            return True
        return bool(self._starts) and not self._starts.isdisjoint(_keys(loose))

    def candidates(self, text: str) -> list[int]:
        """The patterns' indices, in order."""
        loose = _loose(text)
        found = {index for needed, index in self._tried_singly if needed in loose}
        for start in self._starts & _keys(loose) if self._starts else ():
            found.update(index for needed, index in self._by_start[start] if needed in loose)
        return sorted(found)


# Every rule asks about the same block in turn.
_loose = lru_cache(maxsize=4)(loosely)


@lru_cache(maxsize=4)
def _keys(text: str) -> frozenset[str]:
    return frozenset(text[at : at + _KEY] for at in range(len(text) - _KEY + 1))
