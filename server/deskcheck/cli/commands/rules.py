"""List the rules."""

import sys
from argparse import ArgumentParser, Namespace

from deskcheck.api.pages import by_group, description, text_of
from deskcheck.api.rules import rules_at
from deskcheck.api.values import say
from deskcheck.cli.arguments import add_format
from deskcheck.cli.host import Terminal
from deskcheck.cli.speaking import language, said
from deskcheck.cli.status import FINE
from deskcheck.cli.terminal import Painter, harmless, show, write_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path", metavar="PATH", nargs="?", default=".", help="whose house rules count (default: .)"
    )
    add_format(parser)


def run(arguments: Namespace) -> int:
    rules = rules_at(arguments.path, Terminal())
    if arguments.format == "json":
        write_json({"rules": [description(rule, rules, language()) for rule in rules]}, sys.stdout)
        return FINE
    paint = Painter(sys.stdout)
    id_width = max(len(rule.id) for rule in rules)
    for group, members in by_group(rules).items():
        show(paint("bold", group))
        for rule in members:
            state = rule.severity if rule.is_on_unasked else "revoked" if rule.house else "off"
            show(f"  {rule.id:{id_width}}  {state:7}  {harmless(text_of(rule, 'summary', language()))}")
        show()
    show(
        said(
            say(
                "`deskcheck explain ID` prints a rule's page, with its defaults by genre.",
                "`deskcheck explain ID` で、ルールの説明とジャンルごとの既定値を表示します。",
            )
        )
    )
    return FINE
