"""Whatever `Files` has looked at is noticed when it changes, by events alone."""

import os
import shutil
import sys
from threading import Semaphore
from time import sleep

import pytest

from deskcheck.project import watching
from deskcheck.project.files import Files, UnreadableError
from deskcheck.project.watching import Watcher
from support import write

PATIENCE_SECONDS = 10
INTERVAL_SECONDS = 0.02


class Disk:
    def __init__(self):
        self.files, self.calls = Files(), Semaphore(0)
        self.watcher = Watcher(self.calls.release, INTERVAL_SECONDS)

    def read(self, path):
        try:
            return self.files.text(path)
        except UnreadableError:
            return None

    def watch(self):
        self.watcher.watch_only(self.files.looked_at())
        self.hear()
        self.settle()

    def hear(self):
        assert self.calls.acquire(timeout=PATIENCE_SECONDS)
        self.files.refresh()

    def settle(self):
        """So that the next change is not seen merely because an earlier one is still being told."""
        for _ in range(10):
            if not self.calls.acquire(timeout=10 * INTERVAL_SECONDS):
                return

    def sees(self, path, text):
        while self.read(path) != text:
            self.hear()
        self.settle()


@pytest.fixture
def disk(monkeypatch):
    monkeypatch.setattr(watching, "_RECHECK_SECONDS", 3600)
    disk = Disk()
    yield disk
    disk.watcher.close()


@pytest.mark.parametrize("has_events", [True, False])
def test_a_file_is_followed_through_its_life(tmp_path, disk, monkeypatch, has_events):
    if not has_events:
        monkeypatch.setitem(sys.modules, "watchfiles", None)
    path = tmp_path / "new/deep/a.tex"
    disk.read(path)
    disk.watch()
    for text in ("made", "changed"):
        write(tmp_path, {"new/deep/a.tex": text})
        disk.sees(path, text)
    write(tmp_path, {"other.tex": "replaced"})
    (tmp_path / "other.tex").replace(path)
    disk.sees(path, "replaced")
    shutil.rmtree(tmp_path / "new")
    for text in ("made again", "changed again"):
        write(tmp_path, {"new/deep/a.tex": text})
        disk.sees(path, text)
    (tmp_path / "new").rename(tmp_path / "old")
    disk.sees(path, None)


@pytest.mark.posix
def test_links_are_followed_wherever_they_come_to_lead(tmp_path, disk):
    write(tmp_path, {"one/a.tex": "one", "two/a.tex": "two", "paper/main.tex": ""})
    path, current, loop = tmp_path / "paper/a.tex", tmp_path / "current", tmp_path / "loop.tex"
    path.symlink_to("../current/a.tex")
    loop.symlink_to("loop.tex")
    disk.read(path)
    disk.read(loop)
    disk.watch()
    for name in ("one", "two"):
        current.unlink(missing_ok=True)
        current.symlink_to(name)
        disk.sees(path, name)
        write(tmp_path, {f"{name}/a.tex": "changed"})
        disk.sees(path, "changed")


def test_a_change_between_the_look_and_the_watch_is_told(tmp_path, disk):
    disk.read(tmp_path / "a.tex")
    write(tmp_path, {"a.tex": "made"})
    disk.watcher.watch_only(disk.files.looked_at())
    disk.sees(tmp_path / "a.tex", "made")


def test_a_new_name_in_a_listed_folder_is_told(tmp_path, disk):
    disk.files.names_in(tmp_path)
    disk.watch()
    write(tmp_path, {"a.tex": ""})
    while disk.files.names_in(tmp_path) != ["a.tex"]:
        disk.hear()


def test_other_files_in_a_watched_folder_are_no_news(tmp_path, disk):
    disk.read(tmp_path / "a.tex")
    disk.watch()
    write(tmp_path, {f"{number}.log": "" for number in range(200)})
    sleep(10 * INTERVAL_SECONDS)
    assert not disk.calls.acquire(blocking=False)


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name.")
def test_a_name_that_is_not_unicode_does_not_end_the_watch(tmp_path, disk):
    disk.read(tmp_path / "a.tex")
    disk.watch()
    (tmp_path / os.fsdecode(b"\xff")).touch()
    disk.settle()
    write(tmp_path, {"a.tex": "made"})
    disk.sees(tmp_path / "a.tex", "made")
