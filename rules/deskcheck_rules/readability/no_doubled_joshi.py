from collections.abc import Iterator, Sequence

from deskcheck.model import (
    Block,
    Context,
    Example,
    Finding,
    Levels,
    Morpheme,
    OnBlock,
    Option,
    Rule,
    say,
    word_set,
)
from deskcheck_rules.common.clauses_ja import is_nominal, main_line, own_sentences
from deskcheck_rules.readability.genres import LONG_FORMS
from deskcheck_rules.sources import CHAFF

# With の, these point or count like an adjective; they nest nothing.
_MODIFIERS = word_set(
    "次 以下 以上 上記 下記 前述 後述 他 ほか 別 任意 特定 複数 一連 すべて 全て 多く 最初 最後 最大 最小 通常 一般 "
    "特有 固有 倍 実際 既存 従来 現在 一部 "
    "それぞれ これら それら つ 個 番目 目 ため 為 など 等 だけ のみ 以外 用 元 同様 どちら いずれ"
)
# After の, these are grammar and not a further noun.
_FORMAL = word_set(
    "ため 為 場合 とき 時 際 こと もの よう うち まま とおり 通り ほう 方 中 間 前 後 上 下 ひとつ 一つ"
)


def _chains(line: Sequence[Morpheme]) -> Iterator[tuple[Sequence[Morpheme], int]]:
    """Each run of nouns and の, with the number of の that nest one noun in another."""
    start = links = 0
    for index, word in enumerate(line):
        if word.text == "の" and word.is_a("助詞") and start < index < len(line) - 1:
            before, after = line[index - 1], line[index + 1]
            if is_nominal(after) or after.is_a("形状詞", "一般"):
                links += (
                    before.text not in _MODIFIERS
                    and after.text not in _FORMAL
                    and not (index == start + 1 and before.text in _FORMAL)
                    and not any(each.text == "つ" for each in line[index + 2 : index + 3])
                    and not before.is_a("名詞", "数詞")
                    and not _is_symbol(before)
                )
                continue
        if not (is_nominal(word) or word.is_a("形状詞", "一般")):
            yield line[start:index], links
            start, links = index + 1, 0
    yield line[start:], links


def _is_symbol(word: Morpheme) -> bool:
    """A formula, a reference or code: the の after it labels, and cannot be dropped."""
    return "\ue000" <= word.text[-1] <= "\uf8ff"


def check(block: Block, context: Context) -> Iterator[Finding]:
    limit = context.options["max_run"]
    if block.text.count("の") <= limit:
        return
    for sentence in own_sentences(block):
        if sentence.text.count("の") <= limit:
            continue
        for chain, links in _chains(main_line(block, sentence)):
            if links <= limit:
                continue
            start, end = chain[0].start, chain[-1].end
            text = block.text[start:end]
            if block.text.startswith(("に関する法律", "に関する条例"), end) or any(
                "の" in name and name in text for name in context.settings.names
            ):
                continue
            count = sum(word.text == "の" for word in chain)
            message = say(
                f"“の” links nouns {count} times in a row. Drop one, or use a verb.",
                f"「の」が{count}回続いています。省くか、動詞を使って言い換えてください。",
            )
            yield Finding(start, end, message)


RULE = Rule(
    id="no-doubled-joshi",
    summary=say("の links too many nouns in a row.", "助詞の「の」が続いています。"),
    why=say(
        "の can mean many relations. In a chain, a reader must guess each one, and what belongs to what.",
        "「の」はさまざまな関係を表すため、続けて使うと、どの語がどの語にかかるのか分かりにくくなります。",
    ),
    how_to_fix=say(
        "Drop a link that is understood, or name the relation: にある, による, が持つ.",
        "なくても通じる語を省くか、「にある」「による」「が持つ」などで関係を示します。",
    ),
    leaves_alone=(
        "Other particles, such as a list with も. The の of a modifier (次の, 三つの), of a set phrase (のため), "
        "and after a formula or code. Quotations, titles of laws and `names`."
    ),
    sources=(CHAFF,),
    severity="info",
    is_taste=True,
    languages=("ja",),
    except_in=LONG_FORMS,
    default_note="Off for legal texts, literature and transcripts, whose wording is fixed or follows speech.",
    options=(Option("max_run", Levels(1, 2, 3), "The most times that の may link nouns in a row."),),
    checks=(OnBlock(check),),
    examples=(
        Example("⟦山頂の小屋の屋根の修理⟧を頼んだ。"),
        Example("山頂にある小屋の屋根を直した。"),
        Example("米も麦も豆も芋も、一つ一つ手で植えた。"),
        Example("次の三つの装置の点検のための手順を示す。"),
        Example("『北の国の森の話』の続きを読んだ。"),
    ),
)
