"""The block and source scopes: rules that see one block or one passage."""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import compress
from operator import attrgetter
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from deskcheck.engine.failures import printable, skipped_because
from deskcheck.engine.reports import Diagnostic, Skipped
from deskcheck.engine.vetting import coins_a_word, vet_block_fixes, vet_source_fixes
from deskcheck.formats.differences import differences
from deskcheck.formats.document import Document, Occurrence
from deskcheck.model import Block, Context, Finding, Passage, Severity, shifted
from deskcheck.model.languages import language_of_block

Unit = Block | Passage


class Active(NamedTuple):
    """One check of a rule that is in force, with all that it needs to run."""

    rule: str
    run: Callable[[Any, Context], Iterable[Any]]
    context: Context
    severity: Severity
    # Checks run in this order, whenever their rules woke.
    rank: int
    is_deferred: bool = False
    reads_any_language: bool = False
    # Its fixes write what the user has set, which need be in no dictionary.
    writes_own_words: bool = False


class _Raw(NamedTuple):
    rule: str
    severity: Severity
    finding: Finding


# What the checks said of one unit.
Outcome = tuple[_Raw | Skipped, ...]
# A diagnostic's offsets are in its passage here.
Results = tuple[Diagnostic | Skipped, ...]

by_rank = attrgetter("rank")


class LocalChecks:
    """Some checks, with the results that they have given."""

    def __init__(self) -> None:
        self.ids: set[str] = set()
        # Rises whenever an outcome is handed in from elsewhere.
        self.outcomes_taken = 0
        self.preparations: list[tuple[Callable[[Sequence[Block], Context], object], Context]] = []
        self._on_blocks: list[Active] = []
        self._on_english_blocks: list[Active] = []
        self._on_foreign_blocks: list[Active] = []
        self._on_source: list[Active] = []
        self._outcomes: WeakKeyDictionary[Unit, Outcome] = WeakKeyDictionary()
        self._by_passage: WeakKeyDictionary[Passage, Results] = WeakKeyDictionary()

    def add_on_block(self, active: Active, *, needs_japanese: bool) -> None:
        self.ids.add(active.rule)
        insort(self._on_blocks, active, key=by_rank)
        if active.reads_any_language:
            insort(self._on_foreign_blocks, active, key=by_rank)
        if not needs_japanese:
            insort(self._on_english_blocks, active, key=by_rank)

    def add_on_source(self, active: Active) -> None:
        self.ids.add(active.rule)
        insort(self._on_source, active, key=by_rank)

    def checks_for(self, unit: Unit) -> Sequence[Active]:
        if isinstance(unit, Passage):
            return self._on_source
        if language_of_block(unit):
            return self._on_foreign_blocks
        return self._on_blocks if unit.japanese_characters else self._on_english_blocks

    def results(self, passage: Passage) -> Results:
        """Runs whatever has not run yet."""
        results = self._by_passage.get(passage)
        if results is None:
            results = self._by_passage[passage] = tuple(_in_passage(passage, self._outcome))
        return results

    def results_so_far(self, passage: Passage) -> Results:
        """Runs nothing."""
        if passage in self._by_passage or not self.unchecked_in(passage):
            return self.results(passage)
        return tuple(_in_passage(passage, lambda unit: self._outcomes.get(unit, ())))

    def unchecked_in(self, passage: Passage) -> list[Unit]:
        if passage in self._by_passage:
            return []
        units: list[Unit] = [passage, *(mapped.block for mapped in passage.blocks)]
        return [unit for unit in units if unit not in self._outcomes and self.checks_for(unit)]

    def take(self, unit: Unit, outcome: Outcome) -> None:
        self._outcomes[unit] = outcome
        self.outcomes_taken += 1

    def _outcome(self, unit: Unit) -> Outcome:
        outcome = self._outcomes.get(unit)
        if outcome is None:
            outcome = run_checks(self.checks_for(unit), unit)
            # A passage's results are kept as a whole.
            if isinstance(unit, Block):
                self._outcomes[unit] = outcome
        return outcome


def run_checks(checks: Sequence[Active], unit: Unit) -> Outcome:
    length = len(unit.source if isinstance(unit, Passage) else unit.text)
    results: list[_Raw | Skipped] = []
    for rule, run, context, severity, _, _, _, writes_own_words in checks:
        try:
            for finding in run(unit, context):
                if not 0 <= finding.start <= finding.end <= length:
                    raise ValueError(f"the range {finding.start}-{finding.end} is outside the text")
                if finding.fixes and isinstance(unit, Block) and not writes_own_words:
                    fixes = (
                        fix for fix in finding.fixes if not coins_a_word(fix, unit.text, context.settings)
                    )
                    finding = finding._replace(fixes=tuple(fixes))
                results.append(_Raw(rule, severity, finding._replace(message=printable(finding.message))))
        except Exception as error:
            results.append(skipped_because(rule, error))
    return tuple(results)


def _in_passage(passage: Passage, outcome_of: Callable[[Unit], Outcome]) -> Iterator[Diagnostic | Skipped]:
    for raw in outcome_of(passage):
        if isinstance(raw, Skipped):
            yield raw
            continue
        start, end, message, fixes = raw.finding
        yield Diagnostic(start, end, raw.rule, raw.severity, message, vet_source_fixes(fixes, passage))
    for mapped in passage.blocks:
        for raw in outcome_of(mapped.block):
            if isinstance(raw, Skipped):
                yield raw
                continue
            start, end, message, fixes = raw.finding
            fixes = vet_block_fixes(fixes, mapped, passage.source)
            yield Diagnostic(*mapped.source_span(start, end), raw.rule, raw.severity, message, fixes)


class LocalFindings:
    """One file's results, kept in step with its passages."""

    def __init__(self, checks: LocalChecks, document: Document) -> None:
        # The index of the passage that changed last.
        self.last_edit = 0
        self._checks = checks
        self._document = document
        self._occurrences: list[Occurrence] = []
        self._results: list[Results] = []

    def new_passages(self) -> Iterator[Passage]:
        """Those that `collect` has not seen."""
        return added_passages(self._occurrences, self._document.occurrences)

    def collect(self, diagnostics: list[Diagnostic], skipped: list[Skipped]) -> None:
        occurrences = self._document.occurrences
        for prepare, context in self._checks.preparations:
            blocks = (mapped.block for passage in self.new_passages() for mapped in passage.blocks)
            # The check itself meets the same failure, and tells of it.
            with suppress(Exception):
                prepare([block for block in blocks if not language_of_block(block)], context)
        for first, last, added in differences(self._occurrences, occurrences):
            self._results[first:last] = [self._checks.results(occurrences[index].passage) for index in added]
            self.last_edit = first
        self._occurrences = occurrences
        add_in_file(occurrences, self._results, diagnostics, skipped)


def added_passages(old: list[Occurrence], new: list[Occurrence]) -> Iterator[Passage]:
    for _, _, added in differences(old, new):
        yield from (new[index].passage for index in added)


def add_in_file(
    occurrences: list[Occurrence], each: list[Results], diagnostics: list[Diagnostic], skipped: list[Skipped]
) -> None:
    for occurrence, results in zip(compress(occurrences, each), filter(None, each), strict=True):
        offset = occurrence.start
        for result in results:
            if isinstance(result, Skipped):
                skipped.append(result)
            else:
                start, end, rule, severity, message, fixes, _, _, _ = result
                moved = shifted(fixes, offset)
                diagnostics.append(Diagnostic(start + offset, end + offset, rule, severity, message, moved))
