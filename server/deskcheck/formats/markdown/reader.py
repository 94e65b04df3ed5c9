"""Keeps a file's passages, and reads again only those that an edit touches."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, compress
from typing import NamedTuple

from deskcheck.formats.differences import common_ends
from deskcheck.formats.markdown.dialect import Dialect, dialect_of
from deskcheck.formats.markdown.front_matter import front_matter_end, read_front_matter
from deskcheck.formats.markdown.languages import Languages
from deskcheck.formats.markdown.lines import regular_lines
from deskcheck.formats.markdown.output import Output
from deskcheck.formats.markdown.sections import Section
from deskcheck.formats.markdown.spans import Finder
from deskcheck.formats.markdown.splitting import Cut, cut
from deskcheck.formats.markdown.structure import read_structure
from deskcheck.model import LinkDefinitionFact, Passage, Reading
from deskcheck.records import record


class _Input(NamedTuple):
    """All that a passage's reading depends on, but for the file's link definitions."""

    source: str
    section: Section
    prelude: str
    next_prelude: str
    front_matter: bool


@record(slots=True)
class _Chunk:
    input: _Input
    passage: Passage
    next_section: Section
    looked_up: dict[str, str | None]


class MarkdownReader:
    """One for each file. `suffix` is its extension in lower case, such as ".mdx"."""

    def __init__(self, suffix: str = ".md") -> None:
        self._suffix = suffix
        self._forget(Dialect())

    def _forget(self, dialect: Dialect) -> None:
        self._dialect, self._text, self._front_matter_end = dialect, "", 0
        self._targets: dict[str, str] = {}
        self._chunks: list[_Chunk] = []
        self._passages: list[Passage] = []
        self._lengths: list[int] = []
        # Whether the search for a passage's end looked beyond it, as for an opener that is never closed.
        self._looked_ahead: list[bool] = []
        self._starts = [0]

    def read(self, text: str) -> Reading:
        if text != self._text:
            lines = regular_lines(text)
            dialect = dialect_of(self._suffix, lines)
            if dialect != self._dialect:
                self._forget(dialect)
            self._update(text, Finder(lines))
        return Reading(self._starts[:-1], self._passages.copy())

    def _update(self, text: str, finder: Finder) -> None:
        starts, chunks, shift = self._starts, self._chunks, len(text) - len(self._text)
        head, tail = common_ends(self._text, text)
        matter_end = front_matter_end(finder)
        first = self._first_affected(finder, head) if matter_end == self._front_matter_end else 0
        position = starts[first]
        section, prelude = chunks[first].input[1:3] if chunks else (Section(), "")
        pending: list[tuple[_Chunk, bool]] = []
        known = {c.input: c for c in chunks[first : bisect_right(starts, len(self._text) - tail) + 1]}
        last = len(chunks)
        while position < len(text):
            if position >= max(len(text) - tail, matter_end, 1):
                index = bisect_left(starts, position - shift)
                if 0 < index < len(chunks) and starts[index] == position - shift:
                    if chunks[index].input[1:3] == (section, prelude):
                        last = index
                        break
                    known[chunks[index].input] = chunks[index]
            finder.reach = 0
            is_matter = position < matter_end
            end, following = Cut(matter_end) if is_matter else cut(finder, position, prelude, self._dialect)
            key = _Input(text[position:end], section, prelude, following, is_matter)
            chunk = known.get(key) or known.setdefault(key, self._read_chunk(key))
            pending.append((chunk, finder.reach > end))
            position, section, prelude = end, chunk.next_section, following
        self._text, self._front_matter_end = text, matter_end
        self._splice(first, last, pending)

    def _first_affected(self, finder: Finder, changed: int) -> int:
        # A passage's end depends on the first line of the next.
        first = max(min(bisect_right(self._starts, changed), len(self._chunks)) - 2, 0)
        for index in compress(range(first), self._looked_ahead):
            old = self._chunks[index].input
            end = self._starts[index + 1]
            if cut(finder, self._starts[index], old.prelude, self._dialect) != (end, old.next_prelude):
                return index
        return first

    def _splice(self, first: int, last: int, pending: list[tuple[_Chunk, bool]]) -> None:
        added = [chunk for chunk, _ in pending]
        touched = (*self._chunks[first:last], *added)
        self._chunks[first:last] = added
        self._passages[first:last] = [chunk.passage for chunk in added]
        self._lengths[first:last] = [len(chunk.input.source) for chunk in added]
        self._looked_ahead[first:last] = [looked_ahead for _, looked_ahead in pending]
        self._starts = [0, *accumulate(self._lengths)]
        if any("link-definition" in chunk.passage.fact_kinds for chunk in touched):
            self._resolve_links()

    def _resolve_links(self) -> None:
        targets: dict[str, str] = {}
        for passage in self._passages:
            if "link-definition" in passage.fact_kinds:
                for fact, _, _ in passage.facts_of(LinkDefinitionFact):
                    targets.setdefault(fact.name, fact.target)
        if targets == self._targets:
            return
        self._targets = targets
        for index, chunk in enumerate(self._chunks):
            if chunk.looked_up and any(targets.get(label) != told for label, told in chunk.looked_up.items()):
                self._chunks[index] = self._read_chunk(chunk.input)
                self._passages[index] = self._chunks[index].passage

    def _read_chunk(self, key: _Input) -> _Chunk:
        section, source = key.section, regular_lines(key.source)
        output = Output(source, self._dialect, Languages(section.languages, source), self._targets)
        output.quotes = section.quotes
        if key.front_matter:
            read_front_matter(output)
        else:
            section = read_structure(output, section, key.prelude, bool(key.next_prelude))
        passage = output.passage(key.source)
        if output.languages.scopes != section.languages:
            section = section._replace(languages=output.languages.scopes)
        if output.quotes != section.quotes:
            section = section._replace(quotes=output.quotes)
        return _Chunk(key, passage, section, output.looked_up)
