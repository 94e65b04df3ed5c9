"""Prints all findings once, and from then on what each save changed."""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from deskcheck.api import Diagnostic, Report
from deskcheck.api.results import Results
from deskcheck.api.values import say, shown_path
from deskcheck.cli.output import text
from deskcheck.cli.speaking import said, speak
from deskcheck.cli.terminal import counted, harmless, show

# A finding's rule, message and text, which stay the same when its line moves.
_Known = tuple[str, str, str]


def follow(runs: Iterator[Results]) -> None:
    last = next(runs)
    speak(last.language)
    text.write(last, sys.stdout)
    show(
        said(say("Watching for changes. Ctrl-C stops.", "変更を監視しています。Ctrl-C で終了します。")),
        flush=True,
    )
    for results in runs:
        before, now = ({report.path: report for report in each.reports} for each in (last, results))
        for path in sorted(before.keys() | now.keys()):
            _write_change(path, before.get(path), now.get(path))
        text.write_skipped([each for each in results.skipped if each not in last.skipped], sys.stdout)
        sys.stdout.flush()
        last = results


def _write_change(path: Path, before: Report | None, now: Report | None) -> None:
    old, new = _findings(before), _findings(now)
    if old == new:
        return
    by_rule = (
        (sign, Counter(rule for rule, _, _ in changed.elements()))
        for sign, changed in (("+", new - old), ("-", old - new))
    )
    changes = ", ".join(f"{sign}{count} {rule}" for sign, rules in by_rule for rule, count in rules.items())
    totals = said(
        say(f"{old.total()} → {counted(new.total(), 'finding')}", f"{old.total()}件 → {new.total():,}件")
    )
    show(harmless(f"{time.strftime('%X')} {shown_path(path)}: {totals} ({changes})"))
    if now:
        fresh = new - old
        text.write_findings(now, [each for each in now.diagnostics if _known(now, each) in fresh], sys.stdout)


def _findings(report: Report | None) -> Counter[_Known]:
    return Counter(_known(report, each) for each in report.diagnostics) if report else Counter()


def _known(report: Report, found: Diagnostic) -> _Known:
    return found.rule, found.message, report.text[found.start : found.end]
