"""One view of what a document numbers: typed in Markdown's headings and captions, counted by TeX in LaTeX."""

from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import (
    IMAGE,
    PLACEHOLDERS,
    Block,
    LabelFact,
    LazyPattern,
    Manuscript,
    Mark,
    Passage,
    Seen,
    from_source,
)
from deskcheck_rules.structure import units_ja
from deskcheck_rules.structure.markup import line_starts, opens_a_line
from deskcheck_rules.structure.tex_numbers import count_units
from deskcheck_rules.structure.unit_names import (
    FLOATS,
    NAME,
    NUMBER,
    SECTIONS,
    STATEMENTS,
    Number,
    float_labelled,
    kind_of,
    names_of,
    parse_number,
)

_OTHER_NAMES = ("step", "phase", "rule", "lesson")
# What an English block opens with if it names a unit.
UNIT_NAMES = (*names_of(SECTIONS | FLOATS | STATEMENTS), *_OTHER_NAMES)
_NAMED = LazyPattern(
    rf"(?:{IMAGE} ?)*({NAME}|(?i:{'|'.join(_OTHER_NAMES)}))[ \u00a0]?({NUMBER})(?:[A-Za-z]\b)?"
)
_AFTER_LABEL = LazyPattern(r"$|[:.](?: |$)| ?[—–|:]| - | \([^()]*\)[.:]| (?!I\b)[A-Z][a-z]*\b")
# A dotted number with no title, or with a date, is a version.
_BARE = LazyPattern(
    r"(?![\d.]+\.\d+(?:$| \W*\d))"
    r"(?!\d\d?\.? (?:(?:Jan|Febr)uary|March|April|May|June|July|August|October|(?:Sept|Nov|Dec)ember)(?:$|,? \d))"
    r"(\d{1,3}(?:\.\d{1,3})*|[A-Z](?:\.\d{1,2})+|[IVX]+(?=\.)|[A-H](?=\.))[.):]?(?: |$)"
)
_CLAUSE = LazyPattern(r"(\d{1,2}(?:\.\d{1,2})+)\.? (?=[A-Z][a-z]|A |[\"“])")
# Japanese may have no space after the number's stop, and then 1.5倍 is an amount.
_BARE_JA = LazyPattern(r"(\d{1,3}(?:[.．]\d{1,3})*+)(?:[.．）)](?!\d)|\s(?![つ個年月日倍件人分秒]))")
# A macro, a reference or a template's tag stands where the number would.
_MADE_NUMBER = LazyPattern(
    rf"(?:({NAME}|(?i:{'|'.join(_OTHER_NAMES)})|[図表第式])[ \u00a0]?)?[\d.]*(?!{IMAGE})[{PLACEHOLDERS}]"
)
_NEXT_ARTICLE = LazyPattern(r"[。．）]\s?(?=第)")
_ARTICLE_TITLE = LazyPattern(r"(?<=条)[（(][^（()）]{2,30}[）)] ?")
_NEXT_SECTION = LazyPattern(r"\. (?=[ACS])")
_SECTION_TITLE = LazyPattern(r" [A-Z][a-z]")
_CONTINUED = LazyPattern(r"(?i)\bcont(?:inued|'d|’d|d?\.)")
_CONTINUED_JA = LazyPattern(r"[（(](?:続き|つづき|[a-z])[）)]")


class Unit(NamedTuple):
    # "section", "chapter", "figure", "theorem" and so on. A heading with a bare number is a section.
    kind: str
    # Empty where the output has a number that is not known here.
    number: Number
    # As typed; empty where a program gives it.
    written: str = ""
    # "heading", "caption", "alt", "clause" (a numbered paragraph) or "counter".
    form: str = "counter"
    # A heading's depth.
    level: int = 0
    # Whether a word, such as "Chapter", stands before the number.
    is_named: bool = False
    # Whether a program may print a number here, among the typed ones.
    is_made: bool = False


def typed_unit(block: Block) -> Mark[Unit] | None:
    """The number that a block opens with, as the label of a heading, a caption or a clause."""
    text = block.text
    if block.kind in ("cell", "metadata", "footnote") or "bibliography" in block.within:
        return None
    is_heading = block.kind == "heading"
    if block.japanese_characters and (unit_ja := _japanese_unit(block)):
        return unit_ja
    if named := _NAMED.match(text):
        kind = kind_of(named[1])
        is_label = _is_set_off(block, named.end()) or _AFTER_LABEL.match(text, named.end())
        is_link = not is_heading and block.overlaps(*named.span(2), "link")
        if is_label and not is_link and not (kind in SECTIONS and block.kind == "item"):
            # A part of a unit, or its second page, repeats the number by right.
            repeats = named.end() > named.end(2) or _CONTINUED.search(text)
            number = parse_number(named[2], letters=kind == "appendix")
            form = "alt" if repeats else _form(block, kind)
            unit = Unit(kind, number, named[2], form, block.level * is_heading, True)
            return Mark(unit, *named.span(2))
    elif is_heading and (bare := _BARE.match(text)):
        return Mark(Unit("section", parse_number(bare[1]), bare[1], "heading", block.level), *bare.span(1))
    elif (
        block.kind in ("paragraph", "item")
        and "quote" not in block.within
        and (clause := _CLAUSE.match(text))
    ):
        return Mark(Unit("section", parse_number(clause[1]), clause[1], "clause"), *clause.span(1))
    return None


def _japanese_unit(block: Block, start: int = 0) -> Mark[Unit] | None:
    text = block.text
    is_heading = block.kind == "heading"
    found = units_ja.LABEL.match(text, start)
    if not found or not (named := units_ja.named(found)):
        if is_heading and not _BARE.match(text) and (bare := _BARE_JA.match(text)):
            return Mark(
                Unit("section", parse_number(bare[1]), bare[1], "heading", block.level), *bare.span(1)
            )
        return None
    is_label = units_ja.AFTER_LABEL.match(text, found.end()) or (
        _is_set_off(block, found.end()) and not units_ja.GOES_ON.match(text, found.end())
    )
    if not is_label and (title := _ARTICLE_TITLE.match(text, found.end())):
        is_label = opens_a_line(block, title.end())
    # 図1 はんだ付け is a title, as it has no full stop.
    is_title = named.kind in FLOATS and (
        units_ja.TITLE.match(text, found.end())
        or (text.startswith((" ", *PLACEHOLDERS), found.end()) and _is_styled_line(block, found.end()))
    )
    is_listed = block.kind == "item" and named.kind in SECTIONS - {"article"}
    is_link = not is_heading and block.overlaps(named.start, named.end, "link")
    if not (is_label or is_title) or is_listed or is_link:
        return None
    repeats = named.kind in FLOATS and _CONTINUED_JA.search(text[found.end() :])
    form = "alt" if repeats else _form(block, named.kind)
    number = parse_number(named.written, letters=named.kind == "appendix")
    unit = Unit(named.kind, number, named.written, form, block.level * is_heading, True)
    return Mark(unit, named.start, named.end)


def _is_set_off(block: Block, end: int) -> bool:
    """Whether the kind of block, or bold or italics that end here, mark what comes before as a label."""
    return block.kind in ("heading", "caption", "alt") or any(
        style.end == end for style in block.inlines_at(end, end, "bold", "italic")
    )


def _is_styled_line(block: Block, at: int) -> bool:
    """Whether bold or italics run from the label to the end of a block that is no sentence."""
    return not block.text.endswith(("。", "．")) and any(
        style.start < at and style.end == len(block.text)
        for style in block.inlines_at(at, at, "bold", "italic")
    )


def _form(block: Block, kind: str) -> str:
    if block.kind in ("heading", "alt"):
        return block.kind
    return "clause" if kind in SECTIONS else "caption"


def run_in_articles(block: Block) -> list[Mark[Unit]]:
    """Articles typed on consecutive lines, which run together into one paragraph."""
    if not (first := block.memo(typed_unit)):
        return []
    if not block.japanese_characters:
        return list(_run_in_sections(block)) if first.value.form == "clause" and first.value.is_named else []
    if "条" not in block.text:
        return []
    starts = {stop.end() for stop in _NEXT_ARTICLE.finditer(block.text)}
    starts.update(at for at in line_starts(block) if block.text.startswith("第", at))
    found = (_japanese_unit(block, start) for start in sorted(starts))
    return [each for each in found if each and each != first and each.value.kind == "article"]


def _run_in_sections(block: Block) -> Iterator[Mark[Unit]]:
    """After a full stop, a name and a number with a title straight after them."""
    for stop in _NEXT_SECTION.finditer(block.text):
        named = _NAMED.match(block.text, stop.end())
        if (
            named
            and (kind := kind_of(named[1])) in SECTIONS
            and _SECTION_TITLE.match(block.text, named.end())
        ):
            yield Mark(Unit(kind, parse_number(named[2]), named[2], "clause", 0, True), *named.span(2))


def _opens_with_made_label(block: Block) -> bool:
    made = _MADE_NUMBER.match(block.text)
    return made is not None and bool(made[1])


def typed_units(passage: Passage) -> Iterator[Mark[Unit]]:
    """With the headings that have no number, as units of no kind."""
    for mapped in passage.blocks:
        block = mapped.block
        if found := block.memo(typed_unit):
            for each in (found, *run_in_articles(block)):
                yield Mark(each.value, *mapped.source_span(each.start, each.end))
        elif block.kind == "heading":
            unit = Unit(
                "", (), form="heading", level=block.level, is_made=bool(_MADE_NUMBER.match(block.text))
            )
            yield Mark(unit, mapped.start, mapped.start)
        elif block.memo(_opens_with_made_label):
            yield Mark(Unit("", (), form="caption", is_made=True), mapped.start, mapped.start)
    if "label" in passage.fact_kinds:
        for label, start, end in passage.facts_of(LabelFact):
            if label.is_anchor and (kind := float_labelled(label.name)):
                yield Mark(Unit(kind, ()), start, end)


def numbered_units(manuscript: Manuscript) -> list[tuple[Unit, Seen[object]]]:
    """Each unit with its place: the typed ones, then those that TeX counts."""
    typed = manuscript.read(from_source(typed_units))
    units: list[tuple[Unit, Seen[object]]] = [(seen.value, seen) for seen in typed if seen.value.kind]
    units += [(Unit(kind, number), seen) for kind, number, seen in count_units(manuscript)]
    return units
