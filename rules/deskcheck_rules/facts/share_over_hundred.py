from collections.abc import Iterator

from deskcheck.model import (
    Context,
    Example,
    Finding,
    LazyPattern,
    Manuscript,
    Message,
    OnManuscript,
    Rule,
    Verdict,
    say,
)
from deskcheck_rules.common.cells import Grid, read_grids
from deskcheck_rules.common.figures import Figures, on_figures
from deskcheck_rules.common.measures import measures
from deskcheck_rules.common.quantities import PERCENTAGES
from deskcheck_rules.common.units import PERCENT
from deskcheck_rules.facts.shares import METRIC, METRIC_JA, RELATIVE, is_share, may_be_share
from deskcheck_rules.sources import CHAFF

_METRIC_TITLE = LazyPattern(rf"(?i)(?:[\w-]+ )?(?:{METRIC}|acc\.?|share|{METRIC_JA}|構成比)( ?[(\[]%[)\]])?")
_CELL = LazyPattern(r"(\d{3,4}(?:\.\d+)?) ?(%)?(?: ?±.*)?")
# An instrument's precision or accuracy is its error, which is small and has no upper limit.
_MAY_BE_ERROR = LazyPattern(r"(?i)precision|accuracy|精度")
_OF_A_CLASSIFIER = LazyPattern(
    r"(?i)recall|\bF-?(?:1|score|measure)|\b(?:model|method|top-\d)|再現率|F値|手法|モデル"
)
_VALUE = LazyPattern(r"[±<~]? ?(\d+(?:\.\d+)?)")
_SMALL_ERROR = 20


def check(figures: Figures, context: Context) -> Iterator[Finding]:
    if not any(sign in figures.text for sign in ("%", "cent", "pct", "パーセント", "割")):
        return
    for share in measures(figures):
        if share.kind != PERCENT or share.amount <= 100 or figures.text[share.start] == "+":
            continue
        shown = figures.shown(share.start, share.end)
        if is_share(figures, share):
            yield Finding(share.start, share.end, _message(shown))
        elif context.in_full and may_be_share(figures, share):
            yield Finding(
                share.start,
                share.end,
                say(
                    f"“{shown}” is above 100%. Is it a part of a whole?",
                    f"「{shown}」は100%を超えています。全体の一部を表す割合ではありませんか。",
                ),
            )


def _message(shown: str) -> Message:
    return say(
        f"“{shown}” is more than the whole: this share cannot exceed 100%.",
        f"「{shown}」では全体を上回ります。この割合は100%までです。",
    )


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    for grid in read_grids(manuscript, _METRIC_TITLE):
        for column, heading in grid.rows[0].items():
            title = _METRIC_TITLE.fullmatch(heading.value)
            if not title or RELATIVE.search(heading.value) or _lists_errors(grid, column):
                continue
            for row in grid.rows[1:]:
                value = _CELL.fullmatch(row[column].value) if column in row else None
                label = row[0].value if 0 in row else ""
                if value and (value[2] or title[1]) and float(value[1]) > 100 and not RELATIVE.search(label):
                    yield Verdict(row[column], _message(value[0]))


def _lists_errors(grid: Grid, column: int) -> bool:
    if not _MAY_BE_ERROR.search(grid.title(column)) or grid.columns(_OF_A_CLASSIFIER):
        return False
    cells = (row[column].value for row in grid.rows[1:] if column in row)
    values = [float(found[1]) for found in map(_VALUE.match, cells) if found]
    return 2 * sum(value <= _SMALL_ERROR for value in values) > len(values)


RULE = Rule(
    id="share-over-hundred",
    summary=say("A part of a whole is above 100%.", "全体の一部を表す割合が100%を超えています。"),
    why=say(
        "No part is larger than its whole. A decimal point has slipped, or a count was given a percent sign.",
        "一部が全体より大きくなることはありません。小数点がずれたか、件数に%を付けてしまっています。",
    ),
    how_to_fix=say(
        "Take the figure from your data again. If it is a comparison, name what it is compared with.",
        "元のデータで数値を確かめてください。比較の数値なら、何と比べたのかを書きます。",
    ),
    leaves_alone=(
        "Growth, and a percentage of a yardstick, such as a budget, a limit or last year's sales. Quotations. "
        "A column of precisions that are mostly small, and so are errors of measurement. "
        "Unlike chaff, it reads any plural as a group, and also a count's share in brackets and rates that end at "
        "100%, such as accuracy. By default it does not ask about reductions, or figures that may be comparisons."
    ),
    sources=(CHAFF,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    earned_in=(),
    languages=("en", "ja"),
    checks=(on_figures(check), OnManuscript(judge)),
    trigger=PERCENTAGES._replace(text=(*PERCENTAGES.text, "pct")),
    examples=(
        Example("In the end, ⟦135%⟧ of the gauges failed, and ⟦104 percent⟧ of the staff noticed."),
        Example(
            "The model reaches an accuracy of ⟦\\SI{912}{\\percent}⟧ on ⟦$180\\%$⟧ of the images.",
            format="latex",
        ),
        Example("| Model | Recall (%) |\n| --- | --- |\n| Ours | ⟦187.5⟧ |", format="markdown"),
        Example("We spent 130% of the budget and reached 115% of last year's sales."),
        Example("Accuracy improved by 140%, and the pump ran at 110% of its rated load."),
        Example("参加者の⟦135%⟧が賛成し、正解率は⟦912%⟧でした。"),
        Example("売上は前年の135%で、参加者は140%増えました。"),
    ),
)
