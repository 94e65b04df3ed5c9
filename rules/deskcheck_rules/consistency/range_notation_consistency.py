from collections.abc import Iterator
from re import Match

from deskcheck.model import (
    KANJI,
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    Message,
    Rule,
    Trigger,
    Verdict,
    from_blocks,
    ja,
    say,
)
from deskcheck_rules.common.authorship import is_english, is_unquoted_notation
from deskcheck_rules.common.minority import MAX_SHARE, Use, minority_verdicts
from deskcheck_rules.common.site_votes import over_site
from deskcheck_rules.consistency.ranges import NUMBER, is_range, number_pairs
from deskcheck_rules.sources import CHAFF, VALE_STYLES

_GATE = LazyPattern(r"[-–—~〜～－] ?[$€£]?\d")
_FORMS = {
    "-": say("a hyphen", "ハイフン（-）"),
    "–": say("an en dash", "二分ダッシュ（–）"),
    "—": say("an em dash", "全角ダッシュ（—）"),
    "~": say("a tilde", "半角チルダ（~）"),
    "〜": say("a wave dash", "波ダッシュ（〜）"),
    "～": say("a full-width tilde", "全角チルダ（～）"),
    "－": say("a full-width hyphen", "全角ハイフン（－）"),
}
# Japanese has no space before a number, and may repeat a counter: 10時〜12時.
_JAPANESE_RANGE = LazyPattern(
    rf"(?=\d)(?<![\dA-Za-z_.,:/#=+*^~〜～－–—-])({NUMBER})[%％年月日時分秒円個人名回件歳倍度]?"
    rf"( ?)([-–—~〜～－])\2({NUMBER})"
    r"(?![-–—－.:/~]\d|[_^*]| ?[=+×])"
)
_JAPANESE_LABEL = LazyPattern(
    r"(?:[図表式例問〒町]|リスト|コード|例題|問題|演習|定理|補題|定義"
    r"|手順|番号|型番|電話|丁目|バージョン|品番|[A-Z]{2})[ ：(（]?$"
)
_JAPANESE_LABEL_AFTER = LazyPattern(r" ?(?:[節項]|で[勝敗負])")
_JAPANESE_NAME = LazyPattern(f"[{KANJI}]{{2}}$")
_NO_UNIT = LazyPattern("$|[のとをはにが、。]|ほか")


def gather(block: Block) -> Iterator[Mark[Use]]:
    if not _GATE.search(block.text):
        return
    for match in number_pairs(block):
        if is_range(match):
            yield _mark("range", match)
    for match in _JAPANESE_RANGE.finditer(block.text) if block.japanese_characters else ():
        start, end = match.span()
        is_label = _JAPANESE_LABEL.before(block.text, start) or _JAPANESE_LABEL_AFTER.match(block.text, end)
        is_code = match[3] in "-－–" and (is_label or _is_a_code(block.text, start, end))
        if is_code or is_english(block, start) or not is_range(match):
            continue
        if is_unquoted_notation(block, start, end):
            yield _mark("Japanese range", match)


def _is_a_code(text: str, start: int, end: int) -> bool:
    """With no unit after it, it numbers a clause before its title, or the paper that it is joined to."""
    is_joined = _JAPANESE_NAME.before(text, start, 2) and _NO_UNIT.match(text, end)
    return bool(is_joined) or (text.startswith("（", end) and text[start - 1 : start] in "。、")


def _mark(subject: str, match: Match[str]) -> Mark[Use]:
    before, after = match.string[match.start() : match.start(3)], match.string[match.end(3) : match.end()]
    rewrites = tuple((form, before + sign + after) for sign, form in _FORMS.items())
    return Mark(Use(subject, _FORMS[match[3]], rewrites), *match.span())


def _message(use: Use, usual: str) -> Message:
    return say(
        f"This range has {use.form}, but most have {usual}.",
        f"この範囲の記号は{ja(use.form)}ですが、ほかの多くは{ja(usual)}です。",
    )


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    # Where another rule asks for en dashes, this one must not ask for hyphens.
    wants_dashes = "tex/range-hyphen" in context.settings.rules and manuscript.format.spell("–") != "–"
    for verdict in minority_verdicts(manuscript.read(from_blocks(gather)), context.options, _message):
        usual = verdict.related[0][0].value
        if not (wants_dashes and usual.subject == "range" and usual.form == _FORMS["-"]):
            yield verdict


RULE = Rule(
    id="range-notation-consistency",
    summary=say("A range of numbers has another sign than most.", "数値の範囲を示す記号がほかと違います。"),
    why=say(
        "A hyphen among en dashes looks like a minus or part of a code.",
        "記号が混在すると、マイナスや型番の一部と紛らわしくなります。",
    ),
    how_to_fix=say(
        "Use the sign that the other ranges have.",
        "ほかの範囲と同じ記号にしてください。",
    ),
    leaves_alone=(
        "Dates, times, versions, phone numbers and other longer chains, pairs that go down (scores), labels "
        "(“Figure 3-5”), sums, ranges in words, quotations, code and math."
    ),
    sources=(VALE_STYLES, CHAFF),
    severity="info",
    is_taste=True,
    habit="rule",
    options=(MAX_SHARE,),
    languages=("en", "ja"),
    checks=(over_site(judge),),
    # Of two forms, one is no hyphen.
    trigger=Trigger(prose=_FORMS.keys() - {"-"}),
    examples=(
        Example(
            "Chicks weigh 10–20 g, adults 60–90 g, and eggs ⟦5-8⟧ g.",
            suggested="Chicks weigh 10–20 g, adults 60–90 g, and eggs 5–8 g.",
        ),
        Example("Chicks weigh 10–20 g and adults 60–90 g, as Figure 3-5 of 2024-05-17 shows. We won 3-1."),
        Example(
            "幼鳥は10〜20羽、成鳥は60〜90羽、卵は⟦5-8⟧個です。",
            suggested="幼鳥は10〜20羽、成鳥は60〜90羽、卵は5〜8個です。",
        ),
        Example("図3-5のとおり、幼鳥は10〜20羽、成鳥は60〜90羽です。"),
        Example("幼鳥は10〜20羽、成鳥は60〜90羽です。通達3-8の様式で届けます。", format="markdown"),
    ),
)
