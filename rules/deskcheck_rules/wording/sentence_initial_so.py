from collections.abc import Iterator

from deskcheck.model import (
    RUNNING_TEXT,
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    OnBlock,
    Rule,
    Trigger,
    is_first_word,
    is_own_wording,
    min_findings,
    reword,
    say,
)
from deskcheck_rules.sources import CHAFF, WRITE_GOOD

# In "So, too, does the price", it means "likewise".
_SO = LazyPattern(r"So,(?= (?!too\b))")


def check(block: Block, context: Context) -> Iterator[Finding]:
    if "So," not in block.text or block.kind not in RUNNING_TEXT:
        return
    for match in _SO.finditer(block.text):
        start, end = match.span()
        if is_first_word(block, start) and is_own_wording(block, start, end):
            message = say(
                "“So,” opens the sentence as in speech. Delete it, or name the link to the last sentence.",
                "話し言葉のように「So,」で文を始めています。削除するか、"
                "前の文との関係を示す語にしてください。",
            )
            fixes = tuple(reword(block, start, end, text, safe=False) for text in ("", "Therefore,"))
            yield Finding(start, end, message, fixes)


RULE = Rule(
    id="sentence-initial-so",
    summary="A sentence opens with “So,”.",
    why="In speech it buys time. On the page it suggests a consequence, often where none follows.",
    how_to_fix="Delete it. If the sentence does follow from the last, join the two or write *therefore*.",
    leaves_alone="*So* without a comma (*So far*, *So that*), *So, too,* and quotations.",
    sources=(WRITE_GOOD, CHAFF),
    severity="info",
    is_taste=True,
    except_in=("literature", "speech"),
    default_note="Off for literature and speech.",
    options=(min_findings(1, 1, 3),),
    checks=(OnBlock(check),),
    trigger=Trigger(prose=("So,",)),
    examples=(
        Example("The disk was full. ⟦So,⟧ we moved the logs."),
        Example("So far, nothing has failed. If so, stop. She said, “So, what now?”"),
        Example("Rents rose. So, too, did wages."),
    ),
)
