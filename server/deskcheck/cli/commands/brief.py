"""Print what is in force for a file, for a co-author or a model's prompt."""

import sys
from argparse import ArgumentParser, Namespace

from deskcheck.api.briefs import brief_for
from deskcheck.cli.arguments import add_format
from deskcheck.cli.host import Terminal
from deskcheck.cli.status import FINE
from deskcheck.cli.terminal import harmless, show, write_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="default: a new document in this folder")
    add_format(parser)


def run(arguments: Namespace) -> int:
    brief = brief_for(arguments.file, Terminal())
    if arguments.format == "json":
        write_json(brief.data, sys.stdout)
    else:
        show("\n".join(map(harmless, brief.lines)))
    return FINE
