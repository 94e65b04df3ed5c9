"""The kinds of config file: where each is looked for, and how those in force are combined.

A new kind needs a reader that gives a `ConfigFile`, a row in `SOURCES`, and its name in `CONFIG_NAMES`.
"""

import importlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from deskcheck.config.entries import Problem
from deskcheck.config.loading import Loader
from deskcheck.config.project import ConfigFile, ProjectConfig
from deskcheck.formats.detect import BASELINE_NAME
from deskcheck.formats.latex.declarations import Declarations
from deskcheck.project.files import Files, normal

if TYPE_CHECKING:
    from deskcheck.config.presets.reading import Preset

CONFIG_NAME = "deskcheck.toml"
PAPERLINT_NAME = "paperlint.json"
_PAPER = "paper.tex"

T = TypeVar("T")


class Source(NamedTuple):
    name: str
    # The module with its `read_config`, imported only when there is such a file.
    reader: str
    # Of the files of that name from a folder upwards, those that apply.
    choose: Callable[[Iterator[Path], Files], Iterable[Path]]


def _nearest(found: Iterator[Path], files: Files) -> Iterable[Path]:
    return islice(found, 1)


def _paper_and_root(found: Iterator[Path], files: Files) -> Iterable[Path]:
    """The root is the nearest one above the first that belongs to no paper."""
    yield from islice(found, 1)
    yield from islice((path for path in found if not files.is_file(path.with_name(_PAPER))), 1)


# Weakest first.
SOURCES = (
    Source(PAPERLINT_NAME, "deskcheck.config.paperlint_json", _paper_and_root),
    Source("chaff.yaml", "deskcheck.config.chaff_yaml", _nearest),
    Source(CONFIG_NAME, "deskcheck.config.deskcheck_toml", _nearest),
    Source(".chaff-baseline.json", "deskcheck.config.chaff_baseline", _nearest),
    Source(BASELINE_NAME, "deskcheck.config.baseline_json", _nearest),
)


class Combined(NamedTuple):
    project: ProjectConfig
    configs: Sequence[ConfigFile] = ()
    # What is wrong with the choice of venue and kind, each in the file where it can be mended.
    problems: Sequence[tuple[Path, Problem]] = ()


def in_force(folder: Path, loader: Loader, editor: ConfigFile | None = None) -> Combined:
    configs: list[ConfigFile] = []
    for source in SOURCES:
        above = (each / source.name for each in (folder, *folder.parents))
        for path in reversed(list(source.choose(filter(loader.finds, above), loader.files))):
            read = importlib.import_module(source.reader).read_config
            config = loader.knowing(configs).load(path, ConfigFile, read)
            configs += (*config.extended, config)
    if editor and (editor.venue or editor.kind):
        configs = [*_editor_choice(editor, configs), *configs]
    return _combine(configs, folder, loader, editor) if configs else Combined(ProjectConfig())


def _editor_choice(editor: ConfigFile, configs: Sequence[ConfigFile]) -> list[ConfigFile]:
    """What is left of the editor's venue and kind under these files."""
    from deskcheck.config.presets.shipped import find_shipped

    venue = _strongest(config.venue for config in configs)
    if venue is None:
        # With its layer, since its rules must rank above those of the preset that it chose.
        return [editor]
    preset = find_shipped(venue.name or "")
    if editor.venue and (preset is None or preset != find_shipped(editor.venue.name or "")):
        # Its kind is one of another venue.
        return []
    return [ConfigFile(editor.path, kind=editor.kind)]


def papers_of(configs: Sequence[ConfigFile], files: Files) -> list[Path]:
    shelves = [shelf for config in configs for shelf in config.paper_shelves]
    folders = [shelf / name for shelf in shelves for name in files.names_in(shelf)]
    return [each for each in folders if any(files.is_file(each / name) for name in (_PAPER, PAPERLINT_NAME))]


def _combine(
    configs: Sequence[ConfigFile], folder: Path, loader: Loader, editor: ConfigFile | None
) -> Combined:
    venue = None
    presets: Sequence[Preset] = ()
    problems: Sequence[tuple[Path, Problem]] = ()
    if any(config.venue or config.kind for config in configs):
        from deskcheck.config.presets.choosing import choose_venue

        venue, presets, problems = choose_venue(configs, loader)
    layers = [preset.layer for preset in presets]
    if style := _strongest(config.style for config in configs):
        from deskcheck.config.styles import read_style

        layers.append(read_style(style, loader.rules).layer)
    remarks = {
        config.path: config.remarks for config in configs if not (editor and config.path == editor.path)
    }
    remarks |= {preset.path: preset.remarks for preset in presets if not preset.shipped}
    project = ProjectConfig(
        path=_strongest(config.path for config in configs if config.path.name == CONFIG_NAME),
        files=tuple(remarks),
        broken=tuple(path for path, each in remarks.items() if each.broken or each.incomplete),
        layers=(*layers, *(each for c in configs for each in c.layers)),
        overrides=tuple(layer for config in configs for layer in config.overrides),
        root=_strongest(config.root for config in configs),
        include=tuple(config.include for config in configs if config.include.patterns),
        exclude=tuple(config.exclude for config in configs if config.exclude.patterns),
        declarations=_declarations(configs),
        venue=venue,
        identity=tuple(dict.fromkeys(name for config in configs for name in config.identity)),
        pdf=_pdf(configs, folder, loader.files),
        style=style,
        house_rules=tuple({rule.id: rule for config in configs for rule in config.house_rules}.values()),
        baseline=_strongest(config.baseline for config in configs),
    )
    if project.has_vocabulary:
        from deskcheck.config.modes import unknown_names

        rules = loader.knowing(configs).rules
        problems = [*problems, *unknown_names((*project.layers, *project.overrides), rules)]
    return Combined(project, configs, problems)


def _strongest(values: Iterable[T | None]) -> T | None:
    return next((value for value in reversed(list(values)) if value is not None), None)


def _declarations(configs: Sequence[ConfigFile]) -> Declarations:
    commands = dict(pair for config in configs for pair in config.declarations.commands)
    environments = dict(pair for config in configs for pair in config.declarations.environments)
    return Declarations(tuple(commands.items()), tuple(environments.items()))


def _pdf(configs: Sequence[ConfigFile], folder: Path, files: Files) -> Path | None:
    pdf = _strongest(config.pdf for config in configs)
    home = _strongest(config.path.parent for config in configs if config.path.name == PAPERLINT_NAME)
    if home is None or (pdf and pdf.is_absolute()):
        return pdf
    within = (each for each in (folder, *folder.parents) if each.is_relative_to(home))
    paper = next((each for each in within if files.is_file(each / _PAPER)), None)
    if pdf:
        return normal((paper or home) / pdf)
    # paperlint's default. The PDF of a paper.tex is found without it, also in a build folder.
    return home / "paper.pdf" if paper is None and files.is_file(home / "paper.pdf") else None
