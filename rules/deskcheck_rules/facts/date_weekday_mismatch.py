import datetime
from collections.abc import Iterator, Sequence

from deskcheck.model import (
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    OnBlock,
    Rule,
    replace,
    say,
)
from deskcheck_rules.common.chaff import WITH_CHAFF
from deskcheck_rules.common.dates import DATES, WEEKDAYS, Date, Day, dates
from deskcheck_rules.common.dates_ja import FIRST_SOLAR_YEAR, JOINT, WEEKDAYS_JA
from deskcheck_rules.common.numerals_ja import narrow
from deskcheck_rules.facts.quoted_dates import is_stated
from deskcheck_rules.sources import CHAFF

_SHARES_YEAR = LazyPattern(r"(?: ?[-–—] ?|,? (?:to|through|until|and|or) )(?:[A-Z][a-z]+\.?,? (?:the )?)?")
_SHARES_YEAR_JA = LazyPattern(
    rf"(?:{JOINT}|(?: ?\([^()]{{1,6}}\)|.曜日?)?(?:[、，・と]|および|及び|または) ?)(?:同年)?"
)
# In "5 and 7 May 2025 (Monday)", the weekday may be that of either.
_ANOTHER_DAY = LazyPattern(r"\b(?<![:.])\d\d?(?:st|nd|rd|th)? (?:and|or|&) $")
# Before this, much of the English-speaking world kept the Julian calendar.
_FIRST_YEAR = 1753


def check(block: Block, context: Context) -> Iterator[Finding]:
    found = dates(block)
    for index, date in enumerate(found):
        if not date.weekday or not is_stated(block, date.start, date.end, context):
            continue
        if date.weekday[1] > date.start and _ANOTHER_DAY.before(block.text, date.start, 12):
            continue
        days = date.possible
        if date.language == "ja":
            days = {
                day for day in _with_earlier_year(found, index, block.text) if day.year >= FIRST_SOLAR_YEAR
            }
        elif not date.readings[0].year and index + 1 < len(found):
            days = _with_year_of(found[index + 1], date, block.text)
        right = sorted(
            {datetime.date(*day).weekday() for day in days if day.year >= _FIRST_YEAR and day.exists}
        )
        number, start, end = date.weekday
        if right and number not in right:
            names = [WEEKDAYS[each] for each in right]
            is_short = block.text[start:end] not in WEEKDAYS
            written, names_ja = block.text[date.start : date.end], [WEEKDAYS_JA[each] for each in right]
            spelt = names_ja if date.language == "ja" else [name[:3] if is_short else name for name in names]
            yield Finding(
                start,
                end,
                say(
                    f"{written} is a {' or a '.join(names)}, not a {WEEKDAYS[number]}.",
                    f"「{written}」は{'曜日か'.join(names_ja)}曜日で、{WEEKDAYS_JA[number]}曜日ではありません。",
                ),
                tuple(replace(start, end, name, safe=False) for name in spelt),
            )


def _with_earlier_year(found: Sequence[Date], index: int, text: str) -> set[Day]:
    """2025年3月3日（月）から3月7日（金） gives the year once."""
    date = found[index]
    if date.readings[0].year:
        return date.possible
    later = date
    for earlier in reversed(found[max(index - 8, 0) : index]):
        first = earlier.readings[0]
        if first.month > later.readings[0].month or not _SHARES_YEAR_JA.fullmatch(
            narrow(text[earlier.end : later.start])
        ):
            break
        if first.year:
            return {date.readings[0]._replace(year=first.year)}
        later = earlier
    return set()


def _with_year_of(later: Date, date: Date, text: str) -> set[Day]:
    """ "Monday 3 March to Friday 7 March 2025" gives the year once."""
    if not _SHARES_YEAR.fullmatch(text[date.end : later.start]):
        return set()
    last = later.readings[0]
    return {day._replace(year=last.year) for day in date.possible if day.month <= last.month}


RULE = Rule(
    id="date-weekday-mismatch",
    summary=say("The day of the week does not fit the date.", "曜日が日付と合っていません。"),
    why=say(
        "Some readers go by the weekday and others by the number, so they turn up on different days.",
        "曜日で覚える人と日付で覚える人が、別の日に来てしまいます。",
    ),
    how_to_fix=say(
        "Check which of the two was meant. The suggestion keeps the date.",
        "どちらが正しいか確かめてください。修正候補は日付に曜日を合わせます。",
    ),
    leaves_alone=(
        "Dates without a year, digits that fit in either order (03/04/2025), quotations, and years before 1753. "
        "Japanese dates before 1873, which are lunisolar."
        " With a `chaff.yaml`, a quoted sentence is checked too."
    ),
    sources=(CHAFF,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    languages=("en", "ja"),
    checks=(OnBlock(check),),
    trigger=DATES,
    examples=(
        Example("We meet on ⟦Tuesday⟧, March 3, 2025."),
        Example("The freeze starts on 2025-03-03 (⟦Fri⟧)."),
        Example("It runs from ⟦Sunday⟧ 3 March to Friday 7 March 2025."),
        Example("We meet on Monday, 3 March 2025, and again on Tuesday, March 10."),
        Example("We meet on Thursday 03/04/2025."),
        Example("説明会は令和7年3月3日（⟦火⟧）に開きます。"),
        Example("会期は2025年3月3日月曜日から3月7日⟦木⟧曜日までです。"),
        Example("2025年12月29日（月）から1月5日（月）まで休みます。"),
        Example("We sail on the 5th and 7 May 2025 (Monday).", format="markdown"),
        Example(
            "The sign said “The pier will reopen on ⟦Tuesday⟧, March 3, 2025.”",
            format="markdown",
            files=WITH_CHAFF,
        ),
        Example("“Tuesday, March 3, 2025” would be wrong.", format="markdown", files=WITH_CHAFF),
    ),
)
