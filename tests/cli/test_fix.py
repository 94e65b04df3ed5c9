import os
import subprocess
import sys

import pytest

from support import run_cli, write

SLIP = "We went to to the café.\n"
FIXED = "We went to the café.\n"


@pytest.mark.parametrize(
    ("codec", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_fix_keeps_encoding_and_line_ends(tmp_path, codec, newline):
    path = tmp_path / "a.md"
    path.write_text(f"One.\n\n{SLIP}", codec, newline=newline)
    assert "Fixed 1 file. Checked 1 file: no findings." in run_cli("lint", "--fix", cwd=tmp_path).stdout
    assert path.read_bytes() == f"One.\n\n{FIXED}".replace("\n", newline).encode(codec)


@pytest.mark.posix
def test_fix_writes_through_a_link_once_and_keeps_the_mode(tmp_path):
    write(tmp_path, {"real/a.md": SLIP})
    real, link = tmp_path / "real/a.md", tmp_path / "link.md"
    real.chmod(0o640)
    link.symlink_to(real)
    run_cli("lint", "--fix", "link.md", cwd=tmp_path)
    first = real.stat()
    run_cli("lint", "--fix", "link.md", cwd=tmp_path)
    assert link.is_symlink() and real.read_text() == FIXED and first.st_mode & 0o777 == 0o640
    assert real.stat().st_mtime_ns == first.st_mtime_ns


@pytest.mark.posix
def test_files_that_cannot_be_fixed_are_named_and_kept(tmp_path):
    write(tmp_path, {"locked.md": SLIP, "open.md": SLIP})
    (tmp_path / "locked.md").chmod(0o444)
    damaged = (SLIP + FIXED * 3).encode() + "—".encode()[:2]
    (tmp_path / "damaged.md").write_bytes(damaged)
    result = run_cli("lint", "--fix", cwd=tmp_path)
    assert result.returncode == 2
    assert "locked.md was not fixed: it is read-only" in result.stderr
    assert "damaged.md was not fixed: some of its bytes" in result.stderr
    assert (tmp_path / "damaged.md").read_bytes() == damaged
    assert [(tmp_path / name).read_text() for name in ("locked.md", "open.md")] == [SLIP, FIXED]


def fix_with_room(folder, size, *names):
    resource = pytest.importorskip("resource")
    return subprocess.run(
        [sys.executable, "-B", "-m", "deskcheck", "lint", "--fix", *names],
        cwd=folder,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )


@pytest.mark.posix
def test_a_write_that_fails_midway_loses_nothing(tmp_path):
    write(tmp_path, {"a.md": SLIP})
    result = fix_with_room(tmp_path, 8)
    assert (result.returncode, result.stderr) == (2, "deskcheck: a.md was not fixed: file too large\n")
    assert os.listdir(tmp_path) == ["a.md"] and (tmp_path / "a.md").read_text() == SLIP


def test_fix_keeps_hard_links(tmp_path):
    write(tmp_path, {"a.md": SLIP})
    (tmp_path / "b.md").hardlink_to(tmp_path / "a.md")
    assert run_cli("lint", "--fix", cwd=tmp_path).returncode == 0
    assert (tmp_path / "a.md").samefile(tmp_path / "b.md") and (tmp_path / "b.md").read_text() == FIXED
    assert sorted(os.listdir(tmp_path)) == ["a.md", "b.md"]


@pytest.mark.posix
@pytest.mark.parametrize("room", [8, len(SLIP.encode()) + 1], ids=["for-no-copy", "for-the-old-text-only"])
def test_a_hard_link_on_a_full_disk_loses_nothing(tmp_path, room):
    config = '[prefer]\n"went" = "went all the long way"\n'
    write(tmp_path, {"a.md": SLIP, "deskcheck.toml": config})
    (tmp_path / "b.md").hardlink_to(tmp_path / "a.md")
    result = fix_with_room(tmp_path, room, "a.md")
    assert (result.returncode, result.stderr) == (2, "deskcheck: a.md was not fixed: file too large\n")
    assert len(os.listdir(tmp_path)) == 3 and (tmp_path / "b.md").read_text() == SLIP


def test_nothing_is_fixed_under_a_broken_config(tmp_path):
    write(tmp_path, {"a.md": SLIP, "deskcheck.toml": "[rules]\ndoubled-word = off\n"})
    result = run_cli("lint", "--fix", cwd=tmp_path)
    assert result.returncode == 2 and "deskcheck.toml" in result.stderr
    assert (tmp_path / "a.md").read_text() == SLIP


def test_diff_writes_nothing(tmp_path):
    write(tmp_path, {"a.md": SLIP})
    result = run_cli("lint", "--fix", "--diff", cwd=tmp_path)
    assert result.stdout == f"--- a/a.md\n+++ b/a.md\n@@ -1 +1 @@\n-{SLIP}+{FIXED}"
    assert (tmp_path / "a.md").read_text() == SLIP


def test_stdin_is_fixed_to_stdout(tmp_path):
    result = run_cli("lint", "--fix", "-", "--stdin-filename", "new.md", cwd=tmp_path, stdin=SLIP)
    assert (result.returncode, result.stdout, os.listdir(tmp_path)) == (0, FIXED, [])


@pytest.mark.parametrize("command", [("lint", "--fix"), ("lint", "--diff"), ("baseline",)])
@pytest.mark.parametrize("config", ['extends = "group/house.toml"', "level = "])
def test_nothing_is_changed_without_all_the_settings(tmp_path, command, config):
    write(tmp_path, {"deskcheck.toml": config, "a.md": "It is the the end.\n"})
    result = run_cli(*command, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "") and "because of deskcheck.toml" in result.stderr
    assert (tmp_path / "a.md").read_text() == "It is the the end.\n"
