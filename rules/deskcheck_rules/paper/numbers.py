"""Which digits in prose are quantities, and not parts of names."""

from collections.abc import Iterator
from re import Match

from deskcheck.model import PLACEHOLDERS, Block, LazyPattern, Sentence

_NUMBER = LazyPattern(
    rf"(?<![\w#§¶^])(?<![\w{PLACEHOLDERS}][-‐‑.:])(?<!\d,)\d++(?:,\d{{3}})*+(?:\.\d+)?+(?: ?%|[x×](?!\w))?+"
    r"(?![\w‐‑]|-\w|[.:]\d)"
)
_YEAR = LazyPattern(r"(?:19|20)\d\d")
_NAME_BEFORE = LazyPattern(r"(?<![\w-])[A-Z][\w+-]*\s(?:\d+\.\d+(?:[–-]|,? (?:and|or|to) |, ))*$")
# A number that says which one, alone or in a list: "lines 26–30".
_PLACE_BEFORE = LazyPattern(
    r"(?i)(?:\b(?:(?:section|chapter|table|figure|appendix|algorithm|listing|equation|theorem|lemma|step|line|row"
    r"|column|page|version|level|case|phase|stage|index)s?|(?:figs?|secs?|tab|eqs?|app|no|pp?)\.)|[§¶])\s"
    r"(?:[\d.]+(?:\s?[–-]\s?|,? (?:and|or|to) |, ))*$"
)
_INTERVAL = LazyPattern(r" (?:CIs?|confidence|credible)\b")
# "(1)" opens a point, and "[3, 4]" cites.
_LABEL_BEFORE = LazyPattern(r"\[(?:\d+[,–-] ?)*$")
_LABEL_AFTER = LazyPattern(r"(?:[,–-] ?\d+)*\]")
_POINT = LazyPattern(r"(?:^|[ (])\d\)$")


def numbers_in(block: Block, sentence: Sentence) -> Iterator[Match[str]]:
    text = block.text
    for number in _NUMBER.finditer(text, sentence.start, sentence.end):
        start, end = number.span()
        name = _NAME_BEFORE.before(text, start)
        if not (
            _YEAR.fullmatch(number[0])
            or (name and name.start() > sentence.start)
            or (number[0][-1].isdigit() and _PLACE_BEFORE.before(text, start))
            or (number[0].endswith("%") and _INTERVAL.match(text, end))
            or (_LABEL_BEFORE.before(text, start) and _LABEL_AFTER.match(text, end))
            or (text[end : end + 2] == ") " and _POINT.search(text[max(start - 1, 0) : end + 1]))
        ):
            yield number
