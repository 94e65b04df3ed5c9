"""Finds the documents under a folder."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from deskcheck.config.store import ConfigStore, ProjectConfig
from deskcheck.formats.detect import CONFIG_NAMES, format_of
from deskcheck.formats.unread import has_review_heading, may_be_code, unread_format
from deskcheck.project.causes import cause_of
from deskcheck.project.files import Files, UnreadableError
from deskcheck.project.gitignore import Ignores, ignores_above
from deskcheck.project.woven import is_woven

_NOT_THE_AUTHORS = frozenset({
    "node_modules", "bower_components", "vendor", "venv", "site-packages", "__pycache__", "renv",
    "build", "_build", "dist", "out", "target", "_site", "_book", "_freeze",
})  # fmt: skip


class UnlistedFolder(NamedTuple):
    path: Path
    reason: str


class UnreadFile(NamedTuple):
    """It holds prose in a format that has no reader."""

    path: Path


class _Pending(NamedTuple):
    folder: Path
    ignores: Ignores
    # A folder with a config of its own is still subject to the `exclude` of those around it.
    projects: tuple[ProjectConfig, ...]


def walk(top: Path, files: Files, config: ConfigStore) -> Iterator[Path | UnlistedFolder | UnreadFile]:
    pending = [_Pending(top, ignores_above(top, files), ())]
    # Links come last, so that a folder is known by its real name.
    links: list[_Pending] = []
    visited = set()
    while pending or links:
        folder, ignores, projects = (pending or links).pop()
        real = Path(os.path.realpath(folder))
        if real in visited or files.refuses(folder):
            continue
        visited.add(real)
        try:
            names = sorted(os.listdir(folder))
        except OSError as error:
            if not any(project.excludes(folder / "*") for project in projects):
                yield UnlistedFolder(folder, cause_of(error))
            continue
        ignores, listed = ignores.entering(folder, files), frozenset(names)
        if (nearest := config.project(folder / "*")) not in projects:
            projects = (*projects, nearest)
        for path in (folder / name for name in names if not name.startswith(".")):
            if not os.path.isdir(path):
                is_document = _is_checked(path) or nearest.includes(path)
                if not (is_document or unread_format(path)) or ignores.match(path, False):
                    continue
                if any(project.excludes(path) for project in projects) or is_woven(path, listed):
                    continue
                if is_document:
                    yield path
                elif _holds_prose(path, files):
                    yield UnreadFile(path)
            elif _is_generated(path) or ignores.match(path, True):
                continue
            elif not os.path.islink(path):
                pending.append(_Pending(path, ignores, projects))
            elif not real.is_relative_to(os.path.realpath(path)):
                links.append(_Pending(path, ignores, projects))


def is_walked(path: Path, top: Path) -> bool:
    """Whether a walk would take a document that is gone, going by its name."""
    format = format_of(path)
    hidden = any(name.startswith(".") or name in _NOT_THE_AUTHORS for name in path.relative_to(top).parts)
    return bool(format and format.has_prose and format.is_found_in_folders) and not hidden


def _holds_prose(path: Path, files: Files) -> bool:
    try:
        return not may_be_code(path) or has_review_heading(files.fresh().text(path))
    except UnreadableError:
        return False


def _is_generated(folder: Path) -> bool:
    return folder.name in _NOT_THE_AUTHORS or os.path.exists(folder / "pyvenv.cfg")


def _is_checked(path: Path) -> bool:
    """A preset is reached through the config that names it: other JSONC files are not ours."""
    return path.name in CONFIG_NAMES or bool((format := format_of(path)) and format.is_found_in_folders)
