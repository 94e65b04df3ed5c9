from collections.abc import Iterator

from deskcheck.model import Context, Example, Finding, LazyPattern, Message, Rule, ja, say
from deskcheck_rules.common.clock import CLOCK_TIMES, ClockTime, clock_times
from deskcheck_rules.common.figures import Figures, on_figures
from deskcheck_rules.sources import CHAFF

_KNOWINGLY = LazyPattern(
    r"(?i)\b(?:invalid|impossible|not (?:a )?valid|rejects?|rejected|leap second|ratios?|scales?|split|odds|dilut\w+)\b"
    r"|存在しない|無効な|不正な|エラーにな|うるう秒|閏秒|比率|縮尺|割合|比は"
)
_TIME_BEFORE = LazyPattern(
    r"(?i)(?:\b(?:at|from|until|till|by|before|after|around|time:|starts?:|ends?:) |\d:\d\d ?(?:[-–〜~]|to) ?"
    r"|(?:時刻|開始|終了|集合|受付|日時)[はを:] ?)$"
)
_TIME_AFTER = LazyPattern(r" ?(?:[-–〜~] ?\d\d?:\d\d|UTC|GMT|[A-Z]{1,2}[SD]T\b|から|まで|に|頃|開始|集合)")
# A verse, or a journal's volume and page.
_CITED = LazyPattern(r"(?:[A-Z][A-Za-z]*\.?|[,;.)])\s?$|[(\[]$")
_LENGTH = LazyPattern(
    r"(?i)wavelength|radi(?:us|i)|bond|lattice|resolution|displacement|thick|precision|width|波長"
)


def check(figures: Figures, context: Context) -> Iterator[Finding]:
    for time in clock_times(figures):
        reason = _reason(time)
        if reason and _is_time(figures, time, context.in_full):
            shown = figures.shown(time.start, time.end)
            yield Finding(
                time.start,
                time.end,
                say(
                    f"No clock shows “{shown}”: {reason}.",
                    f"「{shown}」という時刻はありません。{ja(reason)}。",
                ),
            )


def _reason(time: ClockTime) -> Message | None:
    if time.half and time.hour > 12:
        return say("a time with a.m. or p.m. has no hour above 12", "午前や午後を付けるなら12時までです")
    if time.minute > 59:
        return say("the minutes end at 59", "分は59までです")
    if (time.second or 0) > 59 and (time.minute, time.second) != (59, 60):
        return say("the seconds end at 59", "秒は59までです")
    return None


def _is_time(figures: Figures, time: ClockTime, in_full: bool) -> bool:
    before, after = figures.around(time.start, time.end)
    written = figures.text[time.start : time.end]
    if _KNOWINGLY.search(before + after):
        return False
    if time.is_marked:
        is_picometres = written.endswith("pm") and ":" not in written
        return not (is_picometres and (time.hour > 24 or _LENGTH.search(before + after))) and not (
            time.hour > 24 and written.endswith(("AM", "PM", "am")) and ":" not in written and not in_full
        )
    if time.hour > 24 or time.hour + time.minute == 100 or (written.startswith("1:") and time.second is None):
        return False
    if _TIME_BEFORE.search(before) or _TIME_AFTER.match(after):
        return True
    return (in_full or written[0] == "0") and not _CITED.search(before)


RULE = Rule(
    id="impossible-time",
    summary=say("A time of day is not on the clock.", "ありえない時刻です。"),
    why=say(
        "The reader has to guess which digit is wrong, or which of two clocks you meant.",
        "どの数字が誤りなのか、12時間制と24時間制のどちらなのかを、読み手が推測することになります。",
    ),
    how_to_fix=say(
        "Look up the time that was meant. On a 24-hour clock, leave out a.m. and p.m.",
        "正しい時刻を確かめてください。24時間制で書くなら、午前や午後は付けません。",
    ),
    leaves_alone=(
        "Hours past midnight such as 26:30, leap seconds, ratios, verses, picometres, quotations, and sentences "
        "that call the time invalid. By default, digits with a colon count only beside a word such as *at*."
    ),
    sources=(CHAFF,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    earned_in=(),
    languages=("en", "ja"),
    checks=(on_figures(check),),
    trigger=CLOCK_TIMES,
    examples=(
        Example("The ferry leaves at ⟦15:30 pm⟧ and docks at ⟦17:80⟧."),
        Example("The show airs at 26:30. See Psalm 18:70, and a map at 1:80."),
        Example("The bond is 74 pm long. We split the data 20:80."),
        Example("船は⟦午後15時⟧に出て、⟦17時80分⟧に着きます。"),
        Example("放送は26時30分からで、作業には1時間90分を見込みます。"),
    ),
)
