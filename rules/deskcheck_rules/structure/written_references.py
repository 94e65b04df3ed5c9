"""References whose number is typed out ("see Section 4.2"), other than those into another work."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import (
    CITATION,
    CODE,
    UNKNOWN,
    URL,
    Block,
    LazyPattern,
    Mark,
    folded,
    from_blocks,
    is_marked,
    is_own_wording,
    sentence_at,
)
from deskcheck_rules.structure import units_ja
from deskcheck_rules.structure.markup import links_away
from deskcheck_rules.structure.numbered_units import (
    run_in_articles,
    typed_unit,
)
from deskcheck_rules.structure.unit_names import (
    NAME,
    NUMBER,
    kind_of,
)

_STEMS = (
    *("sec", "fig", "tab", "§", "ch.", "chap", "appendi", "annex", "clause", "article", "listing", "alg"),
    *("theorem", "thm", "lemma", "corollary", "proposition", "definition"),
)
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
# A remark on a work that has just been cited in full: "Ito (2019, Soil 4, 12) (dry, from Table 6)".
_REMARK_ON_A_WORK = LazyPattern(r"\((?:19|20)\d\d[a-z]?, [^()]{1,100}\) \([^()]{0,40}$")
# A capitalised word inside a sentence makes it part of a name: "Unicode Table 3".
_NAME_BEFORE = LazyPattern(r"[a-z,] (?:[A-Z][\w.]*,? )+$")
# What is said of papers at large: "In trials, the groups are usually described in Table 1".
_AS_A_RULE = LazyPattern(
    r"(?i)\b(?:often|usually|typically|commonly|customarily|conventionally|traditionally) "
    r"(?:\w+ed|shown|given|found|known|appears?) (?:in|as) (?:an? |the )?$"
    r"|\b(?:so-called|typical|every) $"
)
_SAME_WORK = LazyPattern(r"[,;]? (?:and|or) |, ")


class Reference(NamedTuple):
    kind: str
    written: str
    # The whole of a Japanese reference, such as 第3章.
    japanese: str = ""


def _is_elsewhere(block: Block, start: int, end: int) -> bool:
    text = block.text
    if links_away(block, start, end) or _WORK_AFTER.match(text, end) or _WORK_BEFORE.before(text, start, 60):
        return True
    if _REMARK_ON_A_WORK.before(text, start, 160) or _AS_A_RULE.before(text, start, 60):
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


def _runs(text: str) -> list[list[re.Match[str]]]:
    """In "Section 2, Table 1 of [3]" a whole run belongs to the other work."""
    runs: list[list[re.Match[str]]] = []
    for found in _REFERENCE.finditer(text):
        if runs and _SAME_WORK.fullmatch(text, runs[-1][-1].end(), found.start()):
            runs[-1].append(found)
        else:
            runs.append([found])
    return runs


def _in_english(block: Block) -> Iterator[Mark[Reference]]:
    text = block.text
    labels = {label.start for label in (block.memo(typed_unit), *block.memo(run_in_articles)) if label}
    for run in _runs(text):
        if _is_elsewhere(block, run[0].start(), run[-1].end()):
            continue
        for found in run:
            is_label = found.start(2) in labels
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


def _gather(block: Block) -> Iterator[Mark[Reference]]:
    if block.kind in ("metadata", "alt"):
        return
    if block.japanese_characters:
        yield from _in_japanese(block)
    if _BEFORE_NUMBER.search(block.text) and any(map(folded(block).__contains__, _STEMS)):
        yield from _in_english(block)


WRITTEN_REFERENCES = from_blocks(_gather)
