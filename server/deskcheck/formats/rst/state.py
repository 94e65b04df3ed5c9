"""What one passage hands on to the next, and what its reading gathers."""

from typing import Literal, NamedTuple

from deskcheck.formats.markdown.sections import Section
from deskcheck.formats.rst.lines import Line
from deskcheck.model import BlockKind, Fact, MappedBlock, Mark, Surrounding
from deskcheck.records import field, record

# A "list" of any sort holds only its entries. "indent" is a quotation that only sets a list or the like off.
# A "group" is a directive that holds nothing but one list, one table or other directives.
FrameKind = Literal[
    "list", "item", "definition", "field", "quote", "indent", "footnote", "directive", "unknown", "figure",
    "group", "glossary", "list-table", "row", "cell",
]  # fmt: skip


class Frame(NamedTuple):
    """An open stretch of indented text."""

    kind: FrameKind
    # A line with less indentation ends it.
    least: int
    # That of its own text; -1 while there has been none.
    indent: int = -1
    # What a list's entries look like, such as "bullet-".
    name: str = ""
    # A cell's column; in a row, the cells so far; in a list-table, the header rows still to come.
    number: int = 0


class State(NamedTuple):
    frames: tuple[Frame, ...] = ()
    # The adornment of each level of heading.
    adornments: tuple[str, ...] = ()
    section: Section = Section()
    has_prose: bool = False


class Shape(NamedTuple):
    """The sort of block that prose goes into."""

    kind: BlockKind
    within: frozenset[Surrounding] = frozenset()
    level: int = 0
    column: int = 0


class Slot(NamedTuple):
    """One line of a drawn table's cell: from its text's start to the column's edge."""

    start: int
    end: int
    # The spaces at its end. None in a simple table's last column, which has no edge.
    spare: int | None


class Heading(NamedTuple):
    over: Line | None
    title: Line
    under: Line


@record()
class Output:
    blocks: list[MappedBlock] = field(default_factory=list)
    facts: list[Mark[Fact]] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)

    def fact(self, fact: Fact, start: int, end: int) -> None:
        self.facts.append(Mark(fact, start, end))
