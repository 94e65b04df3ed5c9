"""A LaTeX manuscript with one file read in full. Of its other chapters only what may bear on that one is read."""

import re
from collections import defaultdict
from pathlib import Path

from deskcheck.formats.document import Occurrence
from deskcheck.formats.latex import LATEX, is_sweave
from deskcheck.formats.latex.declarations import Declarations
from deskcheck.formats.latex.macros import Macros
from deskcheck.formats.latex.reader import Scans
from deskcheck.formats.latex.signatures import declared_signatures
from deskcheck.formats.latex.state import Context, Phase, State
from deskcheck.formats.latex.steering import steering_paragraphs
from deskcheck.language.scripts import count_japanese, language_of
from deskcheck.project.assembly import Outline
from deskcheck.project.files import Files
from deskcheck.project.latex_walk import LatexWalk
from deskcheck.project.pacing import Pace
from deskcheck.project.roots import INCLUDES

# A shorter file is as soon read as thinned.
_SHORT_CHARACTERS = 2000


class _ThinWalk(LatexWalk):
    def __init__(
        self, files: Files, root: Path, entry: State, scans: defaultdict[Path, Scans], focus: Path
    ) -> None:
        super().__init__(files, root, entry, scans)
        self._focus = focus
        self._naming_focus = re.compile(rf"[{{/]{re.escape(focus.stem)}}}|{re.escape(focus.name)}")
        self.left_out = self.japanese_left_out = 0

    def _source_of(self, path: Path, text: str, entry: State) -> str:
        is_chapter = (
            entry.context.phase is Phase.BODY and len(text) >= _SHORT_CHARACTERS and not is_sweave(path)
        )
        if path == self._focus or not is_chapter:
            return super()._source_of(path, text, entry)
        # Of what follows the file, only the size and the language matter.
        is_after = (node := self._nodes.get(self._focus)) is not None and bool(node.document.text)
        kept = "" if is_after and not INCLUDES.search(text) else steering_paragraphs(text, entry.macros)
        if self._naming_focus.search(kept):
            # What surrounds an include bears on the included file.
            return text
        self.left_out += len(text) - len(kept)
        self.japanese_left_out += count_japanese(text) - count_japanese(kept)
        return kept


class LatexOutline(Outline):
    def __init__(
        self,
        files: Files,
        root: Path,
        declarations: Declarations,
        scans: defaultdict[Path, Scans],
        focus: Path,
    ) -> None:
        super().__init__(files, root, LATEX)
        entry = State(Context(Phase.PREAMBLE), Macros(declared_signatures(declarations)))
        self._walk = _ThinWalk(files, root, entry, scans, focus)

    @property
    def left_out(self) -> int:
        return self._walk.left_out

    @property
    def is_sure_of_language(self) -> bool:
        """Any share of what was left out may be markup."""
        japanese, characters, more = self._japanese_characters, self.characters, self._walk.japanese_left_out
        return language_of(japanese + more, characters + more) == self.language and (
            self.language == language_of(japanese + more, characters + self.left_out)
        )

    def _read(self, pace: Pace) -> list[Occurrence]:
        self._walk.update(pace)
        self.whole, self.documents = self._walk.reaches_body, self._walk.documents
        return self._walk.occurrences()
