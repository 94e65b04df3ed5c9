from collections.abc import Iterator
from unicodedata import normalize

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
    sentence_at,
)
from deskcheck_rules.common.authorship import is_unquoted_notation
from deskcheck_rules.common.chaff import WITH_CHAFF
from deskcheck_rules.common.minority import ANY_SHARE, Use
from deskcheck_rules.common.own_ways import Way, unless_own_way
from deskcheck_rules.common.site_votes import over_site
from deskcheck_rules.common.voice_ja import is_cited
from deskcheck_rules.consistency.notation_ja import (
    is_stray,
    rarer_forms,
    speaks_of_width,
    touches_notation,
    without_open_choices,
)
from deskcheck_rules.sources import CHAFF, KOYOBUN

_WIDE = LazyPattern(r"[０-９Ａ-Ｚａ-ｚ]")
_RUN = LazyPattern(r"[0-9A-Za-z０-９Ａ-Ｚａ-ｚ]+(?:(?<=\d)[.,]\d+|(?<=[０-９])(?:．[０-９]+|，[０-９]{3}))*")
# A cover or a colophon lines up its dates with full-width digits.
_DATE_LINE = LazyPattern("[０-９]年[０-９\u3000 ]{1,3}月[^。．]*$")
# Beside these, a number is part of a name or of a formula: Python 3, 2^8.
_NAME, _OPERATOR = LazyPattern("(?:[A-Za-z][ -]|[*+=^#])$"), LazyPattern("[*+=^]")
# The number of an item or a note.
_LABEL = LazyPattern(r"(?<=[（(])\d\d?[）)]|(?<=※)\d|^\d\d?(?:[.．](?!\d)|[）)「\s])")
_WIDE_LABEL = LazyPattern("(?<=（)(?:[０-９]{1,2}|[Ａ-Ｚａ-ｚ])）")
_WIDE_WORD = LazyPattern("[ａ-ｚ]{2}")
_WIDEN = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
_FORMS = {
    "letters": (say("half-width letters", "半角の英字"), say("full-width letters", "全角の英字")),
    "digits": (say("half-width digits", "半角の数字"), say("full-width digits", "全角の数字")),
}


def has_wide(block: Block) -> int:
    return int(bool(block.japanese_characters and _WIDE.search(block.text)))


def _is_date_line(block: Block) -> bool:
    return _DATE_LINE.search(block.text) is not None


def gather(block: Block, in_full: bool, follows_chaff: bool) -> Iterator[Mark[Use]]:
    for run in _RUN.finditer(block.text) if block.japanese_characters and not speaks_of_width(block) else ():
        start, end = run.span()
        if is_cited(block, start, end) or block.memo(_is_date_line):
            continue
        if follows_chaff and _LABEL.match(block.text, start):
            continue
        if not in_full and _WIDE_LABEL.match(block.text, start):
            continue
        # A run of two widths is a slip anywhere.
        is_even = run[0].isascii() or not any(map(str.isascii, run[0]))
        if is_even and not in_full and touches_notation(block, start, end):
            continue
        is_wide = not run[0].isascii()
        is_set = _NAME.before(block.text, start, 2) or _OPERATOR.match(block.text, end)
        if not is_wide and run[0][0].isdigit() and is_set:
            continue
        if (is_wide or sentence_at(block, start).language == "ja") and is_unquoted_notation(
            block, start, end
        ):
            narrow = normalize("NFKC", run[0])
            kind = "letters" if any(map(str.isalpha, narrow)) else "digits"
            rewrites = tuple(zip(_FORMS[kind], (narrow, narrow.translate(_WIDEN)), strict=True))
            yield Mark(Use((kind, len(narrow) == 1), _FORMS[kind][is_wide], rewrites), start, end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if manuscript.reaches(1, has_wide):
        narrow = [forms[0] for forms in _FORMS.values()]
        # Half-width first, so that it wins a tie.
        uses = sorted(
            manuscript.read(from_blocks(gather, context.in_full, context.settings.follows_chaff)),
            key=lambda use: use.value.form not in narrow,
        )
        if not context.in_full:
            uses = without_open_choices(uses, is_stray)
        # Who writes acronyms in full width still writes English words in half width.
        yield from (each for each in rarer_forms(uses, context) if not _WIDE_WORD.search(each.suggestions[0]))


def _way(verdict: Verdict) -> Way | None:
    """For a single digit, which many authors count with in full width."""
    if not verdict.at or verdict.at.value.subject != ("digits", True):
        return None
    narrow, wide = (f"(?<![0-9０-９.．])[{digits}][ぁ-ヺ一-龥]" for digits in ("0-9", "０-９"))
    return Way(narrow, wide) if verdict.at.value.form == _FORMS["digits"][0] else Way(wide, narrow)


RULE = Rule(
    id="fullwidth-alnum-consistency",
    summary=say("Letters or digits occur in both widths.", "英数字の全角と半角が混在しています。"),
    why=say(
        "The two widths look uneven side by side, and a search for one misses the other.",
        "全角と半角が混ざると見た目がそろわず、検索でも片方が漏れます。",
    ),
    how_to_fix=say(
        "Use the width that you use elsewhere.",
        "ほかの箇所と同じ幅にします。",
    ),
    leaves_alone=(
        "The habit of writing one digit or letter in full width and longer runs in half width: the two are "
        "counted apart, as are letters and digits. Quotations, links, cited titles, date lines, "
        "English sentences, code, formulas and paragraphs "
        "about widths. By default also: what stands beside a formula or code, "
        "a text that often uses both, and a width of single digits that several files of the site often have."
        " An English word in half width among full-width acronyms. With a `chaff.yaml`, the numbers of"
        " items and notes. Unlike chaff, it takes 1.5 or a version for one number, not for single digits."
        " By default, a label that is all in full width, such as （１）."
    ),
    sources=(KOYOBUN, CHAFF),
    severity="info",
    habit="rule",
    languages=("ja",),
    options=(ANY_SHARE,),
    checks=(unless_own_way(over_site(judge), _way),),
    trigger=Trigger(japanese=True),
    examples=(
        Example(
            "CPUとGPUを⟦ＵＳＢ⟧でつなぎ、⟦１２⟧回のうち10回は動いた。",
            suggested="CPUとGPUをUSBでつなぎ、12回のうち10回は動いた。",
        ),
        Example("３人が２日かけて、120件のうち45件を調べた。"),
        Example("CPUとGPUの欄には「ＯＫ」と表示される。"),
        Example("書式２，３は１行に書き、120件のうち45件と36件に使う。"),
        Example("ＣＰＵとＧＰＵとＵＳＢをつなぎ、testを行う。", format="markdown"),
        Example("（１）のとおり、3人が2日かけて5件を調べた。", format="markdown", files=WITH_CHAFF),
    ),
)
