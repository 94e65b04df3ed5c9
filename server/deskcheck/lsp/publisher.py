"""What the client is showing, file by file."""

import logging
from bisect import bisect_right
from collections.abc import Callable, Container, Sequence
from pathlib import Path
from typing import NamedTuple

from deskcheck.api import Diagnostic, Report
from deskcheck.api.pages import Registry
from deskcheck.api.values import NOT_RUN
from deskcheck.api.views import View
from deskcheck.lsp.buffers import CellView, Snapshot
from deskcheck.lsp.diagnostics import DiagnosticWriter
from deskcheck.lsp.uris import uri_beside


class ConfigFile(NamedTuple):
    """The deskcheck.toml in force for a file, or the one that would be."""

    path: Path
    # As on the disk; None if there is no such file yet.
    text: str | None


class Checked(NamedTuple):
    view: View
    # Those of the report's that are shown.
    diagnostics: tuple[Diagnostic, ...]
    # None for a file that is not open.
    snapshot: Snapshot | None
    config: ConfigFile | None

    @property
    def report(self) -> Report:
        return self.view.report


class Publisher:
    """The worker publishes; any thread may ask what was published."""

    def __init__(self, send: Callable[[str], None], rules: Registry, encoding: str) -> None:
        self._send = send
        self._checked: dict[Path, Checked] = {}
        self._uris: dict[Path, str] = {}
        # Those of them that came from the client.
        self._spelt: dict[Path, str] = {}
        # For each notebook that is open as cells, what each cell was last sent.
        self._in_cells: dict[Path, dict[str, tuple[int, str]]] = {}
        self.writer = DiagnosticWriter(rules, encoding, self.uri_of, self.cell_on)

    def latest(self, path: Path) -> Checked | None:
        return self._checked.get(path)

    def uri_of(self, path: Path) -> str:
        """As the client last spelt it, or else its folder."""
        return self._uris.get(path) or uri_beside(path, self._spelt.copy().items())

    def cell_on(self, path: Path, line: int) -> CellView | None:
        """If the file is a notebook that is open as cells."""
        checked = self._checked.get(path)
        return checked.snapshot.cell_on(line) if checked and checked.snapshot else None

    def publish(self, checked: Checked) -> None:
        """Sends nothing if the client has these findings for this version."""
        report, diagnostics, snapshot = checked.report, checked.diagnostics, checked.snapshot
        old, self._checked[report.path] = self._checked.get(report.path), checked
        if (
            old
            and old.snapshot is snapshot
            and old.report.text == report.text
            and old.diagnostics == diagnostics
            and old.report.house_rules == report.house_rules
        ):
            self._log_skipped(report, old)
            return
        old_uri = self._uris.get(report.path, "")
        if snapshot:
            self._spelt[report.path] = snapshot.uri
        uri = self._uris[report.path] = snapshot.uri if snapshot else self.uri_of(report.path)
        cells = snapshot.cells if snapshot else None
        if (
            old
            and old.diagnostics
            and (uri != old_uri or (cells is not None and report.path not in self._in_cells))
        ):
            self._send(self.writer.notification(old_uri, None))
        if cells is None:
            self._clear_cells(report.path)
        if cells is not None:
            self._publish_cells(checked, cells)
        elif snapshot or diagnostics or (old and old.diagnostics):
            array = self.writer.array(report.lines, diagnostics, report.house_rules)
            self._send(self.writer.notification(uri, snapshot.version if snapshot else None, array))
        self._log_skipped(report, old)

    def keep_only(self, paths: Container[Path]) -> None:
        for path in [path for path in self._checked if path not in paths]:
            old = self._checked.pop(path)
            if path in self._in_cells:
                self._clear_cells(path)
            elif old.diagnostics or old.snapshot:
                self._send(self.writer.notification(self.uri_of(path), None))
            self._uris.pop(path, None)
            self._spelt.pop(path, None)

    def _publish_cells(self, checked: Checked, cells: Sequence[CellView]) -> None:
        report, sent = checked.report, self._in_cells.get(checked.report.path, {})
        found: dict[str, list[Diagnostic]] = {cell.uri: [] for cell in cells}
        for each in checked.diagnostics if cells else ():
            found[cells[bisect_right(cells, each.start, key=lambda cell: cell.offset) - 1].uri].append(each)
        now = self._in_cells[report.path] = {}
        for uri, version, line, _, is_prose in cells:
            if is_prose or found[uri]:
                array = (
                    self.writer.array(report.lines, found[uri], report.house_rules, line)
                    if found[uri]
                    else "[]"
                )
                now[uri] = version, array
                if sent.get(uri) != now[uri]:
                    self._send(self.writer.notification(uri, version, array))
        for uri in sent.keys() - now.keys():
            self._send(self.writer.notification(uri, None))

    def _clear_cells(self, path: Path) -> None:
        for uri in self._in_cells.pop(path, ()):
            self._send(self.writer.notification(uri, None))

    def _log_skipped(self, report: Report, old: Checked | None) -> None:
        if not old or old.report.skipped != report.skipped:
            for rule, reason in report.skipped:
                logging.getLogger("deskcheck").warning(NOT_RUN, rule, reason)
