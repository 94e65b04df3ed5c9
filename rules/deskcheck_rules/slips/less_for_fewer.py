from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    Finding,
    OnBlock,
    Rule,
    Trigger,
    entry_of,
    listed_tag,
    reword,
    say,
    word_set,
)
from deskcheck_rules.common.neighbours import is_own_english, occurrences, words_after, words_before
from deskcheck_rules.common.word_forms import plural_of, singular_of, tag_of
from deskcheck_rules.sources import CHAFF

_LESS = word_set("less")
# Plural in form, but amounts; or what an account subtracts: "income less taxes".
_AMOUNTS = word_set(
    "taxes expenses costs fees earnings proceeds deductions discounts returns amounts resources funds savings"
)
# "Less" cannot grade these, so it counts the noun.
_UNGRADED = word_set("false new total trainable training moving")
_ALSO_VERBS = word_set("calls runs uses requests reads writes updates moves tries passes turns checks")
_VERB_FOLLOWS = word_set("the a an it them us you")


def _is_only_a_noun(word: str) -> bool:
    """Before one that is an adjective too, "less" may grade it: "less abstract terms"."""
    return bool(plural_of(word)) and "JJ" not in entry_of(word).tags


def check(block: Block, context: Context) -> Iterator[Finding]:
    for _, start, end in occurrences(block, _LESS):
        following = words_after(block, end, 3)
        if following[0] in _UNGRADED or (_is_only_a_noun(following[0]) and singular_of(following[1])):
            following = following[1:]
        noun, after = following[:2]
        before = words_before(block, start, 2)
        # After a verb or a preposition, "less calls" has no second verb.
        is_object = tag_of(before[0]).startswith(("VB", "IN")) and tag_of(noun) == "VBZ"
        if (
            not (singular_of(noun) or (is_object and noun in _ALSO_VERBS))
            or noun in _AMOUNTS
            or after in _VERB_FOLLOWS
        ):
            continue
        # "less systems work", "more or less results in"
        modifies = plural_of(after) and listed_tag(f"{after}s") != "VBZ" and noun in ("systems", "operations")
        if modifies or before == ["or", "more"] or before[0] == "the":
            continue
        # "ten or less results in"
        if not (before[0] == "or" and after in ("in", "to")) and is_own_english(block, start, end):
            fix = reword(block, start, end, "fewer", safe=False)
            yield Finding(
                start,
                end,
                say(
                    f"“{noun}” can be counted; write “fewer”.",
                    f"「{noun}」は数えられる名詞です。「fewer」にしてください。",
                ),
                (fix,),
            )


RULE = Rule(
    id="less-for-fewer",
    summary="*Less* stands before a plural noun.",
    why="Edited English keeps *less* for amounts, and uses *fewer* for things that are counted.",
    how_to_fix="Write *fewer*.",
    leaves_alone="*Less* before an adjective, *less than*, *more or less*, and nouns such as *data* and *physics*.",
    sources=(CHAFF,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    checks=(OnBlock(check),),
    trigger=Trigger(words=_LESS),
    examples=(
        Example("The new pump has ⟦less⟧ parts and needs ⟦less⟧ test cases."),
        Example("It needs less data, less costly parts and less than ten minutes."),
        Example("We use less abstract terms and less standard parts, which take less resources."),
        Example("That more or less results in a draw."),
    ),
)
