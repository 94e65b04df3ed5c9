"""Checks the files of a run: here, or in several processes where that pays."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deskcheck.api.host import Host
from deskcheck.cache.folder import digest
from deskcheck.cache.looks import Looks, NotingFiles
from deskcheck.cache.runs import Batch, Made
from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.engine.reports import Diagnostic, Report
from deskcheck.engine.walk import UnlistedFolder
from deskcheck.formats.lines import Lines
from deskcheck.formats.text import TEXT
from deskcheck.model import ja, say
from deskcheck.records import replace

if TYPE_CHECKING:
    from deskcheck.project.past import Base


class _Share(NamedTuple):
    """One manuscript, for another process to check."""

    root: Path
    paths: Sequence[Path]
    selection: Selection
    fingerprints: bool
    base: "Base | None"


def check_all(
    engine: Engine,
    paths: Sequence[Path],
    host: Host,
    *,
    fingerprints: bool,
    jobs: int | None,
    base: "Base | None" = None,
) -> Batch:
    """`base` is the engine's, if it reports only what a change brought."""
    batch = Batch({}, Looks.none(), False)
    processes = host.processes_for(paths, jobs)
    if processes > 1 and len(manuscripts := _by_root(engine, paths)) > 1:
        shares = [
            (_Share(root, own, engine.selection, fingerprints, base), own)
            for root, own in manuscripts.items()
        ]
        for some in host.in_processes(_check_share, shares, min(processes, len(shares))):
            batch = batch.joined(some)
    left = [path for path in paths if path not in batch.made]

    def check() -> Batch:
        return _check(engine, host.with_progress(say("Checking", "検査中"), left), fingerprints)

    if base is None and host.would_copy_for(left, jobs):
        from deskcheck.api.halving import check_in_halves

        return batch.joined(check_in_halves(engine, host, check, lambda: _check(engine, left, False)))
    return batch.joined(check())


def finished(report: Report, *, fingerprints: bool) -> tuple[Report, Sequence[str]]:
    """Without the parsed text, which no output needs, so that it can go from one process to another."""
    bare = replace(report, passages=(), silenced=(), unfolded=(), notebook=None, on_cells=None)
    return bare, _fingerprints(report) if fingerprints else ()


def _check(engine: Engine, paths: Iterable[Path], fingerprints: bool) -> Batch:
    made = {path: finished(engine.check(path), fingerprints=fingerprints) for path in paths}
    sources = engine.sources_of(made)
    looks = engine.files.take_looks() if isinstance(engine.files, NotingFiles) else Looks.none()
    return Batch(
        {path: Made(*each, sources[path]) for path, each in made.items()},
        looks,
        engine.has_looked_at_builds,
        frozenset(engine.shared.read_widely),
    )


def folder_report(engine: Engine, folder: UnlistedFolder) -> Report:
    rule = "unreadable-file"
    setting = engine.config.settings(folder.path, TEXT, "en").rules.get(rule)
    message = say(
        f"This folder cannot be read: {folder.reason}.", f"このフォルダーは読めません。{ja(folder.reason)}。"
    )
    diagnostics = (Diagnostic(0, 0, rule, setting.severity, message),) if setting else ()
    return Report(folder.path, TEXT, Lines(""), diagnostics)


@cache
def _engine(selection: Selection, base: "Base | None") -> Engine:
    if base:
        from deskcheck.engine.since.change_engine import ChangeEngine

        return ChangeEngine(selection, base)
    return Engine(selection, files=NotingFiles())


def _check_share(share: _Share) -> Batch:
    root, paths, selection, fingerprints, base = share
    engine = _engine(selection, base)
    # Forgetting is a last resort: files that link to each other would be read again for each of them.
    if not _reads_within(engine, root, paths):
        engine.keep_only(())
        if not _reads_within(engine, root, paths):
            paths = ()
    return _check(engine, paths, fingerprints)


def _reads_within(engine: Engine, root: Path, paths: Sequence[Path]) -> bool:
    """A part that several roots share is read within one of those that the engine was asked about."""
    engine.included(root)
    return all(engine.root_of(path) == root for path in paths)


def _by_root(engine: Engine, paths: Sequence[Path]) -> Mapping[Path, list[Path]]:
    """Config files are left out: only the engine that has read them all knows which files are presets."""
    manuscripts: dict[Path, list[Path]] = {}
    for path in paths:
        if engine.files.format(path) != "config":
            manuscripts.setdefault(engine.root_of(path), []).append(path)
    return manuscripts


def _fingerprints(report: Report) -> list[str]:
    """As the baseline knows a finding, but whatever the rest of its paragraph says. Equal ones are numbered."""
    from deskcheck.engine.baseline import accepted_from

    seen, numbered = Counter[str](), []
    for entry in accepted_from(report):
        known = digest(":".join(entry.fingerprint[:4]).encode())[:16]
        seen[known] += 1
        numbered.append(f"{known}:{seen[known]}")
    return numbered
