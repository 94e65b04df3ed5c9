"""What an unlisted English word may be a typo for, and how much likelier that is than a word of the author's.

The weights were fitted by logistic regression on typos from public histories of corrections, against the recurring
jargon of the same documents. All odds are decimal logarithms.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from deskcheck.language.derivation import is_classical_plural, is_coined, is_compound, is_derived, is_variant
from deskcheck.language.english import FUNCTION_WORDS
from deskcheck.language.lexicon import entry_of, pair_frequency, shelf
from deskcheck.language.likelihood import affinity
from deskcheck.language.slips import IMPOSSIBLE, slip_cost

_LONGEST_WORD = 30
_MOST_CANDIDATES = 8
_MISSING_SPACE, _TYPICAL_SLIP = 3.1, 2.5
# An author's own term is as familiar to the fingers as a word of this frequency.
_OWN_TERM = 8.6
# The frequencies at which the web's counts end, and from which a word is common.
_FLOOR, _COMMON, _VERY_COMMON = 4.1, 6.5, 7.55
# A suggestion is at most this much less likely than the best.
_FAR_BEHIND = 1.5
# A word that is no further behind a listed correction may be the one meant.
_CLOSE_BEHIND = 0.7


class Guesses(NamedTuple):
    odds: float
    # The best first.
    texts: tuple[str, ...]


class _Candidate(NamedTuple):
    text: str
    frequency: float
    cost: float


def guesses_between(before: str, word: str, after: str, terms: tuple[str, ...] = ()) -> Guesses:
    """All words are folded, and `terms` are the author's own."""

    def fit(text: str) -> float:
        return affinity(before, text.split()[0]) + affinity(text.split()[-1], after)

    candidates = (*_candidates(word), *_near_terms(word, terms))
    ranked = sorted(
        ((each.frequency - each.cost + 0.6 * fit(each.text), each) for each in candidates), reverse=True
    )
    if not ranked:
        return Guesses(-IMPOSSIBLE, ())
    likeliest, best = ranked[0]
    texts = dict.fromkeys(each.text for likelihood, each in ranked if likelihood > likeliest - _FAR_BEHIND)
    return Guesses(_odds(word, best) + 0.48 * fit(best.text), tuple(texts))


def fitting_words(before: str, word: str, after: str, listed: str) -> list[str]:
    """A listed correction, and the words as near that suit the neighbours about as well. The best is first."""

    def likelihood(text: str) -> float:
        return _frequency(text) + affinity(before, text.split()[0]) + affinity(text.split()[-1], after)

    near = dict(near_words(word))
    most, least = near.get(listed, 1), likelihood(listed) - _CLOSE_BEHIND
    rivals = (
        each
        for each, slips in near.items()
        if slips <= most and entry_of(each).is_word and likelihood(each) > least
    )
    # The list is evidence too, so only a clear lead passes it.
    found = dict.fromkeys((listed, *rivals))
    return sorted(found, key=lambda each: -likelihood(each) - _CLOSE_BEHIND * (each == listed))


def rejoined(first: str, second: str) -> str | None:
    """The common word, or pair, in which a space has slipped: "inter esting", "the ymight"."""
    if not (first + second).isalpha():
        return None
    entry = entry_of(first + second)
    if entry.is_word and entry.frequency > _COMMON and min(len(first), len(second)) > 1:
        return first + second
    moved = (first + second[0], second[1:]), (first[:-1], first[-1] + second)
    likely = (pair for pair in moved if min(map(len, pair)) > 2 and pair_frequency(*pair) > _COMMON - 0.5)
    return next(map(" ".join, likely), None)


def _odds(word: str, guess: _Candidate) -> float:
    text = guess.text
    shared = next((at for at, (a, b) in enumerate(zip(f"{word}$", f"{text}^", strict=False)) if a != b))
    is_plain_word = " " in text or entry_of(text).is_word or guess.frequency == _OWN_TERM
    odds = 0.51 * guess.frequency - 0.93 * guess.cost - 0.5 * (not is_plain_word) - 0.4 * (not shared)
    # A longer row of letters is less often near a word by chance. The web's counts tell jargon from typos in part.
    odds += (
        0.29 * min(len(word), 11)
        - 0.13 * max(6 - len(word), 0)
        - 0.5 * max(entry_of(word).frequency - _FLOOR, 0)
    )
    # Two slips in one word are far less rare than their costs say.
    if " " not in text and slip_cost(word, text, 1) >= IMPOSSIBLE:
        odds += 1.37 if len(word) > 10 or len(text) == len(word) + 2 else 0.95
    if " " not in text and shared == min(len(word), len(text)) and word[-1] != word[-2]:
        odds -= 1.14
    # The commonest words are mistyped more often than the fit allows, and no jargon has a letter thrice.
    odds += 0.55 * (guess.frequency > _VERY_COMMON and len(word) < 9) + 2 * any(
        each * 3 in word for each in word
    )
    if is_derived(word):
        odds -= 1.6 if shared >= len(word) - 3 or guess.cost > _TYPICAL_SLIP else 0.84
    return odds - 0.55 * is_compound(word) - 0.8 * (" " not in text and is_coined(word)) - 2.3


@lru_cache(maxsize=2**13)
def _candidates(word: str) -> Sequence[_Candidate]:
    if len(word) > _LONGEST_WORD or is_variant(word) or is_classical_plural(word):
        return ()
    found = [
        _Candidate(each, _frequency(each), slip_cost(word, each, slips)) for each, slips in near_words(word)
    ]
    for at in range(1, len(word)):
        first, second = word[:at], word[at:]
        if (
            (first in FUNCTION_WORDS or second in FUNCTION_WORDS)
            and entry_of(first).is_word
            and entry_of(second).is_word
        ):
            pair = pair_frequency(first, second) or _frequency(first) + _frequency(second) - 13
            found.append(_Candidate(f"{first} {second}", pair, _MISSING_SPACE))
    found.sort(key=lambda each: (each.cost - each.frequency, each.text))
    return [each for each in found[:_MOST_CANDIDATES] if each.cost < IMPOSSIBLE]


@lru_cache(maxsize=2**13)
def _near_terms(word: str, terms: tuple[str, ...]) -> Sequence[_Candidate]:
    return [
        _Candidate(term, _OWN_TERM, slip_cost(word, term))
        for term, _ in (_within(word, terms, 1) if terms and len(word) > 4 else ())
        # "tokenizes" and "tokenizer" are forms of one word, and "nonpayable" is no slip for "onpayable".
        if term[0] == word[0] and (term.rstrip("sdre") != word.rstrip("sdre") or word[-2:] == "ss")
    ]


def _frequency(word: str) -> float:
    entry = entry_of(word)
    # The web's counts lack contractions. A name, or a word that only the web has, may be a typo itself.
    frequency = 7.5 if "'" in word else max(entry.frequency, 4.0)
    return frequency if entry.is_word else frequency - 1


def near_words(word: str) -> Iterator[tuple[str, int]]:
    """Each with the number of slips from it."""
    most = 2 if len(word) > 6 else 1
    for length in range(len(word) - most, len(word) + most + 1):
        yield from _within(word, shelf(word[0], length), most)
    for length in range(len(word) - 1, len(word) + 2):
        others = _within(word, shelf(f"-{word[-2:]}", length), 1)
        yield from (each for each in others if each[0][0] != word[0])


def _within(word: str, choices: Sequence[str], most: int) -> list[tuple[str, int]]:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    found = extract(word, choices, scorer=OSA.distance, score_cutoff=most, limit=None)
    return [(choice, int(slips)) for choice, slips, _ in found if slips]
