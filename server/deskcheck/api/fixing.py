"""`--fix` and `--diff`."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from deskcheck.api.host import Host
from deskcheck.engine import Engine
from deskcheck.engine.fixes import fixed_text, fixed_texts, safe_edits
from deskcheck.model import ja, say
from deskcheck.project.paths import shown_path
from deskcheck.project.saving import NotSavedError, save


class Change(NamedTuple):
    path: Path
    old: str
    new: str


def plan_changes(engine: Engine, paths: Iterable[Path]) -> list[Change]:
    reports = [report for path in paths if safe_edits(report := engine.check(path))]
    texts = fixed_texts(engine, (report for report in reports if report.format != "config"))
    # Each by itself, as it would change what holds for the others.
    texts |= {report.path: fixed_text(engine, report.path) for report in reports if report.format == "config"}
    changes = (Change(report.path, report.text, texts[report.path]) for report in reports)
    return [change for change in changes if change.new != change.old]


def write_changes(engine: Engine, changes: Iterable[Change], host: Host) -> list[Path]:
    """The files that were written. For each other one it says why not."""
    written = []
    for path, _, new in changes:
        try:
            save(path, engine.files.stored(path), new)
        except NotSavedError as error:
            host.warn(
                say(
                    f"{shown_path(path)} was not fixed: {error}",
                    f"{shown_path(path)} は修正していません: {ja(error)}",
                )
            )
        else:
            written.append(path)
    engine.files.refresh()
    return written
