from collections.abc import Iterator, Sequence

from deskcheck.model import Block, Context, Example, Finding, Levels, Morpheme, OnBlock, Option, Rule, say
from deskcheck_rules.common.clauses_ja import COMMAS, is_nominal, own_sentences, stretches
from deskcheck_rules.readability.genres import LONG_FORMS, LONG_FORMS_NOTE
from deskcheck_rules.sources import CHAFF

# After these nouns a comma ends a phrase; it does not part the members of a list.
_ADVERBIAL = frozenset({"ため", "とき", "場合", "際", "結果", "一方", "後", "上", "うえ", "ところ", "以上"})


def _count(text: str) -> int:
    return sum(map(text.count, COMMAS))


def _is_pause(line: Sequence[Morpheme], index: int) -> bool:
    before, after = line[index - 1], line[index + 1]
    if before.text in _ADVERBIAL:
        return True
    if before.tags[2] == "副詞可能":
        # A list of times goes on to another comma: 朝、昼、夜.
        return after.tags[2] != "副詞可能"
    return not (is_nominal(before) and (is_nominal(after) or after.tags[0] in ("形状詞", "形容詞", "接続詞")))


def check(block: Block, context: Context) -> Iterator[Finding]:
    limit = context.options["max_commas"]
    if _count(block.text) <= limit:
        return
    for sentence in own_sentences(block):
        if _count(sentence.text) <= limit:
            continue
        for line in stretches(block, sentence):
            count = sum(line[i].text in COMMAS and _is_pause(line, i) for i in range(1, len(line) - 1))
            if count > limit:
                message = say(
                    f"This sentence has {count} commas; the limit is {limit:g}.",
                    f"一文に読点が{count}個あります（上限は{limit:g}個）。",
                )
                yield Finding(line[0].start, line[-1].end, message)


RULE = Rule(
    id="max-ten",
    summary=say("A Japanese sentence has too many commas.", "一文の読点が多すぎます。"),
    why=say(
        "Many commas mean that the sentence says several things, or that its real breaks are hard to see.",
        "読点の多い文は、内容を詰め込みすぎているか、意味の切れ目が見えにくくなっています。",
    ),
    how_to_fix=say(
        "Split the sentence, or drop the commas that mark no break in sense.",
        "文を分けるか、意味の切れ目でない読点を削ります。",
    ),
    leaves_alone=(
        "Commas between listed nouns, in numbers, in quotations and in brackets. "
        "A displayed formula starts the count again."
    ),
    sources=(CHAFF,),
    severity="info",
    is_taste=True,
    languages=("ja",),
    except_in=LONG_FORMS,
    default_note=LONG_FORMS_NOTE,
    options=(Option("max_commas", Levels(4, 6, 8), "The most commas (、 or ，) in a sentence."),),
    checks=(OnBlock(check),),
    examples=(
        Example("⟦そこで、私たちは、翌朝、まず、小屋に、水を、少しずつ、運んだ。⟧"),
        Example("⟦そこで，本稿では，まず，装置を，山頂に，置き，次に，風を測る．⟧"),
        Example("畑には、米、麦、豆、芋、菜、瓜、栗、柿を植えた。"),
        Example("父は「いや、まあ、その、つまり、だから、今日は、もう、寝る」と言った。"),
    ),
)
