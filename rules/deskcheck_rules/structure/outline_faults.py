"""Repeated and empty headings, and whether a document has them by design."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskcheck.model import (
    ClassFact,
    FrontMatterFact,
    LazyPattern,
    Manuscript,
    Mark,
    Passage,
    Seen,
    facts,
    from_source,
    only_in,
)
from deskcheck_rules.structure.heading_outline import OUTLINE, VERSION, Between, Heading
from deskcheck_rules.structure.markup import without

# A citation processor or the site's generator writes the text of these.
_FILLED_LATER = LazyPattern(
    r"(?i)[\d. ]*(?:(?:chapter )?references?|bibliography|works cited|literature cited"
    r"|(?:foot|end)notes|(?:table of )?contents"
    r"|toc|appendi(?:x|ces)|supplement(?:ary|al) \w+"
    r"|(?:参考|引用|参照)?文献(?:一覧|リスト)?|脚注|注釈?|目次|もくじ|索引|付録):?"
)
# Such a heading names a kind of insert, which may come at any level and any number of times.
_RECURRING = LazyPattern(
    r"(?i)(?:examples?|exercises?|solutions?|answers?|quiz|hints?|notes?|tips?|warning|output|proof"
    r"|see also|further (?:information|reading)|例題?|演習|練習(?:問題)?|解答|補足|注意|実行結果|出力)[:：]?$"
)
_NUMBER = LazyPattern(r"(\d{1,3}(?:\.\d{1,3})*+)(?:[.．]|\s)")
_FIRST_ITEM = LazyPattern(r"[(（][1１a][)）]|①")
_DIRECTIVE = LazyPattern(r"[# ]*::: ?\w")
_PART = LazyPattern(r"(?i)\((?:part|appendix)\*?\)|part (?:\d+|[ivx]+|one|two|three)\b|第.{1,3}[部編]")
# A line that is set as a heading for its looks: a motto, a sentence, a date, a link, a sign-off.
_DISPLAY_LINE = LazyPattern(
    r"(?i).*(?:[.!。！]$| here$|\b\d\d?[-/ ,]+(?:\w+[-/ ])?20\d\d|20\d\d[-/年]\d|\]\(|\]\[|<[a-z]|\{[{%])|[# ]*by |#{5}"
    r"|#+(?: \S++){8}"
)
_SLIDE_BREAK = LazyPattern(r"(?:\A|\n[ \t\r]*\n)-{3,}[ \t\r]*(?=\n|\Z)")
# More empty or repeated headings than this are the document's way.
_MOST_SLIPS = 2
_SLIDES = LazyPattern(r"revealjs|beamer|pptx|presentation")


def has_loose_outline(manuscript: Manuscript) -> bool:
    """As slides, lecture notes and glossaries have, whose headings repeat or stand empty on purpose."""
    outline = manuscript.read(OUTLINE)
    breaks = len(manuscript.read(from_source(_slide_breaks)))
    return (
        (breaks > _MOST_SLIPS and breaks * 3 >= sum(isinstance(seen.value, Heading) for seen in outline))
        or is_slides(manuscript)
        or sum(not each.may_recur for each in repeated_headings(manuscript)) > _MOST_SLIPS
        or len(plainly_empty(outline, manuscript)) > _MOST_SLIPS
    )


@only_in("markdown")
def _slide_breaks(passage: Passage) -> Iterator[Mark[None]]:
    if "---" in passage.source:
        yield from (Mark(None, 0, 0) for _ in _SLIDE_BREAK.finditer(without(passage, "verbatim")))


class Repeat(NamedTuple):
    at: Seen[Heading | Between]
    first: Seen[Heading | Between]
    text: str
    # No other heading of its level stands between the two.
    is_direct: bool
    may_recur: bool


def repeated_headings(manuscript: Manuscript, *, as_chaff: bool = False) -> Iterator[Repeat]:
    siblings: dict[int, dict[tuple[str, int], Seen[Heading | Between]]] = {}
    boxes, outline = [0], manuscript.read(OUTLINE)
    counts = Counter(seen.value.text for seen in outline if isinstance(seen.value, Heading))
    for number, seen in enumerate(outline, 1):
        heading = seen.value
        if isinstance(heading, Heading):
            kept = heading.level - bool(VERSION.match(heading.text) and heading.level > 2)
            # A heading that skipped a level has the parent of the shallower one after it.
            deeper = [level for level in siblings if level > heading.level]
            if as_chaff and deeper and heading.level not in siblings:
                siblings[heading.level] = siblings[min(deeper)]
            siblings = {level: names for level, names in siblings.items() if level <= kept}
            if not heading.written or not heading.text or heading.is_run_in or is_ruled_off(heading):
                continue
            # A small first letter marks the name of a field or a command.
            key = heading.text[0] + heading.text[1:].casefold(), boxes[-1]
            if as_chaff:
                key = unicodedata.normalize("NFKC", heading.text).casefold(), boxes[-1]
            if heading.has_unseen_part:
                key = heading.written, boxes[-1]
            names = siblings.setdefault(heading.level, {})
            first = names.setdefault(key, seen)
            if first is not seen:
                may_recur = _is_meant_to_recur(heading, counts[heading.text])
                yield Repeat(seen, first, heading.text, next(reversed(names)) == key, may_recur)
        elif heading == "open":
            boxes.append(number)
        elif heading == "close" and len(boxes) > 1:
            boxes.pop()
        elif heading == "fresh":
            siblings = {}


def is_ruled_off(heading: Heading) -> bool:
    """Several lines above a row of dashes are a paragraph and a rule, as at the foot of a mail."""
    return "\n" in heading.written and not heading.written.startswith("\\")


def _is_meant_to_recur(heading: Heading, count: int) -> bool:
    """Also a listing's file name, and a heading that a badge or an anchor sets apart."""
    is_marked = (
        heading.is_signature or heading.written.rstrip().endswith(("/>", "*/}")) or "{#" in heading.written
    )
    return count > 2 or is_marked or bool(_RECURRING.match(heading.text))


def plainly_empty(
    outline: Sequence[Seen[Heading | Between]], manuscript: Manuscript
) -> list[tuple[Seen[Heading | Between], Heading]]:
    return [
        (seen, heading)
        for seen, heading in empty_headings(outline, manuscript)
        if not (_is_title(seen, outline) or heading.is_signature or _DISPLAY_LINE.match(heading.written))
    ]


def empty_headings(
    outline: Sequence[Seen[Heading | Between]], manuscript: Manuscript
) -> Iterator[tuple[Seen[Heading | Between], Heading]]:
    headings = sum(isinstance(seen.value, Heading) for seen in outline)
    for seen, after in zip(outline, [*(seen.value for seen in outline[1:]), None], strict=False):
        heading = seen.value
        # A heading `::: name` is a directive, which mkdocstrings replaces by a module's reference.
        if not isinstance(heading, Heading) or not heading.written or _DIRECTIVE.match(heading.written):
            continue
        if isinstance(after, Heading):
            empty = after.level <= heading.level and not (heading.is_signature and after.is_signature)
            empty = empty and not (after.level == heading.level and _leads_into(heading.text, after.text))
        else:
            # A lone heading is the title page of a part, and another file may go on where this one ends.
            empty = after == "end" or (after is None and headings > 1 and manuscript.format.stands_alone)
        text, empty = heading.text, empty and not is_ruled_off(heading)
        if empty and not (_FILLED_LATER.fullmatch(text) or VERSION.match(text) or _PART.match(text)):
            yield seen, heading


def _leads_into(heading: str, following: str) -> bool:
    """By its colon, or by a number under which the next is counted: 3, then 3.1 or (1)."""
    if number := _NUMBER.match(heading):
        inner = _NUMBER.match(following)
        if (inner and inner[1].startswith(f"{number[1]}.")) or _FIRST_ITEM.match(following):
            return True
    return heading.endswith((":", "：")) and not following.endswith((":", "："))


def _is_title(seen: Seen[Heading | Between], outline: Sequence[Seen[Heading | Between]]) -> bool:
    """Of a page whose sections are of the title's own level."""
    first = next(each.value for each in outline if isinstance(each.value, Heading))
    return first is seen.value and first.level == 1 and not first.written.startswith("\\")


def is_slides(manuscript: Manuscript) -> bool:
    return any(
        fact.name in ("beamer", "marp")
        or (
            isinstance(fact, FrontMatterFact)
            and fact.name in ("format", "output")
            and _SLIDES.search(fact.value)
        )
        for fact in (seen.value for seen in manuscript.read(facts(ClassFact, FrontMatterFact)))
    )
