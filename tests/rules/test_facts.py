"""Dates, sums and counts. What must be reported stands between ⟦ and ⟧."""

import re

import pytest

from support import document, lint, marks_in, unmarked

RULES = (
    "date-order,date-range-reversed,date-weekday-mismatch,impossible-date,date-format-consistency,"
    "total-mismatch,percent-sum-mismatch,change-rate-mismatch,announced-count-mismatch"
)

PROSE = """
It is due ⟦Feb. 30, 2024⟧, or on the ⟦31st of September⟧.
It opened on ⟦31/04/2024⟧ and shut on ⟦June 29–31⟧.
It opened on ⟦2023-02-29⟧.
The deadline is ⟦June 31⟧ for all.
It was a leap day, 2000-02-29. See Section 31 April wrote, or call 2024-55-12.
May 35 people come? They march 40 miles.
We met on ⟦Wed⟧, 5 Jan 2021.
We met on ⟦Friday⟧ the 4th of July, 2024.
We met on July 4, 2024, a ⟦Monday⟧.
We met on July 4, 2024 (Thursday). On July 5, 2024, Sun Microsystems was long gone.
It runs ⟦March 15–10, 2024⟧.
It runs from ⟦20 May to 12 May⟧.
It ran from ⟦June 2023 to March 2022⟧.
It ran from ⟦2024-05-01 to 2024-04-01⟧.
It ran from ⟦June 10 to March 5, 2024⟧.
It ran between ⟦5 June 2024 and 1 June 2024⟧.
The study period (⟦2019–2015⟧) was calm.
It ran from ⟦2020 to 2016⟧.
The year runs from April 1 to March 31, 2024, and the season from November 2 to February 3.
It runs from 30 May to 2 June 2024.
It runs from 05/03/2024 to 04/06/2024.
The count fell from 2010 to 1950.
It opens on May 12 to 5 guests.
Revenue grew from $2.0 million to $2.5 million, a ⟦40%⟧ increase.
Revenue grew from $2 million to $3 million, a ⟦40%⟧ increase.
Revenue grew from 2 to 3 million, a 50% increase.
Users increased by ⟦50%⟧ from 1,000 to 1,200.
Users increased from 1,000 to 1,200 (⟦+35%⟧).
Users increased from 100 to 150, up ⟦30 percent⟧.
Latency fell from 200 ms to 150 ms, a ⟦33%⟧ reduction.
Latency fell from 200ms to 150ms, a reduction of ⟦50%⟧.
Sales were 120 units, up ⟦30%⟧ from 100.
Sales rose ⟦10%⟧ to 600 from 500.
We saw a ⟦15%⟧ drop in cost, from 80 to 60.
Sales rose from 400 in 2022 to 500 in 2023, an increase of ⟦35%⟧.
The error rate fell from 10% to 8%, a ⟦50%⟧ reduction.
The average time fell from 50 seconds to 40 seconds, a ⟦35%⟧ decrease.
The error rate fell from 10% to 8%, a 20% reduction.
Time fell from 2 s to 500 ms, a 75% reduction.
Time fell from 150 ms to 100 ms, 50% faster.
Sales rose from 300 to 400, an increase of about 30%.
Sales rose from 100 to 200, an increase of 15% per year.
Of 200 seats, the filled ones rose from 100 to 150 (75%).
Of the respondents, ⟦45% chose tea, 35% coffee and 30%⟧ water.
Of the respondents, ⟦45% agreed, 30% disagreed and 15%⟧ were neutral.
Of the respondents, 45% chose tea, 30% coffee and 15% water.
The budget is divided into staff (⟦50%), rent (20%) and travel (10%⟧).
We use ⟦80% for training and the remaining 30%⟧ for testing.
We use ⟦70% for training, 20% for validation and 20%⟧ for testing.
Of the respondents, 45% chose tea, 35% coffee and 30% water (multiple answers allowed).
The mix is 50% sand, 30% clay, 10% silt, and the rest is water.
We train on splits of 10%, 25% and 50% of the data.
We use ⟦four⟧ metrics: precision, recall, and F1.
We use ⟦two⟧ metrics: precision, recall and F1.
There are ⟦three⟧ modes: fast and slow.
It has ⟦3⟧ parts: a lexer, a parser, a checker, and a printer.
It has ⟦four⟧ parts: a lexer, a parser, and a printer.
It has ⟦two⟧ steps: (1) we read, (2) we sort, and (3) we print.
It has ⟦four⟧ steps: (i) we read; (ii) we sort; and (iii) we print.
It has ⟦four⟧ steps: we read; we sort, slowly; and we print.
We ran the study in ⟦three⟧ cities: Oslo, Lima, Pune, and Kobe.
We use three metrics: precision, recall, and F1, all averaged.
We use two tools: Ada, a linter, and Bo.
We use at least two metrics: precision, recall, and F1.
It took three weeks: planning and building.
There are two cases: either it halts, or it loops, and we stop it.
We compare the two models: speed, size and cost.
We use two sets: train and test, with 80 and 20 items.
It runs in ⟦two⟧ ways: by hand, by a script that we ship, or by a hook.
It takes ⟦two⟧ arguments: a key, its value, and a task that can compute it.
There are three kinds: loops, lists, and/or.
Python 3 features: types, tasks, paths and enums.
""".strip().split("\n")

LISTS = [
    ("We make ⟦three⟧ contributions.", "A model.", "A proof."),
    ("Follow these ⟦four⟧ steps:", "Open it.", "Edit it.", "Save it."),
    ("The tool has the following ⟦two⟧ limits:", "Slow.", "Large.", "Old."),
    ("The ⟦three⟧ main goals are:", "Speed.", "Size."),
    ("You need ⟦3⟧ things to get started:", "A key.", "A host."),
    ("The kit holds ⟦five⟧ cables:", "Red.", "Blue."),
    ("⟦Three⟧ factors explain this:", "Heat.", "Dust."),
    ("It fails for ⟦two⟧ reasons, listed below:", "Heat.", "Dust.", "Age."),
    ("Pick one of ⟦three⟧ options:", "Tea.", "Milk."),
    ("It is correct if the following ⟦three⟧ conditions hold:", "It halts.", "It sorts."),
    ("Pick two of these:", "Tea.", "Milk.", "Water."),
    ("Choose two options:", "Tea.", "Milk.", "Water."),
    ("To merge two branches:", "Fetch.", "Merge.", "Push."),
    ("It has five features, including:", "Search.", "Sync."),
    ("It has three modes:", "Fast.", "Slow and safe"),
    ("Plan:", "Jan 5: draft", "⟦Apr 9⟧: review", "Mar 1: proofs", "Mar 20: print"),
    ("History:", "2001: founded", "2005: grew", "⟦2003⟧: sold", "2010: shut"),
    ("Plan:", "Mar 1: a", "Apr 1: b", "May 1: c", "Jan 5: d", "Feb 5: e", "Mar 9: f"),
    ("Time:", "Design: 10 hours", "Build: 25 hours", "Total: ⟦40⟧ hours"),
    ("Time:", "Design: 30 minutes", "Build: 2 hours", "Total: 150 minutes"),
    ("Setup:", "Layers: 12", "Heads: 8", "Total steps: 1000"),
    ("Bill:", "Room: $100", "Food: $50", "Tax: $15", "Total: ⟦$175⟧"),
    ("⟦Your grade is made up of:⟧", "Exams: 50%", "Essays: 30%", "Talks: 30%"),
    ("Savings:", "Exams: 50%", "Essays: 30%", "Talks: 30%"),
]

TABLES = [
    ("Item|Cost", "Room|$1,200.50", "Food|$300.25", "Total|⟦$1,600.75⟧"),
    ("Item|2023|2024", "Room|10|20", "Food|30|40", "Total|40|⟦70⟧"),
    ("Item|Qty|Unit price", "Pen|2|$3", "Ink|1|$5", "Total|3|$11"),
    ("Item|N", "A|10", "B|20", "Subtotal|30", "C|5", "D|6", "Subtotal|11", "Total|⟦51⟧"),
    ("Item|N", "A|10", "of which new|4", "B|20", "Total|30"),
    ("Item|Size", "A|1.2M", "B|350K", "Total|1.6M"),
    ("Item|Share", "A|50%", "B|30%", "C|30%", "Total|⟦100%⟧"),
    ("Item|⟦Percentage⟧", "A|50%", "B|30%", "C|30%"),
    ("Item|⟦Share (%)⟧", "A|50.5", "B|30.2", "C|12.1"),
    ("Model|Accuracy", "A|50%", "B|30%", "C|30%"),
    ("Site|Men|Women|Total", "A|1|2|3", "B|4|5|⟦10⟧", "C|2|2|4"),
    ("Name|Born", "Ann|1990-01-01", "Bo|1991-01-01", "Cy|1980-01-01", "Di|1995-01-01"),
]


def assert_reported(folder, text, format):
    if format == "tex":
        text = document(re.sub(r"([%$])", r"\\\1", text))
    expected = marks_in(text)
    found = lint(folder, {f"a.{format}": unmarked(text)}, select=RULES)
    assert [each.text for each in found] == expected


@pytest.mark.parametrize("format", ["md", "tex"])
class TestBothFormats:
    @pytest.mark.parametrize("text", PROSE)
    def test_prose(self, tmp_path, text, format):
        assert_reported(tmp_path, text, format)

    @pytest.mark.parametrize("lines", LISTS, ids=" ".join)
    def test_lists(self, tmp_path, lines, format):
        lead, *items = lines
        if format == "md":
            body = "\n".join(f"- {item}" for item in items)
        else:
            body = "\n".join([r"\begin{itemize}", *(rf"\item {item}" for item in items), r"\end{itemize}"])
        assert_reported(tmp_path, f"{lead}\n\n{body}\n", format)

    @pytest.mark.parametrize("rows", TABLES, ids=" ".join)
    def test_tables(self, tmp_path, rows, format):
        width = rows[0].count("|") + 1
        if format == "md":
            text = "\n".join(f"|{row}|" for row in (rows[0], "|".join(["---"] * width), *rows[1:]))
        else:
            body = " \\\\ \\hline\n".join(row.replace("|", " & ") for row in rows)
            text = f"\\begin{{tabular}}{{{'l' * width}}}\n{body}\n\\end{{tabular}}"
        assert_reported(tmp_path, text, format)


@pytest.mark.parametrize(
    "text",
    [
        "## 1.3.0 - 2024-05-01\n### Added\n## 1.2.0 - ⟦2024-06-01⟧\n## 1.1.0 - 2024-02-01\n## 1.0.0 - 2024-01-01",
        "## 2.1.0 - 2024-07-01\n## 2.0.0 - 2024-05-01\n## 1.9.1 - 2024-06-01\n## 1.9.0 - 2024-02-01",
        "There are three steps:\n\n1. Open it.\n2. Run:\n\n```\nmake\n```\n\n3. Close it.",
        "There are three steps:\n\n```\nmake\n```\n\n- Fast.\n- Small.",
        "There are ⟦three⟧ kinds:\n\n- Fruit\n  - Fig\n  - Plum\n  - Pear\n- Nut",
        "- Room: $100\n- Food: $50\n\n**Total: ⟦$160⟧**",
    ],
)
def test_markdown(tmp_path, text):
    assert_reported(tmp_path, text, "md")


def test_a_table_whose_rows_are_in_another_file(tmp_path):
    table = "\\begin{tabular}{lr}\nPart & N \\\\\n\\input{rows}\nTotal & $\\mathbf{1{,}300}$\n\\end{tabular}"
    files = {"a.tex": document(table), "rows.tex": "A & 1\\,000 \\\\\nB & \\num{200} \\\\\n"}
    [found] = lint(tmp_path, files, select=RULES)
    assert found.message == "The amounts above it add up to 1,200, not 1,300."


def test_a_letter_that_grows_in_lower_case_does_not_hide_a_count(tmp_path):
    text = "Here are the three İzmir districts to see:\n\n- Buca\n- Konak\n"
    assert [each.text for each in lint(tmp_path, {"a.md": text}, select="announced-count-mismatch")] == [
        "three"
    ]
