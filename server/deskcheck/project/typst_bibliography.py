"""The databases of a Typst manuscript: .bib files, and the keys of Hayagriva's YAML files."""

from collections.abc import Sequence
from pathlib import Path

from deskcheck.formats.document import Occurrence
from deskcheck.language.mistyping import nearest_name
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import BibliographyFact
from deskcheck.project.bibliography import Bibliography
from deskcheck.project.database_search import FoundDatabase
from deskcheck.project.entry_keys import EntryKeys
from deskcheck.project.files import Files
from deskcheck.project.roots import folders_above

_YAML = (".yml", ".yaml")
_MARGIN = LazyPattern(r"(?m)^( *+)[^\s#%-]")
_TOP_KEY = LazyPattern(r"""(?:"([^"\n]++)"|'([^'\n]++)'|([^\s#"'{][^\n]*?))[ \t]*+:(?!\S)""")


def find_file(files: Files, name: str, root: Path, naming: Path) -> Path | None:
    """A name counts from its own file. One with a leading slash counts from the folder that the compiler is told."""
    bases = folders_above(files, root) if name.startswith("/") else [naming.parent]
    return next(filter(files.is_file, (files.locate(base / name.lstrip("/")) for base in bases)), None)


def hayagriva_keys(text: str) -> list[str]:
    """The keys at the left margin. A search, unlike a parser, also reads a file that is half typed."""
    lines = list(_MARGIN.finditer(text))
    margin = min((len(line[1]) for line in lines), default=0)
    keys = (_TOP_KEY.match(text, line.end(1)) for line in lines if len(line[1]) == margin)
    return [key[key.lastindex or 0] for key in keys if key]


class TypstKeys(EntryKeys):
    def __init__(
        self, keys: EntryKeys, listed: Sequence[str], found: set[str], unreadable: list[Path]
    ) -> None:
        missing = tuple(name for name in keys.missing if name not in found)
        super().__init__(missing=missing, unreadable=(*keys.unreadable, *unreadable))
        self._keys = keys
        self._listed: dict[str, list[str]] = {}
        for key in listed:
            self._listed.setdefault(key.lower(), []).append(key)

    def spellings(self, key: str) -> list[str]:
        return self._keys.spellings(key) + self._listed.get(key.lower(), [])

    def comes_before_string(self, key: str, name: str) -> bool:
        return False  # Typst reads all of a file before it puts the strings in.

    def nearest(self, key: str) -> str | None:
        listed = nearest_name(key.lower(), sorted(self._listed), slips=max(1, len(key) // 4))
        return self._listed[listed][0] if listed else self._keys.nearest(key)


class TypstBibliography(Bibliography):
    def __init__(self, files: Files, root: Path) -> None:
        super().__init__(files, root)
        self.all_keys = TypstKeys(self.keys, (), set(), [])
        self._yaml: dict[str, Path] = {}
        self._basis: tuple[object, ...] = ()

    def update(self, manuscript: list[Occurrence]) -> None:
        super().update(manuscript)
        texts = {path: self._text(path) for path in self._yaml.values()}
        if (basis := (self.keys, texts)) != self._basis:
            self._basis = basis
            listed = {path: hayagriva_keys(text) for path, text in texts.items()}
            unreadable = [path for path, keys in listed.items() if not keys]
            keys = [key for keys in listed.values() for key in keys]
            self.all_keys = TypstKeys(self.keys, keys, set(self._yaml), unreadable)

    def _find_databases(self) -> bool:
        self._yaml = {}
        return super()._find_databases()

    def _find(self, fact: BibliographyFact, naming: Path) -> FoundDatabase | None:
        path = find_file(self._files, fact.name, self._root, naming)
        if path is None and not fact.command:
            # The name is given to a template, and counts from the file that uses it.
            others = dict.fromkeys(each.document.path for each in self._manuscript)
            path = next(
                filter(None, (find_file(self._files, fact.name, self._root, each) for each in others)), None
            )
        if path and path.suffix.lower() in _YAML:
            self._yaml[fact.name] = path
            return None
        return FoundDatabase(path) if path else None
