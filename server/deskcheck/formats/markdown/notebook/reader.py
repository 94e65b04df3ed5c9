"""Reads the joined cells as Markdown in which nothing stays open past the end of a cell."""

from collections.abc import Iterator
from urllib.parse import unquote

from deskcheck.formats.markdown.front_matter import front_matter_end
from deskcheck.formats.markdown.lines import regular_lines
from deskcheck.formats.markdown.notebook.cells import cells_in
from deskcheck.formats.markdown.reader import MarkdownReader, _Chunk, _Input
from deskcheck.formats.markdown.sections import Section
from deskcheck.formats.markdown.spans import Finder
from deskcheck.formats.markdown.splitting import Cut, cut
from deskcheck.model import ImageFact, LinkFact, LostAttachmentFact, Mark, Passage
from deskcheck.records import replace

_SCHEME = "attachment:"
# A cell's text, the section in which it starts, whether it is the first, and its attachments.
_Key = tuple[str, Section, bool, frozenset[str] | None]


class NotebookReader(MarkdownReader):
    def __init__(self) -> None:
        super().__init__(".ipynb")
        self._cells: dict[_Key, list[_Input]] = {}

    def _update(self, text: str, finder: Finder) -> None:
        known = {chunk.input: chunk for chunk in self._chunks}
        # After a change of dialect nothing is known.
        earlier, self._cells = self._cells if known else {}, {}
        section, chunks = Section(), list[_Chunk]()
        cells, attachments = cells_in(text), dict[str, frozenset[str]]()
        for cell in cells:
            # The line that ends the cell is read as an empty one.
            source = f"{text[cell.start : cell.end]}\n{' ' * (cell.next_start - cell.end - 2)}\n"
            key = source, section._replace(quotes=0), not cell.start, cell.attachments
            inputs = earlier.get(key) or self._cells.get(key) or list(self._inputs(key, known))
            self._cells[key] = inputs
            chunks += map(known.__getitem__, inputs)
            section = chunks[-1].next_section
            if cell.attachments is not None:
                for each in inputs:
                    attachments[each.source] = cell.attachments | attachments.get(each.source, frozenset())
        self._text = text
        self._splice(0, len(self._chunks), [(chunk, False) for chunk in chunks])
        for index, passage in enumerate(self._passages if attachments else ()):
            if _SCHEME in passage.source and passage.source in attachments:
                self._passages[index] = _with_lost(passage, attachments[passage.source])

    def _inputs(self, key: _Key, known: dict[_Input, _Chunk]) -> Iterator[_Input]:
        source, section, is_first, _ = key
        finder = Finder(regular_lines(source))
        matter_end = front_matter_end(finder) if is_first else 0
        position, prelude = 0, ""
        while position < len(source):
            is_matter = position < matter_end
            end, following = Cut(matter_end) if is_matter else cut(finder, position, prelude, self._dialect)
            each = _Input(source[position:end], section, prelude, following, is_matter)
            chunk = known.get(each) or known.setdefault(each, self._read_chunk(each))
            yield each
            position, section, prelude = end, chunk.next_section, following


def _with_lost(passage: Passage, attachments: frozenset[str]) -> Passage:
    held = {*attachments, *map(unquote, attachments)}
    lost = [
        Mark(LostAttachmentFact(name), start, end)
        for fact, start, end in passage.facts_of(ImageFact, LinkFact)
        if fact.name.startswith(_SCHEME) and (name := unquote(fact.name.removeprefix(_SCHEME))) not in held
    ]
    if not lost:
        return passage
    return replace(passage, facts=tuple(sorted((*passage.facts, *lost), key=lambda mark: mark.start)))
