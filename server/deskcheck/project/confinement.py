"""Files of which only those under one folder are opened or listed."""

import os
from collections.abc import Sequence
from pathlib import Path

from deskcheck.project.files import Files, Stamp


def lies_under(path: Path, *folders: Path) -> bool:
    """Once every link is followed. The folders must be real paths."""
    try:
        # Without `strict`, a chain of links that outgrows the longest path would be followed only in part.
        real = Path(os.path.realpath(path, strict=os.path.exists(path)))
    except (OSError, ValueError):
        return False
    return any(map(real.is_relative_to, folders))


class ConfinedFiles(Files):
    """Of a path outside it tells only whether it is a file or a folder, so that no rule calls it missing."""

    def __init__(self, top: Path, shipped: Sequence[Path] = ()) -> None:
        """`shipped` are the folders of deskcheck's own data."""
        super().__init__()
        self.top = Path(os.path.realpath(top))
        self._shipped = [Path(os.path.realpath(each)) for each in shipped]
        # What was wanted, and is there, but was not read.
        self.refused: set[Path] = set()

    def fresh(self) -> "ConfinedFiles":
        other = ConfinedFiles(self.top, self._shipped)
        other.refused = self.refused
        return other

    def refuses(self, path: Path) -> bool:
        if self.stamp(path) is None or self.is_open(path):
            return False
        self.refused.add(path)
        return True

    def look_at(self, path: Path) -> Stamp | None:
        stamp = super().look_at(path)
        return stamp if stamp is None or self.is_open(path) else Stamp(stamp.mode, 0, 0, 0, 0)

    def list_folder(self, folder: Path) -> tuple[str, ...]:
        # Every search for a root or a site climbs these. The way back down is no news.
        if folder in self.top.parents:
            return self.top.relative_to(folder).parts[:1]
        return () if not self.is_folder(folder) or self.refuses(folder) else super().list_folder(folder)

    def is_open(self, path: Path) -> bool:
        return lies_under(path, self.top, *self._shipped)
