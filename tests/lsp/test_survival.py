"""Broken frames, a broken config and a dead PDF reader leave the server at work."""

import os
import signal
import sys
import time

import pytest

from benchmarks.stdio_client import PUBLISH, StdioClient
from lsp.editor import PATIENCE_SECONDS
from support import document, write

pytestmark = pytest.mark.timeout(2 * PATIENCE_SECONDS)
SLIP = "We went to to town.\n"
# Stands in for a PDF that keeps the reader busy.
STALLING = "import os, time\nos.symlink(str(os.getpid()), __file__ + '.pid')\ntime.sleep(60)\n"


def severities(diagnostics):
    return [each["severity"] for each in diagnostics if each["code"] == "doubled-word"]


def findings_of(client, code):
    """That rule's findings as they are published, each with its URI."""
    while True:
        params = client.until(lambda message: message.get("method") == PUBLISH)["params"]
        yield from ((params["uri"], each) for each in params["diagnostics"] if each["code"] == code)


def test_bad_headers_ids_and_uris(bare, tmp_path):
    bare.initialize(tmp_path)
    for frame in (
        b"Content-Length: -1\r\n\r\n{}",
        b"Content-Length: many\r\n\r\n{}",
        b"Content-Type: text/plain\r\n\r\n{}",
        b'Content-Length: 1\r\n\r\n{"a": 1}',
        b"content-length: 2\n\n{}",
    ):
        bare.write(frame)
        assert bare.request("no/suchMethod")["error"]["code"] == -32601
    bare.notify("$/cancelRequest", {"id": [1]})
    bare.notify("$/cancelRequest")
    for uri in ("", "file://[", (tmp_path / "a\0.md").as_uri(), tmp_path.as_uri()):
        bare.open(uri, SLIP, "markdown")
    bare.open(uri := (tmp_path / "a.md").as_uri(), SLIP, "markdown")
    assert severities(bare.diagnostics(uri, 1)) == [2]


@pytest.mark.parametrize(
    ("name", "good", "broken"),
    [
        ("deskcheck.toml", '[rules]\ndoubled-word = "error"\n', "[rules]\ndoubled-word = off\n"),
        ("paperlint.json", '{"rules": {"doubled-word": "error"}}', '{"rules":\n{"doubled-word": off}}'),
        ("chaff.yaml", "rules:\n  doubled-word: strict\n", "rules:\n  doubled-word: a: b\n"),
    ],
)
def test_a_broken_config_is_a_finding_and_the_last_good_one_holds(bare, tmp_path, name, good, broken):
    write(tmp_path, {name: good})
    bare.initialize(tmp_path)
    bare.open(uri := (tmp_path / "a.md").as_uri(), SLIP, "markdown")
    assert severities(bare.diagnostics(uri, 1)) == [1]
    write(tmp_path, {name: broken.replace("\n", "\r\n").encode("utf-16")})
    bare.notify(
        "workspace/didChangeWatchedFiles", {"changes": [{"uri": (tmp_path / name).as_uri(), "type": 2}]}
    )
    where, found = next(findings_of(bare, "invalid-config"))
    assert (where, found["range"]["start"]["line"]) == ((tmp_path / name).as_uri(), 1)
    bare.change(uri, 2, (0, 0), (0, 0), "So. ")
    assert severities(bare.diagnostics(uri, 2)) == [1]


@pytest.mark.posix
@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_the_death_of_the_pdf_reader_is_a_finding(tmp_path, monkeypatch):
    config = 'venue = "aidc-2026"\nkind = "regular"\n'
    write(tmp_path, {"deskcheck.toml": config, "main.pdf": "%PDF-1.7\n%%EOF\n", "lib/pymupdf.py": STALLING})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "lib"))
    uri, reader = (tmp_path / "main.tex").as_uri(), tmp_path / "lib/pymupdf.py.pid"
    with StdioClient(cwd=tmp_path) as client:
        client.initialize(tmp_path)
        client.open(uri, document(SLIP))
        client.diagnostics(uri, 1)
        while not reader.is_symlink():
            time.sleep(0.005)
        os.kill(int(os.readlink(reader)), signal.SIGKILL)
        assert any("signal 9" in found["message"] for _, found in findings_of(client, "pdf/fresh"))
        client.change(uri, 2, (2, 0), (2, 0), "It is is so. ")
        assert severities(client.diagnostics(uri, 2)) == [2, 2]
