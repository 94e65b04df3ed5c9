"""The signs without a partner in a block, and what may excuse each."""

from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import (
    MATH,
    PLACEHOLDERS,
    Block,
    LazyPattern,
    Mark,
    by_format,
    is_first_word,
)
from deskcheck_rules.common.plain_prose import is_in_sentence
from deskcheck_rules.slips.bracket_pairs import FAMILY, QUOTES, SIGN, unmatched
from deskcheck_rules.slips.bracket_specimens import NO_BRACKET, WORD, is_named, without_specimens

_TEX_NUMBER = LazyPattern(r'"(?=[A-F]*[\d=])(?=[0-9A-F]{2,6}(?![0-9A-Za-z"]))(?![^"「」]{0,40}"(?![0-9A-F]))')
_WIDE_SIGN = LazyPattern("[（）「」]")
_SPACED_MARKS = LazyPattern(r"[’']\s[’'](?!\w)")
# Two commas open a quotation in German, Polish or Romanian typing.
_LOW_QUOTE = LazyPattern(r"(?<![^\s(\[]),,(?=[^\s,])")
_SMILEY = LazyPattern(r"(?:(?<!\S)[:;=]|[:;]-|[ぁ-ん。！？][:;])$")
_LABEL = LazyPattern(
    r"(?:^|(?<=[ /–,&+-]))(?:[A-Z]?\d{1,2}(?:\.\d{1,2})*[a-z]?|[A-Za-z]|[ivx]{1,4}|[IVX]{1,4})\.?$"
)
_JAPANESE_LABEL = LazyPattern(
    r"(?:^|(?<=[ \u3000、。，．：:はてに〜～]))(?:\d{1,2}|[A-Za-zａ-ｚア-オ]|[ivx]{1,4}"
    r"|(?:注|例|参考|出典|答え?)\d?)$|[※注]\d$|(?:事例|設問|ケース)\d{1,2}$"
)
# One word or sign that opens its block, such as "Note)" or "実行例）", and the mark of a note.
_OPENING_LABEL = LazyPattern(r"^(?:[A-Za-z]+ ?\d*|[^ -~ぁ-ん]{1,6}\d*)$|(?<![!-~])[*※†]+\d?$")
_ITEM_LABEL = LazyPattern(r"([^\W\d]{1,3})\d{1,2}[)）]")
_NAMED_LABEL = LazyPattern(r"(?<=[ 、，])([^\W\d]{1,3})\d{1,2}[)）]")
# An aside whose first closer ends a label: "(see Figure 2 b))", "(either a) wet or b) dry)".
_PART = r"(?:[a-h]|[ivx]{1,4})\)"
_ASIDE_WITH_LABEL = LazyPattern(
    rf"\([^()]*?(?:(?:[\d{PLACEHOLDERS}],?|(?i:panel|part|case|item|step|option|point|figure)s?)\s{_PART}"
    r"|\s(?:a\)[^()]*\sb|i\)[^()]*\sii|1\)[^()]*\s2)\))"
)
_LONGEST_ASIDE = 200
_PRIMED = LazyPattern(r"(?<![A-Za-z])(?:[A-Za-zα-ω]|[A-Z]{2})$")
# With no word against it, such a sign is mostly being named.
_STANDS_FREE = LazyPattern(r"(?<=[ \\])[][{}](?=[.,;:]?(?: |$))|(?<=\\)[][()]|\[ ")
_MOST_IN_A_BLOCK = 3
_NUMBERED_THING = LazyPattern(
    r"(?i)\b(?:fig(?:ure|\.)?|table|section|chapter|appendix|page|line|p\.|version) $"
)


class Sign(NamedTuple):
    """A bracket or quote without a partner in its block. An empty one is the start of a section."""

    text: str = ""
    opens: bool = False
    # An opener whose partner may be in a later block; a closer that needs none, as in "a)".
    excused: bool = False
    # The opener that this closer ends in the wrong shape.
    after: str = ""
    # A quotation mark that starts its block, whether or not it is closed there.
    resumes: bool = False
    # It stands in a sentence, and not among many like it.
    is_plain: bool = True


def _text(block: Block) -> str:
    return block.text


def _without_hexadecimal_marks(block: Block) -> str:
    return _TEX_NUMBER.sub("x", block.text)


_without_markup_signs = by_format(_text, latex=_without_hexadecimal_marks)


def lone_signs(block: Block) -> Iterator[Mark[Sign]]:
    text = block.text
    if block.kind == "heading":
        yield Mark(Sign(), 0, len(text))
    if not SIGN.search(text):
        return
    if text[0] in QUOTES:
        yield Mark(Sign(text[0], resumes=True), 0, 1)
    if '"' in text:
        text = _without_markup_signs(block)
    if ",," in text:
        text = _LOW_QUOTE.sub(" „", text)
    if "“" in text or "”" in text:
        # Two single marks print as a double one.
        text = _SPACED_MARKS.sub("”  ", text) if "“" in text else text
        text = text.replace("’’", "” " if "“" in text else "’’").replace("‘‘", " “" if "”" in text else "‘‘")
    text = _without_item_labels(text)
    # Wide signs with no word about them are specimens.
    if not any(unmatched(text)) or (_WIDE_SIGN.search(text) and not WORD.search(text)):
        return
    lone = [
        (
            at,
            Sign(
                text[at],
                opens,
                _may_run_on(block, at) if opens else not after and _needs_no_opener(text, at),
                after,
            ),
        )
        for at, opens, after in sorted(unmatched(without_specimens(text)))
        if after or not (_pairs_with_formula(block, text[at], opens) or is_named(text, at))
    ]
    is_rare = sum(not sign.excused for _, sign in lone) <= _MOST_IN_A_BLOCK
    is_out_of_step = False
    for at, sign in lone:
        # One wrong corner bracket puts those around it out of step.
        if sign.text in "」』":
            if is_out_of_step:
                continue
            is_out_of_step = bool(sign.after)
        is_plain = is_rare and not _STANDS_FREE.match(text, at) and is_in_sentence(block, at, at + 1)
        yield Mark(sign._replace(is_plain=is_plain and not _may_be_markup(block, sign)), at, at + 1)


def _without_item_labels(text: str) -> str:
    """An item that opens with a label such as "A1)" may name its like inside an aside."""
    own = _ITEM_LABEL.match(text)
    if own is None or not any(unmatched(text[own.end() :])):
        return text
    blanked = _NAMED_LABEL.sub(lambda label: "x" * len(label[0]) if label[1] == own[1] else label[0], text)
    return text if any(unmatched(blanked[own.end() :])) else blanked


def _may_be_markup(block: Block, sign: Sign) -> bool:
    """TeX's optional arguments stand in square brackets, and code uses the straight mark."""
    if sign.after:
        return False
    if sign.text == '"':
        return "“" not in block.text and "”" not in block.text
    return block.format.is_for_papers and sign.text in "[]"


def _pairs_with_formula(block: Block, sign: str, opens: bool) -> bool:
    """Whether a formula prints the partner, as in ($x)$."""
    return (FAMILY[sign], not opens) in block.memo(_lone_in_formulas)


def _lone_in_formulas(block: Block) -> set[tuple[str, bool]]:
    """The families of which a formula has a sign to spare, and whether that sign opens."""
    found = set()
    for formula in block.inlines_of("math", "display"):
        for opener, typed in (("(", "()"), ("[", "[]"), ("{", ("\\{", "\\}"))):
            surplus = formula.value.count(typed[0]) - formula.value.count(typed[1])
            if surplus and not NO_BRACKET.search(formula.value):
                found.add((opener, surplus > 0))
    return found


def _may_run_on(block: Block, at: int) -> bool:
    return is_first_word(block, at) or not block.text.endswith((".", "?", "!", "。", "．", "？", "！"))


def _needs_no_opener(text: str, at: int) -> bool:
    if text[at] in QUOTES:
        # Inches, seconds or a double prime.
        return text[at - 1 : at].isdigit() or text[at - 1 : at] == MATH or bool(_PRIMED.before(text, at, 3))
    if text[at] in ")）" and _OPENING_LABEL.before(text, at):
        return True
    if text[at] in ")）" and not text.isascii() and _is_japanese_label(text, at):
        return True
    if text[at] != ")":
        return False
    opener = text.rfind("(", max(at - _LONGEST_ASIDE, 0), at)
    if (
        opener >= 0
        and _ASIDE_WITH_LABEL.match(text, opener, at)
        and ". " not in text[text.find(")", opener) : at]
    ):
        return True
    label = _LABEL.before(text, at)
    return bool(_SMILEY.before(text, at) or (label and not _NUMBERED_THING.before(text, label.start())))


def _is_japanese_label(text: str, at: int) -> bool:
    label = _JAPANESE_LABEL.before(text, at)
    return label is not None and (text[at] == "）" or not text[max(label.start() - 1, 0) : at + 2].isascii())
