"""Accept today's findings, so that only new ones are shown."""

import sys
from argparse import ArgumentParser, Namespace

from deskcheck.api.baselines import write_baselines
from deskcheck.api.values import say
from deskcheck.cli.arguments import add_format, add_paths
from deskcheck.cli.speaking import said
from deskcheck.cli.status import COULD_NOT_RUN, FINE
from deskcheck.cli.terminal import complain, counted, harmless, show, write_json


def configure(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_format(parser)


def run(arguments: Namespace) -> int:
    written, unread = write_baselines(arguments.paths or ["."])
    for message in unread:
        complain(message)
    if arguments.format == "json":
        write_json({"baselines": [each._asdict() for each in written]}, sys.stdout)
    else:
        for name, count, files in written:
            show(
                said(
                    say(
                        f"{harmless(name)} holds {counted(count, 'finding')} in {counted(files, 'file')}.",
                        f"{harmless(name)} に、{files:,}ファイルの指摘{count:,}件を記録しました。",
                    )
                )
            )
    return COULD_NOT_RUN if unread else FINE
