"""Check a paper against its venue's requirements, and list each as passed, failed or not checked."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from deskcheck.api.readiness import checklist_lines, readiness_of
from deskcheck.cli.arguments import add_format, add_online
from deskcheck.cli.host import Terminal
from deskcheck.cli.status import FINDINGS, FINE
from deskcheck.cli.terminal import harmless, show, write_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "root",
        type=Path,
        nargs="?",
        default=Path(),
        metavar="ROOT",
        help="a file of the paper, or its folder (default: .)",
    )
    add_online(parser)
    add_format(parser)


def run(arguments: Namespace) -> int:
    checklist = readiness_of(arguments.root, Terminal(), online=arguments.online)
    if arguments.format == "json":
        write_json(checklist, sys.stdout)
    else:
        show(*map(harmless, checklist_lines(checklist)), sep="\n")
    return FINE if checklist["ready"] else FINDINGS
