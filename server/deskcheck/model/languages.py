"""Which parts of a block are in a language other than English and Japanese."""

from bisect import bisect_left
from functools import lru_cache

from deskcheck.language.identifying import is_plainly_ours, other_language
from deskcheck.model.blocks import Block
from deskcheck.model.prose import quotation_at, quoted, sentence_at

# So much plain English outweighs a declaration: many a preamble names its languages in the wrong order.
_SURELY_ENGLISH = 60


def language_of_block(block: Block) -> str:
    """The name of the third language that the whole block is in, or ""."""
    return block.memo(_language_of_block)


def is_ours_at_a_glance(block: Block) -> bool:
    return block.memo(_is_plainly_ours)


def language_at(block: Block, offset: int) -> str:
    """Like `language_of_block`, for the marked phrase, the quotation or the sentence at an offset."""
    if language := language_of_block(block):
        return language
    sentence = sentence_at(block, offset)
    for _, start, end, declared in block.inlines_at(offset, offset, "language"):
        if offset < end and (language := _as_declared(block.text[start:end], declared)):
            return language
    italics = [(start, end) for _, start, end, _ in block.inlines_at(offset, offset, "italic")]
    spans = filter(None, (quotation_at(block, offset, offset), *italics))
    inner = (_language_of_stretch(block, start, end) for start, end in spans)
    return next(filter(None, inner), "") or _language_of_frame(block, sentence.start, sentence.end)


# Findings come in order, and one long sentence may have thousands.
@lru_cache(maxsize=8)
def _language_of_stretch(block: Block, start: int, end: int) -> str:
    return other_language(block.text[start:end])


@lru_cache(maxsize=8)
def _language_of_frame(block: Block, start: int, end: int) -> str:
    return other_language(_frame(block, start, end))


def _frame(block: Block, start: int, end: int) -> str:
    """A stretch without what it quotes or marks as foreign, unless that leaves no words."""
    quotations = quoted(block)
    first, last = (bisect_left(quotations, (at,)) for at in (start, end))
    marked = ((each.start, each.end) for each in block.inlines_at(start, end, "language"))
    parts, done = [], start
    for left, right in sorted((*quotations[first:last], *marked)):
        parts.append(block.text[done:left])
        done = max(done, right)
    frame = " ".join((*parts, block.text[done:end]))
    return frame if any(map(str.isalpha, frame)) else block.text[start:end]


def _is_plainly_ours(block: Block) -> bool:
    return is_plainly_ours(block.text)


def _language_of_block(block: Block) -> str:
    text = block.text
    for kind, start, end, declared in block.inlines:
        if kind == "language" and end - start == len(text):
            return _as_declared(text, declared)
    if is_ours_at_a_glance(block) or not (language := other_language(_frame(block, 0, len(text)))):
        return ""
    # A long foreign sentence does not take the English around it along.
    ends = (sentence_at(block, at).text for at in (0, len(text)))
    return "" if any(is_plainly_ours(each) and not other_language(each) for each in ends) else language


def _as_declared(text: str, declared: str) -> str:
    identified = other_language(text)
    if not identified and len(text) >= _SURELY_ENGLISH and is_plainly_ours(text):
        return ""
    return identified or declared
