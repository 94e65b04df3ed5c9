"""Markdown: CommonMark, and what documentation tools add to it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deskcheck.model import Edit, Format, LazyPattern, Passage, Reading

if TYPE_CHECKING:
    from deskcheck.model.comment_sites import CommentSite

# The rest of `[text]` or `[text][]`, where the text is also the key of the link's definition.
_REST_OF_LINK_KEY = LazyPattern(r"[^\[\]]{0,999}+\](?:\[\]|(?![(\[\]]))")
_OWN_ID = LazyPattern(r"[^\r\n{]*+\{(?::? ?#|/\*)")


class Markdown(Format):
    label = "Markdown"
    extensions = (".md", ".markdown", ".mdx", ".qmd", ".rmd", ".ipynb")
    language_ids = ("markdown", "mdx", "quarto", "rmd", "jupyter")

    escaped_signs = "\\*`|<[]"
    italic, bold = ("*", "*"), ("**", "**")
    # HTML's, MDX's and MyST's.
    comment_markers = (("<!--", "-->"), ("{/*", "*/}"), ("%", ""))

    def reader(self, path: Path) -> Callable[[str], Reading]:
        if self.is_notebook(path):
            from deskcheck.formats.markdown.notebook.reader import NotebookReader

            return NotebookReader().read
        from deskcheck.formats.markdown.reader import MarkdownReader

        return MarkdownReader(path.suffix.lower()).read

    def fitted(self, edit: Edit, source: str) -> Edit | None:
        from deskcheck.formats.markdown.chunks import chunk_prose
        from deskcheck.formats.markdown.front_matter import front_matter_prose
        from deskcheck.formats.markdown.scalars import fitted_in

        if source.startswith(("---", "+++")):
            return fitted_in(edit, source, front_matter_prose)
        return fitted_in(edit, source, chunk_prose) if "```" in source else edit

    def takes(self, edit: Edit, source: str) -> bool:
        return self.fitted(edit, source) == edit

    def is_notebook(self, path: Path) -> bool:
        return path.suffix.lower() == ".ipynb"

    def programs_in(self, path: Path, text: str) -> list[tuple[int, int]]:
        if not self.is_notebook(path):
            return []
        from deskcheck.formats.markdown.notebook.cells import code_in

        return list(code_in(text))

    def is_link_key(self, source: str, offset: int) -> bool:
        return bool(_REST_OF_LINK_KEY.match(source, offset))

    def anchors_by_wording(self, source: str, offset: int) -> bool:
        return not _OWN_ID.match(source, offset)

    def linked_headings(self, passages: Iterable[tuple[int, Passage]]) -> list[tuple[int, int]]:
        from deskcheck.formats.markdown.anchors import linked_headings

        return linked_headings(passages)

    def comment_on_line(self, site: "CommentSite") -> Edit | None:
        from deskcheck.formats.markdown.commenting import comment_on_line

        return comment_on_line(site)

    def comment_on_file(self, path: Path, text: str, words: str, newline: str) -> Edit:
        from deskcheck.formats.markdown.commenting import comment_on_file

        if self.is_notebook(path):
            from deskcheck.formats.markdown.notebook.cells import first_prose

            start, source = first_prose(text)
            edit = comment_on_file(path, source, words, newline)
            return Edit(start + edit.start, start + edit.end, edit.text)
        return comment_on_file(path, text, words, newline)


FORMAT = MARKDOWN = Markdown("markdown")


def __getattr__(name: str) -> Any:
    """Every format is imported on each start, and its reader only when it is needed."""
    if name != "MarkdownReader":
        raise AttributeError(name)
    from deskcheck.formats.markdown.reader import MarkdownReader

    return MarkdownReader
