"""The manuscripts in use, and which of them a file belongs to."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from deskcheck.formats.latex import LATEX
from deskcheck.formats.text import TEXT
from deskcheck.model import Format
from deskcheck.project import roots
from deskcheck.project.assembly import Assembly
from deskcheck.project.families import Families, ProjectSettings
from deskcheck.project.files import Files, UnreadableError

if TYPE_CHECKING:
    from deskcheck.project.pacing import Pace


class Workspace:
    def __init__(self, files: Files, settings_of: Callable[[Path], ProjectSettings]) -> None:
        self._files = files
        self._settings_of = settings_of
        self._assemblies: dict[Path, Assembly] = {}
        self._families = Families(files, settings_of)
        # Roots that were asked about. A part that several roots share is read within the first of these.
        self._chosen: dict[Path, None] = {}
        self._homes: dict[Path, Assembly] = {}
        self._homes_revision = -1
        self._consulted: set[Path] = set()
        self.pace: Pace = "whole"

    @property
    def is_behind(self) -> bool:
        return any(assembly.is_behind for assembly in self._assemblies.values())

    def catch_up(self) -> None:
        """Does another part of what quick readings left."""
        for root, assembly in self._assemblies.items():
            if assembly.is_behind:
                self._files.revision += 1
                try:
                    assembly.update("step")
                except Exception:  # it is read afresh when asked for, and the cause is reported then
                    del self._assemblies[root]
                return

    def home_of(self, path: Path) -> Assembly:
        """The manuscript within which a file is read, up to date. Raises UnreadableError."""
        if self._homes_revision != self._files.revision:
            self._homes, self._homes_revision = {}, self._files.revision
        if path not in self._homes:
            self._files.text(path)
            self._homes[path] = self._find_home(path)
        return self._homes[path]

    def choose(self, path: Path) -> Assembly:
        """Like `home_of`, and the parts of that manuscript are from now on read within it."""
        home = self.home_of(path)
        if self._families.of(home.format) and home.root not in self._chosen:
            self._chosen[home.root] = None
            self._homes = {path: home}
        return home

    def keep_only(self, paths: Iterable[Path]) -> set[Assembly]:
        """Drops the manuscripts that these files do not need, and returns the others."""
        self._chosen, self._homes, self._consulted = {}, {}, set()
        # Roots first, so that their parts follow them.
        for path in sorted(paths, key=lambda path: (path not in self._assemblies, path)):
            with suppress(UnreadableError):
                self.choose(path)
        self._assemblies = {root: kept for root, kept in self._assemblies.items() if root in self._consulted}
        used = {path for assembly in self._assemblies.values() for path in assembly.documents}
        for family in self._families.loaded.values():
            family.keep_only(used)
        return set(self._assemblies.values())

    def _find_home(self, path: Path) -> Assembly:
        format = self._files.format(path)
        if format is None or not format.stands_alone:
            for root in self._possible_roots(path):
                with suppress(UnreadableError):
                    if path in (assembly := self._assembly(root)).documents:
                        return assembly
        return self._assembly(path)

    def _possible_roots(self, path: Path) -> Iterator[Path]:
        format = self._files.format(path)
        own = next(iter(self._families.that_may_hold(format)))
        yield from own.named_roots(path)
        if path in self._chosen and self._is_whole(path):
            return
        chosen = [root for root in self._chosen if root != path]
        yield from (root for root in chosen if self._is_whole(root))
        if configured := self._settings_of(path).root:
            yield configured
        is_root = own.is_surely_root(path, self._is_whole)
        for family in self._families.that_may_hold(format):
            yield from family.roots_around(path, is_root=is_root)
        if not is_root and path not in self._chosen:
            yield from chosen

    def _is_whole(self, root: Path) -> bool:
        try:
            return self._assembly(root).whole
        except UnreadableError:
            return False

    def _format_by_content(self, path: Path) -> Format:
        settings = self._settings_of(path)
        if settings.includes(path):
            return TEXT
        return LATEX if path == settings.root or roots.shows_latex(self._files, path) else TEXT

    def _assembly(self, root: Path) -> Assembly:
        format = self._files.format(root) or self._format_by_content(root)
        assembly = self._assemblies.get(root)
        if family := self._families.of(format):
            assembly = family.assembly(root, assembly)
        elif assembly is None or assembly.format != format:
            assembly = Assembly(self._files, root, format)
        self._assemblies[root] = assembly
        self._consulted.add(root)
        assembly.update(self.pace)
        return assembly
