"""Finds where any of many sequences of steps may end, in one pass over a sentence.

Each step is one bit of an integer, and a token moves all the bits at once (shift-and). The pass allows every tag that
the dictionary does, so the tagger is needed only for a sentence in which it ends a sequence.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deskcheck.language.grammar.features import Key, features_of
from deskcheck.language.grammar.notation import Steps, Test

_MOST_REMEMBERED = 5000


class Bits(NamedTuple):
    """Plain data, which can be stored."""

    # Each sequence has a bit before its steps that is always set.
    starts: int
    ends: int
    repeats: int
    optional: int
    # For each place among a test's clauses: the steps without such a clause, and those that each feature meets.
    clauses: list[tuple[int, dict[str, int]]]
    refusing: dict[str, int]


def bits_of(sequences: Iterable[Steps]) -> Bits:
    starts = ends = repeats = optional = 0
    by_test: dict[Test, int] = defaultdict(int)
    bit = 1
    for steps in sequences:
        starts |= bit
        for step in steps:
            bit <<= 1
            by_test[step.test] |= bit
            optional |= bit * step.is_optional
            repeats |= bit * step.repeats
        ends |= bit
        bit <<= 1
    tests = by_test.items()
    clauses = [
        (
            sum(bits for test, bits in tests if len(test.wanted) <= place),
            _by_feature((test.wanted[place], bits) for test, bits in tests if len(test.wanted) > place),
        )
        for place in range(max([1, *(len(test.wanted) for test in by_test)]))
    ]
    refusing = _by_feature((test.refused, bits) for test, bits in tests)
    return Bits(starts, ends, repeats, optional, clauses, refusing)


def _by_feature(asked: Iterable[tuple[frozenset[str], int]]) -> dict[str, int]:
    index: dict[str, int] = {}
    for features, bits in asked:
        for feature in features:
            index[feature] = index.get(feature, 0) | bits
    return index


class Automaton:
    def __init__(self, bits: Bits) -> None:
        self._bits = bits
        self._masks: dict[Key, int] = {}

    def ends_in(self, keys: Sequence[Key]) -> Iterator[tuple[int, int]]:
        """A sequence's index, and that of the token after its last."""
        starts, ends, repeats, optional, _, _ = self._bits
        # `~` is avoided below, as a negative number makes each `&` copy its operands.
        # A run of optional steps lies between one of these bits and one of those.
        before_runs, run_ends = optional >> 1 & ~optional, optional & ~(optional >> 1)
        state = starts | optional & (~((starts | run_ends) - before_runs) ^ (starts | run_ends))
        for end, key in enumerate(keys, 1):
            mask = self._masks.get(key) or self._mask(key)
            state = (state << 1 | state & repeats) & mask | starts
            closed = state | run_ends
            state |= optional & (closed - before_runs ^ closed ^ optional)
            ended = state & ends
            while ended:
                lowest = ended & -ended
                ended ^= lowest
                yield (ends & lowest - 1).bit_count(), end

    def _mask(self, key: Key) -> int:
        """The steps that a token may pass."""
        certain, possible = features_of(key)
        features, mask = certain | possible, -1
        for bits, meeting in self._bits.clauses:
            for feature in meeting.keys() & features:
                bits |= meeting[feature]
            mask &= bits
        for feature in self._bits.refusing.keys() & certain:
            mask ^= mask & self._bits.refusing[feature]
        if len(self._masks) > _MOST_REMEMBERED:
            self._masks.clear()
        self._masks[key] = mask
        return mask
