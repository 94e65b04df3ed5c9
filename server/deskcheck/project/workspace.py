"""The manuscripts in use, and which of them a file belongs to."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from deskcheck.formats.latex import LATEX
from deskcheck.formats.text import TEXT
from deskcheck.model import Format
from deskcheck.project import roots
from deskcheck.project.assembly import Assembly, Outline
from deskcheck.project.families import Families, ProjectSettings
from deskcheck.project.files import Files, UnreadableError

if TYPE_CHECKING:
    from deskcheck.project.pacing import Pace

# About thirty pages. To read less is not worth a second publication.
_MUCH_CHARACTERS = 100_000
# Gives the manuscript of a root. Raises UnreadableError.
Read = Callable[[Path], Assembly]


class Workspace:
    def __init__(self, files: Files, settings_of: Callable[[Path], ProjectSettings]) -> None:
        self._files = files
        self._settings_of = settings_of
        self._assemblies: dict[Path, Assembly] = {}
        self._families = Families(files, settings_of)
        # The roots of the files that were asked about, and those roots that were asked about themselves.
        self._in_use: dict[Path, None] = {}
        self._named: dict[Path, None] = {}
        # The file on which an editor's command was run that needs its manuscript's databases, and its root.
        self._claim: tuple[Path, Path] | None = None
        self._homes: dict[Path, Assembly] = {}
        self._homes_revision = -1
        # What the homes were found from: the manuscripts that were tried, and the signs in open files.
        self._tried: set[Assembly] = set()
        self._signs: dict[Path, object] = {}
        self._arrangement = 0
        self._behind: dict[Path, Assembly] = {}
        self.pace: Pace = "whole"
        # A command that names a root has its parts read within it. To open a root in an editor names none.
        self.follows_named_roots = True

    @property
    def is_behind(self) -> bool:
        return bool(self._behind)

    @property
    def arrangement(self) -> int:
        """Rises when a file may have another home, or a manuscript other files or another language."""
        self._follow_files()
        return self._arrangement

    def catch_up(self) -> None:
        """Does another part of what quick readings left."""
        if assembly := next(iter(self._behind.values()), None):
            self._files.revision += 1
            try:
                self._update(assembly, "step")
            except Exception:  # it is read afresh when asked for, and the cause is reported then
                del self._assemblies[assembly.root]

    def home_of(self, path: Path) -> Assembly:
        """The manuscript within which a file is read, up to date. Raises UnreadableError."""
        self._follow_files()
        if path not in self._homes:
            self._files.text(path)
            self._homes[path] = self._find_home(path, self._assembly)
            if self._files.has_buffer(path):
                self._signs[path] = self._signs_in(path)
        return self._homes[path]

    def outline_around(self, path: Path) -> Outline | None:
        """In the place of `home_of`, if that would first have much to read. Raises UnreadableError."""
        format = self._files.format(path)
        family = self._families.of(format) if format else None
        if family is None or any(path in each.documents for each in self._assemblies.values()):
            return None

        @cache
        def read(root: Path) -> Assembly:
            is_new = root not in self._assemblies and self._files.format(root) == format
            if not (is_new and (outline := family.outline(root, path))):
                return self._assembly(root)
            outline.update("whole")
            return outline

        home = self._find_home(path, read)
        if isinstance(home, Outline) and home.whole and home.left_out >= _MUCH_CHARACTERS:
            return home if home.is_sure_of_language else None
        return None

    def choose(self, path: Path) -> Assembly:
        """Like `home_of`. If the file is a root, its parts are from now on read within it."""
        home = self.home_of(path)
        root, is_named = home.root, self.follows_named_roots and home.root == path
        if self._families.of(home.format) and root not in (self._named if is_named else self._in_use):
            self._in_use[root] = None
            if is_named:
                self._named[root] = None
            for part in home.documents.keys() - {path}:
                self._homes.pop(part, None)
            self._arrangement += 1
        return home

    def claim_databases(self, path: Path) -> None:
        """If another root has a .bib file of this file's manuscript, names its root for as long as it is kept."""
        home = self.home_of(path)
        databases = [each for each in home.documents if self._files.format(each) == "bibtex"]
        if home.whole and any(self.home_of(each) is not home for each in databases):
            self._claim, self._named = (path, home.root), {home.root: None}
            self._forget_homes()

    def keep_only(self, paths: Iterable[Path]) -> set[Assembly]:
        """Drops the manuscripts that these files do not need, and returns the others."""
        paths = set(paths)
        self._claim = self._claim if self._claim and self._claim[0] in paths else None
        self._in_use, self._named = {}, {self._claim[1]: None} if self._claim else {}
        self._forget_homes()
        # Roots first, so that their parts follow them.
        for path in sorted(paths, key=lambda path: (path not in self._assemblies, path)):
            with suppress(UnreadableError):
                self.choose(path)
        self._assemblies = {root: kept for root, kept in self._assemblies.items() if kept in self._tried}
        self._behind = {root: kept for root, kept in self._behind.items() if kept in self._tried}
        used = {path for assembly in self._assemblies.values() for path in assembly.documents}
        for family in self._families.loaded.values():
            family.keep_only(used)
        return set(self._assemblies.values())

    def _follow_files(self) -> None:
        if self._homes_revision != self._files.revision:
            typed_in = self._files.only_typing_since(self._homes_revision)
            self._homes_revision = self._files.revision
            if not (typed_in and self._keeps_arrangement(typed_in)):
                self._forget_homes()

    def _forget_homes(self) -> None:
        self._homes, self._tried, self._signs = {}, set(), {}
        self._arrangement += 1

    def _keeps_arrangement(self, typed_in: Path) -> bool:
        """Reads an edit into the manuscripts that hold its file. No other manuscript needs a look."""
        try:
            if self._files.format(typed_in) is None or typed_in not in self._signs:
                return False
            if self._signs[typed_in] != self._signs_in(typed_in):
                return False
            for assembly in [each for each in self._tried if typed_in in each.documents]:
                before = _shape_of(assembly)
                self._update(assembly, self.pace)
                if _shape_of(assembly) != before:
                    return False
        except Exception:  # it recurs when the file is asked about
            return False
        return True

    def _signs_in(self, path: Path) -> object:
        self._files.text(path)
        format = self._files.format(path)
        family = self._families.of(format) if format else None
        return family.signs_in(path) if family else None

    def _find_home(self, path: Path, read: Read) -> Assembly:
        format = self._files.format(path)
        if format is None or not format.stands_alone:
            for root in self._possible_roots(path, read):
                if home := _holding(path, root, read):
                    return home
        return read(path)

    def _possible_roots(self, path: Path, read: Read) -> Iterator[Path]:
        own = next(iter(self._families.that_may_hold(self._files.format(path))))
        yield from own.named_roots(path)
        if path in self._named and _is_whole(path, read):
            return
        is_root = cache(partial(own.is_surely_root, path, partial(_is_whole, read=read)))
        named = [home.root for home in _holders(path, self._named, read) if home.whole]
        if len(named) > 1:
            yield from (root for root in self._roots_near(path, is_root) if root in named)
        yield from named
        yield from self._roots_near(path, is_root)
        if not (is_root() or path in self._named):
            yield from self._distant_roots(path, read)

    def _roots_near(self, path: Path, is_root: Callable[[], bool]) -> Iterator[Path]:
        """They follow from the files and the settings alone."""
        if configured := self._settings_of(path).root:
            yield configured
        for family in self._families.that_may_hold(self._files.format(path)):
            yield from family.roots_around(path, is_root=is_root())

    def _distant_roots(self, path: Path, read: Read) -> list[Path]:
        """For a part from which no search finds a root. An editor does not choose between two."""
        holders = _holders(path, self._in_use, read)
        if self.follows_named_roots:
            return [home.root for home in holders]
        roots = [home.root for home in holders]
        outermost = [root for root in roots if not _holders(root, roots, read)]
        return outermost if len(outermost) == 1 else []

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
        self._tried.add(assembly)
        self._update(assembly, self.pace)
        return assembly

    def _update(self, assembly: Assembly, pace: "Pace") -> None:
        self._behind.pop(assembly.root, None)
        assembly.update(pace)
        if assembly.is_behind:
            self._behind[assembly.root] = assembly


def _shape_of(assembly: Assembly) -> tuple[object, ...]:
    return list(assembly.documents), assembly.inclusions, assembly.whole, assembly.language


def _holding(path: Path, root: Path, read: Read) -> Assembly | None:
    try:
        assembly = read(root)
    except UnreadableError:
        return None
    return assembly if path in assembly.documents else None


def _holders(path: Path, roots: Iterable[Path], read: Read) -> list[Assembly]:
    return [home for root in roots if root != path and (home := _holding(path, root, read))]


def _is_whole(root: Path, read: Read) -> bool:
    try:
        return read(root).whole
    except UnreadableError:
        return False
