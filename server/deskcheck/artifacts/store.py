"""What was read from files that a build writes, kept until they change. It serves any kind of file."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from deskcheck.model import say
from deskcheck.project.causes import cause_of
from deskcheck.project.files import OUTSIDE, Files, Stamp

T = TypeVar("T")
# Runs a job on another thread, and then the function that it returns on the engine's.
Background = Callable[[Callable[[], Callable[[], None]]], None]
# A half-written file that stays as it is for this long was left by a build that died.
_GRACE_SECONDS = 4


class ArtifactError(Exception):
    """Its message names the cause, without the path."""

    def __init__(self, reason: str, *, half_written: bool = False) -> None:
        super().__init__(reason)
        self.half_written = half_written


class Artifact(NamedTuple, Generic[T]):
    # Of the file as it was read, which may have been replaced since.
    stamp: Stamp
    content: T | ArtifactError


@dataclass
class _Entry(Generic[T]):
    asked: Stamp | None = None
    busy: bool = False
    last: Artifact[T] | None = None


class ArtifactStore(Generic[T]):
    """Stamps come from `Files`, so whatever is asked for here is watched like a source."""

    def __init__(self, files: Files, read: Callable[[Path], T], background: Background | None = None) -> None:
        self._files = files
        self._read = read
        self._background = background
        self._entries: dict[Path, _Entry[T]] = {}

    def get(self, path: Path) -> Artifact[T] | None:
        """None if the file is missing, or while it is read in the background for the first time."""
        stamp = self._files.stamp(path)
        if stamp is None:
            return None
        entry = self._entries.setdefault(path, _Entry())
        if entry.asked != stamp and not entry.busy:
            entry.asked = stamp
            if self._files.refuses(path):
                entry.last = Artifact(stamp, ArtifactError(OUTSIDE))
            elif self._background:
                entry.busy = True
                self._background(lambda: self._read_aside(entry, path, stamp))
            else:
                entry.last = self._artifact(path, stamp)
        return entry.last

    def keep_only(self, paths: set[Path]) -> None:
        self._entries = {path: entry for path, entry in self._entries.items() if path in paths}

    def _read_aside(self, entry: _Entry[T], path: Path, stamp: Stamp) -> Callable[[], None]:
        artifact = self._artifact(path, stamp)

        def deliver() -> None:
            entry.busy = False
            if self._background and _is_half_written(artifact) and _is_good(entry.last):
                self._background(lambda: self._after_grace(entry, path, artifact))
            else:
                entry.last = artifact
            self._files.revision += 1

        return deliver

    def _after_grace(self, entry: _Entry[T], path: Path, unfinished: Artifact[T]) -> Callable[[], None]:
        """Until then the last good reading stays in force, since a build may be under way."""
        time.sleep(_GRACE_SECONDS)

        def deliver() -> None:
            if self._entries.get(path) is entry and self._files.stamp(path) == unfinished.stamp:
                entry.last = unfinished
                self._files.revision += 1

        return deliver

    def _artifact(self, path: Path, stamp: Stamp) -> Artifact[T]:
        try:
            return Artifact(stamp, self._read(path))
        except ArtifactError as error:
            return Artifact(stamp, error)
        except OSError as error:
            return Artifact(stamp, ArtifactError(cause_of(error)))
        except Exception as error:
            return Artifact(
                stamp,
                ArtifactError(
                    say(
                        f"deskcheck failed on it ({type(error).__name__}: {error})",
                        f"deskcheck の内部エラーです（{type(error).__name__}: {error}）",
                    )
                ),
            )


def _is_half_written(artifact: Artifact[T]) -> bool:
    return isinstance(artifact.content, ArtifactError) and artifact.content.half_written


def _is_good(artifact: Artifact[T] | None) -> bool:
    return artifact is not None and not isinstance(artifact.content, ArtifactError)
