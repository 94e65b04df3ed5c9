"""What a run of `lint` or `guard` gives."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from deskcheck.engine.reports import Report, Skipped
from deskcheck.model import SEVERITIES, Language
from deskcheck.records import replace


class Checked(NamedTuple):
    # As the run is judged, and as it is printed.
    report: Report
    shown: Report
    # For SARIF: one for each diagnostic shown, if they were asked for.
    fingerprints: Sequence[str] = ()


def as_checked(report: Report, fingerprints: Sequence[str], show_baseline: bool = False) -> Checked:
    """`fingerprints` are those of the report's diagnostics, and then of its hidden ones."""
    if not (show_baseline and report.hidden):
        return Checked(report, report, fingerprints[: len(report.diagnostics)])
    # Without their fixes, as `--fix` leaves them alone.
    found = [*report.diagnostics, *(each._replace(fixes=()) for each in report.hidden)]
    order = sorted(range(len(found)), key=lambda index: found[index][:3])
    shown = replace(report, diagnostics=tuple(found[index] for index in order), hidden=())
    return Checked(report, shown, fingerprints and [fingerprints[index] for index in order])


class Results(NamedTuple):
    # In the order of their paths.
    checked: Sequence[Checked]
    # The files that `--fix` changed, and how many it could not write.
    fixed: Sequence[Path] = ()
    unwritten: int = 0
    # The lines that `--diff` asked for.
    diff: Sequence[str] | None = None
    # The same in each file's own bytes, for `patch` to apply.
    patch: bytes = b""
    # What `--fix` made of standard input.
    fixed_input: bytes | None = None
    # What was skipped of the folders, besides what the reports say.
    passed_over: Sequence[Skipped] = ()

    @property
    def reports(self) -> list[Report]:
        return [each.shown for each in self.checked]

    @property
    def language(self) -> Language | None:
        """That of most files' messages."""
        languages = [each.report.message_language for each in self.checked]
        return max(dict.fromkeys(languages), key=languages.count, default=None)

    @property
    def hidden(self) -> int:
        """How many findings the baseline hides."""
        return sum(len(report.hidden) for report in self.reports)

    @property
    def skipped(self) -> list[Skipped]:
        return sorted(
            {*self.passed_over, *(skipped for report in self.reports for skipped in report.skipped)}
        )

    def has_findings_from(self, severity: str) -> bool:
        """At that severity or a graver one. There are none from "never"."""
        failing = SEVERITIES[: SEVERITIES.index(severity) + 1] if severity in SEVERITIES else ()
        return any(found.severity in failing for each in self.checked for found in each.report.diagnostics)
