"""What `deskcheck suppressions` prints."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from deskcheck.cli.targets import find_targets, nothing_found
from deskcheck.cli.terminal import complain, counted, harmless, shown_path, write_json
from deskcheck.engine import Engine
from deskcheck.engine.comment_faults import INVALID
from deskcheck.engine.directives import Directive, directives_in
from deskcheck.engine.reports import Report
from deskcheck.model.settings import Allowance

# From this many comments on one rule, a setting would serve better.
_MANY = 5
# From this many comments and entries of `allow` that silence its findings, a rule is contested.
_CONTESTED = 3
_KINDS = ("comment", "allow", "baseline")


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


def list_silenced(names: Sequence[str], *, as_json: bool) -> None:
    engine = Engine()
    reports = [engine.check(path) for path in find_targets(names, engine).files]
    if not reports:
        complain(nothing_found(names))
    comments = [each for report in reports for each in _comments(report)]
    listed = [*comments, *_allowances(engine, reports)]
    named = Counter(rule for each in comments for rule in set(each.rules))
    document = {
        "suppressions": [each._asdict() for each in listed],
        "baseline": [{"path": shown_path(r.path), "findings": len(r.hidden)} for r in reports if r.hidden],
        "by_rule": _by_rule(reports),
        "missing_reasons": sum(each.reason is None for each in listed),
        "often_silenced": sorted(rule for rule, count in named.items() if count >= _MANY),
        "contested": _contested(reports),
        "problems": [
            {"path": shown_path(r.path), "line": r.lines.line_of(each.start) + 1, "message": each.message}
            for r in reports
            for each in r.diagnostics
            if each.rule in (INVALID, "invalid-config", "unreadable-file")
        ],
    }
    if as_json:
        write_json(document, sys.stdout)
    else:
        print("\n".join(map(harmless, _lines(listed, document))))


def _comments(report: Report) -> Iterator[Suppression]:
    counts = Counter(by.start for _, by in report.silenced if isinstance(by, Directive))
    for offset, passage in report.passages:
        for each in directives_in(passage):
            if each.action not in ("enable", "end", "unknown"):
                start = offset + each.start
                place = shown_path(report.path), report.lines.line_of(start) + 1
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
        counts.update((each.rule, _KINDS[isinstance(by, Allowance)]) for each, by in report.silenced)
    return {rule: {kind: counts[rule, kind] for kind in _KINDS} for rule, _ in sorted(counts)}


def _lines(listed: Sequence[Suppression], document: dict[str, Any]) -> Iterator[str]:
    for each in listed:
        what = f"allow “{each.text}”" if each.kind == "allow" else each.text
        rules, count = ", ".join(each.rules) or "all rules", counted(each.findings, "finding")
        yield f"{each.path}:{each.line}: {what} [{rules}], {count}: {each.reason or 'NO REASON GIVEN'}"
    yield from (f"{e['path']}: baseline, {counted(e['findings'], 'finding')}" for e in document["baseline"])
    yield from (f"{each['path']}:{each['line']}: {each['message']}" for each in document["problems"])
    if by_rule := document["by_rule"]:
        width = max(map(len, by_rule))
        yield from ("", " " * width + "".join(f"{kind:>10}" for kind in _KINDS))
        for rule, counts in by_rule.items():
            yield f"{rule:{width}}" + "".join(f"{count:>10,}" for count in counts.values())
        yield ""
    for contested in document["contested"]:
        yield f"Contested: {contested['rule']}, silenced in {contested['times']} places."
        yield from (f"  {e['times']} × {e['reason'] or 'no reason given'}" for e in contested["reasons"])
    for rule in document["often_silenced"]:
        yield f"{_MANY} or more comments silence {rule}. Consider relaxing it, or turning it off."
    total = sum(count for counts in by_rule.values() for count in counts.values())
    missing = document["missing_reasons"]
    yield (
        f"{counted(total, 'finding')} silenced."
        + f" {counted(missing, 'comment')} without a reason." * bool(missing)
    )
