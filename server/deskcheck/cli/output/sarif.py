"""Findings in SARIF 2.1.0, for code scanning services."""

import json
import os
import re
import sys
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TextIO
from urllib.parse import quote

from deskcheck import __version__
from deskcheck.api import SEVERITIES, Diagnostic, Fix, Lines, Report
from deskcheck.api.pages import builtin_rules, house_page, hover_text
from deskcheck.api.results import Results
from deskcheck.api.values import Rule, ja, say, shown_path
from deskcheck.cli.output.line_hashes import line_hashes
from deskcheck.cli.speaking import said
from deskcheck.cli.terminal import complain, write_json

Json = dict[str, Any]

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note", "hint": "note"}
# GitHub refuses a file that passes any of these. Its other limits, on runs, rules and tags, are out of reach.
_MOST_RESULTS, _MOST_LOCATIONS, _MOST_BYTES, _LONGEST_DESCRIPTION = 25_000, 1_000, 10**7, 1_024


class _Found(NamedTuple):
    report: Report
    diagnostic: Diagnostic
    fingerprints: dict[str, str]


def write(results: Results, stream: TextIO) -> None:
    found = [each for _, report, ours in results.checked for each in _found_in(report, ours)]
    gravest = sorted(range(len(found)), key=lambda at: SEVERITIES.index(found[at].diagnostic.severity))
    count = min(len(found), _MOST_RESULTS)
    while True:
        notice = _left_out([found[at] for at in gravest[count:]], count) if count < len(found) else None
        log = _log(results, [found[at] for at in sorted(gravest[:count])], notice)
        if not count or (size := _upload_size(log)) <= _MOST_BYTES:
            break
        count = count * _MOST_BYTES // size * 9 // 10
    write_json(log, stream)
    if notice and stream is not sys.stderr:
        complain(notice)


def _found_in(report: Report, ours: Sequence[str]) -> Iterator[_Found]:
    lines = [report.lines.line_of(each.start) for each in report.diagnostics]
    hashes = line_hashes(report.path, report.text, set(lines)) if lines else {}
    for diagnostic, fingerprint, line in zip(report.diagnostics, ours, lines, strict=True):
        githubs = {"primaryLocationLineHash": hashes[line]} if line in hashes else {}
        yield _Found(report, diagnostic, {"deskcheck/v1": fingerprint, **githubs})


def _left_out(left: Sequence[_Found], kept: int) -> str:
    counts = Counter(each.diagnostic.severity for each in left)
    kinds = ", ".join(f"{severity}: {count:,}" for severity, count in counts.items())
    return say(
        f"GitHub refuses a larger SARIF file, so this one holds the {kept:,} gravest findings and leaves out "
        f"{len(left):,} ({kinds}). `--format json` prints them all.",
        f"GitHub が受け付ける SARIF の上限を超えるため、重大な順に {kept:,} 件を出力し、{len(left):,} 件"
        f"（{kinds}）を省きました。`--format json` ならすべて出力します。",
    )


def _upload_size(log: Json) -> int:
    """GitHub's action writes the log again without white space, and compresses that."""
    data = json.dumps(log, separators=(",", ":")).encode()
    return len(data) if len(data) <= _MOST_BYTES else len(zlib.compress(data))


def _log(results: Results, found: Sequence[_Found], notice: str | None) -> Json:
    # Two projects may mean different house rules by one id.
    known = {report.path: builtin_rules().with_house(report.house_rules) for report in results.reports}
    names = {(each.report.path, each.diagnostic.rule) for each in found}
    names |= {(report.path, each.rule) for report in results.reports for each in report.skipped}
    named = {
        (path, name): _rule(rule, known[path].group_of(rule))
        for path, name in names
        if (rule := known[path].get(name))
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
    if notice:
        notifications.append({"level": "warning", "message": _message(said(notice))})
    run = {
        "tool": {"driver": {"name": "deskcheck", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": [
            _result(report, each, index_in[report.path, each.rule], fingerprints)
            for report, each, fingerprints in found
        ],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(rule: Rule, group: str) -> Json:
    return {
        "id": rule.id,
        "shortDescription": {"text": _shortened(rule.summary)},
        "fullDescription": {"text": _shortened(rule.why)},
        "help": {
            "text": house_page(rule.house) if rule.house else f"{rule.why}\n\n{rule.how_to_fix}",
            "markdown": hover_text(rule),
        },
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
        "properties": {"tags": [group]},
    }


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_DESCRIPTION else f"{text[: _LONGEST_DESCRIPTION - 1]}…"


def _result(report: Report, diagnostic: Diagnostic, rule_index: int, fingerprints: dict[str, str]) -> Json:
    related = diagnostic.related[: _MOST_LOCATIONS - 1]
    result: Json = {
        "ruleId": diagnostic.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[diagnostic.severity],
        "message": _message(diagnostic.message),
        "locations": [_location(report.path, report.lines, diagnostic.start, diagnostic.end)],
        "partialFingerprints": fingerprints,
        "properties": {"severity": diagnostic.severity},
    }
    if left_out := len(diagnostic.related) - len(related):
        result["properties"]["relatedLocationsLeftOut"] = left_out
    if related:
        result["relatedLocations"] = [
            {"id": number, **_location(path, lines, start, end), "message": _message(message)}
            for number, (path, lines, start, end, message) in enumerate(related, 1)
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
