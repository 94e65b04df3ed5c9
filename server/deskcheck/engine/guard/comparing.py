"""Runs the guard's rules on files and their old texts."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import replace
from pathlib import Path

from deskcheck.config.layers import Layer, RuleChange
from deskcheck.config.merging.settings import merge
from deskcheck.engine import Engine
from deskcheck.engine.allowing import Allowing
from deskcheck.engine.failures import printable, skipped_because
from deskcheck.engine.guard.alignment import Match, align
from deskcheck.engine.guard.paragraphs import paragraphs_of
from deskcheck.engine.guard.violations import Places, message_about, new_findings
from deskcheck.engine.reports import Diagnostic, Report, Skipped
from deskcheck.engine.suppression import suppress
from deskcheck.formats.document import Document
from deskcheck.model import Change, Context, OnRewording, Rewording, Rule, Settings, sentences
from deskcheck.model.revisions import GUARD, NEVER_ALLOWED

NEW_VIOLATION = "guard/new-violation"

_Measured = tuple[tuple[Rule, Change | Skipped], ...]


class Guard:
    """It may be asked again after each edit, and then measures only what has changed since."""

    def __init__(
        self,
        engine: Engine,
        old: Mapping[Path, str],
        allowed: Set[str] = frozenset(),
        *,
        is_quick: bool = False,
    ) -> None:
        """`old` has the old text of each file, under its present path. `is_quick` leaves out the slow measures."""
        self._engine, self._texts, self._allowed = engine, old, allowed
        self._measures = [
            (rule, check)
            for rule in engine.rules
            if rule.id.startswith(GUARD) and not (is_quick and rule.slow)
            for check in rule.checks
            if isinstance(check, OnRewording)
        ]
        self._allowing = Allowing()
        self._strict = merge(
            engine.rules, "", "en", [Layer(rules=dict.fromkeys(NEVER_ALLOWED, RuleChange()))]
        ).rules
        self._read_under: list[Settings] | None = None
        self._old: list[Report] = []
        self._measured: dict[tuple[Rewording, Settings], _Measured] = {}

    def check(self) -> list[Report]:
        """For each file, the guard's findings alone. A file that cannot be read has that finding."""
        reports, bases = self._read()
        if self._read_under != (under := [settings for _, settings in bases.values()]):
            self._old, self._read_under = self._read_old(), under
            reports, bases = self._read()
        old = [report for report in self._old if report.path in bases]
        new = [reports[path] for path in bases]
        matches = align(*([each for one in side for each in paragraphs_of(one)] for side in (old, new)))
        found: dict[Path, list[Diagnostic | Skipped]] = {path: [] for path in bases}
        known, self._measured = self._measured, {}
        for match in matches:
            for path, result in self._measure(match, bases, known):
                found[path].append(result)
        places = Places([match.new for match in matches])
        for path, finding in new_findings(old, new, matches):
            setting = bases[path][1].rules.get(NEW_VIOLATION)
            if setting and NEW_VIOLATION not in self._allowed:
                number = places.match_at(path, finding.start)
                before = _counterpart(matches[number], reports[path], finding) if number >= 0 else ""
                message = printable(message_about(finding, reports[path].lines, before))
                severity = finding.severity if _is_advice(finding, bases[path][1]) else setting.severity
                found[path].append(Diagnostic(finding.start, finding.end, NEW_VIOLATION, severity, message))
        return [
            self._engine.in_files(self._report(report, found[path], *bases[path]))
            if path in bases
            else report
            for path, report in reports.items()
        ]

    def _read(self) -> tuple[dict[Path, Report], dict[Path, tuple[Document, Settings]]]:
        reports = {path: self._engine.check(path).on_markup for path in self._texts}
        return reports, {path: basis for path in reports if (basis := self._engine.basis_of(path))}

    def _read_old(self) -> list[Report]:
        """In the place of the new text, so that it has the project's macros and settings."""
        files = self._engine.files
        buffers = {path: files.text(path) for path in self._texts if files.has_buffer(path)}
        try:
            for path, text in self._texts.items():
                files.set_buffer(path, text)
            return [self._engine.check(path).on_markup for path in self._texts]
        finally:
            for path in self._texts:
                if path in buffers:
                    files.set_buffer(path, buffers[path])
                else:
                    files.drop_buffer(path)

    def _measure(
        self,
        match: Match,
        bases: Mapping[Path, tuple[Document, Settings]],
        known: Mapping[tuple[Rewording, Settings], _Measured],
    ) -> Iterator[tuple[Path, Diagnostic | Skipped]]:
        home = (match.new or match.old)[0].path
        settings = bases[home][1]
        old, new = (tuple(block for each in side for block in each.blocks) for side in match[:2])
        key = (Rewording(old, new), settings)
        self._measured[key] = known[key] if key in known else tuple(self._run(*key))
        for rule, change in self._measured[key]:
            if isinstance(change, Skipped):
                yield home, change
                continue
            path, span = _place(change, match)
            severity = (self._strict if rule.id in NEVER_ALLOWED else settings.rules)[rule.id].severity
            yield path, Diagnostic(*span, rule.id, severity, printable(change.message))

    def _run(self, rewording: Rewording, settings: Settings) -> Iterator[tuple[Rule, Change | Skipped]]:
        for rule, check in self._measures:
            setting = (self._strict if rule.id in NEVER_ALLOWED else settings.rules).get(rule.id)
            if setting and rule.id not in self._allowed - NEVER_ALLOWED:
                try:
                    for change in check.run(rewording, Context(setting.options, settings)):
                        yield rule, change
                except Exception as error:
                    yield rule, skipped_because(rule.id, error)

    def _report(
        self, report: Report, results: list[Diagnostic | Skipped], document: Document, settings: Settings
    ) -> Report:
        skipped = [each for each in results if isinstance(each, Skipped)]
        found = list(dict.fromkeys(each for each in results if isinstance(each, Diagnostic)))
        kept = [each for each in found if each.rule not in NEVER_ALLOWED]
        if kept:
            kept = suppress(document, kept, self._engine.rules, ()).kept
            # An entry for all rules accepts a wording, not a change to it.
            allow = [entry for entry in settings.allow if entry.rules]
            kept, _ = self._allowing.divide(document.text, kept, allow, skipped)
        kept += (each for each in found if each.rule in NEVER_ALLOWED)
        kept.sort(key=lambda each: each[:5])
        if settings.message_language == "ja":
            kept = [each.in_japanese() for each in kept]
        reasons = tuple(dict.fromkeys(skipped))
        return replace(report, diagnostics=tuple(kept), skipped=reasons, hidden=(), silenced=(), unfolded=())


def _is_advice(finding: Diagnostic, settings: Settings) -> bool:
    """Advice does not become a reason to refuse a revision."""
    advisory = (rule.id for rule in settings.house_rules if rule.tier == "advisory")
    return finding.severity in ("info", "hint") or finding.rule in advisory


def _place(change: Change, match: Match) -> tuple[Path, tuple[int, int]]:
    for paragraph in match.new:
        for part in paragraph.parts:
            if part.mapped.block is change.block:
                return paragraph.path, part.span(change.start, change.end)
    if match.new:
        return match.new[0].path, match.new[0].parts[0].whole
    # Deleted text is shown where the paragraph that took its place begins.
    start = match.beside.parts[0].whole[0] if match.beside else 0
    return match.old[0].path, (start, start)


def _counterpart(match: Match, report: Report, finding: Diagnostic) -> str:
    """The old sentence that is most like the text around a finding."""
    around = report.text[max(finding.start - 40, 0) : finding.end + 40]
    pairs = {around[at : at + 3] for at in range(len(around))}
    texts = (
        block.text[sentence.start : sentence.end]
        for paragraph in match.old
        for block in paragraph.blocks
        for sentence in sentences(block)
    )
    return max(texts, key=lambda text: sum(pair in text for pair in pairs), default="")
