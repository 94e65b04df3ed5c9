"""What is silenced and why, as `deskcheck suppressions --format json` gives it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from deskcheck.api.host import Host
from deskcheck.engine import Engine
from deskcheck.engine.comment_faults import INVALID
from deskcheck.engine.directives import Directive, directives_in
from deskcheck.engine.reports import Report
from deskcheck.engine.targets import find_targets, nothing_found
from deskcheck.model.settings import Allowance
from deskcheck.project.paths import shown_path

# From this many comments on one rule, a setting would serve better.
MANY_COMMENTS = 5
# From this many comments and entries of `allow` that silence its findings, a rule is contested.
_CONTESTED = 3
KINDS = ("comment", "allow", "baseline")


class Suppression(NamedTuple):
    kind: str
    path: str
    line: int
    # The comment's keyword, or the entry's text or pattern.
    text: str
    # None named: all.
    rules: Sequence[str]
    reason: str | None
    findings: int


def list_suppressions(names: Sequence[str], host: Host) -> dict[str, Any]:
    engine = Engine()
    reports = [engine.check(path) for path in find_targets(names, engine).files]
    if not reports:
        host.warn(nothing_found(names))
    comments = [each for report in reports for each in _comments(report)]
    listed = [*comments, *_allowances(engine, reports)]
    named = Counter(rule for each in comments for rule in set(each.rules))
    return {
        "suppressions": [each._asdict() for each in listed],
        "baseline": [{"path": shown_path(r.path), "findings": len(r.hidden)} for r in reports if r.hidden],
        "by_rule": _by_rule(reports),
        "missing_reasons": sum(each.reason is None for each in listed),
        "often_silenced": sorted(rule for rule, count in named.items() if count >= MANY_COMMENTS),
        "contested": _contested(reports),
        "problems": [
            {"path": shown_path(r.path), "line": r.lines.line_of(each.start) + 1, "message": each.message}
            for r in reports
            for each in r.diagnostics
            if each.rule in (INVALID, "invalid-config", "unreadable-file")
        ],
    }


def _comments(report: Report) -> Iterator[Suppression]:
    counts = Counter(by.start for _, by in report.silenced if isinstance(by, Directive))
    for offset, passage in report.on_markup.passages:
        for each in directives_in(passage):
            if each.action not in ("enable", "end", "unknown"):
                start = offset + each.start
                place = (
                    shown_path(report.path),
                    report.lines.line_of(report.span_in_file(start, start)[0]) + 1,
                )
                rules = [name.id for name in each.rules]
                yield Suppression("comment", *place, each.keyword, rules, each.reason or None, counts[start])


def _allowances(engine: Engine, reports: Sequence[Report]) -> Iterator[Suppression]:
    counts = Counter(by for report in reports for _, by in report.silenced if isinstance(by, Allowance))
    layers = (layer for report in reports for layer in engine.config.project(report.path).layers)
    for each in dict.fromkeys(entry for layer in layers for entry in layer.allow):
        place = shown_path(each.path), each.line
        yield Suppression("allow", *place, each.text or each.pattern, each.rules, each.reason, counts[each])


def _contested(reports: Sequence[Report]) -> list[dict[str, Any]]:
    """A comment counts against the rules that it really silences, whether it names them or not."""
    reasons: dict[str, dict[object, str | None]] = {}
    for report in reports:
        for found, by in report.silenced:
            place = by if isinstance(by, Allowance) else (report.path, by.start)
            reasons.setdefault(found.rule, {})[place] = by.reason or None
    return [
        {
            "rule": rule,
            "times": len(given),
            "reasons": [{"reason": text, "times": n} for text, n in Counter(given.values()).most_common()],
        }
        for rule, given in sorted(reasons.items())
        if len(given) >= _CONTESTED
    ]


def _by_rule(reports: Sequence[Report]) -> dict[str, dict[str, int]]:
    counts = Counter((each.rule, "baseline") for report in reports for each in report.hidden)
    for report in reports:
        counts.update((each.rule, KINDS[isinstance(by, Allowance)]) for each, by in report.silenced)
    return {rule: {kind: counts[rule, kind] for kind in KINDS} for rule, _ in sorted(counts)}
