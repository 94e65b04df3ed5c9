"""The commands for an agent. They write nothing, and read only under the working directory."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from deskcheck.api.briefs import brief_in
from deskcheck.api.checking import folder_report
from deskcheck.api.config_faults import config_errors
from deskcheck.api.findings_json import as_json, skipped_as_json
from deskcheck.api.guarding import guard_reports
from deskcheck.api.proposals import proposal_in
from deskcheck.api.results import Results, as_checked
from deskcheck.api.rules import require_selected, rule_named, rules_in, selection_of
from deskcheck.api.terms import term_in
from deskcheck.catalogue.pages import page
from deskcheck.catalogue.registry import builtin_rules
from deskcheck.config.preset_files import preset_path
from deskcheck.engine import Engine
from deskcheck.engine.reports import Report, Skipped
from deskcheck.engine.targets import find_targets, nothing_found
from deskcheck.formats.latex import LATEX
from deskcheck.formats.typst import TYPST
from deskcheck.model import untranslated
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.confinement import ConfinedFiles, lies_under
from deskcheck.project.files import OUTSIDE, UnreadableError, normal
from deskcheck.project.paths import shown_path
from deskcheck.project.roots import folders_above

Data = dict[str, Any]
_UNREAD = "unreadable-file"
# As in a saved file, it is no part of the text.
_BYTE_ORDER_MARK = "\ufeff"


class ConfinedRun:
    """It serves one request, so it sees the disk as it is now. Every result has the key `skipped`."""

    def __init__(self, select: Sequence[str] | None = None, ignore: Sequence[str] = ()) -> None:
        self._files = ConfinedFiles(Path.cwd(), [preset_path("venues")])
        self._engine = Engine(selection_of(select, ignore, builtin_rules()), files=self._files)

    def lint(self, names: Sequence[str]) -> Data:
        paths = list(map(self._existing, names))
        targets = find_targets(map(shown_path, paths), self._engine)
        files = [path for path in targets.files if not self._files.refuses(path)]
        require_selected(self._engine.selection, self._engine, [self._files.top / "any", *files])
        reports = [*map(self._engine.check, files)]
        reports += (folder_report(self._engine, folder) for folder in targets.unlisted)
        found = self._findings(reports)
        found["skipped"] += skipped_as_json(targets.skipped)
        if not reports:
            found["skipped"].append({"rule": "all", "reason": nothing_found(names)})
        return found

    def lint_text(self, text: str, name: str) -> Data:
        self._files.set_buffer(self._file(name), text.removeprefix(_BYTE_ORDER_MARK))
        return self.lint([name])

    def guard(self, name: str, old: str | None, new: str | None, allow: Sequence[str]) -> Data:
        """A text that is None is the file's, as it is saved."""
        path = self._file(name)
        old, new = (
            self.text_of(name) if text is None else text.removeprefix(_BYTE_ORDER_MARK) for text in (old, new)
        )
        self._files.set_buffer(path, new)
        reports = guard_reports(self._engine, path, old, allow)
        # Under a broken config the guard would pass what the project's rules forbid.
        return self._findings([*reports, *config_errors(self._engine, [path])])

    def text_of(self, name: str) -> str:
        try:
            return self._files.stored(self._file(name)).text
        except UnreadableError as error:
            raise DeskcheckError(f"cannot read {name}: {error}") from None

    def explain(self, rule_id: str, name: str) -> Data:
        path = self._path(name)
        rules = rules_in(self._engine, path)
        skipped = self._skipped_at(path)
        try:
            return {"text": page(rule_named(rule_id, rules)), "skipped": skipped}
        except DeskcheckError as error:
            raise DeskcheckError(" ".join([str(error), *(each["reason"] for each in skipped)])) from None

    def brief(self, name: str) -> Data:
        path = self._document(name)
        return {"text": brief_in(self._engine, path, name).text, "skipped": self._skipped_at(path)}

    def term(self, word: str, name: str, line: int | None) -> Data:
        path = self._document(name) if line is None else self._existing(name)
        return term_in(self._engine, word, path, name, line) | {"skipped": self._skipped_at(path)}

    def propose_rule(self, entry: Mapping[str, Any], name: str) -> Data:
        path = self._path(name)
        return proposal_in(self._engine, self._within(path), entry) | {"skipped": self._skipped_at(path)}

    def _path(self, name: str) -> Path:
        """Whether a path outside exists makes no difference to the answer."""
        if not name or "\0" in name:
            raise DeskcheckError(f"{name!r} is not a path")
        path, top = normal(Path(name)), self._files.top
        if not lies_under(path, top):
            raise DeskcheckError(f"cannot read {name}: {OUTSIDE} ({top})")
        # The client may know the folder by a link to it.
        return self._files.locate(path if path.is_relative_to(top) else Path(os.path.realpath(path)))

    def _existing(self, name: str) -> Path:
        path = self._path(name)
        if not (self._files.has_buffer(path) or os.path.lexists(path)):
            raise DeskcheckError(f"no such file or folder: {name} (paths start from {self._files.top})")
        return path

    def _file(self, name: str) -> Path:
        if self._files.is_folder(path := self._path(name)):
            raise DeskcheckError(f"{name} is a folder, not a file")
        return path

    def _document(self, name: str) -> Path:
        """One that is still to be written is known by its suffix."""
        path = self._path(name)
        if not self._files.exists(path) and self._files.format(path):
            self._files.set_buffer(path, "")
        return self._existing(name)

    def _within(self, path: Path) -> Path:
        return path / "any" if self._files.is_folder(path) else path

    def _findings(self, reports: Sequence[Report]) -> Data:
        found = as_json(
            Results([as_checked(each, ()) for each in sorted(reports, key=lambda each: each.path)])
        )
        found["skipped"][:0] = skipped_as_json([*self._unread(), *self._unsought_roots(reports)])
        return found

    def _unsought_roots(self, reports: Sequence[Report]) -> Iterator[Skipped]:
        """A part without a root may well have one above the folder."""
        for path in (report.path for report in reports if report.format in (LATEX, TYPST)):
            gathering = self._engine.gathering_of(path)
            is_alone = gathering and gathering.assembly.root == path and not gathering.assembly.whole
            if is_alone and folders_above(self._files, path)[-1] in self._files.top.parents:
                reason = f"the root of {shown_path(path)} was not looked for above the server's folder."
                yield Skipped(_UNREAD, untranslated(reason))

    def _skipped_at(self, path: Path) -> list[dict[str, str]]:
        faulty = [
            Skipped(
                "invalid-config",
                untranslated(f"{shown_path(report.path)} has errors, so some of it is not applied. Lint it."),
            )
            for report in config_errors(self._engine, [self._within(path)])
        ]
        return skipped_as_json([*self._unread(), *faulty])

    def _unread(self) -> list[Skipped]:
        return [
            Skipped(_UNREAD, untranslated(f"{name} was not read: {OUTSIDE}."))
            for name in sorted(set(map(shown_path, self._files.refused)))
        ]
