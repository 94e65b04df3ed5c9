"""Which reports a keystroke or a slow rule's result may have changed, so that an editor asks for no others."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

from deskcheck.engine.judging import Judge
from deskcheck.engine.sharing import SharedValue, SharedValues
from deskcheck.project.assembly import Assembly
from deskcheck.project.files import Files
from deskcheck.project.workspace import Workspace


class LastReport(Protocol):
    @property
    def is_pending(self) -> bool: ...

    @property
    def judged_in(self) -> tuple[Judge, Assembly] | None:
        """None for a config file, or one that cannot be read."""

    def is_current(self) -> bool:
        """Given that its manuscript has been read and judged since the last change."""


class Ripple(NamedTuple):
    # The files to check again.
    stale: list[Path]
    # The checked files of each manuscript that holds the edit.
    manuscripts: list[list[Path]]


class _Index(NamedTuple):
    """It serves for as long as the typing stays in one file, and no other judgement is made."""

    typed_in: Path | None
    files_of: dict[Judge, list[Path]]
    judge_of: dict[Path, Judge]
    unjudged: list[Path]
    # Those whose manuscript holds the file, and those along with the ones whose rules looked into it.
    holding: list[Judge]
    reached: dict[Judge, None]
    shared: list[SharedValue]


class Ripples:
    def __init__(
        self,
        files: Files,
        workspace: Workspace,
        shared: SharedValues,
        reports: Callable[[], Mapping[Path, LastReport]],
    ) -> None:
        self._files, self._workspace, self._shared, self._reports = files, workspace, shared, reports
        self._revision = self._arrangement = self._shared_changes = -1
        self._index: _Index | None = None
        # The revision at which each was last asked, and those that wait for the slow tier.
        self._asked_at: dict[Judge, int] = {}
        self._waiting: dict[Judge, None] = {}

    def note(self, path: Path, judge: Judge) -> None:
        """A file is being checked."""
        if self._index and not (judge in self._index.reached and self._index.judge_of.get(path) is judge):
            self._index = None
        self._asked_at[judge] = self._files.revision

    def note_deferred(self, judge: Judge) -> None:
        self._waiting[judge] = None

    def start_over(self) -> None:
        """All files are about to be checked again."""
        self._arrangement, self._shared_changes = self._workspace.arrangement, self._shared.changes
        self._revision, self._index = self._files.revision, None

    def forget(self) -> None:
        """Some reports have been dropped."""
        self._revision, self._index, self._asked_at = -1, None, {}
        judges = {report.judged_in[0] for report in self._reports().values() if report.judged_in}
        self._waiting = {judge: None for judge in self._waiting if judge in judges}

    def since_last(self) -> Ripple | None:
        """None if any report may have changed. Then `start_over`."""
        typed_in = (
            self._files.only_typing_since(self._revision) if self._revision != self._files.revision else None
        )
        if (
            self._revision != self._files.revision and not typed_in
        ) or self._arrangement != self._workspace.arrangement:
            return None
        if self._index is None or typed_in not in (None, self._index.typed_in):
            self._index = self._index_for(typed_in)
        index, reports = self._index, self._reports()
        if typed_in and (not index.holding or self._moves_shared_values(index)):
            return None
        self._revision = self._files.revision
        stale = [*index.unjudged] if typed_in else []
        for judge in (index.reached if typed_in else {}) | self._waiting:
            paths, is_asked = index.files_of.get(judge, []), self._asked_at.get(judge) == self._revision
            stale += (path for path in paths if not (is_asked and reports[path].is_current()))
            if not (paths and judge.has_doubts) and not any(reports[path].is_pending for path in paths):
                self._waiting.pop(judge, None)
        return Ripple(stale, [index.files_of[judge] for judge in index.holding] if typed_in else [])

    def _moves_shared_values(self, index: _Index) -> bool:
        try:
            for value in index.shared:
                value.stamp()
        except Exception:  # the rule that asks for it reports that
            return True
        return self._shared.changes != self._shared_changes

    def _index_for(self, typed_in: Path | None) -> _Index:
        index = _Index(typed_in, {}, {}, [], [], {}, self._shared.open_to(typed_in) if typed_in else [])
        for path, report in self._reports().items():
            if report.judged_in is None:
                index.unjudged.append(path)
                continue
            judge, home = report.judged_in
            if judge not in index.files_of:
                if typed_in in home.documents:
                    index.holding.append(judge)
                if typed_in in home.documents or typed_in in judge.consulted:
                    index.reached[judge] = None
            index.files_of.setdefault(judge, []).append(path)
            index.judge_of[path] = judge
        return index
