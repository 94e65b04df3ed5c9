"""Each command that writes a file changes its content, whole or not at all, and nothing else."""

import ast
import errno
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import deskcheck
from support import write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="owners, attributes and signals as on Linux")

BASELINE = ".deskcheck-baseline.json"
FILES = {
    "a.md": "We went to to the shop.\n",
    "deskcheck.toml": "# Ours.\n",
    BASELINE: '{"version": 1, "files": {}}',
    "cspell.json": '{"words": ["tidewrack"]}',
}
WRITERS = [
    ("a.md", ("lint", "--fix", "a.md")),
    (BASELINE, ("baseline", "a.md")),
    ("deskcheck.toml", ("off", "doubled-word", "--why", "Ours.")),
    ("deskcheck.toml", ("init", "--import")),
]
each_writer = pytest.mark.parametrize(("name", "command"), WRITERS, ids=[each[1][0] for each in WRITERS])


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def refuse(code):
    def refusing(*_):
        raise OSError(code, os.strerror(code))

    return refusing


@each_writer
def test_a_read_only_file_is_refused(tmp_path, run, name, command):
    write(tmp_path, FILES)
    (tmp_path / name).chmod(0o444)
    assert "it is read-only" in run(*command, status=2)
    assert contents(tmp_path) == FILES


@each_writer
@pytest.mark.parametrize("way", ["alone", "hard-link", "owner-cannot-be-set"])
def test_only_the_content_changes(tmp_path, run, monkeypatch, name, command, way):
    write(tmp_path, FILES | {"kept/other": ""})
    real = (tmp_path / name).rename(tmp_path / "kept/real")
    (tmp_path / name).symlink_to(real)
    real.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(real, 1234, 5678)
    try:
        os.setxattr(real, "user.tag", b"red")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    if way == "hard-link":
        (tmp_path / "kept/twin").hardlink_to(real)
    elif way == "owner-cannot-be-set":
        monkeypatch.setattr(os, "chown", refuse(errno.EPERM))
    before, names = real.stat(), sorted(os.listdir(real.parent))
    run(*command)
    assert (tmp_path / name).is_symlink() and real.read_text() != FILES[name]
    for field in ("st_mode", "st_uid", "st_gid", "st_nlink"):
        assert getattr(real.stat(), field) == getattr(before, field)
    assert os.getxattr(real, "user.tag") == b"red"
    assert sorted(os.listdir(real.parent)) == names


@each_writer
def test_a_full_disk_changes_nothing(tmp_path, run, monkeypatch, name, command):
    write(tmp_path, FILES)
    monkeypatch.setattr(os, "fsync", refuse(errno.ENOSPC))
    assert "no space left" in run(*command, status=2)
    assert contents(tmp_path) == FILES


@pytest.mark.parametrize("target", ["gone.json", "other.json"])
def test_a_baseline_that_links_elsewhere_writes_nothing_there(tmp_path, run, target):
    write(tmp_path, {"a.md": FILES["a.md"], "other.json": '{"name": "tides"}'})
    (tmp_path / BASELINE).symlink_to(target)
    run("baseline", "a.md", status=2)
    assert (tmp_path / BASELINE).is_symlink() and not (tmp_path / "gone.json").exists()
    assert (tmp_path / "other.json").read_text() == '{"name": "tides"}'


SIGNALLING = """
import os, signal, sys
from deskcheck.cli import run_program
signal.signal(signal.SIGINT, signal.default_int_handler)
number, opened = int(sys.argv.pop(1)), os.open
def open_and_signal(path, *rest, **named):
    descriptor = opened(path, *rest, **named)
    if os.path.basename(path).startswith(".deskcheck-"):
        signal.raise_signal(number)
    return descriptor
os.open = open_and_signal
run_program()
"""


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)])
@pytest.mark.parametrize("command", [("lint", "--fix"), ("init",), ("lint",)], ids=" ".join)
def test_an_interrupt_leaves_the_old_content_and_no_temporary_file(tmp_path, number, status, command):
    files, cache = {"a.md": FILES["a.md"]}, tmp_path / "cache"
    write(tmp_path / "work", files)
    done = subprocess.run(
        [sys.executable, "-c", SIGNALLING, str(int(number)), *command],
        cwd=tmp_path / "work",
        env=os.environ | {"DESKCHECK_CACHE_DIR": str(cache)},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (status, b"")
    assert contents(tmp_path / "work") == files and not list(cache.glob(".*"))


# What writes no file of the user's, nor a plain one of the cache.
MAY_WRITE = {
    "project/saving.py",
    # Streams, and the cache's database.
    *("cli/__init__.py", "cli/forking.py", "artifacts/pdf/worker.py", "cache/answers.py"),
    # Only in building deskcheck itself.
    *("generate.py", "catalogue/japanese_upkeep.py", "language/tables.py", "language/grammar/folders.py"),
}
WRITING_CALL = re.compile(
    r".*\.(write_text|write_bytes|touch|rename)|os\.(open|replace|truncate|link|symlink)"
    r"|shutil\.(copy\w*|move)|(tempfile\.)?(mkstemp|NamedTemporaryFile)|sqlite3\.connect"
)


def writes(call):
    name = ast.unparse(call.func)
    if name.endswith("open"):
        given = [*call.args, *(each.value for each in call.keywords if each.arg == "mode")]
        modes = [str(each.value) for each in given if isinstance(each, ast.Constant)]
        if any(re.fullmatch(r"[rbt]*[wax+][bt+]*", mode) for mode in modes):
            return True
    return bool(WRITING_CALL.fullmatch(name))


def test_no_other_module_opens_a_file_for_writing():
    top, writers = Path(deskcheck.__file__).parent, set()
    for path in top.rglob("*.py"):
        calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
        if any(map(writes, calls)):
            writers.add(path.relative_to(top).as_posix())
    assert "project/saving.py" in writers and writers - MAY_WRITE == set()
