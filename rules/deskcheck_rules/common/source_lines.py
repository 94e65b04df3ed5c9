"""Lines of a passage's source, which end in LF, CRLF or a lone CR."""

from deskcheck.model import LazyPattern

_BREAK = LazyPattern(r"[\r\n]")


def line_start(source: str, offset: int) -> int:
    after_feed = source.rfind("\n", 0, offset) + 1
    return source.rfind("\r", after_feed, offset) + 1 or after_feed


def line_end(source: str, offset: int) -> int:
    """Where the text of the line at an offset ends."""
    end = _BREAK.search(source, offset)
    return offset + len(source[offset : end.start() if end else len(source)].rstrip())
