"""Print a rule's page."""

import sys
from argparse import ArgumentParser, Namespace

from deskcheck.api.pages import description, page, text_of
from deskcheck.api.rules import rule_named, rules_at
from deskcheck.cli.arguments import add_format
from deskcheck.cli.host import Terminal
from deskcheck.cli.speaking import language
from deskcheck.cli.status import FINE
from deskcheck.cli.terminal import harmless, show, write_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="a rule's id, as `deskcheck rules` lists it")
    parser.add_argument(
        "path", metavar="PATH", nargs="?", default=".", help="whose house rules count (default: .)"
    )
    add_format(parser)


def run(arguments: Namespace) -> int:
    rules = rules_at(arguments.path, Terminal())
    rule = rule_named(arguments.id, rules)
    if arguments.format == "json":
        texts = {key: text_of(rule, key, language()) for key in ("why", "how_to_fix", "leaves_alone")}
        write_json(
            {**description(rule, rules, language()), **texts, "page": page(rule, language())}, sys.stdout
        )
    elif rule.house:
        show("\n".join(map(harmless, page(rule, language()).splitlines())))
    else:
        show(page(rule, language()), end="")
    return FINE
