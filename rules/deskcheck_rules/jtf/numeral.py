from collections.abc import Iterator
from re import Match

from deskcheck.model import Block, Context, Example, Finding, LazyPattern, OnBlock, Rule, Trigger, say
from deskcheck_rules.jtf.points import DEFAULT_NOTE, LEAVES_ALONE, Point, findings, guide

_DIGITS = "一二三四五六七八九"
_IN_KANJI = {str(number): kanji for number, kanji in enumerate(_DIGITS, 1)} | {
    "10": "十",
    "100": "百",
    "1000": "千",
}
_NUMBER = f"(?<![{_DIGITS}十百千万億数何第〇])(?:[{_DIGITS[1:]}]?十[{_DIGITS}]?|[{_DIGITS}])"
_COUNTED = r"(?<!もう.)(?=つの|つ目|番目|回目|[かヵカヶ箇][月所国]|進法|次元|種類)"


def _in_digits(match: Match[str]) -> str:
    tens, has_tens, ones = match[0].rpartition("十")
    return str(10 * (_DIGITS.index(tens) + 1) * bool(has_tens) + (_DIGITS.index(ones) + 1) * bool(ones))


_USE_DIGITS = say("Write a count or an ordinal in digits.", "数えられる数や序数は算用数字で書きます。")
_POINTS = (
    Point(
        "2.2.2",
        LazyPattern(rf"(?<![一二]つ){_NUMBER}{_COUNTED}(?!.所[村町])"),
        _USE_DIGITS,
        _in_digits,
        safe=False,
    ),
    Point(
        "2.2.2",
        LazyPattern(f"(?<=第){_NUMBER.replace('第', '')}(?=[回章節])"),
        _USE_DIGITS,
        _in_digits,
        safe=False,
    ),
    Point(
        "2.2.2",
        LazyPattern(
            r"(?<![0-9.,:])(?:1(?=時的|部分|般[的にの])|(?<=第)3(?=者)|(?<=世界|日本)1(?=[のにでだ])"
            r"|(?<=数)10{1,3}(?=倍)|[1-4](?=次(?:関数|方程式))|[34](?=角[い形]))"
        ),
        say("A set phrase or a rough number takes kanji.", "慣用的な表現や概数は漢数字で書きます。"),
        lambda match: _IN_KANJI[match[0]],
        safe=False,
    ),
)


def check(block: Block, context: Context) -> Iterator[Finding]:
    return findings(block, _POINTS)


RULE = Rule(
    id="jtf/numeral",
    summary=say(
        "A count is in kanji, or a set phrase has a digit.", "算用数字と漢数字の使い分けが違います。"
    ),
    why=say(
        "The JTF style guide uses digits where any other number could stand, and kanji where none could.",
        "JTF スタイルガイドでは、ほかの数に置き換えられる数は算用数字、置き換えられない数は漢数字で書きます。",
    ),
    how_to_fix=say(
        "Write 3つの and 第2回, but 一時的 and 第三者.",
        "「3つの」「第2回」、「一時的」「第三者」のように書きます。",
    ),
    leaves_alone=f"{LEAVES_ALONE} All but a few counters and phrases that leave no doubt.",
    sources=(
        guide("2.2.2", "Counts and ordinals are in digits; set phrases and rough numbers are in kanji."),
    ),
    severity="info",
    on_by_default=False,
    default_note=DEFAULT_NOTE,
    languages=("ja",),
    checks=(OnBlock(check),),
    trigger=Trigger(japanese=True),
    examples=(
        Example(
            "第⟦十二⟧回は、⟦三⟧つの港を⟦1⟧時的に閉じた。", suggested="第12回は、3つの港を一時的に閉じた。"
        ),
        Example("一部の港では、もう一つの方法を数十回試した。"),
    ),
)
