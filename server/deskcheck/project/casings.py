"""The disks of macOS and Windows answer to a name in any letter case, so one file has many paths."""

import os
from collections.abc import Callable
from pathlib import Path


class Casings:
    """Gives a path the letter case that its folders list. It remembers, so a second question costs no look."""

    def __init__(self, may_list: Callable[[Path], bool] = lambda path: True) -> None:
        self._may_list = may_list
        self._paths: dict[str, str] = {}
        self._listings: dict[str, dict[str, list[str]]] = {}

    def of(self, path: Path) -> Path:
        written = str(path)
        stored = self._paths.get(written) or self._find(written)
        return path if stored == written else Path(stored)

    def forget(self) -> None:
        self._paths.clear()
        self._listings.clear()

    def _find(self, path: str) -> str:
        unknown = []
        while path not in self._paths and (parts := os.path.split(path))[1]:
            unknown.append((path, parts[1]))
            path = parts[0]
        stored = self._paths.get(path, path)
        for written, name in reversed(unknown):
            stored = self._paths[written] = os.path.join(stored, self._as_listed(stored, name))
        return stored

    def _as_listed(self, folder: str, name: str) -> str:
        other = _in_another_case(name)
        if not (other and all(os.path.lexists(os.path.join(folder, each)) for each in (other, name))):
            return name
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            for each in self._names_in(folder):
                listing.setdefault(each.lower(), []).append(each)
        alike = self._listings[folder].get(name.lower(), [name])
        return name if name in alike else alike[0]

    def _names_in(self, folder: str) -> list[str]:
        try:
            return os.listdir(folder) if self._may_list(Path(folder)) else []
        except OSError:
            return []


def _in_another_case(name: str) -> str | None:
    """One letter is enough to ask the disk. It must not be one such as ß, whose capital is two."""
    for letter in name:
        if (other := letter.swapcase()) != letter and other.swapcase() == letter:
            return name.replace(letter, other, 1)
    return None
