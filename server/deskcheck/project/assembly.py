"""A manuscript's files, read and put in order."""

from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from deskcheck.formats.differences import differences
from deskcheck.formats.document import Document, Occurrence
from deskcheck.language.scripts import Language, language_of
from deskcheck.model import Format
from deskcheck.project.entry_keys import EntryKeys
from deskcheck.project.files import Files

if TYPE_CHECKING:
    from deskcheck.model import Inclusion
    from deskcheck.project.pacing import Pace


class Assembly:
    """The base class serves a format in which a file stands alone."""

    def __init__(self, files: Files, root: Path, format: Format) -> None:
        self.root = root
        self.format = format
        self.documents: dict[Path, Document] = {}
        # In reading order across files. A change makes a new list.
        self.occurrences: list[Occurrence] = []
        self.whole = True
        self.unread: tuple[str, ...] = ()
        self.inclusions: tuple[Inclusion, ...] = ()
        self.databases = EntryKeys()
        self._files = files
        self._revision = -1
        self.characters = self._japanese_characters = 0

    @property
    def language(self) -> Language:
        return language_of(self._japanese_characters, self.characters)

    @property
    def is_behind(self) -> bool:
        """Whether a quick reading left work for later."""
        return False

    def update(self, pace: "Pace") -> None:
        """Raises UnreadableError if the root cannot be read."""
        if self._revision == self._files.revision:
            return
        old, new = self.occurrences, self._read(pace)
        if new is not old:
            for first, last, added in differences(old, new):
                self._count(old[first:last], -1)
                self._count(new[added.start : added.stop], 1)
        self.occurrences, self._revision = new, self._files.revision

    @property
    def database_occurrences(self) -> list[Occurrence]:
        """The passages of .bib files that matter whether or not they are cited."""
        return self.occurrences if self.format.is_database else []

    def written_from(self, path: Path) -> list[Path]:
        """The file, and the author's files that it includes."""
        return [path]

    def _read(self, pace: "Pace") -> list[Occurrence]:
        text = self._files.markup(self.root)
        if not self.documents:
            self.documents[self.root] = Document(self.root, self.format)
            self._reader = self.format.reader(self.root)
        document = self.documents[self.root]
        if text != document.text:
            document.update(text, self._reader(text))
        return document.occurrences

    def _count(self, occurrences: list[Occurrence], sign: int) -> None:
        self.characters += sign * sum(map(attrgetter("passage.characters"), occurrences))
        self._japanese_characters += sign * sum(map(attrgetter("passage.japanese_characters"), occurrences))


class Outline(Assembly):
    """A manuscript of which just enough is read for one of its files to read as it will in the whole."""

    @property
    def left_out(self) -> int:
        """In characters."""
        raise NotImplementedError

    @property
    def is_sure_of_language(self) -> bool:
        raise NotImplementedError
