"""Lets a thread sleep until something is written in some folders. Only Linux offers that here."""

import os
import select
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


class FolderEvents:
    """One thread calls `follow` and `wait`; any may call `wake`."""

    def __init__(self) -> None:
        """Raises ImportError on another system, and OSError if the user has no inotify instance left."""
        from inotify_simple import INotify, flags

        self._inotify = INotify()
        self._mask = (
            flags.CREATE | flags.MODIFY | flags.DELETE | flags.MOVE_SELF | flags.MOVED_FROM | flags.MOVED_TO
        )
        self._woken = os.eventfd(0)
        self._watches: set[int] = set()

    def follow(self, folders: Iterable[Path]) -> None:
        """These and no others. For one that is missing, the nearest above it, where it will appear."""
        present = {next(filter(os.path.isdir, (folder, *folder.parents))) for folder in folders}
        watches = {self._inotify.add_watch(folder, self._mask) for folder in present}
        for watch in self._watches - watches:
            # A deleted folder has taken its watch with it.
            with suppress(OSError):
                self._inotify.rm_watch(watch)
        self._watches = watches

    def wait(self, seconds: float) -> None:
        ready, _, _ = select.select([self._inotify, self._woken], [], [], seconds)
        if self._woken in ready:
            os.eventfd_read(self._woken)
        self._inotify.read(timeout=0)

    def wake(self) -> None:
        os.eventfd_write(self._woken, 1)
