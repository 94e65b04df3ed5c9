"""Finds each file's config and settings, and hands out the same objects for as long as they hold."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from deskcheck.catalogue.registry import Registry
from deskcheck.config.entries import PROFILE, Problem
from deskcheck.config.genres import declared_genre, default_genre
from deskcheck.config.globs import Globs
from deskcheck.config.layers import Layer, Selection, merge, venue_layer
from deskcheck.config.loading import Loader
from deskcheck.config.project import ConfigFile, ProjectConfig, Remarks
from deskcheck.config.sources import CONFIG_NAME, SOURCES, in_force, papers_of
from deskcheck.model import Format, HouseRule, Language, Settings
from deskcheck.project.files import Files

__all__ = ["CONFIG_NAME", "ConfigStore", "Problem", "ProjectConfig", "Selection"]

FrontMatter = tuple[tuple[str, str], ...]

_EVERY_DEFAULT = Selection()
_OBJECTS_KEPT = 256


class ConfigStore:
    def __init__(self, files: Files, rules: Registry, selection: Selection = _EVERY_DEFAULT) -> None:
        self._files = files
        self._rules = rules
        self._loader = Loader(files, rules)
        self._selection = lru_cache(maxsize=16)(selection.layer)
        self._select = selection.select
        self._editor = ConfigFile(Path())
        self._editor_by_folder: Mapping[Path, ConfigFile] = {}
        self._last_merged: tuple[object, Settings] | None = None
        self._distinct: deque[Settings] = deque(maxlen=_OBJECTS_KEPT)
        self._distinct_projects: deque[ProjectConfig] = deque(maxlen=_OBJECTS_KEPT)
        # The rest holds for one layout of the files.
        self._layout = files.layout
        self._projects: dict[Path, ProjectConfig] = {}
        self._by_folder: dict[Path, ProjectConfig] = {}
        self._settings: dict[tuple[Path, Format, Language], tuple[FrontMatter, Settings]] = {}
        self._remarks: dict[Path, tuple[str, Remarks]] = {}

    def set_editor_settings(self, general: ConfigFile, by_folder: Mapping[Path, ConfigFile]) -> None:
        """What the editor's own settings say, and within each workspace folder. A project's files win."""
        self._editor, self._editor_by_folder = general, by_folder
        self._forget_answers()

    def editor_problems(self) -> list[str]:
        found: list[Problem] = []
        for editor in (self._editor, *self._editor_by_folder.values()):
            found += editor.remarks.problems
            if editor.venue or editor.kind:
                problems = in_force(editor.path.parent, self._loader, editor).problems
                found += (problem for where, problem in problems if where == editor.path)
        return list(dict.fromkeys(problem.message for problem in found))

    def project(self, path: Path) -> ProjectConfig:
        """What the config files in force for a file say, as they were last saved."""
        self._drop_outdated()
        project = self._projects.get(path)
        if project is None:
            project = self._projects[path] = self._project_in(path.parent)
        return project

    def rules(self, path: Path) -> Registry:
        """Ours, and the house rules of a file's project."""
        return self._rules.with_house(self.project(path).house_rules)

    def settings(
        self, path: Path, format: Format, language: Language, front_matter: FrontMatter = ()
    ) -> Settings:
        """`language` is the one detected, which a setting overrules."""
        self._drop_outdated()
        known = self._settings.get((path, format, language))
        if known is None or known[0] != front_matter:
            project = self.project(path)
            genre = default_genre(path.name, self._folders_within_project(path), format)
            base = [venue_layer(self._rules)] if project.venue else []
            merged = self._merge(
                self.rules(path), genre, language, [*base, *self._layers(path, front_matter)]
            )
            merged = replace(merged, venue=project.venue, identity=project.identity, pdf=project.pdf)
            merged = _with_house_rules(merged, project.house_rules, path) if project.house_rules else merged
            if project.has_vocabulary:
                from deskcheck.config.modes import with_vocabulary

                merged = with_vocabulary(merged, path, project.layers, dict(front_matter), project.overrides)
            known = self._settings[path, format, language] = (front_matter, self._shared(merged))
        return known[1]

    def message_language(self, path: Path) -> Language:
        """For a file that has no settings of its own: a config file, or one that cannot be read."""
        asked = (layer.message_language for layer in reversed(self._layers(path, ())))
        return next(filter(None, asked), "en")

    def remarks_on(self, path: Path, text: str) -> Remarks:
        """For the present text of a config file or a preset, saved or not."""
        self._drop_outdated()
        known = self._remarks.get(path)
        if known is None or known[0] != text:
            remarks = self._judge(path, replace(self._loader, unsaved={path: text}))
            problems = sorted({each for found in remarks.problems if (each := self._as_set(found, path))})
            known = self._remarks[path] = (text, replace(remarks, problems=tuple(problems)))
        return known[1]

    def _judge(self, path: Path, loader: Loader) -> Remarks:
        if path.suffix == ".toml" and path.name != CONFIG_NAME:
            from deskcheck.config.deskcheck_toml import read_config

            shared = loader.load(path, ConfigFile, read_config)
            return _with_unknown_names(shared, loader)
        if all(path.name != source.name for source in SOURCES):
            from deskcheck.config.presets.chains import remarks_on_preset

            return remarks_on_preset(path, loader)
        here = in_force(path.parent, loader, self._editor_in(path.parent))
        own = next(config.remarks for config in here.configs if config.path == path)
        # A file that serves several papers may leave the kind to each of them.
        papers = [each for each in papers_of(here.configs, self._files) if each.is_relative_to(path.parent)]
        uses = [in_force(paper, loader, self._editor_in(paper)) for paper in papers] or [here]
        found = [problem for use in uses for where, problem in use.problems if where == path]
        found += [problem for where, problem in here.problems if where == path and not problem.concerns]
        return own if own.broken else replace(own, problems=(*own.problems, *found))

    def _as_set(self, problem: Problem, path: Path) -> Problem | None:
        if problem.rule != PROFILE:
            return problem
        if problem.concerns and self._select and not self._select & {"all", PROFILE, problem.concerns}:
            return None
        setting = self.settings(path, "config", "en").rules.get(PROFILE)
        return problem._replace(severity=setting.severity) if setting else None

    def _merge(self, rules: Registry, genre: str, language: Language, layers: list[Layer]) -> Settings:
        """Most files have the same layers as the one before, and merging takes as long as a page's check."""
        inputs = rules, genre, language, layers
        if self._last_merged is None or self._last_merged[0] != inputs:
            self._last_merged = inputs, merge(*inputs)
        return self._last_merged[1]

    def _layers(self, path: Path, front_matter: FrontMatter) -> list[Layer]:
        """The order of precedence, weakest first."""
        project = self.project(path)
        ranked = (
            *self._editor_in(path.parent).layers,
            *project.layers,
            *self._mode_layers(path, front_matter),
            Layer(genre=declared_genre(front_matter)),
            *project.overrides,
        )
        return [*(layer for layer in ranked if layer.covers(path)), self._selection(self.rules(path))]

    def _mode_layers(self, path: Path, front_matter: FrontMatter) -> list[Layer]:
        project = self.project(path)
        if not project.has_vocabulary:
            return []
        from deskcheck.config.modes import mode_in_force

        chosen = mode_in_force(path, project.layers, dict(front_matter), project.overrides)
        return [chosen[1].layer(self.rules(path))] if chosen else []

    def _drop_outdated(self) -> None:
        if self._layout != self._files.layout:
            self._layout = self._files.layout
            self._forget_answers()

    def _forget_answers(self) -> None:
        for answers in (self._projects, self._by_folder, self._settings, self._remarks):
            answers.clear()

    def _editor_in(self, folder: Path) -> ConfigFile:
        around = (self._editor_by_folder.get(each) for each in (folder, *folder.parents))
        return next(filter(None, around), self._editor)

    def _project_in(self, folder: Path) -> ProjectConfig:
        if folder not in self._by_folder:
            project = in_force(folder, self._loader, self._editor_in(folder)).project
            if project not in self._distinct_projects:
                self._distinct_projects.append(project)
            self._by_folder[folder] = self._distinct_projects[self._distinct_projects.index(project)]
            self._files.config_paths.update(project.files)
        return self._by_folder[folder]

    def _folders_within_project(self, path: Path) -> list[str]:
        """A project that is kept under ~/docs is not documentation for that."""
        names = []
        for folder in path.parents:
            if self._files.stamp(folder / ".git"):
                break
            names.append(folder.name)
            if self._files.stamp(folder / CONFIG_NAME) or self._files.stamp(folder / "chaff.yaml"):
                break
        return names

    def _shared(self, settings: Settings) -> Settings:
        for known in self._distinct:
            if vars(known) == vars(settings):
                return known
        self._distinct.append(settings)
        return settings


def _with_unknown_names(shared: ConfigFile, loader: Loader) -> Remarks:
    from deskcheck.config.modes import unknown_names

    configs = (*shared.extended, shared)
    layers = [layer for config in configs for layer in config.layers if not shared.remarks.broken]
    found = (
        each for path, each in unknown_names(layers, loader.knowing(configs).rules) if path == shared.path
    )
    return replace(shared.remarks, problems=(*shared.remarks.problems, *found))


def _with_house_rules(settings: Settings, known: tuple[HouseRule, ...], path: Path) -> Settings:
    """Nothing turns on a rule that is revoked, or whose scope leaves the file out."""
    silent = {
        rule.id
        for rule in known
        if rule.status == "revoked"
        or (rule.scope.genre and not settings.in_genre(*rule.scope.genre))
        or (rule.scope.files and not Globs(rule.scope.folder, rule.scope.files).match(path))
    }
    rules = {name: setting for name, setting in settings.rules.items() if name not in silent}
    on = tuple(rule for rule in known if rule.id in rules)
    return replace(settings, rules=rules, house_rules=on, known_house_rules=known)
