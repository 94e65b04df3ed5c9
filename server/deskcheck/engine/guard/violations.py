"""Which of the new text's findings the old text did not have."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from deskcheck.engine.guard.alignment import Match
from deskcheck.engine.guard.paragraphs import Paragraph
from deskcheck.engine.reports import Diagnostic, Report
from deskcheck.formats.lines import Lines
from deskcheck.model import Message, ja, say

# A finding on more characters than this is about a sentence or a paragraph, whatever its words.
_PHRASE = 30


class _Seen(NamedTuple):
    path: Path
    found: Diagnostic
    words: str
    # The number of its match; -1 in text that did not change.
    match: int


# From the surest sign that two findings are the same one to the weakest. None: the sign does not apply.
_SIGNS: tuple[Callable[[_Seen], object], ...] = (
    lambda seen: (seen.match, seen.words),
    lambda seen: seen.words,
    lambda seen: (seen.match, seen.found.message),
    lambda seen: seen.match if seen.found.end - seen.found.start > _PHRASE else None,
    lambda seen: seen.path if seen.found.is_summary else None,
)


def new_findings(
    old: Iterable[Report], new: Iterable[Report], matches: Sequence[Match]
) -> list[tuple[Path, Diagnostic]]:
    old = list(old)
    # No PDF was built from the old text, and a rule that did not run on it has nothing to compare.
    unknown = {each.rule for report in old for each in report.skipped}
    unknown.update(*(report.pending for report in old))
    had = list(_seen(old, [match.old for match in matches], silenced=True))
    has = [
        seen
        for seen in _seen(new, [match.new for match in matches], silenced=False)
        if seen.found.rule not in unknown and not seen.found.rule.startswith("pdf/")
    ]
    for sign in _SIGNS:
        had, has = _without(had, has, sign), _without(has, had, sign)
    return [(seen.path, seen.found) for seen in has]


def message_about(found: Diagnostic, lines: Lines, before: str) -> Message:
    after = _excerpt(lines.text[found.start : found.end])
    before = _excerpt(before)
    return say(
        f"New finding of {found.rule}: {found.message} "
        + (f"Before: “{before}”. " if before else "")
        + f"After: “{after}”.",
        f"{found.rule} の指摘が増えました。{ja(found.message)}"
        + (f"変更前は「{before}」、" if before else "")
        + f"変更後は「{after}」です。",
    )


def _excerpt(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 100 else f"{text[:99]}…"


def _without(these: list[_Seen], those: list[_Seen], sign: Callable[[_Seen], object]) -> list[_Seen]:
    spare = Counter((seen.found.rule, sign(seen)) for seen in those)
    left = []
    for seen in these:
        key = (seen.found.rule, sign(seen))
        if key[1] is not None and spare[key]:
            spare[key] -= 1
        else:
            left.append(seen)
    return left


class Places:
    """Finds the match that a place in a file belongs to."""

    def __init__(self, sides: Sequence[Sequence[Paragraph]]) -> None:
        self._spans: dict[Path, list[tuple[int, int, int]]] = {}
        for number, side in enumerate(sides):
            for paragraph in side:
                spans = self._spans.setdefault(paragraph.path, [])
                spans += ((*part.whole, number) for part in paragraph.parts)
        for spans in self._spans.values():
            spans.sort()

    def match_at(self, path: Path, offset: int) -> int:
        spans = self._spans.get(path, [])
        index = bisect_right(spans, offset, key=lambda span: span[0])
        # A paragraph goes on after the footnotes within it.
        return next(
            (number for _, end, number in spans[max(index - 8, 0) : index][::-1] if offset <= end), -1
        )


def _seen(reports: Iterable[Report], sides: Sequence[Sequence[Paragraph]], silenced: bool) -> Iterator[_Seen]:
    places = Places(sides)
    for report in reports:
        unshown = (*report.hidden, *(found for found, _ in report.silenced)) if silenced else ()
        for found in (*report.every_place, *unshown):
            words = "".join(report.text[found.start : found.end].split()).lower()
            yield _Seen(report.path, found, words, places.match_at(report.path, found.start))
