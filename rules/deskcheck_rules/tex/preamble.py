"""What a manuscript loads, and how much of that is known."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from deskcheck.model import (
    DefinitionFact,
    LazyPattern,
    LoadFact,
    Manuscript,
    Mark,
    Passage,
    TexPackage,
    facts,
    from_source,
    tex_package,
)
from deskcheck_rules.tex.chunks import PACKAGES, Chunks
from deskcheck_rules.tex.markup_search import live_matches

_LOADS = LazyPattern(
    r"\\(?P<command>usepackage|RequirePackage|LoadClass)(?:WithOptions)?\s*+(?:\[[^\]]*+\]\s*+)?\{(?P<names>[^{}%]*+)\}"
)
_TRICKS = LazyPattern(
    r"\\(?:(?:catcode|mathcode)\s*+(?:`\\?(?P<sign>[^\s#]|#(?!\d))|(?P<code>\d++))|@makeother\s*+\{?\\(?P<other>\W)"
    r"|(?P<code_out_of_sight>documentstyle|use[a-z]*theme|tcbuselibrary|UseTblrLibrary|directlua|selectlanguage)"
    r"|(?P<input>input|@@?input|InputIfFileExists)(?![a-zA-Z@])"
    r"|(?P<float>@captype|captionsetup\s*+\{[^{}]*?type\s*+=|setcaptiontype))"
)
# Packages that are surely loaded with a better-known one.
COMES_WITH = {"amsfonts": "amssymb", "graphics": "graphicx"}
COMES_WITH |= dict.fromkeys(("amstext", "amsopn", "amsbsy"), "amsmath")
# Under any other options, these read more files.
_PLAIN_OPTIONS = {
    "babel": {"english", "american", "british", "USenglish", "UKenglish"},
    "fontenc": {"T1", "OT1"},
    "inputenc": {"utf8"},
}


class Trick(NamedTuple):
    kind: Literal["load", "catcode", "code_out_of_sight", "input", "float"]
    subject: str = ""


def is_package(path: Path) -> bool:
    return path.suffix.lower() in (".sty", ".cls")


def file_of(load: LoadFact) -> str:
    return load.name + (".cls" if load.kind == "class" else ".sty")


class Preamble:
    """Serves one judgement."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        self.loads = manuscript.read(facts(LoadFact))
        self.chunks = Chunks(manuscript)

    @cached_property
    def _tricks(self) -> set[tuple[Trick, Path]]:
        """But for those in a local copy of a well-known package."""
        found = self._manuscript.read(from_source(_gather_tricks))
        return {(seen.value, seen.path) for seen in found if not tex_package(seen.path.name)}

    @cached_property
    def _files(self) -> dict[str, Path]:
        """Each class and package, with the folder of a file that asks for it."""
        files = {trick.subject: path.parent for trick, path in self._tricks if trick.kind == "load"}
        return files | {file_of(seen.value): seen.path.parent for seen in self.loads}

    @cached_property
    def packages(self) -> dict[str, TexPackage]:
        """The well-known ones that may be loaded, also through others."""
        found: dict[str, TexPackage] = {}
        waiting = [file.rpartition("/")[2] for file in self._files]
        waiting += (f"{name}.sty" for name in PACKAGES if self.chunks.are_run)
        for file in waiting:
            if file not in found and (package := tex_package(file)):
                found[file] = package
                waiting += (f"{name}.sty" for name in package.may_load)
        return found

    @cached_property
    def strangers(self) -> list[str]:
        """The classes, packages and inputs that are neither well known nor read."""
        manuscript = self._manuscript
        homes = [manuscript.root.parent, *manuscript.search_path]
        unknown = [
            file
            for file, beside in self._files.items()
            if not tex_package(file) and not any(manuscript.exists(home / file) for home in [*homes, beside])
            if not (file == "Sweave.sty" and self.chunks.are_run)
        ]
        absent = (each.name for each in manuscript.inclusions if not each.target)
        return sorted(unknown) + [name for name in absent if not name.startswith("glyphtounicode")]

    @cached_property
    def unknown_code(self) -> list[str]:
        """All that may define a command out of our sight."""
        hiding = sorted(
            path.name
            for trick, path in self._tricks
            if trick.kind == "code_out_of_sight" or (trick.kind == "input" and is_package(path))
        )
        for seen in self.loads:
            plain = _PLAIN_OPTIONS.get(seen.value.name)
            if plain and not {each.strip() for each in seen.value.options.split(",")} <= plain:
                hiding.append(file_of(seen.value))
        is_root_unknown = not self.class_name or self.chunks.may_define_anything
        return self.strangers + hiding + [self._manuscript.root.name] * is_root_unknown

    def has(self, *packages: str) -> bool:
        return any(f"{name}.sty" in self._files for name in packages)

    @property
    def class_name(self) -> str:
        return next((seen.value.name for seen in self.loads if seen.value.kind == "class"), "")

    def redefines(self, name: str) -> bool:
        return any(seen.value.name == name for seen in self._manuscript.read(facts(DefinitionFact)))

    def changes(self, what: str) -> bool:
        """See `TexPackage.changes`."""
        return any(what in package.changes for package in self.packages.values())

    def plays(self, trick: Trick) -> list[Path]:
        return [path for each, path in self._tricks if each == trick]


def _gather_tricks(passage: Passage) -> Iterator[Mark[Trick]]:
    if "\\" not in passage.source:
        return
    for load in live_matches(_LOADS, passage):
        suffix = ".cls" if load["command"] == "LoadClass" else ".sty"
        for name in filter(None, map(str.strip, load["names"].split(","))):
            yield Mark(Trick("load", name + suffix), 0, 0)
    for match in live_matches(_TRICKS, passage):
        if match["code_out_of_sight"]:
            yield Mark(Trick("code_out_of_sight"), 0, 0)
        elif match["input"] or match["float"]:
            yield Mark(Trick("input" if match["input"] else "float"), 0, 0)
        else:
            yield Mark(Trick("catcode", match["sign"] or match["other"] or chr(int(match["code"][:3]))), 0, 0)
