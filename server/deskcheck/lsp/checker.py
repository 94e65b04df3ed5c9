"""Decides which file to check next, and has its findings published. Only the worker thread calls it."""

import gc
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from deskcheck.api import DeskcheckError
from deskcheck.api.live import LiveProject, Ripple
from deskcheck.api.values import CONFIG_NAMES, Language, ja, say
from deskcheck.api.views import View
from deskcheck.lsp.buffers import Snapshot
from deskcheck.lsp.progress import LoadProgress
from deskcheck.lsp.publisher import Checked, ConfigFile, Publisher
from deskcheck.lsp.settings import WorkspaceSettings
from deskcheck.lsp.status import StatusReporter
from deskcheck.lsp.unsaved_config import UnsavedConfig


class Checker:
    def __init__(
        self,
        project: LiveProject,
        publisher: Publisher,
        status: StatusReporter,
        progress: LoadProgress | None,
        warn: Callable[[str], None],
    ) -> None:
        self.project = project
        self.status = status
        # That of the document last worked on, or else of the first folder.
        self.language: Language | None = None
        self._publisher = publisher
        self._progress = progress
        self._warn = warn
        self._folders: Sequence[Path] = ()
        self._editor_problems: Sequence[str] = ()
        self._unsaved_config = UnsavedConfig()
        self._open: dict[Path, Snapshot] = {}
        # The work, by urgency: edited files (the latest last), finding their projects, the other files.
        self._edited: dict[Path, None] = {}
        self._projects_are_stale = False
        self._others: dict[Path, None] = {}
        # The files that have findings shown, and whether more than the project knows of bears on them all.
        self._wanted: dict[Path, None] = {}
        self._all_are_stale = False
        # Opened, and not yet asked for the findings that need not wait for their manuscript.
        self._unseen: dict[Path, None] = {}
        self._config_homes: dict[Path, Path | None] = {}
        self._opened = self._closed = False

    @property
    def has_edits(self) -> bool:
        return bool(self._edited)

    @property
    def has_work(self) -> bool:
        return bool(self._edited or self._projects_are_stale or self._others or self._opened or self._closed)

    def configure(self, settings: WorkspaceSettings, own_language: Language) -> None:
        self._folders = list(settings.by_folder)
        self._config_homes.clear()
        self._projects_are_stale = self._all_are_stale = True
        problems = self.project.configure(settings.general, settings.by_folder, own_language)
        self.language = self.project.message_language(next(iter(self._folders), Path.cwd()) / "any")
        # A request that follows must be answered under these settings.
        self._edited = {path: None for path in self._open if self.project.format_of(path)}
        known, self._editor_problems = self._editor_problems, problems
        if new := [problem for problem in self._editor_problems if problem not in known]:
            self._warn(
                say(
                    f"In the editor's settings for deskcheck: {' '.join(new)}",
                    f"エディターの deskcheck の設定: {''.join(map(ja, new))}",
                )
            )

    def update(self, path: Path, snapshot: Snapshot | None) -> None:
        """A document was opened or edited, or closed (None)."""
        old = self._open.pop(path, None)
        self._edited.pop(path, None)
        self._unseen.pop(path, None)
        self._projects_are_stale = True
        if old and (snapshot is None or snapshot.language_id != old.language_id):
            self.project.drop_buffer(path)
            self._config_homes.pop(path, None)
            self._closed = True
        if old and (snapshot is None or snapshot.version <= old.version):
            self.status.forget(old.uri)
        if snapshot:
            self._open[path] = snapshot
            self._opened |= old is None
            self.project.set_buffer(path, snapshot.text, snapshot.language_id)
            if self.project.format_of(path):
                self._edited[path] = None
                if self._publisher.latest(path) is None:
                    self._unseen[path] = None
        self._unsaved_config.buffer_changed(path, snapshot.text if snapshot else None)

    def look_at_disk(self) -> None:
        self._projects_are_stale |= self.project.refresh()

    def rest(self) -> None:
        """All is published, so the slow rules may run."""
        self._projects_are_stale |= self.project.rest(has_documents=bool(self._open))

    def take_in(self, deliver: Callable[[], bool]) -> None:
        """What another thread has brought: the findings of a slow rule, or something that a build left."""
        self._projects_are_stale |= deliver()

    def turn_off(self, config_path: Path, rule_id: str, saved_text: str | None) -> None:
        self._unsaved_config.turn_off(ConfigFile(config_path, saved_text), rule_id)
        self._projects_are_stale = self._all_are_stale = True

    def change_config(self, path: Path, change: Callable[[str], str]) -> None:
        if (config := self.config_file(path)) is None:
            raise DeskcheckError(
                say(
                    "This document has no deskcheck.toml. Save it, or open its folder.",
                    "この文書には deskcheck.toml がありません。文書を保存するか、"
                    "そのフォルダーを開いてください。",
                )
            )
        self._projects_are_stale = self._all_are_stale = True
        self.project.save_config(config.path, change)

    def set_pin(self, path: Path, text: str | None) -> None:
        """None unpins."""
        if path in self._open:
            self.project.set_pin(path, text)
            self._check(path)

    def step(self) -> None:
        """Does the most urgent piece of work, which is at most one file's."""
        if self._unseen:
            self._check_early(self._unseen.popitem()[0])
        elif self._edited:
            path = self._edited.popitem()[0]
            self._check(path)
            if checked := self._publisher.latest(path):
                self.language = checked.report.message_language
        elif self._projects_are_stale:
            self._projects_are_stale = False
            ripple = None if self._all_are_stale or self._closed else self.project.ripple()
            if ripple:
                self._follow(ripple)
            else:
                self._find_projects()
        elif self._others:
            path = next(iter(self._others))
            del self._others[path]
            self._check(path)
        else:
            self._settle_memory()
        if self._progress and not self.has_work:
            self._progress.end()

    def catch_up(self) -> None:
        """Reads about one more file with the edited macros. Nothing is published until all have been."""
        self.project.catch_up(next(reversed(self._open), None))
        self._projects_are_stale = True

    def bring_up_to_date(self, path: Path) -> None:
        """Out of turn: an edit to another file may have changed how this one reads."""
        if path in self._open and self.project.format_of(path):
            while self.project.is_behind_for(path):
                self.catch_up()
            self._check(path)

    def config_file(self, path: Path) -> ConfigFile | None:
        return self._config_file(path, self.project.config_path(path))

    def _check(self, path: Path) -> None:
        if self._progress and path in self._open and self._is_unchecked(path):
            self._progress.expect(self._unchecked_sizes(path), self.project.message_language(path))
        self._publish(path, self.project.check(path))
        if self._progress:
            self._progress.checked(path)

    def _check_early(self, path: Path) -> None:
        if view := self.project.check_early(path):
            self._publish(path, view)

    def _publish(self, path: Path, view: View) -> None:
        config = self.config_file(path)
        shown = () if view.is_excluded else self._unsaved_config.shown(view.report.diagnostics, config)
        self._publisher.publish(Checked(view, shown, self._open.get(path), config))

    def _is_unchecked(self, path: Path) -> bool:
        checked = self._publisher.latest(path)
        return checked is None or checked.view.is_early

    def _unchecked_sizes(self, path: Path) -> dict[Path, int]:
        unchecked = (part for part in self.project.files_with(path) if self._is_unchecked(part))
        return {part: length for part in unchecked if (length := self.project.length_of(part)) is not None}

    def _find_projects(self) -> None:
        documents = [path for path in reversed(self._open) if self.project.format_of(path)]
        self._all_are_stale = True
        if self._closed:
            self.project.keep_only(documents)
        self._wanted = dict.fromkeys(self.project.files_around(documents))
        self._publisher.keep_only(self._wanted)
        self.status.start_over(self._open[path] for path in documents)
        self._others, self._all_are_stale = dict(self._wanted), False

    def _follow(self, ripple: Ripple) -> None:
        stale = [path for path in ripple.stale if path in self._wanted]
        # Open files first.
        self._others = (
            dict.fromkeys(path for path in stale if path in self._open) | self._others | dict.fromkeys(stale)
        )
        self.status.follow(stale, ripple.manuscripts, self._open)

    def _config_file(self, path: Path, in_force: Path | None) -> ConfigFile | None:
        if in_force is None:
            if path not in self._config_homes:
                self._config_homes[path] = self._new_config_path(path)
            home = self._config_homes[path]
            return ConfigFile(home, None) if home else None
        text = self.project.saved_text(in_force)
        return None if text is None else ConfigFile(in_force, text)

    def _new_config_path(self, path: Path) -> Path | None:
        """At the top of the workspace; outside one, where it covers the whole manuscript."""
        if around := [folder for folder in self._folders if path.is_relative_to(folder)]:
            return max(around, key=lambda folder: len(folder.parts)) / CONFIG_NAMES[0]
        if not self.project.is_saved(path):
            return None
        folders = {
            part.parent for part in (path, *self.project.files_with(path)) if part.anchor == path.anchor
        }
        common = Path(os.path.commonpath(folders))
        return (common if common in folders else path.parent) / CONFIG_NAMES[0]

    def _settle_memory(self) -> None:
        """What a first reading made stays for long. Frozen, it costs no keystroke a collector's pause."""
        if self._closed:
            gc.unfreeze()
            gc.collect()
        gc.freeze()
        self._opened = self._closed = False
