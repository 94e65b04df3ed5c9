"""Prints the patch of `--diff`, whose bytes may not be altered."""

import hashlib
import os
import stat
from typing import TextIO

from deskcheck.api import DeskcheckError
from deskcheck.api.results import Results
from deskcheck.api.values import say
from deskcheck.cli.terminal import harmless, show


def write_patch(results: Results, stream: TextIO) -> None:
    if stream.isatty():
        for line in results.diff or ():
            show(harmless(line.rstrip("\r\n")), file=stream)
        return
    patch = results.patch
    if b"##vso[" in patch and os.environ.get("TF_BUILD") and not _is_file(stream):
        raise DeskcheckError(
            say(
                "the diff holds a command that Azure Pipelines would obey; send it to a file with `>`",
                "差分に Azure Pipelines が実行するコマンドが含まれています。`>` でファイルに出力してください",
            )
        )
    if b"##[" in patch or any(_starts_command(line) for line in patch.splitlines() if b"::" in line):
        # GitHub's runner obeys nothing between these two lines, and `git apply` and `patch` pass over them.
        token = hashlib.sha256(patch).hexdigest().encode()
        patch = b"::stop-commands::%b\n%b::%b::\n" % (token, patch, token)
    stream.buffer.write(patch)


def _starts_command(line: bytes) -> bool:
    return line.decode("utf-8", "ignore").lstrip().startswith("::")


def _is_file(stream: TextIO) -> bool:
    return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
