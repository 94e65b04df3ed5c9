"""How `deskcheck mcp` starts, what it prints, and how it ends."""

import json
import os
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

from agents.agent import COMMAND, needs_mcp
from support import run_cli

HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}


def test_without_the_extra_there_is_one_message(tmp_path):
    code = "import sys; sys.modules['mcp'] = None; from deskcheck.cli import main; sys.exit(main(['mcp']))"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    [message] = done.stderr.splitlines()
    assert "pip install '.[mcp]'" in message


@needs_mcp
def test_a_missing_folder_is_named(tmp_path):
    done = run_cli("mcp", "gone", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (2, "deskcheck: gone: No such file or directory\n")


@pytest.mark.posix
@needs_mcp
@pytest.mark.parametrize("status", [0, -signal.SIGINT], ids=["end of input", "interrupt"])
def test_only_the_protocol_is_printed_until_the_end(tmp_path, status):
    (tmp_path / os.fsdecode(b"caf\xe9.md")).write_text("It is is late.\n")
    with subprocess.Popen(COMMAND, cwd=tmp_path, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True) as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

        def answer(number):
            return next(each for each in map(json.loads, server.stdout) if each.get("id") == number)["result"]

        send(id=1, method="initialize", params=HELLO)
        assert answer(1)["serverInfo"]["name"] == "deskcheck"
        send(method="notifications/initialized")
        print("not JSON", file=server.stdin)
        send(id=2, method="tools/call", params={"name": "lint"})
        assert answer(2)["structuredContent"]["findings"][0]["text"] == "is is"
        if status:
            server.send_signal(signal.SIGINT)
        else:
            server.stdin.close()
        try:
            assert server.wait(60) == status
        finally:
            server.kill()
        assert server.stdout.read() == ""
        assert "Traceback" not in server.stderr.read()
