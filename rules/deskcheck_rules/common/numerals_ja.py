"""Numbers as Japanese writes them: full-width, in kanji, with 万 and 億."""

from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import LazyPattern

KANJI_DIGITS = "〇一二三四五六七八九"
NUMERALS = f"{KANJI_DIGITS}十百千"
SCALES = {"兆": 1e12, "億": 1e8, "千万": 1e7, "百万": 1e6, "万": 1e4, "千": 1e3}

_NARROW = str.maketrans("０１２３４５６７８９（）／－％￥＋：～　", "0123456789()/-%¥+:〜 ")
_WIDEN = str.maketrans("0123456789,.%", "０１２３４５６７８９，．％")
_WITHIN_NUMBER = LazyPattern(r"(?<=\d)(?:．(?=\d)|，(?=\d{3}(?!\d)))")
_POWERS = {"十": 10, "百": 100, "千": 1000}
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d{1,12})?"
_SCALE = "|".join(SCALES)
_TERM = LazyPattern(rf"({_DIGITS}) ?({_SCALE})?|([{NUMERALS}]+)([万億兆])?")
_AMOUNT = LazyPattern(
    rf"(?<![0-9A-Za-z.,{NUMERALS}数何])(?P<minus>[▲△]|(?<![\w%])[-−])?(?P<yen>¥ ?)?"
    rf"(?P<terms>(?:{_DIGITS} ?(?:{_SCALE})){{1,4}}(?:{_DIGITS})?|{_DIGITS}"
    rf"|[{NUMERALS}][{NUMERALS}万億兆]{{0,20}}(?=円|%|パーセント|[人件名台]))"
    r"(?: ?(?P<unit>円|ドル|ユーロ|%|パーセント(?!ポイント)|割(?![り合引\d])))?"
)


class WrittenAmount(NamedTuple):
    value: float
    step: float
    unit: str
    # The last of its `SCALES`, if it ends in one.
    scale: str
    start: int
    end: int


def narrow(text: str) -> str:
    """With plain digits and signs, at the same offsets."""
    return _WITHIN_NUMBER.sub(lambda mark: "." if mark[0] == "．" else ",", text.translate(_NARROW))


def in_width_of(written: str, text: str) -> str:
    if any("０" <= character <= "９" for character in written):
        return text.translate(_WIDEN)
    return text.replace("%", "％") if "％" in written else text


def integer(numeral: str) -> int:
    """Reads 25, ２５, 二五 and 二十五."""
    if numeral.isdecimal():
        return int(numeral)
    total = digits = 0
    for character in numeral:
        if character in _POWERS:
            total, digits = total + (digits or 1) * _POWERS[character], 0
        else:
            digits = 10 * digits + KANJI_DIGITS.index(character)
    return total + digits


def in_kanji(number: int) -> str:
    """For a number under 100."""
    tens, ones = divmod(number, 10)
    return KANJI_DIGITS[tens] * (tens > 1) + "十" * (tens > 0) + KANJI_DIGITS[ones] * (ones > 0)


def amounts(narrowed: str) -> Iterator[WrittenAmount]:
    """The numbers with a Japanese scale, unit, sign or numeral."""
    for match in _AMOUNT.finditer(narrowed):
        if match[0].lstrip("-−¥").isascii():
            continue
        value, step, scale = 0.0, 1.0, ""
        for term in _TERM.finditer(match["terms"]):
            scale = term[2] or term[4] or ""
            size = SCALES.get(scale, 1.0)
            value += size * (float(term[1].replace(",", "")) if term[1] else integer(term[3]))
            step = size / 10 ** len((term[1] or "").partition(".")[2])
        unit = match["unit"] or ("円" if match["yen"] else "")
        if unit == "割":
            value, step = 10 * value, 10 * step
        unit = "%" if unit in ("割", "パーセント") else unit
        yield WrittenAmount(-value if match["minus"] else value, step, unit, scale, *match.span())
