from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import (
    KANJI,
    Block,
    Context,
    Example,
    LazyPattern,
    Levels,
    Manuscript,
    Mark,
    Option,
    Passage,
    Rule,
    Seen,
    Trigger,
    Verdict,
    from_source,
    is_marked,
    ja,
    morphemes_in,
    say,
    sentence_at,
    word_set,
)
from deskcheck_rules.common.authorship import is_unquoted_notation
from deskcheck_rules.common.minority import usual_places
from deskcheck_rules.common.site_votes import over_site
from deskcheck_rules.consistency.notation_ja import breaks_a_rule, typed_span
from deskcheck_rules.sources import CHAFF

_JAPANESE = f"[ぁ-ゖァ-ヺー{KANJI}]"
_LATIN = LazyPattern(r"[A-Za-z0-9](?:[-.,:/_@+]?[A-Za-z0-9])*+")
_BEFORE = LazyPattern(rf"{_JAPANESE} ?$")
_AFTER = LazyPattern(rf" ?{_JAPANESE}")
# Versions, times, telephone numbers, model codes and long serial numbers.
_NO_QUANTITY = LazyPattern(r"\d[-:/]\d|\d\.\d+\.\d|\d{6}|\d[A-Za-z]+\d")
_CODE = LazyPattern(r"[A-Z]{1,4}-\d{3,}")
_NUMBERED = LazyPattern(
    r"(?:[第図表式注章節項条問例〒]|付録|手順|定理|補題|定義|ステップ|バージョン|その|令和|平成|昭和) ?$"
)
_DATE_OR_PLACE = LazyPattern(r" ?(?:[章節項条号階]|丁目|番地|月|時(?![間点]))")
_YEAR = LazyPattern(r"\d{4} ?年(?!間)")
_LATER_PART = LazyPattern(r"\d ?[月時] ?$|時 ?\d+ ?分 ?$")
# "X線", "Tシャツ": the letter is part of a Japanese word.
_ONE_WORD = LazyPattern(f"[A-Z][ァ-ヺ{KANJI}]")
_RUNS_ON = LazyPattern(r"[、。，．！？]|[ぁ-ん]")
# "2. 青", "b) 青", "Q1: 青": the mark of a choice or a step.
_MARKER_END = LazyPattern(r"[.．)）:：](?!\d)")
_PHRASE_BEFORE = LazyPattern(r"[A-Za-z0-9][ ._/][!-~]+$")
_PHRASE_AFTER = LazyPattern(r"[!-~]+[ ._/][A-Za-z]")
# Such a sentence parts its items with spaces.
_SPACED_ITEMS = LazyPattern(rf"{_JAPANESE}[ \u3000]{_JAPANESE}")
# After a space, Sudachi may take these for a sentence's first word.
_PARTICLES = word_set("を が に は の で と へ も や か から まで より など だ です な つ")

_LETTERS = say("between Japanese and Latin letters", "和文と英字の間")
_BEFORE_NUMBER, _AFTER_NUMBER = say("before a number", "数字の前"), say("after a number", "数字の後")
_SPACED, _CLOSED = say("a space", "スペースあり"), say("no space", "スペースなし")
# So many exceptions are a second habit, and are reported once.
_HABIT_COUNT, _HABIT_SHARE = 5, 0.2


class Border(NamedTuple):
    subject: str
    form: str
    # The range in the other form; None for a space that may separate.
    rewrite: str | None
    # A space sets off a command, a file's name or an English phrase, even for an author who types no other.
    sets_off: bool


def _is_quantity(text: str, start: int, end: int) -> bool:
    return not (
        _NO_QUANTITY.search(text[start:end])
        or _NUMBERED.before(text, start, 6)
        or _LATER_PART.before(text, start, 7)
        or _DATE_OR_PLACE.match(text, end)
        or _YEAR.match(text, start)
    )


def _leads_on(block: Block, at: int) -> bool:
    """Whether the word that ends here needs what follows. After any other, a space may separate: 定価 500円."""
    word = morphemes_in(block, at - 1, at)[0]
    return word.tags[0] in ("助詞", "連体詞", "接頭辞") and not word.is_a("助詞", "終助詞")


def _leans_back(block: Block, at: int, is_number: bool) -> bool:
    """Whether the word that starts here needs what precedes it: a particle, する or a counter."""
    word = morphemes_in(block, at, at + 1)[0]
    if word.text in _PARTICLES or word.tags[0] in ("助詞", "助動詞", "接尾辞") or word.normalized == "為る":
        return True
    return is_number and word.tags[2].startswith("助数詞")


def _parts_items(block: Block, at: int) -> bool:
    sentence = sentence_at(block, at)
    return any(
        not is_marked(block, *gap.span(), "wrap", "break")
        for gap in _SPACED_ITEMS.finditer(block.text, sentence.start, sentence.end)
    )


def _borders(block: Block) -> list[tuple[int, int, str, bool]]:
    """Each is the character on either side, with any space between them, and whether that may separate."""
    text = block.text
    # In a line of names or a label, a space separates.
    if block.kind not in ("heading", "title") and not _RUNS_ON.search(text):
        return []
    found = []
    has_items = _SPACED_ITEMS.search(text) is not None
    for word in _LATIN.finditer(text):
        start, end = word.span()
        before, after = _BEFORE.before(text, start, 2), _AFTER.match(text, end)
        is_number = text[start].isdigit()
        if not (before or after) or "@" in word[0] or (is_number and not _is_quantity(text, start, end)):
            continue
        if _CODE.fullmatch(word[0]):
            continue
        if _ONE_WORD.match(text, start) or (len(word[0]) == 1 and _NUMBERED.before(text, start, 6)):
            continue
        # "\TeX82": the whole word must be the author's typing.
        if is_marked(block, start, end, "generated"):
            continue
        # There the markup decides on the space.
        if any(block.inlines_at(start, end, "gap")):
            continue
        is_short = is_number or len(word[0]) <= 2
        if is_short and before and before[0][-1] == " " and _MARKER_END.match(text, end):
            continue
        is_item = has_items and _parts_items(block, start)
        ends_item = bool(after and after[0][0] == " " and not _leans_back(block, end + 1, is_number))
        if before:
            separates = before[0][-1] == " " and (
                is_item or (is_short and ends_item) or not _leads_on(block, start - 1)
            )
            found.append((before.start(), start + 1, _BEFORE_NUMBER if is_number else _LETTERS, separates))
        # The space after a heading's or an item's own number separates too.
        if after and not (is_number and start == 0 and after[0][0] == " "):
            found.append((end - 1, after.end(), _AFTER_NUMBER if is_number else _LETTERS, ends_item))
    return [
        (start, end, place, separates)
        for start, end, place, separates in found
        if is_unquoted_notation(block, start, end) and not is_marked(block, start, end, "link")
    ]


def gather(passage: Passage) -> Iterator[Mark[Border]]:
    for mapped in passage.blocks:
        text = mapped.block.text
        for start, end, place, separates in (
            mapped.block.memo(_borders) if mapped.block.japanese_characters else ()
        ):
            if span := typed_span(passage, mapped, start, end):
                left, right = text[start], text[end - 1]
                if end - start == 2:
                    yield Mark(Border(place, _CLOSED, f"{left} {right}", False), *span)
                    continue
                phrase = _PHRASE_BEFORE.before(text, start + 1, 40) or _PHRASE_AFTER.match(text, end - 1)
                yield Mark(Border(place, _SPACED, None if separates else left + right, bool(phrase)), *span)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    uses = manuscript.read(from_source(gather))
    for place in (_LETTERS, _BEFORE_NUMBER, _AFTER_NUMBER):
        forms: dict[str, list[Seen[Border]]] = {}
        for use in uses:
            if use.value.subject == place:
                forms.setdefault(use.value.form, []).append(use)
        if len(forms) == 2:
            usual, rare = sorted(forms.values(), key=len, reverse=True)
            is_wanted = context.in_full or breaks_a_rule(len(rare), len(usual))
            # A space that may separate has a vote, but is never at fault.
            rare = [use for use in rare if use.value.rewrite and (context.in_full or not use.value.sets_off)]
            if is_wanted and len(usual) > 1 and len(rare) >= context.options["min_places"]:
                yield from _verdicts(place, usual, rare)


def _verdicts(place: str, usual: list[Seen[Border]], rare: list[Seen[Border]]) -> Iterator[Verdict]:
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
        yield Verdict(
            use, message, suggestions=(use.value.rewrite or "",), related=usual_places(usual), raw=True
        )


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
        "Space it as you do elsewhere. Where both habits are common, choose one by hand.",
        "ほかの箇所に合わせます。どちらの書き方も多いときは、一方を選んでそろえてください。",
    ),
    leaves_alone=(
        "Dates, times, versions, addresses, the numbers of figures and sections, words such as X線, links, "
        "quotations, code, formulas, and a space that comes from a line break or markup. A space that may "
        "separate, as between numbered choices or after a label. Letters, the place before a number and the place "
        "after it are counted apart. One against one is silent. By default, so is a text "
        "with fewer than fifteen usual places for each exception, "
        "and a space beside a command, a file's name or an English phrase."
        " A booking or model number, such as KT-4410."
    ),
    sources=(CHAFF,),
    severity="info",
    is_taste=True,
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
    checks=(over_site(judge),),
    trigger=Trigger(japanese=True),
    examples=(
        Example(
            "この API は JSON を返し、結果⟦をC⟧SV に保存する。",
            suggested="この API は JSON を返し、結果を CSV に保存する。",
        ),
        Example(
            "このAPIはJSONを返し、結果をCS⟦V に⟧保存する。",
            suggested="このAPIはJSONを返し、結果をCSVに保存する。",
        ),
        Example("この API は JSON を3回に分けて返し、X線の画像を2枚添える。"),
        Example("試料を 3 個ずつ 5 組に分け、2024年4月1日に第2章の方法で調べた。"),
        Example("CPUとGPUとUSBを積んだ KT-4410 を使う。", format="markdown"),
    ),
)
