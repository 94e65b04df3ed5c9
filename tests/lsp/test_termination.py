"""A server that is told to end first finishes the file that it is writing."""

import os
import sys

import pytest

from benchmarks.stdio_client import StdioClient
from support import write

TERMINATED_IN_WRITING = """
import os, signal, time
from deskcheck.cli import run_program
os.fsync = lambda _: (os.kill(os.getpid(), signal.SIGTERM), time.sleep(1.5))
run_program()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="SIGTERM cannot be caught there")
def test_the_config_is_whole_and_no_temporary_file_is_left(tmp_path):
    write(tmp_path, {"a.md": "Tidewrack.\n", "deskcheck.toml": "# Ours.\n"})
    uri = (tmp_path / "a.md").as_uri()
    with StdioClient((sys.executable, "-c", TERMINATED_IN_WRITING, "server"), cwd=tmp_path) as client:
        client.initialize(tmp_path)
        client.open(uri, "Tidewrack.\n", "markdown")
        client.ask(
            "workspace/executeCommand", {"command": "deskcheck.addWord", "arguments": [uri, "tidewrack"]}
        )
        client.process.wait(60)
    assert sorted(os.listdir(tmp_path)) == ["a.md", "deskcheck.toml"]
    assert "tidewrack" in (tmp_path / "deskcheck.toml").read_text()
