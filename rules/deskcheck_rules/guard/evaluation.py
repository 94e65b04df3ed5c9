from collections.abc import Iterator

from deskcheck.model import Block, Change, Context, Example, OnRewording, Rewording, Rule, say
from deskcheck_rules.guard.comparing import Item, read
from deskcheck_rules.guard.reporting import report
from deskcheck_rules.guard.vocabulary import listed, newly_used
from deskcheck_rules.sources import GRASSHOFF


def _evaluations(block: Block) -> list[Item]:
    return [item for item in listed("evaluation", block) if item.key != "neutral"]


def _check(rewording: Rewording, context: Context) -> Iterator[Change]:
    added = newly_used(*read(rewording, _evaluations), rewording.old)
    return report(rewording, say("Praise or emphasis", "評価や強調の語"), [], added)


RULE = Rule(
    id="guard/evaluation",
    summary=say(
        "A rewording added praise or an intensifier.", "書き換えで、称賛や強調の語が加わっています。"
    ),
    why=say(
        "The author decides how strong a claim is. Whoever rewords it should not grade it.",
        "主張の強さを決めるのは著者です。書き換える側が評価を加えるべきではありません。",
    ),
    how_to_fix=say("Delete the word.", "その語を削除してください。"),
    leaves_alone="Praise that was there before, also in another word of the same force, and quoted words.",
    sources=(GRASSHOFF,),
    severity="error",
    languages=("en", "ja", "other"),
    checks=(OnRewording(_check),),
    examples=(
        Example("This ⟦remarkable⟧ pump lifts sand.", before="This pump lifts sand."),
        Example("このポンプは⟦非常に⟧静かだ。", before="このポンプは静かだ。"),
        Example("The pump is extremely quiet.", before="The pump is very quiet."),
    ),
)
