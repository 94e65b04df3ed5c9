"""What the command line lends to a run: warnings, a progress bar and more processes."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from deskcheck.api.host import Done, Host, Receive, Send, Share
from deskcheck.api.values import size_of
from deskcheck.cli.progress import Bar, Progress
from deskcheck.cli.terminal import complain

# With less to do, a process takes longer to start than it saves.
_BYTES_PER_PROCESS = 200_000
# A copy of this process starts at once, but pays for each page of memory that it touches.
_BYTES_FOR_A_COPY = 10_000
# Each holds its own dictionaries in memory.
_MOST_BY_DEFAULT = 8
# Windows cannot wait for more.
_MOST = 61


class Terminal(Host):
    def __init__(self, *, owns_process: bool = False) -> None:
        self._bar = Bar()
        self._owns_process = owns_process

    def warn(self, message: str) -> None:
        complain(message)

    def with_progress(self, label: str, paths: Sequence[Path]) -> Iterator[Path]:
        with Progress(label, paths) as progress:
            for path in paths:
                yield path
                progress.advance((path,))

    def show_count(self, label: str, done: int, total: int) -> None:
        if done < total:
            self._bar.fill(label, done, total, f"{done:,}/{total:,}")
        else:
            self._bar.clear()

    def processes_for(self, paths: Sequence[Path], jobs: int | None) -> int:
        wanted = jobs or min(_processors(), _MOST_BY_DEFAULT)
        return min(wanted, _MOST, size_of(paths) // _BYTES_PER_PROCESS)

    def in_processes(
        self, work: Callable[[Share], Done], shares: Sequence[tuple[Share, Sequence[Path]]], processes: int
    ) -> list[Done]:
        from deskcheck.cli.workers import in_processes

        return in_processes(work, shares, processes)

    def would_copy_for(self, paths: Sequence[Path], jobs: int | None) -> bool:
        has_room = self._owns_process and jobs != 1 and _processors() > 1
        return has_room and size_of(paths) >= _BYTES_FOR_A_COPY and _is_safe_to_copy()

    def copy_running(self, work: Callable[[Send], None]) -> AbstractContextManager[Receive | None]:
        from deskcheck.cli.forking import copy_running

        return copy_running(work)


def _is_safe_to_copy() -> bool:
    """Windows cannot fork, macOS's libraries do not survive it, and another thread may hold a lock."""
    try:
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1
    except OSError:
        return False


def _processors() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1
