"""One run of `deskcheck baseline`."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from deskcheck.cli.config_faults import require_readable_configs
from deskcheck.cli.saving import NotSavedError, save_own
from deskcheck.cli.status import COULD_NOT_RUN, FINE, CommandError
from deskcheck.cli.targets import find_targets, nothing_found
from deskcheck.cli.terminal import complain, counted, harmless, shown_path, write_json
from deskcheck.config.baseline_json import Accepted, Baseline
from deskcheck.engine import Engine
from deskcheck.engine.baseline import accepted_from
from deskcheck.formats.detect import BASELINE_NAME, CONFIG_NAMES


def accept(names: Sequence[str], *, as_json: bool) -> int:
    engine = Engine()
    targets = find_targets(names, engine)
    require_readable_configs(engine, targets.files, "no baseline was written")
    documents = [path for path in targets.files if engine.files.format(path) != "config"]
    if not documents:
        raise CommandError(nothing_found(names))
    unread = [
        f"{shown_path(each.path)}: This folder cannot be read: {each.reason}." for each in targets.unlisted
    ]
    common = Path(os.path.commonpath([path.parent for path in documents]))
    fallback = Path.cwd() if common.is_relative_to(Path.cwd()) else common
    by_home: dict[Path, dict[Path, list[Accepted]]] = {}
    for path in documents:
        report = engine.check(path)
        if failures := [each for each in report.diagnostics if each.rule == "unreadable-file"]:
            unread.append(f"{shown_path(path)}: {failures[0].message}")
        else:
            by_home.setdefault(_home(engine, path, fallback), {})[path] = accepted_from(report)
    written = [_write(engine, home, found) for home, found in sorted(by_home.items())]
    for message in unread:
        complain(message)
    if as_json:
        rows = [{"path": path, "findings": count, "files": files} for path, count, files in written]
        write_json({"baselines": rows}, sys.stdout)
    else:
        for name, count, files in written:
            print(f"{harmless(name)} holds {counted(count, 'finding')} in {counted(files, 'file')}.")
    return COULD_NOT_RUN if unread else FINE


def _home(engine: Engine, path: Path, fallback: Path) -> Path:
    """The baseline in force, else a new one beside the nearest config file or at the repository's top."""
    if baseline := engine.config.project(path).baseline:
        return baseline.path
    marks = (*CONFIG_NAMES, ".git")
    tops = (folder for folder in path.parents if any(engine.files.exists(folder / name) for name in marks))
    return next(tops, fallback) / BASELINE_NAME


def _write(engine: Engine, home: Path, found: Mapping[Path, list[Accepted]]) -> tuple[str, int, int]:
    """Files that were not checked keep their entries, for as long as they exist."""
    old = engine.config.project(next(iter(found))).baseline or Baseline(home, {})
    files = {name: entries for name, entries in old.files.items() if os.path.lexists(home.parent / name)}
    files |= {old.name_of(path): entries for path, entries in found.items()}
    try:
        save_own(home, Baseline(home, files).as_text())
    except NotSavedError as error:
        raise CommandError(f"{shown_path(home)} was not written: {error}") from None
    return shown_path(home), sum(map(len, files.values())), sum(map(bool, files.values()))
