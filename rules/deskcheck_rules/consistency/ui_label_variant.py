from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import (
    PLACEHOLDERS,
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    Rule,
    Trigger,
    Verdict,
    from_blocks,
    say,
)
from deskcheck_rules.common.code_samples import NO_MANUALS
from deskcheck_rules.common.minority import minorities
from deskcheck_rules.common.site_votes import over_site
from deskcheck_rules.sources import CHAFF

_BRACKETED = LazyPattern(r"［([^［］]{1,40})］")
_LEFT_OUT = LazyPattern(r"\s|(?<=[^ぁ-ん])[をの](?=[^ぁ-ん])")
_OPERATED = LazyPattern(
    r"(?i)\b(?:click|tap|press|select|choose|open|check|enable|go to|under)(?: on)?(?: the)? $|[>→] ?$"
)
_CONTROL = LazyPattern(
    r"(?i) (?:button|tab|menu|dialog|checkbox|pane|icon)\b|］| ?[>→]"
    r"| ?(?:ボタン|タブ|メニュー|画面|を ?(?:クリック|押|選|タップ|開))"
)
_LONGEST = 40


class Label(NamedTuple):
    subject: str
    written: str
    is_operated: bool

    @property
    def form(self) -> str:
        """Emphasis takes a capital at a sentence's start, so the first letter's case is no difference."""
        return self.written[0].lower() + self.written[1:]


def _gather(block: Block) -> Iterator[Mark[Label]]:
    text = block.text
    if block.kind in ("heading", "title") or not (block.inlines or "［" in text):
        return
    spans = {match.span(1) for match in _BRACKETED.finditer(text)}
    spans.update(
        (each.start, each.end)
        for each in block.inlines_of("bold")
        if text[each.start : each.start + 1] != "［"
    )
    for start, end in sorted(spans):
        written = text[start:end].rstrip(" :：.。")
        if 1 < len(written) <= _LONGEST and not any(sign in PLACEHOLDERS for sign in written):
            is_operated = bool(_OPERATED.before(text, start) or _CONTROL.match(text, end))
            label = Label(_LEFT_OUT.sub("", written).casefold(), written, is_operated)
            yield Mark(label, start, start + len(written))


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    labels = [
        each for each in manuscript.read(from_blocks(_gather)) if context.in_full or each.value.is_operated
    ]
    for label, usual in minorities(labels, {}, first_wins=True):
        written, other = label.value.written, usual[0].value.written
        related = say(f"Here it is “{other}”.", f"ここでは「{other}」です。")
        yield Verdict(
            label,
            say(f"“{written}” is “{other}” elsewhere.", f"「{written}」は、ほかの箇所では「{other}」です。"),
            suggestions=(other,),
            related=tuple((each, related) for each in usual[:3]),
        )


RULE = Rule(
    id="ui-label-variant",
    summary=say(
        "A label of the interface is written in two slightly different ways.",
        "画面のラベルの表記が、箇所によって少し違います。",
    ),
    why=say(
        "Readers match a label against the screen letter by letter, and take a variant for another control.",
        "読み手はラベルを画面の文字と見比べるため、表記が違うと別の部品だと思います。",
    ),
    how_to_fix=say("Write it everywhere as the screen does.", "どの箇所も、画面と同じ表記にしてください。"),
    leaves_alone=(
        "Text that is neither bold nor in ［］, labels with different words, and a difference in the first letter's "
        "case alone. Unless the rule is asked for, bold text without a word such as *click* or *button* beside it."
    ),
    sources=(CHAFF,),
    severity="info",
    level_severities=("warning", "info", "info"),
    earned_in=(),
    except_in=NO_MANUALS,
    formats=("latex", "markdown"),
    languages=("en", "ja"),
    checks=(over_site(judge),),
    trigger=Trigger(kinds=("bold",), prose=("［",)),
    examples=(
        Example(
            "Tap **Add Bed**. For a second one, tap **⟦Add bed⟧**.",
            suggested="Tap **Add Bed**. For a second one, tap **Add Bed**.",
            format="markdown",
        ),
        Example("Press \\textbf{Log out}. To leave, press \\textbf{⟦Logout⟧}.", format="latex"),
        Example("［花壇の追加］を選びます。二つ目も［⟦花壇追加⟧］から作ります。"),
        Example(
            "**Never** run it dry, and **never** leave it. Tap **Add** or **Add Bed**.", format="markdown"
        ),
        Example("［追加］か［花壇の追加］を選びます。"),
    ),
)
