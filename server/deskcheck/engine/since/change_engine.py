"""An engine whose reports hold only what a change brought."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from deskcheck.config.store import Selection
from deskcheck.engine.engine import Engine
from deskcheck.engine.plans import Plan
from deskcheck.engine.reports import Diagnostic, Report
from deskcheck.engine.since.comparing import Comparison
from deskcheck.formats.document import Document
from deskcheck.model.limits import LIMIT_EXCEEDED
from deskcheck.project.past import Base
from deskcheck.records import replace

if TYPE_CHECKING:
    from deskcheck.engine.hiders import Hiders


class ChangeEngine(Engine):
    def __init__(self, selection: Selection, base: Base) -> None:
        super().__init__(selection)
        self._base = base
        self._comparison: Comparison | None = None

    @property
    def comparison(self) -> Comparison:
        if self._comparison is None:
            self._comparison = Comparison(self, self._base)
        return self._comparison

    def compare_afresh(self) -> None:
        """For when the disk has changed, and with it perhaps the settings or what counts as renamed."""
        self._comparison = Comparison(self, self._base)
        self._checked.clear()

    def check(self, path: Path) -> Report:
        past = self.comparison.past
        report = super().check(path)
        if report.diagnostics and self.basis_of(path) is None:
            report = replace(report, diagnostics=self._new_in_unread(report))
        if past.failure:
            raise past.failure
        return report

    def _new_in_unread(self, report: Report) -> tuple[Diagnostic, ...]:
        """For a config file, or one that cannot be read."""
        path, past = report.path, self.comparison.past
        if report.format != "config":
            return () if past.is_unchanged(path) and past.is_file(path) else report.diagnostics
        old = self.comparison.engine.check(path).diagnostics if past.is_file(path) else ()
        spare = Counter(each.message for each in old)
        new = []
        for each in report.diagnostics:
            spare[each.message] -= 1
            # Under broken settings, no other result can be trusted.
            if each.severity == "error" or spare[each.message] < 0:
                new.append(each)
        return tuple(new)

    def _divide(
        self,
        document: Document,
        plan: Plan,
        found: list[Diagnostic],
        kept: list[Diagnostic],
        hiders: "Hiders",
    ) -> tuple[list[Diagnostic], list[Diagnostic]]:
        if not kept:
            return [], []
        is_same = self.comparison.old_text(document.path) == document.text
        if is_same and self._need_only_their_text(document, plan, kept):
            return [], []
        news = {
            # The part of a changed file that lies beyond a limit may hold anything.
            id(each): each if each.rule == LIMIT_EXCEEDED and not is_same else new
            for each, new in zip(kept, self.comparison.news_in(document, kept), strict=True)
        }
        if not any(news.values()):
            return [], []
        # The old ones go first, lest the baseline's entry for one of them hide a new copy of it.
        old_first = sorted(kept, key=lambda each: news[id(each)] is not None)
        shown, hidden = (
            sorted((new for each in some if (new := news[id(each)])), key=lambda each: each[:3])
            for some in super()._divide(document, plan, found, old_first, hiders)
        )
        return shown, hidden

    def _need_only_their_text(self, document: Document, plan: Plan, findings: list[Diagnostic]) -> bool:
        old_format = self.files.format(self.comparison.moves.old_name(document.path))
        local = plan.ids - {each.rule for each in plan.on_manuscript}
        is_alone = document.format.stands_alone and document.format == old_format
        return is_alone and all(each.rule in local and "suppression" not in each.rule for each in findings)
