"""Findings as workflow commands, which GitHub Actions shows as annotations."""

from typing import TextIO

from deskcheck.api import SEVERITIES, Diagnostic, Report
from deskcheck.api.results import Results
from deskcheck.api.values import say, shown_path
from deskcheck.cli.output.text import place, summary
from deskcheck.cli.speaking import said
from deskcheck.cli.terminal import harmless, in_utf8, show

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice", "hint": "notice"}


def write(results: Results, stream: TextIO) -> None:
    in_utf8(stream)
    found = [(report, each) for report in results.reports for each in report.diagnostics]
    # GitHub shows only the first few notices, which no hint should use up.
    for rule, reason in results.skipped:
        show(
            _command(
                "notice",
                {"title": said(say(f"deskcheck skipped {rule}", f"deskcheck は {rule} を検査していません"))},
                [said(reason)],
            ),
            file=stream,
            is_command=True,
        )
    for report, diagnostic in sorted(found, key=lambda each: SEVERITIES.index(each[1].severity)):
        show(_annotation(report, diagnostic), file=stream, is_command=True)
    show(summary(results), file=stream)


def _annotation(report: Report, diagnostic: Diagnostic) -> str:
    lines = report.lines
    line, column = lines.position(diagnostic.start)
    # GitHub's ends are inclusive, and it takes columns only within one line.
    end_line, end_column = lines.position(max(diagnostic.start, diagnostic.end - 1))
    properties = {"file": shown_path(report.path), "line": line + 1, "endLine": end_line + 1}
    if line == end_line:
        properties |= {"col": column + 1, "endColumn": end_column + 1}
    properties["title"] = f"deskcheck ({diagnostic.rule})"
    # The log shows the message alone, so it names the place too.
    message = [f"{place(report.path, lines, diagnostic.start)}: {diagnostic.message} [{diagnostic.rule}]"]
    message += [f"{place(each.path, each.lines, each.start)}: {each.message}" for each in diagnostic.related]
    return _command(_COMMANDS[diagnostic.severity], properties, message)


def _command(name: str, properties: dict[str, object], message: list[str]) -> str:
    listed = ",".join(
        f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    return f"::{name} {listed}::" + "%0A".join(_escaped(line.replace("\n", " ")) for line in message)


def _escaped(text: str) -> str:
    return harmless(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
