"""Writes the baselines that accept today's findings."""

import os
from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from deskcheck.api.config_faults import require_readable_configs
from deskcheck.config.baseline_json import Accepted, Baseline
from deskcheck.config.finding import top_of
from deskcheck.engine import Engine
from deskcheck.engine.baseline import accepted_from
from deskcheck.engine.targets import find_targets, nothing_found
from deskcheck.formats.detect import BASELINE_NAME
from deskcheck.model import ja, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.paths import shown_path
from deskcheck.project.saving import NotSavedError, write_file
from deskcheck.records import replace


class Written(NamedTuple):
    path: str
    findings: int
    files: int


def write_baselines(names: Sequence[str]) -> tuple[list[Written], list[str]]:
    """Also tells what could not be read."""
    engine = Engine()
    targets = find_targets(names, engine)
    require_readable_configs(
        engine, targets.files, say("no baseline was written", "ベースラインは書き出していません")
    )
    documents = [path for path in targets.files if engine.files.format(path) != "config"]
    if not documents:
        raise DeskcheckError(nothing_found(names))
    unread: list[str] = [
        say(
            f"{shown_path(each.path)}: This folder cannot be read: {each.reason}.",
            f"{shown_path(each.path)}: このフォルダーは読めません。{ja(each.reason)}。",
        )
        for each in targets.unlisted
    ]
    common = Path(os.path.commonpath([path.parent for path in documents]))
    fallback = Path.cwd() if common.is_relative_to(Path.cwd()) else common
    by_home: dict[Path, dict[Path, list[Accepted]]] = {}
    for path in documents:
        report = engine.check(path)
        if failures := [each for each in report.diagnostics if each.rule == "unreadable-file"]:
            unread.append(f"{shown_path(path)}: {failures[0].message}")
        else:
            by_home.setdefault(_home(engine, path, fallback), {})[path] = accepted_from(
                replace(report, diagnostics=report.every_place)
            )
    return [_write(engine, home, found) for home, found in sorted(by_home.items())], unread


def _home(engine: Engine, path: Path, fallback: Path) -> Path:
    """The baseline in force, else a new one beside the nearest config file or at the repository's top."""
    if baseline := engine.config.project(path).baseline:
        return baseline.path
    return (top_of(path.parent, engine.files) or fallback) / BASELINE_NAME


def _write(engine: Engine, home: Path, found: Mapping[Path, list[Accepted]]) -> Written:
    """Files that were not checked keep their entries, for as long as they exist under any name."""
    old = engine.config.project(next(iter(found))).baseline or Baseline(home, {})
    files = {name: entries for name, entries in old.files.items() if os.path.lexists(home.parent / name)}
    if len(files) < len(old.files):
        files |= _of_renamed(engine, old, found)
    files |= {old.name_of(path): entries for path, entries in found.items()}
    try:
        write_file(home, Baseline(home, files).as_text().encode("utf-8", "backslashreplace"))
    except NotSavedError as error:
        raise DeskcheckError(
            say(
                f"{shown_path(home)} was not written: {error}",
                f"{shown_path(home)} を書き出せませんでした: {ja(error)}",
            )
        ) from None
    return Written(shown_path(home), sum(map(len, files.values())), sum(map(bool, files.values())))


def _of_renamed(engine: Engine, old: Baseline, checked: Container[Path]) -> dict[str, list[Accepted]]:
    """What the baseline hides in files that it knows by an earlier name."""
    entries = {}
    for path in find_targets([str(old.path.parent)], engine).files:
        in_force = engine.config.project(path).baseline
        if (
            path not in checked
            and in_force
            and in_force.path == old.path
            and old.name_of(path) not in old.files
        ):
            entries[old.name_of(path)] = accepted_from(replace(engine.check(path), diagnostics=()))
    return entries
