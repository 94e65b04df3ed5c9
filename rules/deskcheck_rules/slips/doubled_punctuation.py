from collections.abc import Iterator

from deskcheck.model import (
    CODE,
    DISPLAY,
    MATH,
    UNKNOWN,
    Block,
    Example,
    Finding,
    LazyPattern,
    Message,
    Rule,
    Trigger,
    is_own_wording,
    replace,
    say,
    sentence_at,
    word_set,
)
from deskcheck_rules.common.abbreviations import may_be_abbreviation
from deskcheck_rules.common.chaff import WITH_CHAFF, unless_chaff_spares
from deskcheck_rules.common.letters_ja import JAPANESE_LETTER
from deskcheck_rules.slips.typed_marks import as_typed
from deskcheck_rules.sources import CHAFF

_PAIR = LazyPattern(r"[.,;:!?] ?[.,;:!?](?: ?[.,;:!?])*+")
_SLIPS = word_set(",, .. ;; :: !! ?? ,. ., ,; ;, ;. .; ,: :, :. ;: :; ?. !. ,? ,!")
_SPACED_SLIPS = (", ,", ". .", "; ;", ", .")
_CERTAIN = frozenset({",,", ", ,", ". ."})
_ENDS_HERE = LazyPattern(r"""$| |[)\]”’"'](?![\w])""")
_WORD_BEFORE = LazyPattern(r"(?<![\w.])[^\W\d_]+$")
_JAPANESE_RUN = LazyPattern(r"[、。，．,.！？]{2,}+")
# After anything but the end of a predicate, and in a sigh, two stops trail off. Two commas may hesitate.
_ENDS_PREDICATE = LazyPattern(r"(?:[すただるいんう）」]|[^ぁ-ん])$")
_SIGHS = LazyPattern(
    r"(?:しま[いっう]|ちゃ[いっ]|ハマ|はまっ|残念|すみません|申し訳|ませんでした|なかった|つら|辛|難し|大変|面倒|苦労|謎|泣)"
    r"[^。]{0,30}$"
)
# Outside a paper, so do they after a recollection, a guess or an apology.
_MUSES = LazyPattern(r"(?:た|ない|なさい|(?:そう|よう|たい|気持ち)です|不安|心配|らい)$")
_HESITATES = LazyPattern(r"(?:ただ|でも|けど|まあ|えっと|あの|いや|[ねよなぁー])$")
# Two marks too many after a row of dots, or two commas before a stop.
_LEFT_OVER = LazyPattern(r"(?:([.、])\1{2,}+)?([、。]。|、、。)")
_IN_A_LONGER_RUN = LazyPattern(r"(?<=[.、])[、。]。|、、。")
_REST_OF_AN_ENTRY = LazyPattern(r" [^。]{1,80}(?:19|20)\d\d")
_UNFINISHED = LazyPattern(r"\b(?:and|but|or|so that|if|when|because|unless|may|must|should|which|whether)$")
_PAGE_NUMBER = LazyPattern(r" \d+$")
_BREAKS_OFF = LazyPattern(r"$|[\s」』）)]|と(?:思|いう|言)|って")


def _is_tone(block: Block, start: int, end: int) -> bool:
    text, pair = block.text, block.text[start:end]
    if _IN_A_LONGER_RUN.match(text, start):
        return True
    if pair in ("。。", "。."):
        if not block.format.is_for_papers and _MUSES.before(text, start, 6):
            return True
        return not _ENDS_PREDICATE.before(text, start, 1) or bool(_SIGHS.before(text, start, 40))
    if pair == "、、":
        return bool(_HESITATES.before(text, start, 3) or _BREAKS_OFF.match(text, end))
    if pair == ".." and _trails_off(text, start, end):
        return True
    return pair in ("!!", "??") or (pair == ".." and bool(JAPANESE_LETTER.match(text, max(start - 1, 0))))


def _trails_off(text: str, start: int, end: int) -> bool:
    """Whether two stops are a short ellipsis: at a quotation's end, or where no sentence can have ended."""
    return bool(
        text[start - 1 : start] in ('"', "”")
        or text[end : end + 1] in ('"', "”")
        or text.startswith("..")
        or _UNFINISHED.before(text, start, 12)
    )


def _is_emphasis(source: str, start: int, end: int) -> bool:
    return source[start:end] in ("!!", "??")


def find(block: Block) -> Iterator[Finding]:
    if not block.japanese_characters:
        yield from _in_english(block)
        return
    english = [each for each in _in_english(block) if sentence_at(block, each.start).language == "en"]
    yield from english
    yield from (each for each in _in_japanese(block) if all(each.start != other.start for other in english))


def _in_japanese(block: Block) -> Iterator[Finding]:
    text = block.text
    for run in _JAPANESE_RUN.finditer(text):
        pair, (start, end) = run[0], run.span()
        before = text[start - 1 : start]
        left = _LEFT_OVER.fullmatch(pair) if len(pair) > 2 else None
        if left and before.isalpha():
            start += left.start(2)
            yield Finding(start, end, _message(left[2]), (replace(start, end, pair[-1], safe=False),))
            continue
        if (
            len(pair) > 2
            or pair[1] in "！？"
            or pair in ("！、", "？、", "！，", "？，")
            or before in " 「『（(“"
        ):
            continue
        # A narrow mark may be part of what is next to it: etc.、 and 、.env.
        if pair[0].isascii() and not JAPANESE_LETTER.match(before):
            continue
        if pair[1] == "." and text[end : end + 1].isascii() and text[end : end + 1].strip():
            continue
        # A pattern or a file's ending follows.
        if pair[1] == "." and text[end : end + 1] in (MATH, CODE, UNKNOWN):
            continue
        if (pair == "．，" and before.isascii()) or "bibliography" in block.within:
            continue
        # A cited title keeps its stop before the entry's own.
        if pair == "。." and _REST_OF_AN_ENTRY.match(text, end):
            continue
        # 。。 and 、、 may trail off.
        safe = pair in ("，，", ",,") and is_own_wording(block, start, end)
        fixes = tuple(replace(start, end, choice, safe=safe) for choice in dict.fromkeys(pair))
        yield Finding(start, end, _message(pair), fixes)


def _message(pair: str) -> Message:
    return say(f"“{pair}” is two marks where one belongs.", f"「{pair}」と句読点が重なっています。")


def _in_english(block: Block) -> Iterator[Finding]:
    text = block.text
    for match in _PAIR.finditer(text):
        pair, (start, end) = match[0], match.span()
        # The stop is an abbreviation's.
        if pair == ".,,":
            pair, start = ",,", start + 1
        before = text[start - 1 : start]
        if pair == ".." and _PAGE_NUMBER.match(text, end):
            continue
        if pair not in _SLIPS and pair not in _SPACED_SLIPS:
            continue
        # Free-standing marks are being talked about; those inside a word belong to a path, a range or code.
        if before in ("", *" ([{“‘/\\=", UNKNOWN, DISPLAY):
            continue
        if not (_ENDS_HERE.match(text, end) or (pair == ",," and text[end : end + 2].isalpha())):
            continue
        if before in "\"'" and text[start - 2 : start - 1] in ("", " ", "("):
            continue
        if pair[0] == ";" and text.endswith("()", 0, start):
            continue
        if pair in (".,", ".;", "?.", "!.") and _owns_first_mark(block, start):
            continue
        # A list trails off in its bracket, and a quoted question may hold the sentence's stop.
        if text.startswith(("..)", "?.”", "!.”"), start):
            continue
        # Plain text may be reStructuredText, which opens a literal block so.
        if pair == "::" and not block.format.has_markup:
            continue
        choices = dict.fromkeys((pair[0], pair[-1]))
        # Two stops may be a short ellipsis, two semicolons code, and two commas in a word an empty field.
        safe = match[0] in _CERTAIN and not text[end : end + 1].isalpha()
        fixes = tuple(replace(start, end, choice, safe=safe) for choice in choices)
        yield Finding(start, end, _message(pair), fixes)


def _owns_first_mark(block: Block, at: int) -> bool:
    """Whether the mark may end an abbreviation (etc.,), a name (Yahoo!.) or a title."""
    if "bibliography" in block.within:
        return True
    word = _WORD_BEFORE.before(block.text, at)
    if word is None or not word[0].islower():
        return True
    if block.text[at] != ".":
        return len(word[0]) == 1
    return may_be_abbreviation(word[0])


RULE = Rule(
    id="doubled-punctuation",
    summary=say("Two punctuation marks stand where one belongs.", "句読点が二つ続いています。"),
    why=say(
        "A second mark is usually left from an edit, and readers notice it at once.",
        "二つ目は編集の消し残しであることが多く、すぐ読み手の目に付きます。",
    ),
    how_to_fix=say(
        "Delete one of the two. For an ellipsis, write three dots.",
        "どちらかを削除してください。省略を表すなら「……」と書きます。",
    ),
    leaves_alone=(
        "Three or more marks, *?!*, a mark after an abbreviation (*e.g.,*) or a name (*Yahoo!.*), paths and "
        "ranges (*../src*, *1..5*), code, and marks that a macro prints or that have markup between them. "
        "In Japanese, also ！！ and ？？. Unless the rule runs in full, marks that set a tone (*!!*, "
        "ね。。, a final 、、). With a `chaff.yaml`, *!!* and *??* are never reported."
    ),
    sources=(CHAFF,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    languages=("en", "ja"),
    checks=(unless_chaff_spares(as_typed(find, english_only=False, may_be_meant=_is_tone), _is_emphasis),),
    trigger=Trigger(prose=(*_SLIPS, *_SPACED_SLIPS), japanese=True),
    examples=(
        Example("Rinse it⟦,,⟧ then dry it⟦..⟧", fixed="Rinse it, then dry it.."),
        Example("The sizes (small, large..) differ. We asked “how deep?,” and “for how long?.”"),
        Example("The pump failed⟦,.⟧ We replaced the filter⟦.,⟧ too.", note="Either mark may be meant."),
        Example("Bring tools, e.g., pliers, tape, etc., as Ito et al., 2020, advise... Really?!"),
        Example("Rows 1..5 are in ../data, and std::vector holds them."),
        Example("水で洗い⟦、、⟧乾かします⟦。。⟧", suggested="水で洗い、乾かします。"),
        Example("本当ですか！？　それは困りました。。。"),
        Example("水で洗い⟦，，⟧乾かします．", fixed="水で洗い，乾かします．"),
        Example("Use a solvent (e.g.⟦,,⟧ water) on it."),
        Example("弁を閉めました⟦、、。⟧それでも漏れます、、、。"),
        Example("It runs!! Why??", files=WITH_CHAFF),
        Example("Upkeep.. 12"),
        Example("佐藤. 井戸を掘った。. 水の話. 2020."),
    ),
)
