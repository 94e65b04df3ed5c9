"""Write a commented deskcheck.toml in the current folder, and import other tools' settings."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from deskcheck.api import DeskcheckError
from deskcheck.api.config_saving import write_new
from deskcheck.api.importing import import_settings
from deskcheck.api.starter import starter_for
from deskcheck.api.values import CONFIG_NAMES, say
from deskcheck.cli.arguments import add_format
from deskcheck.cli.importing import import_as_json, import_only, print_import
from deskcheck.cli.speaking import said
from deskcheck.cli.status import FINE
from deskcheck.cli.terminal import harmless, show, write_json


def configure(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--venue", metavar="ID", help="a venue or a preset file (default: guessed from the paper)"
    )
    either.add_argument(
        "--import",
        action="store_true",
        dest="into_existing",
        help="import from Vale, prh, cspell, LTeX and aspell into the deskcheck.toml that is here",
    )
    add_format(parser)


def run(arguments: Namespace) -> int:
    path = Path(CONFIG_NAMES[0])
    if arguments.into_existing and path.exists():
        return import_only(as_json=arguments.format == "json")
    starter = starter_for(Path.cwd(), arguments.venue)
    if os.path.lexists(path):
        raise DeskcheckError(
            say(
                f"{path} already exists, and was left as it is. "
                "`deskcheck init --import` adds other tools' settings to it",
                f"{path} はすでにあるため、変更していません。"
                "`deskcheck init --import` でほかのツールの設定を追加できます",
            )
        )
    write_new(path, starter.text)
    imported = import_settings(Path.cwd())
    if arguments.format == "json":
        written = {"path": str(path), "venue": starter.venue, "kind": starter.kind}
        write_json(written | import_as_json(imported), sys.stdout)
    else:
        show(
            said(
                say(
                    f"Wrote {path}. `deskcheck lint` checks this folder.",
                    f"{path} を書き出しました。`deskcheck lint` でこのフォルダーを検査できます。",
                )
            ),
            *(harmless(said(note)) for note in starter.notes),
            sep="\n",
        )
        print_import(imported)
    return FINE
