"""What many judgements need, such as the addresses of a site's pages, is worked out once for them all."""

from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any

from deskcheck.engine.readings import Answer, Readings
from deskcheck.project.files import Files

# A value that read no more files than this is filed under each of them.
_FEW_FILES = 4
_UNKNOWN = object()

Key = tuple[Callable[..., Any], tuple[Hashable, ...]]


class SharedValue:
    """It stands until something that it read changes. If it then comes out equal, so do those that read it."""

    def __init__(
        self, work_out: Callable[[Readings, set[Path]], Any], files: Files, on_change: Callable[[], None]
    ) -> None:
        self._work_out = work_out
        self._on_change = on_change
        self._files = files
        self._value: Any = _UNKNOWN
        self._revision = -1
        self._readings: Readings | None = None
        self.consulted: set[Path] = set()
        # A new object whenever the value changes, or what it was read from.
        self._stamp = object()

    @property
    def is_wide(self) -> bool:
        return len(self.consulted) > _FEW_FILES

    def value(self) -> Any:
        self.stamp()
        return self._value

    def stamp(self) -> object:
        if self._revision != self._files.revision:
            if not (self._readings and self._readings.hold(self._files.only_typing_since(self._revision))):
                self._renew()
            self._revision = self._files.revision
        return self._stamp

    def note_in(self, readings: Readings) -> None:
        """So that typing in a file asks again only for the values that were read from it."""
        assert self._readings
        answer: Answer = (self.stamp, self._stamp)
        if self._filed_under is None:
            readings.of_any_file.append(answer)
            return
        for path in self._filed_under:
            readings.of_file.setdefault(path, []).append(answer)
        if not self._filed_under:
            readings.of_disk.append(answer)

    def _renew(self) -> None:
        self._readings, readings, consulted = None, Readings(), set[Path]()
        value = self._work_out(readings, consulted)
        is_narrow = not readings.of_any_file and len(readings.of_file) <= _FEW_FILES
        filed_under = frozenset(readings.of_file) if is_narrow else None
        if self._value is _UNKNOWN or value != self._value or filed_under != self._filed_under:
            if self._value is not _UNKNOWN:
                self._on_change()
            self._value, self._stamp = value, object()
        self._filed_under: frozenset[Path] | None = filed_under
        self._readings, self.consulted = readings, consulted


class SharedValues:
    """One engine's."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._values: dict[Key, SharedValue] = {}
        # Rises whenever one of them comes out different.
        self.changes = 0

    def of(self, key: Key, work_out: Callable[[Readings, set[Path]], Any]) -> SharedValue:
        if key not in self._values:
            self._values[key] = SharedValue(work_out, self._files, self._count_change)
        return self._values[key]

    @property
    def read_widely(self) -> set[Path]:
        """The files on which any report may stand. Listing them for each would cost the square of a site's size."""
        return set().union(*(each.consulted for each in self._values.values() if each.is_wide))

    def open_to(self, typed_in: Path) -> list[SharedValue]:
        """Typing in that file changes no value unless it changes one of these."""
        return [each for each in self._values.values() if each.is_wide or typed_in in each.consulted]

    def forget(self) -> None:
        self._values.clear()

    def _count_change(self) -> None:
        self.changes += 1
