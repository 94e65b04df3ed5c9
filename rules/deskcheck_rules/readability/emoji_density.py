from collections.abc import Iterator

from deskcheck.model import RUNNING_TEXT, Block, Example, Levels, Mark, Option, Rule, from_blocks, say
from deskcheck_rules.common.density import LONG_ENOUGH_FOR_A_RATE, over_rate, padded, padded_ja
from deskcheck_rules.common.emoji import emoji_in
from deskcheck_rules.sources import CHAFF, ZHANG_2024


def gather(block: Block) -> Iterator[Mark[None]]:
    if block.kind in RUNNING_TEXT:
        for start, end in emoji_in(block):
            yield Mark(None, start, end)


RULE = Rule(
    id="emoji-density",
    summary=say("The text has many emoji for its length.", "文章の長さに対して絵文字が多すぎます。"),
    why=say(
        "Each one catches the eye before the words do, and a screen reader speaks its full name.",
        "絵文字は言葉より先に目を引き、スクリーンリーダーは名前をすべて読み上げます。",
    ),
    how_to_fix=say(
        "Keep those that say something, and delete the decoration.",
        "意味のあるものだけを残し、飾りは削除してください。",
    ),
    leaves_alone=(
        "Tables, quotations, signs that are drawn as text (©, →, ✓), fewer than three emoji, and a text under "
        "200 words or 500 Japanese characters. `emoji-heading` looks at headings."
    ),
    sources=(ZHANG_2024, CHAFF),
    severity="info",
    is_taste=True,
    languages=("en", "ja"),
    except_in=("literature", "speech"),
    default_note="Off for literature and speech.",
    options=(Option("max_rate", Levels(3, 8, 20), "The most emoji in 1,000 words or Japanese characters."),),
    checks=(
        over_rate(
            from_blocks(gather),
            say("emoji", "絵文字"),
            say("Keep those that say something.", "意味のあるものだけを残してください。"),
        ),
    ),
    trigger=LONG_ENOUGH_FOR_A_RATE,
    examples=(
        Example(padded("The pump is here ⟦🎉⟧ It is fast 🚀 and quiet ✨"), format="markdown"),
        Example(padded("Open File → Export → PDF, and look for ✓. © The authors."), format="markdown"),
        Example(padded_ja("届きました⟦🎉⟧速くて🚀静かで✨小さくて👍お得です💰")),
        Example(padded_ja("※ファイル→書き出し→PDFの順に選び、★を付けます。")),
    ),
)
