"""LaTeX's manuscripts, as the workspace sees them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from deskcheck.project import roots
from deskcheck.project.assembly import Assembly
from deskcheck.project.families import Family, ProjectSettings
from deskcheck.project.files import Files

if TYPE_CHECKING:
    from deskcheck.formats.latex.reader import Scans


class LatexFamily(Family):
    def __init__(self, files: Files, settings_of: Callable[[Path], ProjectSettings]) -> None:
        super().__init__(files, settings_of)
        self._scans: defaultdict[Path, Scans] = defaultdict(dict)
        self._candidates: dict[Path, list[Path]] = {}
        self._mains: dict[Path, list[Path]] = {}
        self._layout = -1

    def assembly(self, root: Path, earlier: Assembly | None) -> Assembly:
        from deskcheck.project.latex_assembly import LatexAssembly

        declarations = self.settings_of(root).declarations
        if isinstance(earlier, LatexAssembly) and earlier.declarations == declarations:
            return earlier
        return LatexAssembly(self.files, root, declarations, self._scans)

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
            self._candidates, self._mains, self._layout = {}, {}, files.layout
        if is_root:
            if path not in self._mains:
                self._mains[path] = roots.main_files_around(files, path)
            return roots.gathering_roots(files, path, self._mains[path])
        if path not in self._candidates:
            self._candidates[path] = roots.candidate_roots(files, path)
        return (root for root in self._candidates[path] if roots.is_root(files, root))

    def keep_only(self, used: set[Path]) -> None:
        for path in self._scans.keys() - used:
            del self._scans[path]


FAMILY = LatexFamily
