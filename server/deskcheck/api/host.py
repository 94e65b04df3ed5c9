"""What a front end lends to a run over many files."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TypeVar

Share = TypeVar("Share")
Done = TypeVar("Done")
Send = Callable[[object], None]
# Gives what was sent next, or None if no more will come.
Receive = Callable[[], object]


class Host:
    """This one is silent, and does all in one process."""

    def warn(self, message: str) -> None:
        """Something that the user should know, though the run goes on."""

    def with_progress(self, label: str, paths: Sequence[Path]) -> Iterable[Path]:
        return paths

    def show_count(self, label: str, done: int, total: int) -> None:
        """Progress in something that is slow however small. The last call has `done` equal to `total`."""

    def processes_for(self, paths: Sequence[Path], jobs: int | None) -> int:
        return 1

    def in_processes(
        self, work: Callable[[Share], Done], shares: Sequence[tuple[Share, Sequence[Path]]], processes: int
    ) -> Iterable[Done]:
        """Each share comes with its files. What is not done here is done in the caller's process."""
        return ()

    def would_copy_for(self, paths: Sequence[Path], jobs: int | None) -> bool:
        """Whether a copy of this process is safe to make, and would save time on these files."""
        return False

    def copy_running(self, work: Callable[[Send], None]) -> AbstractContextManager[Receive | None]:
        """The copy ends with the context, which holds None if there is no copy."""
        return nullcontext()


QUIET = Host()
