"""Carries the findings on a notebook's joined cells to the characters of its file."""

from collections.abc import Iterable
from pathlib import Path

from deskcheck.engine.reports import Diagnostic, Related, Report
from deskcheck.formats.markdown.notebook.file import Notebook
from deskcheck.model import Fix
from deskcheck.project.files import Files
from deskcheck.records import replace


class Carrier:
    """It gives the same object for as long as a report and the files that it points into are the same."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._last: dict[Path, tuple[Report, dict[Path, Notebook | None], Report]] = {}

    def carried(self, report: Report) -> Report:
        last = self._last.get(report.path)
        if last and last[0] is report and all(self._files.notebook(at) is was for at, was in last[1].items()):
            return last[2]
        found = (
            *report.diagnostics,
            *report.hidden,
            *report.unfolded,
            *(each for each, _ in report.silenced),
        )
        paths = {report.path, *(place.path for each in found for place in each.related)}
        notebooks = {path: self._files.notebook(path) for path in paths}
        carried = _carried(report, notebooks) if any(notebooks.values()) else report
        self._last[report.path] = report, notebooks, carried
        return carried


def _carried(report: Report, notebooks: dict[Path, Notebook | None]) -> Report:
    own = notebooks[report.path]

    def place(related: Related) -> Related:
        if (notebook := notebooks[related.path]) is None:
            return related
        return Related(related.path, notebook.lines, *notebook.span_in_file(*related[2:4]), related.message)

    def finding(found: Diagnostic) -> Diagnostic:
        found = found._replace(related=tuple(map(place, found.related)))
        if own is None:
            return found
        start, end = own.span_in_file(found.start, found.end)
        return found._replace(start=start, end=end, fixes=tuple(_fixes(found.fixes, own)))

    carried = replace(
        report,
        diagnostics=tuple(map(finding, report.diagnostics)),
        hidden=tuple(map(finding, report.hidden)),
        unfolded=tuple(map(finding, report.unfolded)),
        silenced=tuple((finding(found), by) for found, by in report.silenced),
    )
    return replace(carried, lines=own.lines, passages=(), notebook=own, on_cells=report) if own else carried


def _fixes(fixes: Iterable[Fix], notebook: Notebook) -> Iterable[Fix]:
    for fix in fixes:
        edits = tuple(filter(None, map(notebook.edit_in_file, fix.edits)))
        if len(edits) == len(fix.edits):
            yield fix._replace(edits=edits)
