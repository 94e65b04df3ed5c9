from collections.abc import Iterator, Sequence

from deskcheck.model import Change, Context, Example, OnRewording, Rewording, Rule, say
from deskcheck_rules.guard.comparing import Item, pair_off, read, unmatched
from deskcheck_rules.guard.reporting import report
from deskcheck_rules.guard.swaps import swapped
from deskcheck_rules.sources import GRASSHOFF


def _value(item: Item) -> str:
    return item.key.partition(" ")[0]


def _unit(item: Item) -> str:
    return item.key.partition(" ")[2]


def _shares_unit(bare: Item, other: Item, beside: Sequence[Item]) -> bool:
    """Whether a number goes without a unit because its neighbour has it: "from 5 to 9 ms"."""
    return not _unit(bare) and any(
        each.block is bare.block and abs(each.start - bare.start) < 40 and _unit(each) == _unit(other)
        for each in beside
    )


def _check(rewording: Rewording, context: Context) -> Iterator[Change]:
    # Its tables are not needed until the guard runs.
    from deskcheck_rules.guard.values import values

    old, new = read(rewording, values)
    same_value, lost, added = pair_off(*unmatched(old, new), _value)
    altered = [
        (before, after)
        for before, after in same_value
        if "weak" not in (before.weight, after.weight)
        and not (_shares_unit(before, after, old) or _shares_unit(after, before, new))
    ]
    lost, added = ([item for item in side if item.weight == "firm"] for side in (lost, added))
    if not (lost or added or altered):
        altered += swapped(old, new, by_clause=True)
    return report(rewording, say("A number", "数値"), lost, added, altered)


RULE = Rule(
    id="guard/numbers",
    summary=say(
        "A rewording lost, added or changed a number or its unit.",
        "書き換えで、数値や単位が増減したか、変わっています。",
    ),
    why=say(
        "A wrong number reads as well as the right one, so nobody notices it.",
        "誤った数値も正しい数値と同じように読めてしまうため、誰も気づきません。",
    ),
    how_to_fix=say(
        "Restore the value. If you meant the change, allow this measure.",
        "数値を元に戻してください。意図した変更なら、この項目を許可してください。",
    ),
    leaves_alone=(
        "Other spellings of a number or a unit (1,000 and *one thousand*, 50% and *50 percent*), and words such "
        "as *one* and *first*, which come and go with the phrasing. It converts no units."
    ),
    sources=(GRASSHOFF,),
    severity="error",
    languages=("en", "ja", "other"),
    checks=(OnRewording(_check),),
    examples=(
        Example("The rod is ⟦12 cm⟧ long.", before="The rod is 12 mm long."),
        Example("Steel took ⟦9 s⟧ and brass took ⟦4 s⟧.", before="Steel took 4 s and brass took 9 s."),
        Example("試料を⟦30⟧個調べた。", before="試料を20個調べた。"),
        Example("Of one thousand seals, 50 percent leaked.", before="50% of 1,000 seals leaked."),
        Example("費用は1万2000円だった。", before="費用は１２，０００円だった。"),
    ),
)
