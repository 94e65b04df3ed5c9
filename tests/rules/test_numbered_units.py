"""Typed numbers: gaps in them, and references to them."""

import pytest

from support import document, lint

RULES = "numbering-gap,dangling-reference,dangling-figure-reference,vague-figure-reference"
SECTIONS = "# Pumps\n\n## 1. Scope\n\n## 2. Parts\n\n### 2.1 Seal\n\n### 2.2 Motor\n\n## 3. Care\n\n"
CAPTIONS = (
    "![](a.png)\n\n*Figure 1: A.*\n\n![Figure 2: B](b.png)\n\n**Table 1.** Flow\n\n| a |\n|---|\n| 1 |\n\n"
)
FIGURE = "\\begin{figure}\\includegraphics{a}\\caption{A.}\\end{figure}\n"
TABLE = "\\begin{table}\\caption{A.}\\begin{tabular}{l}a\\end{tabular}\\end{table}\n"


def marked(folder, text, name="a.md"):
    return [found.text for found in lint(folder, {name: text}, select=RULES)]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("See Section 4.2.", ["Section 4.2"]),
        ("See section 2.3 for more.", ["section 2.3"]),
        ("It is oiled (§ 7).", ["§ 7"]),
        ("Section 9 of this document says so.", ["Section 9"]),
        ("Sections 2.1, 2.2 and 2.5 agree.", ["2.5"]),
        ("As Fig. 3 shows, it leaks.", ["Fig. 3"]),
        ("Figure 5 shows the hose.", ["Figure 5"]),
        ("It leaks. See Table 2 for the rates.", ["Table 2"]),
        ("In 2020, Table 4 was right.", ["Table 4"]),
        ("The results (Table 3) agree.", ["Table 3"]),
        ("For details of the API, see Section 6.", ["Section 6"]),
        ("See [Section 8](#eight).", ["Section 8"]),
        ("See Section 2.2, Sections 1-3, Figure 2b and Table 1.", []),
        ("See Section 7 of [12], RFC 9110, Section 4, and [5, Section 9].", []),
        ("See Section 7 in Smith et al. and Figure 9 of the manual.", []),
        ("See Smith (2019, Table 4), their Figure 6, and Table S2.", []),
        ("See [Section 8](https://example.org/a) and Supplementary Figure 4.", []),
        ("It meets Section 508. The table I made has 17 U.S.C. § 12 on it.", []),
        ("See `Section 9`, “Section 8”, Chapter 5 and Appendix B.", []),
        ("The table above gives the flow.", ["The table above"]),
        ("The figures above are net, and the next section has a figure above 50.", []),
        ("The following table has no number.\n\n| a |\n|---|\n| 1 |\n", []),
    ],
)
def test_references_in_markdown(tmp_path, sentence, expected):
    assert marked(tmp_path, SECTIONS + CAPTIONS + sentence) == expected


def test_a_chapter_in_a_file_of_its_own_is_judged_by_its_own_numbers(tmp_path):
    text = (
        "# 3 Seals\n\n## 3.1 Wear\n\nFigure 3-1: Wear.\n\nSection 5.1, Section 3.4, Figure 2-1, Figure 3-2."
    )
    assert marked(tmp_path, text) == ["Section 3.4", "Figure 3-2"]


def test_a_clause_may_be_an_item_of_a_list(tmp_path):
    assert marked(tmp_path, "## 1. Rent\n\n1. Pay.\n2. Stay.\n\n## 2. End\n\nSee Clause 1.2.") == []


@pytest.mark.parametrize(
    ("body", "preamble", "expected"),
    [
        (
            "\\section{A}\\subsection{B}\\section*{C}Section 1.1, Section~1.2, Section 2.",
            "",
            ["Section~1.2", "Section 2"],
        ),
        ("\\section{A}\\subsection{B}See Section I-A and Section II.", "", ["Section II"]),
        ("\\setcounter{section}{4}\\section{A}See Section 5 and Section 6.", "", ["Section 6"]),
        ("\\section{A}See Section 7.", "\\renewcommand{\\thesection}{7}", []),
        ("\\section{A}\\appendix\\section{B}See Appendix A and Appendix B.", "", ["Appendix B"]),
        (
            f"\\chapter{{A}}\\chapter{{B}}{FIGURE}Figure 2.1, Figure 1.1, Chapter 3.",
            "",
            ["Figure 1.1", "Chapter 3"],
        ),
        (
            "\\begin{figure}\\begin{subfigure}{1cm}\\caption{a}\\end{subfigure}\\caption{b}\\end{figure}See Figure 2.",
            "",
            ["Figure 2"],
        ),
        (
            "\\section{A}\\begin{lem}x\\end{lem}\\begin{thm}y\\end{thm}Theorem 1.2, Theorem 1.1, [5, Theorem 2].",
            "\\newtheorem{thm}{Theorem}[section]\\newtheorem{lem}[thm]{Lemma}",
            ["Theorem 1.1"],
        ),
        ("\\section{A}See Section 3 of~\\cite{a}, \\cite[Section 4]{a} and \\cite{a}, Section 5.", "", []),
        ("\\section{A}\\input{gone}See Section 3.", "", []),
        (f"The table below gives it.\n\n{TABLE}", "", ["The table below"]),
        (f"{TABLE}\nThe table below gives it.\n\\begin{{tabular}}{{l}}a\\end{{tabular}}\n\n{FIGURE}", "", []),
    ],
)
def test_the_numbers_that_tex_would_give(tmp_path, body, preamble, expected):
    assert marked(tmp_path, document(body, preamble), "a.tex") == expected


def test_numbers_run_across_files(tmp_path):
    files = {"a.tex": document("\\section{A}See Section 2 and Section 3.\\input{b}"), "b.tex": "\\section{B}"}
    assert [found.text for found in lint(tmp_path, files, select=RULES)] == ["Section 3"]


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ("1 2 4 5", ["4"]),
        ("1 3", ["3"]),
        ("1 2 2 3", ["2"]),
        ("1 2 2 4", ["2"]),
        ("1 1 2 3", ["1"]),
        ("1 2 9 4", ["9"]),
        ("1 3 2 4", ["3"]),
        ("1 2 3 1 2", []),
        ("4 5 6", []),
        ("3 2 1", []),
        ("200 404 500", []),
    ],
)
@pytest.mark.parametrize("line", ["## {}. Part\n\n", "{}. Item\n", "Figure {}: A pump.\n\n"])
def test_a_gap_is_reported_once(tmp_path, line, numbers, expected):
    assert marked(tmp_path, "".join(map(line.format, numbers.split()))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## 1 A\n\n### 1.1 B\n\n### 1.3 C\n\n## 2 D\n\n### 2.1 E", ["1.3"]),
        ("1.1 The tenant pays.\n\n1.2 The owner mends.\n\n1.4 Both sign.", ["1.4"]),
        ("## Step 1: A\n\n## Step 3: B", ["3"]),
        ("## A\n\n### 1. B\n\n## C\n\n### 1. D", []),
        ("![Figure 1](a.png)\n\nFigure 1: A.\n\nFigure 1 (continued): B.\n\nFigure 2: C.", []),
        ("## 1.0.0\n\n## 1.0.2\n\n## 1.0.3", []),
        ("## 3 ways to dry it\n\n## 5 tips", []),
        ("1. Open it.\n\n```\nx\n```\n\n2. Dry it.\n\nThen:\n\n3. Close it.", []),
    ],
)
def test_series_are_told_apart(tmp_path, text, expected):
    assert marked(tmp_path, text) == expected


@pytest.mark.parametrize(
    ("headings", "ending"),
    [
        (["08. Rent", "09. Fees", "09. Tax"], "; 10 would come next."),
        (["Appendix A", "Appendix B", "Appendix B"], "; C would come next."),
        (["Appendix Y", "Appendix Z", "Appendix Z"], "is used twice."),
        (["第１章　目的", "第２章　会費", "第４章　退会"], "; ３ would come next."),
    ],
)
def test_the_next_number_is_written_like_the_one_before(tmp_path, headings, ending):
    text = "".join(f"## {heading}\n\n" for heading in headings)
    [found] = lint(tmp_path, {"a.md": text}, select="numbering-gap")
    assert found.message.endswith(ending)
