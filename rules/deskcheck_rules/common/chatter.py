"""Tells a reprinted post or chat, whose slips are left in on purpose, from edited prose."""

from deskcheck.model import Block, LazyPattern, for_recent_blocks

_SIGN = LazyPattern(
    r"[a-z] ?[!?]{3}|[a-z]!! [A-Za-z]|[a-z]{2}\.{4,6}(?!\.)|\b(?:lol|lmao|omg|haha\w*|i['’](?:m|ve|ll))\b"
    r"|(?<=[a-z,] )i (?:am|think|was|have|know|don't|just|guess)\b"
    r"|^(?:From|Subject): |^\d{4}-\d\d-\d\d \d\d:\d\d"
)


@for_recent_blocks
def is_chatter(block: Block) -> bool:
    """By the block alone: rows of marks, "lol", a small "i", or the head of a message."""
    return bool(_SIGN.search(block.text))
