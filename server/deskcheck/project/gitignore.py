"""The .gitignore files in force in a folder."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deskcheck.project.files import Files, UnreadableError

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class IgnoreFile(NamedTuple):
    folder: Path
    spec: "GitIgnoreSpec"

    def verdict(self, path: Path, is_folder: bool) -> bool | None:
        return self.spec.check_file(path.relative_to(self.folder).as_posix() + "/" * is_folder).include


class Ignores(NamedTuple):
    # Outermost first.
    stack: tuple[IgnoreFile, ...] = ()

    def entering(self, folder: Path, files: Files) -> "Ignores":
        own = _read(folder, ".gitignore", files)
        if os.path.lexists(folder / ".git"):
            return Ignores(_read(folder, ".git/info/exclude", files) + own)
        return Ignores(self.stack + own)

    def match(self, path: Path, is_folder: bool) -> bool:
        verdicts = (each.verdict(path, is_folder) for each in reversed(self.stack))
        return next((verdict for verdict in verdicts if verdict is not None), False)


def ignores_above(folder: Path, files: Files) -> Ignores:
    """From the repository's root or, outside a repository, from the working directory."""
    repository = next((each for each in folder.parents if os.path.lexists(each / ".git")), None)
    top = repository or Path.cwd()
    ignores = Ignores()
    for parent in reversed(folder.parents):
        if parent.is_relative_to(top):
            ignores = ignores.entering(parent, files)
    # Whoever names an ignored folder wants it checked.
    return Ignores(tuple(each for each in ignores.stack if not each.verdict(folder, is_folder=True)))


def _read(folder: Path, name: str, files: Files) -> tuple[IgnoreFile, ...]:
    try:
        text = files.stored(folder / name).text
    except UnreadableError:
        return ()
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec([])
    for line in text.splitlines():
        # Git, too, passes over a malformed line.
        with suppress(ValueError, re.error):
            spec += GitIgnoreSpec.from_lines([line])
    return (IgnoreFile(folder, spec),)
