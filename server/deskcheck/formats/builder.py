"""Builds a block's prose together with its map back to the source. Every reader uses it."""

import re
import unicodedata
from typing import Any
from weakref import WeakValueDictionary

from deskcheck.language.accents import MARKS
from deskcheck.language.patterns import LazyPattern
from deskcheck.language.placeholders import PLACEHOLDER_KINDS, PLACEHOLDERS
from deskcheck.language.scripts import is_wide
from deskcheck.model.blocks import Block, BlockKind, Inline, Surrounding
from deskcheck.model.formats import Format
from deskcheck.model.passages import MappedBlock, Origin, Run

_BLANKS = " \t\r\n\f"
# Whitespace other than one plain space between words, which needs no run of its own.
_GAP = LazyPattern(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")
_IRREGULAR = LazyPattern(f"[^ ]{MARKS}|[{PLACEHOLDERS}\ud800-\udfff]")

_blocks: WeakValueDictionary[tuple[Any, ...], Block] = WeakValueDictionary()


class BlockBuilder:
    """Whitespace is collapsed, trimmed at both ends, and dropped where a line breaks in Japanese text."""

    def __init__(
        self,
        kind: BlockKind,
        format: Format,
        within: frozenset[Surrounding] = frozenset(),
        level: int = 0,
        column: int = 0,
    ) -> None:
        self.kind = kind
        self.format = format
        self.within = within
        self.level = level
        self.column = column
        self.length = 0
        self._parts: list[str] = []
        self._runs: list[Run] = []
        self._inlines: list[Inline] = []
        self._space: tuple[int, int, str, Origin] | None = None

    def typed(self, text: str, start: int, origin: Origin = Origin.TYPED) -> None:
        """Adds characters that stand in the source at `start`."""
        done = 0
        for gap in _GAP.finditer(text):
            self._line(text[done : gap.start()], start + done, origin)
            wraps = "\n" in gap[0] or "\r" in gap[0]
            self.space(start + gap.start(), start + gap.end(), "wrap" if wraps else "")
            done = gap.end()
        self._line(text[done:], start + done, origin)

    def symbol(self, text: str, start: int, end: int) -> None:
        """Adds the printed form of an accent, an entity, an escape or a dash."""
        if text:
            self._append(text, start, end, Origin.SYMBOL)

    def generated(self, text: str, start: int, end: int) -> None:
        """Adds text that the markup at `start:end` prints but does not contain."""
        words = " ".join(text.split())
        if text[:1] in _BLANKS and text:
            self.space(start, end, origin=Origin.OPAQUE)
        if words:
            self._append(words, start, end, Origin.OPAQUE)
            self._inlines.append(Inline("generated", self.length - len(words), self.length))
            if text[-1] in _BLANKS:
                self.space(start, end, origin=Origin.OPAQUE)

    def placeholder(self, character: str, start: int, end: int, value: str = "") -> None:
        self._append(character, start, end, Origin.OPAQUE)
        self._inlines.append(Inline(PLACEHOLDER_KINDS[character], self.length - 1, self.length, value))

    def space(self, start: int, end: int, kind: str = "", origin: Origin = Origin.SYMBOL) -> None:
        """Adds a space. `kind` is "wrap" for a source line break, or "tie" or "break" (see `Inline`)."""
        if not self.length:
            return
        if kind == "break":
            origin = Origin.OPAQUE
        if self._space:
            first, last, earlier_kind, earlier_origin = self._space
            kind = max(earlier_kind, kind, key=("", "wrap", "tie", "break").index)
            if last == start and earlier_origin is origin:
                start = first
            else:
                start, end, origin = first, last, earlier_origin
        self._space = (start, end, kind, origin)

    def inline(self, kind: str, since: int, value: str = "") -> None:
        """Marks the text added since `self.length` was `since`."""
        self._inlines.append(Inline(kind, since, self.length, value))

    def finish(self) -> MappedBlock | None:
        if not self.length:
            return None
        text = "".join(self._parts)
        inlines = tuple(sorted((_trimmed(i, text) for i in self._inlines), key=lambda i: (i.start, -i.end)))
        block = interned(self.kind, text, self.format, inlines, self.within, self.level, self.column)
        return MappedBlock(block, tuple(self._runs))

    def _line(self, text: str, start: int, origin: Origin) -> None:
        if text[:1] == " ":
            self.space(start, start + 1)
            text, start = text[1:], start + 1
        words = text.rstrip(" ")
        if words.isascii():
            self._append(words, start, start + len(words), origin)
        else:
            self._composed(words, start, origin)
        if len(words) < len(text):
            self.space(start + len(words), start + len(text))

    def _composed(self, text: str, start: int, origin: Origin) -> None:
        """Composes decomposed accents, and blanks what would pass for a placeholder or cannot be encoded."""
        done = 0
        for match in _IRREGULAR.finditer(text):
            self._append(text[done : match.start()], start + done, start + match.start(), origin)
            printed = unicodedata.normalize("NFC", match[0])
            printed = re.sub(f"[{PLACEHOLDERS}\ud800-\udfff]", "\ufffd", printed)
            self.symbol(printed, start + match.start(), start + match.end())
            done = match.end()
        self._append(text[done:], start + done, start + len(text), origin)

    def _append(self, text: str, start: int, end: int, origin: Origin) -> None:
        if not text:
            return
        if self._space:
            first, last, kind, space_origin = self._space
            self._space = None
            if kind == "wrap" and (is_wide(self._parts[-1][-1]) or is_wide(text[0])):
                self.inline("wrap", self.length)
            else:
                one_for_one = space_origin is Origin.SYMBOL and last - first == 1 and kind != "tie"
                self._append(" ", first, last, Origin.TYPED if one_for_one else space_origin)
                if kind in ("tie", "break"):
                    self.inline(kind, self.length - 1)
        runs = self._runs
        if origin is Origin.TYPED and runs and runs[-1].origin is origin and runs[-1].end == start:
            runs[-1] = Run(runs[-1].offset, runs[-1].start, end, origin)
        else:
            runs.append(Run(self.length, start, end, origin))
        self._parts.append(text)
        self.length += len(text)


def interned(*fields: Any) -> Block:
    """The one block that has these fields."""
    block = _blocks.get(fields)
    if block is None:
        block = _blocks[fields] = Block(*fields)
    return block


def _trimmed(inline: Inline, text: str) -> Inline:
    """A style opened after a space starts at its first word."""
    if inline.end - inline.start > 1 and text[inline.start] == " ":
        return inline._replace(start=inline.start + 1)
    return inline
