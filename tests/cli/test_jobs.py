import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support import document, run_cli, write

SLIP = "We went to to the shop.\n"
# Large, yet quick to check.
BULK = SLIP + "\n```\n" + ("x" * 99 + "\n") * 2100 + "```\n"
TREE = {
    "a.md": BULK,
    "b.md": BULK,
    "one/main.tex": document("\\section{A}\\label{a}\n\\input{../shared/part}\n\\input{more.tikz}"),
    "one/more.tikz": "\\section{B}\\label{a}\n" + SLIP,
    "two/main.tex": document("\\input{../shared/part}"),
    "shared/part.tex": "See \\ref{a}. " + SLIP,
    "deskcheck.toml": 'levle = "strict"\nmessage_language = "ja"\n',
}
LINT = [sys.executable, "-m", "deskcheck", "lint"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")


def starts_workers(done):
    return "deskcheck.cli.workers" in done.stderr


@pytest.mark.parametrize("arguments", [["--format", "sarif"], ["two/main.tex", ".", "--format", "json"]])
def test_the_output_is_that_of_one_process(tmp_path, monkeypatch, arguments):
    write(tmp_path, TREE)
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    serial, parallel = (run_cli("lint", "--jobs", jobs, *arguments, cwd=tmp_path) for jobs in (1, 2))
    assert starts_workers(parallel) and not starts_workers(serial)
    assert "more.tikz" in serial.stdout
    assert (parallel.stdout, parallel.returncode) == (serial.stdout, serial.returncode)


def test_a_small_run_starts_no_process(tmp_path, monkeypatch):
    write(tmp_path, {"a.md": SLIP, "b.md": SLIP})
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = run_cli("lint", "--jobs", 4, cwd=tmp_path)
    assert "2 files" in done.stdout and "multiprocessing" not in done.stderr


def test_a_wrong_count_is_named(tmp_path):
    done = run_cli("lint", "--jobs", 0, cwd=tmp_path)
    assert done.returncode == 2 and "above 0" in done.stderr


def workers_of(process):
    while process.poll() is None:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        found = [int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]
        if len(found) == 2:
            return found
        time.sleep(0.01)
    pytest.fail("it started no workers")


@on_linux
def test_a_dead_worker_is_a_clear_error(tmp_path):
    write(tmp_path, TREE)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*LINT, "--jobs", "2"], cwd=tmp_path, text=True, **pipes) as process:
        os.kill(workers_of(process)[0], signal.SIGKILL)
        output, errors = process.communicate()
    assert (process.returncode, output) == (2, "")
    assert errors.startswith("deskcheck: ワーカープロセスが終了しました") and errors.count("\n") == 1


@on_linux
@pytest.mark.parametrize(("text", "has_bar"), [(BULK, True), (SLIP, False)], ids=["big", "small"])
def test_a_terminal_gets_a_bar_for_a_big_run(tmp_path, monkeypatch, text, has_bar):
    write(tmp_path, {"a.md": text})
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = os.openpty()
    done = subprocess.run(LINT, cwd=tmp_path, stdout=subprocess.PIPE, stderr=terminal, text=True)
    os.close(terminal)
    drawn = ""
    with contextlib.suppress(OSError):
        while data := os.read(screen, 4096):
            drawn += data.decode()
    os.close(screen)
    assert "Checked 1 file" in done.stdout and "Checking" not in done.stdout
    assert (f"Checking [{'#' * 20}] 1/1 files" in drawn) == has_bar
    assert drawn.endswith(" " * 20 + "\r") if has_bar else drawn == ""


FILLER = "".join(f"% Line {number} of a comment that makes the paper long.\n" for number in range(300))
PAPER = {
    "main.tex": document(
        "\\section{A}\\label{a}\n\\input{part}\nSee \\ref{b}. "
        + SLIP
        + "\n\\includegraphics{plot}\n"
        + FILLER
    ),
    "part.tex": "\\section{B}\\label{a}\n% deskcheck-disable-next-line doubled-word\n"
    + SLIP
    + "\nWe recieve it.\n",
}
with_two_processors = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="a copy needs Linux and a processor"
)


def lint_after(setup, *arguments, cwd):
    """Its standard error says whether it has forked."""
    program = "import os, sys\nos.register_at_fork(before=lambda: print('forks', file=sys.stderr))\n"
    program += f"{setup}\nfrom deskcheck.cli import run_program\nrun_program()"
    command = [sys.executable, "-c", program, "lint", "main.tex", "--format", "json", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)


@with_two_processors
@pytest.mark.parametrize(
    ("setup", "said"),
    [
        ("", "forks\n"),
        ("os.register_at_fork(after_in_child=lambda: os._exit(9))", "forks\n"),
        ("def refuse(): raise BlockingIOError\nos.fork = refuse", ""),
        ("os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])", ""),
        ("import threading\nthreading.Thread(target=threading.Event().wait, daemon=True).start()", ""),
    ],
    ids=["halves", "the copy dies", "no process to be had", "one processor", "another thread"],
)
def test_a_long_paper_has_the_findings_of_one_process(tmp_path, setup, said):
    write(tmp_path, PAPER)
    alone = lint_after("", "--no-cache", "--jobs", "1", cwd=tmp_path)
    done = lint_after(setup, "--no-cache", cwd=tmp_path)
    assert "doubled-word" in alone.stdout and "duplicate-label" in alone.stdout
    assert (done.stdout, done.returncode) == (alone.stdout, alone.returncode)
    assert (alone.stderr, done.stderr) == ("", said)


@with_two_processors
def test_what_two_processes_found_is_kept_until_an_edit(tmp_path, monkeypatch):
    monkeypatch.setenv("DESKCHECK_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "cache").mkdir()
    paper = tmp_path / "paper"
    write(paper, PAPER | {"main.tex": PAPER["main.tex"].replace("\\includegraphics{plot}", "")})
    first, again = lint_after("", cwd=paper), lint_after("", cwd=paper)
    assert (first.stderr, again.stderr, again.stdout) == ("forks\n", "", first.stdout)
    write(paper, {"part.tex": PAPER["part.tex"].replace("recieve", "receive")})
    assert "recieve" in first.stdout and "recieve" not in lint_after("", cwd=paper).stdout
