"""What is kept of one command line: its reports, and what each was made from."""

import json
import os
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from deskcheck.cache import folder
from deskcheck.cache.looks import Disk, Looks
from deskcheck.cache.reports import as_json, from_json, is_worth_keeping
from deskcheck.cache.version import program_digest
from deskcheck.engine.reports import Report
from deskcheck.formats.detect import format_of
from deskcheck.formats.lines import Lines
from deskcheck.project.encodings import Encoding, decode_as


class Made(NamedTuple):
    """A file's report, as a run has just made it."""

    report: Report
    fingerprints: Sequence[str]
    # The documents whose text bore on it.
    sources: Collection[Path]


class Batch(NamedTuple):
    """Some reports, and what making them took."""

    made: dict[Path, Made]
    looks: Looks
    # Whether a build is up to date is told by the times of files.
    minds_times: bool
    # The documents on whose text any of the reports may stand.
    read_widely: frozenset[Path] = frozenset()

    def joined(self, other: "Batch") -> "Batch":
        """This batch is used up."""
        self.made.update(other.made)
        self.looks.add(other.looks)
        return self._replace(
            minds_times=self.minds_times or other.minds_times,
            read_widely=self.read_widely | other.read_widely,
        )


class KeptRun:
    """Every report stands on all that the run looked at, but for the text of the documents that stand alone.

    Of those it stands only on the ones that it read, so editing one page leaves the others' reports,
    unless a rule has read the whole site.
    """

    def __init__(self, arguments: object) -> None:
        """`arguments` is whatever chose the files and the rules, as JSON."""
        self._key = json.dumps([program_digest(), os.getcwd(), arguments])
        self._disk = Disk()
        self._lines_of = cache(self._read_lines)
        self._looks = Looks.none()
        self._walked: list[str] | None = None
        self._targets: dict[str, str] = {}
        # By path: the digests of the documents that it read, the report, and its fingerprints.
        self._reports: dict[str, list[Any]] = {}
        if kept := folder.load(self._key):
            looks = Looks(*kept["looks"])
            if self._disk.agrees_with(looks):
                self._looks, self._walked, self._targets = looks, kept["walked"], kept["targets"]
                self._reports = {
                    at: each for at, each in kept["reports"].items() if self._disk.holds(each[0])
                }

    def whole(self, walked: Iterable[Path]) -> dict[Path, tuple[Report, Sequence[str]]] | None:
        """All the reports, if nothing has changed. `walked` holds the files that are now in the named folders."""
        if self._walked != [*map(str, walked)] or self._targets.keys() != self._reports.keys():
            return None
        if self._targets != _with_real_paths(self._targets):
            return None
        return {Path(path): self._restored(path) for path in self._targets}

    def among(self, targets: Sequence[Path]) -> dict[Path, tuple[Report, Sequence[str]]]:
        """The reports that still hold."""
        # Which root a shared part is read within depends on all the roots of the run.
        if _not_alone(map(str, targets)) != _not_alone(self._targets):
            self._looks, self._reports = Looks.none(), {}
        return {path: self._restored(str(path)) for path in targets if str(path) in self._reports}

    def store(self, walked: Iterable[Path], targets: Sequence[Path], batch: Batch) -> None:
        """The batch holds the reports that were not among those kept."""
        made, looks, minds_times, read_widely = batch
        if not minds_times:
            looks.stamps.clear()
        alone = (path for path in looks.encodings if _stands_alone(path) and Path(path) not in read_widely)
        texts = {path: looks.contents.pop(path) for path in alone}
        self._looks.add(looks)
        reports = {str(path): self._reports[str(path)] for path in targets if str(path) in self._reports}
        # The files of a manuscript share their sources, which are gone through once.
        distinct = {id(each.sources): each.sources for each in made.values()}
        digests = {
            key: {at: texts[at] for at in map(str, each) if at in texts} for key, each in distinct.items()
        }
        for path, (report, fingerprints, sources) in made.items():
            # SARIF, which has fingerprints, also describes the house rules.
            if is_worth_keeping(report) and not (fingerprints and report.house_rules):
                reports[str(path)] = [digests[id(sources)], as_json(report), fingerprints]
        kept = {
            "looks": self._looks,
            "walked": [*map(str, walked)],
            "targets": _with_real_paths(map(str, targets)),
            "reports": reports,
        }
        folder.store(self._key, kept)

    def _restored(self, path: str) -> tuple[Report, Sequence[str]]:
        _, report, fingerprints = self._reports[path]
        return from_json(Path(path), report, self._lines_of), fingerprints

    def _read_lines(self, path: str) -> Lines:
        return Lines(decode_as(self._disk.content_of(path)[0], Encoding(*self._looks.encodings[path])))


def _stands_alone(path: str) -> bool:
    format = format_of(Path(path))
    return bool(format and format.has_prose and format.stands_alone)


def _not_alone(paths: Iterable[str]) -> list[str]:
    return [path for path in paths if not _stands_alone(path)]


def _with_real_paths(paths: Iterable[str]) -> dict[str, str]:
    """Of two names for one file only one is checked."""
    return {path: os.path.realpath(path) for path in paths}
