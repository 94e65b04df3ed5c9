"""A project as an editor holds it: no check waits for a PDF, a slow rule or the far reach of a macro."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

from deskcheck.api.live_citations import HandOver, LiveCitations, OnProgress
from deskcheck.api.live_models import LiveModels
from deskcheck.api.pins import Pins
from deskcheck.api.views import View
from deskcheck.catalogue.registry import Registry
from deskcheck.config.editor import KEYS, read_editor_settings
from deskcheck.engine import Engine
from deskcheck.engine.fixes import fixed_text
from deskcheck.engine.ripples import Ripple
from deskcheck.engine.status import Status, Statuses
from deskcheck.model import Format, Language
from deskcheck.project.files import UnreadableError
from deskcheck.project.paths import shown_path
from deskcheck.project.watching import Watched, Watcher

if TYPE_CHECKING:
    from deskcheck.api.live_relations import Answer

__all__ = ["EDITOR_KEYS", "LiveProject", "Ripple", "Status"]

# They are no keys of the config layer, so no file can set them.
_ONLINE, _DEEP, _MODELS_FOLDER = "online", "deep", "modelsFolder"
EDITOR_KEYS = (*KEYS, _ONLINE, _DEEP, _MODELS_FOLDER)
# However busy the disk is, it is looked at no more often.
_DISK_LOOK_SECONDS = 1.0


class LiveProject:
    """One thread owns it. Only `rules` and `is_pinned` are for others. Its paths are absolute."""

    def __init__(self, rules: Registry | None = None) -> None:
        self._engine = Engine(rules=rules)
        self._engine.find_roots_from_files()
        self.rules = self._engine.rules
        self._pins = Pins(self._engine)
        self._statuses = Statuses(self._engine)
        self._watcher: Watcher | None = None
        self._citations: LiveCitations | None = None
        self._models: LiveModels | None = None
        self._models_folder = ""
        # They are called from other threads. Set them before `connect`.
        self.on_lookup_progress: OnProgress = lambda done, total, language: None
        self.on_download_progress: OnProgress = lambda done, total, language: None
        self.on_message: Callable[[str], None] = lambda message: None

    def connect(self, hand_over: HandOver, on_disk: Callable[[], None]) -> None:
        """Before any check. Both are called from other threads.

        `hand_over` must have the owner run a function, which tells whether findings may have changed.
        `on_disk` means that it is time for a `refresh`.
        """

        def in_background(job: Callable[[], Callable[[], None]]) -> None:
            def run() -> None:
                deliver = job()

                def take_in() -> bool:
                    deliver()
                    return True

                hand_over(take_in)

            Thread(target=run, name="deskcheck-artifacts", daemon=True).start()

        self._engine.measure_in(in_background)
        self._engine.read_in_steps()
        self._engine.defer_slow_rules(hand_over)
        self._citations = LiveCitations(self._engine, hand_over, self.on_lookup_progress)
        self._models = LiveModels(self._engine, hand_over, self.on_download_progress, self.on_message)
        self._watcher = Watcher(on_disk, _DISK_LOOK_SECONDS)

    def configure(
        self, general: Mapping[str, Any], by_folder: Mapping[Path, Mapping[str, Any]], own_language: Language
    ) -> Sequence[str]:
        """Takes the editor's own settings, and tells what is wrong with them."""
        config, first = self._engine.config, next(iter(by_folder), None) or Path.cwd()
        config.set_editor_settings(
            read_editor_settings(general, first, self.rules, own_language),
            {
                at: read_editor_settings(values, at, self.rules, own_language)
                for at, values in by_folder.items()
            },
        )
        if self._citations and self._models:
            # Only the general settings count here: a folder's may come from a file in that folder.
            language, folder = config.message_language(first / "any"), str(general.get(_MODELS_FOLDER) or "")
            self._citations.configure(is_automatic=general.get(_ONLINE) is True, language=language)
            self._models.configure(folder if general.get(_DEEP) is True else None, language)
            self._models_folder = folder
        return config.editor_problems()

    # Files

    def set_buffer(self, path: Path, text: str, language_id: str) -> None:
        self._engine.files.set_buffer(path, text, language_id)

    def drop_buffer(self, path: Path) -> None:
        self._engine.files.drop_buffer(path)
        self._pins.unpin(path)

    def refresh(self) -> bool:
        """Looks at the disk again, and tells whether anything that was read has changed."""
        return self._engine.files.refresh()

    def keep_only(self, paths: Sequence[Path]) -> None:
        self._engine.keep_only(paths)
        self._statuses.keep_only(paths)

    def format_of(self, path: Path) -> Format | None:
        return self._engine.files.format(path)

    def is_saved(self, path: Path) -> bool:
        return self._engine.files.stamp(path) is not None

    def saved_text(self, path: Path) -> str | None:
        try:
            return self._engine.files.stored(path).text
        except UnreadableError:
            return None

    def save_config(self, path: Path, change: Callable[[str], str]) -> None:
        """Changes a config file on the disk, or makes it. `DeskcheckError` names what prevents that."""
        from deskcheck.api.config_saving import save_config

        save_config(self._engine.files, path, change)

    def with_rule_for_pair(self, path: Path, words: str, replacement: str, toml_text: str) -> str:
        """A document's deskcheck.toml with one more house rule. See `add_rule_for_pair`."""
        from deskcheck.api.proposals import add_rule_for_pair

        rules = self._engine.config.rules(path)
        return add_rule_for_pair(toml_text, words, replacement, rules, self.message_language(path))

    def length_of(self, path: Path) -> int | None:
        try:
            return len(self._engine.files.text(path))
        except UnreadableError:
            return None

    def files_with(self, path: Path) -> list[Path]:
        """The file, the rest of its manuscript, and its config files."""
        return self._engine.project_of(path)

    def config_path(self, path: Path) -> Path | None:
        """The deskcheck.toml in force."""
        return self._engine.config.project(path).path

    def message_language(self, path: Path) -> Language:
        return self._engine.config.message_language(path)

    # Findings

    def check(self, path: Path) -> View:
        engine = self._engine
        report = self._pins.with_findings(engine.check(path))
        if report.format != "config" and engine.config.project(path).excludes(path):
            return View(report, is_excluded=True)
        basis = engine.basis_of(path) if engine.files.has_buffer(path) and report.on_markup.passages else None
        gathering = engine.gathering_of(path) if basis else None
        return View(report, False, basis[1], gathering.assembly) if basis and gathering else View(report)

    def check_early(self, path: Path) -> View | None:
        """Some of the findings that `check` will give, if that has a long manuscript to read first."""
        report = None if self._engine.config.project(path).excludes(path) else self._engine.check_early(path)
        return View(report, is_early=True) if report else None

    def ripple(self) -> Ripple | None:
        """What has to be checked again since the last call. None if any file may have to."""
        return self._engine.ripples.since_last()

    def files_around(self, paths: Sequence[Path]) -> list[Path]:
        """These files, the rest of their manuscripts and their config files. All are about to be checked."""
        found, listed = dict.fromkeys(paths), set[tuple[Path, Path]]()
        for path in paths:
            # The files of one folder have the same config.
            if (key := (self._engine.root_of(path), path.parent)) not in listed:
                listed.add(key)
                found.update(dict.fromkeys(self.files_with(path)))
        self._engine.ripples.start_over()
        return list(found)

    def fix(self, path: Path) -> str:
        return fixed_text(self._engine, path)

    def set_pin(self, path: Path, text: str | None) -> None:
        """From now on the guard compares the file with this text. None unpins."""
        if text is None:
            self._pins.unpin(path)
        else:
            self._pins.pin(path, text)

    def is_pinned(self, path: Path) -> bool:
        return path in self._pins

    def status_of(self, path: Path) -> Status | None:
        return self._statuses.of(path)

    def prepare_status(self, path: Path) -> Iterator[None]:
        """Does the costly part of a first status in short steps. Drop it if anything changes meanwhile."""
        return self._statuses.prepare(path)

    # Venues

    def venue_choices(self, path: Path | None) -> list[dict[str, Any]]:
        from deskcheck.api.preambles import preamble_of
        from deskcheck.api.presets import venue_choices

        is_read = path and self._engine.gathering_of(path)
        return venue_choices(
            preamble_of(self._engine, self._engine.root_of(path)) if path and is_read else None
        )

    def identity_to_offer(self, path: Path) -> list[str]:
        """Nothing once `identity` is declared."""
        from deskcheck.api.identities import identity_of

        engine = self._engine
        return [] if engine.config.project(path).identity else identity_of(engine, engine.root_of(path))

    def readiness(self, path: Path) -> dict[str, Any]:
        """Unlike a check, it waits for the PDF and the slow rules. Its paths start from the paper's folder."""
        from deskcheck.api.readiness import checklist_lines, readiness_in

        engine = self._engine.twin()
        engine.config.set_editor_settings(*self._engine.config.editor_settings)
        engine.use_citations(self._engine.citations)
        folder = engine.root_of(path).parent
        checklist = readiness_in(engine, path, lambda each: shown_path(each, folder))
        lines = [" ".join(line.splitlines()) for line in checklist_lines(checklist)]
        return {**checklist, "folder": folder.as_uri(), "lines": lines}

    def check_citations(self, path: Path) -> Future[dict[str, Any]]:
        """Goes online for the file's manuscript, on another thread. Only after `connect`."""
        assert self._citations
        return self._citations.check(path)

    def relations(self, path: Path, start: int, end: int) -> "Future[Answer]":
        """How the file's manuscript stands to a range of its text. Another process finds that out."""
        from deskcheck.api.live_relations import LiveRelations

        asking = LiveRelations(self._engine, self._models_folder, self.on_download_progress, self.on_message)
        return asking.ask(path, start, end)

    # What waits for a pause

    @property
    def is_behind(self) -> bool:
        """Whether files remain to be read with an edited macro."""
        return self._engine.is_behind

    def is_behind_for(self, path: Path) -> bool:
        # Reading its manuscript is what shows it.
        self._engine.root_of(path)
        return self._engine.is_behind

    def catch_up(self, latest: Path | None) -> None:
        """Reads about one more file with the edited macros."""
        self._engine.catch_up()
        if latest and self._engine.is_behind:
            # So that the rules' work, too, is done a file at a time.
            self._engine.check(latest)

    def rest(self, *, has_documents: bool) -> bool:
        """Once all is published: watches the disk and starts the slow rules. True if findings changed at once."""
        if has_documents:
            self._engine.builds.start_watching()
        if self._watcher:
            self._watcher.watch_only(self._engine.files.looked_at() if has_documents else Watched())
        if self._citations:
            self._citations.rest()
        return self._engine.run_slow_rules()
