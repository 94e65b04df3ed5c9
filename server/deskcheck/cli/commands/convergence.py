"""Tell whether a LaTeX document's cross-references settle, and in how many passes."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from deskcheck.api.convergence import convergence_of
from deskcheck.api.values import say
from deskcheck.cli.arguments import add_format
from deskcheck.cli.speaking import said
from deskcheck.cli.status import FINDINGS, FINE
from deskcheck.cli.terminal import harmless, show, write_json

_HEADINGS = {
    "cycle": say("Cycle", "循環"),
    "opaque": say("Not analysed", "解析していない箇所"),
    "may_oscillate": say("May oscillate", "振動する可能性のある箇所"),
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("root", type=Path, metavar="ROOT", help="the main file, or one that it includes")
    add_format(parser)


def run(arguments: Namespace) -> int:
    report = convergence_of(arguments.root)
    if arguments.format == "json":
        write_json(report, sys.stdout)
    else:
        show("\n".join(_as_text(report)))
    return FINDINGS if report["class"] == "AMPLIFYING" else FINE


def _as_text(report: dict[str, Any]) -> Iterator[str]:
    yield harmless(f"{report['root']}: {report['class']}")
    yield said(report["summary"])
    sections = [(heading, report[key]) for key, heading in _HEADINGS.items()]
    sections[1:1] = [(_HEADINGS["cycle"], cycle) for cycle in report["other_cycles"]]
    for heading, entries in sections:
        if entries:
            yield f"\n{said(heading)}:"
        for entry in entries:
            fact = f"{entry['fact']}: " if "fact" in entry else ""
            yield harmless(
                f"  {entry['path']}:{entry['line']}:{entry['column']}: {fact}{said(entry['reason'])}"
            )
    if report["unreachable"]:
        yield said(say("\nNot included by this document:", "\nこの文書が取り込んでいないファイル:"))
        yield from (f"  {harmless(path)}" for path in report["unreachable"])
