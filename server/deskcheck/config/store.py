"""Finds each file's config and settings, and hands out the same objects for as long as they hold."""

from collections import deque
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from deskcheck.catalogue.registry import Registry
from deskcheck.config.finding import CONFIG_NAME, folders_within_project
from deskcheck.config.genres import default_genre
from deskcheck.config.layers import Layer, RuleChange, strongest
from deskcheck.config.loading import Loader
from deskcheck.config.merging.precedence import in_project, layers_for
from deskcheck.config.merging.settings import merge
from deskcheck.config.problems import PROFILE, Problem, Remarks
from deskcheck.config.project import ConfigFile, ProjectConfig
from deskcheck.config.selection import Selection
from deskcheck.config.stages import in_force
from deskcheck.model import Language, Settings
from deskcheck.project.files import Files
from deskcheck.project.locales import own_language

__all__ = ["CONFIG_NAME", "ConfigStore", "ProjectConfig", "Selection"]

FrontMatter = tuple[tuple[str, str], ...]

if TYPE_CHECKING:
    from deskcheck.model import Message, Models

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
        self._unless_set = [Layer(message_language="ja")] if own_language() == "ja" else []
        self._when_online: list[Layer] = []
        self._when_deep: list[Layer] = []
        self._last_merged: tuple[object, Settings] | None = None
        self._distinct: deque[Settings] = deque(maxlen=_OBJECTS_KEPT)
        self._distinct_projects: deque[ProjectConfig] = deque(maxlen=_OBJECTS_KEPT)
        # The rest holds for one layout of the files.
        self._layout = files.layout
        self._projects: dict[Path, ProjectConfig] = {}
        self._by_folder: dict[Path, ProjectConfig] = {}
        self._settings: dict[tuple[Path, str, Language], tuple[FrontMatter, Settings]] = {}
        self._remarks: dict[Path, tuple[str, Remarks]] = {}

    def set_editor_settings(self, general: ConfigFile, by_folder: Mapping[Path, ConfigFile]) -> None:
        """What the editor's own settings say, and within each workspace folder. A project's files win."""
        self._editor, self._editor_by_folder = general, by_folder
        self._forget_answers()

    def set_online(self, is_online: bool) -> None:
        """Online, the rules that need the network are on unless a setting turns them off."""
        rules = {rule.id: RuleChange() for rule in self._rules if rule.is_online}
        self._when_online = [Layer(rules=rules)] if is_online else []
        self._forget_answers()

    def set_models(self, models: "Models | Message | None") -> None:
        """Likewise for the rules that need the local models. A message says why there are none."""
        rules = {rule.id: RuleChange() for rule in self._rules if rule.is_deep}
        self._when_deep = [] if models is None else [Layer(rules=rules, models=models)]
        self._forget_answers()

    @property
    def editor_settings(self) -> tuple[ConfigFile, Mapping[Path, ConfigFile]]:
        return self._editor, self._editor_by_folder

    def editor_problems(self) -> list[str]:
        found: list[Problem] = []
        for editor in (self._editor, *self._editor_by_folder.values()):
            found += editor.remarks.problems
            if editor.names_venue_or_kind:
                _, _, problems = in_force(editor.path.parent, self._loader, editor)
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
        self, path: Path, format: str, language: Language, front_matter: FrontMatter = ()
    ) -> Settings:
        """`language` is the one detected, which a setting overrules."""
        self._drop_outdated()
        known = self._settings.get((path, format, language))
        if known is None or known[0] != front_matter:
            fields = dict(front_matter)
            genre = default_genre(path.name, folders_within_project(path, self._files), format)
            merged = self._merge(self.rules(path), genre, language, self._layers(path, fields))
            merged = in_project(merged, path, fields, self.project(path))
            known = self._settings[path, format, language] = (front_matter, self._shared(merged))
        return known[1]

    def message_language(self, path: Path) -> Language:
        """For a file that has no settings of its own: a config file, or one that cannot be read."""
        return strongest(layer.message_language for layer in self._layers(path, {})) or "en"

    def remarks_on(self, path: Path, text: str) -> Remarks:
        """For the present text of a config file or a preset, saved or not."""
        self._drop_outdated()
        known = self._remarks.get(path)
        if known is None or known[0] != text:
            from deskcheck.config.reviewing import review

            remarks = review(path, self._loader.with_unsaved(path, text), self._editor_in)
            problems = sorted({each for found in remarks.problems if (each := self._as_set(found, path))})
            known = self._remarks[path] = (text, remarks._replace(problems=tuple(problems)))
        return known[1]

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

    def _layers(self, path: Path, front_matter: Mapping[str, str]) -> list[Layer]:
        project, editor, rules = self.project(path), self._editor_in(path.parent), self.rules(path)
        from_settings = layers_for(path, front_matter, project, editor, rules)
        return [
            *self._unless_set,
            *self._when_online,
            *self._when_deep,
            *from_settings,
            self._selection(rules),
        ]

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
            project, _, _ = in_force(folder, self._loader, self._editor_in(folder))
            if project not in self._distinct_projects:
                self._distinct_projects.append(project)
            self._by_folder[folder] = self._distinct_projects[self._distinct_projects.index(project)]
            self._files.config_paths.update(project.files)
        return self._by_folder[folder]

    def _shared(self, settings: Settings) -> Settings:
        for known in self._distinct:
            if vars(known) == vars(settings):
                return known
        self._distinct.append(settings)
        return settings
