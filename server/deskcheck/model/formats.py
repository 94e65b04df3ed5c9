"""A file format, as one object. Each folder of `deskcheck.formats` holds one."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal

from deskcheck.model.findings import Edit

if TYPE_CHECKING:
    from deskcheck.model.comment_sites import CommentSite
    from deskcheck.model.passages import Passage, Reading


class Format(str):
    """All that is particular to one format. As a string it is the format's name, such as "latex".

    A simple one states its `extensions`, `reader` and `comment_markers`, and leaves the rest as it is.
    """

    # Its files

    # As the docs name it.
    label = ""
    # In lower case, with the dot. The first is given to a document that has no name yet.
    extensions: tuple[str, ...] = ()
    # What editors call it.
    language_ids: tuple[str, ...] = ()
    has_prose = True
    # Headings, links, lists and tables.
    has_markup = True
    # It holds the entries that manuscripts cite.
    is_database = False
    # Whether `lint` takes such files from a folder, and not only when they are named.
    is_found_in_folders = True
    # False if a file may be a part of another's manuscript.
    stands_alone = True

    def reader(self, path: Path) -> "Callable[[str], Reading]":
        """Reads each version of one file's text. A passage that has not changed is the same object as before."""
        raise NotImplementedError(f"the format {self} has no reader")

    def is_well_formed(self, text: str) -> bool | None:
        """Whether the format's own parser accepts a whole file. None if that is not known."""
        return None

    def is_notebook(self, path: Path) -> bool:
        """Whether the file is JSON, whose joined cells the reader is given."""
        return False

    def programs_in(self, path: Path, text: str) -> list[tuple[int, int]]:
        """The stretches, in order, that another program runs. No finding stands there, and no fix reaches in."""
        return []

    # Its documents

    # A document is taken for a paper, whose body ends at the bibliography, and not for a page of docs.
    is_for_papers = False
    # The output numbers headings and floats, so the author types no numbers.
    numbers_itself = False
    # Straight quotation marks print as they were typed.
    keeps_straight_quotes = True
    # Markup ends a bare address, and nothing inside it is markup.
    delimits_addresses = False

    def heading_name(self, level: int) -> str:
        """What settings and messages call a heading of this `Block.level`."""
        return f"h{level}"

    # Spelling

    # The signs that print only after the `escape`.
    escaped_signs = ""
    escape = "\\"
    em_dash = "—"
    en_dash = "–"
    double_quotes = ("“", "”")
    single_quotes = ("‘", "’")
    # The markup for a space at which no line breaks, if there is any.
    tie = ""
    # Any further characters that are not typed as they print.
    other_spellings: ClassVar[Mapping[str, str]] = {}
    # What stands before and after the text.
    italic = bold = ("", "")

    def spell(self, text: str) -> str:
        """The source that prints a text."""
        return text.translate(self._spellings)

    def emphasise(self, source: str, style: Literal["italic", "bold"] = "italic") -> str:
        before, after = self.bold if style == "bold" else self.italic
        return before + source + after

    @cached_property
    def _spellings(self) -> dict[int, str]:
        marks = (self.em_dash, self.en_dash, *self.double_quotes, *self.single_quotes, self.tie or "\u00a0")
        escapes = {sign: self.escape + sign for sign in self.escaped_signs}
        return str.maketrans(
            {**dict(zip("—–“”‘’\u00a0", marks, strict=True)), **escapes, **self.other_spellings}
        )

    # Fixes

    def fitted(self, edit: Edit, source: str) -> Edit | None:
        """An edit of a passage's source that does not run into the markup beside it. None if there is none."""
        return edit

    def takes(self, edit: Edit, source: str) -> bool:
        """Whether an edit that is markup already can be made as it is."""
        return True

    def fitted_in_file(
        self, edits: tuple[Edit, ...], reading: "Reading", *, mends_markup: bool
    ) -> tuple[Edit, ...]:
        """A whole fix, with what else must change for it, such as a table's padding. Nothing if it cannot be made."""
        return edits

    def is_link_key(self, source: str, offset: int) -> bool:
        """Whether the text of the link at an offset also names its target, so that a fix would break it."""
        return False

    def anchors_by_wording(self, source: str, offset: int) -> bool:
        """Whether the anchor of the heading at an offset is made from its words."""
        return False

    def linked_headings(self, passages: "Iterable[tuple[int, Passage]]") -> list[tuple[int, int]]:
        """The headings that a file's own links find by their wording, in order."""
        return []

    # Comments

    # Each opener with its closer, which is "" if the line's end closes it. We write the first.
    comment_markers: tuple[tuple[str, str], ...] = ()
    # A comment that follows text without a space joins that text to the next line.
    comment_hides_line_break = False
    # No comment can stand inside a passage, so one about "the next line" covers all of it.
    comment_covers_passage = False

    @property
    def comment_openers(self) -> tuple[str, ...]:
        return tuple(opener for opener, _ in self.comment_markers)

    def comment(self, words: str) -> str:
        opener, closer = self.comment_markers[0]
        return f"{opener} {words} {closer}".rstrip()

    def comment_on_line(self, site: "CommentSite") -> Edit | None:
        """Writes a comment about a line where it changes nothing in the output. None if no place is safe."""
        return Edit(site.line_start, site.line_start, site.indent + self.comment(site.above) + site.newline)

    def comment_on_file(self, path: Path, text: str, words: str, newline: str) -> Edit:
        return Edit(0, 0, self.comment(words) + newline)
