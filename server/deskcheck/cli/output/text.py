"""Findings for people."""

import shutil
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TextIO

from deskcheck.api import SEVERITIES, Diagnostic, Lines, Report
from deskcheck.api.cells import cell_finder, cell_in_words
from deskcheck.api.results import Results
from deskcheck.api.values import ja, say, shown_path
from deskcheck.cli.excerpts import excerpt
from deskcheck.cli.speaking import said
from deskcheck.cli.terminal import Painter, counted, harmless, show

_PIPED_COLUMNS = 120
_SEVERITIES_IN_JAPANESE = {"error": "エラー", "warning": "警告", "info": "情報", "hint": "ヒント"}


def write(results: Results, stream: TextIO) -> None:
    if results.diff is None:
        for report in results.reports:
            write_findings(report, report.diagnostics, stream)
    else:
        from deskcheck.cli.patches import write_patch

        write_patch(results, stream)
        # Only the patch goes to stdout.
        stream = sys.stderr
    write_skipped(results.skipped, stream)
    show(summary(results), file=stream)


def write_findings(report: Report, diagnostics: Sequence[Diagnostic], stream: TextIO) -> None:
    paint = Painter(stream)
    columns = shutil.get_terminal_size().columns if stream.isatty() else _PIPED_COLUMNS
    cell_at = cell_finder(report)
    for diagnostic in diagnostics:
        rows = list(_finding(report, diagnostic, paint, columns))
        if cell := cell_at(diagnostic.start):
            rows.insert(1, paint("dim", f"  {cell_in_words(cell, report)}"))
        show(*rows, "", sep="\n", file=stream)


def write_skipped(skipped: Sequence[tuple[str, str]], stream: TextIO) -> None:
    for rule, reason in skipped:
        show(harmless(said(say(f"Skipped {rule}: {reason}", f"未検査 {rule}: {ja(reason)}"))), file=stream)


def _finding(report: Report, diagnostic: Diagnostic, paint: Painter, columns: int) -> Iterator[str]:
    severity = diagnostic.severity
    where = paint("bold", place(report.path, report.lines, diagnostic.start))
    message = harmless(diagnostic.message.replace("\n", " "))
    yield f"{where}: {paint(severity, severity)}: {message} {paint('dim', f'[{diagnostic.rule}]')}"
    gutter = len(str(len(report.lines))) + 2
    for row in excerpt(report.lines, diagnostic.start, diagnostic.end, columns - gutter - len(" | ")):
        yield f"{paint('dim', f'{row.label:>{gutter}} |')} {row.text}".rstrip()
        if row.marked:
            yield f"{paint('dim', ' ' * gutter + ' |')} {' ' * row.indent}{paint(severity, '^' * row.marked)}"
    for each in diagnostic.related:
        yield f"{' ' * gutter} = {place(each.path, each.lines, each.start)}: {harmless(each.message)}"


def place(path: Path, lines: Lines, offset: int) -> str:
    line, column = lines.position(offset)
    return f"{harmless(shown_path(path))}:{line + 1}:{column + 1}"


def _found(diagnostics: Sequence[Diagnostic]) -> str:
    if not diagnostics:
        return say("no findings", "指摘はありません")
    by_severity = Counter(diagnostic.severity for diagnostic in diagnostics)
    counts = [(severity, by_severity[severity]) for severity in SEVERITIES if by_severity[severity]]
    kinds = ", ".join(f"{count:,} info" if name == "info" else counted(count, name) for name, count in counts)
    in_japanese = "、".join(f"{_SEVERITIES_IN_JAPANESE[name]}{count:,}件" for name, count in counts)
    return say(
        f"{counted(len(diagnostics), 'finding')} ({kinds})",
        f"指摘は{len(diagnostics):,}件です（{in_japanese}）",
    )


def summary(results: Results) -> str:
    diagnostics = [diagnostic for report in results.reports for diagnostic in report.diagnostics]
    files, found = len(results.reports), _found(diagnostics)
    sentences = [
        say(f"Checked {counted(files, 'file')}: {found}.", f"{files:,}ファイルを検査しました。{ja(found)}。")
    ]
    if fixed := len(results.fixed):
        sentences.insert(0, say(f"Fixed {counted(fixed, 'file')}.", f"{fixed:,}ファイルを修正しました。"))
    if fixable := sum(any(fix.safe for fix in diagnostic.fixes) for diagnostic in diagnostics):
        sentences.append(
            say(f"{fixable:,} can be fixed with --fix.", f"{fixable:,}件は --fix で修正できます。")
        )
    if results.hidden:
        sentences.append(
            say(
                f"{results.hidden:,} hidden by the baseline (--show-baseline).",
                f"ベースラインにある{results.hidden:,}件は表示していません（--show-baseline で表示します）。",
            )
        )
    return said(say(" ".join(sentences), "".join(map(ja, sentences))))
