"""What one config file says, and what all those in force say together."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deskcheck.config.entries import Entry, Problem, Span
from deskcheck.config.globs import Globs
from deskcheck.config.layers import Layer
from deskcheck.formats.latex.declarations import Declarations
from deskcheck.model.house import HouseRule
from deskcheck.model.venues import Venue

if TYPE_CHECKING:
    from deskcheck.config.baseline_json import Baseline


class Choice(NamedTuple):
    """A name that is judged only once all files are read, with its place for the finding."""

    # None: expressly none.
    name: str | None
    path: Path
    span: Span

    @classmethod
    def of(cls, entry: Entry | None, path: Path) -> "Choice | None":
        if entry is None or (entry.value is not None and not entry.string()):
            return None
        return cls(entry.value, path, entry.place.value)


@dataclass(frozen=True)
class Remarks:
    """What is reported on a config file."""

    problems: tuple[Problem, ...] = ()
    # Rules that it names and deskcheck lacks, each with the reason to give.
    skipped: tuple[tuple[str, str], ...] = ()
    # It could not be parsed: what it says is the last good reading, or nothing.
    broken: bool = False
    # A file that it extends is missing.
    incomplete: bool = False

    @classmethod
    def on(cls, top: Entry) -> "Remarks":
        """To be called last, because reading the entries is what finds them."""
        file = top.file
        return cls(tuple(sorted(file.problems)), tuple(file.skipped.items()), incomplete=bool(file.missing))


@dataclass(frozen=True)
class ConfigFile:
    """The same for every kind of config file."""

    path: Path
    remarks: Remarks = field(default_factory=Remarks)
    # Each weakest first. Front matter ranks between the two.
    layers: tuple[Layer, ...] = ()
    overrides: tuple[Layer, ...] = ()
    root: Path | None = None
    include: Globs = field(default_factory=Globs)
    exclude: Globs = field(default_factory=Globs)
    declarations: Declarations = field(default_factory=Declarations)
    venue: Choice | None = None
    kind: Choice | None = None
    accepted: bool = False
    identity: tuple[str, ...] = ()
    # A relative path starts from the paper's folder.
    pdf: Path | None = None
    style: str | None = None
    # Folders that hold a folder for each paper.
    paper_shelves: tuple[Path, ...] = ()
    house_rules: tuple[HouseRule, ...] = ()
    # What it extends, directly or not, weakest first.
    extended: "tuple[ConfigFile, ...]" = ()
    baseline: "Baseline | None" = None


@dataclass(frozen=True)
class ProjectConfig:
    # The deskcheck.toml, if there is one.
    path: Path | None = None
    # Every config file and preset file in force, and those of them that could not be read in full.
    files: tuple[Path, ...] = ()
    broken: tuple[Path, ...] = ()
    layers: tuple[Layer, ...] = ()
    overrides: tuple[Layer, ...] = ()
    root: Path | None = None
    include: tuple[Globs, ...] = ()
    exclude: tuple[Globs, ...] = ()
    declarations: Declarations = field(default_factory=Declarations)
    venue: Venue | None = None
    identity: tuple[str, ...] = ()
    pdf: Path | None = None
    style: str | None = None
    baseline: "Baseline | None" = None
    house_rules: tuple[HouseRule, ...] = ()

    @property
    def has_vocabulary(self) -> bool:
        return any(layer.vocabulary for layer in (*self.layers, *self.overrides))

    def includes(self, path: Path) -> bool:
        """Whether `include` adds it. YAML read as plain text would give only false alarms."""
        return any(globs.match(path) for globs in self.include) and path.suffix not in (".yaml", ".yml")

    def excludes(self, path: Path, *, is_folder: bool = False) -> bool:
        return any(globs.match(path, is_folder=is_folder) for globs in self.exclude)
