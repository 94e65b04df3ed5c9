"""What the guard's rules see: a text before and after it was reworded."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from deskcheck.model.blocks import Block
from deskcheck.model.messages import Message
from deskcheck.model.settings import Context

# What the ids of the guard's rules start with. No other check runs them.
GUARD = "guard/"
# No flag, setting or comment silences these: whoever rewords the text may have written those too.
NEVER_ALLOWED = frozenset({"guard/evaluation", "guard/meta-remark"})


class Rewording(NamedTuple):
    """Paragraphs that belong together, also if moved, split or merged. Added or deleted text has an empty side."""

    old: tuple[Block, ...]
    new: tuple[Block, ...]


class Change(NamedTuple):
    """A range of the text of one of the new blocks. Without a block, the text was deleted."""

    block: Block | None
    start: int
    end: int
    message: Message


class OnRewording(NamedTuple):
    """Compares old and new text. Only the guard runs it."""

    run: Callable[[Rewording, Context], Iterable[Change]]
