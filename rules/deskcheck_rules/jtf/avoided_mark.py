from collections.abc import Iterator

from deskcheck.model import Block, Context, Example, Finding, LazyPattern, OnBlock, Rule, Trigger, say
from deskcheck_rules.jtf.points import (
    DEFAULT_NOTE,
    JAPANESE,
    LEAVES_ALONE,
    Point,
    findings,
    guide,
)

_POINTS = (
    Point(
        "4.2.6",
        LazyPattern(f"(?<=[{JAPANESE}])[-‐](?=[{JAPANESE}])"),
        say("Japanese takes no hyphen.", "和文ではハイフンを使いません。"),
    ),
    Point(
        "4.2.8",
        LazyPattern(f"(?<=[{JAPANESE}])[;；]"),
        say("Japanese takes no semicolon.", "和文ではセミコロンを使いません。"),
    ),
    Point(
        "4.2.9",
        LazyPattern(f"(?<=[{JAPANESE}])[‒–—―]++"),
        say("Japanese takes no dash.", "和文ではダッシュを使いません。"),
    ),
)


def check(block: Block, context: Context) -> Iterator[Finding]:
    return findings(block, _POINTS)


RULE = Rule(
    id="jtf/avoided-mark",
    summary=say(
        "Japanese has a hyphen, a semicolon or a dash.", "和文にハイフン、セミコロン、ダッシュがあります。"
    ),
    why=say(
        "These marks come over from a source text, and the JTF style guide avoids them.",
        "原文から持ち込まれやすい記号で、JTF スタイルガイドでは原則として使いません。",
    ),
    how_to_fix=say(
        "Write 、 or 。, or put the aside in brackets.", "読点や句点に改めるか、補足をかっこに入れます。"
    ),
    leaves_alone=f"{LEAVES_ALONE} Marks after digits and Latin letters, as in a telephone number.",
    sources=(
        guide("4.2.6", "No hyphen, but in addresses and telephone numbers."),
        guide("4.2.8", "No semicolon."),
        guide("4.2.9", "No dash."),
    ),
    severity="warning",
    on_by_default=False,
    default_note=DEFAULT_NOTE,
    languages=("ja",),
    checks=(OnBlock(check),),
    trigger=Trigger(japanese=True),
    examples=(
        Example("潮が引いた⟦；⟧船は残った。"),
        Example("電話は03-1234-5678で、Wi-Fiも使える。"),
    ),
)
