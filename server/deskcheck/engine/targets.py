"""From the paths on the command line to the files to report on."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from deskcheck.engine import Engine
from deskcheck.engine.reports import UNREAD_FORMAT, Skipped
from deskcheck.engine.walk import UnlistedFolder, UnreadFile, walk
from deskcheck.formats.unread import not_checked
from deskcheck.model import ja, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.causes import cause_of
from deskcheck.project.woven import is_woven


class Targets(NamedTuple):
    files: list[Path]
    unlisted: list[UnlistedFolder]
    skipped: Sequence[Skipped] = ()


class Starts(NamedTuple):
    """The files that were named, and those that were found in the named folders."""

    named: list[Path]
    walked: list[Path]
    unlisted: list[UnlistedFolder]
    # The line that counts the folders' files in formats without a reader, if there are any.
    skipped: Sequence[Skipped] = ()


def find_targets(names: Iterable[str], engine: Engine, *, named_only: bool = False) -> Targets:
    """The named files, those under the named folders, and what they include: each once, in order."""
    return with_parts(find_starts(names, engine, named_only=named_only), engine, named_only=named_only)


def find_starts(names: Iterable[str], engine: Engine, *, named_only: bool = False) -> Starts:
    named, walked, unlisted, unread = [], list[Path](), set(), set()
    for name in names:
        path = engine.files.locate(Path(name))
        if not engine.files.has_buffer(path):
            _require(name)
        if not os.path.isdir(path):
            if not (named_only and _is_excluded(path, engine)):
                named.append(path)
            continue
        for found in walk(path, engine.files, engine.config):
            if isinstance(found, UnlistedFolder):
                unlisted.add(found)
            elif isinstance(found, UnreadFile):
                unread.add(found.path)
            else:
                walked.append(found)
    unread.difference_update(named)
    skipped = [Skipped(UNREAD_FORMAT, not_checked(unread))] if unread else []
    return Starts(
        _without_woven(named, walked), sorted(walked, key=os.path.islink), sorted(unlisted), skipped
    )


def with_parts(
    found: Starts,
    engine: Engine,
    *,
    named_only: bool = False,
    each: Callable[[Sequence[Path]], Iterable[Path]] = iter,
) -> Targets:
    """Reading LaTeX takes time, so `each` may show the progress."""
    named, starts = found.named, [*found.named, *found.walked]
    parts = [part for start in each(starts) for part in _included(start, engine) if part != start]
    if named_only:
        parts = [part for part in parts if engine.files.format(part) == "config"]
    by_real_path: dict[str, Path] = {}
    # A part that is included through a link belongs to its manuscript only under that name.
    for path in dict.fromkeys([*named, *parts, *starts]):
        by_real_path.setdefault(os.path.realpath(path), path)
    return Targets(sorted(by_real_path.values()), found.unlisted, found.skipped)


def nothing_found(names: Iterable[str]) -> str:
    return say(
        f"found no document to check in {', '.join(names)} "
        "(those that `exclude` or .gitignore matches do not count)",
        f"{', '.join(names)} には、"
        "検査できるファイルがありません（`exclude` や .gitignore に一致するものは除きます）",
    )


def _without_woven(named: list[Path], walked: list[Path]) -> list[Path]:
    """A .tex file that is made from another of the run's files would repeat that one's findings."""
    beside: dict[Path, set[str]] = {}
    for path in (*named, *walked) if named else ():
        beside.setdefault(path.parent, set()).add(path.name)
    return [path for path in named if not is_woven(path, beside[path.parent])]


def _included(path: Path, engine: Engine) -> Iterable[Path]:
    """A file that can include nothing is not read yet, as another process may check it."""
    if (format := engine.files.format(path)) and format != "config" and format.stands_alone:
        return engine.config.project(path).files
    return engine.included(path)


def _is_excluded(path: Path, engine: Engine) -> bool:
    """As in a walk from the working directory, the configs around the nearest one count too."""
    folders = {path.parent, *(folder for folder in path.parents if folder.is_relative_to(Path.cwd()))}
    return any(engine.config.project(folder / "*").excludes(path) for folder in folders)


def _require(name: str) -> None:
    try:
        os.lstat(name)
    except PermissionError:
        return  # It may well exist: reading it will give the finding.
    except OSError as error:
        raise DeskcheckError(
            say(f"{name or repr(name)}: {cause_of(error)}", f"{name or repr(name)}: {ja(cause_of(error))}")
        ) from None
