"""Whether something that is not run here may make a file that is missing: a Makefile, a script, a submodule."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from os.path import normpath
from pathlib import Path, PurePosixPath
from typing import Literal

from deskcheck.model import LazyPattern, Manuscript, word_set
from deskcheck_rules.tex.chunks import Chunks

Prospect = Literal["made", "perhaps", "never"]

_FOLDERS_ABOVE = 3
_MOST_SCRIPTS = 60
_BUILD_FILE = LazyPattern(
    r"(?i)(?:gnu)?makefile(?:\.\w+)?|.*\.mk|\.?latexmkrc|snakefile|sconstruct|rakefile|justfile|cmakelists\.txt"
    r"|showyourwork\.yml|dvc\.yaml|dodo\.py|wscript|(?:build|make|compile|run)[\w-]*\.(?:sh|py|bat|lua|ps1)"
)
_SCRIPT = LazyPattern(r"(?i).*\.(?:py|r|jl|m|do|sh|pl|rb|gp|plt|gnuplot|gpi|lua)")
_SCRIPT_FOLDERS = ("scripts", "script", "code", "src", "analysis", "bin", "tools", "R")
# What a figure or a part is made from.
_SOURCES = word_set(
    """svg dot gv fig dia ipe drawio odg asy mp puml mmd xcf tif tiff tikz tex py r jl m do gp plt gnuplot gpi ipynb
    rnw rtex rmd qmd md org lhs lagda lyx pnw texw ptex nw m4 in ott thy dtx"""
)
_TARGETS = LazyPattern(
    r"(?m)^(?![\t#])([^:=\n]++):(?!=)|(?:>|-o |--output[= ]|\b(?:cp|mv|ln -s\w*) \S+ ) *+([^\s;&|]++)"
)
_VARIABLE = LazyPattern(r"%|\$\*|\$[({]\w+[)}]")
_SEARCH_PATH = LazyPattern(r"TEXINPUTS|BIBINPUTS|TEXMFHOME")
# On the author's own machine, and perhaps not on this one.
_OUTSIDE = LazyPattern(r"[/~$]|[A-Za-z]:[/\\]")
_DERIVED = LazyPattern(
    r"(?:[-_.](?:crop(?:ped)?|rotated?|trim(?:med)?|converted|compressed|gr[ae]y|small))+$"
)
_SUBMODULE = LazyPattern(r"(?m)^\s*path\s*=\s*(.+?)\s*$")


class BuildSteps:
    """Serves one judgement."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        self._chunks = Chunks(manuscript)
        self._folders: list[Path] = []
        for folder in manuscript.root.parents[: _FOLDERS_ABOVE + 1]:
            self._folders.append(folder)
            if any(manuscript.exists(folder / mark) for mark in (".git", ".hg", "deskcheck.toml")):
                break

    def prospect(self, name: str, prefixes: list[str], endings: tuple[str, ...]) -> Prospect:
        """`name` is as written, so it may lack one of the `endings` and start in any of the `prefixes`."""
        written = PurePosixPath(name)
        has_ending = written.suffix.lower() in endings or written.suffix[1:].isalpha()
        files = [written.name] if has_ending else []
        # TeX takes "rules.gen" for "rules.gen.tex" too.
        if written.suffix.lower() not in endings:
            files += (written.name + ending for ending in endings)
        stem = written.stem if has_ending else written.name
        home = self._manuscript.root.parent
        folders = [Path(normpath(home / prefix / written.parent)) for prefix in prefixes]
        paths = [folder / file for folder in folders for file in files]
        if (
            any(map(self._is_target, files))
            or self._chunks.may_write(stem)
            or any(self._has_source(folder, stem) or self._is_in_submodule(folder) for folder in folders)
            or any(file in text for text in self._scripts(folders) for file in files)
        ):
            return "made"
        is_bare = not any(name[0] != "." for folder in folders for name in self._manuscript.names_in(folder))
        if any(map(self._is_ignored, paths)):
            return "made" if is_bare else "perhaps"
        if _OUTSIDE.match(name) or any(self._has_original(folder, stem) for folder in folders):
            return "perhaps"
        # It may climb out of the repository.
        if name.startswith("../") and is_bare and not self._manuscript.exists(folders[0]):
            return "perhaps"
        is_named = re.search(rf"(?<![\w-]){re.escape(stem)}\.", self.recipes)
        return "perhaps" if is_named or (is_bare and self.recipes) or self._hides_search_path else "never"

    @cached_property
    def recipes(self) -> str:
        return "\n".join(text for folder in self._folders for text in self._texts(folder, _BUILD_FILE))

    @property
    def _hides_search_path(self) -> bool:
        """A build file sets one, and it is not a latexmkrc's, which has been followed."""
        return bool(_SEARCH_PATH.search(self.recipes)) and not self._manuscript.search_path

    @cached_property
    def _targets(self) -> set[str]:
        lines = _TARGETS.finditer(self.recipes)
        return {
            word.strip("\"'").rpartition("/")[2] for line in lines for word in (line[1] or line[2]).split()
        }

    def _is_target(self, file: str) -> bool:
        """By name, or by a pattern that says more than an ending, such as `%-short.tex`."""
        patterns = (_VARIABLE.sub("*", each) for each in self._targets if "%" in each or "$" in each)
        return file in self._targets or any(
            fnmatchcase(file, each) and each.rpartition(".")[0].strip("*.-_") for each in patterns
        )

    def _texts(self, folder: Path, kind: LazyPattern) -> Iterator[str]:
        names = sorted(filter(kind.fullmatch, self._manuscript.names_in(folder)))
        return (self._manuscript.text_of(folder / name) for name in names[:_MOST_SCRIPTS])

    def _scripts(self, near: list[Path]) -> Iterator[str]:
        usual = (folder / name for folder in self._folders[:2] for name in ("", *_SCRIPT_FOLDERS))
        for folder in dict.fromkeys([*near, *usual]):
            yield from self._texts(folder, _SCRIPT)

    def _has_source(self, folder: Path, stem: str) -> bool:
        names = (name for name in self._manuscript.names_in(folder) if name.startswith(stem + "."))
        # A section's own file is no source of the figure that shares its name.
        read = {each.target for each in self._manuscript.inclusions} | {self._manuscript.root}
        return any(
            name.rpartition(".")[2].lower() in _SOURCES and folder / name not in read for name in names
        )

    def _has_original(self, folder: Path, stem: str) -> bool:
        """As `map.pdf` is to `map-crop.pdf`."""
        original = _DERIVED.sub("", stem)
        return original != stem and any(
            name.rpartition(".")[0] == original for name in self._manuscript.names_in(folder)
        )

    def _is_in_submodule(self, folder: Path) -> bool:
        """In one that is not checked out."""
        return any(
            folder.is_relative_to(top / path) and not self._manuscript.names_in(top / path)
            for top in self._folders
            for path in _SUBMODULE.findall(self._manuscript.text_of(top / ".gitmodules"))
        )

    def _is_ignored(self, path: Path) -> bool:
        is_ignored = False
        for folder in reversed(path.parents):
            if folder.is_relative_to(self._folders[-1]):
                parts = path.relative_to(folder).parts
                for line in self._manuscript.text_of(folder / ".gitignore").splitlines():
                    if _covers(line.strip().removeprefix("!"), parts):
                        is_ignored = not line.startswith("!")
        return is_ignored


def _covers(pattern: str, parts: tuple[str, ...]) -> bool:
    """Nearly as Git matches, which is enough to tell that a file is not meant to be kept."""
    pattern = pattern.rstrip("/").removeprefix("**/")
    if "/" not in pattern:
        return any(fnmatchcase(part, pattern) for part in parts)
    leading = ("/".join(parts[:count]) for count in range(1, len(parts) + 1))
    return any(fnmatchcase(each, pattern.lstrip("/").replace("/**/", "/*")) for each in leading)
