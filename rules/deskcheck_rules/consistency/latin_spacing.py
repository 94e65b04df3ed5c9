from collections.abc import Iterator

from deskcheck.model import (
    KANJI,
    Block,
    Context,
    Example,
    LazyPattern,
    Levels,
    Manuscript,
    Mark,
    OnManuscript,
    Option,
    Passage,
    Rule,
    Seen,
    Trigger,
    Verdict,
    from_source,
    is_marked,
    ja,
    say,
)
from deskcheck_rules.common.authorship import is_unquoted_notation
from deskcheck_rules.common.minority import Use, usual_places
from deskcheck_rules.consistency.notation_ja import typed_span
from deskcheck_rules.sources import CHAFF

_JAPANESE = f"[ぁ-ゖァ-ヺー{KANJI}]"
_LATIN = LazyPattern(r"[A-Za-z0-9](?:[-.,:/_@+]?[A-Za-z0-9])*+")
_BEFORE = LazyPattern(rf"{_JAPANESE} ?$")
_AFTER = LazyPattern(rf" ?{_JAPANESE}")
# Versions, times, telephone numbers, model codes and long serial numbers.
_NO_QUANTITY = LazyPattern(r"\d[-:/]\d|\d\.\d+\.\d|\d{6}|\d[A-Za-z]+\d")
_NUMBERED = LazyPattern(
    r"(?:[第図表式注章節項条問例〒]|付録|手順|定理|補題|定義|ステップ|バージョン|その|令和|平成|昭和) ?$"
)
_DATE_OR_PLACE = LazyPattern(r" ?(?:[章節項条号階]|丁目|番地|月|時(?![間点]))")
_YEAR = LazyPattern(r"\d{4} ?年(?!間)")
_LATER_PART = LazyPattern(r"\d ?[月時] ?$|時 ?\d+ ?分 ?$")
# "X線", "Tシャツ": the letter is part of a Japanese word.
_ONE_WORD = LazyPattern(f"[A-Z][ァ-ヺ{KANJI}]")
_RUNS_ON = LazyPattern(r"[、。，．！？]|[ぁ-ん]")

_LETTERS = say("between Japanese and Latin letters", "和文と英字の間")
_BEFORE_NUMBER, _AFTER_NUMBER = say("before a number", "数字の前"), say("after a number", "数字の後")
_SPACED, _CLOSED = say("a space", "スペースあり"), say("no space", "スペースなし")
# So many exceptions are a second habit, and are reported once.
_HABIT_COUNT, _HABIT_SHARE = 5, 0.2


def _is_quantity(text: str, start: int, end: int) -> bool:
    return not (
        _NO_QUANTITY.search(text[start:end])
        or _NUMBERED.before(text, start, 6)
        or _LATER_PART.before(text, start, 7)
        or _DATE_OR_PLACE.match(text, end)
        or _YEAR.match(text, start)
    )


def _borders(block: Block) -> list[tuple[int, int, str]]:
    """Each is the character on either side, and the space between them if there is one."""
    text = block.text
    # In a line of names or a label, a space separates.
    if block.kind not in ("heading", "title") and not _RUNS_ON.search(text):
        return []
    found = []
    for word in _LATIN.finditer(text):
        start, end = word.span()
        before, after = _BEFORE.before(text, start, 2), _AFTER.match(text, end)
        is_number = text[start].isdigit()
        if not (before or after) or "@" in word[0] or (is_number and not _is_quantity(text, start, end)):
            continue
        if _ONE_WORD.match(text, start) or (len(word[0]) == 1 and _NUMBERED.before(text, start, 6)):
            continue
        # "\TeX82": the whole word must be the author's typing.
        if is_marked(block, start, end, "generated"):
            continue
        if before:
            found.append((before.start(), start + 1, _BEFORE_NUMBER if is_number else _LETTERS))
        # The space after a heading's or an item's own number separates too.
        if after and not (is_number and start == 0 and after[0][0] == " "):
            found.append((end - 1, after.end(), _AFTER_NUMBER if is_number else _LETTERS))
    return [
        (start, end, place)
        for start, end, place in found
        if is_unquoted_notation(block, start, end) and not is_marked(block, start, end, "link")
    ]


def gather(passage: Passage) -> Iterator[Mark[Use]]:
    for mapped in passage.blocks:
        text = mapped.block.text
        for start, end, place in mapped.block.memo(_borders) if mapped.block.japanese_characters else ():
            if span := typed_span(passage, mapped, start, end):
                left, right = text[start], text[end - 1]
                other = (_SPACED, f"{left} {right}") if end - start == 2 else (_CLOSED, left + right)
                yield Mark(Use(place, _CLOSED if end - start == 2 else _SPACED, (other,)), *span)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    uses = manuscript.read(from_source(gather))
    for place in (_LETTERS, _BEFORE_NUMBER, _AFTER_NUMBER):
        forms: dict[str, list[Seen[Use]]] = {}
        for use in uses:
            if use.value.subject == place:
                forms.setdefault(use.value.form, []).append(use)
        if len(forms) == 2:
            usual, rare = sorted(forms.values(), key=len, reverse=True)
            if len(usual) > 1 and len(rare) >= context.options["min_places"]:
                yield from _verdicts(place, usual, rare)


def _verdicts(place: str, usual: list[Seen[Use]], rare: list[Seen[Use]]) -> Iterator[Verdict]:
    form, other = usual[0].value.form, rare[0].value.form
    many, few = len(usual), len(rare)
    if few == many or (few >= _HABIT_COUNT and few > _HABIT_SHARE * (few + many)):
        message = say(
            f"The spacing {place} varies. {many} places have {form}, and {few} have {other}.",
            f"{ja(place)}のスペースがそろっていません。{ja(form)}が{many}か所、{ja(other)}が{few}か所あります。",
        )
        also = say(f"Here too there is {other}.", f"ここも{ja(other)}です。")
        yield Verdict(rare[0], message, related=tuple((use, also) for use in rare[1:20]), is_summary=True)
        return
    message = say(
        f"This has {other} {place}, but the text mostly has {form}.",
        f"{ja(place)}が、ここは{ja(other)}ですが、本文の多くは{ja(form)}です。",
    )
    for use in rare:
        yield Verdict(use, message, use.value.rewrites[0][1], related=usual_places(usual), raw=True)


RULE = Rule(
    id="latin-spacing",
    summary=say(
        "The space between Japanese and Latin letters or digits comes and goes.",
        "和文と英数字の間のスペースがそろっていません。",
    ),
    why=say(
        "Either habit is fine, but a mix makes the lines look uneven.",
        "スペースは入れても入れなくてもかまいませんが、混ざると字間が不ぞろいに見えます。",
    ),
    how_to_fix=say(
        "Space it as you do elsewhere; `--fix` does so. Where both habits are common, choose one by hand.",
        "ほかの箇所に合わせます。`--fix` で直せます。どちらの書き方も多いときは、一方を選んでそろえてください。",
    ),
    leaves_alone=(
        "Dates, times, versions, addresses, the numbers of figures and sections, words such as X線, links, "
        "quotations, code, formulas, and a space that comes from a line break or markup. Letters, the place "
        "before a number and the place after it are counted apart. One against one is silent."
    ),
    sources=(CHAFF,),
    severity="info",
    habit="rule",
    languages=("ja",),
    options=(
        Option(
            "min_places",
            Levels(1, 1, 3),
            "The rarer habit is reported from this many places.",
            by_genre={"technical": Levels(1, 2, 4)},
        ),
    ),
    checks=(OnManuscript(judge),),
    trigger=Trigger(japanese=True),
    examples=(
        Example(
            "この API は JSON を返し、結果⟦をC⟧SV に保存する。",
            fixed="この API は JSON を返し、結果を CSV に保存する。",
        ),
        Example(
            "このAPIはJSONを返し、結果をCS⟦V に⟧保存する。",
            fixed="このAPIはJSONを返し、結果をCSVに保存する。",
        ),
        Example("この API は JSON を3回に分けて返し、X線の画像を2枚添える。"),
        Example("試料を 3 個ずつ 5 組に分け、2024年4月1日に第2章の方法で調べた。"),
    ),
)
