"""The nearest of very many names, found without comparing them all."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from deskcheck.model import Disk

_WINDOW = 25


class NameIndex:
    def __init__(self, names: Iterable[str]) -> None:
        self.names = frozenset(names)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NameIndex) and self.names == other.names

    def __hash__(self) -> int:
        return hash(self.names)

    @cached_property
    def in_order(self) -> Sequence[str]:
        return sorted(self.names)

    @cached_property
    def _orders(self) -> list[list[tuple[str, str]]]:
        return [sorted((_stem(name)[::step], name) for name in self.names) for step in (1, -1)]

    def around(self, name: str) -> Sequence[str]:
        """Those that begin or end most like it. A slip leaves one of its ends as it was."""
        found: dict[str, None] = {}
        for order, step in zip(self._orders, (1, -1), strict=True):
            at = bisect_left(order, (_stem(name)[::step], ""))
            found |= {each: None for _, each in order[max(at - _WINDOW, 0) : at + _WINDOW]}
        return sorted(found)


def _stem(name: str) -> str:
    return (name.rpartition(".")[0] or name).lower()


def names_in(disk: Disk, folder: Path) -> Sequence[str]:
    """Listed once for all who ask, and they are asked again only if this folder changes."""
    return disk.shared(index_of, folder).in_order


def names_ending(disk: Disk, folder: Path, suffixes: tuple[str, ...], most: int) -> tuple[str, ...]:
    """The first so many. Call it through `shared`."""
    return tuple(name for name in names_in(disk, folder) if name.endswith(suffixes))[:most]


def subfolders(disk: Disk, folder: Path) -> tuple[Path, ...]:
    """Going by their names alone. Call it through `shared`."""
    return tuple(
        folder / name for name in names_in(disk, folder) if "." not in name and name != "node_modules"
    )


def index_of(disk: Disk, folder: Path) -> NameIndex:
    """Call it through `shared`."""
    return NameIndex(disk.names_in(folder))
