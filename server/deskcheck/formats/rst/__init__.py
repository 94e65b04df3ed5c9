"""reStructuredText, with the roles and directives of Sphinx."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from deskcheck.model import Edit, Format, Passage, Reading

if TYPE_CHECKING:
    from deskcheck.model.comment_sites import CommentSite


class RestructuredText(Format):
    label = "reStructuredText"
    extensions = (".rst",)
    language_ids = ("restructuredtext", "rst")

    escaped_signs = "\\*`|"
    italic, bold = ("*", "*"), ("**", "**")
    comment_markers = (("..", ""),)
    comment_covers_passage = True

    def reader(self, path: Path) -> Callable[[str], Reading]:
        from deskcheck.formats.rst.reader import RstReader

        return RstReader().read

    def fitted_in_file(
        self, edits: tuple[Edit, ...], reading: Reading, *, mends_markup: bool
    ) -> tuple[Edit, ...]:
        from deskcheck.formats.rst.fitting import fitted_in_file

        return fitted_in_file(edits, reading, mends_markup)

    def anchors_by_wording(self, source: str, offset: int) -> bool:
        return True

    def linked_headings(self, passages: Iterable[tuple[int, Passage]]) -> list[tuple[int, int]]:
        from deskcheck.formats.rst.fitting import linked_headings

        return linked_headings(passages)

    def comment_on_line(self, site: "CommentSite") -> Edit | None:
        from deskcheck.formats.rst.commenting import comment_on_line

        return comment_on_line(site)

    def comment_on_file(self, path: Path, text: str, words: str, newline: str) -> Edit:
        # A comment takes in the indented text after it, unless an empty one stands between.
        stop = f"..{newline * 2}" if text.lstrip("\r\n")[:1].isspace() else ""
        return Edit(0, 0, self.comment(words) + newline * 2 + stop)


FORMAT = RST = RestructuredText("rst")
