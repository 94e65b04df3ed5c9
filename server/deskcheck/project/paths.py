"""Paths as deskcheck knows them and as it shows them."""

import os
from collections.abc import Iterable
from pathlib import Path, PurePath

from deskcheck.project.casings import Casings
from deskcheck.project.files import listing_of, normal
from deskcheck.project.spellings import as_stored


def stored_path(path: PurePath) -> Path:
    """Absolute, and with its letter case and accents as the disk has them."""
    return Casings().of(as_stored(normal(Path(path)), listing_of))


def shown_path(path: Path, start: Path | None = None) -> str:
    """From `start` or the working directory, with forward slashes."""
    try:
        return Path(os.path.relpath(path, start)).as_posix()
    except ValueError:  # On another drive.
        return path.as_posix()


def size_of(paths: Iterable[Path]) -> int:
    return sum(os.path.getsize(path) for path in paths if os.path.isfile(path))
