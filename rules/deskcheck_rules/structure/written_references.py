"""References whose number is typed out ("see Section 4.2"), and which of them point at nothing."""

import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from deskcheck.model import (
    CITATION,
    CODE,
    UNKNOWN,
    URL,
    Block,
    Fact,
    LazyPattern,
    Manuscript,
    Mark,
    Seen,
    Verdict,
    facts,
    folded,
    from_blocks,
    from_source,
    is_marked,
    is_own_wording,
    say,
    sentence_at,
)
from deskcheck_rules.structure import units_ja
from deskcheck_rules.structure.numbered_units import (
    Unit,
    numbered_units,
    run_in_articles,
    typed_unit,
    typed_units,
)
from deskcheck_rules.structure.unit_names import (
    FLOATS,
    NAME,
    NUMBER,
    STATEMENTS,
    Number,
    kind_of,
    parse_number,
    spelt,
)

_STEMS = ("sec", "fig", "tab", "§", "ch.", "chap", "appendi", "annex", "clause", "article", "listing", "alg")
_STEMS_OF_STATEMENTS = ("theorem", "thm", "lemma", "corollary", "proposition", "definition")
_BEFORE_NUMBER = LazyPattern(r"\d|[ \u00a0][A-Z][IVX]*\b")
_LEADS_IN = LazyPattern(r"(?:^|\(|\b(?i:see|in|of|to|from|under|per|by|with|and|also|cf\.) )$")
_SUFFIX = r"(?:[a-z]\b|(?:\(\w{1,3}\))+)?(?![\w%])"
_REFERENCE = LazyPattern(
    rf"(?<![\w/-])({NAME})[ \u00a0]?({NUMBER}){_SUFFIX}"
    rf"((?:(?:, |,? (?:and|or|to|through|&) |–){NUMBER}{_SUFFIX})*)"
)
_NUMBER = LazyPattern(NUMBER)
_THIS = (
    r"(?:this|the present|our) (?!(?:earlier|previous|prior|companion)\b)|the (?:appendix|main|following)\b"
)
_WORKS = "paper|article|book|report|spec|specification|standard|manual|guide|licen[cs]e|act|thesis|supplement\\w*|work"
_WORK_AFTER = LazyPattern(
    rf",? (?:of|from) (?!{_THIS}|(?:Section|Chapter|Appendix) )| (?:therein|thereof)\b|,? ?\(?(?:ibid|op\. cit)"
    rf"|,? in (?!{_THIS}|(?:Section|Chapter|Appendix) )"
    rf"(?:[{CITATION}{CODE}{URL}{UNKNOWN}\[A-Z]|(?:the|their|his|her|that|its|our) (?:[A-Z]|(?:\w+ )?(?:{_WORKS})\b))"
)
_WORK_BEFORE = LazyPattern(
    rf"(?:[{CITATION}{URL}\]],? \(?|\[[^\[\]]{{1,40}}[,;] |et al\.,? "
    r"|(?:\((?:[^()]{1,30} )?|[a-z.], )(?:19|20)\d\d[a-z]?\)?[,:] "
    r"|\b[A-Z][A-Z./]+[ -]?[\d:.-]*\d,? \(?|\b[A-Z][A-Z.]{2,},? |\w['’]s "
    rf"|\b(?i:their|his|her|its|supplementary|supplemental|online|extended data|ibid\.,?) "
    rf"|(?<![Tt]his )\b(?i:{_WORKS}|code|regulation|directive), )$"
)
# A capitalised word inside a sentence makes it part of a name: "Unicode Table 3".
_NAME_BEFORE = LazyPattern(r"[a-z,] (?:[A-Z][\w.]*,? )+$")
_SAME_WORK = LazyPattern(r"[,;]? (?:and|or) |, ")
# A number this high is a statute's ("Section 508") unless the document comes near it.
_FAR = 100


class Reference(NamedTuple):
    kind: str
    written: str
    # The whole of a Japanese reference, such as 第3章.
    japanese: str = ""


def _is_elsewhere(block: Block, start: int, end: int) -> bool:
    text = block.text
    if any(
        i.start < end and start < i.end and i.value[:1] != "#" for i in block.inlines_at(start, end, "link")
    ):
        return True
    if _WORK_AFTER.match(text, end) or _WORK_BEFORE.before(text, start, 60):
        return True
    follows_link = is_marked(block, max(start - 3, 0), start, "link", "italic") and text.endswith(
        ", ", 0, start
    )
    return follows_link or bool(
        _NAME_BEFORE.before(text, start, min(60, start - sentence_at(block, start).start))
    )


def _in_japanese(block: Block) -> Iterator[Mark[Reference]]:
    for unit, found in units_ja.references(block):
        labels = (block.memo(typed_unit), *block.memo(run_in_articles))
        if not any(label and label.start == unit.start for label in labels):
            yield Mark(Reference(unit.kind, unit.written, found[0]), *found.span())


def gather(block: Block) -> Iterator[Mark[Reference]]:
    text = block.text
    if block.japanese_characters and block.kind not in ("metadata", "alt"):
        yield from _in_japanese(block)
    if block.kind in ("metadata", "alt") or not _BEFORE_NUMBER.search(text):
        return
    if not any(map(folded(block).__contains__, _STEMS + _STEMS_OF_STATEMENTS)):
        return
    label = block.memo(typed_unit)
    # In "Section 2, Table 1 of [3]" a whole run belongs to the other work.
    runs: list[list[re.Match[str]]] = []
    for found in _REFERENCE.finditer(text):
        if runs and _SAME_WORK.fullmatch(text, runs[-1][-1].end(), found.start()):
            runs[-1].append(found)
        else:
            runs.append([found])
    for run in runs:
        if _is_elsewhere(block, run[0].start(), run[-1].end()):
            continue
        for found in run:
            is_label = label is not None and label.start == found.start(2)
            if (
                is_label
                or is_marked(block, *found.span(), "generated")
                or not is_own_wording(block, *found.span())
            ):
                continue
            kind = kind_of(found[1])
            is_plural = found[1].rstrip(".").lower().endswith(("s", "§§"))
            # "The table I made", "we figure 3 days": in lower case, only a plain figure after a preposition.
            if found[1].islower() and not (
                found[2][0].isdigit() and _LEADS_IN.before(text, found.start(), 12)
            ):
                continue
            yield Mark(Reference(kind, found[2]), found.start(), found.end(2))
            for more in _NUMBER.finditer(text, *found.span(3)) if is_plural else ():
                if more[0][0].isdigit() == found[2][0].isdigit():
                    yield Mark(Reference(kind, more[0]), *more.span())


def _targets(kind: str, units: Sequence[Unit], is_latex: bool) -> set[Number]:
    """The numbers that a reference of this kind may name."""
    if kind in ("section", "appendix"):
        numbers = {
            unit.number for unit in units if unit.kind in ("section", "chapter", "appendix", "article")
        }
        if kind == "section" and not any(unit.kind == "section" for unit in units):
            return set()
        if kind == "appendix" and not is_latex and not any(unit.kind == kind for unit in units):
            return set()
        # A heading "4.2" implies a section 4.
        return {number[:length] for number in numbers for length in range(1, len(number) + 1)} | (
            numbers & {()}
        )
    numbers = {unit.number for unit in units if unit.kind == kind}
    if is_latex and kind in ("figure", "table") and any(len(number) > 1 for number in numbers):
        # Some classes with chapters number straight through.
        numbers |= {(count + 1,) for count in range(sum(unit.kind == kind for unit in units))}
    return numbers


def _is_ours(number: Number, kind: str, targets: Set[Number], is_latex: bool) -> bool:
    """Whether the unit would be in this document if it existed. A book in Markdown is many documents."""
    first = number[0]
    firsts = {each[0] for each in targets if isinstance(each[0], type(first))}
    if isinstance(first, str):
        # Supplements ("Table S1") and appendices are often files of their own.
        return first in firsts or (bool(firsts) and kind in ("section", "appendix") and first != "S")
    if kind == "appendix" or (first >= _FAR and first - 1 not in firsts):
        return False
    if is_latex or not targets:
        return is_latex or len(number) == 1
    siblings = [each[-1] for each in targets if each[:-1] == number[:-1] and isinstance(each[-1], int)]
    if kind in FLOATS | STATEMENTS:
        is_flat = all(len(each) == 1 for each in targets)
        return (bool(siblings) or is_flat) and 1 in (siblings or firsts)
    return first in firsts or {1, 2} <= firsts


def _may_be_an_item(number: Number, targets: Set[Number], listed: Set[Number]) -> bool:
    return any(
        number[:length] in listed and (*number[:length], 1) not in targets for length in range(1, len(number))
    )


def _with_lists(manuscript: Manuscript) -> set[Number]:
    """The sections that hold a numbered list: "Section 4.2" may be its second item."""
    found: set[Number] = set()
    current: Number = ()
    for seen in manuscript.read(from_source(typed_units), facts("item")):
        if isinstance(seen.value, Unit):
            current = seen.value.number if seen.value.kind == "section" else current
        elif isinstance(seen.value, Fact) and seen.value.name:
            found.add(current)
    return found


def dangling(manuscript: Manuscript, kinds: Set[str]) -> Iterator[Verdict]:
    """The references to units of these kinds that the document lacks."""
    references = [seen for seen in manuscript.read(from_blocks(gather)) if seen.value.kind in kinds]
    is_latex = manuscript.format == "latex"
    if not references or (is_latex and (manuscript.unread or not manuscript.whole)):
        return
    units = [unit for unit, _ in numbered_units(manuscript)]
    by_kind = {kind: _targets(kind, units, is_latex) for kind in {seen.value.kind for seen in references}}
    # A Japanese paper calls its sections 章.
    sections = set() if by_kind.get("chapter", True) else _targets("section", units, is_latex)
    has_captions = any(unit.kind in ("figure", "table") for unit in units)
    listed = _with_lists(manuscript) if "section" in by_kind and not is_latex else set()
    for seen in references:
        kind, written, japanese = seen.value
        targets = by_kind[kind] or (sections if japanese and kind == "chapter" else set())
        if () in targets or not (targets or (has_captions and kind in ("figure", "table"))):
            continue
        readings = _readings(written, kind)
        if any(set(reading) <= targets for reading in readings):
            continue
        number = readings[0][0]
        # 第2節 counts within its chapter.
        if japanese and kind == "section" and any(each[-1:] == number for each in targets):
            continue
        is_item = kind == "section" and _may_be_an_item(number, targets, listed)
        if not is_item and _is_ours(number, kind, targets, is_latex):
            yield _verdict(seen, number, targets)


def _readings(written: str, kind: str) -> list[list[Number]]:
    """The ways to read it: "2-4" is one number, or the ends of a range; "I" is one, or a letter."""
    return [
        [parse_number(written, letters=kind == "appendix")],
        [parse_number(written, letters=True)],
        [parse_number(end) for end in written.split("-")],
    ]


def _verdict(seen: Seen[Reference], number: Number, targets: Set[Number]) -> Verdict:
    kind, written, japanese = seen.value
    name = japanese or f"{kind.capitalize()} {written}"
    message, message_ja = f"This document has no {name}.", f"この文書に「{name}」はありません。"
    siblings = [each for each in targets if each[:-1] == number[:-1] and type(each[-1]) is type(number[-1])]
    if siblings and number > (last := max(siblings)) and not written[0].isalpha():
        end = spelt(last).replace(".", "-" if "-" in written else "の" if "の" in written else ".")
        message += f" The numbers end at {end}."
        message_ja += f"番号は{end}までです。"
    return Verdict(seen, say(message, message_ja))
