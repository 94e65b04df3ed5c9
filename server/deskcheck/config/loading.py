"""Fetches the text of config files, and remembers the last good reading of each."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from deskcheck.catalogue.registry import Registry
from deskcheck.config.layers import Layer
from deskcheck.config.problems import Remarks, UnparsableError, problem_at
from deskcheck.formats.detect import CONFIG_NAMES
from deskcheck.model import ja, say
from deskcheck.project.files import Files, UnreadableError


class _Remarked(Protocol):
    def _replace(self, *, remarks: Remarks) -> Self: ...


T = TypeVar("T", bound=_Remarked)


class Loader:
    def __init__(self, files: Files, rules: Registry) -> None:
        self.files = files
        self.rules = rules
        # Texts to read in place of the disk's. They never count as a last good reading.
        self.unsaved: Mapping[Path, str] = {}
        self.last_good: dict[tuple[Path, object], Any] = {}
        # The files whose `extends` led here, outermost first.
        self.extending: tuple[Path, ...] = ()

    def with_unsaved(self, path: Path, text: str) -> "Loader":
        return self._but(unsaved={path: text})

    def within(self, path: Path) -> "Loader":
        """A loader for the files that this one extends."""
        return self._but(extending=(*self.extending, path))

    def knowing(self, layers: Iterable[Layer]) -> "Loader":
        """A loader for which these layers' house rules are rules too."""
        return self._but(rules=self.rules.with_house(rule for layer in layers for rule in layer.house_rules))

    def home_of(self, path: Path) -> Path:
        """Where a file's patterns start: a shared file's, in the project that extends it."""
        owners = (each for each in (path, *reversed(self.extending)) if each.name in CONFIG_NAMES)
        return next(owners, path).parent

    def load(self, path: Path, blank: Callable[[Path], T], read: Callable[[Path, str, "Loader"], T]) -> T:
        """`blank` makes what stands in for a file that has never been readable."""
        try:
            text = self.unsaved[path] if path in self.unsaved else self.files.stored(path).text
            found = read(path, text, self)
        except UnreadableError as error:
            problem = problem_at(
                (0, 0),
                say(
                    f"This file cannot be read, so it is not applied: {error}.",
                    f"このファイルは読めないため、適用していません。{ja(error)}。",
                ),
            )
        except UnparsableError as error:
            problem = error.problem
        else:
            if path not in self.unsaved:
                self.last_good[path, blank] = found
            return found
        last: T = self.last_good.get((path, blank)) or blank(path)
        return last._replace(remarks=Remarks((problem,), broken=True))

    def finds(self, path: Path) -> bool:
        """Whether there is a file to load. One that was deleted is forgotten."""
        if path in self.unsaved or (self.files.stamp(path) and not self.files.is_folder(path)):
            return True
        for key in [key for key in self.last_good if key[0] == path]:
            del self.last_good[key]
        return False

    def _but(self, **changes: object) -> "Loader":
        other = Loader(self.files, self.rules)
        vars(other).update(vars(self), **changes)
        return other
