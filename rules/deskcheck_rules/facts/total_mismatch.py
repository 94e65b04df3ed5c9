from collections.abc import Iterator

from deskcheck.model import (
    Context,
    Example,
    Manuscript,
    OnManuscript,
    Rule,
    Trigger,
    Verdict,
    from_blocks,
    say,
)
from deskcheck_rules.common.chaff import WITH_CHAFF
from deskcheck_rules.common.lists import read_lists
from deskcheck_rules.facts.amounts import from_item
from deskcheck_rules.facts.total_mismatch_sums import Line, wrong_totals
from deskcheck_rules.facts.total_mismatch_tables import judge_tables
from deskcheck_rules.sources import CHAFF, DE_MARNEFFE_2008


def judge_lists(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    for listing in read_lists(manuscript, from_blocks(from_item)):
        entries = [item.values for item in listing.items] + [listing.after] * bool(listing.after)
        lines = [Line(values[0].value.role, values[-1]) if values else Line("", None) for values in entries]
        if all(line.amount for line in lines):
            yield from wrong_totals(lines, context, rounded=False)


RULE = Rule(
    id="total-mismatch",
    summary=say("A total is not the sum of its parts.", "合計が内訳の和と合っていません。"),
    why=say(
        "A row was changed and the total was not. A reader who adds them up stops trusting the other figures.",
        "内訳だけを直して合計を直し忘れると、検算した読み手はほかの数値も信用しなくなります。",
    ),
    how_to_fix=say(
        "Add the rows again, and correct the total or the row that is wrong.",
        "計算し直して、合計か誤っている行を直してください。",
    ),
    leaves_alone=(
        "Totals that fit with subtotals, tax, discounts, “of which” rows or rounding. Columns of mixed units, "
        "rates, averages or distinct counts, and a figure that could be the average of its column. "
        "Numbers that head the columns. Rounding in a column of 千円 or 百万円. A figure, other than money, "
        "that is far from the sum. Unless the project names this rule, a table with several such totals."
        " A total of something else, such as tax, that is far from the sum."
        " The total of an earlier period, and a year’s total of monthly amounts. With a `chaff.yaml`, a"
        " total that names something other than a period, income, costs or what the header names."
        " Unlike chaff, it"
        " does not add hours and minutes, take 年額 for a total, or judge a total that has only subtotals"
        " above it."
        " Unlike chaff, it reads the result of a line such as *2 × 5 = 10*, and adds a column that has gaps,"
        " percentages or a unit on only some rows."
    ),
    sources=(DE_MARNEFFE_2008, CHAFF),
    severity="warning",
    level_severities=("error", "warning", "info"),
    languages=("en", "ja"),
    checks=(OnManuscript(judge_lists), OnManuscript(judge_tables)),
    trigger=Trigger(kinds=("begin",)),
    examples=(
        Example("- Venue: €1,200\n- Food: €450\n- Total: ⟦€1,750⟧", format="markdown"),
        Example(
            "\\begin{tabular}{lr}\nSplit & Texts \\\\\nTrain & $8{,}000$ \\\\\nTest & $1{,}500$ \\\\\n"
            "Total & ⟦$9{,}000$⟧\n\\end{tabular}",
            format="latex",
        ),
        Example(
            "- Venue: €100\n- Food: €50\n- Subtotal: €150\n- Discount: €20\n- Total: €130", format="markdown"
        ),
        Example(
            "| Split | Texts | Score |\n|---|---|---|\n| Old | 80 | 71.0 |\n| New | 20 | 76.0 |\n"
            "| Total | 100 | 72.0 |",
            format="markdown",
        ),
        Example("- 会場費：1万2,000円\n- 飲食費：4,500円\n- 合計：⟦17,500円⟧", format="markdown"),
        Example(
            "- 本体：800円\n- 送料：200円\n- 小計：1,000円\n- 消費税：100円\n- 合計：1,100円",
            format="markdown",
        ),
        Example(
            "| Dose | 5 | 10 |\n|---|---|---|\n| Mice | 30 | 20 |\n| Rats | 12 | 14 |\n| Total | 42 | ⟦35⟧ |",
            format="markdown",
        ),
        Example(
            "\\begin{tabular}{lrr}\n & \\multicolumn{2}{c}{Week} \\\\\nSite & 1 & 2 \\\\\nPond & 30 & 20 \\\\\n"
            "Lake & 12 & 14 \\\\\nTotal & 42 & 34\n\\end{tabular}",
            format="latex",
        ),
        Example(
            "| Stall | Takings |\n|---|---|\n| Tea | €40 |\n| Jam | €25 |\n| Total last year | €58 |",
            format="markdown",
        ),
        Example(
            "| Stall | Takings |\n|---|---|\n| Tea | €40 |\n| Jam | €25 |\n| Annual total | €780 |",
            format="markdown",
        ),
        Example(
            "| Stall | Takings |\n|---|---|\n| Tea | €40 |\n| Jam | €25 |\n| Annual total | ⟦€70⟧ |",
            format="markdown",
        ),
        Example(
            "| Stall | Takings |\n|---|---|\n| Tea | €40 |\n| Jam | €25 |\n| Total deposits held | €70 |",
            format="markdown",
            files=WITH_CHAFF,
        ),
        Example(
            "| Stall | Takings |\n|---|---|\n| Tea | €40 |\n| Jam | €25 |\n| Total sales | ⟦€70⟧ |",
            format="markdown",
            files=WITH_CHAFF,
        ),
        Example(
            "| 曜日 | 売上 |\n|---|---|\n| 土 | 400円 |\n| 日 | 250円 |\n"
            "| 週計 | ⟦700円⟧ |\n| 前週計 | 580円 |",
            format="markdown",
        ),
        Example(
            "| Stall | Takings |\n|---|---|\n| Tea | €40 |\n| Jam | €25 |\n| Total VAT | €13 |",
            format="markdown",
        ),
        Example(
            "| Stall | Takings |\n|---|---|\n| Tea | €40 |\n| Jam | €25 |\n| Total takings | ⟦€70⟧ |",
            format="markdown",
            files=WITH_CHAFF,
        ),
        Example("- Knots: 2 credits\n- Tides: 4 credits\n- Total: ⟦7⟧ credits", format="markdown"),
    ),
)
