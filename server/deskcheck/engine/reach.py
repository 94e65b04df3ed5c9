"""How far a directive reaches."""

from collections.abc import Iterator, Sequence

from deskcheck.engine.directives import Directive
from deskcheck.formats.layout import Layout
from deskcheck.formats.lines import Lines
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import EdgeFact, Passage

_BLOCK_END = LazyPattern(r"\n[ \t\r]*+\n")


class Reach(Layout):
    def __init__(self, lines: Lines, starts: Sequence[int], passages: Sequence[Passage]) -> None:
        super().__init__(lines, starts, passages)
        # The last run of empty lines that was passed over, which stacked directives share.
        self._passed = range(0)

    def next_line(self, directive: Directive) -> int:
        first = line = self.lines.line_of(directive.end - 1) + 1
        if first not in self._passed:
            while line < len(self.lines) - 1 and self.is_empty(line):
                line += 1
            self._passed = range(first, line)
        return min(self._passed.stop, len(self.lines) - 1)

    def reach(self, directive: Directive) -> tuple[int, int]:
        """The range in which a finding must start, for a directive that needs no partner."""
        lines = self.lines
        own_line = lines.line_of(directive.end - 1)
        if directive.action == "file":
            return 0, len(lines.text) + 1
        if directive.action == "line":
            return self.line_span(lines.line_of(directive.start), own_line)
        if own_line + 1 == len(lines) and directive.action == "next-line":
            return 0, 0
        target = self.next_line(directive)
        last = max([target, *(lines.line_of(code.end - 1) for code in self.verbatim_on(target))])
        index = self.index_at(lines.starts[target])
        if self.passages[index].format.comment_covers_passage:
            last = max(last, lines.line_of(self.starts[index] + len(self.passages[index].source) - 1))
        if directive.action == "next-line":
            return self.line_span(own_line + 1, last)
        if directive.action == "section":
            return directive.end, self._next_heading(lines.end_of(target))
        # A comment that opens a paragraph's own line stands for that paragraph.
        start = lines.starts[target]
        if lines.text[directive.end : lines.end_of(own_line)].strip():
            start, last = directive.end, own_line
        return directive.end, max(self._block_end(start), lines.end_of(last))

    def _from(self, offset: int) -> Iterator[tuple[int, Passage]]:
        return ((self.starts[i], self.passages[i]) for i in range(self.index_at(offset), len(self.starts)))

    def _next_heading(self, offset: int) -> int:
        for base, passage in self._from(offset):
            for mapped in passage.blocks:
                if mapped.block.kind == "heading" and base + mapped.start > offset:
                    return self.lines.starts[self.lines.line_of(base + mapped.start)]
        return len(self.lines.text) + 1

    def _block_end(self, start: int) -> int:
        """The end of the list, table or quote that opens on the line at `start`, else of the paragraph."""
        line_end = self.lines.end_of(self.lines.line_of(start))
        depth = 0
        for base, passage in self._from(start):
            for fact, offset, end in passage.facts_of(EdgeFact):
                if base + offset >= start and (depth or (fact.kind == "begin" and base + offset <= line_end)):
                    depth += 1 if fact.kind == "begin" else -1
                    if not depth:
                        return base + end
            if not depth:
                blank = _BLOCK_END.search(passage.source, start - base)
                return base + (blank.start() if blank else len(passage.source))
        return len(self.lines.text)
