"""Places a comment where it changes nothing in the output."""

from bisect import bisect_right
from collections.abc import Iterator

from deskcheck.formats.rst import RST
from deskcheck.formats.rst.cursor import STEP
from deskcheck.formats.rst.lines import line_of
from deskcheck.formats.rst.reader import Chunk, RstReader
from deskcheck.model import Edit, Reading
from deskcheck.model.comment_sites import CommentSite

# A comment would end such a frame, or would not be allowed in it.
_CLOSED_TO_COMMENTS = ("list", "group", "glossary", "list-table", "row")


def comment_on_line(site: CommentSite) -> Edit | None:
    reader = RstReader()
    reading = reader.read(site.text)
    index = max(bisect_right(reading.starts, site.finding) - 1, 0)
    start, before = reading.starts[index], reader.chunks[index - 1] if index else None
    # Without a blank line, the comment would go on with the paragraph above.
    above = before.passage.source if before else ""
    is_spaced = (
        not above or above[len(above.rstrip()) :].replace("\r\n", "\n").replace("\r", "\n").count("\n") > 1
    )
    gap, printed = "" if is_spaced else site.newline, _printed(reading)
    for indent in list(_indents(before, reader.chunks[index])):
        lead = gap + " " * indent
        edit = Edit(start, start, lead + RST.comment(site.above) + site.newline * 2)
        text = site.text[:start] + edit.text + site.text[start:]
        tried = reader.read(text)
        if _printed(tried) == printed and site.covers(
            text, tried, start + len(lead), site.finding + len(edit.text)
        ):
            return edit
    return None


def _indents(before: Chunk | None, chunk: Chunk) -> Iterator[int]:
    """Level with the passage, or else at the end of the entry above it."""
    frames = chunk.state.frames
    if not frames or frames[-1].kind not in _CLOSED_TO_COMMENTS:
        yield line_of(chunk.passage.source.lstrip("\r\n"), 0).indent
    for frame in before.closed if before else ():
        if frame.kind not in _CLOSED_TO_COMMENTS:
            yield frame.indent if frame.indent >= 0 else frame.least - 1 + STEP


def _printed(reading: Reading) -> list[object]:
    # Equal blocks are one object.
    return [
        *(mapped.block for passage in reading.passages for mapped in passage.blocks),
        *(fact for passage in reading.passages for fact, _, _ in passage.facts if fact.kind != "comment"),
    ]
