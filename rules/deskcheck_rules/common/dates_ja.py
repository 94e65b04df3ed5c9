"""Japanese dates and era years. The functions read text that `narrow` has been applied to."""

from collections.abc import Iterator
from re import Match
from typing import NamedTuple

from deskcheck.model import LazyPattern
from deskcheck_rules.common.numerals_ja import NUMERALS, integer

WESTERN, WITH_ERA, ERA_INITIAL, IN_KANJI = "年月日", "era", "era's initial", "kanji numerals"
# It takes its month from the date before it, or has no year to tell a form by.
PARTIAL = "partial"
WEEKDAYS_JA = "月火水木金土日"
# Until then Japan kept a lunisolar calendar.
FIRST_SOLAR_YEAR = 1873
# First and last days. The first two changes took effect on the day itself, which has both names.
ERAS = {
    "明治": ((1868, 1, 1), (1912, 7, 30)),
    "大正": ((1912, 7, 30), (1926, 12, 25)),
    "昭和": ((1926, 12, 25), (1989, 1, 7)),
    "平成": ((1989, 1, 8), (2019, 4, 30)),
    "令和": ((2019, 5, 1), (9999, 12, 31)),
}
_INITIALS = dict(zip("MTSHR", ERAS, strict=True))

_SMALL = rf"(?:\d\d?|[{NUMERALS}]{{1,3}})"
_ERA_YEAR = rf"(?P<era>{'|'.join(ERAS)}) ?(?P<number>元|{_SMALL})"
_FULL_YEAR = rf"(?<![\d{NUMERALS}])(?P<year>[12]\d{{3}}|[一二][{NUMERALS}]{{3}}|二千[{NUMERALS}]{{0,3}})"
_YEARS = (
    LazyPattern(rf"{_FULL_YEAR} ?(?:年度? ?)?\({_ERA_YEAR} ?(?:年度?)?\)(?: ?年)?"),
    LazyPattern(rf"{_ERA_YEAR} ?(?:年度? ?)?\((?:西暦)?{_FULL_YEAR} ?(?:年度?)?\)(?: ?年)?"),
    LazyPattern(rf"{_ERA_YEAR} ?年"),
    LazyPattern(rf"{_FULL_YEAR} ?年"),
)
_MONTH = LazyPattern(
    rf"(?<![\d.{NUMERALS}])(?P<month>{_SMALL}) ?月(?: ?(?P<day>{_SMALL})(?: ?[〜~–-] ?(?P<last>{_SMALL}))? ?日(?!間))?"
)
_SHORT = LazyPattern(r"(?<![\d/])(\d\d?)/(\d\d?)(?= ?\([月火水木金土日])")
_INITIAL = LazyPattern(r"(?<![A-Za-z\d])([MTSHR])(\d\d?)\.(\d\d?)\.(\d\d?)(?![\d.])")
_WEEKDAY = LazyPattern(
    rf" ?\( ?([{WEEKDAYS_JA}])(?:曜日?)?(?: ?[・、,/]? ?(?:祝日?|休))? ?\)|[ の、]?\(?([{WEEKDAYS_JA}])曜日?"
)
# What stands between the two ends of a period.
JOINT = (
    r"(?: ?\([^()]{1,6}\)| ?.曜日?)?(?: ?(?:午[前後])?\d\d?(?::\d\d|時(?:\d\d?分)?))?"
    r" ?(?:(?P<word>から|より)[、，]?|[〜~–—―-]) ?"
)
_DAY_ALONE = LazyPattern(
    rf"{JOINT}(?:同月)?(?P<day>{_SMALL}) ?日(?=まで|に(?:かけ|開|行|実)|です|であ|[(のをとはが]|\W|.曜|$)"
)


class Year(NamedTuple):
    # By its era, if it names one.
    value: int
    start: int
    end: int
    era: str = ""
    # The Western year, if it is written out.
    western: int = 0


class WrittenDate(NamedTuple):
    day: tuple[int, int, int]
    form: str
    start: int
    end: int
    has_day: bool = True
    last_day: int = 0


def era_year(era: str, year: int) -> str:
    return f"{era}{year - ERAS[era][0][0] + 1 if year != ERAS[era][0][0] else '元'}年"


def era_of(day: tuple[int, int, int]) -> str | None:
    return next((era for era, (first, _) in reversed(ERAS.items()) if first <= day), None)


def years(text: str) -> list[Year]:
    found: list[Year] = []
    for pattern in _YEARS if "年" in text else ():
        for match in pattern.finditer(text):
            parts = match.groupdict()
            era, western = parts.get("era", ""), integer(parts.get("year", "0"))
            value = _in_era(era, parts["number"]) if era else western
            found.append(Year(value, *match.span(), era, western))
        text = pattern.sub(lambda match: "_" * len(match[0]), text)
    return sorted(found, key=lambda year: year.start)


def japanese_dates(text: str) -> Iterator[WrittenDate]:
    if "月" in text:
        yield from _with_units(text)
    if "/" in text:
        for match in _SHORT.finditer(text):
            yield WrittenDate((0, int(match[1]), int(match[2])), PARTIAL, *match.span())
    if "." in text:
        for match in _INITIAL.finditer(text):
            # Without its weekday, it may as well be a version.
            if weekday_after(text, match.end()):
                day = _in_era(_INITIALS[match[1]], match[2]), int(match[3]), int(match[4])
                yield WrittenDate(day, ERA_INITIAL, *match.span())


def weekday_after(text: str, at: int) -> tuple[int, int, int] | None:
    """Its number, from Monday, and the range of its one character."""
    match = _WEEKDAY.match(text, at)
    if not match:
        return None
    group = 1 if match[1] else 2
    return WEEKDAYS_JA.index(match[group]), *match.span(group)


def _in_era(era: str, number: str) -> int:
    return ERAS[era][0][0] - 1 + (1 if number == "元" else integer(number))


def _with_units(text: str) -> Iterator[WrittenDate]:
    year_ending_at = {year.end: year for year in years(text)}
    for match in _MONTH.finditer(text):
        start, end = match.span()
        year = year_ending_at.get(start - (text[start - 1 : start] in (" ", "の")))
        if not year and not match["day"] and integer(match["month"]) > 12:
            continue
        day = (
            (year.western or year.value) if year else 0,
            integer(match["month"]),
            integer(match["day"] or "0"),
        )
        last = integer(match["last"] or "0")
        yield WrittenDate(
            day, _form(year, match), year.start if year else start, end, bool(match["day"]), last
        )
        if match["day"] and (alone := _DAY_ALONE.match(text, end)):
            yield WrittenDate(
                (day[0], day[1], integer(alone["day"])), PARTIAL, alone.start("day"), alone.end()
            )


def _form(year: Year | None, month: Match[str]) -> str:
    # A year given both ways suits either style.
    if not year or (year.era and year.western):
        return PARTIAL
    return IN_KANJI if not month["month"].isdecimal() else WITH_ERA if year.era else WESTERN
