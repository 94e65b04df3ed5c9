"""Tells slips that are left in on purpose: in a reprinted post or chat, in a linked title, or marked “sic”."""

from deskcheck.model import Block, LazyPattern, for_recent_blocks

_SIGN = LazyPattern(
    r"[a-z] ?[!?]{3}|[a-z]!! [A-Za-z]|[a-z]{2}\.{4,6}(?!\.)|\b(?:lol|lmao|omg|haha\w*|i['’](?:m|ve|ll))\b"
    r"|(?<=[a-z,] )i (?:am|think|was|have|know|don't|just|guess)\b"
    r"|^(?:From|Subject): |^\d{4}-\d\d-\d\d \d\d:\d\d"
)
# A capital, or the mark before a site's name.
_TITLE = LazyPattern(r"\W*[A-Z].* .* |.* [-|–—·] [A-Z]")
_SIC = LazyPattern(r"\S*(?: \S+){0,3}? ?[\[(]sic[.!]?[\])]")


@for_recent_blocks
def is_chatter(block: Block) -> bool:
    """By the block alone: rows of marks, "lol", a small "i", or the head of a message."""
    return bool(_SIGN.search(block.text))


def is_marked_sic(block: Block, end: int) -> bool:
    """Whether the mark follows within a few words."""
    return bool(_SIC.match(block.text, end, end + 60))


def is_in_linked_title(block: Block, start: int, end: int) -> bool:
    """Whether a range is in the text of a link to another site, unless that runs on as the author's sentence."""
    return any(
        link.value.startswith(("http://", "https://", "//"))
        and link.start <= start
        and end <= link.end
        and (
            block.japanese_characters > 0
            or link.end - link.start == len(block.text)
            or _TITLE.match(block.text, link.start, link.end)
        )
        for link in block.inlines_at(start, end, "link")
    )
