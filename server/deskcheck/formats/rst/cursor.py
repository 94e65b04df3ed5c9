"""The place of a reading: the next line, and the indented stretches that are open around it."""

import re
from collections.abc import Sequence

from deskcheck.formats.rst.grammar import OPENERS
from deskcheck.formats.rst.inlines import read_prose
from deskcheck.formats.rst.lines import Line, Lines
from deskcheck.formats.rst.state import Frame, FrameKind, Output, Shape, State
from deskcheck.model import BeginFact, BlockKind, EndFact, MappedBlock, Surrounding, VerbatimFact
from deskcheck.model.fact_kinds import VerbatimForm
from deskcheck.model.rst_facts import UnreadFact

_SURROUNDINGS: dict[FrameKind, Surrounding] = {
    "item": "list", "definition": "list", "field": "list", "quote": "quote", "cell": "table", "unknown": "unknown",
}  # fmt: skip
# The usual indentation of a directive's content.
STEP = 3
# The pattern for a list of options is slow on a long line that is none.
_LONGEST_MARKER = 200


def _edge(frame: Frame) -> tuple[str, str] | None:
    if frame.kind == "list" and frame.name.startswith(("bullet", "enumerator")):
        return "list", "itemize" if frame.name.startswith("bullet") else "enumerate"
    return {"quote": ("quote", "quote"), "list-table": ("table", "table")}.get(frame.kind)


class Cursor:
    def __init__(self, lines: Lines, state: State, output: Output) -> None:
        self.lines, self.output = lines, output
        self.frames = list(state.frames)
        self.adornments, self.section, self.has_prose = state[1:]
        self.index = 0
        # The kind of the next paragraph, if it is the first of an item or a figure.
        self.first_kind: BlockKind | None = None
        # Where the last line that was read ends.
        self.read_to = 0

    @property
    def state(self) -> State:
        return State(tuple(self.frames), self.adornments, self.section, self.has_prose)

    def take(self, end: int) -> list[Line]:
        """The lines up to that index."""
        taken = self.lines.between(self.index, end)
        self.index, self.read_to = end, taken[-1].end
        return taken

    def opener(self, index: int) -> tuple[str, re.Match[str]]:
        """What a line starts, by the name that docutils has for it."""
        line, below = self.lines.at(index), self.lines.at(index + 1)
        assert line
        text = line.text.replace("\t", " ")
        for name, pattern in OPENERS.items():
            match = pattern.match(text, 0, _LONGEST_MARKER if name == "option_marker" else len(text))
            if not match:
                continue
            is_continued = below and below.text and below.indent == line.indent
            if name == "enumerator" and below and is_continued:
                following = pattern.match(below.text.replace("\t", " "))
                if not following or following.lastgroup != match.lastgroup:
                    continue
            is_above_indented = below and below.text and below.indent > line.indent
            if name == "option_marker" and match.end() == len(text) and not is_above_indented:
                after = self.lines.at(self.lines.filled_from(index + 1))
                if not after or after.indent <= line.indent:
                    continue
            return ("term" if name == "text" and is_above_indented else name), match
        raise AssertionError("any line is text")

    def list_name(self, index: int) -> str:
        """Entries with the same name make one list."""
        name, match = self.opener(index)
        if name == "bullet":
            return name + match[0][0]
        return name + (match.lastgroup or "") if name == "enumerator" else name

    def open(self, frame: Frame, line: Line) -> None:
        self.frames.append(frame)
        if edge := _edge(frame):
            self.output.fact(BeginFact(*edge), line.start, line.start + 1)

    def close_before(self, index: int, keep: int = 0) -> list[Frame]:
        """Closes the frames that a line does not belong to, and returns them from the outermost on."""
        line, frames, closed = self.lines.at(index), self.frames, []
        while len(frames) > keep:
            top = frames[-1]
            if line and top.kind == "list":
                if line.indent == top.indent and self.list_name(index) == top.name.removeprefix("table-"):
                    break
            elif line and line.indent >= top.least:
                if not 0 <= top.indent <= line.indent:
                    frames[-1] = top._replace(indent=line.indent)
                break
            closed.append(frames.pop())
            self.first_kind = None
            if edge := _edge(top):
                self.output.fact(EndFact(*edge), self.read_to, self.read_to)
        return closed[::-1]

    def enter(self, frame: Frame, line: Line, marker: int) -> None:
        """Opens a frame whose text starts after a marker, and goes on below at any deeper indentation."""
        rest, below = line.after(marker), self.lines.at(self.index + 1)
        if not rest.text:
            self.take(self.index + 1)
        elif frame.indent < 0:
            if below and below.text and below.indent >= frame.least:
                indent = below.indent
            else:
                after = self.lines.at(self.lines.filled_from(self.index + 1))
                is_inside = after and after.indent >= frame.least and not rest.text.endswith("::")
                indent = after.indent if after and is_inside else frame.least - 1 + STEP
            frame = frame._replace(indent=indent)
            self.lines.put(self.index, rest._replace(indent=indent))
        else:
            self.lines.put(self.index, rest)
        self.open(frame, line)

    def shape(self, kind: BlockKind, level: int | None = None) -> Shape:
        within, depth, column = set(self.section.within), 0, 0
        for frame in self.frames:
            if frame.kind in _SURROUNDINGS:
                within.add(_SURROUNDINGS[frame.kind])
            depth += frame.kind == "item"
            if frame.kind == "cell":
                column = frame.number
                kind = "cell" if kind in ("paragraph", "item", "label") else kind
            elif frame.kind == "footnote" and kind == "paragraph":
                if frame.name:
                    within.add("bibliography")
                else:
                    kind = "footnote"
        return Shape(
            kind, frozenset(within), depth if level is None else level, column if kind == "cell" else 0
        )

    def prose(self, lines: Sequence[Line], kind: BlockKind, *, breaks: bool = False) -> MappedBlock | None:
        return read_prose(self.output, lines, self.shape(kind), breaks=breaks)

    def verbatim(self, end: int, name: str, form: VerbatimForm, *, is_unread: bool = False) -> None:
        """Passes over the lines up to that index."""
        start = self.take(end)[0].start
        self.output.fact(VerbatimFact(name, form), start, self.read_to)
        if is_unread:
            self.output.fact(UnreadFact(name), start, self.read_to)
