"""A renamed file keeps what was accepted for it. It is known by its findings, so git is not needed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path, PurePosixPath

from deskcheck.config.baseline_json import Baseline, Fingerprint
from deskcheck.engine.baseline import ANYWHERE, Hider, fingerprints_of
from deskcheck.engine.reports import Diagnostic
from deskcheck.model import Passage
from deskcheck.project.files import Files


class RenamedHider:
    """For a file that has no entries: it takes those of the missing file that is most like it."""

    def __init__(self, path: Path, baseline: Baseline, twin_of: Callable[[str], str], files: Files) -> None:
        self._path, self._baseline, self._twin_of, self._files = path, baseline, twin_of, files
        self._known: dict[Hashable, Fingerprint] = {}
        self._fingerprints: list[Fingerprint] = []
        # The files that it may have been, the likeliest first, and the first of them that is gone.
        self._candidates: list[str] = []
        self._former: str | None = None
        self._layout = files.layout
        self._hider = Hider((), twin_of)

    def holds(self) -> bool:
        """Whether it would hide the same of the same findings."""
        if self._layout != self._files.layout and self._first_gone() == self._former:
            self._layout = self._files.layout
        return self._layout == self._files.layout

    def divide(
        self, diagnostics: Sequence[Diagnostic], passages: Sequence[tuple[int, Passage]]
    ) -> tuple[list[Diagnostic], list[Diagnostic]]:
        """Those to show, and those to hide."""
        fingerprints, self._known = fingerprints_of(diagnostics, passages, self._known)
        if fingerprints != self._fingerprints or not self.holds():
            self._fingerprints, self._layout = fingerprints, self._files.layout
            self._candidates = _candidates(self._path, fingerprints, self._baseline)
            if (former := self._first_gone()) != self._former:
                self._former = former
                self._hider = Hider(self._baseline.files[former] if former else (), self._twin_of)
        return self._hider.divide(diagnostics, passages) if self._former else (list(diagnostics), [])

    def _first_gone(self) -> str | None:
        return next(filter(self._is_gone, self._candidates), None)

    def _is_gone(self, name: str) -> bool:
        """From the disk: an editor may still have the old name open."""
        path = self._files.locate(self._baseline.path.parent / name)
        stamp = self._files.stamp(path)
        # Some disks answer to both names after a rename that changed only the case.
        is_respelt = str(path).lower() == str(self._path).lower() and stamp == self._files.stamp(self._path)
        return stamp is None or is_respelt


def _candidates(path: Path, found: Sequence[Fingerprint], baseline: Baseline) -> list[str]:
    """A file needs the same name, or a finding in the same paragraph, or half of its findings here."""
    holders = _holders(baseline)
    votes, alike, same_paragraph = Counter[str](), Counter[str](), set[str]()
    for each in set(found):
        names = [name for sign in _signs(each) for name in holders.get(sign, ())]
        votes.update(names)
        same_paragraph.update(holders.get(each, ()))
        # Any two texts may share a finding about the whole, or one with no words around it.
        if each.before != ANYWHERE and (each.before or each.after):
            alike.update(set(names))

    def is_namesake(name: str) -> bool:
        return PurePosixPath(name).stem == path.stem

    def is_likely(name: str) -> bool:
        if name in same_paragraph or is_namesake(name):
            return True
        placed = sum(entry.fingerprint.before != ANYWHERE for entry in baseline.files[name])
        return 2 * alike[name] >= max(placed, 1)

    return sorted(filter(is_likely, votes), key=lambda name: (-votes[name], not is_namesake(name), name))


@lru_cache(maxsize=2)
def _holders(baseline: Baseline) -> Mapping[Hashable, set[str]]:
    holders = defaultdict(set)
    for name, entries in baseline.files.items():
        for entry in entries:
            for sign in _signs(entry.fingerprint):
                holders[sign].add(name)
    return holders


def _signs(fingerprint: Fingerprint) -> Iterator[Hashable]:
    rule, what, before, after, _ = fingerprint
    yield from (fingerprint, (rule, what, before, after))
    if before:
        yield rule, what, before, None
    if after:
        yield rule, what, None, after
