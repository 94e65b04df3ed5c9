"""A block: one run of prose as a reader of the output would see it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import Any, Literal, NamedTuple, TypeVar

from deskcheck.language.scripts import count_japanese
from deskcheck.model.formats import Format
from deskcheck.records import field, record

T = TypeVar("T")

# "item" is a list item's first paragraph; its later ones are paragraphs within "list".
# "label" is a term of a description list, a theorem's name or a box's title.
# "note" is prose set apart from the flow: a margin note, the argument of an unknown macro.
# "metadata" is an author, an affiliation or keywords.
# "alt" is text that stands in for something: an image's alternative text, or a page's description.
BlockKind = Literal[
    "paragraph", "heading", "title", "item", "label", "cell", "caption", "footnote", "note", "metadata", "alt"
]

# "unknown" is a LaTeX environment that may hold anything, such as code or a quotation.
Surrounding = Literal["abstract", "appendix", "bibliography", "float", "list", "quote", "table", "unknown"]

RUNNING_TEXT: frozenset[BlockKind] = frozenset({"paragraph", "item", "footnote", "note", "caption"})

_FEW_INLINES = 32
_NO_FORMAT = Format("")


class Inline(NamedTuple):
    """A stretch of a block's text that is more than its characters.

    Styles: bold, italic, smallcaps, underline, strike, superscript, subscript, and link (value: the target).
    Placeholders, one character wide: math, display, citation, reference, code, url, image, unknown
    (value: the formula, keys, code or address). Spaces: tie (one that ends no sentence), break (a forced
    line break). Zero-width: footnote (its mark), wrap (a source line break inside Japanese text),
    gap (a space that markup needs beside it inside Japanese text).
    Text that a macro printed, which the author did not type here: generated.
    Text that the markup declares to be neither English nor Japanese: language (value: the name or tag as written).
    """

    kind: str
    start: int
    end: int
    value: str = ""


@record(frozen=True, eq=False)
class Block:
    """Equal blocks are one object (see `formats.builder`), so results are cached by identity."""

    kind: BlockKind
    text: str
    format: Format
    inlines: tuple[Inline, ...] = ()
    within: frozenset[Surrounding] = frozenset()
    # A heading's depth (Markdown: 1-6; LaTeX: part -1, chapter 0, section 1, ...), or a list's depth from 1.
    level: int = 0
    # A cell's column, from 0.
    column: int = 0
    _memo: dict[Any, Any] = field(default_factory=dict)

    def memo(self, analyse: "Callable[[Block], T]") -> T:
        """`analyse(self)`, computed once for all the rules that ask."""
        if analyse not in self._memo:
            self._memo[analyse] = analyse(self)
        result: T = self._memo[analyse]
        return result

    def inlines_of(self, *kinds: str) -> list[Inline]:
        return [inline for inline in self.inlines if inline.kind in kinds]

    def inlines_at(self, start: int, end: int, *kinds: str) -> Iterator[Inline]:
        """Those that overlap or touch a range. A loop over matches asks this, so as not to be quadratic."""
        if kinds not in self._memo:
            ordered = sorted(self.inlines_of(*kinds), key=lambda inline: inline.start)
            index = ordered, [i.start for i in ordered], list(accumulate((i.end for i in ordered), max))
            self._memo[kinds] = index
        ordered, starts, reaches = self._memo[kinds]
        near = range(bisect_left(reaches, start), bisect_right(starts, end))
        return (ordered[at] for at in near if ordered[at].end >= start)

    def overlaps(self, start: int, end: int, *kinds: str) -> bool:
        near = self.inlines if len(self.inlines) < _FEW_INLINES else self.inlines_at(start, end, *kinds)
        return any(i.kind in kinds and i.start < end and start < i.end for i in near)

    @cached_property
    def japanese_characters(self) -> int:
        return count_japanese(self.text)


def plain_block(text: str) -> Block:
    """For a text that comes from no document, such as a setting's."""
    return Block("paragraph", text, _NO_FORMAT)
