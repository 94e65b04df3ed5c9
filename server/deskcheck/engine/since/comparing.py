"""Tells which of a file's findings a change brought."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from deskcheck.engine.engine import Engine
from deskcheck.engine.reports import Diagnostic
from deskcheck.engine.since.matching import Matcher, has_grown, is_no_news
from deskcheck.engine.since.moves import Moves, text_in
from deskcheck.engine.since.past_engine import PastEngine
from deskcheck.engine.since.places import Place, names_itself, places_of
from deskcheck.engine.since.texts import KeptLines, Sentences, key_of
from deskcheck.formats.document import Document
from deskcheck.formats.lines import Lines
from deskcheck.model import Fix
from deskcheck.project.past import Base, PastFiles

# A finding that lists this many places may have left out more.
_FULL_LIST = 19


class Comparison:
    """It holds for one state of the disk."""

    def __init__(self, today: Engine, base: Base) -> None:
        self.past = PastFiles(base)
        self.moves = Moves(self.past, today.files)
        self.engine = PastEngine(today, self.past, self.moves)
        self._today = today
        self._roots: set[Path] = set()
        self._kept: dict[Path, tuple[Lines, KeptLines]] = {}

    def old_text(self, path: Path) -> str | None:
        old = self.moves.old_name(path)
        return text_in(self.past, old) if self.past.is_file(old) else None

    def news_in(self, document: Document, findings: Sequence[Diagnostic]) -> list[Diagnostic | None]:
        """For each finding: None if it is old, else itself with only its new places."""
        if (root := self._today.root_of(document.path)) not in self._roots:
            # A part that several roots share is read within the same one as today.
            self._roots.add(root)
            self.engine.included(self.moves.old_name(root))
        places = [list(places_of(each, document.path, document.lines)) for each in findings]
        by_file = defaultdict(list)
        for place in (place for some in places for place in some):
            by_file[place.path].append(place)
        new = {id(place) for path, some in by_file.items() for place in self._unmatched(path, some)}
        summaries = dict(self.engine.overall(self.moves.old_name(root)).summaries)
        summaries |= self.engine.overall(self.moves.old_name(document.path)).summaries
        news: list[Diagnostic | None] = []
        for finding, own in zip(findings, places, strict=True):
            olds, fresh = summaries.get(finding.rule, []), [place for place in own if id(place) in new]
            if not own:
                news.append(None if is_no_news(finding, olds) else finding)
            elif len(own) == 1:
                news.append(finding if fresh else None)
            else:
                news.append(self._of_list(finding, own, fresh, olds))
        return news

    def _kept_lines(self, place: Place) -> KeptLines:
        if place.path not in self._kept or self._kept[place.path][0] is not place.lines:
            self._kept[place.path] = place.lines, KeptLines(self.old_text(place.path) or "", place.lines)
        return self._kept[place.path][1]

    def _unmatched(self, path: Path, places: list[Place]) -> list[Place]:
        format = self._today.files.format(path)
        minds_messages = bool(format and format.is_database)
        matcher = Matcher(
            self.engine.places_in(self.moves.old_name(path)), places, minds_messages=minds_messages
        )
        matcher.match(kept := self._kept_lines(places[0]))
        left = list(matcher.unmatched.values())
        if written := [place for place in left if kept.old_range(place.start, place.end) is None]:
            matcher = Matcher(self._moved_here(path, written), left, minds_messages=minds_messages)
            matcher.match_moved()
        return list(matcher.unmatched.values())

    def _moved_here(self, path: Path, places: list[Place]) -> list[Place]:
        """The old findings in those of their sentences that another file has lost."""
        sentences = Sentences(places[0].lines.text)
        lost: defaultdict[Path, dict[str, int]] = defaultdict(dict)
        for key in dict.fromkeys(key_of(sentences.around(place.start)) for place in places):
            for origin, count in self.moves.origins(path, key):
                lost[origin][key] = count
        moved = []
        for origin, counts in lost.items():
            theirs, taken = Sentences(text_in(self.past, origin)), Counter[object]()
            for old in self.engine.places_in(origin):
                sentence = theirs.around(old.start)
                taken[kind := (key := key_of(sentence), old.rule, old.text)] += 1
                if taken[kind] <= counts.get(key, 0) * max(sentence.count(old.text), 1):
                    moved.append(old)
        return moved

    def _of_list(
        self, finding: Diagnostic, places: list[Place], fresh: list[Place], olds: list[Diagnostic]
    ) -> Diagnostic | None:
        is_of_faults = any(map(names_itself, places[1:]))
        was_cut = any(len(old.related) >= _FULL_LIST for old in olds)
        if olds and (was_cut or not is_of_faults):
            # Its examples may differ from the old ones, and be old text all the same.
            written = [each for each in fresh if self._kept_lines(each).old_range(*each[2:4]) is None]
            if not written and is_of_faults and has_grown(finding, olds):
                return finding
            fresh = written
        if len(fresh) == len(places):
            return finding
        return _narrowed(finding, places, fresh) if fresh else None


def _narrowed(finding: Diagnostic, places: list[Place], fresh: list[Place]) -> Diagnostic:
    """It moves to the first new place in its file, and lists and mends only new ones."""
    here = [place for place in fresh if place.path == places[0].path]
    first = here[0] if here else places[0]
    spans = {(place.path, place.start, place.end) for place in fresh if place is not first}
    related = tuple(each for each in finding.related if (each.path, each.start, each.end) in spans)
    shown = finding._replace(
        start=first.start, end=first.end, related=related, fixes=_within(finding.fixes, here)
    )
    if first is not places[0] and names_itself(first):
        own = next(each for each in finding.related if each[2:4] == first[2:4])
        shown = shown._replace(message=own.message)
    return shown


def _within(fixes: Sequence[Fix], places: list[Place]) -> tuple[Fix, ...]:
    def is_inside(start: int, end: int) -> bool:
        return any(start <= place.end and place.start <= end for place in places)

    cut = (fix._replace(edits=tuple(e for e in fix.edits if is_inside(e.start, e.end))) for fix in fixes)
    return tuple(fix for fix in cut if fix.edits)
