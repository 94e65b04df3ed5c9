"""`--jobs`: each share of a run is done whole, in one of several spawned processes."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from pathlib import Path

from deskcheck.api import DeskcheckError
from deskcheck.api.host import Done, Share
from deskcheck.api.processes import follow_parent, spawning
from deskcheck.api.values import say, size_of
from deskcheck.cli.log import log_in_one_line
from deskcheck.cli.progress import Progress
from deskcheck.cli.speaking import speak_for


def in_processes(
    work: Callable[[Share], Done], shares: Sequence[tuple[Share, Sequence[Path]]], processes: int
) -> list[Done]:
    try:
        pool = ProcessPoolExecutor(processes, spawning(), _start)
    except (NotImplementedError, OSError):  # Some sandboxes have no semaphores.
        return []
    done = []
    largest_first = sorted(shares, key=lambda each: -size_of(each[1]))
    try:
        with _deaf_to_interrupts():
            futures = {pool.submit(work, share): paths for share, paths in largest_first}
        with Progress(say("Checking", "検査中"), [path for _, paths in shares for path in paths]) as progress:
            for future in as_completed(futures):
                done.append(future.result())
                progress.advance(futures[future])
    except BaseException as error:
        for process in multiprocessing.active_children():
            process.terminate()
        if isinstance(error, BrokenExecutor):
            raise DeskcheckError(
                say(
                    "a worker process died, perhaps for lack of memory; --jobs 1 checks in one process",
                    "ワーカープロセスが終了しました。メモリ不足の可能性があります。"
                    "--jobs 1 なら1つのプロセスで検査します",
                )
            ) from None
        raise
    finally:
        pool.shutdown()
    return done


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A process inherits this, so Ctrl-C gets no traceback from one that is still starting."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start() -> None:
    follow_parent()
    speak_for()
    log_in_one_line()
