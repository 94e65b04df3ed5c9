"""Run the MCP server for coding agents on standard input and output."""

import os
import signal
from argparse import ArgumentParser, Namespace

from deskcheck.api import DeskcheckError
from deskcheck.api.values import say, set_own_language
from deskcheck.cli.log import install_one_line_log
from deskcheck.cli.status import FINE


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        default=".",
        metavar="FOLDER",
        help="start there, and read only under it (default: .)",
    )


def run(arguments: Namespace) -> int:
    try:
        from deskcheck.mcp.server import serve
    except ImportError as error:
        raise DeskcheckError(
            say(
                f"the MCP server needs the extra `mcp`: run pip install '.[mcp]' in your clone of deskcheck ({error})",
                "MCP サーバーには追加機能 `mcp` が必要です。"
                f"deskcheck のクローンで pip install '.[mcp]' を実行してください（{error}）",
            )
        ) from None
    # An agent has no locale of its own, so only a setting gives it Japanese.
    set_own_language("en")
    os.chdir(arguments.folder)
    install_one_line_log()
    # The SDK's reader would wait on for the end of input, and there is nothing to save.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    serve()
    return FINE
