"""Finds where a passage ends: at a blank line in markup, also inside content blocks.

The blocks that are open there are handed on, each with the code that opened it, so that the next passage can be
parsed by itself. What is half typed is given up at the end of its paragraph.
"""

import re
from typing import NamedTuple

from deskcheck.formats.typst.frames import Frame, State
from deskcheck.formats.typst.skipping import BLANK, BLANK_LINE, LOOK, PATIENCE, Skipper
from deskcheck.language.patterns import LazyPattern
from deskcheck.model.limits import MAX_OPEN

_IN_MARKUP = LazyPattern(rf"\\\S|https?://[\w!#$%&*+,./:;=?@~'-]*+|//[^\r\n]*+|/\*|`++|[$#\[\]]|{BLANK}")
_IN_CODE = LazyPattern(rf"//[^\r\n]*+|/\*|`++|[$\"\[\](){{}};]|{BLANK}|[\r\n]")
_EXPRESSION = LazyPattern(
    r"(?:context\b[ \t]*+)?(?:(?P<line>let|set|show|import|include|return)(?![\w-])"
    r'|(?P<branch>if|for|while)(?![\w-])|[^\W\d][\w-]*+|(?=[(\[{"]))'
)
_FIELDS = LazyPattern(r"(?:\.[^\W\d][\w-]*+)*+")
_MORE_BRANCHES = LazyPattern(r"[ \t]*+(?:else\b|[{\[])")
_PROSE = LazyPattern(r"[ \t]*+(?:=++ |#[a-z]|[A-Z][a-z]*+,?(?: [\w'-]++,?){3}|[\u3040-\u9fff、。]{6})")
_ITEM = LazyPattern(r"(?:^|(?<=\r))([ \t]*+)(?:[-+/]|\d++\.)\s", re.M)
_INDENT = LazyPattern(r"[ \t]*+")
_LANGUAGE = LazyPattern(
    r'#(?:set\s++text|show\s*+:\s*+[\w.-]++)\((?s:.*?)\blang(?:uage)?\s*+:\s*+"([\w-]{2,8})"'
)
# These seldom hold more than a paragraph, and would change the meaning of all that follows.
_BRIEF = LazyPattern(
    r"#(?:emph|strong|link|footnote|quote|heading|cite|hide|strike)\b|(?s:.*)caption:\s*+\[\Z"
)
_LONGEST_NAME = 10
_LONGEST_HEAD = 3000
_MOST_PARAGRAPHS = 20


class Cut(NamedTuple):
    end: int
    state: State
    # The text from here on had no say.
    reach: int
    # The offsets of the brackets that open frames which are handed on, and of those that close received ones.
    opened: tuple[int, ...]
    closed: tuple[int, ...]


class _Level:
    def __init__(self, frame: Frame, bracket: int = -1, *, is_brief: bool = False) -> None:
        self.language, self.form = frame.language, frame.form
        self.head, self.head_length = [frame.head], len(frame.head)
        self.closers = list(frame.closers)
        self.bracket, self.is_brief = bracket, is_brief
        self.starts_line = True
        # Brackets that are only text, and where the part of the head starts that is not yet noted.
        self.plain = self.since = 0

    def note(self, code: str) -> None:
        if self.head_length <= _LONGEST_HEAD:
            self.head.append(code)
            self.head_length += len(code)


class Splitter(Skipper):
    """Serves one passage."""

    def __init__(self, text: str, start: int, state: State) -> None:
        super().__init__(text, start)
        self._start = start
        self._levels = [_Level(frame) for frame in state]
        self._closed: list[int] = []
        # Where to end if a brief block is not closed soon, and the depth at which that stands.
        self._fallback: tuple[Cut, int] | None = None
        self._waited = 0
        self._item_indent: int | None = None
        self._searched = start

    def cut(self) -> Cut:
        text, levels = self._text, self._levels
        while token := (_IN_CODE if levels[-1].form else _IN_MARKUP).search(text, self._at):
            self._at = token.end()
            if self._fallback and self._at - self._fallback[0].end > PATIENCE:
                break
            if cut := self._step(token[0], token.start()):
                break
        else:
            self._at, cut = len(text), None
        if self._fallback:
            cut = self._fallback[0]
        cut = cut or self._cut_at(len(text), self._sound_depth())
        return cut._replace(reach=max(self._reach, self._at) + LOOK)

    def _step(self, sign: str, start: int) -> Cut | None:
        level, first = self._levels[-1], sign[0]
        if first in "\r\n":
            return self._line_end(level, is_blank=len(sign) > 1 and sign != "\r\n")
        if first == "/":
            self._at = self._comment_end() if sign == "/*" else self._at
            self._leave_out(level, start, " ")
        elif first in '`$"':
            end = self._literal_end(sign)
            if end is None:
                blank = BLANK_LINE.search(self._text, self._at)
                self._at = blank.end() if blank else len(self._text)
                return self._cut_at(self._at, self._sound_depth())
            self._at = end
            if first != '"' or end - start > _LONGEST_NAME:
                self._leave_out(level, start, '""')
            self._after_part(level, "")
        elif first == "#":
            self._begin(level, start)
        elif first == "[":
            self._open(level, start)
        elif first == "]":
            self._close(level, start)
        elif first in "({":
            level.closers.append(")" if first == "(" else "}")
        elif first in ")}" and level.closers:
            level.closers.pop()
            self._after_part(level, first)
        elif first in ";)}" and not level.closers:
            self._finish(level)
        return None

    def _line_end(self, level: _Level, *, is_blank: bool) -> Cut | None:
        if level.form and not level.closers:
            self._finish(level)
        if not is_blank:
            return None
        if level.form:
            is_lost = _PROSE.match(self._text, self._at, self._at + LOOK)
            return self._cut_at(self._at, self._sound_depth()) if is_lost else None
        if self._fallback:
            self._waited += 1
            return self._fallback[0] if self._waited > _MOST_PARAGRAPHS else None
        if len(self._levels) > MAX_OPEN:
            return None
        depth = self._sound_depth()
        if depth < len(self._levels) or level.plain:
            self._fallback = self._cut_at(self._at, depth), min(depth + 1, len(self._levels))
            self._waited = 0
            return None
        if sum(each.head_length for each in self._levels[:-1]) > _LONGEST_HEAD or self._list_goes_on():
            return None
        return self._cut_at(self._at, depth)

    def _sound_depth(self) -> int:
        """How many levels may be handed on."""
        levels = self._levels[:MAX_OPEN]
        return next((depth for depth, each in enumerate(levels) if each.is_brief), len(levels))

    def _cut_at(self, end: int, depth: int) -> Cut:
        *outer, last = levels = self._levels[:depth]
        frames = (
            Frame(each.language, "".join(each.head), "".join(each.closers), each.form) for each in outer
        )
        opened = tuple(each.bracket for each in levels if each.bracket >= 0)
        return Cut(end, (*frames, Frame(last.language)), end, opened, tuple(self._closed))

    def _list_goes_on(self) -> bool:
        text, at = self._text, self._at
        if self._item_indent is None and (item := _ITEM.search(text, self._searched, at)):
            self._item_indent = len(item[1])
        self._searched = at
        if self._item_indent is None or at - self._start > PATIENCE:
            return False
        indent = _INDENT.match(text, at, at + LOOK)
        return bool(_ITEM.match(text, at, at + LOOK) or (indent and len(indent[0]) > self._item_indent))

    def _begin(self, level: _Level, start: int) -> None:
        if expression := _EXPRESSION.match(self._text, self._at):
            before = self._text[max(start - LOOK, self._start) : start].rstrip(" \t")
            level.starts_line = before[-1:] in "\r\n["
            level.head, level.head_length, level.since = [], 0, start
            level.form, self._at = expression.lastgroup or "call", expression.end()
            if not self._text.startswith(("{", '"'), self._at):
                self._after_part(level, "")

    def _after_part(self, level: _Level, closer: str) -> None:
        """Ends an expression unless more of it follows."""
        if level.closers:
            return
        if level.form == "call":
            fields = _FIELDS.match(self._text, self._at)
            self._at = fields.end() if fields else self._at
            if not self._text.startswith(("(", "["), self._at):
                self._finish(level)
        elif (
            level.form == "branch" and closer in ("]", "}") and not _MORE_BRANCHES.match(self._text, self._at)
        ):
            self._finish(level)

    def _finish(self, level: _Level) -> None:
        if level.form == "line":
            level.note(self._text[level.since : self._at])
            if declared := _LANGUAGE.match("".join(level.head)):
                level.language = declared[1]
        level.form, level.closers = "", []

    def _leave_out(self, level: _Level, start: int, stand_in: str) -> None:
        if level.form:
            level.note(self._text[level.since : start] + stand_in)
            level.since = self._at

    def _open(self, level: _Level, start: int) -> None:
        if not level.form:
            level.plain += 1
            return
        level.note(self._text[level.since : self._at])
        is_brief = not level.starts_line or bool(_BRIEF.match(level.head[0][:20] + level.head[-1][-20:]))
        self._levels.append(_Level(Frame(), start, is_brief=is_brief))

    def _close(self, level: _Level, start: int) -> None:
        self._finish(level)
        levels = self._levels
        if level.plain:
            level.plain -= 1
        elif len(levels) > 1:
            if levels.pop().bracket < 0:
                self._closed.append(start)
            levels[-1].since = start
            self._after_part(levels[-1], "]")
        if self._fallback:
            depth = self._fallback[1]
            if len(levels) < depth or (
                len(levels) == depth and not (levels[-1].plain or levels[-1].is_brief)
            ):
                self._fallback = None
