"""A project: files on the disk, with buffers laid over them."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from deskcheck.engine.reports import Report
from deskcheck.model.errors import DeskcheckError

# The command line imports this module even when the disk cache has its answer, so the engine comes on first use.
if TYPE_CHECKING:
    from deskcheck.api.briefs import Brief
    from deskcheck.engine import Engine
    from deskcheck.model import Rule

Name = str | os.PathLike[str]


def open_project(
    folder: Name = ".",
    *,
    select: Iterable[str] | None = None,
    ignore: Iterable[str] = (),
    rules: "Iterable[Rule]" = (),
) -> "Project":
    """Relative paths count from `folder`. `select` and `ignore` are as for `lint`; `rules` are added to ours."""
    from deskcheck.api.rules import require_selected, selection_of, with_added
    from deskcheck.engine import Engine

    top = Path(os.path.abspath(folder))
    if not top.is_dir():
        raise DeskcheckError(f"{os.fspath(folder)}: no such folder")
    known = with_added(rules)
    selection = selection_of(None if select is None else _listed(select), _listed(ignore), known)
    engine = Engine(selection, known)
    require_selected(selection, engine, [top / "any"])
    return Project(top, engine)


class Project:
    """It remembers what it has read, so a check after a small edit is quick. One thread at a time may use it."""

    def __init__(self, folder: Path, engine: "Engine") -> None:
        """Use `open_project`."""
        self.folder = folder
        self._engine = engine

    def set_buffer(self, path: Name, text: str) -> None:
        """From now on the text stands for the file, which need not exist."""
        self._engine.files.set_buffer(self._path(path), text)

    def drop_buffer(self, path: Name) -> None:
        self._engine.files.drop_buffer(self._path(path))

    def refresh(self) -> bool:
        """Looks at the disk again, and tells whether anything that was read has changed."""
        return self._engine.files.refresh()

    def check(self, path: Name) -> Report:
        """One file's findings, read within its manuscript. A file that cannot be read has that finding."""
        return self._engine.check(self._path(path))

    def lint(self, *paths: Name) -> list[Report]:
        """As `deskcheck lint`: these files, those in these folders, and what they include."""
        from deskcheck.api.checking import folder_report
        from deskcheck.engine.targets import find_targets

        targets = find_targets([str(self._path(path)) for path in paths or (".",)], self._engine)
        unlisted = [folder_report(self._engine, folder) for folder in targets.unlisted]
        return [*map(self._engine.check, targets.files), *unlisted]

    def check_text(self, text: str, path: Name) -> Report:
        """The findings that the file would have with this text. The project and its buffers stay as they are."""
        return self._with_text(text, path).check(path)

    def fix(self, path: Name) -> str:
        """The file's text once no safe fix is left. Nothing is written, and no buffer changes."""
        from deskcheck.api.config_faults import require_readable_configs
        from deskcheck.engine.fixes import fixed_text

        require_readable_configs(self._engine, [self._readable(path)], "nothing was fixed")
        return fixed_text(self._engine, self._path(path))

    def fix_text(self, text: str, path: Name) -> str:
        return self._with_text(text, path).fix(path)

    def explain(self, rule_id: str, path: Name = ".") -> str:
        """A rule's page, in Markdown. The house rules are those of the file or folder."""
        from deskcheck.api.pages import page
        from deskcheck.api.rules import rule_named, rules_in

        place = self._path(path)
        language = self._engine.config.message_language(place / "any" if place.is_dir() else place)
        return page(rule_named(rule_id, rules_in(self._engine, place)), language)

    def guard(self, path: Name, old_text: str, *, allow: Iterable[str] = ()) -> Report:
        """What the file's text has changed since `old_text`, besides its wording. `allow` is as for `guard`."""
        from deskcheck.api.guarding import guard_text

        return guard_text(self._engine, self._readable(path), old_text, _listed(allow))

    def brief(self, path: Name = ".") -> "Brief":
        """The rules and terms in force for a file, or for a new one in a folder."""
        from deskcheck.api.briefs import brief_in

        return brief_in(self._engine, self._path(path), os.fspath(path))

    def _path(self, path: Name) -> Path:
        return self._engine.files.locate(self.folder / path)

    def _readable(self, path: Name) -> Path:
        from deskcheck.project.files import UnreadableError

        try:
            self._engine.files.text(self._path(path))
        except UnreadableError as error:
            raise DeskcheckError(f"cannot read {os.fspath(path)}: {error}") from None
        return self._path(path)

    def _with_text(self, text: str, path: Name) -> "Project":
        apart = Project(self.folder, self._engine.twin())
        apart.set_buffer(path, text)
        return apart


def _listed(names: Iterable[str]) -> list[str]:
    """One string is a list with commas, and not a list of letters."""
    return [names] if isinstance(names, str) else list(names)
