"""List the sentences that entail, contradict or restate a claim, with the local models."""

import sys
from argparse import ArgumentParser, Namespace

from deskcheck.api.relations import relations_in
from deskcheck.api.values import say
from deskcheck.cli.arguments import add_format, add_paths
from deskcheck.cli.host import Terminal
from deskcheck.cli.speaking import said
from deskcheck.cli.status import FINE
from deskcheck.cli.terminal import harmless, show, write_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("claim", metavar="CLAIM", help="one English sentence, in quotes")
    add_paths(parser)
    add_format(parser)


def run(arguments: Namespace) -> int:
    report = relations_in(arguments.claim, arguments.paths or ["."], Terminal())
    if arguments.format == "json":
        write_json(report, sys.stdout)
        return FINE
    for each in report["relations"]:
        text = " ".join(each["text"].split())
        show(harmless(f"{each['path']}:{each['line']}:{each['column']}: {each['relation']}: {text}"))
    if not report["relations"]:
        show(
            said(
                say(
                    "No sentence was found to entail, contradict or restate the claim.",
                    "この主張を含意する文、主張と矛盾する文、主張を言い換えた文は見つかりませんでした。",
                )
            )
        )
    return FINE
