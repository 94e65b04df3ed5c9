from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    Finding,
    Grammar,
    OnBlock,
    PhraseList,
    Rule,
    keep_case,
    replace,
    say,
)
from deskcheck_rules.common.grammar import flag_slips
from deskcheck_rules.common.neighbours import is_own_english
from deskcheck_rules.common.second_readings import unless_a_term
from deskcheck_rules.sources import CHAFF

_EXPRESSIONS = PhraseList(__file__)


def check(block: Block, context: Context) -> Iterator[Finding]:
    for start, end, twin in _in_expressions(block):
        written = block.text[start:end]
        if is_own_english(block, start, end) and not written.isupper():
            right = keep_case(written, twin)
            message = say(
                f"“{written}” does not fit here; did you mean “{right}”?",
                f"「{written}」はここに合いません。「{right}」の誤りではありませんか。",
            )
            yield Finding(start, end, message, (replace(start, end, right, safe=False),))


def _in_expressions(block: Block) -> Iterator[tuple[int, int, str]]:
    """Only the words that differ are reported."""
    for start, end, phrase in _EXPRESSIONS.find(block):
        wrong, right = phrase.text.split(), phrase.use[0].split()
        same = _shared(wrong, right)
        same_at_end = _shared(wrong[::-1], right[::-1])
        start += sum(len(word) + 1 for word in wrong[:same])
        end -= sum(len(word) + 1 for word in wrong[len(wrong) - same_at_end :])
        yield start, end, " ".join(right[same : len(right) - same_at_end])


def _shared(one: list[str], other: list[str]) -> int:
    """How many words the two start with in common."""
    return next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), 0)


RULE = Rule(
    id="homophone-slip",
    summary="A word stands where one that sounds like it is needed.",
    why="Both spellings are words, so a spell checker passes the wrong one.",
    how_to_fix="Write the twin.",
    leaves_alone=(
        "Places where either word could be right (*effect a change*, *if it is larger then we stop*). "
        "Unless the rule is asked for, *it's* before a plural that ends the phrase."
    ),
    sources=(CHAFF,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    checks=(
        OnBlock(check),
        unless_a_term(
            flag_slips(Grammar(__file__), say("“{}” does not fit here", "「{}」はここに合いません"))
        ),
    ),
    examples=(
        Example("⟦Its⟧ a pump with ⟦it's⟧ own motor, and it is quieter ⟦then⟧ the old one."),
        Example("⟦Their⟧ is no ⟦affect⟧, though it could ⟦of⟧ been ⟦to⟧ small to see."),
        Example("If it is larger then we stop. It could of course effect a change in their being there."),
    ),
)
