"""A file's last report, what it was made from, and whether it still stands."""

from typing import TYPE_CHECKING, NamedTuple

from deskcheck.engine.foreign import ForeignText
from deskcheck.engine.judging import Judge
from deskcheck.engine.local import LocalFindings, add_in_file
from deskcheck.engine.plans import Plan
from deskcheck.engine.reports import Diagnostic, Report, Skipped
from deskcheck.formats.document import Document
from deskcheck.project.assembly import Assembly
from deskcheck.records import field, record

if TYPE_CHECKING:
    from deskcheck.engine.hiders import Hiders


class Basis(NamedTuple):
    document: Document
    plan: Plan
    local: LocalFindings
    judge: Judge
    foreign: ForeignText
    home: Assembly


@record(eq=False)
class Checked:
    """A file's last report, and what it was made from."""

    report: Report
    inputs: tuple[object, ...]
    basis: Basis | None = None
    related: list[tuple[Document, int]] = field(default_factory=list)
    baselines: object = None
    hiders: "Hiders" = field(default_factory=list)

    @property
    def is_pending(self) -> bool:
        return bool(self.report.pending)

    @property
    def judged_in(self) -> tuple[Judge, Assembly] | None:
        return (self.basis.judge, self.basis.home) if self.basis else None

    def is_current(self) -> bool:
        basis = self.basis
        inputs = inputs_of(basis.document, basis.plan, basis.judge, self.baselines) if basis else None
        return self.inputs == inputs and self.holds()

    def holds(self) -> bool:
        is_unedited = all(other.revision == seen for other, seen in self.related)
        return is_unedited and all(hider.holds() for hider in self.hiders)


def inputs_of(document: Document, plan: Plan, judge: Judge, baselines: object) -> tuple[object, ...]:
    slow = judge.pending, plan.deferred.outcomes_taken
    return document, document.revision, judge, judge.changes[document.path], judge.skipped, baselines, slow


def collect_deferred(basis: Basis, diagnostics: list[Diagnostic], skipped: list[Skipped]) -> set[str]:
    """Adds what the slow block and source rules have found so far, and returns those that are not through."""
    checks, document = basis.plan.deferred, basis.document
    if not checks.ids:
        return set()
    passages = document.reading.passages
    add_in_file(document.occurrences, list(map(checks.results_so_far, passages)), diagnostics, skipped)
    return checks.ids if any(map(checks.unchecked_in, passages)) else set()
