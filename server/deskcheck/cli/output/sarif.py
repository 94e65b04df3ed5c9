"""Findings in SARIF 2.1.0, for code scanning services."""

import os
import re
from pathlib import Path
from typing import Any, TextIO
from urllib.parse import quote

from deskcheck import __version__
from deskcheck.api import Diagnostic, Fix, Lines, Report
from deskcheck.api.pages import builtin_rules, house_page, hover_text
from deskcheck.api.results import Results
from deskcheck.api.values import Rule, ja, say, shown_path
from deskcheck.cli.speaking import said
from deskcheck.cli.terminal import write_json

Json = dict[str, Any]

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note", "hint": "note"}


def write(results: Results, stream: TextIO) -> None:
    # Two projects may mean different house rules by one id.
    known = {report.path: builtin_rules().with_house(report.house_rules) for report in results.reports}
    named = {
        (report.path, name): _rule(rule, known[report.path].group_of(rule))
        for report in results.reports
        for name in {*(each.rule for each in report.diagnostics), *(each.rule for each in report.skipped)}
        if (rule := known[report.path].get(name))
    }
    distinct = {repr(rule): rule for rule in named.values()}
    rules = [distinct[key] for key in sorted(distinct)]
    index_in = {key: rules.index(rule) for key, rule in named.items()}
    indexes = {rule["id"]: index for index, rule in enumerate(rules)}
    notifications = [
        {
            "level": "warning",
            "message": _message(said(say(f"Skipped {rule}: {reason}", f"未検査 {rule}: {ja(reason)}"))),
        }
        | ({"associatedRule": {"id": rule, "index": indexes[rule]}} if rule in indexes else {})
        for rule, reason in results.skipped
    ]
    run = {
        "tool": {"driver": {"name": "deskcheck", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": [
            _result(report, each, index_in[report.path, each.rule], fingerprint)
            for _, report, fingerprints in results.checked
            for each, fingerprint in zip(report.diagnostics, fingerprints, strict=True)
        ],
    }
    write_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, stream)


def _rule(rule: Rule, group: str) -> Json:
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": rule.why},
        "help": {
            "text": house_page(rule.house) if rule.house else f"{rule.why}\n\n{rule.how_to_fix}",
            "markdown": hover_text(rule),
        },
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
        "properties": {"tags": [group]},
    }


def _result(report: Report, diagnostic: Diagnostic, rule_index: int, fingerprint: str) -> Json:
    result = {
        "ruleId": diagnostic.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[diagnostic.severity],
        "message": _message(diagnostic.message),
        "locations": [_location(report.path, report.lines, diagnostic.start, diagnostic.end)],
        "partialFingerprints": {"deskcheck/v1": fingerprint},
        "properties": {"severity": diagnostic.severity},
    }
    if diagnostic.related:
        result["relatedLocations"] = [
            {"id": number, **_location(path, lines, start, end), "message": _message(message)}
            for number, (path, lines, start, end, message) in enumerate(diagnostic.related, 1)
        ]
    if diagnostic.fixes:
        result["fixes"] = [_fix(report, fix) for fix in dict.fromkeys(diagnostic.fixes)]
    return result


def _fix(report: Report, fix: Fix) -> Json:
    replacements = [
        {"deletedRegion": _region(report.lines, start, end), "insertedContent": {"text": text}}
        for start, end, text in sorted(fix.edits)
    ]
    return {
        "description": _message(fix.title),
        "artifactChanges": [{"artifactLocation": _artifact(report.path), "replacements": replacements}],
        "properties": {"safe": fix.safe},
    }


def _message(text: str) -> Json:
    """In SARIF, {0} is a placeholder and [text](target) is a link."""
    if "](" in text:
        text = re.sub(r"[\\\[\]]", r"\\\g<0>", text)
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _location(path: Path, lines: Lines, start: int, end: int) -> Json:
    return {"physicalLocation": {"artifactLocation": _artifact(path), "region": _region(lines, start, end)}}


def _artifact(path: Path) -> Json:
    name = shown_path(path)
    if os.path.isabs(name):  # On another drive.
        return {"uri": path.as_uri()}
    return {"uri": quote(os.fsencode(name)), "uriBaseId": "%SRCROOT%"}


def _region(lines: Lines, start: int, end: int) -> Json:
    (line, column), (end_line, end_column) = lines.position(start), lines.position(end)
    return {
        "startLine": line + 1,
        "startColumn": column + 1,
        "endLine": end_line + 1,
        "endColumn": end_column + 1,
    }
