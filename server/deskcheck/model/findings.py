"""What a rule reports."""

from typing import Literal, NamedTuple

from deskcheck.model.messages import NO_MESSAGE, Message, say

Severity = Literal["error", "warning", "info", "hint"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info", "hint")


def stepped(severity: Severity, steps: int) -> Severity:
    """So many steps lighter, as far as there are any. Negative steps make it graver."""
    return SEVERITIES[min(max(SEVERITIES.index(severity) + steps, 0), len(SEVERITIES) - 1)]


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Fix(NamedTuple):
    """Edits that mend a finding. In a block, write the text as printed: the engine spells it for the format.

    A safe fix is applied by `--fix`; of several, the first that crosses no markup is kept.
    One that is not safe is a suggestion, offered in the editor only.
    """

    edits: tuple[Edit, ...]
    safe: bool = True
    title: Message = NO_MESSAGE
    # The text is markup already.
    raw: bool = False


def replace(
    start: int, end: int, text: str, *, safe: bool = True, title: Message = NO_MESSAGE, raw: bool = False
) -> Fix:
    return Fix((Edit(start, end, text),), safe, title, raw)


def shifted(fixes: tuple[Fix, ...], offset: int) -> tuple[Fix, ...]:
    if not fixes:
        return fixes
    return tuple(
        Fix(tuple([Edit(start + offset, end + offset, text) for start, end, text in edits]), safe, title, raw)
        for edits, safe, title, raw in fixes
    )


def mend_all(count: int) -> Message:
    """The title of a fix for many places."""
    return say(f"Fix {count} in this file", f"このファイルの{count}か所を修正する")


class Finding(NamedTuple):
    """Offsets are in the block's text for a block rule, in the passage's source for a source rule."""

    start: int
    end: int
    message: Message
    fixes: tuple[Fix, ...] = ()


class CannotCheck(Exception):
    """Raised by a rule that lacks what it needs. The reason is listed under "skipped"."""

    def __init__(self, reason: Message = NO_MESSAGE) -> None:
        super().__init__(reason)
        self.reason = reason
