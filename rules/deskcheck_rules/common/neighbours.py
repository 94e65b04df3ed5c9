"""Finds given English words in a block, and reads the words beside them."""

from collections.abc import Iterator, Set
from functools import lru_cache

from deskcheck.model import (
    PLACEHOLDERS,
    TOKEN,
    Block,
    LazyPattern,
    Word,
    folded,
    for_recent_blocks,
    is_marked,
    is_own_wording,
)
from deskcheck_rules.common.authorship import is_english
from deskcheck_rules.common.chatter import is_in_linked_title
from deskcheck_rules.common.foreign import is_in_foreign_phrase

_MARKS = '.,;:!?()“”"—–'
_MARKS_AS_SPACES = str.maketrans(_MARKS, " " * len(_MARKS))
_GLUED_BEFORE = LazyPattern(rf"(?:[/\\@#$%&=<_{PLACEHOLDERS}]|\w[.:)])$")
_GLUED_AFTER = LazyPattern(rf"[\\@=_({PLACEHOLDERS}]|[.:]\w")
_REACH = 90


@for_recent_blocks
def _spaced(block: Block) -> tuple[str, frozenset[str]]:
    text = folded(block)
    if text.isascii():
        text = text.translate(_MARKS_AS_SPACES)
    else:
        # Far quicker than `translate` on such text.
        for mark in _MARKS:
            text = text.replace(mark, " ")
    return f" {text} ", frozenset(text.split())


def occurrences(block: Block, wanted: Set[str]) -> Iterator[Word]:
    """Each place where one of these lower-case words stands by itself, in any case. Its text is lower-case."""
    text, vocabulary = _spaced(block)
    for word in sorted(vocabulary & wanted):
        at = text.find(f" {word} ")
        while at >= 0:
            yield Word(word, at, at + len(word))
            at = text.find(f" {word} ", at + 1)


# A keystroke leaves most of its paragraph's stretches as they were.
@lru_cache(maxsize=256)
def _tokens(text: str) -> list[str]:
    return TOKEN.findall(text)


def words_after(block: Block, offset: int, count: int) -> list[str]:
    """The next words and marks as written, padded with "" at the block's end."""
    text = block.text[offset : offset + 18 * count + 12].replace("’", "'")
    return (_tokens(text) + [""] * count)[:count]


def words_before(block: Block, offset: int, count: int) -> list[str]:
    """The last words and marks in lower case, nearest first, padded with "" at the block's start."""
    text = folded(block)[max(offset - min(18 * count + 12, _REACH), 0) : offset]
    return (_tokens(text)[::-1] + [""] * count)[:count]


def is_set_in_code(block: Block, start: int, end: int) -> bool:
    """Whether a range is a part of a path, an address or a call."""
    return bool(_GLUED_BEFORE.before(block.text, start, 2) or _GLUED_AFTER.match(block.text, end))


def is_own_english(block: Block, start: int, end: int) -> bool:
    """Whether a range is the author's own English, and not in a path, a call, a linked title or a foreign phrase."""
    return (
        not is_set_in_code(block, start, end)
        and is_own_wording(block, start, end)
        and not is_marked(block, start, end, "break", "superscript", "subscript")
        and is_english(block, start)
        and not is_in_linked_title(block, start, end)
        and not is_in_foreign_phrase(block, start, end)
    )


def vocabulary(block: Block) -> frozenset[str]:
    """All that `occurrences` can find in a block."""
    return _spaced(block)[1]
