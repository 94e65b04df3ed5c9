"""Follows the author's builds on a thread of its own, so that neither typing nor a long check hides a pass."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Lock, Thread
from time import monotonic, sleep

from deskcheck.artifacts.folder_events import FolderEvents
from deskcheck.artifacts.pass_history import PassHistory

# A finished .aux file lasts only while the next pass loads its preamble, which may be a tenth of a second.
# An editor's file events come too late for that.
_POLL_SECONDS = 0.08
_BUILDING_SECONDS = 0.02
_BUILD_LASTS_SECONDS = 3.0
# A shared or mounted folder may change without an event.
_DOZE_SECONDS = 2.0


class PassWatcher:
    def __init__(self, on_change: Callable[[], None]) -> None:
        """`on_change` is called on the watcher's thread."""
        self._on_change = on_change
        self._lock = Lock()
        self._histories: tuple[PassHistory, ...] = ()
        self._is_running = False
        self._events: FolderEvents | None = None

    def watch_only(self, histories: Iterable[PassHistory]) -> None:
        with self._lock:
            self._histories = tuple(histories)
            if self._events:
                self._events.wake()
            if self._histories and not self._is_running:
                self._is_running = True
                Thread(target=self._run, name="deskcheck-passes", daemon=True).start()

    def _run(self) -> None:
        building_until = 0.0
        with suppress(ImportError, OSError):
            self._events = self._events or FolderEvents()
        while histories := self._watched():
            # Before the look, so that nothing falls between the two.
            events = self._events_for(histories)
            for history in histories:
                before = history.unsettled
                try:
                    if history.look():
                        building_until = monotonic() + _BUILD_LASTS_SECONDS
                except Exception as error:
                    logging.getLogger("deskcheck").error("An .aux file could not be followed: %r", error)
                if history.unsettled != before:
                    self._on_change()
            is_building = monotonic() < building_until
            if events and not is_building:
                events.wait(_DOZE_SECONDS)
            # After an event too, so that a busy folder costs no more than polling does.
            sleep(_BUILDING_SECONDS if is_building else _POLL_SECONDS)

    def _events_for(self, histories: tuple[PassHistory, ...]) -> FolderEvents | None:
        try:
            if self._events:
                self._events.follow(place.parent for history in histories for place in history.places)
        except OSError:
            return None
        return self._events

    def _watched(self) -> tuple[PassHistory, ...]:
        with self._lock:
            self._is_running = bool(self._histories)
            return self._histories
