from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    Rule,
    Trigger,
    Verdict,
    from_blocks,
    say,
)
from deskcheck_rules.common.authorship import is_own_notation, is_unquoted_notation
from deskcheck_rules.common.letters_ja import JAPANESE_LETTER
from deskcheck_rules.common.minority import Use, min_count, slips_or_two_ways
from deskcheck_rules.common.site_votes import over_site
from deskcheck_rules.common.voice_ja import is_cited
from deskcheck_rules.consistency.notation_ja import is_stray, speaks_of_width, without_open_choices
from deskcheck_rules.sources import CHAFF

_MARKS = LazyPattern("[!?！？]++")
# An operator or a query goes on, or the mark itself is the subject.
_NOTATION = LazyPattern(r"[!?]++(?:[=.:\[A-Za-z]|[をはが]|マーク|演算子)")
_PARTICLE = LazyPattern("[をはがやと]")


def _uses(wide: str, narrow: str) -> dict[str, Use]:
    rewrites = (
        (say(f"a full-width “{wide}”", f"全角の「{wide}」"), wide),
        (say(f"a half-width “{narrow}”", f"半角の「{narrow}」"), narrow),
    )
    return {mark: Use(wide, form, rewrites) for form, mark in rewrites}


_USES = _uses("！", "!") | _uses("？", "?")


def gather(block: Block, in_full: bool) -> Iterator[Mark[Use]]:
    text = block.text
    for marks in _MARKS.finditer(text) if block.japanese_characters else ():
        start, end = marks.span()
        ends_japanese = start and (JAPANESE_LETTER.match(text, start - 1) or text[start - 1] in "」』）")
        ends_word = start and text[start - 1].isalnum() and JAPANESE_LETTER.match(text, end)
        if not (ends_japanese or ends_word) or not is_own_notation(block, start, end):
            continue
        if _NOTATION.match(text, start) and (ends_word or _PARTICLE.match(text, start - 1)):
            continue
        # A pair is often set in half width so as to fill one square.
        if in_full or (
            end - start == 1
            and is_unquoted_notation(block, start, end)
            and not (is_cited(block, start, end) or block.memo(speaks_of_width))
        ):
            yield from (Mark(_USES[text[at]], at, at + 1) for at in range(start, end))


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    uses = manuscript.read(from_blocks(gather, context.in_full))
    return slips_or_two_ways(
        uses if context.in_full else without_open_choices(uses, is_stray), context.options
    )


RULE = Rule(
    id="exclamation-width-consistency",
    summary=say(
        "Japanese sentences have ！ or ？ in both full and half width.",
        "感嘆符や疑問符の全角と半角が混在しています。",
    ),
    why=say(
        "The two widths differ in shape and spacing, so a mix catches the eye.",
        "全角と半角では字形も字間も違うため、混ざると目立ちます。",
    ),
    how_to_fix=say("Use the width that you use elsewhere.", "ほかの箇所と同じ幅にしてください。"),
    leaves_alone=(
        "Marks in English, code and addresses. The two marks are counted apart. By default also: quotations, links, "
        "pairs such as !?, and a text that has no clear habit."
    ),
    sources=(CHAFF,),
    severity="info",
    earned_in=(),
    languages=("ja",),
    options=(min_count(1, 1, 3),),
    checks=(over_site(judge),),
    trigger=Trigger(prose=("！", "？")),
    examples=(
        Example(
            "潮は引いたか？　風はやんだか⟦?⟧　船は出せるか？",
            suggested="潮は引いたか？　風はやんだか？　船は出せるか？",
        ),
        Example("潮は引いたか？　風はやんだか？　船を出せ!"),
        Example("潮は引いたか？　風はやんだか？\n\nIs the boat ready?"),
    ),
)
