"""Pairs today's findings with those before the change. Each old one answers for one new one at most."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import islice
from operator import le

from deskcheck.engine.baseline import of_range, of_summary
from deskcheck.engine.baseline_page_limit import PAGE_LIMIT, without_place
from deskcheck.engine.reports import Diagnostic
from deskcheck.engine.since.places import QUOTED, Place
from deskcheck.engine.since.texts import KeptLines, Sentences, likeness, words
from deskcheck.formats.lines import Lines

_NUMBER = re.compile(r"\d+(?:,\d{3})*")
# What a message says of other places changes with them.
_INCIDENTAL = re.compile(r"\S*(?:[/\d]|\w\.\w)\S*+| Did you mean .*")
_SAME_SENTENCE, _SAME_STRETCH = 0.5, 0.6
# A finding with this many words is about its sentence or paragraph, and not about those very words.
_STRETCH = 6
_MOST_COMPARED = 50
_MESSAGE_READ = 400

Key = Callable[[Place], Hashable]


class Matcher:
    """For the places of one file. Its steps go from the surest likeness to the weakest."""

    def __init__(self, old: Iterable[Place], new: Sequence[Place], *, minds_messages: bool) -> None:
        """With `minds_messages`, another message at the same place is another finding, as it is for errors."""
        self._old = dict(enumerate(old))
        self.unmatched = dict(enumerate(new))
        self._minds_messages = minds_messages
        self._sentences = cache(_sentences)
        known: dict[int, tuple[str, str, str]] = {}

        def hashes(place: Place) -> tuple[str, str, str]:
            if id(place) not in known:
                known[id(place)] = of_range(place.lines.text, place.start, place.end)
            return known[id(place)]

        self._hashes = hashes

    def match(self, kept: KeptLines) -> None:
        def old_range(place: Place) -> Hashable:
            return kept.old_range(place.start, place.end)

        self._pair(lambda old: (old[2:4], old.message), lambda new: (old_range(new), new.message))
        self._pair(lambda old: old[2:4], old_range)
        self.match_moved()
        self._pair(lambda each: (hashes := self._hashes(each))[1] and hashes[:2])
        self._pair(lambda each: (hashes := self._hashes(each))[2] and hashes[::2])
        self._pair(lambda each: self._hashes(each)[0], fits=self._is_in_same_sentence)
        self._pair(lambda each: True, fits=self._is_same_stretch)
        # A finding at the first use of a term goes on to the next when that one is deleted.
        self._pair(_gist, lambda new: old_range(new) and _gist(new))

    def match_moved(self) -> None:
        self._pair(lambda each: (self._hashes(each), each.message))
        self._pair(self._hashes)

    def _pair(
        self, of_old: Key, of_new: Key | None = None, fits: Callable[[Place, Place], bool] | None = None
    ) -> None:
        """A key that is false matches nothing."""
        offers: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        rules = {place.rule for place in self.unmatched.values()}
        for index, old in self._old.items():
            if old.rule in rules and (key := of_old(old)):
                offers[old.rule, key].append(index)
        for index, new in [*self.unmatched.items()] if offers else ():
            offered = offers.get((new.rule, (of_new or of_old)(new)), deque())
            for offer in islice(offered, _MOST_COMPARED):
                if self._says_same(old := self._old[offer], new) and (fits is None or fits(old, new)):
                    offered.remove(offer)
                    del self._old[offer], self.unmatched[index]
                    break

    def _says_same(self, old: Place, new: Place) -> bool:
        if old.is_listed or new.is_listed or not (self._minds_messages or new.finding.severity == "error"):
            return True
        # What says less than before has been mended in part.
        return set(_gist(new)) <= set(_gist(old))

    def _sentence(self, place: Place) -> str:
        return self._sentences(place.lines).around(place.start)

    def _is_in_same_sentence(self, old: Place, new: Place) -> bool:
        """Leaving aside the reported words, which are the same."""
        before, after = (self._sentence(each).replace(each.text, " ", 1) for each in (old, new))
        return likeness(before, after) >= _SAME_SENTENCE

    def _is_same_stretch(self, old: Place, new: Place) -> bool:
        if new.finding.severity == "error" or _gist(old) != _gist(new):
            return False
        if len(words(new.text)) >= _STRETCH and likeness(old.text, new.text) >= _SAME_STRETCH:
            return True
        # One that counts the words of a sentence may mark only some of them.
        is_measure = not new.is_listed and any(n not in new.text for n in _NUMBER.findall(new.message))
        return is_measure and likeness(self._sentence(old), self._sentence(new)) >= _SAME_STRETCH


def _sentences(lines: Lines) -> Sentences:
    return Sentences(lines.text)


def _gist(place: Place) -> tuple[str, ...]:
    said = words(_INCIDENTAL.sub("", place.message[:_MESSAGE_READ]))
    return (place.rule, *(word.removesuffix("s") for word in said))


def is_no_news(new: Diagnostic, olds: Iterable[Diagnostic]) -> bool:
    """For a finding about the whole text. An error is news if it has grown, as a page count may."""
    if new.severity != "error":
        return any(of_summary(old._replace(severity=new.severity)) == of_summary(new) for old in olds)
    wording, numbers = _figures(new)
    return any(
        wording == old_wording and all(map(le, numbers, old_numbers))
        for old_wording, old_numbers in map(_figures, olds)
    )


def has_grown(new: Diagnostic, olds: Iterable[Diagnostic]) -> bool:
    """By the count in its message."""
    return all(_figures(new)[1] > _figures(old)[1] for old in olds)


def _figures(finding: Diagnostic) -> tuple[list[str], list[int]]:
    message = without_place(finding.message) if finding.rule == PAGE_LIMIT else finding.message
    numbers = [int(each.replace(",", "")[:18]) for each in _NUMBER.findall(QUOTED.sub("", message))]
    return [word.removesuffix("s") for word in words(_NUMBER.sub(" 0 ", message))], numbers
