from collections.abc import Iterator
from itertools import islice

from deskcheck.model import (
    Block,
    Context,
    Example,
    Levels,
    Manuscript,
    Mark,
    OnManuscript,
    Option,
    Rule,
    Trigger,
    Verdict,
    from_blocks,
    say,
)
from deskcheck_rules.common.density import summary
from deskcheck_rules.common.emoji import emoji_in
from deskcheck_rules.generated.scope import AND_PAPERS, FIXED_FORMS_NOTE
from deskcheck_rules.sources import CHAFF, WIKIPEDIA_SIGNS


def gather(block: Block) -> Iterator[Mark[None]]:
    if block.kind == "heading":
        for start, end in islice(emoji_in(block), 1):
            yield Mark(None, start, end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    places = manuscript.read(from_blocks(gather))
    if places and len(places) >= context.options["min_headings"]:
        yield summary(
            places,
            say(
                f"Emoji decorate {len(places)} of the headings. Let the words tell them apart.",
                f"絵文字の付いた見出しが{len(places)}個あります。見出しは言葉で区別してください。",
            ),
        )


RULE = Rule(
    id="emoji-heading",
    summary=say("Several headings have an emoji.", "絵文字の付いた見出しがいくつもあります。"),
    why=say(
        "The pictures add no meaning, and they end up in the table of contents and in what a screen reader says.",
        "絵文字は意味を足さないうえ、目次やスクリーンリーダーの読み上げにも入ります。",
    ),
    how_to_fix=say("Delete the emoji.", "絵文字を削除してください。"),
    leaves_alone="One or two such headings, and signs that are drawn as text (©, →, ✓).",
    sources=(WIKIPEDIA_SIGNS, CHAFF),
    severity="info",
    is_taste=True,
    languages=("en", "ja"),
    except_in=AND_PAPERS,
    default_note=f"{FIXED_FORMS_NOTE} Off for papers too.",
    options=(
        Option("min_headings", Levels(2, 3, 5), "The number of such headings from which it is reported."),
    ),
    checks=(OnManuscript(judge),),
    trigger=Trigger(kinds=("heading",)),
    examples=(
        Example("## ⟦🚀⟧ Start\n\n## ✨ Features\n\n## Help :tada:\n", format="markdown"),
        Example("## Pump™\n\n## Inlet → outlet\n\n## © Notice\n", format="markdown"),
        Example("## ⟦🚀⟧ はじめに\n\n## ✨ 特長\n\n## 📝 まとめ\n", format="markdown"),
        Example("## ※ 注意\n\n## 入口 → 出口\n\n## ★ 特長\n", format="markdown"),
    ),
)
