"""Follows a sequence of steps back from where it may end, with the tagger where a step needs it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskcheck.language.grammar.automaton import Automaton, bits_of
from deskcheck.language.grammar.features import features_of
from deskcheck.language.grammar.notation import Steps, Test
from deskcheck.language.grammar.streams import Stream

MOST_REPEATS = 12
# The first token and the one after the last, of each pair of square brackets, or else of the whole.
Parts = tuple[tuple[int, int], ...]


class Match(NamedTuple):
    # A `maybe` line found it. Such matches sort last.
    is_doubtful: bool
    # Its place in its file.
    pattern: int
    parts: Parts


class Matcher:
    """Finds any of some sequences."""

    def __init__(self, sequences: Sequence[Steps]) -> None:
        self._sequences = sequences
        self._automaton = Automaton(bits_of(sequences))

    def find(self, stream: Stream) -> Iterator[Parts]:
        ends = self._automaton.ends_in(stream.keys)
        return filter(None, (confirmed(self._sequences[index], stream, end) for index, end in ends))


def confirmed(steps: Steps, stream: Stream, end: int) -> Parts | None:
    """Of the matches with this end, the longest."""
    edges = _edges(steps, len(steps), stream, end, set())
    return _parts(steps, edges) if edges else None


def _edges(
    steps: Steps, count: int, stream: Stream, end: int, failed: set[tuple[int, int]]
) -> list[int] | None:
    """Where each of the first so many steps starts, and then `end`, if they can end there."""
    if not count:
        return [end]
    if (count, end) in failed:
        return None
    test, is_optional, repeats, _ = steps[count - 1]
    start, furthest = end, max(end - (MOST_REPEATS if repeats else 1), 0)
    while start > furthest and _passes(test, stream, start - 1):
        start -= 1
    for at in range(start, end + is_optional):
        if before := _edges(steps, count - 1, stream, at, failed):
            return [*before, end]
    failed.add((count, end))
    return None


def _passes(test: Test, stream: Stream, index: int) -> bool:
    certain, possible = features_of(stream.keys[index])
    # What a macro prints could be the very word that a step refuses.
    if test.refused and (
        not test.refused.isdisjoint(certain) or ("<unknown>" in certain and not test.wanted)
    ):
        return False
    unmet = [clause for clause in test.wanted if clause.isdisjoint(certain)]
    if any(map(possible.isdisjoint, unmet)):
        return False
    if not unmet and test.refused.isdisjoint(possible):
        return True
    chosen = stream.chosen(index)
    return test.refused.isdisjoint(chosen) and not any(map(chosen.isdisjoint, unmet))


def _parts(steps: Steps, edges: list[int]) -> Parts:
    parts: dict[int, tuple[int, int]] = {}
    for step, start, end in zip(steps, edges, edges[1:], strict=False):
        if step.focus and start < end:
            parts[step.focus] = parts.get(step.focus, (start, end))[0], end
    return tuple(parts.values()) or ((edges[0], edges[-1]),)
