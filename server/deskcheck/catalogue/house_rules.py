"""Makes a `Rule` of a house rule, so that it runs, is silenced and is explained like any other."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial

from deskcheck.catalogue.house_detectors import Hit, hits, listed_matches, sieve_of
from deskcheck.catalogue.house_lists import Sieve
from deskcheck.model import (
    Block,
    Context,
    Finding,
    Fix,
    HouseRule,
    Manuscript,
    Mark,
    Message,
    OnBlock,
    OnManuscript,
    Rule,
    Source,
    Verdict,
    from_blocks,
    in_sections,
    is_marked,
    ja,
    quotation_at,
    replace,
    reword,
    say,
    section_matches,
    sentence_at,
)

GROUP = "house"


@lru_cache(maxsize=4096)
def as_rule(house: HouseRule) -> Rule:
    check = OnManuscript(partial(_judge, house)) if house.scope.section else OnBlock(partial(_check, house))
    if house.detector and house.detector.patterns and not house.scope.section:
        check = OnBlock(partial(_check_sifted, house, cache(partial(sieve_of, house.detector.patterns))))
    is_live = house.status != "revoked"
    return Rule(
        id=house.id,
        summary=house.statement,
        why=house.why or house.statement,
        how_to_fix=house.how_to_fix or house.statement,
        leaves_alone="Code." if house.scope.quoted else "Words in quotation marks, block quotes and code.",
        sources=(Source(house.authority),),
        examples=(),
        checks=(check,) if is_live and house.detector else (),
        severity=house.severity,
        level_severities=house.level_severities,
        on_by_default=is_live,
        languages=("en", "ja", "other"),
        house=house,
    )


def violations(house: HouseRule, block: Block) -> list[Hit]:
    """Whatever the kind of block and its section."""
    found = hits(house.detector, block, house.replacement) if house.detector else []
    found = [hit for hit in found if _is_wrong(house, block, hit)]
    if language := house.scope.language:
        found = [hit for hit in found if sentence_at(block, hit.start).language == language]
    if not found or house.require is None or not (required := hits(house.require, block)):
        return found
    if house.within == "paragraph":
        return []
    excused = {sentence_at(block, hit.start).start for hit in required}
    return [hit for hit in found if sentence_at(block, hit.start).start not in excused]


def _is_wrong(house: HouseRule, block: Block, hit: Hit) -> bool:
    written = block.text[hit.start : hit.end]
    if written == hit.replacement or is_marked(block, hit.start, hit.end, *house.scope.outside):
        return False
    if house.exceptions and any(listed_matches(house.exceptions, written.strip())):
        return False
    return house.scope.quoted or _is_used(block, hit)


def _is_used(block: Block, hit: Hit) -> bool:
    quotation = quotation_at(block, hit.start, hit.end)
    # A match that takes in the opening mark is about the marks.
    is_mentioned = quotation is not None and (quotation.start < hit.start or block.text[hit.start].isalnum())
    return not is_mentioned and not is_marked(block, hit.start, hit.end, "strike")


def _covers(places: tuple[str, ...], block: Block, in_quotes: bool) -> bool:
    here: set[str] = {block.kind, *block.within}
    wanted = {place for place in places if not place.startswith("~")}
    # These hold other people's words, so a rule must ask for them.
    foreign = {"bibliography"} if in_quotes else {"quote", "bibliography"}
    if (here & foreign) - wanted or any(f"~{place}" in places for place in here):
        return False
    return not wanted or not wanted.isdisjoint(here)


def _check_sifted(
    house: HouseRule, sieve: Callable[[], Sieve], block: Block, context: Context
) -> Iterable[Finding]:
    """An import may bring hundreds of rules, so one that has nothing to say must cost next to nothing."""
    return _check(house, block) if sieve().may_match(block.text) else ()


def _check(house: HouseRule, block: Block, context: Context | None = None) -> Iterator[Finding]:
    if (house.scope.block or block.within) and not _covers(house.scope.block, block, house.scope.quoted):
        return
    for hit in violations(house, block):
        written = " ".join(block.text[hit.start : hit.end].split())
        message = _message(house, written, hit)
        if hit.note:
            message = say(f"{message} {hit.note}", f"{ja(message)} {hit.note}")
        uses = () if hit.replacement is None else (hit.replacement, *hit.others)
        fixes = tuple(_fix(house, block, hit, use) for use in uses)
        yield Finding(hit.start, hit.end, message, fixes)


def _message(house: HouseRule, written: str, hit: Hit) -> Message:
    if house.template:
        values = {"matched": written, "preferred": " / ".join((hit.replacement or "…", *hit.others))}
        english, japanese = (
            re.sub(r"\{(matched|preferred)\}", lambda slot: values[slot[1]], template)
            for template in (house.template, ja(house.template))
        )
        return say(english, japanese)
    return say(
        f"“{written}”: {house.statement} ({house.authority})",
        f"「{written}」: {ja(house.statement)}（{ja(house.authority)}）",
    )


def _fix(house: HouseRule, block: Block, hit: Hit, text: str) -> Fix:
    start, end, fits = hit.start, hit.end, hit.fits and house.safe
    # What `--fix` writes from a list of patterns is to the letter what the list says.
    is_literal = house.safe and house.detector and house.detector.patterns
    # A replacement with capitals is a spelling, and so is one that only changes the case.
    written = block.text[start:end]
    if (
        is_literal
        or text != text.lower()
        or text == written.lower()
        or (text and written.isupper() and _has_capitals(house))
    ):
        return replace(start, end, text, safe=fits)
    return reword(block, start, end, text, safe=fits)


def _has_capitals(house: HouseRule) -> bool:
    """Then capitals in the text are the word's own, and not emphasis for the replacement to keep."""
    detector = house.detector
    return bool(
        detector
        and (detector.pattern or detector.patterns or any(word.isupper() for word, _ in detector.words))
    )


def _gather(block: Block, house: HouseRule) -> Iterator[Mark[tuple[Message, str | None, bool]]]:
    for start, end, message, fixes in _check(house, block):
        edits = fixes[0].edits if fixes else ()
        text = next((edit.text for edit in edits if edit.start <= start < edit.end), None)
        # A verdict's fix cannot reach the article or the space beside it.
        is_whole = [edit[:2] for edit in edits] == [(start, end)]
        yield Mark((message, text, is_whole and fixes[0].safe), start, end)


def _judge(house: HouseRule, manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    for seen, headings in in_sections(manuscript, from_blocks(_gather, house)):
        if section_matches(house.scope.section, headings):
            message, text, safe = seen.value
            yield Verdict(seen, message, text if safe else None, () if safe or text is None else (text,))
