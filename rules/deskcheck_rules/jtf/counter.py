from collections.abc import Iterator

from deskcheck.model import Block, Context, Example, Finding, LazyPattern, OnBlock, Rule, Trigger, say
from deskcheck_rules.jtf.points import (
    DEFAULT_NOTE,
    LEAVES_ALONE,
    Point,
    findings,
    guide,
)

_POINTS = (
    Point(
        "2.2.3",
        LazyPattern(
            "(?<=[0-9０-９一二三四五六七八九十百千数何])(?<![複多]数)[ヵカヶケ箇](?=[月所国条年])(?!所[村町])"
        ),
        say("Write this counter with the hiragana か.", "この助数詞は、ひらがなの「か」で書きます。"),
        lambda _: "か",
        # A kanji numeral before it may begin the name of a place.
        safe=False,
    ),
)


def check(block: Block, context: Context) -> Iterator[Finding]:
    return findings(block, _POINTS)


RULE = Rule(
    id="jtf/counter",
    summary=say(
        "A counter has ヶ, カ or 箇 in place of か.",
        "助数詞の「か」が「ヶ」「カ」「箇」などで書かれています。",
    ),
    why=say(
        "One word has five spellings, and the JTF style guide chooses the hiragana.",
        "同じ語に何通りもの表記があるため、JTF スタイルガイドではひらがなにそろえます。",
    ),
    how_to_fix=say("Write 3か月 and 5か所.", "「3か月」「5か所」のように書きます。"),
    leaves_alone=f"{LEAVES_ALONE} Names of places, and 箇所 without a number.",
    sources=(guide("2.2.3", "The か of a counter is in hiragana."),),
    severity="warning",
    on_by_default=False,
    default_note=DEFAULT_NOTE,
    languages=("ja",),
    checks=(OnBlock(check),),
    trigger=Trigger(japanese=True),
    examples=(
        Example("工事は3⟦ヶ⟧月かかる。", suggested="工事は3か月かかる。"),
        Example("霞ヶ関と六ヶ所村の該当箇所を、3か月で調べる。"),
    ),
)
