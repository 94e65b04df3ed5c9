from collections.abc import Iterator
from itertools import pairwise

from deskcheck.model import (
    RUNNING_TEXT,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    Passage,
    Rule,
    Trigger,
    Verdict,
    from_source,
    say,
    sentences,
)
from deskcheck_rules.common.authorship import is_own_typing
from deskcheck_rules.common.minority import Use, min_count, slips_or_two_ways
from deskcheck_rules.common.site_votes import over_site
from deskcheck_rules.consistency.notation_ja import breaks_a_rule, without_open_choices
from deskcheck_rules.sources import CHAFF

_ENDS = ".?!\"'”’)"
_GAP = LazyPattern(rf"(?<=[{_ENDS}]) {{1,2}}+(?=\S)")
_DOUBLE = LazyPattern(rf"  (?<=[{_ENDS}]  )\S")
_STOP = LazyPattern(r"[.?!][\"'”’)]*$")
_REWRITES = (
    (say("one space after a sentence", "文の後の空白一つ"), " "),
    (say("two spaces after a sentence", "文の後の空白二つ"), "  "),
)
_USES = {gap: Use("gap", form, _REWRITES) for form, gap in _REWRITES}


def gather(passage: Passage) -> Iterator[Mark[Use]]:
    for mapped in passage.blocks:
        block = mapped.block
        for first, second in pairwise(sentences(block)) if block.kind in RUNNING_TEXT else ():
            if first.end < second.start and _STOP.before(block.text, first.end, 4):
                gap = _GAP.match(passage.source, mapped.source_span(first.end, second.start)[0])
                if gap and first.language == "en" and is_own_typing(block, second.start, second.start + 1):
                    yield Mark(_USES[gap[0]], *gap.span())


def doubles(passage: Passage) -> Iterator[Mark[Use]]:
    """Most texts have none, and then no sentence needs counting."""
    if _DOUBLE.search(passage.source):
        yield from (mark for mark in gather(passage) if mark.end - mark.start == 2)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    # With markup, the reader of the output cannot tell.
    if (context.in_full or not manuscript.format.has_markup) and manuscript.read(from_source(doubles)):
        uses = manuscript.read(from_source(gather))
        uses = uses if context.in_full else without_open_choices(uses, breaks_a_rule)
        yield from slips_or_two_ways(uses, context.options, raw=True)


RULE = Rule(
    id="sentence-spacing-consistency",
    summary="Some sentences have one space after them, and some have two.",
    why="LaTeX and Markdown print both alike, but the mix shows in plain text, in the source and in a diff.",
    how_to_fix="Type as many spaces as you do elsewhere.",
    leaves_alone=(
        "A sentence that ends its line, three or more spaces, tables and block quotes. By default, it reports only in"
        " plain text, and only where the rarer way has at most one place in sixteen."
    ),
    sources=(CHAFF,),
    severity="info",
    earned_in=(),
    habit="rule",
    options=(min_count(1, 1, 3),),
    checks=(over_site(judge),),
    trigger=Trigger(text=tuple(f"{end}  " for end in _ENDS)),
    slow=True,
    examples=(
        Example(
            "It rained. The river rose.⟦  ⟧The dam held. We slept.",
            suggested="It rained. The river rose. The dam held. We slept.",
        ),
        Example("It rained.  Dr. Lee came.  The dam held.⟦ ⟧We slept."),
        Example("It rained. The river rose. The dam held.  \nWe slept."),
    ),
)
