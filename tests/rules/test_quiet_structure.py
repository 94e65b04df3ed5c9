"""By default, the rules on structure and figures speak of an isolated slip, and not of a document's way."""

import pytest

from deskcheck.engine import Engine
from support import document, lint, write

NAMES = ("oak", "elm", "ash", "yew")
DEAD = " ".join(f"[{name}](#{name})" for name in NAMES)
TWICE = "## Soil\n\nDig it.\n\n## Soil\n\nRake it.\n\n"
BOLD = "これは**「満潮」**と呼ばれる。"
SUMS = "| Bed | A | B |\n|---|---|---|\n| Old | 30 | 20 |\n| New | 12 | 14 |\n| Total | {} | {} |\n"
JOINED = {"b.md": "## Oak\n\nTall.\n\n## Elm\n\nWide.\n"}

CASES = [
    ("broken-link", "See [oak](#oak) and [elm](#elm).", {}, 2),
    ("broken-link", "See [oak](#oak) and [elm](#elm).", JOINED, 0),
    ("broken-link", "See [oak](#oak) and [elm](#elm).", {**JOINED, "mkdocs.yml": ""}, 2),
    ("broken-link", "See [oak](#oak).", JOINED, 1),
    ("broken-link", DEAD, {}, 1),
    ("broken-link", DEAD, {"b.md": "[fir](#fir) [box](#box)"}, 0),
    ("broken-link", "## Oak\n\n[a](#sec-Oak)\n\n## Elm\n\n[b](#sec-Elm)", {}, 0),
    ("cross-doc-broken-link", "[a](gone.md)", {"SUMMARY.md": "- [A](a.md)\n"}, 1),
    ("cross-doc-broken-link", "[a](gone.md)", {"SUMMARY.md": "<!-- - [A](a.md) -->\n"}, 0),
    ("cross-doc-broken-link", "[here](__#oak) [b](../../shed/blob/main/b.md)", {}, 0),
    ("cross-doc-broken-link", DEAD.replace("(#", "(b.md#"), {"b.md": "# Trees\n"}, 1),
    ("duplicate-heading", TWICE, {}, 1),
    ("duplicate-heading", TWICE + "".join(f"---\n\n## {name}\n\nTall.\n\n" for name in NAMES), {}, 0),
    ("duplicate-heading", "".join(TWICE.replace("Soil", name) for name in NAMES), {}, 0),
    ("duplicate-heading", "## Oak\n\nTall.\n\n## Elm\n\nWide.\n\n## Oak\n\nOld.", {}, 0),
    ("empty-section", "## Oak\n\n## Elm\n\nWide.", {}, 0),
    ("empty-section", "## Oak\n\nTall.\n\n## Elm\n\n## Ash\n", {}, 2),
    ("empty-section", "## Elm\n\nWide.\n\n## `OAK_AGE`\n", {}, 0),
    ("invisible-character", "- \u200b[Oak](https://example.org) is tall.\u200b\n\n山田\u00a0太郎", {}, 0),
    ("invisible-character", "It is 1\u200b0 feet tall.", {}, 1),
    ("invisible-character", "See [it](https://example.org/\u200b).", {}, 1),
    ("invisible-character", "Run `dig \u200b--deep`.", {}, 1),
    ("invisible-character", "\u200b## Oak\n", {}, 1),
    ("invisible-character", "##\u200b Oak\n", {}, 1),
    ("invisible-character", "It is tall. \x08", {}, 1),
    ("doubled-punctuation", "そこで箱の中を開けてみると、、\n\n空でした。", {}, 0),
    ("doubled-punctuation", "気づいたのは、棚を作ったあとでした。。", {}, 0),
    ("doubled-punctuation", "次に、棚を壁に固定します。。", {}, 1),
    ("unbalanced-bracket", 'これは”手作り"の棚です。', {}, 2),
    ("numbering-gap", "## Step 1: Dig\n\n## Step 2A: Sow\n\n## Step 2B: Plant\n\n## Step 3: Water\n", {}, 0),
    ("doubled-punctuation", "箱を開けて、、中身を取り出します。", {}, 1),
    ("unbalanced-bracket", "The list is opened by [ in the first line of the file.", {}, 0),
    ("empty-section", "".join(f"## {name}\n\n" for name in NAMES), {}, 0),
    ("numbering-gap", "## 1. Oak\n\n## 2. Elm\n\n## 4. Ash\n", {}, 1),
    ("numbering-gap", "## 1. Oak\n\n## 2. Elm\n\n## 6. Ash\n", {}, 0),
    ("numbering-gap", "## 1 May 2001\n\n## 2 May 2001\n\n## 4 May 2001\n", {}, 0),
    ("unrendered-emphasis", BOLD, {}, 1),
    ("unrendered-emphasis", BOLD, {"Makefile": "all:\n\tpandoc a.md\n"}, 0),
    ("unrendered-emphasis", BOLD, {".gitbook/assets/a.png": ""}, 0),
    ("heading-level-skip", "# Trees\n\nTall.\n\n### Oak\n\nWide.", {}, 0),
    ("announced-count-mismatch", "We test three fuels: coal, oil, gas and peat.", {}, 0),
    ("broken-link", "## `dig` \\[`--deep`\\] \\[*`bed`*\\]\n\n[a](#dig---deep-bed)", {}, 0),
    ("broken-link", "## 春のBed\n\n## 秋のBed\n\n[a](#nobed) [b](#nobed-1)", {}, 0),
    ("broken-link", "## 春のBed\n\n[a](#spring-bed)", {}, 1),
    ("broken-link", "## Größe\n\n## Сад\n\n[a](#groesse) [b](#sad)", {}, 0),
    ("cross-doc-broken-link", "[a](beds.json)", {"Makefile": "all:\n\tdig > beds.json\n"}, 0),
    ("cross-doc-broken-link", "[a](beds.json)", {"mkdocs.yml": "hooks: [x.py]", "x.py": "'beds.json'"}, 0),
    ("cross-doc-broken-link", "[a](api/bed.md)", {"mkdocs.yml": "hooks: [x.py]", "x.py": "f'api/{x}'"}, 0),
    ("cross-doc-broken-link", "[a](beds.json)", {"mkdocs.yml": "hooks: [x.py]", "x.py": "'a.json'"}, 1),
    ("unbalanced-bracket", 'See [the notes on the "old pump](https://example.org) for more.', {}, 0),
    ("doubled-punctuation", "鍵を忘れてしまいました。。", {}, 0),
    ("invisible-character", "Rinse it.\n\n\u200e\n\nDry \ufe0fit.", {}, 0),
    ("space-before-punctuation", 'The sign on the door says "Open" !', {}, 0),
    ("empty-section", "---\npublished: false\n---\n\n## Oak\n\nWide.\n\n## Elm", {}, 0),
    ("numbering-gap", "(1) is dug.\n\n(2) and (3) are raked.\n\n(4) is sown.\n", {}, 0),
    ("dangling-figure-reference", "Figure 1: Oak.\n\nSee Figure 2, Figure 3, Figure 4 and Figure 5.", {}, 0),
    ("doubled-punctuation", "The club that made it is called dig();.", {}, 0),
    ("unfilled-placeholder", "- [Pumps](https://example.org) TBD\n\n## YOUR NAME GOES HERE\n", {}, 0),
    ("invisible-character", "```sh\n#\u00a0Dig it.\n```\n", {}, 0),
    ("total-mismatch", SUMS.format(42, 35), {}, 1),
    ("total-mismatch", SUMS.format(44, 37), {}, 0),
    ("total-mismatch", SUMS.format(42, 3), {}, 0),
    ("acronym-expansion-conflict", "Machine learning (ML) uses maximum likelihood (ML).", {}, 1),
    ("acronym-expansion-conflict", "中間表現（IR）を作る。次にプログラム（IR）を書き換える。", {}, 0),
    ("unfilled-placeholder", "The pump lifts TBD litres, or ??? gallons.", {}, 2),
    ("unfilled-placeholder", "## Pumps\n\nTBD\n\nTODO: valves\n\nIt leaks (TODO: why).", {}, 0),
    ("unfilled-placeholder", "Why would they blame us ??? Nobody knows.", {}, 0),
    ("unfilled-placeholder", "<blockquote><p>It lifts TBD litres.</p></blockquote>", {}, 0),
    (
        "unfilled-placeholder",
        "<blockquote>\n\nIt lifts TBD litres.\n\n</blockquote>\n\nIt has TBD legs.",
        {},
        1,
    ),
    ("unfilled-placeholder", "<blockquote>\n\nIt leaks.\n\n## Pumps\n\nIt has TBD legs.", {}, 1),
]


@pytest.mark.parametrize(("rule", "text", "others", "count"), CASES)
def test_only_a_plain_slip_is_reported(tmp_path, rule, text, others, count):
    write(tmp_path, {"a.md": text, ".git/HEAD": "", **others})
    report = Engine().check(tmp_path / "a.md")
    assert not [each for each in report.skipped if "crashed" in each.reason]
    assert sum(each.rule == rule for each in report.diagnostics) == count


@pytest.mark.parametrize(("number", "count"), [("two", 0), ("four", 1)])
def test_a_box_in_an_item_is_no_item(tmp_path, number, count):
    box = "\\begin{photo}{A tall tree}\\end{photo}"
    items = f"\\item[Seed] Sow it.\n{box}\n\\item[Graft] Bind it.\n"
    text = f"There are {number} ways:\n\\begin{{description}}\n{items}\\end{{description}}\n"
    assert len(lint(tmp_path, {"a.tex": text}, select="announced-count-mismatch")) == count


@pytest.mark.parametrize(("cell", "found"), [("7", ["error"]), ("3", ["warning"]), ("<br>", [])])
def test_a_dropped_cell_is_an_error_only_if_it_says_something(tmp_path, cell, found):
    text = f"| Bed | Rows |\n|---|---|\n| Old | 3 | {cell} |\n"
    assert [each.severity for each in lint(tmp_path, {"a.md": text}, select="table-row-overflow")] == found


@pytest.mark.parametrize(("note", "count"), [("\\footnotetext{Both are tall.}", 0), ("", 2)])
def test_marks_may_share_a_footnote(tmp_path, note, count):
    write(tmp_path, {"a.tex": document(f"Oak\\footnotemark{{}} and elm\\footnotemark{{}} grow.{note}")})
    found = Engine().check(tmp_path / "a.tex").diagnostics
    assert sum(each.rule == "footnote-mismatch" for each in found) == count
