from collections.abc import Iterator

from deskcheck.model import (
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
from deskcheck_rules.common.authorship import is_english, is_own_notation, is_own_typing
from deskcheck_rules.common.minority import MAX_SHARE, Use, minority_verdicts
from deskcheck_rules.common.site_votes import over_site
from deskcheck_rules.sources import CHAFF, VALE_STYLES

_DOTS = LazyPattern(r"[.…](?:[ \u00a0]?[.…])*+")
_FORMS = {
    "…": say("an ellipsis sign (…)", "「…」"),
    "...": say("three full stops (...)", "「...」"),
    ". . .": say("spaced full stops (. . .)", "「. . .」"),
}
_JAPANESE_DOTS = LazyPattern(r"[.…‥]++|・{2,}+|･{2,}+|．{2,}+|。{2,}+")
# Proper ellipses, makeshifts, and a half-width one. However common a form is, none of a better rank gives way.
_RANKS = {"……": 0, "…": 0, "‥‥": 0, "‥": 0, "...": 0, "・・・": 1, "．．．": 1, "。。。": 1, "･･･": 2}
_JAPANESE_FORMS = {dots: say(f"“{dots}”", f"「{dots}」") for dots in _RANKS}
# A range, or the leader before a page number.
_JOINS_NUMBERS = LazyPattern(r"(?<=\d)[.…・]++\d|[.…・]++ ?\d{1,3}$")
_REWRITES = tuple((form, dots) for dots, form in _FORMS.items())


def _in_japanese(block: Block) -> Iterator[Mark[Use]]:
    for dots in _JAPANESE_DOTS.finditer(block.text):
        start, end = dots.span()
        before, after = block.text[start - 1 : start], block.text[end : end + 1]
        # Between narrow characters, it shortens code or a series: 1, 2, ..., n.
        if dots[0] not in _JAPANESE_FORMS or (before + after).isascii() or before in "「（(/" or after == "/":
            continue
        if _JOINS_NUMBERS.match(block.text, start):
            continue
        if before not in "，、," and not is_english(block, start) and is_own_notation(block, start, end):
            rewrites = tuple(
                (form, other) for other, form in _JAPANESE_FORMS.items() if _RANKS[other] <= _RANKS[dots[0]]
            )
            yield Mark(Use("Japanese ellipsis", _JAPANESE_FORMS[dots[0]], rewrites), start, end)


def gather(block: Block) -> Iterator[Mark[Use]]:
    text = block.text
    if block.japanese_characters:
        yield from _in_japanese(block)
    if "…" not in text and "..." not in text and ". . ." not in text and ".\u00a0." not in text:
        return
    for dots in _DOTS.finditer(text):
        start, end = dots.span()
        form = _FORMS.get(dots[0].replace("\u00a0", " "))
        is_path = "/" in (text[start - 1 : start], text[end : end + 1])
        if (
            form
            and not is_path
            and not _JOINS_NUMBERS.match(text, start)
            and is_own_typing(block, start, end)
        ):
            yield Mark(Use("ellipsis", form, _REWRITES), start, end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    verdicts = minority_verdicts(manuscript.read(from_blocks(gather)), context.options)
    # Without a rewrite, the usual form is the worse one.
    return (verdict for verdict in verdicts if verdict.suggestions)


RULE = Rule(
    id="ellipsis-consistency",
    summary=say("An ellipsis is typed in another way than most.", "省略記号の書き方がほかと違います。"),
    why=say(
        "The sign and three full stops are spaced differently, and side by side the difference shows.",
        "「……」「…」「・・・」が混在すると、見た目がそろいません。",
    ),
    how_to_fix=say(
        "Type it as you do elsewhere. In LaTeX, the sign is `\\ldots`.",
        "多いほうの書き方にそろえてください。",
    ),
    leaves_alone=(
        "Ties, longer runs of dots, paths, code, math, block quotes and the bibliography."
        " Japanese and English sentences are compared apart. A proper ellipsis stays, even among makeshifts"
        " such as ・・・ and ･･･."
        " Dots in a range (1...5) or before a page number."
    ),
    sources=(VALE_STYLES, CHAFF),
    severity="info",
    is_taste=True,
    habit="rule",
    options=(MAX_SHARE,),
    languages=("en", "ja"),
    checks=(over_site(judge),),
    trigger=Trigger(prose=_FORMS.keys(), japanese=True),
    examples=(
        Example(
            "It rose… and fell… and rose⟦...⟧ again.",
            suggested="It rose… and fell… and rose… again.",
            format="markdown",
        ),
        Example(
            "It rose\\ldots{} and fell\\dots{} and rose⟦...⟧ again.",
            suggested="It rose\\ldots{} and fell\\dots{} and rose\\ldots{} again.",
            format="latex",
        ),
        Example("It rose… and fell... again."),
        Example("It rose… and fell… Type `f(...)` and wait......", format="markdown"),
        Example(
            "上がって……下がって……また上がる⟦・・・⟧。",
            suggested="上がって……下がって……また上がる……。",
            format="markdown",
        ),
        Example("上がって……下がって……また上がる。赤・青・緑の順だ。"),
        Example("上がって･･･下がって･･･また上がって･･･止まる……。"),
        Example("上がって・・・下がって・・・また上がって・・・止まる……。"),
        Example("It rose… and fell… on days 3...9.\n\nTides ... 14", format="markdown"),
    ),
)
