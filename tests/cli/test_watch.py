import signal
import subprocess
import sys
from queue import Queue
from threading import Thread

import pytest

from repositories import commit
from support import write

SLIP = "We went to to the shop.\n"


@pytest.fixture
def watch(tmp_path):
    started = []

    def start(*paths):
        command = [sys.executable, "-m", "deskcheck", "lint", "--watch", *paths]
        process = subprocess.Popen(
            command,
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            # A job in the background inherits an ignored Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        started.append(process)
        lines = Queue()
        Thread(target=lambda: [*map(lines.put, process.stdout)], daemon=True).start()

        def until(text):
            read = ""
            while text not in read:
                read += lines.get(timeout=60)
            return read

        return process, until

    yield start
    for process in started:
        process.kill()
        process.wait()


def save(path, text):
    """In one step, so that no check sees the file empty."""
    path.with_name(".saving").write_text(text)
    path.with_name(".saving").replace(path)


@pytest.mark.posix
def test_each_save_prints_only_what_it_changed(tmp_path, watch):
    write(tmp_path, {"docs/a.md": SLIP})
    process, until = watch()
    assert "docs/a.md:1:9" in until("Watching")
    save(tmp_path / "docs/a.md", f"They ran to the the lake.\n\n{SLIP}")
    assert "docs/a.md: 1 → 2 findings (+1 doubled-word)\ndocs/a.md:1:13" in until("^^^")
    save(tmp_path / "docs/b.md", SLIP)
    output = until("^^^")
    assert "docs/b.md: 0 → 1 finding" in output and "a.md" not in output
    save(tmp_path / "deskcheck.toml", '[rules]\ndoubled-word = "off"\n')
    assert "docs/a.md: 2 → 0 findings (-2 doubled-word)" in until("docs/b.md: 1 → 0")
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130


@pytest.mark.posix
def test_it_waits_for_a_named_file_that_is_gone(tmp_path, watch):
    write(tmp_path, {"a.md": "It rained.\n"})
    _, until = watch("a.md")
    until("Watching")
    (tmp_path / "a.md").unlink()
    until("waiting for it")
    save(tmp_path / "a.md", SLIP)
    assert "a.md: 0 → 1 finding" in until("doubled-word")


@pytest.mark.parametrize("flags", [["--fix"], ["--diff"], ["--format", "sarif"]])
def test_what_it_cannot_do_is_refused(run, flags):
    assert "--watch prints text" in run("lint", "--watch", *flags, status=2)


@pytest.mark.posix
def test_since_follows_a_rename(tmp_path, watch):
    commit(tmp_path, {"a.md": SLIP})
    _, until = watch("--since", "HEAD")
    assert "no findings" in until("Watching")
    save(tmp_path / "b.md", SLIP)
    assert "b.md: 0 → 1 finding" in until("^^^")
    (tmp_path / "a.md").unlink()
    until("b.md: 1 → 0")
    save(tmp_path / "b.md", f"{SLIP}\nThey ran to the the lake.\n")
    assert "b.md: 0 → 1 finding (+1 doubled-word)\nb.md:3:13" in until("^^^")
