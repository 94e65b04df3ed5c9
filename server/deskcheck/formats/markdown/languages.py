"""Which stretches of a passage its markup declares to be in another language."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import Inline, MappedBlock

# These may hold several paragraphs. Any other element that is left open ends with its passage.
_LASTING = frozenset({
    ":::", "article", "aside", "blockquote", "body", "center", "details", "div", "dl", "figure", "footer",
    "header", "html", "main", "nav", "ol", "section", "table", "ul",
})  # fmt: skip
_MAX_OPEN = 50


class Scope(NamedTuple):
    """An open element, or the page if it has no name. The tag is "" for English and Japanese."""

    element: str
    tag: str


class Languages:
    """Gathers one passage's declarations, in any order. Offsets are in the passage."""

    def __init__(self, scopes: tuple[Scope, ...], source: str) -> None:
        self.scopes = scopes
        self.matter = bool(scopes) or "lang" in source.lower()
        # Where an element opens or closes, and the tag that it declares.
        self._edges: list[tuple[int, bool, str, str | None]] = []

    def opens(self, position: int, element: str, tag: str | None) -> None:
        if self.matter:
            self._edges.append((position, True, element, tag))

    def closes(self, position: int, element: str) -> None:
        if self.matter:
            self._edges.append((position, False, element, None))

    def declares(self, position: int, tag: str) -> None:
        """Gives a language to the container that has just been opened."""
        if self._edges and self._edges[-1][1:3] == (True, ":::"):
            self._edges[-1] = (position, True, ":::", tag)

    def page(self, tag: str) -> None:
        self.matter, self.scopes = True, (Scope("", tag),) if tag else ()

    def covers(self, start: int, end: int, tag: str) -> None:
        # Attributes come after what they describe, so of two that start together the later is the outer.
        self._edges.insert(0, (start, True, f"{start}:{end}", tag))
        self.closes(end, f"{start}:{end}")

    def settle(self) -> list[tuple[int, str]]:
        """Each offset from which another tag holds. `scopes` becomes what the next passage starts in."""
        scopes = list(self.scopes)
        changes = [(0, scopes[-1].tag if scopes else "")]
        for position, opens, element, tag in sorted(self._edges, key=lambda edge: edge[:2]):
            names = [scope.element for scope in scopes]
            if not opens:
                if element in names:
                    del scopes[len(names) - 1 - names[::-1].index(element) :]
            elif (tag is not None or element in names) and len(scopes) < _MAX_OPEN:
                scopes.append(Scope(element, changes[-1][1] if tag is None else tag))
            if (current := scopes[-1].tag if scopes else "") != changes[-1][1]:
                changes.append((position, current))
        self.scopes = tuple(scope for scope in scopes if not scope.element or scope.element in _LASTING)
        return changes if any(tag for _, tag in changes) else []


def language_inlines(mapped: MappedBlock, changes: list[tuple[int, str]]) -> Iterator[Inline]:
    """Markup divides runs, so a run is in one language."""
    text, starts = mapped.block.text, [position for position, _ in changes]
    since, current = 0, ""
    for offset, tag in (
        *((run.offset, changes[bisect_left(starts, run.start + 1) - 1][1]) for run in mapped.runs),
        (len(text), ""),
    ):
        if tag != current:
            if current and (words := text[since:offset].rstrip()):
                yield Inline("language", since, since + len(words), current)
            since, current = offset, tag
