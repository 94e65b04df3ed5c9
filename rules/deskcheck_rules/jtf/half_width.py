from collections.abc import Iterator
from re import Match
from unicodedata import normalize

from deskcheck.model import Block, Context, Example, Finding, LazyPattern, OnBlock, Rule, Trigger, say
from deskcheck_rules.jtf.points import (
    DEFAULT_NOTE,
    LEAVES_ALONE,
    Point,
    findings,
    guide,
)


def _narrow(match: Match[str]) -> str:
    return normalize("NFKC", match[0])


_POINTS = (
    Point(
        "2.1.8",
        LazyPattern("[０-９]+(?:．[０-９]+|，[０-９]{3}(?![０-９]))*"),
        say("Write digits in half width.", "算用数字は半角で書きます。"),
        _narrow,
    ),
    Point(
        "2.1.9",
        LazyPattern("[Ａ-Ｚａ-ｚ]+"),
        say("Write Latin letters in half width.", "アルファベットは半角で書きます。"),
        _narrow,
    ),
    Point(
        "4.1.3",
        LazyPattern("(?<=[0-9])(?:．(?=[0-9])|，(?=[0-9]{3}(?![0-9])))"),
        say("Write the marks within a number in half width.", "数の中のピリオドとカンマは半角で書きます。"),
        _narrow,
        safe=False,
    ),
)


def check(block: Block, context: Context) -> Iterator[Finding]:
    return findings(block, _POINTS)


RULE = Rule(
    id="jtf/half-width",
    summary=say("Digits or Latin letters are in full width.", "算用数字やアルファベットが全角です。"),
    why=say(
        "The JTF style guide writes them in half width, so that a search finds them all.",
        "JTF スタイルガイドでは半角にそろえます。検索でも漏れがなくなります。",
    ),
    how_to_fix=say("Write them in half width. `--fix` does so.", "半角に直します。`--fix` で直せます。"),
    leaves_alone=f"{LEAVES_ALONE} A comma that parts two numbers.",
    sources=(
        guide("2.1.8", "Digits are in half width."),
        guide("2.1.9", "Latin letters are in half width."),
        guide("4.1.3", "So are the comma and the point in a number."),
    ),
    severity="warning",
    on_by_default=False,
    default_note=DEFAULT_NOTE,
    languages=("ja",),
    checks=(OnBlock(check),),
    trigger=Trigger(japanese=True),
    examples=(
        Example("⟦ＵＳＢ⟧の端子は⟦１，２００⟧個ある。", fixed="USBの端子は1,200個ある。"),
        Example("画面には「ＯＫ」と出る。端子は12個ある。"),
    ),
)
