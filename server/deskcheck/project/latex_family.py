"""LaTeX's manuscripts, as the workspace sees them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from deskcheck.project import roots
from deskcheck.project.assembly import Assembly, Outline
from deskcheck.project.families import Family, ProjectSettings
from deskcheck.project.files import Files

if TYPE_CHECKING:
    from deskcheck.formats.latex.reader import Scans


class LatexFamily(Family):
    def __init__(self, files: Files, settings_of: Callable[[Path], ProjectSettings]) -> None:
        super().__init__(files, settings_of)
        self._scans: defaultdict[Path, Scans] = defaultdict(dict)
        # By folder: the files near it that may be roots, those of them that are, and those with a main name.
        self._possible: dict[Path, list[Path]] = {}
        self._near: dict[Path, list[Path]] = {}
        self._mains: dict[Path, list[Path]] = {}
        self._layout = self._revision = -1

    def assembly(self, root: Path, earlier: Assembly | None) -> Assembly:
        from deskcheck.project.latex_assembly import LatexAssembly

        declarations = self.settings_of(root).declarations
        if isinstance(earlier, LatexAssembly) and earlier.declarations == declarations:
            return earlier
        return LatexAssembly(self.files, root, declarations, self._scans)

    def outline(self, root: Path, focus: Path) -> Outline:
        from deskcheck.project.latex_outline import LatexOutline

        return LatexOutline(self.files, root, self.settings_of(root).declarations, self._scans, focus)

    def roots_in(self, folder: Path) -> list[Path]:
        return roots.roots_in(self.files, folder)

    def named_roots(self, path: Path) -> list[Path]:
        return roots.named_roots(self.files, path)

    def is_surely_root(self, path: Path, is_whole: Callable[[Path], bool]) -> bool:
        format = self.files.format(path)
        is_database = format is not None and format.is_database
        return not is_database and roots.is_root(self.files, path) and is_whole(path)

    def roots_around(self, path: Path, *, is_root: bool) -> Iterable[Path]:
        files = self.files
        if self._layout != files.layout:
            self._possible, self._mains, self._layout = {}, {}, files.layout
        if is_root:
            if path.parent not in self._mains:
                self._mains[path.parent] = roots.main_files_around(files, path)
            return roots.gathering_roots(files, path, self._mains[path.parent])
        if self._revision != files.revision:
            self._near, self._revision = {}, files.revision
        if (folder := path.parent) not in self._possible:
            self._possible[folder] = roots.possible_roots_near(files, path)
        if folder not in self._near:
            self._near[folder] = [file for file in self._possible[folder] if roots.is_root(files, file)]
        return roots.candidate_roots(files, path, self._near[folder])

    def signs_in(self, path: Path) -> object:
        return roots.signs_in(self.files, path)

    def keep_only(self, used: set[Path]) -> None:
        for path in self._scans.keys() - used:
            del self._scans[path]


FAMILY = LatexFamily
