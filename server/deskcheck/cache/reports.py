"""A file's findings as JSON, and back. The file's text is not kept: it is read again."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from deskcheck.engine.reports import FOREIGN_TEXT, UNREAD_FORMAT, Diagnostic, Related, Report, Skipped
from deskcheck.formats.detect import format_named
from deskcheck.formats.lines import Lines
from deskcheck.model import Edit, Fix, ja, say, untranslated


def is_worth_keeping(report: Report) -> bool:
    """A check may be skipped, or a file unreadable, for a passing reason such as a time limit."""
    return all(each.rule in (FOREIGN_TEXT, UNREAD_FORMAT) for each in report.skipped) and all(
        each.rule != "unreadable-file" for each in report.diagnostics
    )


def as_json(report: Report) -> list[Any]:
    """Its messages are in its language already."""
    shown, hidden = (
        [_finding_as_json(each) for each in some] for some in (report.diagnostics, report.hidden)
    )
    return [
        report.format,
        report.message_language,
        shown,
        hidden,
        [[rule, reason, ja(reason)] for rule, reason in report.skipped],
    ]


def from_json(path: Path, kept: list[Any], lines_of: Callable[[str], Lines]) -> Report:
    format, language, shown, hidden, skipped = kept
    return Report(
        path,
        format_named(format),
        lines_of(str(path)) if shown or hidden else Lines(""),
        tuple(_finding(each, lines_of) for each in shown),
        tuple(Skipped(rule, say(*reason)) for rule, *reason in skipped),
        hidden=tuple(_finding(each, lines_of) for each in hidden),
        message_language=language,
    )


def _finding_as_json(found: Diagnostic) -> list[Any]:
    related = [[str(each.path), each.start, each.end, each.message] for each in found.related]
    return [*found[:6], related, found.is_summary]


def _finding(kept: list[Any], lines_of: Callable[[str], Lines]) -> Diagnostic:
    start, end, rule, severity, message, fixes, related, is_summary = kept
    return Diagnostic(
        start,
        end,
        rule,
        severity,
        untranslated(message),
        tuple(
            Fix(tuple(Edit(*edit) for edit in edits), safe, untranslated(title), raw)
            for edits, safe, title, raw in fixes
        ),
        tuple(
            Related(Path(at), lines_of(at), first, last, untranslated(text))
            for at, first, last, text in related
        ),
        is_summary,
    )
