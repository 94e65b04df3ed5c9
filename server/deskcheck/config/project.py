"""The layers of one config file, and those of all that are in force."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deskcheck.config.layers import Layer, joined, strongest
from deskcheck.config.problems import Remarks
from deskcheck.formats.latex.declarations import Declarations

if TYPE_CHECKING:
    from deskcheck.config.baseline_json import Baseline
    from deskcheck.config.chaff_baseline import ChaffBaseline
    from deskcheck.model import HouseRule, Venue


class ConfigFile(NamedTuple):
    """The same for every kind of config file."""

    path: Path
    remarks: Remarks = Remarks()
    # Each weakest first. Front matter ranks between the two.
    layers: tuple[Layer, ...] = ()
    overrides: tuple[Layer, ...] = ()
    # What it extends, directly or not, weakest first.
    extended: "tuple[ConfigFile, ...]" = ()

    @property
    def names_venue_or_kind(self) -> bool:
        return any(layer.venue or layer.kind for layer in self.layers)


def layers_of(configs: Iterable[ConfigFile]) -> list[Layer]:
    return [layer for config in configs for layer in config.layers]


class ProjectConfig(NamedTuple):
    # The deskcheck.toml, if there is one.
    path: Path | None = None
    # Every config file and preset file in force, and those of them that could not be read in full.
    files: tuple[Path, ...] = ()
    broken: tuple[Path, ...] = ()
    layers: tuple[Layer, ...] = ()
    overrides: tuple[Layer, ...] = ()
    # What the layers' choices come to, once they are looked up on the disk.
    venue: "Venue | None" = None
    preset: Path | None = None
    pdf: Path | None = None

    @property
    def root(self) -> Path | None:
        return strongest(layer.root for layer in self.layers)

    @property
    def encoding(self) -> str | None:
        """Python's own name for the codec."""
        return strongest(layer.encoding for layer in self.layers)

    @property
    def style(self) -> str | None:
        return strongest(layer.style for layer in self.layers)

    @property
    def identity(self) -> tuple[str, ...]:
        return joined(layer.identity for layer in self.layers)

    @property
    def baseline(self) -> "Baseline | None":
        return strongest(layer.baseline for layer in self.layers)

    @property
    def chaff_baseline(self) -> "ChaffBaseline | None":
        return strongest(layer.chaff_baseline for layer in self.layers)

    @property
    def house_rules(self) -> "tuple[HouseRule, ...]":
        return tuple({rule.id: rule for layer in self.layers for rule in layer.house_rules}.values())

    @property
    def declarations(self) -> Declarations:
        given = [layer.declarations for layer in self.layers if layer.declarations]
        commands = dict(pair for each in given for pair in each.commands)
        environments = dict(pair for each in given for pair in each.environments)
        return Declarations(tuple(commands.items()), tuple(environments.items()))

    @property
    def has_vocabulary(self) -> bool:
        return any(layer.glossary or layer.modes or layer.mode for layer in (*self.layers, *self.overrides))

    def includes(self, path: Path) -> bool:
        """Whether `include` adds it. YAML read as plain text would give only false alarms."""
        added = any(layer.include and layer.include.match(path) for layer in self.layers)
        return added and path.suffix not in (".yaml", ".yml")

    def excludes(self, path: Path, *, is_folder: bool = False) -> bool:
        return any(layer.exclude and layer.exclude.match(path, is_folder=is_folder) for layer in self.layers)
