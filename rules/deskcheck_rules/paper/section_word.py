from collections.abc import Iterator

from deskcheck.model import (
    REFERENCE,
    Context,
    DefinitionFact,
    Example,
    Finding,
    Fix,
    LazyPattern,
    LinkFact,
    MappedBlock,
    OnSource,
    Passage,
    Rule,
    Trigger,
    is_marked,
    is_own_wording,
    replace,
    say,
)
from deskcheck_rules.sources import PAPERLINT

_MESSAGE = say("Write “{}” in place of the section sign.", "節の記号の代わりに「{}」と書いてください。")
_SIGN = LazyPattern("§§?")
_NUMBER = LazyPattern(rf"\s?(?:(?P<reference>{REFERENCE})|\d|[A-Z]\b|[IVX]+\b)")
_STATUTE = LazyPattern(r"\b(?:U\.?S\.?C|C\.?F\.?R|Code|Act)\.?,? ?$")
_WORD_BEFORE = LazyPattern(r"(?:[Ss]ections?|Secs?\.|[Aa]ppendix|[Cc]hapters?)\s?$")
_SPACES = LazyPattern(r"(?:\{\})?[ ~]*")
_IN_DEFINITION = LazyPattern(r"(?:§|\\S(?:\{\})?)(?:~|\\,| )?(?=\\ref\b)")


def check(passage: Passage, context: Context) -> Iterator[Finding]:
    for mapped in passage.blocks:
        block = mapped.block
        for sign in _SIGN.finditer(block.text) if "§" in block.text else ():
            start, end = sign.span()
            if (
                _STATUTE.before(block.text, start)
                or is_marked(block, start, end, "generated")
                or not is_own_wording(block, start, end)
            ):
                continue
            is_doubled = _WORD_BEFORE.before(block.text, start)
            word = "" if is_doubled else "Section" if len(sign[0]) == 1 else "Sections"
            message = (
                _MESSAGE.format(word)
                if word
                else say(
                    "The section sign repeats the word before it.", "節の記号が、直前の語と重複しています。"
                )
            )
            yield Finding(
                *mapped.source_span(start, end),
                message,
                _fixes(passage, mapped, start, end, word),
            )


def _fixes(passage: Passage, mapped: MappedBlock, start: int, end: int, word: str) -> tuple[Fix, ...]:
    text = mapped.block.text
    number, span = _NUMBER.match(text, end), mapped.editable_span(start, end)
    if number is None or span is None or (number["reference"] and _references_print_words(passage)):
        return ()
    is_spaced = text[end].isspace()
    lead = " " if text[start - 1 : start].isalnum() else ""
    gap = "" if is_spaced or not word else passage.format.tie or " "
    # TeX drops the space after \S, but would print it after the word.
    dropped = _SPACES.match(passage.source, span[1]) if not (is_spaced and word) else None
    return (replace(span[0], dropped.end() if dropped else span[1], lead + word + gap),)


def _references_print_words(passage: Passage) -> bool:
    """Quarto prints a word of its own before the number, and a wiki link prints a page's name."""
    return "crossref" in passage.fact_kinds or any(
        link.value.form == "wiki" for link in passage.facts_of(LinkFact)
    )


def check_definitions(passage: Passage, context: Context) -> Iterator[Finding]:
    for _, start, end in passage.facts_of(DefinitionFact):
        for sign in _IN_DEFINITION.finditer(passage.source, start, end):
            yield Finding(*sign.span(), _MESSAGE.format("Section"), (replace(*sign.span(), "Section~"),))


RULE = Rule(
    id="paper/section-word",
    summary="A section is referred to with the sign § and not with the word.",
    why="Many publishers spell the word out, and a paper that has both looks unedited.",
    how_to_fix="Write *Section*.",
    leaves_alone=(
        "Quotations, code, the note of a citation, and statutes (*17 U.S.C. § 107*). A macro that prints the "
        "sign is reported once, where it is defined."
    ),
    sources=(PAPERLINT,),
    severity="warning",
    on_by_default=False,
    default_note="Part of `paperlint:writing`.",
    checks=(OnSource(check), OnSource(check_definitions)),
    trigger=Trigger(prose=("§",), kinds=("definition",)),
    examples=(
        Example("See ⟦\\S⟧\\ref{roofs}.", fixed="See Section~\\ref{roofs}.", format="latex"),
        Example("See ⟦§⟧4 and ⟦§§⟧ 6–7.", fixed="See Section 4 and Sections 6–7.", format="markdown"),
        Example("Section 4 relies on 17 U.S.C. § 107."),
    ),
)
