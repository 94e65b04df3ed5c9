from collections.abc import Iterator, Sequence
from itertools import pairwise

from deskcheck.model import (
    Block,
    Context,
    Example,
    Finding,
    Morpheme,
    OnBlock,
    Rule,
    is_own_wording,
    morphemes_in,
    say,
    sentences,
)
from deskcheck_rules.sources import CHAFF

# たり is followed by one of these where it gives a single example.
_CLOSERS = frozenset({"為る", "出来る", "致す", "為さる", "等", "など"})


def _is_tari(word: Morpheme) -> bool:
    return word.normalized == "たり" and word.is_a("助詞")


def _goes_on(rest: Sequence[Morpheme]) -> bool:
    """Whether what follows a たり names a second action or state, and does not close the list with など."""
    words = [word for word in rest if word.text not in "、，, "]
    if not words or words[0].normalized in _CLOSERS or words[0].tags[0] in ("助詞", "助動詞"):
        return False
    if words[0].text in "）)」":
        return False
    for word, following in pairwise(words):
        if word.tags[0] in ("動詞", "助動詞") and following.text in ("など", "等", "といった"):
            return False
    return any(word.tags[0] in ("動詞", "形容詞") for word in words)


def check(block: Block, context: Context) -> Iterator[Finding]:
    if "たり" not in block.text and "だり" not in block.text:
        return
    for sentence in sentences(block):
        if "たり" not in sentence.text and "だり" not in sentence.text:
            continue
        words = morphemes_in(block, sentence.start, sentence.end)
        places = [index for index, word in enumerate(words) if index and _is_tari(word)]
        if len(places) != 1 or not _goes_on(words[places[0] + 1 :]):
            continue
        before, tari = words[places[0] - 1 : places[0] + 1]
        # A misread 当たり or わたり follows no word that conjugates.
        if before.tags[5].startswith("連用形") and is_own_wording(block, before.start, tari.end):
            message = say(
                f"This “{tari.text}” has no partner. Give the next action a “たり” too: “〜たり、〜たりする”.",
                f"「{tari.text}」が対になっていません。後の動作にも付けて「〜たり、〜たりする」にしてください。",
            )
            yield Finding(tari.start, tari.end, message)


RULE = Rule(
    id="tari-unpaired",
    summary=say(
        "Of two parallel actions, only the first has たり.", "並べた動作の片方にしか「たり」がありません。"
    ),
    why=say(
        "Without the second たり, the reader cannot tell where the list ends.",
        "二つ目の「たり」がないと、どこまでが並列なのか読み取りにくくなります。",
    ),
    how_to_fix=say(
        "Write 読んだり書いたりする, or drop the たり and join the two another way.",
        "「読んだり書いたりする」のように繰り返すか、「たり」を使わずにつないでください。",
    ),
    leaves_alone="A single example (遅れたりする), a list that など closes, and quoted speech.",
    sources=(CHAFF,),
    severity="info",
    is_taste=True,
    languages=("ja",),
    except_in=("literature", "speech"),
    default_note="Off for literature and speech, where spoken forms belong.",
    checks=(OnBlock(check),),
    examples=(
        Example("休日は本を読ん⟦だり⟧、音楽を聴きます。"),
        Example("この画面では項目を追加し⟦たり⟧削除できる．"),
        Example("休日は本を読んだり、音楽を聴いたりします。"),
        Example("電車が遅れたりすると困る。一人当たりの費用はぴったり千円になる。"),
        Example("窓を開けたり、扇風機を回すなどの工夫をする。"),
    ),
)
