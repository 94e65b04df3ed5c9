"""Tells slips that are left in on purpose: in a reprinted post or chat, or marked “sic”."""

from deskcheck.model import Block, LazyPattern, for_recent_blocks

_SIGN = LazyPattern(
    r"[a-z] ?[!?]{3}|[a-z]!! [A-Za-z]|[a-z]{2}\.{4,6}(?!\.)|\b(?:lol|lmao|omg|haha\w*|i['’](?:m|ve|ll))\b"
    r"|(?<=[a-z,] )i (?:am|think|was|have|know|don't|just|guess)\b"
    r"|^(?:From|Subject): |^\d{4}-\d\d-\d\d \d\d:\d\d"
)
_SIC = LazyPattern(r"\S*(?: \S+){0,3}? ?[\[(]sic[.!]?[\])]")


@for_recent_blocks
def is_chatter(block: Block) -> bool:
    """By the block alone: rows of marks, "lol", a small "i", or the head of a message."""
    return bool(_SIGN.search(block.text))


def is_marked_sic(block: Block, end: int) -> bool:
    """Whether the mark follows within a few words."""
    return bool(_SIC.match(block.text, end, end + 60))
