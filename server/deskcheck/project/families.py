"""The formats whose manuscripts are made of several files. The workspace knows them only through `Family`."""

from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from deskcheck.model import Format
from deskcheck.project.assembly import Assembly, Outline
from deskcheck.project.files import Files

if TYPE_CHECKING:
    from deskcheck.formats.latex.declarations import Declarations

# By the name of the format, the module that holds its `FAMILY`. A database's root is looked for in this order.
_MODULES = {"latex": "latex_family", "typst": "typst_family"}


class ProjectSettings(Protocol):
    @property
    def root(self) -> Path | None: ...

    @property
    def declarations(self) -> "Declarations": ...

    def includes(self, path: Path) -> bool: ...


class Family:
    def __init__(self, files: Files, settings_of: Callable[[Path], ProjectSettings]) -> None:
        self.files = files
        self.settings_of = settings_of

    def assembly(self, root: Path, earlier: Assembly | None) -> Assembly:
        """The earlier one, if it still serves."""
        raise NotImplementedError

    def outline(self, root: Path, focus: Path) -> Outline | None:
        """For a first look at one file. None if this family reads only whole manuscripts."""
        return None

    def roots_in(self, folder: Path) -> list[Path]:
        """The main files in a folder."""
        raise NotImplementedError

    def named_roots(self, path: Path) -> list[Path]:
        """The roots that a file names itself, outermost first."""
        return []

    def is_surely_root(self, path: Path, is_whole: Callable[[Path], bool]) -> bool:
        """Whether its text shows that a file is a document of its own."""
        return False

    def roots_around(self, path: Path, *, is_root: bool) -> Iterable[Path]:
        """The files that may be the root of this one, best first."""
        raise NotImplementedError

    def signs_in(self, path: Path) -> object:
        """All in a file's text that bears on the search for roots, apart from what its manuscript includes."""
        raise NotImplementedError

    def keep_only(self, used: set[Path]) -> None:
        """Frees what was kept for other files."""


class Families:
    """Each is loaded when it is first needed."""

    def __init__(self, files: Files, settings_of: Callable[[Path], ProjectSettings]) -> None:
        self._files, self._settings_of = files, settings_of
        self.loaded: dict[str, Family] = {}

    def of(self, format: Format) -> Family | None:
        return self._named(format) if format in _MODULES else None

    def that_may_hold(self, format: Format | None) -> Iterable[Family]:
        """A file of an unknown format may be a part in LaTeX, and a database may serve any family."""
        if format is not None and format.is_database:
            return map(self._named, _MODULES)
        return [self._named(format if format is not None and format in _MODULES else "latex")]

    def roots_in(self, folder: Path) -> list[Path]:
        return [root for name in _MODULES for root in self._named(name).roots_in(folder)]

    def _named(self, name: str) -> Family:
        if name not in self.loaded:
            module = import_module(f"{__package__}.{_MODULES[name]}")
            self.loaded[name] = module.FAMILY(self._files, self._settings_of)
        return self.loaded[name]
