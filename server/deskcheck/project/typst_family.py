"""Typst's manuscripts, as the workspace sees them. A file is a root if no other names it."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from deskcheck.language.patterns import LazyPattern
from deskcheck.project import roots
from deskcheck.project.assembly import Assembly
from deskcheck.project.families import Family, ProjectSettings
from deskcheck.project.files import Files, UnreadableError

# Every key has its file searched, which is quick only if a pattern starts with plain letters.
_NAMING = tuple(LazyPattern(rf'{word}(?<!\w{word})[\s(]*+"([^"@\n]++)"') for word in ("include", "import"))
_DATABASE = LazyPattern(r'\.bib"')
_INCLUDE = LazyPattern(r"""include(?:(?<=#include)\b|(?<!\winclude)(?:\s*+[("]| [\w.-]++\s*+[}\n+]))""")
_LONGEST_LINE = 1000
_MOST_FILES = 300


class TypstFamily(Family):
    def __init__(self, files: Files, settings_of: Callable[[Path], ProjectSettings]) -> None:
        super().__init__(files, settings_of)
        self._around: dict[Path, list[Path]] = {}
        self._layout = -1
        # For each file, the text that was searched, the last parts of the paths in it, and whether it includes.
        self._names: dict[Path, tuple[str, dict[str, list[str]], bool]] = {}

    def assembly(self, root: Path, earlier: Assembly | None) -> Assembly:
        from deskcheck.project.typst_assembly import TypstAssembly

        if isinstance(earlier, TypstAssembly):
            return earlier
        return TypstAssembly(self.files, root, lambda: self._may_be_part(root))

    def roots_in(self, folder: Path) -> list[Path]:
        return [path for path in self._files_in(folder) if not self._naming(path)]

    def roots_around(self, path: Path, *, is_root: bool) -> Iterable[Path]:
        """The outermost files that lead to this one, and those with a usual name first."""
        seen, waiting, tops = {path}, [path], []
        for file in waiting:
            naming = self._naming(file)
            if not naming and file != path:
                tops.append(file)
            waiting += [each for each in naming if each not in seen]
            seen.update(naming)
        return sorted(tops, key=lambda top: not roots.has_usual_name(top))

    def signs_in(self, path: Path) -> object:
        return self._searched(path)[1:]

    def keep_only(self, used: set[Path]) -> None:
        self._names = {path: names for path, names in self._names.items() if path in used}

    def _may_be_part(self, root: Path) -> bool:
        """Of a document that computes the names of its parts, or has left this one out for now."""
        if roots.has_usual_name(root) or self.settings_of(root).root == root:
            return False
        above = (file for file in self._files_around(root) if root.is_relative_to(file.parent))
        return any(self._searched(file)[2] for file in above if file != root)

    def _naming(self, path: Path) -> list[Path]:
        def names_it(file: Path) -> bool:
            for name in self._searched(file)[1].get(path.name, ()):
                if name.startswith("/") and path.as_posix().endswith(name):
                    return True
                if self.files.locate(file.parent / name) == path:
                    return True
            return False

        return [file for file in self._files_around(path) if file != path and names_it(file)]

    def _searched(self, file: Path) -> tuple[str, dict[str, list[str]], bool]:
        try:
            text = self.files.text(file)
        except UnreadableError:
            text = ""
        if file not in self._names or self._names[file][0] is not text:
            names: dict[str, list[str]] = {}
            for name in _names_in(text):
                names.setdefault(name.rpartition("/")[2], []).append(name)
            self._names[file] = text, names, bool(_INCLUDE.search(text))
        return self._names[file]

    def _files_around(self, path: Path) -> list[Path]:
        if self._layout != self.files.layout:
            self._around, self._layout = {}, self.files.layout
        if path.parent not in self._around:
            above = roots.folders_above(self.files, path)
            folders = (*above, *roots.folders_beside(self.files, above))
            self._around[path.parent] = [file for each in folders for file in self._files_in(each)][
                :_MOST_FILES
            ]
        return self._around[path.parent]

    def _files_in(self, folder: Path) -> list[Path]:
        paths = [folder / name for name in self.files.names_in(folder) if name.lower().endswith(".typ")]
        return sorted(paths, key=lambda path: not roots.has_usual_name(path))


def _names_in(text: str) -> Iterator[str]:
    for match in (match for pattern in (*_NAMING, _DATABASE) for match in pattern.finditer(text)):
        before = text[max(match.start() - _LONGEST_LINE, 0) : match.start()].rpartition("\n")[2]
        if "//" not in before:
            yield match[1] if match.lastindex else before.rpartition('"')[2] + ".bib"


FAMILY = TypstFamily
