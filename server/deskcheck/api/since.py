"""`lint --since`: the change that the command line means, and the files that it bears on."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from deskcheck.api.host import Host
from deskcheck.api.lint_options import LintOptions
from deskcheck.config.store import Selection
from deskcheck.engine.since.change_engine import ChangeEngine
from deskcheck.engine.since.moves import text_in
from deskcheck.engine.targets import find_targets
from deskcheck.model import say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.history import Repository, Revision
from deskcheck.project.past import Base
from deskcheck.project.paths import shown_path, stored_path

# A link to such a page names its folder.
_INDEXES = ("index", "_index", "readme")


class Change:
    def __init__(self, names: Sequence[str], options: LintOptions, selection: Selection, host: Host) -> None:
        self._names, self._options = names, options
        piped = options.piped[0] if options.piped else "-"
        self._paths = [stored_path(Path(piped if name == "-" else name)) for name in names]
        real = tuple(
            _real(path.parent) / path.name if path.is_file() else _real(path) for path in self._paths
        )
        self._repository = _repository_of(real)
        self.base = Base(self._repository.top, self._repository.fork_from(options.since or ""), real)
        self.engine = ChangeEngine(selection, self.base)
        for name in map(shown_path, self.engine.comparison.past.unfetched):
            host.warn(
                say(
                    f"the submodule {name} lacks its old commit, so it counts as unchanged",
                    f"サブモジュール {name} には以前のコミットがないため、変更がないものとして扱います",
                )
            )

    def present(self) -> list[str]:
        """The names, less those that were deleted. One that git has never known stays, to be refused."""
        return [
            name
            for name, path in zip(self._names, self._paths, strict=True)
            if name == "-" or os.path.lexists(path) or not self._was_there(path)
        ]

    def harmed(self, targets: Sequence[Path]) -> list[Path]:
        """The untouched files in which the change to a named file has broken something."""
        engine, comparison = self.engine, self.engine.comparison
        if self._options.named_only or self._options.piped:
            return []
        changed = [
            path for path in self._paths if not path.is_dir() and not comparison.past.is_unchanged(path)
        ]
        if not changed:
            return []
        called = {word for path in changed for word in _words_for(comparison.moves.old_name(path))}
        folder = Path.cwd() if Path.cwd().is_relative_to(self.base.top) else self.base.top
        around = find_targets([str(folder)], engine, named_only=True).files
        naming = [path for path in around if any(map(text_in(engine.files, path).__contains__, called))]
        near = {
            other for path in (*filter(os.path.isfile, changed), *naming) for other in engine.project_of(path)
        }
        taken = set(map(_real, targets))
        untouched = [path for path in near if _real(path) not in taken and comparison.past.is_unchanged(path)]
        return [path for path in sorted(untouched) if engine.check(path).diagnostics]

    def _was_there(self, path: Path) -> bool:
        return self.engine.comparison.past.exists(path) or _real(path) in self._at_either_end

    @cached_property
    def _at_either_end(self) -> set[Path]:
        """A list made by `git diff REF` also has the files that REF has gained since."""
        revisions = (Revision(self._repository, name) for name in (self._options.since or "", "HEAD"))
        paths = [path for each in revisions for path in (*each.files, *each.links, *each.submodules)]
        return {
            *paths,
            *(folder for parent in {path.parent for path in paths} for folder in (parent, *parent.parents)),
        }


def _repository_of(paths: Sequence[Path]) -> Repository:
    """The one that holds them all. In a submodule, a revision means that of the working directory's."""
    repository = Repository(next(each for each in (paths[0], *paths[0].parents) if each.is_dir()))
    while not all(each.is_relative_to(repository.top) for each in (*paths, Path.cwd())):
        if (outer := repository.around()) is None:
            break
        repository = outer
    for path in paths:
        if not path.is_relative_to(top := repository.top):
            raise DeskcheckError(
                say(
                    f"{path} is outside the repository at {top}",
                    f"{path} は {top} のリポジトリの外にあります",
                )
            )
    return repository


def _words_for(path: Path) -> set[str]:
    """What a link to the file, or a command that includes it, must hold."""
    names = {path.stem, path.parent.name} if path.stem.lower() in _INDEXES else {path.stem}
    return {*names, *(quote(os.fsencode(name)) for name in names)}


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
