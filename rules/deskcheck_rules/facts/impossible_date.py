from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    Message,
    OnBlock,
    Rule,
    is_own_wording,
    ja,
    say,
    sentence_at,
)
from deskcheck_rules.common.dates import DATES, MONTHS, YEAR_LAST_DIGITS, Date, dates
from deskcheck_rules.common.dates_ja import FIRST_SOLAR_YEAR
from deskcheck_rules.facts.eras import wrong_era_years
from deskcheck_rules.sources import CHAFF

_KNOWINGLY = LazyPattern(
    r"(?i)\b(?:invalid|impossible|non-?existent|no such|not (?:a )?(?:valid|real)|(?:not|n[’']t|never) exists?"
    r"|there (?:is|was) no|rejects?|rejected|overflows?|rolls? over|Julian)\b"
    r"|存在しない|存在しません|実在しない|あり[得え]ない|無効な|不正な|エラーにな|旧暦|陰暦|ユリウス暦|読み替え"
)
# "In May 45 people came."
_MONTH_ALONE = LazyPattern(r"(?i)\b(?:in|last|next|this|every|each|during|early|late) $")


def check(block: Block, context: Context) -> Iterator[Finding]:
    for date in dates(block):
        reason = (
            _reason(date) if date.has_day or (date.language == "ja" and date.readings[0].month > 12) else None
        )
        if (
            reason
            and is_own_wording(block, date.start, date.end)
            and (date.readings[0].year or not _MONTH_ALONE.before(block.text, date.start))
            and not _KNOWINGLY.search(sentence_at(block, date.start).text)
        ):
            yield Finding(
                date.start,
                date.end,
                say(f"There is no such date: {reason}.", f"存在しない日付です。{ja(reason)}。"),
            )
    if block.japanese_characters:
        for start, end, message in wrong_era_years(block):
            if is_own_wording(block, start, end) and not _KNOWINGLY.search(sentence_at(block, start).text):
                yield Finding(start, end, message)


def _reason(date: Date) -> Message | None:
    day = min(date.readings, key=lambda each: each.month)
    if date.language == "ja" and 0 < day.year < FIRST_SOLAR_YEAR and day.day <= 30 and day.month <= 12:
        return None
    if date.has_day and date.possible:
        day = day._replace(day=date.last_day)
        if not date.last_day or day.exists:
            return None
    if not 1 <= day.month <= 12:
        if date.form == YEAR_LAST_DIGITS:
            return say(
                f"neither {day.month} nor {day.day} is a month", f"{day.month}も{day.day}も月を表せません"
            )
        return say(f"no month has the number {day.month}", f"{day.month}月はありません")
    # Without a year, such a number more likely counts something, or is a year itself: "May 68".
    if date.language == "en" and not day.year and not 0 < day.day <= 32:
        return None
    year = f" {day.year}" if day.month == 2 and day.year else ""
    return say(
        f"{MONTHS[day.month - 1]}{year} has the days 1 to {day.month_length}",
        f"{year and f'{day.year}年'}{day.month}月は1日から{day.month_length}日までです",
    )


RULE = Rule(
    id="impossible-date",
    summary=say("A date is not in the calendar.", "暦にない日付です。"),
    why=say(
        "The reader cannot tell whether the day or the month is wrong, and a deadline on that day never comes.",
        "月と日のどちらが誤りか読み手には分からず、その日を期限にしても期限が来ません。",
    ),
    how_to_fix=say("Look up the date that was meant.", "正しい日付を確かめてください。"),
    leaves_alone=(
        "February 29 without a year, digits that make a date in either order (13/01/2024), version numbers, "
        "quotations, and sentences that say that the date is invalid. "
        "A Japanese era year must fit its era and the Western year beside it, but 昭和100年 is an anniversary."
        " Unlike chaff, it knows which era years are leap years."
    ),
    sources=(CHAFF,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    languages=("en", "ja"),
    checks=(OnBlock(check),),
    trigger=DATES,
    examples=(
        Example("Reports are due on ⟦April 31⟧."),
        Example("The trial ran from ⟦29 February 2023⟧ to ⟦2023-13-01⟧."),
        Example("The trial began on 29 February 2024 and ended on 13/11/2024."),
        Example("In June 31 people joined. Version 2024.13.01 came later."),
        Example("The parser rejects February 30."),
        Example("締め切りは⟦４月３１日⟧です。"),
        Example("⟦令和5年（2022年）⟧に改正し、⟦平成31年5月1日⟧の通知を廃止した。"),
        Example("平成三十一年四月三十日の翌日は令和元年（2019年）5月1日である。"),
    ),
)
