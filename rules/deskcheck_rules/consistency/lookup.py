"""Finds listed words in a block at little cost, also inside compounds: "colour" in "colour-coded"."""

from collections.abc import Iterator

from deskcheck.model import (
    CITATION,
    Block,
    LazyPattern,
    folded,
    for_recent_blocks,
    is_first_word,
    is_own_wording,
)
from deskcheck_rules.common.authorship import is_own_typing

_LETTERS_ONLY = bytes(code if 97 <= code <= 122 else 32 for code in range(256))
_CODE_BEFORE = LazyPattern(r"(?:[_\\@#$=<]|\w\.|(?<!\w)[-/.]|/\w+/)$")
_CODE_AFTER = LazyPattern(r"[_\\=(>]|\.\w|/\w+[/.]\w")
_NAME_AFTER = LazyPattern(rf" [A-Z][a-z]|[ \u00a0]?{CITATION}")


@for_recent_blocks
def letter_runs(block: Block) -> frozenset[str]:
    """The runs of a to z, in lower case."""
    return frozenset(folded(block).encode("ascii", "replace").translate(_LETTERS_ONLY).decode().split())


def spans_of(block: Block, wanted: str) -> Iterator[tuple[int, int]]:
    """Where a lower-case word or phrase stands, in any case, by itself or as part of a compound."""
    text, end = folded(block), 0
    while (start := text.find(wanted, end)) >= 0:
        end = start + len(wanted)
        if not text[start - 1 : start].isalnum() and not text[end : end + 1].isalnum():
            yield start, end


def has_name_capitals(block: Block, start: int, end: int) -> bool:
    """In a heading, the capitals of a name look like those of title case."""
    text = block.text
    if text[start:end].islower():
        return False
    opens = text[start + 1 : end].islower() and is_first_word(block, start)
    return not opens or bool(_NAME_AFTER.match(text, end))


def is_own_spelling(block: Block, start: int, end: int) -> bool:
    """False also for what is quoted, a name, or part of an identifier."""
    text = block.text
    if _CODE_BEFORE.before(text, start, 20) or _CODE_AFTER.match(text, end):
        return False
    if block.kind not in ("heading", "title") and has_name_capitals(block, start, end):
        return False
    return is_own_typing(block, start, end) and is_own_wording(block, start, end)
