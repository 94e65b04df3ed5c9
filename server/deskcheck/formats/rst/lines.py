"""Lines that remember where they stand, however much of their start has been taken off."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from deskcheck.model import LazyPattern

_LINE = LazyPattern(r"([^\r\n]*+)(?:\r\n?|\n)?")
_TAB = 8


class Line(NamedTuple):
    # The column and the offset of its text, which has no space at either end.
    indent: int
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, length: int) -> "Line":
        rest = self.text[length:].lstrip()
        taken = self.text[: len(self.text) - len(rest)]
        if "\t" not in taken:
            return Line(self.indent + len(taken), self.start + len(taken), rest)
        past_stop = self.indent % _TAB
        indent = self.indent - past_stop + len((" " * past_stop + taken).expandtabs(_TAB))
        return Line(indent, self.start + len(taken), rest)

    def before(self, length: int) -> "Line":
        return Line(self.indent, self.start, self.text[:length].rstrip())


def line_of(text: str, start: int) -> Line:
    # Only plain spaces indent: a Japanese paragraph may open with a wide one.
    rest = text.lstrip(" \t\f\v")
    margin = text[: len(text) - len(rest)]
    return Line(len(margin.expandtabs(_TAB)), start + len(margin), rest.rstrip())


class Lines:
    """The lines of a text from `base` on, split when asked for. Their offsets count from `base`."""

    def __init__(self, text: str, base: int = 0, lines: Sequence[Line] = ()) -> None:
        self._text, self._base = text, base
        self._lines = list(lines)
        self._starts = [0]

    def at(self, index: int) -> Line | None:
        while index >= len(self._lines):
            position = self._base + self._starts[-1]
            match = _LINE.match(self._text, position)
            if not match or position >= len(self._text):
                return None
            self._lines.append(line_of(match[1], self._starts[-1]))
            self._starts.append(match.end() - self._base)
        return self._lines[index]

    def put(self, index: int, line: Line) -> None:
        self._lines[index] = line

    def between(self, first: int, last: int) -> list[Line]:
        return self._lines[first:last]

    def start_of(self, index: int) -> int:
        return self._starts[index]

    @property
    def reach(self) -> int:
        """How much of the text has been looked at."""
        return self._starts[-1]

    def filled_from(self, index: int) -> int:
        """The first line from there on that is not blank."""
        while (line := self.at(index)) and not line.text:
            index += 1
        return index

    def indented_end(self, index: int, indent: int, *, until_blank: bool = False) -> int:
        """The index after the last of the lines from there on that are indented by more than `indent`."""
        end = index
        while (line := self.at(index)) and (line.indent > indent if line.text else not until_blank):
            index += 1
            if line.text:
                end = index
        return end


class Joined:
    """Some lines as one text, with the way back to the source."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.text = "\n".join(line.text for line in lines)
        self._starts = [0, *accumulate(len(line.text) + 1 for line in lines[:-1])]

    def source(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        return self.lines[index].start + offset - self._starts[index]

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.source(start), self.source(end)

    def pieces(self, start: int, end: int) -> Iterator[Line]:
        """The part of each line that lies in a range, with its spaces."""
        for text in self.text[start:end].split("\n"):
            yield Line(0, self.source(start), text)
            start += len(text) + 1
