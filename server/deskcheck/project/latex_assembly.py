"""A LaTeX manuscript: a root, what it includes, and the entries that it cites."""

from collections import defaultdict
from pathlib import Path

from deskcheck.formats.document import Occurrence
from deskcheck.formats.latex import LATEX
from deskcheck.formats.latex.declarations import Declarations
from deskcheck.formats.latex.macros import Macros
from deskcheck.formats.latex.reader import Scans
from deskcheck.formats.latex.signatures import declared_signatures
from deskcheck.formats.latex.state import Context, Phase, State
from deskcheck.project.assembly import Assembly
from deskcheck.project.bibliography import Bibliography
from deskcheck.project.files import Files
from deskcheck.project.latex_walk import LatexWalk
from deskcheck.project.pacing import Pace

# What a build or a drawing program wrote is read for its facts, but is not the author's to mend.
_GENERATED = frozenset({".bbl", ".aux", ".toc", ".pgf", ".pdf_tex", ".eps_tex", ".ind", ".gls"})


class LatexAssembly(Assembly):
    def __init__(
        self, files: Files, root: Path, declarations: Declarations, scans: defaultdict[Path, Scans]
    ) -> None:
        super().__init__(files, root, LATEX)
        self.declarations = declarations
        macros = Macros(declared_signatures(declarations))
        self._as_document = LatexWalk(files, root, State(Context(Phase.PREAMBLE), macros), scans)
        self._as_fragment = LatexWalk(files, root, State(Context(Phase.FRAGMENT), macros), scans)
        self._walk: LatexWalk | None = None
        self._written: list[Occurrence] = []
        self._bibliography = Bibliography(files, root)

    @property
    def database_occurrences(self) -> list[Occurrence]:
        return self._bibliography.shared

    @property
    def is_behind(self) -> bool:
        return self._as_document.is_behind or (not self.whole and self._as_fragment.is_behind)

    def written_from(self, path: Path) -> list[Path]:
        assert self._walk is not None
        found = {path: None}
        waiting = self._walk.children.get(path, [])[::-1]
        while waiting:
            file = waiting.pop()
            if file not in found and not self._walk.is_package(file) and file.suffix not in _GENERATED:
                found[file] = None
                waiting += self._walk.children.get(file, [])[::-1]
        named = self._bibliography.named_in
        return list(
            dict.fromkeys([*found, *(database for file in found for database in named.get(file, ()))])
        )

    def _read(self, pace: Pace) -> list[Occurrence]:
        walk = self._as_document
        changed = walk.update(pace)
        self.whole = walk.reaches_body
        if not self.whole:
            # Without \begin{document}, all of it would pass in silence as a preamble.
            walk = self._as_fragment
            changed = walk.update(pace)
        if changed := changed or walk is not self._walk:
            self._walk, self._written, self.unread = walk, walk.occurrences(), walk.unread
        bibliography, cited = self._bibliography, self._bibliography.occurrences
        bibliography.update(self._written)
        self.inclusions, self.databases = walk.inclusions, bibliography.keys
        self.documents = bibliography.documents | walk.documents
        return (
            self._written + bibliography.occurrences
            if changed or cited is not bibliography.occurrences
            else self.occurrences
        )
