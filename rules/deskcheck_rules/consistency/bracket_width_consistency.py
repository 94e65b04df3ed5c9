from collections import Counter
from collections.abc import Iterator

from deskcheck.model import (
    PLACEHOLDERS,
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    Passage,
    Rule,
    Trigger,
    Verdict,
    from_source,
    say,
    sentence_at,
)
from deskcheck_rules.common.authorship import is_unquoted_notation
from deskcheck_rules.common.letters_ja import JAPANESE_LETTER
from deskcheck_rules.common.minority import ANY_SHARE, Use
from deskcheck_rules.common.own_ways import Way, unless_own_way
from deskcheck_rules.common.site_votes import over_site
from deskcheck_rules.common.voice_ja import is_casual, is_cited
from deskcheck_rules.consistency.notation_ja import (
    breaks_a_rule,
    is_stray,
    rarer_forms,
    speaks_of_width,
    touches_notation,
    typed_span,
    without_open_choices,
)
from deskcheck_rules.sources import CHAFF

_BRACKET = LazyPattern(r"[()（）]")
# "(1)", "(b)", "(iv)", "(ア)", "(株)", "(月)", "(注1)", an equation's number, or a sign that is being shown.
_LABEL = LazyPattern(
    rf"[注※*] ?\d{{1,2}}|\d{{1,2}}(?:\.\d+)*[a-z]?|[ivx]+|[^{PLACEHOLDERS}]?|\ue003|[^\w{PLACEHOLDERS}]+"
)
# An emoticon borrows letters for their shapes, often from the scripts between Armenian and Latin's supplements.
_FACE = LazyPattern("[\u0530-\u1dffω∀Д´｀▽ﾟ゜]|[\\^＾].?[\\^＾]")
_ARITHMETIC = LazyPattern(r"[×÷] ?\(| [×÷] ")
_LATIN_AT_EDGE = LazyPattern(r"\A（[A-Za-z]{2}|[A-Za-z]{2}）\Z")
_STRING = LazyPattern("\"[^\"]*\"|'[^']*'")
_WIDE, _NARROW = say("full-width brackets", "全角の括弧"), say("half-width brackets", "半角の括弧")
_FORMS = {"（）": _WIDE, "()": _NARROW}
_UNEVEN = say("one bracket of each width", "全角と半角が対になった括弧")


def _pairs(block: Block) -> list[tuple[int, int, bool]]:
    """The offsets of each outermost pair's brackets, and whether it holds Japanese."""
    text, opened, found = block.text, [], []
    for bracket in () if speaks_of_width(block) else _BRACKET.finditer(text):
        if bracket[0] in "(（":
            opened.append(bracket.start())
        elif opened:
            start, last = opened.pop(), bracket.start()
            if opened or _LABEL.fullmatch(inside := text[start + 1 : last]) or _FACE.search(inside):
                continue
            if text[start] == "(" and text[last] == ")" and _ARITHMETIC.search(text, max(start - 2, 0), last):
                continue
            holds_japanese = bool(JAPANESE_LETTER.search(inside))
            before = text[start - 1 : start]
            is_call = text[start] == "(" and before.isascii() and before.isalnum()
            if is_call and text[last] == ")" and not JAPANESE_LETTER.search(_STRING.sub("", inside)):
                continue
            if not holds_japanese and (is_call or sentence_at(block, start).language != "ja"):
                continue
            if is_unquoted_notation(block, start, start + 1) and not is_cited(block, start, start + 1):
                found.append((start, last, holds_japanese))
    return found


def gather(passage: Passage, in_full: bool) -> Iterator[Mark[Use]]:
    source = passage.source
    for mapped in passage.blocks:
        text = mapped.block.text
        for first, last, holds_japanese in (
            mapped.block.memo(_pairs) if mapped.block.japanese_characters else ()
        ):
            opening, closing = (typed_span(passage, mapped, at, at + 1) for at in (first, last))
            if not opening or not closing or closing < opening:
                continue
            start, end, inside = opening[0], closing[1], source[opening[1] : closing[0]]
            form = _FORMS.get(text[first] + text[last], _UNEVEN)
            # A title, a heading and a cell have fixed forms of their own, and little room.
            if not in_full and form is not _UNEVEN and mapped.block.kind in ("title", "heading", "cell"):
                continue
            if not in_full and form is _NARROW and touches_notation(mapped.block, first, last + 1):
                continue
            # A full-width bracket has its own white space, so the fix takes the typed spaces too.
            if form is _NARROW and text[first - 1 : first] == " " == source[start - 1 : start]:
                start -= source[max(start - 2, 0) : start - 1].isalnum()
            if form is _NARROW and text[last + 1 : last + 2] == " " == source[end : end + 1]:
                end += source[end + 1 : end + 2].isalnum()
            # After "]", a half-width bracket would make a Markdown link.
            narrow = () if source[start - 1 : start] == "]" else ((_NARROW, f"({inside})"),)
            yield Mark(Use(holds_japanese, form, ((_WIDE, f"（{inside}）"), *narrow)), start, end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    # Full-width first, so that it wins a tie.
    order = (_WIDE, _NARROW, _UNEVEN)
    uses = sorted(
        manuscript.read(from_source(gather, context.in_full)), key=lambda use: order.index(use.value.form)
    )
    around_japanese = Counter(use.value.form for use in uses if use.value.subject)
    # The width that Japanese text gets is never wrong around Latin text.
    right = [form for form, _ in around_japanese.most_common(1)]
    if not context.in_full:
        # Around Latin text, code and formulas, either width is at home. A pair of two widths is always a slip.
        even = [use for use in uses if use.value.subject and use.value.form != _UNEVEN]
        uneven = [use for use in uses if use.value.form == _UNEVEN]
        latin = [use for use in uses if not use.value.subject and use.value.form in right]
        uses = [
            *without_open_choices(even, is_stray if _WIDE in right else breaks_a_rule),
            *(use for use in latin if use.value.form != _UNEVEN),
            *uneven,
        ]
    for verdict in rarer_forms(uses, context, raw=True):
        if (
            verdict.at
            and verdict.at.value.form not in right
            and (context.in_full or verdict.at.value.form == _UNEVEN or not is_casual(manuscript))
            and (context.in_full or not _follows_latin_text(verdict.at.value))
        ):
            yield verdict


def _follows_latin_text(use: Use) -> bool:
    """A half-width bracket is at home against a Latin word, even if Japanese follows."""
    return use.form == _NARROW and bool(_LATIN_AT_EDGE.search(dict(use.rewrites)[_WIDE]))


def _way(verdict: Verdict) -> Way | None:
    narrow, wide = r"\([ぁ-ヺ一-龥][^()（）\n]*\)", "（[ぁ-ヺ一-龥]"
    form = verdict.at.value.form if verdict.at else _UNEVEN
    return None if form == _UNEVEN else Way(narrow, wide) if form == _NARROW else Way(wide, narrow)


RULE = Rule(
    id="bracket-width-consistency",
    summary=say("Round brackets occur in both widths.", "丸括弧の全角と半角が混在しています。"),
    why=say(
        "Half-width brackets sit lower and tighter than full-width ones, so a mix shows.",
        "半角の括弧は全角のものと高さも字間も違うため、混ざると目立ちます。",
    ),
    how_to_fix=say(
        "Use the width that you use elsewhere.",
        "ほかの箇所と同じ幅の括弧にします。",
    ),
    leaves_alone=(
        "The habit of putting half-width brackets around Latin text only: those are counted apart. Labels such "
        "as (1), calls such as f(x), inner brackets, links, cited titles, quotations, emoticons, English sentences and "
        "paragraphs about widths. By default also: brackets that hold no Japanese, titles, headings, cells, half-width "
        "brackets at a formula or code, a casual post, and a text that often uses both. A pair of two widths is "
        "reported in all of these."
        " By default also: a width that the manuscript or the site has often, in several files."
        " Half-width brackets in arithmetic."
        " By default, also half-width brackets whose text starts or ends with a Latin word."
    ),
    sources=(CHAFF,),
    severity="info",
    habit="rule",
    languages=("ja",),
    options=(ANY_SHARE,),
    checks=(unless_own_way(over_site(judge), _way),),
    trigger=Trigger(japanese=True),
    examples=(
        Example(
            "試料（乾燥済み）を容器⟦(ガラス製)⟧に入れ、一晩（約八時間）置く。",
            suggested="試料（乾燥済み）を容器（ガラス製）に入れ、一晩（約八時間）置く。",
        ),
        Example("試料（乾燥済み）を走査型電子顕微鏡 (SEM) で一晩（約八時間）観察する。"),
        Example("手順(1)では、中央処理装置（CPU）で関数 f(x, y) の値を求める。"),
        Example("会費（年額）と旅費（実費）の合計は、単価 × (人数 + 予備) で求める。", format="markdown"),
    ),
)
