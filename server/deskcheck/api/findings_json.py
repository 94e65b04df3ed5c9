"""Findings as data for programs: `--format json`, and the MCP server."""

from collections.abc import Iterable
from typing import Any

from deskcheck.api.cells import cell_finder
from deskcheck.api.results import Results
from deskcheck.engine.reports import Diagnostic, Skipped
from deskcheck.formats.lines import Lines
from deskcheck.model import Fix, Language, in_language
from deskcheck.project.paths import shown_path


def as_json(results: Results) -> dict[str, Any]:
    findings = []
    for report in results.reports:
        path, cell_at = shown_path(report.path), cell_finder(report)
        for diagnostic in report.diagnostics:
            findings.append(_finding(path, report.lines, diagnostic))
            if cell := cell_at(diagnostic.start):
                findings[-1] |= {"cell": cell[0], "cell_line": cell[1]}
    return {
        "findings": findings,
        "skipped": skipped_as_json(results.skipped, results.language or "en"),
        "hidden": results.hidden,
        "files": [shown_path(report.path) for report in results.reports],
    }


def skipped_as_json(skipped: Iterable[Skipped], language: Language = "en") -> list[dict[str, str]]:
    return [{"rule": rule, "reason": in_language(reason, language)} for rule, reason in skipped]


def _finding(path: str, lines: Lines, diagnostic: Diagnostic) -> dict[str, object]:
    return {
        **range_as_json(path, lines, diagnostic.start, diagnostic.end),
        "text": lines.text[diagnostic.start : diagnostic.end],
        "rule": diagnostic.rule,
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        "fixable": any(fix.safe for fix in diagnostic.fixes),
        "fixes": [_fix(path, lines, fix) for fix in dict.fromkeys(diagnostic.fixes)],
        "related": [
            {
                **range_as_json(shown_path(each.path), each.lines, each.start, each.end),
                "message": each.message,
            }
            for each in diagnostic.related
        ],
    }


def _fix(path: str, lines: Lines, fix: Fix) -> dict[str, object]:
    edits = [
        {**range_as_json(path, lines, start, end), "text": text} for start, end, text in sorted(fix.edits)
    ]
    return {"title": fix.title, "safe": fix.safe, "edits": edits}


def range_as_json(path: str, lines: Lines, start: int, end: int) -> dict[str, object]:
    (line, column), (end_line, end_column) = lines.position(start), lines.position(end)
    return {
        "path": path,
        "line": line + 1,
        "column": column + 1,
        "end_line": end_line + 1,
        "end_column": end_column + 1,
    }
