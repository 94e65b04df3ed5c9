"""What the reading of one passage gathers."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from deskcheck.formats.builder import BlockBuilder
from deskcheck.formats.markdown import MARKDOWN
from deskcheck.formats.markdown.dialect import Dialect
from deskcheck.formats.markdown.languages import Languages, language_inlines
from deskcheck.model import UNKNOWN, BlockKind, Fact, Inline, MappedBlock, Mark, Passage, Surrounding
from deskcheck.records import field, record


class Builder(BlockBuilder):
    def add_inlines(self, inlines: Iterable[Inline]) -> None:
        """For markup that follows the text which it describes."""
        self._inlines.extend(inlines)


class BlockShape(NamedTuple):
    """The sort of block that prose goes into."""

    kind: BlockKind
    within: frozenset[Surrounding] = frozenset()
    level: int = 0
    column: int = 0

    def builder(self) -> Builder:
        return Builder(self.kind, MARKDOWN, self.within, self.level, self.column)


def normal_label(label: str) -> str:
    return " ".join(label.split()).casefold()


@record()
class Output:
    source: str
    dialect: Dialect
    languages: Languages
    # The file's link definitions, and what this passage was told about the labels that it looked up.
    targets: Mapping[str, str]
    looked_up: dict[str, str | None] = field(default_factory=dict)
    blocks: list[MappedBlock] = field(default_factory=list)
    builders: list[Builder] = field(default_factory=list)
    facts: list[Mark[Fact]] = field(default_factory=list)
    # How many `<blockquote>` elements are open.
    quotes: int = 0
    # While a string of YAML or the like is read: where each of its escapes stands, and what it prints.
    escapes: list[tuple[int, int, str]] = field(default_factory=list)

    def builder(self, shape: BlockShape) -> Builder:
        return (shape._replace(within=shape.within | {"quote"}) if self.quotes else shape).builder()

    def fact(self, fact: Fact, start: int, end: int) -> None:
        self.facts.append(Mark(fact, start, end))

    def finish(self, builder: Builder) -> None:
        mapped = builder.finish()
        if mapped and mapped.block.text.strip(f"{UNKNOWN} "):
            self.blocks.append(mapped)
            self.builders.append(builder)

    def target_of(self, label: str) -> str | None:
        self.looked_up[label] = self.targets.get(label)
        return self.looked_up[label]

    def passage(self, source: str) -> Passage:
        if self.languages.matter and (changes := self.languages.settle()):
            for index, builder in enumerate(self.builders):
                builder.add_inlines(language_inlines(self.blocks[index], changes))
                self.blocks[index] = builder.finish() or self.blocks[index]
        blocks = sorted(self.blocks, key=lambda mapped: mapped.start)
        return Passage(
            source, MARKDOWN, tuple(blocks), tuple(sorted(self.facts, key=lambda mark: mark.start))
        )
