"""Typed captions, and whatever may be a reference to a figure or a table."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from deskcheck.model import (
    MATH,
    REFERENCE,
    Block,
    Gatherer,
    LabelFact,
    LazyPattern,
    Mark,
    Passage,
    RefFact,
    from_blocks,
    from_source,
    sentence_at,
)
from deskcheck_rules.common.headings import split_label
from deskcheck_rules.structure.numbered_units import typed_unit
from deskcheck_rules.structure.unit_names import FLOATS, Number, float_labelled, parse_number
from deskcheck_rules.structure.written_references import WRITTEN_REFERENCES

_RANGE = LazyPattern(rf"[a-z)]{{0,3}}\s?(?:[-–—〜～]+|{MATH}|to|through|から)\s?(?:\w+\.?\s?)?")
_TYPED = LazyPattern(r"(?:Fig(?:ure|\.)|Table|(?<!別)[図表])\s?(\d{1,3}(?:[.-]\d{1,3})?)")
_NEXT_CAPTION = LazyPattern(_TYPED.pattern + r"(?=[:：\u3000])")
ANNEXES = ("Appendix", "Annex", "付録", "別表", "別紙", "様式")
_ANNEX = LazyPattern(rf"({'|'.join(ANNEXES)})\s?第?(\d{{1,2}})(?![\d.]\d)")
_WRAPPER = LazyPattern(r"\\([a-zA-Z]*[rR]ef[a-zA-Z]*+)\*?\{([^{}]++)\}")
_OPEN_BRACKET = LazyPattern(r"[(（][^()（）]*$")
_LOOKS_AHEAD = LazyPattern(
    r"(?i)\b(?:later|below|will|shall|appendix|supplement\w*|e\.g\.|for example|cf\.)|後[述でに]|後の|付録|次[章節]"
)
_NAMES_A_SECTION = LazyPattern(
    rf"(?i)(?:section|sect?\.|§|chapter)s?\s?[\d{REFERENCE}]|[\d{REFERENCE}]\s?[章節]"
)
_APPENDIX = LazyPattern(r"(?i)appendi|annex|supplement|付録|附録")


class Mention(NamedTuple):
    # A label's key, or the kind of a typed number.
    key: str
    number: Number = ()
    # It stands in running text, and not in a caption, a table, a footnote or the abstract.
    is_in_text: bool = True
    # It is in brackets, or its sentence points ahead or names a section.
    is_aside: bool = False
    # It ends a range that the mention before it opens.
    ends_range: bool = False
    # One command makes it and the mention before it.
    is_joined: bool = False
    # It may mean a figure of another work.
    is_doubtful: bool = False


class Caption(NamedTuple):
    kind: str
    number: Number
    written: str
    key: str = ""


class HeadingMark(NamedTuple):
    level: int
    is_appendix: bool


def _mentions(block: Block) -> Iterator[Mark[Mention | Caption | HeadingMark]]:
    text = block.text
    if block.kind == "heading":
        is_appendix = _APPENDIX.match(text) or _APPENDIX.match(split_label(text).title)
        yield Mark(HeadingMark(block.level, bool(is_appendix)), 0, 0)
    caption = block.memo(typed_unit)
    if caption and caption.value.kind in FLOATS and not block.format.numbers_itself:
        yield Mark(Caption(*caption.value[:2], text[: caption.end].lstrip("\ue006 【[▲▼")), 0, caption.end)
    # Captions on consecutive lines run together into one paragraph.
    more = (
        list(_NEXT_CAPTION.finditer(text, caption.end)) if caption and caption.value.form == "caption" else []
    )
    for label in more if not block.format.numbers_itself else ():
        yield Mark(Caption(_kind(label[0]), parse_number(label[1]), label[0]), *label.span())
    yield from _annexes(block)
    if more:
        return
    found = [
        (each.kind, number, start, end)
        for each, start, end in WRITTEN_REFERENCES.gather(block)
        if each.kind in FLOATS
        for number in _numbers(each.written)
    ]
    found += [
        (key.strip(), (), i.start, i.end) for i in block.inlines_of("reference") for key in i.value.split(",")
    ]
    yield from _doubtful(block, {start for _, _, start, _ in found}, caption.end if caption else 0)
    reached = 0
    for key, number, start, end in sorted(found, key=lambda each: each[2]):
        yield Mark(_mention(block, key, number, start, reached), start, end)
        reached = end


def _mention(block: Block, key: str, number: Number, start: int, previous_end: int) -> Mention:
    caption = block.memo(typed_unit)
    is_in_text = (
        block.kind in ("paragraph", "item", "note")
        and block.within.isdisjoint(("float", "table", "abstract"))
        and not (caption and caption.value.kind in FLOATS)
    )
    is_near = 0 < previous_end <= start < previous_end + 20
    ends_range = is_near and _RANGE.fullmatch(block.text, previous_end, start) is not None
    return Mention(key, number, is_in_text, _is_aside(block, start), ends_range, start < previous_end)


def _doubtful(block: Block, sure: set[int], after: int) -> Iterator[Mark[Mention]]:
    text = block.text
    if not block.format.numbers_itself and ("図" in text or "表" in text or "Fig" in text or "Table" in text):
        for found in _TYPED.finditer(text, after):
            if found.start() not in sure:
                yield Mark(
                    Mention(_kind(found[0]), parse_number(found[1]), False, is_doubtful=True), *found.span()
                )


def _kind(typed: str) -> str:
    return "figure" if typed[0] in "F図" else "table"


def _annexes(block: Block) -> Iterator[Mark[Mention | Caption]]:
    """Their kind is the word for them, as it is typed."""
    text = block.text
    if block.format.numbers_itself or not any(word in text for word in ANNEXES):
        return
    for found in _ANNEX.finditer(text):
        kind, number = found[1], parse_number(found[2])
        if found.start() == 0 and (
            block.kind == "heading" or text[found.end() : found.end() + 1] in ":：.（\u3000"
        ):
            yield Mark(Caption(kind, number, found[0]), *found.span())
        elif not block.overlaps(*found.span(), "link"):
            yield Mark(_mention(block, kind, number, found.start(), 0), *found.span())


def _numbers(written: str) -> list[Number]:
    """ "2-4" is one number, or a range."""
    first, _, last = written.partition("-")
    between = range(int(first), int(last) + 1) if first.isdecimal() and last.isdecimal() else ()
    return [parse_number(written), *((each,) for each in between[:20])]


def _is_aside(block: Block, at: int) -> bool:
    sentence = sentence_at(block, at)
    near = block.text[max(sentence.start, at - 200) : min(sentence.end, at + 200)]
    in_brackets = _OPEN_BRACKET.before(block.text, at, 80)
    keys = (
        each.value
        for each in block.inlines_at(max(sentence.start, at - 200), min(sentence.end, at + 200), "reference")
    )
    has_section_key = any(key.startswith(("sec", "chap", "app")) for key in keys)
    return bool(in_brackets or has_section_key or _LOOKS_AHEAD.search(near) or _NAMES_A_SECTION.search(near))


def _from_markup(passage: Passage) -> Iterator[Mark[Mention | Caption]]:
    if passage.format.numbers_itself:
        yield from _wrapped(passage) if "ef" in passage.source else ()
        return
    for label, start, end in passage.facts_of(LabelFact):
        if kind := float_labelled(label.name):
            yield Mark(Caption(kind, (), label.name, label.name), start, end)


def _wrapped(passage: Passage) -> Iterator[Mark[Mention]]:
    """The calls of a wrapper from a class that is out of sight, such as `\\figref`."""
    expanded = {start for _, start, _ in passage.facts_of(RefFact)}
    for mapped in passage.blocks:
        block, reached = mapped.block, 0
        for inline in block.inlines_of("reference", "unknown"):
            start, _ = mapped.source_span(inline.start, inline.end)
            call = _WRAPPER.match(passage.source, start) if start not in expanded else None
            if call and call[1] == inline.value:
                for key in call[2].split(","):
                    yield Mark(
                        _mention(block, f"{call[1]} {key.strip()}", (), inline.start, reached), *call.span()
                    )
            reached = inline.end


FIGURE_MARKS: tuple[Gatherer[Any], ...] = (from_blocks(_mentions), from_source(_from_markup))
