from collections.abc import Iterator, Set

from deskcheck.model import (
    Block,
    Change,
    Context,
    Example,
    LazyPattern,
    OnRewording,
    Rewording,
    Rule,
    say,
)
from deskcheck_rules.guard.comparing import Item, read
from deskcheck_rules.guard.reporting import report
from deskcheck_rules.guard.vocabulary import listed, newly_used
from deskcheck_rules.sources import GRASSHOFF

_ID = LazyPattern(r"[A-Za-z0-9]++(?:[-/][A-Za-z0-9]++)+")


def _remarks(block: Block, ids: Set[str]) -> list[Item]:
    named = [(match[0], *match.span()) for match in _ID.finditer(block.text)]
    named += [(code.value, code.start, code.end) for code in block.inlines_of("code")]
    found = [
        Item("rule-id", block, start, end)
        for name, start, end in named
        if name in ids or name.startswith("guard/")
    ]
    return listed("meta_remark", block) + found


def _check(rewording: Rewording, context: Context) -> Iterator[Change]:
    ids = {*context.settings.rules, *(rule.id for rule in context.settings.house_rules)}
    added = newly_used(*read(rewording, lambda block: _remarks(block, ids)), rewording.old)
    return report(rewording, say("A remark about the text", "文章についての言及"), [], added)


RULE = Rule(
    id="guard/meta-remark",
    summary=say(
        "A rewording added a remark about the text, an echo of its instruction, or a rule's id.",
        "書き換えで、文章についての言及、指示の繰り返し、ルールの ID が加わっています。",
    ),
    why=say(
        "It speaks to whoever asked for the rewording, and would be printed for the reader.",
        "書き換えを頼んだ人に向けた言葉が、そのまま読者の目に触れてしまいます。",
    ),
    how_to_fix=say("Delete the remark.", "その言及を削除してください。"),
    leaves_alone="Remarks that the old text made too, and quoted ones.",
    sources=(GRASSHOFF,),
    severity="error",
    languages=("en", "ja", "other"),
    checks=(OnRewording(_check),),
    examples=(
        Example("⟦As requested⟧, the pump lifts sand and gravel.", before="The pump lifts sand and gravel."),
        Example("The pump lifts sand and gravel (⟦R-AB-012⟧).", before="The pump lifts sand and gravel."),
        Example(
            "このポンプは砂と小石を吸い上げる。⟦推敲しました⟧。", before="このポンプは砂と小石を吸い上げる。"
        ),
        Example("This paragraph lists the parts.", before="In this paragraph we list the parts."),
    ),
)
