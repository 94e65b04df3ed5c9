"""The manuscript scope: a judgement stands until something that it read changes."""

import re
from collections import defaultdict
from pathlib import Path
from typing import cast

from deskcheck.engine.failures import printable, skipped_because
from deskcheck.engine.gathering import FoundRange, Gathering, Item
from deskcheck.engine.habits import marked
from deskcheck.engine.local import Active, added_passages
from deskcheck.engine.plans import Plan
from deskcheck.engine.readings import Readings
from deskcheck.engine.reports import Diagnostic, Related, Skipped
from deskcheck.engine.tracking import Surroundings, TrackedManuscript
from deskcheck.engine.vetting import coins_a_word, vet_block_fixes, vet_source_fixes
from deskcheck.formats.document import Document, Occurrence
from deskcheck.model import (
    SEVERITIES,
    CannotCheck,
    Edit,
    Fact,
    Fix,
    Manuscript,
    Verdict,
    replace,
    shifted,
)
from deskcheck.records import field, record


@record(eq=False)
class Judgement:
    active: Active
    # None until it has run, and after a crash.
    readings: Readings | None = None
    by_path: dict[Path, list[Verdict]] = field(default_factory=dict)
    skipped: Skipped | None = None
    # For a slow rule, which has readings from the moment that it begins.
    is_concluded: bool = False
    # A slow rule found nothing, and whether an edit has changed what it read is yet to be asked.
    is_in_doubt: bool = False
    # By the verdict's id: vetted fixes, which hold while its place does.
    fixes: dict[int, tuple[FoundRange, tuple[Fix, ...]]] = field(default_factory=dict)

    def fixes_of(self, verdict: Verdict, item: Item) -> tuple[Fix, ...]:
        known = self.fixes.get(id(verdict))
        if known is None or known[0] is not item.place:
            known = self.fixes[id(verdict)] = item.place, _fixes_in_passage(verdict, item, self.active)
        return shifted(known[1], item.place.occurrence.start)


class Judge:
    """One manuscript's judgements under one plan."""

    def __init__(self, gathering: Gathering, plan: Plan, outside: Surroundings) -> None:
        self._gathering = gathering
        # It follows the edits only when a slow rule asks, which is after the quick findings are shown.
        self._slow_gathering = Gathering(gathering.assembly)
        self._plan = plan
        self._outside = outside
        self._judgements: list[Judgement] = []
        self._deferred: list[Judgement] = []
        self._seen: list[Occurrence] = []
        self._revision = -1
        # Rises for a file whenever the verdicts in it change.
        self.changes: defaultdict[Path, int] = defaultdict(int)
        self.skipped: tuple[Skipped, ...] = ()
        # The files that its rules have looked into, besides the manuscript's own.
        self.consulted: set[Path] = set()

    @property
    def pending(self) -> frozenset[str]:
        """The slow rules whose verdicts are still to come."""
        return frozenset(each.active.rule for each in self._deferred if not each.is_concluded)

    @property
    def has_doubts(self) -> bool:
        return any(each.is_in_doubt for each in self._deferred)

    def waiting(self) -> list[Judgement]:
        for each in self._deferred:
            if each.is_in_doubt and not (each.readings and each.readings.hold(None)):
                self.withdraw(each)
            each.is_in_doubt = False
        return [each for each in self._deferred if each.readings is None]

    def update(self) -> None:
        if self._revision == self._outside.files.revision:
            return
        typed_in = self._outside.files.only_typing_since(self._revision)
        self._revision = self._outside.files.revision
        self._take_in_woken_rules()
        for judgement in self._judgements:
            if judgement.is_concluded and not (judgement.by_path or judgement.skipped):
                judgement.is_in_doubt = True
                continue
            if judgement.readings and judgement.readings.hold(typed_in):
                continue
            if judgement.active.is_deferred:
                self.withdraw(judgement)
                continue
            verdicts, skipped, has_crashed = verdicts_of(judgement.active, self.begin(judgement))
            self._record(judgement, verdicts, skipped)
            if has_crashed:
                judgement.readings = None
        self._note_skipped()

    def collect(self, document: Document, diagnostics: list[Diagnostic], related: set[Document]) -> None:
        """Adds a file's diagnostics, and the files to which they point."""
        for judgement in self._judgements:
            for verdict in judgement.by_path.get(document.path, ()) if judgement.by_path else ():
                diagnostics.append(_diagnostic(verdict, judgement, document, related))

    def begin(self, judgement: Judgement) -> TrackedManuscript:
        if judgement.readings:
            # They refer to each other through their manuscript, and would wait for the collector.
            judgement.readings.clear()
        judgement.readings = Readings()
        return TrackedManuscript(
            self._slow_gathering if judgement.active.is_deferred else self._gathering,
            self._outside,
            judgement.readings,
            self.consulted,
            any_language=judgement.active.reads_any_language,
        )

    def conclude(self, judgement: Judgement, verdicts: list[Verdict], skipped: Skipped | None) -> None:
        """A slow rule's verdicts have come."""
        self._record(judgement, verdicts, skipped)
        judgement.is_concluded = True
        self._note_skipped()

    def withdraw(self, judgement: Judgement) -> None:
        """A slow rule's verdicts would point at text that is gone."""
        self._record(judgement, [], None)
        judgement.readings, judgement.is_concluded = None, False

    def _take_in_woken_rules(self) -> None:
        assembly, checks = self._gathering.assembly, self._plan.on_manuscript
        self._plan.wake(added_passages(self._seen, assembly.occurrences), assembly.characters)
        self._seen = assembly.occurrences
        if woken := checks[len(self._judgements) :]:
            self._judgements += map(Judgement, woken)
            self._judgements.sort(key=lambda each: each.active.rank)
            self._deferred = [each for each in self._judgements if each.active.is_deferred]

    def _record(self, judgement: Judgement, verdicts: list[Verdict], skipped: Skipped | None) -> None:
        by_path: dict[Path, list[Verdict]] = {}
        for verdict in map(_printable, marked(verdicts, self._plan.habits.get(judgement.active.rule))):
            by_path.setdefault(verdict.at.path if verdict.at else self._gathering.assembly.root, []).append(
                verdict
            )
        for path in by_path.keys() | judgement.by_path.keys():
            self.changes[path] += by_path.get(path) != judgement.by_path.get(path)
        judgement.by_path, judgement.fixes, judgement.skipped = by_path, {}, skipped

    def _note_skipped(self) -> None:
        self.skipped = tuple(judgement.skipped for judgement in self._judgements if judgement.skipped)


def verdicts_of(active: Active, manuscript: Manuscript) -> tuple[list[Verdict], Skipped | None, bool]:
    """Those that the rule gave, why it stopped if it did, and whether that was a crash."""
    verdicts: list[Verdict] = []
    try:
        for verdict in active.run(manuscript, active.context):
            verdicts.append(verdict)
    except Exception as error:
        return verdicts, skipped_because(active.rule, error), not isinstance(error, CannotCheck)
    return verdicts, None, False


def _printable(verdict: Verdict) -> Verdict:
    related = tuple((seen, printable(message)) for seen, message in verdict.related)
    return verdict._replace(message=printable(verdict.message), related=related)


def _diagnostic(
    verdict: Verdict, judgement: Judgement, document: Document, related_to: set[Document]
) -> Diagnostic:
    active = judgement.active
    item = cast(Item | None, verdict.at)
    start, end = item.place.in_file() if item else _head_of(document)
    related = []
    for seen, message in verdict.related:
        place = cast(Item, seen).place
        other = place.occurrence.document
        related_to.add(other)
        related.append(Related(other.path, other.lines, *place.in_file(), message))
    has_fixes = verdict.fix is not None or verdict.suggestions or verdict.fixes
    fixes = judgement.fixes_of(verdict, item) if item and has_fixes else ()
    if verdict.rewrite:
        title, changes = verdict.rewrite
        edits = sorted(Edit(*cast(Item, seen).place.in_file(), text) for seen, text in changes)
        fixes = (Fix(tuple(edits), verdict.is_rewrite_safe, title, raw=True), *fixes)
    severity = active.severity
    if verdict.severity and not active.context.settings.rules[active.rule].has_set_severity:
        severity = verdict.severity
    if verdict.at_most != "error":
        severity = max(severity, verdict.at_most, key=SEVERITIES.index)
    return Diagnostic(
        start,
        end,
        active.rule,
        severity,
        verdict.message,
        fixes,
        tuple(related),
        verdict.is_summary or item is None,
        verdict.is_widespread,
    )


def _fixes_in_passage(verdict: Verdict, item: Item, active: Active) -> tuple[Fix, ...]:
    place = item.place
    mapped, start, end, source = place.mapped, place.start, place.end, place.occurrence.passage.source
    fixes = [replace(start, end, text, safe=False, raw=verdict.raw) for text in verdict.suggestions]
    if verdict.fix is not None:
        fixes.insert(0, replace(start, end, verdict.fix, raw=verdict.raw))
    fixes += shifted(verdict.fixes, start)
    if mapped:
        # Such a word may be the manuscript's own term, which is worth offering, but is not certain.
        if (
            fixes[0].safe
            and not active.writes_own_words
            and coins_a_word(fixes[0], mapped.block.text, active.context.settings)
        ):
            fixes[0] = fixes[0]._replace(safe=False)
        return vet_block_fixes(fixes, mapped, source)
    if isinstance(item.value, Fact) and not verdict.raw and source[start:end] != item.value.name:
        # A macro put the name together, so the range is its call.
        return ()
    return vet_source_fixes(fixes, place.occurrence.passage)


def _head_of(document: Document) -> tuple[int, int]:
    """Where a finding about the whole document goes."""
    if declared := next(document.facts("class"), None):
        return declared.start, declared.end
    # Not a comment of ours: a finding would move onto the comment that was written to silence it.
    openers = "|".join(map(re.escape, document.format.comment_openers)) or "(?!)"
    start = re.match(rf"(?:\s*+(?:{openers}) deskcheck-[^\r\n]*+)*+\s*+(\S[^\r\n]*)", document.text)
    return start.span(1) if start else (0, 0)
