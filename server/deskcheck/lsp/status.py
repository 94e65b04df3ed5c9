"""Tells the client each open document's status, in the pauses between keystrokes."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from deskcheck.api.live import LiveProject
from deskcheck.lsp.buffers import Snapshot

STATUS = "deskcheck/status"


class StatusReporter:
    """Only the worker thread calls it. Without `send`, it only answers when asked."""

    def __init__(self, project: LiveProject, send: Callable[[str], None] | None) -> None:
        self._project = project
        self._send = send
        self._sent: dict[str, dict[str, Any]] = {}
        self._steps: Iterator[None] | None = None
        self._waiting: dict[Path, Snapshot] = {}
        # The open files of each edited manuscript, by the first of them.
        self._manuscripts: dict[Path, list[Snapshot]] = {}

    @property
    def has_work(self) -> bool:
        return self._steps is not None

    def start_over(self, documents: Iterable[Snapshot]) -> None:
        if self._send:
            self._waiting, self._manuscripts = {each.path: each for each in documents}, {}
            self._steps = self._report(self._send)

    def follow(
        self, stale: Iterable[Path], manuscripts: Iterable[Sequence[Path]], open: Mapping[Path, Snapshot]
    ) -> None:
        """Adds to what waits: the files with a new report, and those of the manuscripts that were edited."""
        if self._send:
            self._waiting |= {path: open[path] for path in stale if path in open}
            for paths in manuscripts:
                if documents := [open[path] for path in paths if path in open]:
                    self._manuscripts[documents[0].path] = documents
            self._steps = self._report(self._send)

    def forget(self, uri: str) -> None:
        self._sent.pop(uri, None)

    def step(self) -> None:
        steps, self._steps = self._steps, None
        for _ in steps or ():
            self._steps = steps
            break

    def of(self, document: Snapshot) -> dict[str, Any] | None:
        status = self._project.status_of(document.path)
        if status is None:
            return None
        return {
            "uri": document.uri,
            "text": status.text,
            "words": status.words,
            "pages": status.pages.counted,
            "pageLimit": status.pages.limit,
            "venue": status.venue,
            "overLimit": status.pages.over,
            "skipped": [{"rule": rule, "reason": str(reason)} for rule, reason in status.skipped],
        }

    def _report(self, send: Callable[[str], None]) -> Iterator[None]:
        for first, documents in list(self._manuscripts.items()):
            yield from self._project.prepare_status(first)
            # A manuscript's files have its length and pages in common, so one of them tells whether those changed.
            if first in self._waiting or self.of(documents[0]) != self._sent.get(documents[0].uri):
                self._waiting |= {each.path: each for each in documents}
            del self._manuscripts[first]
        for path, document in list(self._waiting.items()):
            yield from self._project.prepare_status(path)
            del self._waiting[path]
            status = self.of(document)
            if status and status != self._sent.get(document.uri):
                self._sent[document.uri] = status
                send(json.dumps({"jsonrpc": "2.0", "method": STATUS, "params": status}))
            yield
