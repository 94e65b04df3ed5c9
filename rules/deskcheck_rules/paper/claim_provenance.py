from bisect import bisect_right
from collections.abc import Iterator
from re import Match
from typing import NamedTuple

from deskcheck.model import (
    CITATION,
    FUNCTION_WORDS,
    REFERENCE,
    URL,
    Block,
    Context,
    Example,
    FootnoteDefinitionFact,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Passage,
    Rule,
    Sentence,
    Trigger,
    Verdict,
    body_blocks,
    body_sentences,
    from_source,
    is_marked,
    is_own_wording,
    names_a_source,
    read_body,
    say,
    word_set,
)
from deskcheck_rules.paper.numbers import numbers_in
from deskcheck_rules.sources import PAPERLINT

_DIGIT = LazyPattern(r"\d")
_OWNER = LazyPattern(
    rf"[{CITATION}{REFERENCE}{URL}]|§ ?\d|\[\d[\d, –-]*\]|\bet al\b|\b[nN] ?= ?\d"
    r"|\b(?:[Ww]e|[Oo]urs?|us|advertises|claims)\b"
    r"|\b(?:(?:[Ss]ection|[Tt]able|[Ff]igure|Algorithm|Listing)s?|Appendix|(?:Figs?|Secs?|Tab|App)\.) ?"
    r"(?:\d|[A-Z]\b|[IVX]+\b)"
)
_SAMPLE_SIZE = LazyPattern(r"\b[nN]\s*(?:\{=\}|=)\s*\d")
_COUNT = LazyPattern(r"[\d,]+")
_NOUN_PHRASE = LazyPattern(r"(?: [A-Za-z][\w-]*){1,3}")
_IRREGULAR_PLURALS = word_set("people children men women mice criteria phenomena corpora")


class Claim(NamedTuple):
    number: str
    # Its Markdown footnotes, which are defined elsewhere.
    footnotes: tuple[str, ...]


def gather(passage: Passage) -> Iterator[Mark[Claim]]:
    if not _DIGIT.search(passage.source):
        return
    notes = [mapped for mapped in passage.blocks if mapped.block.kind == "footnote"]
    notes.sort(key=lambda note: note.start)
    for mapped in body_blocks(passage):
        block = mapped.block
        for sentence in body_sentences(block):
            numbers = _figures(block, sentence) if sentence.language == "en" else []
            if not numbers or _has_owner(block, sentence) or any(map(_counts_things, numbers)):
                continue
            marks = [
                i
                for i in block.inlines_at(sentence.start, sentence.end, "footnote")
                if sentence.start < i.start <= sentence.end
            ]
            start, end = mapped.source_span(sentence.start, sentence.end)
            # A footnote that is written in place stands within its sentence, or is the next after it.
            first = bisect_right(notes, start, key=lambda note: note.start)
            own = notes[first : first + sum(not mark.value for mark in marks)]
            if not any(names_a_source(note.block) for note in own):
                yield Mark(Claim(numbers[0][0], tuple(m.value for m in marks if m.value)), start, end)


def citing_footnotes(passage: Passage) -> list[Mark[str]]:
    defined = passage.facts_of(FootnoteDefinitionFact)
    cites = defined and any(names_a_source(mapped.block) for mapped in passage.blocks)
    return [Mark(fact.name, start, end) for fact, start, end in defined] if cites else []


def _figures(block: Block, sentence: Sentence) -> list[Match[str]]:
    """A bare 0 or 1 is a constant, and a quotation has its own author."""
    numbers = numbers_in(block, sentence)
    return [each for each in numbers if each[0] not in ("0", "1") and is_own_wording(block, *each.span())]


def _has_owner(block: Block, sentence: Sentence) -> bool:
    formulas = (
        i.value
        for i in block.inlines_at(sentence.start, sentence.end, "math")
        if sentence.start <= i.start < sentence.end
    )
    return bool(
        _OWNER.search(sentence.text)
        or is_marked(block, sentence.start, sentence.end, "link")
        or any(map(_SAMPLE_SIZE.search, formulas))
    )


def _counts_things(number: Match[str]) -> bool:
    phrase = _NOUN_PHRASE.match(number.string, number.end()) if _COUNT.fullmatch(number[0]) else None
    for word in phrase[0].split() if phrase else ():
        if word in FUNCTION_WORDS:
            break
        if word in _IRREGULAR_PLURALS or (len(word) > 2 and word[-1] == "s" and word[-2] not in "su"):
            return True
    return False


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    citing = {seen.value for seen in manuscript.read(from_source(citing_footnotes))}
    for claim in read_body(manuscript, from_source(gather)):
        if citing.isdisjoint(claim.value.footnotes):
            yield Verdict(
                claim,
                say(
                    f"This sentence does not say whose figure “{claim.value.number}” is. "
                    "Cite its source, refer to the table, or say that you measured it.",
                    f"「{claim.value.number}」が誰の数値かを示していません。出典を引用するか、表を参照するか、"
                    "自分で測定したと書いてください。",
                ),
            )


RULE = Rule(
    id="tex/claim-provenance",
    summary="A sentence gives a number without saying whose it is.",
    why="A reviewer cannot tell a result of yours from a quoted one, or from a guess.",
    how_to_fix="Add a citation, a reference to the table or section, or *we measured*.",
    leaves_alone=(
        "A sentence with a citation, a link, a footnote that has one, a cross-reference, *we*, *our*, *us*, "
        "*claims*, *advertises*, a sample size (*n = 40*) or a count of things (*40 probes*). Years, names "
        "(*Python 3.12*, *GPT-4*, *line 4*), the level of a confidence interval, a bare 0 or 1, "
        "quotations and formulas are left alone. "
        "Only the [body](../../register.md) is read."
        " Unlike paperlint, it takes *version 3*, and a name that opens the sentence, for no measurement."
    ),
    sources=(PAPERLINT,),
    severity="warning",
    on_by_default=False,
    default_note="Part of `paperlint:writing`. It does not see an owner named in the sentence before.",
    checks=(OnManuscript(judge),),
    trigger=Trigger(prose=("0",)),
    examples=(
        Example("The probes are cheap. ⟦Drift reaches 12% by autumn.⟧"),
        Example("We measured a drift of 12% by autumn. Drift reaches 15% in Table 2."),
        Example("The ridge has held 40 probes since 2019. They run Python 3.12."),
        Example("Drift reaches 12\\% by autumn.\\footnote{See \\cite{ridge}.}", format="latex"),
    ),
)
