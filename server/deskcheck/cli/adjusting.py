"""What the commands `relax`, `strict` and `off` share."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from deskcheck.api.adjusting import Direction, adjust_rule
from deskcheck.api.values import say
from deskcheck.cli.arguments import add_format
from deskcheck.cli.speaking import said
from deskcheck.cli.status import FINE
from deskcheck.cli.terminal import harmless, show, write_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("rule", metavar="ID", help="a rule's id")
    parser.add_argument("--why", metavar="REASON", help="kept as a comment beside the setting")
    add_format(parser)


def run_as(direction: Direction, arguments: Namespace) -> int:
    done = adjust_rule(Path.cwd(), arguments.rule, direction, arguments.why)
    if arguments.format == "json":
        write_json(done._asdict(), sys.stdout)
        return FINE
    show(
        harmless(
            said(
                say(
                    f"Set {done.rule} to {done.setting} in {done.path}.",
                    f"{done.path} で {done.rule} を {done.setting} に設定しました。",
                )
            )
        )
    )
    if direction != "off" and not done.is_on:
        show(
            harmless(
                said(
                    say(
                        f"The rule is off here. `deskcheck explain {done.rule}` tells where it runs.",
                        "このルールは、ここでは無効です。"
                        f"有効になる条件は `deskcheck explain {done.rule}` で確認できます。",
                    )
                )
            )
        )
    if done.is_overridden:
        show(
            said(
                say(
                    "An [[override]] sets this rule too, and wins for its files.",
                    "[[override]] にもこのルールの設定があり、その対象のファイルではそちらが優先されます。",
                )
            )
        )
    return FINE
