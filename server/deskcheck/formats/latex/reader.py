"""Reads one LaTeX file again and again, scanning only the passages that an edit can have changed."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import compress, count
from operator import add

from deskcheck.formats.differences import common_ends
from deskcheck.formats.latex import syntax
from deskcheck.formats.latex.macros import Macros
from deskcheck.formats.latex.retyping import retyped
from deskcheck.formats.latex.scanner import scan
from deskcheck.formats.latex.state import Context, Include, Phase, Scan, State, Want
from deskcheck.model import Passage, Reading
from deskcheck.records import field, record

# Reads an included file, and returns the state in which the including one goes on.
Enter = Callable[[Include, State], State]

Scans = dict[tuple[str, Context], Scan]

_MAX_GROWTHS = 40
_SPARE_SCANS = 200
_LONG_REST = 5000


@record(slots=True)
class _Layout:
    """One reading, as parallel lists with an entry a passage."""

    text: str = ""
    starts: list[int] = field(default_factory=list)
    # How far beyond its start the text had to be looked at.
    reaches: list[int] = field(default_factory=list)
    entries: list[State] = field(default_factory=list)
    # Before the passage's includes are read.
    exits: list[State] = field(default_factory=list)
    scans: list[Scan] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    # The indices of the passages that include something.
    including: list[int] = field(default_factory=list)

    def add(self, start: int, reach: int, entry: State, exit: State, scanned: Scan) -> None:
        if scanned.includes:
            self.including.append(len(self.starts))
        self.starts.append(start)
        self.reaches.append(reach)
        self.entries.append(entry)
        self.exits.append(exit)
        self.scans.append(scanned)
        self.passages.append(scanned.passage)

    def copy_from(self, old: "_Layout", first: int, last: int, shift: int) -> None:
        starts = old.starts[first:last]
        self.starts += [start + shift for start in starts] if shift else starts
        self.reaches += old.reaches[first:last]
        self.entries += old.entries[first:last]
        self.exits += old.exits[first:last]
        self.scans += old.scans[first:last]
        self.passages += old.passages[first:last]
        if self.scans[-1].includes:
            self.including.append(len(self.starts) - 1)

    def holds_until(self, first: int, last: int, state: State) -> int:
        """How far the passages from `first` read the same when they are entered in this state."""
        if self.entries[first] == state:
            return last
        if self.entries[first].context != state.context:
            return first
        for index in range(first, last):
            scanned = self.scans[index]
            # Whether an environment is left open to the end of the file depends on the macros too.
            looks_to_end = self.starts[index] + self.reaches[index] > len(self.text)
            if scanned.definitions or looks_to_end or not state.macros.agrees_with(scanned.questions):
                return index
        return last

    def put_under(self, macros: Macros, count: int) -> None:
        """Gives the last passages, which define nothing, another table."""
        old = new = None
        for states in (self.entries, self.exits):
            for index in range(-count, 0):
                if new is None or states[index] is not old:
                    old, new = states[index], State(states[index].context, macros)
                states[index] = new


class LatexReader:
    def __init__(self, scans: Scans) -> None:
        """The readers of one file within several roots may share their `scans`."""
        self._layout = _Layout()
        self._scans = scans
        # What one reading has learnt of the text, so that looking ahead stays linear.
        self._braces: dict[int, int | None] = {}
        self._last_ends: dict[str, int] = {}
        self._endless: set[int] = set()
        self._paragraph_end = 0

    def read(
        self, text: str, state: State, enter: Enter, on_new_meaning: Callable[[], None] = lambda: None
    ) -> tuple[Reading, list[int], State]:
        """Returns the reading, for each include in it the index of its passage, and the state at the end.

        `on_new_meaning` hears of each passage that reads differently although the file's text is the same.
        If it or `enter` raises, the last reading stands.
        """
        old, new = self._layout, _Layout(text)
        intact_before, changed_until = _change(old, text)
        shift, is_edited = len(text) - len(old.text), text != old.text
        self._braces, self._last_ends, self._endless, self._paragraph_end = {}, {}, set(), 0
        anchors = []
        position = 0
        while position < len(text):
            is_after = position >= changed_until
            moved = shift if is_after else 0
            first = bisect_left(old.starts, position - moved)
            limit = len(old.starts) if is_after else intact_before
            last = first
            if first < limit and old.starts[first] == position - moved:
                stop = bisect_left(old.including, first)
                last = min(limit, old.including[stop] + 1) if stop < len(old.including) else limit
                last = old.holds_until(first, last, state)
            if last > first:
                new.copy_from(old, first, last, moved)
                if old.entries[first].macros is not state.macros:
                    new.put_under(state.macros, last - first)
            else:
                is_retyped = is_edited and not is_after and first < len(old.starts)
                earlier = old.scans[first] if is_retyped and old.entries[first] == state else None
                scanned, exit, reach = self._scan_at(text, position, state, earlier)
                new.add(position, reach, state, exit, scanned)
                if not is_edited and scanned.passage not in old.passages[first : first + 1]:
                    on_new_meaning()
            position = new.starts[-1] + len(new.passages[-1].source)
            state = new.exits[-1]
            for include in new.scans[-1].includes:
                anchors.append(len(new.starts) - 1)
                state = enter(include, state)
        self._layout = new
        self._forget_old_scans()
        return Reading(new.starts, new.passages), anchors, state

    def _scan_at(self, text: str, start: int, state: State, earlier: Scan | None) -> tuple[Scan, State, int]:
        """`earlier` is the scan that was entered in the same state before an edit."""
        is_dead = state.context.phase in (Phase.ENDED, Phase.FILE_ENDED)
        # Each include ends a passage, so one paragraph may hold thousands.
        if self._paragraph_end - start < _LONG_REST:
            self._paragraph_end = _next_break(text, start)
        end = len(text) if is_dead else self._paragraph_end
        reach = end
        scanned = self._scan(text[start:end], state, earlier)
        for _ in range(_MAX_GROWTHS):
            closers = [self._closer(text, start, want) for want in scanned.wants]
            if None in closers:
                reach = len(text)
            furthest = max((closer for closer in closers if closer is not None), default=0)
            if furthest <= end:
                break
            end = _next_break(text, furthest)
            scanned = self._scan(text[start:end], state, earlier)
        context, looked_at = self._without_unclosed(text, start + len(scanned.passage.source), scanned, state)
        exit = State(context, state.macros.extended(scanned.definitions))
        return (
            scanned,
            state if exit == state else exit,
            _line_after(text, max(reach, end, looked_at)) - start,
        )

    def _scan(self, source: str, state: State, earlier: Scan | None) -> Scan:
        key = source, state.context
        scanned = self._scans.get(key)
        if scanned is None or not state.macros.agrees_with(scanned.questions):
            scanned = (earlier and retyped(earlier, source)) or scan(source, state)
            if len(source) - len(scanned.passage.source) < _LONG_REST:
                self._scans[key] = scanned
        return scanned

    def _closer(self, text: str, start: int, want: Want) -> int | None:
        """Where the thing that a passage left open closes, if it ever does."""
        offset = start + want.offset
        if want.kind == "brace":
            closer = syntax.closing_brace(text, offset - 1, self._braces)
            return None if closer is None else closer + 1
        if want.kind == "branch":
            if syntax.after_space(text, offset) in self._endless or text.find("\\fi", offset) < 0:
                return None
            match = syntax.branch_end(text, offset, len(text))
            if match is None:
                self._endless = syntax.endless_branches(text, offset)
            return match and match.end()
        return self._environment_end(text, offset, want.name, literal=want.kind == "literal")

    def _environment_end(self, text: str, offset: int, name: str, *, literal: bool = False) -> int | None:
        if offset > self._last_ends.get(name, offset):
            return None
        match = syntax.environment_end(text, offset, len(text), name, literal=literal)
        if match is None:
            self._last_ends[name] = syntax.last_environment_end(text, name)
        return match and match.end()

    def _without_unclosed(self, text: str, end: int, scanned: Scan, entry: State) -> tuple[Context, int]:
        """Ends the environments that never close with their paragraph: they are still being typed."""
        before, after = entry.context.environments, scanned.context.environments
        kept = _common_length(before, after)
        environments = list(after[:kept])
        looked_at = 0
        for environment in after[kept:]:
            closer = self._environment_end(text, end, environment.name)
            shorthands = entry.macros.shorthands(f"\\end{{{environment.name}}}") if closer is None else ()
            looked_at = max(looked_at, len(text) if closer is None else closer)
            if closer is not None or shorthands:
                environments.append(environment)
        return scanned.context._replace(environments=tuple(environments)), looked_at

    def _forget_old_scans(self) -> None:
        if len(self._scans) > 2 * len(self._layout.scans) + _SPARE_SCANS:
            live = set(self._layout.passages)
            for key in [key for key, kept in self._scans.items() if kept.passage not in live]:
                del self._scans[key]


def _next_break(text: str, position: int) -> int:
    blank = syntax.BLANK_LINE.search(text, position)
    return blank.end() if blank else len(text)


def _line_after(text: str, position: int) -> int:
    """A run of blank lines is known to be over only at the next character that is not blank."""
    while position < len(text) and text[position] in " \t":
        position += 1
    return position + 2


def _common_length(before: tuple[object, ...], after: tuple[object, ...]) -> int:
    pairs = enumerate(zip(before, after, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(before), len(after)))


def _change(old: _Layout, text: str) -> tuple[int, int]:
    """How many leading passages an edit cannot have touched, and where the text's unchanged end starts."""
    if text is old.text or text == old.text:
        return len(old.starts), 0
    head, tail = common_ends(old.text, text)
    touched = map(head.__lt__, map(add, old.starts, old.reaches))
    intact = next(compress(count(), touched), len(old.starts))
    return intact, len(text) - tail
