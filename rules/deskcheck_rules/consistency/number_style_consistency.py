from collections.abc import Iterator

from deskcheck.model import (
    URL,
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
    is_first_word,
    morphemes_in,
    say,
)
from deskcheck_rules.common.authorship import is_english, is_unquoted_notation
from deskcheck_rules.common.minority import MAX_SHARE, Use, minority_verdicts
from deskcheck_rules.common.next_tokens import tokens_from
from deskcheck_rules.common.number_words import in_words, number_in
from deskcheck_rules.common.numerals_ja import NUMERALS, in_kanji, integer
from deskcheck_rules.common.quantities import has_digits
from deskcheck_rules.common.site_votes import over_site
from deskcheck_rules.common.units import unit_at
from deskcheck_rules.sources import CHAFF

_GROUPED, _UNGROUPED = (
    say("a thousands separator", "桁区切りあり"),
    say("no thousands separator", "桁区切りなし"),
)
_IN_DIGITS, _IN_WORDS = say("a count in digits", "算用数字"), say("a count in words", "漢数字")
_WORDS = tuple(in_words(number) for number in range(2, 13))

_LARGE = LazyPattern(
    r"(?<![0-9A-Za-z.,:/#_=–-])([1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{3,11})(?![0-9A-Za-z_/-]|[.,:]\d)"
)
_COUNTER = r"(?:[件人名個回台枚冊本社点つ]|種類|[かカヵヶ箇]所|項目)"
_COUNTS_AFTER = LazyPattern(
    rf" (?!(?:and|or|to|in|is|was|for|the|as|of|on|at|by|with)\b)[a-z]{{2}}| ?(?:{_COUNTER}|[円字語行歩]|文字|ドル)"
)
_LABEL = LazyPattern(
    r"(?:(?<![.!?] )(?<!^)\b[A-Z][\w.]*|\b(?i:port|version|line|page|step|figure|table|section|form|room|code|error"
    r"|number|no\.|id|level|type|chapter|seed|phase|layer|class|case|rule|item|stage|option)|\d (?:or|to|of))[ \u00a0]$"
)
_PERCENT = LazyPattern(r"(?<=\d)(?: ?([%％]|パーセント(?!ポイント))| (percent|per cent)\b(?! point))")
_COUNT = LazyPattern(rf"(?<![\w.,:/$€£#–-])(?<!\d )(?<!\d, )([2-9]|1[0-2]|{'|'.join(_WORDS)}) (?=[a-z]{{3}})")
_COUNT_JA = LazyPattern(rf"(?<![\d.,A-Za-z一-鿿〇])([1-9１-９]\d?|[{NUMERALS}]{{1,3}}) ?{_COUNTER}(?!目)")


def _choices(block: Block) -> Iterator[Mark[Use]]:
    """How large numbers and percentages are written."""
    if not has_digits(block):
        return
    text = block.text
    for match in _LARGE.finditer(text):
        start, end = match.span()
        digits = match[0].replace(",", "")
        is_money = text[start - 1 : start] in tuple("$€£¥￥") or text.startswith("円", end)
        is_year = "," not in match[0] and 1500 <= int(digits) <= 2100
        # Sizes in computing go without a comma.
        is_binary = int(digits) % 256 == 0 and int(digits) % 1000 != 0
        is_amount = _COUNTS_AFTER.match(text, end) and not _LABEL.before(text, start, 24) and not is_binary
        if (is_money or (is_amount and not is_year)) and _is_counted(block, start, end):
            rewrites = (_GROUPED, f"{int(digits):,}"), (_UNGROUPED, digits)
            subject = "grouping", is_english(block, start), len(digits) > 4
            yield Mark(Use(subject, _GROUPED if "," in match[0] else _UNGROUPED, rewrites), start, end)
    for match in _PERCENT.finditer(text):
        if _is_counted(block, *match.span()):
            sign = match[1] or match[2]
            signs = tuple(
                (_quoted(each.strip()), each) for each in ("%", "％", "パーセント", " percent", " per cent")
            )
            yield Mark(
                Use(("percent", is_english(block, match.start())), _quoted(sign), signs), *match.span()
            )


def _quoted(sign: str) -> str:
    return say(f"“{sign}”", f"「{sign}」")


def _counts(block: Block) -> Iterator[Mark[Use]]:
    text = block.text
    if block.kind in ("cell", "heading", "title"):
        return
    for match in _COUNT.finditer(text):
        start, end = match.span(1)
        if is_first_word(block, start) or unit_at(text, match.end()) or _LABEL.before(text, start, 24):
            continue
        if is_english(block, start) and _is_counted(block, start, end) and _has_plural_after(block, end):
            value = number_in(match[1])
            rewrites = (_IN_DIGITS, str(value)), (_IN_WORDS, in_words(value))
            yield Mark(
                Use(("count", value < 10), _IN_DIGITS if match[1].isdigit() else _IN_WORDS, rewrites),
                start,
                end,
            )
    for match in _COUNT_JA.finditer(text) if block.japanese_characters else ():
        start, end = match.span(1)
        is_kanji = not match[1].isdecimal()
        if match[1] in ("一", "百", "千") or not _is_counted(block, start, end):
            continue
        # 三人称 and 二回り are words.
        if is_kanji and morphemes_in(block, match.end() - 1, match.end())[0].end > match.end():
            continue
        value = integer(match[1])
        forms = ((_IN_DIGITS, str(value)), *([(_IN_WORDS, in_kanji(value))] if value < 100 else []))
        yield Mark(Use("count in Japanese", _IN_WORDS if is_kanji else _IN_DIGITS, forms), start, end)


def _has_plural_after(block: Block, at: int) -> bool:
    for token in tokens_from(block, at, 3):
        if token.tag not in ("JJ", "NN", "VBN"):
            return token.tag == "NNS" and token.text != "times"
    return False


def _is_counted(block: Block, start: int, end: int) -> bool:
    return is_unquoted_notation(block, start, end) and URL not in block.text[max(start - 80, 0) : end + 80]


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    uses = manuscript.read(from_blocks(_choices))
    if context.in_full:
        # Many styles group from five digits on. In full, all large numbers are compared.
        uses = manuscript.read(from_blocks(_choices_in_full), from_blocks(_counts))
    return minority_verdicts(uses, context.options)


def _choices_in_full(block: Block) -> Iterator[Mark[Use]]:
    for use, start, end in _choices(block):
        assert isinstance(use.subject, tuple)
        yield Mark(use._replace(subject=use.subject[:2]), start, end)


RULE = Rule(
    id="number-style-consistency",
    summary=say("A number is written in another style than most.", "数の書き方がほかと違います。"),
    why=say(
        "Figures that look alike are easier to compare and to search for.",
        "書き方がそろっていると、数を比べやすく、検索でも漏れません。",
    ),
    how_to_fix=say("Write it like the others.", "ほかの数の書き方にそろえてください。"),
    leaves_alone=(
        "Years, labels, sizes such as 4096, quotations, *one*, a sentence's first word, and words such as 一つ. "
        "Counts under ten are compared apart from ten to twelve. By default it does not compare counts in words "
        "with counts in digits, nor numbers of four digits with longer ones, since many styles treat them differently."
    ),
    sources=(CHAFF,),
    severity="info",
    earned_in=(),
    habit="rule",
    except_in=("legal", "literature", "speech"),
    options=(MAX_SHARE,),
    languages=("en", "ja"),
    gives_way_to=("fullwidth-alnum-consistency",),
    checks=(over_site(judge),),
    trigger=Trigger(prose=("0",), japanese=True),
    examples=(
        Example(
            "We read 12,000 pages, 45,000 notes and ⟦30000⟧ letters.",
            suggested="We read 12,000 pages, 45,000 notes and 30,000 letters.",
        ),
        Example("Costs rose by 4%, then by 6%, then by 9⟦ percent⟧."),
        Example(
            "We used four boats, six nets and ⟦3⟧ cameras.",
            suggested="We used four boats, six nets and three cameras.",
        ),
        Example(
            "In 2019 we used four boats and six nets for 3 days, and read 12,000 pages and 45,000 notes."
        ),
        Example(
            "船を4台、網を6枚、カメラを⟦三⟧台使った。", suggested="船を4台、網を6枚、カメラを3台使った。"
        ),
        Example("船を4台、網を6枚使い、一人で三人称の記録を書いた。"),
    ),
)
