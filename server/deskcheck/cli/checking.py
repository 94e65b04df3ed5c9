"""Checks the files of a run: here, or in several processes where that pays."""

import logging
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deskcheck.cli.progress import Progress, size_of
from deskcheck.cli.terminal import complain
from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.engine.reports import Diagnostic, Report

# With less to do, a process takes longer to start than it saves.
_BYTES_PER_PROCESS = 200_000
# Each holds its own dictionaries in memory.
_MOST_BY_DEFAULT = 8
# Windows cannot wait for more.
_MOST = 61


class Request(NamedTuple):
    selection: Selection
    show_baseline: bool
    fingerprints: bool


class Checked(NamedTuple):
    # As the run is judged, and as it is printed.
    report: Report
    shown: Report
    # One for each diagnostic shown, if they were asked for.
    fingerprints: Sequence[str] = ()


class _OneLineLog(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage() + (f": {record.exc_info[1]!r}" if record.exc_info else ""))


def log_in_one_line() -> None:
    logging.basicConfig(handlers=[_OneLineLog()])


def check_all(engine: Engine, paths: Sequence[Path], request: Request, jobs: int | None) -> list[Checked]:
    done: dict[Path, Checked] = {}
    with Progress("Checking", paths) as progress:
        processes = min(jobs or min(_processors(), _MOST_BY_DEFAULT), _MOST)
        processes = min(processes, size_of(paths) // _BYTES_PER_PROCESS)
        if processes > 1 and len(manuscripts := _by_root(engine, paths)) > 1:
            from deskcheck.cli.workers import check_in_processes

            done = check_in_processes(manuscripts, request, min(processes, len(manuscripts)), progress)
        for path in progress.each([path for path in paths if path not in done]):
            done[path] = finished(engine.check(path), request)
    return [done[path] for path in paths]


def finished(report: Report, request: Request) -> Checked:
    """Without the parsed text, which no output needs, so that it can go from one process to another."""
    shown = _with_hidden(report) if request.show_baseline else report
    fingerprints = _fingerprints(report, shown.diagnostics) if request.fingerprints else ()
    report, shown = (replace(each, passages=(), silenced=()) for each in (report, shown))
    return Checked(report, shown, fingerprints)


def _processors() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def _by_root(engine: Engine, paths: Sequence[Path]) -> Mapping[Path, list[Path]]:
    """Config files are left out: only the engine that has read them all knows which files are presets."""
    manuscripts: dict[Path, list[Path]] = {}
    for path in paths:
        if engine.files.format(path) != "config":
            manuscripts.setdefault(engine.root_of(path), []).append(path)
    return manuscripts


def _with_hidden(report: Report) -> Report:
    """Without their fixes, as `--fix` leaves them alone."""
    revealed = (each._replace(fixes=()) for each in report.hidden)
    diagnostics = sorted((*report.diagnostics, *revealed), key=lambda each: each[:3])
    return replace(report, diagnostics=tuple(diagnostics), hidden=())


def _fingerprints(report: Report, shown: Sequence[Diagnostic]) -> list[str]:
    """As the baseline knows a finding, but whatever the rest of its paragraph says. Equal ones are numbered."""
    import hashlib

    from deskcheck.engine.baseline import accepted_from

    seen, known = Counter[str](), {}
    for each, entry in zip((*report.diagnostics, *report.hidden), accepted_from(report), strict=True):
        digest = hashlib.sha256(":".join(entry.fingerprint[:4]).encode()).hexdigest()[:16]
        seen[digest] += 1
        known[each[:5]] = f"{digest}:{seen[digest]}"
    return [known[each[:5]] for each in shown]
