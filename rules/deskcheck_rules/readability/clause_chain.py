from collections.abc import Iterator, Sequence

from deskcheck.model import (
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    Levels,
    Morpheme,
    OnBlock,
    Option,
    Rule,
    say,
)
from deskcheck_rules.common.clauses_ja import COMMAS, conjugates, own_sentences, stretches
from deskcheck_rules.readability.genres import LONG_FORMS, LONG_FORMS_NOTE
from deskcheck_rules.sources import CHAFF

_MAY_JOIN = LazyPattern(r"[ぁ-ん見得来出め][、，,]|[てで][^ぁ-ん]|ので|けれど|けど")
# Verbs that have become particles or adverbs: について, に対し, によれば, として.
_SET_PHRASE = LazyPattern(
    r"(?:に(?:ついて|つき|おいて|よって|より|よれば|よると|対して?|関して?|とって|応じて?|基づいて|基づき|比べて?"
    r"|加えて?|従って|従い|したがって|わたって|わたり|際して?|あたって|あたり)|として|を通じて|を通して|を除いて|を除き"
    r"|言い換えれば|言い換えると|例えば|要するに)$"
)


def _joins(block: Block, line: Sequence[Morpheme], index: int) -> bool:
    """Whether a clause ends at this morpheme, and the sentence goes on."""
    before, word, after = line[index - 1 : index + 2]
    paused = after.text in COMMAS
    if word.is_a("助詞", "接続助詞"):
        # Without a comma, て mostly binds a helper verb: 読んでいる, 見てもよい.
        goes_on = word.text in ("て", "で", "が", "けれど", "けど") and after.tags[0] in (
            "名詞",
            "副詞",
            "代名詞",
        )
        joins = before is not line[0] or not before.is_a("助動詞")
        joins = joins and (paused or goes_on) and conjugates(before)
    elif word.text == "で" and before.is_a("助詞", "準体助詞"):
        joins = paused or after.tags[0] in ("名詞", "副詞", "代名詞")
    elif word.text == "ため":
        joins = paused and conjugates(before)
    else:
        joins = paused and word.tags[5].startswith(("連用形", "仮定形")) and word.text != "に"
    return joins and not _SET_PHRASE.before(block.text, word.end, 8)


def check(block: Block, context: Context) -> Iterator[Finding]:
    limit = context.options["max_joins"]
    for sentence in own_sentences(block):
        if len(_MAY_JOIN.findall(sentence.text)) <= limit:
            continue
        for line in stretches(block, sentence):
            count = sum(_joins(block, line, index) for index in range(1, len(line) - 1))
            if count > limit:
                message = say(
                    f"This sentence strings {count + 1} clauses together. Split it.",
                    f"一文に{count + 1}個の節がつながっています。文を分けてください。",
                )
                yield Finding(line[0].start, line[-1].end, message)


RULE = Rule(
    id="clause-chain",
    summary=say("A Japanese sentence strings too many clauses together.", "一文に節をつなげすぎています。"),
    why=say(
        "Clauses joined by て, し or ので put off the point, and blur what causes what.",
        "「〜て」「〜し」「〜ので」で節を重ねると、結論が遅れ、因果関係もぼやけます。",
    ),
    how_to_fix=say(
        "End the sentence where the subject or the step changes. Put a procedure in a list.",
        "主語や手順が変わるところで文を切ります。手順は箇条書きにします。",
    ),
    leaves_alone=(
        "Helper verbs (読んでいる), set phrases (について, に対し), quotations and brackets. "
        "A displayed formula starts the count again."
    ),
    sources=(CHAFF,),
    severity="info",
    is_taste=True,
    languages=("ja",),
    except_in=LONG_FORMS,
    default_note=LONG_FORMS_NOTE,
    options=(Option("max_joins", Levels(2, 3, 5), "The most joins between clauses in a sentence."),),
    checks=(OnBlock(check),),
    examples=(
        Example("⟦小屋に着いて、扉を開けて、電池を替えたが、動かないので、山を下りた。⟧"),
        Example("⟦試料を集め，水で洗い，一晩乾かし，重さを測り，棚に戻した．⟧"),
        Example("小屋に着いて、電池を替えた。動かないので、山を下りた。"),
        Example("この件について、規則に基づき、担当者として、住民に対し、書面によって、説明している。"),
    ),
)
