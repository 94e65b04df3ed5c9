"""Stretches of text that are quoted or mentioned, and so are not the author's own use of the words."""

from collections.abc import Iterable
from typing import NamedTuple

from deskcheck.language.patterns import LazyPattern

# Each search ends at the next mark of its kind, so an unclosed one costs little and hides nothing.
_QUOTATION = LazyPattern(
    r"""“[^“”"]*+[”"]|„[^„“”]*+[“”]|«[^«»]*+»|‹[^‹›]*+›|「[^「」]*+」|『[^『』]*+』|〝[^〝〟〞]*+[〟〞]"""
    r"""|``[^`]{1,400}?''|["”](?<![A-Za-z0-9]["”])(?=\S)[^"“”]++["”]"""
    # A single mark may be an apostrophe: users' files, the '90s, don't.
    r"""|['‘](?<![A-Za-z0-9\ue000-\ue007)]['‘])(?!\d\ds|\s)(?:[^'‘’]++|(?<=\w)['’](?=[a-z]))++['’](?<!\s.)"""
)
_MENTION_BEFORE = LazyPattern(
    r"(?i)\b(?:words?|terms?|phrases?|expressions?|verbs?|nouns?|adjectives?|adverbs?|pronouns?|spellings?"
    r"|idioms?|abbreviations?|called|spel(?:t|led)|writes?|writing|says?|saying|avoid|prefer|replace"
    r"|instead of|rather than)(?: like| such as)?[:,]? $"
)
_MENTION_AFTER = LazyPattern(r" (?:means|stands for|is (?:an? |the )(?:word|term|phrase))\b|という")
_LIST_GAP = LazyPattern(r",? (?:(?:and|or|with|to|not) )?")


class Span(NamedTuple):
    start: int
    end: int


def find_quoted(text: str, italics: Iterable[tuple[int, int]] = ()) -> list[Span]:
    """Sorted and without overlaps. A quotation includes its marks."""
    spans = [Span(*quotation.span()) for quotation in _QUOTATION.finditer(text)]
    last_mention = -1
    for start, end in italics:
        goes_on = 0 <= last_mention <= start < last_mention + 8 and _LIST_GAP.fullmatch(
            text[last_mention:start]
        )
        if goes_on or _MENTION_BEFORE.before(text, start, 24) or _MENTION_AFTER.match(text, end):
            spans.append(Span(start, end))
            last_mention = end
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start < merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(span.end, merged[-1].end))
        else:
            merged.append(span)
    return merged
