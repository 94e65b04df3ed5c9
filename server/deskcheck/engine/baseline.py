"""Knows a finding again after its text has moved or been rewrapped, and hides those that were accepted."""

import hashlib
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import compress, product
from operator import not_

from deskcheck.config.baseline_json import Accepted, Fingerprint
from deskcheck.engine.baseline_page_limit import PAGE_LIMIT, without_place
from deskcheck.engine.reports import Diagnostic, Report
from deskcheck.language.accents import composed
from deskcheck.model import Passage

# Letters on each side of a finding, and the stretch of source in which they are sought.
_CONTEXT, _REACH = 24, 200
_SHOWN = 80
# A summary may stand anywhere, so this takes the place of both its sides.
ANYWHERE = "*"
_SPACE = re.compile(r"[\r\n][\s>]*+|\s")
_NOT_LETTERS = re.compile(r"[\W_]+")
# Where a sentence, an item or a cell ends. What lies beyond may be moved apart from the finding.
_BOUNDARY = re.compile(
    r"[.!?][\"'”’)}*_]*+(?!\S)|[。！？|&]|\\\\|\\item\b|[\r\n][ \t>]*+(?:[-*+]|\d+[.)])[ \t]"
)
_NUMBER = re.compile(r"\d[\d.,]*")

# From the surest likeness to the weakest. None: this one does not apply.
_LIKENESSES: tuple[Callable[[Fingerprint], Hashable], ...] = (
    lambda each: each,
    lambda each: each[:4],
    lambda each: (each.rule, each.what, each.before) if each.before else None,
    lambda each: (each.rule, each.what, each.after) if each.after else None,
)


class Hider:
    """One file's accepted findings. It remembers its last answer, which most keystrokes leave as it is."""

    def __init__(self, accepted: Sequence[Accepted], twin_of: Callable[[str], str]) -> None:
        self._twin_of = twin_of
        self._accepted = accepted
        self._known: dict[Hashable, Fingerprint] = {}
        self._fingerprints: list[Fingerprint] = []
        self._is_hidden: list[bool] = []

    def holds(self) -> bool:
        """Whether it would hide the same of the same findings."""
        return True

    def divide(
        self, diagnostics: Sequence[Diagnostic], passages: Sequence[tuple[int, Passage]]
    ) -> tuple[list[Diagnostic], list[Diagnostic]]:
        """Those to show, and those to hide."""
        fingerprints, self._known = fingerprints_of(diagnostics, passages, self._known)
        if fingerprints != self._fingerprints:
            self._fingerprints = fingerprints
            self._is_hidden = _matched(fingerprints, self._accepted, self._twin_of)
        hidden = self._is_hidden
        return list(compress(diagnostics, map(not_, hidden))), list(compress(diagnostics, hidden))


def accepted_from(report: Report) -> list[Accepted]:
    """A baseline's entries for all of a file's findings, hidden or not."""
    report = report.on_markup
    diagnostics = [each.with_english_message() for each in (*report.diagnostics, *report.hidden)]
    texts = (
        _NUMBER.sub("N", each.message) if each.is_summary else report.text[each.start : each.end]
        for each in diagnostics
    )
    fingerprints, _ = fingerprints_of(diagnostics, report.passages, {})
    return [
        Accepted(" ".join(text.split())[:_SHOWN].strip(), fingerprint)
        for text, fingerprint in zip(texts, fingerprints, strict=True)
    ]


def fingerprints_of(
    diagnostics: Sequence[Diagnostic],
    passages: Sequence[tuple[int, Passage]],
    known: dict[Hashable, Fingerprint],
) -> tuple[list[Fingerprint], dict[Hashable, Fingerprint]]:
    starts = [start for start, _ in passages]
    found, seen = [], dict[Hashable, Fingerprint]()
    paragraphs: dict[str, str] = {}
    for each in diagnostics:
        offset, passage = passages[max(bisect_right(starts, each.start) - 1, 0)] if passages else (0, None)
        key = (passage, each.start - offset, each.end - offset, each.rule, each.message)
        if (fingerprint := known.get(key)) is None:
            source = passage.source if passage else ""
            if source not in paragraphs:
                paragraphs[source] = _hash(_letters(source))
            hashes = of_summary(each) if each.is_summary else of_range(source, key[1], key[2])
            fingerprint = Fingerprint(each.rule, *hashes, paragraphs[source])
        seen[key] = fingerprint
        found.append(fingerprint)
    return found, seen


def of_summary(summary: Diagnostic) -> tuple[str, str, str]:
    # An error's numbers matter: ten pages too many is not the one page that was accepted.
    message = summary.message if summary.severity == "error" and not summary.related else None
    if message and summary.rule == PAGE_LIMIT:
        return _hash(without_place(message)), ANYWHERE, ANYWHERE
    # After its opening, a message may quote the places that it links to.
    opening = re.split("[.:] |“" if summary.related else r"(?<=[a-z\d]{2})\. ", summary.message)[0]
    words = sorted({word.removesuffix("s") for word in re.findall(r"[^\W\d]+", opening)})
    return _hash(message or " ".join(words) or summary.rule), ANYWHERE, ANYWHERE


def of_range(source: str, start: int, end: int) -> tuple[str, str, str]:
    """Hashes of its text, and of the letters before and after it in its sentence."""
    start = max(start, 0)
    before = _BOUNDARY.split(source[max(start - _REACH, 0) : start])[-1]
    boundary = _BOUNDARY.search(source, max(end - 1, start), end + _REACH)
    after = source[end : boundary.start() if boundary else end + _REACH]
    what = _SPACE.sub("", composed(source[start:end]))
    return _hash(what), _hash(_letters(before)[-_CONTEXT:]), _hash(_letters(after)[:_CONTEXT])


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", composed(text))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:8] if text else ""


def _matched(
    found: Sequence[Fingerprint], accepted: Sequence[Accepted], twin_of: Callable[[str], str]
) -> list[bool]:
    """Each entry hides one finding at most: the one that is most like it. One that is left over serves a twin."""
    is_hidden = [False] * len(found)
    spare = Counter(entry.fingerprint for entry in accepted)
    as_twins = [each._replace(rule=twin_of(each.rule)) for each in found]
    for named, likeness in product((found, as_twins), _LIKENESSES):
        offers: dict[Hashable, list[Fingerprint]] = {}
        for entry in spare.elements():
            if key := likeness(entry):
                offers.setdefault(key, []).append(entry)
        for index, fingerprint in enumerate(named if offers else ()):
            if not is_hidden[index] and (entries := offers.get(likeness(fingerprint))):
                spare[entries.pop()] -= 1
                is_hidden[index] = True
    # A baseline may know the page limit by a line of text, at which the finding no longer stands.
    by_line = (each for each in spare.elements() if each.rule == PAGE_LIMIT and each.before != ANYWHERE)
    shown = [index for index, each in enumerate(found) if each.rule == PAGE_LIMIT and not is_hidden[index]]
    for index, _ in zip(shown, by_line, strict=False):
        is_hidden[index] = True
    return is_hidden
