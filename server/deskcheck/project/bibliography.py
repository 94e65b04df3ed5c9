"""The .bib files that a manuscript names, and the entries in them that it cites.

Only cited entries join the manuscript's reading, each found by its key, so that the size of a shared
database costs a keystroke nothing.
"""

from collections import Counter
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import cast

from deskcheck.formats.bibtex import BIBTEX
from deskcheck.formats.bibtex.entries import Entry
from deskcheck.formats.bibtex.reader import BibtexReader
from deskcheck.formats.differences import differences
from deskcheck.formats.document import Document, Occurrence
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import BibFieldFact, BibliographyFact, CiteFact
from deskcheck.project.database_search import FoundDatabase, find_database
from deskcheck.project.entry_keys import EntryKeys
from deskcheck.project.files import Files, UnreadableError
from deskcheck.project.search_paths import search_path

# No key has a space in it.
_ALL = " all"
_IDS = LazyPattern(r"(?:ids|IDS)\s*+=\s*+[{\"]([^{}\"]*+)")


class _Database:
    def __init__(self, path: Path) -> None:
        self.document = Document(path, BIBTEX)
        self.by_key: dict[str, list[Occurrence]] = {}
        self.repeated: set[str] = set()
        self.doubtful: set[Occurrence] = set()
        self._reader = BibtexReader()
        self._text: str | None = None
        self._by_alias: dict[str, list[Occurrence]] | None = None

    def entries(self, key: str) -> list[Occurrence]:
        """Those with this key, else those that list it under biblatex's `ids`."""
        if key in self.by_key:
            return self.by_key[key]
        if self._by_alias is None:
            self._by_alias = {}
            for occurrence in self.document.occurrences if _IDS.search(self.document.text) else ():
                for listed in _IDS.findall(occurrence.passage.source):
                    for alias in listed.lower().replace(",", " ").split():
                        self._by_alias.setdefault(alias, []).append(occurrence)
        return self._by_alias.get(key, [])

    def update(self, text: str) -> bool:
        if text is self._text:
            return False
        self._text, old = text, self.document.occurrences
        self._by_alias = None
        self.document.update(text, self._reader.read(text))
        new = self.document.occurrences
        for first, last, added in differences(old, new):
            self.doubtful.difference_update(old[first:last])
            for occurrence in old[first:last]:
                key = cast(Entry, occurrence.passage).key
                self.by_key[key].remove(occurrence)
                if len(self.by_key[key]) < 2:
                    self.repeated.discard(key)
                if not self.by_key[key]:
                    del self.by_key[key]
            for occurrence in new[added.start : added.stop]:
                entry = cast(Entry, occurrence.passage)
                if entry.is_doubtful:
                    self.doubtful.add(occurrence)
                if (key := entry.key) in self.by_key:
                    self.repeated.add(key)
                self.by_key.setdefault(key, []).append(occurrence)
        return True


class Bibliography:
    def __init__(self, files: Files, root: Path) -> None:
        self._files = files
        self._root = root
        self._layout = -1
        self._manuscript: list[Occurrence] = []
        self._cited: Counter[str] = Counter()
        self._databases: dict[Path, _Database] = {}
        # For each file, the databases that it names.
        self.named_in: dict[Path, list[Path]] = {}
        # The cited entries, in the order of their files. A change makes a new list.
        self.occurrences: list[Occurrence] = []
        self.keys = EntryKeys()
        self._missing: dict[str, None] = {}
        self._misnamed: dict[str, str] = {}
        # What bears on the databases as a whole, cited or not: passages without a key, entries that share one,
        # and those at which BibTeX or Biber may stop.
        self.shared: list[Occurrence] = []

    @property
    def documents(self) -> dict[Path, Document]:
        return {path: database.document for path, database in self._databases.items()}

    @property
    def is_named(self) -> bool:
        return bool(self._databases or self._missing)

    def update(self, manuscript: list[Occurrence]) -> None:
        old, self._manuscript = self._manuscript, manuscript
        renamed = self._layout != self._files.layout
        change: Counter[str] = Counter()
        for first, last, added in differences(old, manuscript):
            for sign, occurrences in ((-1, old[first:last]), (1, manuscript[added.start : added.stop])):
                for occurrence in occurrences:
                    renamed |= "bibliography" in occurrence.passage.fact_kinds
                    for fact, _, _ in occurrence.passage.facts_of(CiteFact):
                        is_all = (fact.name, fact.command) == ("*", "nocite")
                        change[_ALL if is_all else fact.name.lower()] += sign
        changed = any(change.values())
        if changed:
            cited_all = _ALL in self._cited
            self._cited += change
            changed = not (cited_all and _ALL in self._cited)
        edited = renamed and self._find_databases()
        for path, database in self._databases.items():
            edited |= database.update(self._text(path))
        self._renew_keys(renamed or edited)
        if edited and (shared := self._shared_entries()) != self.shared:
            self.shared = shared
        if (changed or edited) and (cited := self._cited_entries()) != self.occurrences:
            self.occurrences = cited

    def _renew_keys(self, changed: bool) -> None:
        built = None
        if self._missing or not self._databases:
            built = self._text(self._root.with_suffix(".bbl")) or None
        if changed or built != self.keys.built:
            databases = self._databases.values()
            self.keys = EntryKeys(
                [database.by_key for database in databases],
                [database.document.text for database in databases],
                tuple(self._missing),
                tuple(path for path in self._databases if not self._is_readable(path)),
                built,
                self._misnamed,
                (self._root.parent, *search_path(self._files, self._root, "BSTINPUTS")) if databases else (),
            )

    def _is_readable(self, path: Path) -> bool:
        try:
            self._files.text(path)
        except UnreadableError:
            return False
        return True

    def _text(self, path: Path) -> str:
        with suppress(UnreadableError):  # Checking that file tells why.
            return self._files.text(path)
        return ""

    def _find_databases(self) -> bool:
        self._layout, self.named_in, self._missing, self._misnamed = self._files.layout, {}, {}, {}
        for occurrence in self._manuscript:
            if "bibliography" in occurrence.passage.fact_kinds:
                naming = occurrence.document.path
                for fact, _, _ in occurrence.passage.facts_of(BibliographyFact):
                    if found := self._find(fact, naming):
                        self.named_in.setdefault(naming, []).append(found.path)
                        if found.right_name:
                            self._misnamed[fact.name] = found.right_name
                    else:
                        self._missing[fact.name] = None
        old = self._databases
        self._databases = {
            path: old.get(path) or _Database(path) for paths in self.named_in.values() for path in paths
        }
        return list(old) != list(self._databases)

    def _find(self, fact: BibliographyFact, naming: Path) -> FoundDatabase | None:
        return find_database(self._files, fact.name, self._root, naming)

    def _shared_entries(self) -> list[Occurrence]:
        databases = list(self._databases.values())
        keys = set[str]().union(*(database.repeated for database in databases))
        for one, other in combinations(databases, 2):
            keys |= one.by_key.keys() & other.by_key.keys()
        found = (
            database.doubtful.union(*(database.by_key.get(key, ()) for key in keys)) for database in databases
        )
        return [
            occurrence
            for occurrences in found
            for occurrence in sorted(occurrences, key=lambda each: each.start)
        ]

    def _cited_entries(self) -> list[Occurrence]:
        databases = self._databases.values()
        if _ALL in self._cited:
            return [occurrence for database in databases for occurrence in database.document.occurrences]
        found: dict[_Database, list[Occurrence]] = {database: [] for database in databases}
        keys, seen = list(self._cited), set(self._cited)
        for key in keys:
            for database in databases:
                for occurrence in database.entries(key):
                    found[database].append(occurrence)
                    parents = _parents(occurrence) - seen
                    seen |= parents
                    keys += parents
        return [
            occurrence
            for occurrences in found.values()
            for occurrence in sorted(set(occurrences), key=lambda each: each.start)
        ]


def _parents(occurrence: Occurrence) -> set[str]:
    """The entries from which one takes fields."""
    source = occurrence.passage.source.lower()
    if "crossref" not in source and "xdata" not in source:
        return set()
    fields = (
        fact for fact, _, _ in occurrence.passage.facts_of(BibFieldFact) if fact.name in ("crossref", "xdata")
    )
    return {key.strip().lower() for fact in fields for key in fact.written.split(",")} - {""}
