from collections.abc import Iterator

from deskcheck.model import (
    KANA,
    KANJI,
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    Manuscript,
    Mark,
    OnBlock,
    Option,
    Rule,
    Trigger,
    Verdict,
    from_blocks,
    is_marked,
    replace,
    say,
    sentence_at,
)
from deskcheck_rules.common.authorship import is_unquoted_notation
from deskcheck_rules.common.chaff import WITH_CHAFF
from deskcheck_rules.common.minority import ANY_SHARE, Use
from deskcheck_rules.common.site_votes import differs_from_site, odd_in_site, over_site
from deskcheck_rules.common.voice_ja import is_cited
from deskcheck_rules.consistency.notation_ja import rarer_forms, without_open_choices
from deskcheck_rules.sources import CHAFF

_JAPANESE = f"[{KANA}{KANJI}]"
# A half-width mark counts only after hiragana: elsewhere it may be part of a name or of a list of terms.
_MARK = LazyPattern(rf"[、，。．,.](?:(?<![,.])|(?<=[ぁ-ん].)(?: |$|(?={_JAPANESE})))")
# "３．５", "１，０００", "１．はじめに", "A．準備", "Ｕ．Ｓ．", "．．．", and a mark that is itself the subject.
_NO_PUNCTUATION = LazyPattern(
    r"(?<=\d)[，．]\d|(?<=^\d)．|(?<=^\d\d)．|(?<=\d．\d)．|(?<=[Ａ-Ｚａ-ｚ])．[Ａ-Ｚａ-ｚ]|(?<=．[Ａ-Ｚａ-ｚ])．"
    r"|(?<=^[A-Za-zＡ-Ｚａ-ｚ例注問])．|(?<=[。．][例注])．|[,.](?:を|で[^はもき])|.[、，。．]|(?<=[、，。．（(「『“]).|^."
)
# After a label that is referred to (2．から), after イ or ロ as a label, and between reference signs (５ａ，５ｂ).
_IN_LABELS = LazyPattern(
    r"(?<=[\dA-Za-zＡ-Ｚａ-ｚ])．(?:を|から|まで|の(?!ち)|と[ 、，]|及び)|(?<![ァ-ヶー].)(?<=[アイウエオロハニホ])．."
    r"|(?<=[ａ-ｚ])，[０-９ａ-ｚ]"
)
_NOTE = LazyPattern(r"[※*＊]?\d{1,3}[)）]?\u3000")
_STOP = LazyPattern(r"[。．]|[ぁ-ん]\.")
_CLAUSE_END = LazyPattern("[はがてでしにをもら]")
_ABOUT_MARKS = LazyPattern("句読点|[全半]角")

_CONSISTENT = "consistent"
_ANY_MARK = LazyPattern(rf"[、，。．]|(?<={_JAPANESE})[,.](?: |$|(?={_JAPANESE}))")
_AFTER_HIRAGANA = LazyPattern("(?<=[ぁ-ん]).")
# Between digits or letters, a full-width mark belongs to a number, a name or a phrase in English.
_IN_LATIN = LazyPattern(r"(?<=[\dA-Za-zＡ-Ｚａ-ｚ])．[\dA-Za-zＡ-Ｚａ-ｚ]|(?<=\d)，\d{3}(?!\d)")
# "．．．", and a mark that is itself the subject.
_SHOWN = LazyPattern(r"(?<=[、，。．（(「『“]).|.[、，。．]|^.|[,.](?:を|で[^はもき])")


def _uses(subject: str, english: str, marks: tuple[str, ...]) -> dict[str, Use]:
    names = [say(f"the {english} “{mark[0]}”", f"{subject}「{mark[0]}」") for mark in marks]
    rewrites = tuple(zip(names, marks, strict=True))
    return {mark[0]: Use(subject, name, rewrites) for name, mark in rewrites}


_USES = _uses("読点", "comma", ("、", "，", ", ")) | _uses("句点", "full stop", ("。", "．", ". "))
# No space follows the last mark of a block.
_LAST_USES = _uses("読点", "comma", ("、", "，", ",")) | _uses("句点", "full stop", ("。", "．", "."))


def gather(block: Block, follows_chaff: bool) -> Iterator[Mark[Use]]:
    text = block.text
    if follows_chaff and _NOTE.match(text):
        return
    for mark in _MARK.finditer(text) if block.japanese_characters and not _ABOUT_MARKS.search(text) else ():
        start, end = mark.span()
        if _NO_PUNCTUATION.match(text, start) or is_cited(block, start, start + 1):
            continue
        if _IN_LABELS.match(text, start) or (follows_chaff and _has_an_address(block, start)):
            continue
        # Without a sentence around them, commas part keywords.
        if text[start] in ",，、" and block.kind == "cell" and not _STOP.search(text):
            continue
        if text[start] == "," and not (_CLAUSE_END.match(text, start - 1) or _STOP.search(text)):
            continue
        if is_unquoted_notation(block, start, end):
            yield Mark((_LAST_USES if end == len(text) else _USES)[text[start]], start, end)


def _has_an_address(block: Block, at: int) -> bool:
    sentence = sentence_at(block, at)
    return is_marked(block, sentence.start, sentence.end, "url")


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if context.options["marks"] != _CONSISTENT:
        return
    uses = manuscript.read(from_blocks(gather, context.settings.follows_chaff))
    yield from rarer_forms(uses if context.in_full else without_open_choices(uses, _has_a_majority), context)
    for use, usual, count in odd_in_site(manuscript, uses, _wide_marks):
        yield differs_from_site(use, _wide_marks(use.value)[use.value.form], usual, count)


def _wide_marks(use: Use) -> dict[str, str]:
    return {form: mark for form, mark in use.rewrites if not mark.isascii()}


def check(block: Block, context: Context) -> Iterator[Finding]:
    """Asks for the marks that the project has chosen."""
    text, chosen = block.text, context.options["marks"]
    for mark in _ANY_MARK.finditer(text) if chosen != _CONSISTENT else ():
        start, end = mark.span()
        written = text[start]
        right = chosen[written in "。．."]
        if written == right or not _is_punctuation(block, start, end):
            continue
        message = say(
            f"This project writes “{right}”, not “{written}”.",
            f"このプロジェクトでは「{written}」ではなく「{right}」を使います。",
        )
        yield Finding(start, end, message, (replace(start, end, right, safe=_is_certain(text, start)),))


def _is_punctuation(block: Block, start: int, end: int) -> bool:
    text = block.text
    if _SHOWN.match(text, start) or _IN_LATIN.match(text, start):
        return False
    if text[start] in "．." and (_NO_PUNCTUATION.match(text, start) or _IN_LABELS.match(text, start)):
        return False
    return (
        is_unquoted_notation(block, start, end)
        and not is_marked(block, start, end, "link", "url")
        and sentence_at(block, start).language == "ja"
    )


def _is_certain(text: str, at: int) -> bool:
    """A half-width mark after a noun may be part of a name, and a comma between digits part of a number."""
    if text[at] in ",.":
        return bool(_AFTER_HIRAGANA.match(text, at))
    return not (text[at - 1].isdecimal() and text[at + 1 : at + 2].isdecimal())


def _has_a_majority(rare: int, usual: int) -> bool:
    """Nobody means this mix, so it takes no more."""
    return usual > rare


RULE = Rule(
    id="kutoten-consistency",
    summary=say("Two kinds of Japanese comma or full stop are in use.", "句読点の種類が混在しています。"),
    why=say(
        "A document keeps to one comma (、 or ，) and one full stop (。 or ．). A mix shows where text was pasted.",
        "読点（、と，）と句点（。と．）は、文書の中で一種類ずつにそろえます。混在すると継ぎはぎに見えます。",
    ),
    how_to_fix=say(
        "Use the mark that you use elsewhere. If you have set `marks`, `--fix` writes those.",
        "ほかの箇所と同じ句読点にします。`marks` を設定していれば `--fix` で直せます。",
    ),
    leaves_alone=(
        "Any steady pair, such as ，with 。: commas and full stops are counted apart. Marks in numbers and "
        "initials, lists of keywords, quotations, links, cited titles, English sentences, "
        "the bibliography and paragraphs about punctuation. By default also: a tie."
        " Marks in labels and between reference signs. With a `chaff.yaml`, numbered notes and sentences"
        " with an address. Unlike chaff, it leaves a half-width comma between nouns alone, as it may part"
        " keywords."
        " In a site, a page that keeps to a mark which the other pages hardly use is reported too,"
        " unless it is a post."
    ),
    sources=(CHAFF,),
    severity="warning",
    habit="rule",
    languages=("ja",),
    options=(
        ANY_SHARE,
        Option(
            "marks",
            _CONSISTENT,
            "The comma and the full stop that are required. `consistent` asks for those that the text uses most.",
            choices=(_CONSISTENT, "、。", "，．", "，。", "、．"),
        ),
    ),
    checks=(over_site(judge), OnBlock(check)),
    trigger=Trigger(japanese=True),
    examples=(
        Example(
            "まず，試料を洗う．次に⟦、⟧乾かす⟦。⟧最後に，重さを量る．",
            suggested="まず，試料を洗う．次に，乾かす．最後に，重さを量る．",
        ),
        Example(
            "まず、試料を洗う。次に⟦, ⟧乾かす。最後に、重さを量る⟦．⟧",
            suggested="まず、試料を洗う。次に、乾かす。最後に、重さを量る。",
        ),
        Example(
            "まず⟦、⟧1,000個を洗う⟦。⟧長さは3.5倍になる⟦。⟧",
            fixed="まず，1,000個を洗う．長さは3.5倍になる．",
            config='[rules]\nkutoten-consistency = { marks = "，．" }\n',
        ),
        Example(
            "長さは３．５倍で⟦，⟧費用は１，０００円だ⟦．⟧",
            fixed="長さは３．５倍で、費用は１，０００円だ。",
            config='[rules]\nkutoten-consistency = { marks = "、。" }\n',
        ),
        Example("まず，試料を洗う。次に，乾かす。"),
        Example("長さは３．５倍で、費用は１，０００円だ。原文には「まず，洗う．」とある。"),
        Example(
            "まず、2．から4．までを読む。次に、ア．受付を済ませる。弁５ａ，５ｂを閉じる。", format="markdown"
        ),
        Example(
            "まず、洗う。次に、乾かす。\n\n水位表，https://example.org/tides を参照。",
            format="markdown",
            files=WITH_CHAFF,
        ),
    ),
)
