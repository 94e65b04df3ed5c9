"""Findings as LSP diagnostics. They go straight to JSON, as this runs for each on every keystroke."""

import json
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path

from deskcheck.api import SEVERITIES, Diagnostic, Lines, Related, Severity
from deskcheck.api.pages import HouseRule, Registry, page_path
from deskcheck.lsp.buffers import CellView
from deskcheck.lsp.positions import Positions

SOURCE = "deskcheck"


class DiagnosticWriter:
    def __init__(
        self,
        rules: Registry,
        encoding: str,
        uri_of: Callable[[Path], str],
        cell_on: Callable[[Path, int], CellView | None],
    ) -> None:
        self._rules = rules
        self._encoding = encoding
        self._uri_of, self._cell_on = uri_of, cell_on
        self._page_uri = cache(self._find_page_uri)
        self._description = lru_cache(maxsize=2**12)(self._describe)

    def notification(self, uri: str, version: int | None, array: str = "[]") -> str:
        numbered = "" if version is None else f'"version":{version},'
        return (
            '{"jsonrpc":"2.0","method":"textDocument/publishDiagnostics",'
            f'"params":{{"uri":{json.dumps(uri)},{numbered}"diagnostics":{array}}}}}'
        )

    def array(
        self,
        lines: Lines,
        diagnostics: Iterable[Diagnostic],
        house_rules: Iterable[HouseRule] = (),
        top: int = 0,
    ) -> str:
        """`top` is the line from which lines are counted, as in a notebook's cell."""
        homes = {rule.id: rule.path for rule in house_rules}
        positions, description = Positions(lines, self._encoding), self._description
        written = [
            f'{{"range":{_range(positions, found.start, found.end, top)},'
            f"{description(found.rule, found.severity, found.message, homes.get(found.rule))}"
            f"{self._related(found.related) if found.related else ''}}}"
            for found in diagnostics
        ]
        return f"[{','.join(written)}]"

    def _describe(self, rule_id: str, severity: Severity, message: str, home: Path | None) -> str:
        """`home` is the file that defines a house rule."""
        members = {
            "severity": SEVERITIES.index(severity) + 1,
            "source": SOURCE,
            "code": rule_id,
            "message": message,
        }
        page = home.as_uri() if home else self._page_uri(rule_id)
        link = {"codeDescription": {"href": page}} if page else {}
        return json.dumps({**members, **link}, separators=(",", ":"))[1:-1]

    def _find_page_uri(self, rule_id: str) -> str | None:
        rule = self._rules.get(rule_id)
        try:
            return page_path(rule).as_uri() if rule else None
        except OSError:
            # A finding without its link is better than none.
            return None

    def _related(self, related: Iterable[Related]) -> str:
        written = []
        for place in related:
            cell = self._cell_on(place.path, place.lines.line_of(place.start))
            uri, top = (cell.uri, cell.line) if cell else (self._uri_of(place.path), 0)
            written.append(
                f'{{"location":{{"uri":{json.dumps(uri)},'
                f'"range":{_range(Positions(place.lines, self._encoding), place.start, place.end, top)}}},'
                f'"message":{json.dumps(place.message)}}}'
            )
        return f',"relatedInformation":[{",".join(written)}]'


def _range(positions: Positions, start: int, end: int, top: int) -> str:
    line, column = positions.line_and_column(start)
    end_line, end_column = positions.line_and_column(end)
    return (
        f'{{"start":{{"line":{line - top},"character":{column}}},'
        f'"end":{{"line":{end_line - top},"character":{end_column}}}}}'
    )
