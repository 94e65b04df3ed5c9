"""The scanner's place in its input, and the reading of arguments from there."""

import re
from collections.abc import Callable
from enum import Enum, auto

from deskcheck.formats.latex import syntax
from deskcheck.formats.latex.state import Want
from deskcheck.formats.latex.tape import Slice, Tape
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import CommentFact, DeadLabelFact, Fact, Mark, UnclosedFact
from deskcheck.records import record

# Further than this, a bracket is a character and not an optional argument.
MAX_OPTIONAL = 4000
_CLOSING = {"[": "]", "<": ">", "(": ")"}
_TOKEN = LazyPattern(rf"{syntax.CONTROL.pattern}|#\d|[^\s{{}}%&$]")
_ADDRESS = LazyPattern(r"\{((?:[^{}\r\n]|\{[^{}\r\n]*+\})*+)\}")
_OVERLAY = LazyPattern(r"<([-+\d,.|: a-z@()]{1,40})>")
_MEASURES = {
    "d": syntax.DIMENSION,
    "w": LazyPattern(rf"(?:to|spread) *{syntax.DIMENSION.pattern}"),
    "r": LazyPattern(rf"(?: *(?:width|height|depth){syntax.DIMENSION.pattern})+"),
}
_KEY_LIKE = LazyPattern(r"[^\s}]*")
_LABEL = LazyPattern(r"label\s*+(?:=\s*+\{?|\{)\s*+([^{}\],\r\n]++)")
_COMMENT_OR_ESCAPE = LazyPattern(rf"\\.|({syntax.COMMENT})")


class Voice(Enum):
    NORMAL = auto()
    # No prose, only facts.
    MUTED = auto()
    # Prose even in the preamble: a title.
    LOUD = auto()


@record(eq=False, slots=True)
class Frame:
    """A stretch of input waiting to be scanned. A stack of them stands in for recursion."""

    tape: Tape
    position: int
    end: int
    voice: Voice = Voice.NORMAL
    # An expansion: a command at its end takes its arguments from what follows the call.
    spills: bool = False
    # One of several branches, of which TeX takes one.
    uncertain: bool = False
    before: Callable[[], None] | None = None
    after: Callable[[], None] | None = None

    @property
    def is_source(self) -> bool:
        return self.tape.call is None


class Cursor:
    def __init__(self, source: str) -> None:
        self.frames = [Frame(Tape(source), 0, len(source))]
        self.facts: dict[Mark[Fact], None] = {}
        self.wants: list[Want] = []
        # The source range of the command being read, with the arguments taken so far.
        self.start = self.end = 0
        # Whether a command has searched the running text, so that any word there may bear on it.
        self.has_searched = False

    def fact(self, fact: Fact, *, at: tuple[int, int] | None = None) -> None:
        self.facts[Mark(fact, *(at or (self.start, self.end)))] = None

    def unclosed(self, opener: str, frame: Frame, kind: str, name: str = "") -> None:
        """Notes that what opened just before the frame's position does not close in this passage."""
        self.fact(UnclosedFact(opener))
        if frame.is_source and frame.end == len(frame.tape.text):
            self.wants.append(Want(kind, frame.position, name))

    def ahead(self) -> Frame:
        """The frame that the next argument comes from."""
        for frame in reversed(self.frames):
            if not frame.spills or self._skip(frame) < frame.end:
                break
        return frame

    def advance(self, frame: Frame, position: int) -> None:
        if position > frame.position:
            start, end = frame.tape.span(frame.position, position)
            self.start, self.end = min(self.start, start), max(self.end, end)
            frame.position = position

    def match(self, pattern: LazyPattern, *, adjacent: bool = False) -> re.Match[str] | None:
        frame = self.ahead()
        match = pattern.match(frame.tape.text, frame.position if adjacent else self._skip(frame), frame.end)
        if match:
            self.advance(frame, match.end())
        return match

    def peek(self, *, adjacent: bool = False) -> str:
        frame = self.ahead()
        position = frame.position if adjacent else self._skip(frame)
        return frame.tape.text[position] if position < frame.end else ""

    def swallow_space(self) -> None:
        frame = self.frames[-1]
        match = syntax.SWALLOWED.match(frame.tape.text, frame.position, frame.end)
        frame.position = match.end() if match else frame.position

    def arguments(self, letters: str) -> list[Slice | None]:
        """Reads the arguments that `signatures.toml` spells with these letters."""
        return [self._argument(letter) for letter in letters]

    def flag(self, character: str, *, adjacent: bool = True) -> Slice | None:
        if self.peek(adjacent=adjacent) != character:
            return None
        frame = self.ahead()
        start = self._skip(frame)
        return self._take(frame, start, start + 1, start + 1)

    def bracketed(self, opening: str = "[", closing: str = "") -> Slice | None:
        if self.peek() != opening:
            return None
        frame = self.ahead()
        start = self._skip(frame) + 1
        return self._delimited(frame, start, closing or _CLOSING[opening])

    def until(self, delimiter: str) -> Slice | None:
        frame, self.has_searched = self.ahead(), True
        return self._delimited(frame, frame.position, delimiter)

    def mandatory(self) -> Slice | None:
        """A group or one token. An unclosed group reaches to the end of its paragraph."""
        frame = self.ahead()
        start, text = self._skip(frame), frame.tape.text
        if not text.startswith("{", start, frame.end):
            token = _TOKEN.match(text, start, frame.end)
            return token and self._take(frame, start, token.end(), token.end())
        end = self._closing_brace(frame, start)
        if end is not None:
            return self._take(frame, start + 1, end, end + 1)
        self.advance(frame, start + 1)
        self.unclosed("{", frame, "brace")
        end = syntax.paragraph_end(text, start, frame.end)
        return self._take(frame, start + 1, end, end)

    def key(self) -> Slice | None:
        """A short argument in braces. While its brace is still open, it is no key yet."""
        if self.peek() != "{":
            return None
        frame = self.ahead()
        start = self._skip(frame)
        end = self._closing_brace(frame, start)
        if end is not None:
            return self._take(frame, start + 1, end, end + 1)
        self.advance(frame, start + 1)
        self.fact(UnclosedFact("{"))
        self.match(_KEY_LIKE, adjacent=True)
        return None

    def verbatim(self) -> Slice | None:
        frame = self.ahead()
        text, start = frame.tape.text, frame.position
        if self.peek() == "{" and (braced := self._captured(_ADDRESS) or self._nested_verbatim()):
            return braced
        if start >= frame.end or text[start].isspace():
            return None
        return self.fenced(frame, start + 1, "}" if text[start] == "{" else text[start])

    def fenced(self, frame: Frame, start: int, fence: str) -> Slice:
        """Verbatim text up to the fence, or else to the end of its line."""
        found = re.compile(f"[{re.escape(fence)}\r\n]").search(frame.tape.text, start, frame.end)
        end = found.start() if found else frame.end
        return self._take(frame, start, end, end + bool(found and found[0] == fence))

    def note_comments(self, tape: Tape, start: int, end: int) -> None:
        """Records the comments in a stretch that is skipped, since one may be a suppression."""
        if tape.text.find("%", start, end) >= 0:
            for match in _COMMENT_OR_ESCAPE.finditer(tape.text, start, end):
                if match[1] and (span := tape.typed_span(*match.span())):
                    self.fact(CommentFact(match[1][1:]), at=span)

    def note_dead(self, tape: Tape, start: int, end: int) -> None:
        """Records the labels in a stretch that TeX skips, to tell them from those that we overlook."""
        for match in _LABEL.finditer(tape.text, start, end):
            if span := tape.typed_span(*match.span(1)):
                self.fact(DeadLabelFact(match[1].strip()), at=span)

    def _argument(self, letter: str) -> Slice | None:
        match letter:
            case "s":
                return self.flag("*")
            case "o" | "O":
                return self.bracketed()
            case "q":
                first = self.bracketed()
                if first:
                    self.bracketed()
                return first
            case "p":
                return self.bracketed("(") if self.peek(adjacent=True) == "(" else None
            case "a":
                return self._captured(_OVERLAY) if self.peek(adjacent=True) == "<" else None
            case "k":
                return self.key()
            case "u" if self.peek(adjacent=True) in ("|", "!", "+"):
                return self.verbatim()
            case "u":
                return self._captured(_ADDRESS) or self.key()
            case "v":
                return self.verbatim()
            case "=":
                return self.flag("=", adjacent=False)
            case ";":
                return self.mandatory() if self.peek() == "{" else self.until(";")
            case "d" | "w" | "r":
                self.match(_MEASURES[letter])
                return None
        return self.mandatory()

    def _captured(self, pattern: LazyPattern) -> Slice | None:
        tape = self.ahead().tape
        match = self.match(pattern)
        return match and Slice(tape, *match.span(1))

    def _nested_verbatim(self) -> Slice | None:
        frame = self.ahead()
        return self.key() if self._closing_brace(frame, self._skip(frame)) is not None else None

    def _delimited(self, frame: Frame, start: int, delimiter: str) -> Slice | None:
        text, position = frame.tape.text, start
        limit = min(frame.end, start + MAX_OPTIONAL)
        if text.find(delimiter, start, limit) < 0:
            return None
        stops = re.compile(rf"({re.escape(delimiter)})|\\.|{syntax.COMMENT}|[{{}}]")
        while match := stops.search(text, position, limit):
            if match[1]:
                return self._take(frame, start, match.start(), match.end())
            position = match.end()
            if match[0] in "{}":
                end = self._closing_brace(frame, match.start()) if match[0] == "{" else None
                if end is None:
                    break
                position = end + 1
        return None

    def _take(self, frame: Frame, start: int, end: int, resume: int) -> Slice:
        self.note_comments(frame.tape, frame.position, start)
        self.advance(frame, resume)
        return Slice(frame.tape, start, end)

    @staticmethod
    def _closing_brace(frame: Frame, opening: int) -> int | None:
        end = syntax.closing_brace(frame.tape.text, opening, frame.tape.braces)
        return end if end is not None and end < frame.end else None

    @staticmethod
    def _skip(frame: Frame) -> int:
        match = syntax.BEFORE_ARGUMENT.match(frame.tape.text, frame.position, frame.end)
        return match.end() if match else frame.position
