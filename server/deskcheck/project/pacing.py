"""Lets a changed macro reach a manuscript's other files in steps, so that a keystroke need not wait for all."""

from typing import Literal

from deskcheck.formats.latex.macros import Macros
from deskcheck.formats.latex.state import State

# Read again and checked in about the time of a few keystrokes.
_PASSAGES_PER_STEP = 20

# "whole": all is read. "quick": all, unless that is much. "step": another part of what a quick reading left.
Pace = Literal["whole", "quick", "step"]


class TooMuchError(Exception):
    """A quick reading has to start again, and will then leave the other files as they are."""


class Allowance:
    """One reading's account of the passages that changed in files whose text did not."""

    def __init__(self, pace: Pace, files: int = 0) -> None:
        self._pace = pace
        # Each step passes through all the files, so among hundreds it has to do more.
        self._most = max(_PASSAGES_PER_STEP, files // 2 if pace == "step" else 0)
        self._spent = 0
        self.held_back = False

    def spend(self) -> None:
        self._spent += 1
        if self._pace == "quick" and self._spent == self._most:
            raise TooMuchError

    def hand_on(self, state: State, earlier: Macros | None) -> State:
        """The state that passes into or out of a file. `earlier` is the table that passed there last time."""
        is_spent = self._pace != "whole" and self._spent >= self._most
        if not is_spent or earlier is None or earlier is state.macros:
            return state
        self.held_back = True
        return State(state.context, earlier)
