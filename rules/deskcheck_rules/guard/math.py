from collections.abc import Iterator

from deskcheck.model import Block, Change, Context, Example, OnRewording, Rewording, Rule, say, words
from deskcheck_rules.guard.comparing import Item, fillers, read, unmatched
from deskcheck_rules.guard.formulas import SIGNS, as_plain_number, normal_form
from deskcheck_rules.guard.reporting import report
from deskcheck_rules.guard.swaps import swapped
from deskcheck_rules.sources import GRASSHOFF


def _formulas(block: Block) -> Iterator[Item]:
    for inline in block.inlines_of("math", "display"):
        is_unit = inline.value in SIGNS and block.text[: inline.start].rstrip()[-1:].isdigit()
        if as_plain_number(inline.value) is None and not is_unit:
            yield Item(normal_form(inline.value), block, inline.start, inline.end)
    # "n" may stand for "$n$".
    for word in words(block):
        if len(word.text) == 1 and word.text not in "aAI":
            yield Item(word.text, block, word.start, word.end, "weak")


def _check(rewording: Rewording, context: Context) -> Iterator[Change]:
    old, new = read(rewording, _formulas)
    lost, added = ([each for each in side if each.weight == "firm"] for side in unmatched(old, new))
    if not (lost and added):
        lost = [each for each in lost if not _is_repetition(each, new, rewording.new)]
        added = [each for each in added if not _is_repetition(each, old, rewording.old)]
    return report(rewording, say("A formula", "数式"), lost, added, swapped(old, new))


def _is_repetition(item: Item, others: list[Item], text: tuple[Block, ...]) -> bool:
    """A reworded sentence may name a symbol once more or once less."""
    is_symbol = item.key.count(" ") < 3 and any(each.key == item.key for each in others)
    return is_symbol and all(filler in (("it",), ("its",)) for filler in fillers(item, text))


RULE = Rule(
    id="guard/math",
    summary=say(
        "A rewording lost, added or changed a formula.", "書き換えで、数式が増減したか、変わっています。"
    ),
    why=say(
        "One changed sign or index makes another claim, and is easy to miss among reworded sentences.",
        "符号や添字が一つ違えば別の主張になりますが、書き換えた文の中では見落としがちです。",
    ),
    how_to_fix=say(
        "Restore the formula. If you meant the change, allow this measure.",
        "数式を元に戻してください。意図した変更なら、この項目を許可してください。",
    ),
    leaves_alone=r"Spacing, needless braces, `\le` for `\leq`, and a formula that is only a number.",
    sources=(GRASSHOFF,),
    severity="error",
    languages=("en", "ja", "other"),
    checks=(OnRewording(_check),),
    examples=(
        Example("We assume ⟦$x < 1$⟧.", before=r"We assume $x \le 1$.", format="latex"),
        Example(r"Let $x_{i}\leq1$ for 5 steps.", before=r"For $5$ steps, let $x_i \le 1$.", format="latex"),
    ),
)
