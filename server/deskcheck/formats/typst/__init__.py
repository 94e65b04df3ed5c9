"""Typst. `splitting` cuts the text into passages, and Typst's own parser reads each."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from deskcheck.model import CommentFact, Edit, Format, Reading

if TYPE_CHECKING:
    from deskcheck.model.comment_sites import CommentSite

# As in LaTeX, so that a venue's preset holds for both.
_LEVELS = ("section", "subsection", "subsubsection", "paragraph", "subparagraph")


class Typst(Format):
    label = "Typst"
    extensions = (".typ",)
    language_ids = ("typst",)

    stands_alone = keeps_straight_quotes = False
    is_for_papers = numbers_itself = True

    escaped_signs = "\\#$*_`@<[]~"
    em_dash, en_dash, tie = "---", "--", "~"
    single_quotes = ("‘", "'")
    # Unlike `_` and `*`, these also work inside a word.
    italic, bold = ("#emph[", "]"), ("#strong[", "]")
    comment_markers = (("//", ""), ("/*", "*/"))

    def reader(self, path: Path) -> Callable[[str], Reading]:
        from deskcheck.formats.typst.reader import TypstReader

        return TypstReader().read

    def heading_name(self, level: int) -> str:
        return _LEVELS[min(max(level, 1), len(_LEVELS)) - 1]

    def is_well_formed(self, text: str) -> bool | None:
        from deskcheck.formats.typst.parsing import is_well_formed

        return is_well_formed(text)

    def fitted(self, edit: Edit, source: str) -> Edit | None:
        from deskcheck.formats.typst.fitting import fitted

        return fitted(edit, source)

    def comment_on_line(self, site: "CommentSite") -> Edit | None:
        """A line that starts inside a block comment gets ours after the end of that one."""
        for base, passage in zip(*site.reading, strict=True):
            if base < site.line_start < base + len(passage.source):
                for _, start, end in passage.facts_of(CommentFact):
                    if base + start < site.line_start < base + end:
                        return Edit(base + end, base + end, f"/* {site.beside} */")
        return super().comment_on_line(site)


FORMAT = TYPST = Typst("typst")
