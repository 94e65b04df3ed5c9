"""LaTeX. Its reader is a scanner driven by `signatures.toml` and by the document's own definitions."""

from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

from deskcheck.model import Edit, Format, LazyPattern

# From `Block.level` -1 on.
_LEVELS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
_ENDS_IN_CONTROL_WORD = LazyPattern(r"\\[a-zA-Z]+\Z")
# Lines that TeX and editors look for at the very top.
_MAGIC_COMMENTS = LazyPattern(r"(?:%(?:&|#!| *!| *-\*-| *arara:)[^\r\n]*+(?:\r\n?|\n))*+")


def is_sweave(path: Path) -> bool:
    return path.suffix.lower() in (".rnw", ".snw")


class TexFamily(Format):
    """What LaTeX and its databases share."""

    stands_alone = False
    is_for_papers = True
    comment_markers = (("%", ""),)
    comment_hides_line_break = True

    def comment_on_file(self, path: Path, text: str, words: str, newline: str) -> Edit:
        magic = _MAGIC_COMMENTS.match(text)
        start = magic.end() if magic else 0
        return Edit(start, start, self.comment(words) + newline)


class Latex(TexFamily):
    label = "LaTeX"
    extensions = (".tex", ".ltx", ".rnw", ".snw")
    language_ids = ("latex", "tex", "plaintex", "rsweave", "rnoweb", "sweave")

    numbers_itself = delimits_addresses = True
    keeps_straight_quotes = False

    escaped_signs = "%&#$_{}"
    em_dash, en_dash, tie = "---", "--", "~"
    double_quotes, single_quotes = ("``", "''"), ("`", "'")
    other_spellings: ClassVar[Mapping[str, str]] = {
        "…": "\\ldots{}",
        "\\": "\\textbackslash{}",
        "~": "\\textasciitilde{}",
        "^": "\\textasciicircum{}",
    }
    italic, bold = ("\\emph{", "}"), ("\\textbf{", "}")

    def programs_in(self, path: Path, text: str) -> list[tuple[int, int]]:
        if not is_sweave(path):
            return []
        from deskcheck.formats.latex.chunks import programs_in

        return list(programs_in(text))

    def heading_name(self, level: int) -> str:
        return _LEVELS[level + 1]

    def fitted(self, edit: Edit, source: str) -> Edit:
        """A letter would lengthen the name of a command just before it."""
        following = edit.text or source[edit.end : edit.end + 1]
        if following[:1].isalpha() and _ENDS_IN_CONTROL_WORD.before(source, edit.start):
            return edit._replace(text="{}" + edit.text)
        return edit


FORMAT = LATEX = Latex("latex")
