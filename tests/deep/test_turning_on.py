"""`lint --deep`: who may turn it on, where the models come from, and what is said when they cannot be had."""

import json
import sqlite3
import subprocess
import sys
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from deskcheck.api.deep import models_for
from deskcheck.api.host import QUIET
from deskcheck.services.models.published import ALL, FILES, WORDS
from support import run_cli, write
from tools import needs_models

RULE = "deep/wrong-word"
TEXT = "Such tides are seldom seen in the real word. We read the the gauge.\n"


def lint(folder, *flags):
    done = run_cli("lint", "--format", "json", *flags, cwd=folder)
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    found = {each["rule"]: each for each in result["findings"]}
    return found, {each["rule"]: each["reason"] for each in result["skipped"]}, done.stderr


@pytest.fixture
def paper(tmp_path, monkeypatch):
    monkeypatch.setenv("DESKCHECK_CACHE_DIR", str(tmp_path / "cache"))
    write(tmp_path, {"paper/a.md": TEXT})
    return tmp_path / "paper"


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    for model, folder in models_for(QUIET).folders.items():
        (tmp_path / "models" / model.name).mkdir(parents=True)
        for name in FILES:
            (tmp_path / "models" / model.name / name).symlink_to(folder / name)
    monkeypatch.setenv("DESKCHECK_MODELS_DIR", str(tmp_path / "models"))
    return tmp_path / "models"


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """An empty hub cache, and a hub on the loopback address that serves `files` and notes the requests."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests.append(self.path)
            self.body = server.files.get(self.path.rpartition("/")[2])
            self.send_response(404 if self.body is None else 200)
            self.send_header("Content-Length", str(len(self.body or b"")))
            if self.body:
                self.send_header("X-Repo-Commit", self.path.split("/")[-2])
                self.send_header("ETag", sha256(self.body).hexdigest())
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(self.body or b"")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests = {}, []
        Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        yield server
        server.shutdown()


def test_a_file_of_the_project_cannot_turn_it_on(paper, hub):
    write(paper, {"deskcheck.toml": f'[rules]\n"{RULE}" = "error"\n'})
    found, skipped, said = lint(paper)
    assert (list(found), said, hub.requests) == (["doubled-word"], "", [])
    assert "--deep" in skipped[RULE]


def test_without_the_extra_there_is_one_message_and_the_rest_runs(paper):
    program = (
        "import sys; sys.modules['onnxruntime'] = None; from deskcheck.cli import run_program; run_program()"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, "lint", "--deep"],
        cwd=paper,
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stderr.count("\n") == 1 and "pip install '.[deep]'" in done.stderr
    assert "[doubled-word]" in done.stdout and f"Skipped {RULE}" in done.stdout


@needs_models
def test_a_hub_that_lacks_the_models_gives_one_message_after_the_size(paper, hub):
    found, skipped, said = lint(paper, "--deep")
    size, failure = said.splitlines()
    assert f"{sum(model.megabytes for model in ALL)} MB" in size
    assert WORDS.repository in failure and "404" in failure
    assert list(found) == ["doubled-word"] and RULE in skipped


@needs_models
def test_what_was_downloaded_is_not_asked_for_again_and_a_damaged_model_is_named(paper, hub):
    hub.files = dict.fromkeys(FILES, b"no model")
    said = lint(paper, "--deep")[2]
    assert said.count("\n") == 1 and "Downloading" in said, said
    assert {path.rpartition("/")[2] for path in hub.requests} >= set(FILES)
    hub.requests.clear()
    found, skipped, said = lint(paper, "--deep")
    assert (list(found), said, hub.requests) == (["doubled-word"], "", [])
    assert "cannot be read" in skipped[RULE]


@pytest.mark.posix
@needs_models
def test_a_folder_that_lacks_a_file_names_it(paper, own_folder, hub):
    (own_folder / WORDS.name / "tokenizer.json").unlink()
    _, skipped, said = lint(paper, "--deep")
    assert str(own_folder / WORDS.name / "tokenizer.json") in said
    assert RULE in skipped and hub.requests == []


@pytest.mark.posix
@needs_models
def test_an_own_folder_needs_no_network_and_a_second_run_loads_no_model(paper, own_folder, hub):
    found, skipped, said = lint(paper, "--deep", "--fix")
    assert (found[RULE]["text"], skipped, said, hub.requests) == ("word", {}, "", [])
    assert [fix["safe"] for fix in found[RULE]["fixes"]] == [False]
    assert "real word" in (paper / "a.md").read_text()

    for model in ALL:
        (own_folder / model.name / "config.json").unlink()
        (own_folder / model.name / "config.json").write_text("")
    assert lint(paper, "--deep")[:2] == (found, {})
    assert "cannot be read" in lint(paper, "--deep", "--no-cache")[1][RULE]


@needs_models
def test_a_damaged_cache_is_replaced(paper):
    write(paper.parent, {"cache/answers.sqlite": "no database" * 100})
    assert lint(paper, "--deep")[0][RULE]["text"] == "word"
    database = sqlite3.connect(paper.parent / "cache" / "answers.sqlite")
    assert database.execute("SELECT count(*) FROM answers").fetchone()[0] >= 2
    database.close()


@needs_models
def test_odd_text_is_read_without_a_crash(paper):
    long = "and the level of the water rose by a foot " * 40
    odd = "We saw <mask> and [MASK] and </s> in the \u200b log, with ☃☃☃ and 0x" + "f3" * 200 + " in it."
    write(paper, {"a.md": f"{odd}\n\nThe tide came {long}as is seldom seen in the real word.\n"})
    found, skipped, _ = lint(paper, "--deep", "--select", RULE)
    assert (found[RULE]["text"], skipped) == ("word", {})
