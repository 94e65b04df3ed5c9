"""A Typst manuscript: a root, what it includes and imports, and the entries that it cites."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from deskcheck.formats.differences import differences
from deskcheck.formats.document import Document, Occurrence
from deskcheck.formats.typst import TYPST
from deskcheck.formats.typst.output import IsEntry, Place, looks_like_entry
from deskcheck.formats.typst.reader import TypstReader
from deskcheck.model import IncludeFact, Inclusion
from deskcheck.model.limits import MAX_INCLUDE_DEPTH
from deskcheck.project.assembly import Assembly
from deskcheck.project.files import Files, UnreadableError
from deskcheck.project.pacing import Pace
from deskcheck.project.typst_bibliography import TypstBibliography, TypstKeys, find_file


class _File:
    def __init__(self, path: Path) -> None:
        self.document, self.reader = Document(path, TYPST), TypstReader()
        # What it was last read with.
        self.basis: tuple[object, ...] = ()
        # Each with the index of its passage.
        self.includes: list[tuple[int, IncludeFact]] = []

    def read(self, text: str, place: Place, is_entry: IsEntry) -> None:
        if self.basis == (text, place, is_entry):
            return
        self.basis, old = (text, place, is_entry), self.document.reading.passages
        self.document.update(text, self.reader.read(text, place, is_entry))
        new = self.document.reading.passages
        added = (new[index] for _, _, indexes in differences(old, new) for index in indexes)
        if self.includes or any("include" in passage.fact_kinds for passage in added):
            self.includes = [
                (index, mark.value)
                for index, passage in enumerate(new)
                if "include" in passage.fact_kinds
                for mark in passage.facts_of(IncludeFact)
            ]


class TypstAssembly(Assembly):
    def __init__(self, files: Files, root: Path, may_be_part: Callable[[], bool]) -> None:
        super().__init__(files, root, TYPST)
        self._may_be_part = may_be_part
        self._parts: dict[Path, _File] = {}
        self._bibliography = TypstBibliography(files, root)
        self._is_entry: IsEntry = looks_like_entry
        self._targets: dict[tuple[Path, str], Path | None] = {}
        self._layout = -1

    @property
    def database_occurrences(self) -> list[Occurrence]:
        return self._bibliography.shared

    def written_from(self, path: Path) -> list[Path]:
        found = [path]
        for file in found:
            targets = dict.fromkeys(each.target for each in self.inclusions if each.including == file)
            found += [target for target in targets if target and target not in found]
        named = self._bibliography.named_in
        return list(
            dict.fromkeys([*found, *(database for file in found for database in named.get(file, ()))])
        )

    def _read(self, pace: Pace) -> list[Occurrence]:
        if self._layout != self._files.layout:
            self._targets, self._layout = {}, self._files.layout
        bibliography = self._bibliography
        written = self._walk()
        bibliography.update(written)
        if bibliography.all_keys is not self.databases:
            # Only the databases tell a citation from a reference.
            self.databases, self._is_entry = bibliography.all_keys, _entries_of(bibliography.all_keys)
            written = self._walk()
            bibliography.update(written)
        self.documents = bibliography.documents | {path: file.document for path, file in self._parts.items()}
        self.whole = bibliography.is_named or not self._may_be_part()
        occurrences = written + bibliography.occurrences
        return self.occurrences if occurrences == self.occurrences else occurrences

    def _walk(self) -> list[Occurrence]:
        earlier, parts = self._parts, dict[Path, _File]()
        written: list[Occurrence] = []
        inclusions: list[Inclusion] = []
        unread: list[str] = []

        def enter(path: Path, place: Place, depth: int, is_optional: bool) -> None:
            text = self._files.text(path)
            file = parts[path] = earlier.get(path) or _File(path)
            file.read(text, place, self._is_entry)
            done = 0
            for index, include in file.includes:
                written.extend(file.document.occurrences[done : index + 1])
                done, name = index + 1, include.name
                target = None if include.command == "computed" else self._target(path, name)
                refusal = "too-deep" if target and depth >= MAX_INCLUDE_DEPTH else ""
                optional = is_optional or include.command.endswith("?")
                inclusions.append(
                    Inclusion(
                        path,
                        include.command,
                        name,
                        "",
                        optional,
                        (),
                        target,
                        target and target.parent,
                        refusal,
                    )
                )
                # A file is read once, which also ends a cycle.
                if target and not refusal and target not in parts:
                    with suppress(UnreadableError):
                        enter(target, file.reader.place_of_include(index, name), depth + 1, optional)
                if target not in parts:
                    unread.append(name)
            written.extend(file.document.occurrences[done:])

        enter(self.root, Place(), 0, False)
        self._parts, self.unread = parts, tuple(unread)
        if tuple(inclusions) != self.inclusions:
            self.inclusions = tuple(inclusions)
        return written

    def _target(self, naming: Path, name: str) -> Path | None:
        if (naming, name) not in self._targets:
            self._targets[naming, name] = find_file(self._files, name, self.root, naming)
        return self._targets[naming, name]


def _entries_of(keys: TypstKeys) -> IsEntry:
    return cache(lambda key: key in keys.spellings(key) or looks_like_entry(key))
