"""Markup that the reader cannot follow makes no errors, and plain faults beside it still do."""

import pytest

from support import document, lint

RULES = ("dangling-reference", "tex/unbalanced", "tex/duplicate-label", "limit-exceeded", "broken-link")
SAMPLE = "\\documentclass{book}\n\n\\begin{document}\nSoil {\n\\end{document}\n"
AFTER = "\n\n\\section{Clay}\\label{a}\\ref{a}"
DRAWING = "\\begin{tikzpicture}\n\\node {a};\n\n\\node {b};\n\\end{tikzpicture}"

# A preamble, a body, and each finding as the initial of its severity and its text.
CASES = {
    "label in settings": ("", "\\lstset{language=C,\n label=a\n}\\ref{a}\\ref{b}", ["e b"]),
    "label in a skipped argument": ("", r"\todo{\label{a}}\ref{a}", []),
    "label in a comment": ("", "% \\lstset{label=a}\n\\ref{a}", ["e a"]),
    "label in a dead branch": ("", r"\iffalse\lstset{label=a}\fi\ref{a}", ["e a"]),
    "label in a dropped argument": (r"\newcommand{\cut}[1]{}", r"\cut{\label{a}}\ref{a}", ["e a"]),
    "label after the end": ("", "\\ref{a}\n\\end{document}\n\n\\label{a}", ["e a"]),
    "key elsewhere": ("", r"\tikzset{name it = sec:a b}\ref{sec:a}", ["w sec:a"]),
    "sample document": ("", f"\\ref{{b}}\\begin{{demo}}\n{SAMPLE}\\end{{demo}}{AFTER}", ["e b"]),
    "sample as an example": ("", f"\\ref{{a}}\\begin{{example}}\n{SAMPLE}\\end{{example}}{AFTER}", []),
    "sample in an argument": ("", f"\\ref{{a}}\\showoff{{\\end{{document}}}}{AFTER}", []),
    "verbatim tools": (
        r"\newenvironment{shown}{\verbatim@start}{}",
        r"\begin{shown} $ \label{a} \end{shown} \ref{a}",
        [],
    ),
    "end within an environment": (
        "",
        f"\\ref{{a}}\\begin{{demo}}\nSoil.\n\n\\end{{document}}\n\\end{{demo}}{AFTER}",
        ["w \\begin{demo}"],
    ),
    "environment left open": ("", r"\ref{a}\begin{demo} Soil.", ["e a", "e \\begin{demo}"]),
    "many broken pairs": ("", "a}\n\nb}\n\nc}\n\nd}\n\n\\ref{a}", ["w }"]),
    "endless macro": (r"\def\dig{a \dig}", r"\dig{} \ref{a}", ["w \\dig"]),
    "macro that names itself": (r"\def\venue#1{\typeout{\string\venue{} is odd}}\venue{a}", "Soil.", []),
    "drawing in a formula": ("", f"So\n\\[\n{DRAWING}\n{DRAWING}\n\\]\nholds.", []),
    "box in a formula": ("", "So \\[ \\parbox{3cm}{a\n\nb} \\] holds.", []),
    "blank line after a drawing": ("", f"So\n\\[\n{DRAWING}\n\n\\]\nholds.", ["e \\["]),
    "link left out": (r"\newcommand{\row}[3]{#1 \href{#2}{#3}}", r"\row{Data}{}{}", []),
}


@pytest.mark.parametrize(("preamble", "body", "expected"), CASES.values(), ids=CASES)
def test_by_default(tmp_path, preamble, body, expected):
    text = document(body).replace("\\begin{document}", f"{preamble}\n\\begin{{document}}", 1)
    found = [each for each in lint(tmp_path, {"main.tex": text}) if each.rule in RULES]
    assert [f"{each.diagnostic.severity[0]} {each[2]}" for each in found] == expected


def test_in_full_a_misread_manuscript_has_warnings(tmp_path):
    text = document("a}\n\nb}\n\nc}\n\nd}\n\n\\ref{a}")
    found = lint(tmp_path, {"main.tex": text}, select="dangling-reference")
    assert [each.diagnostic.severity for each in found] == ["warning"]


def test_an_entry_of_a_named_index_is_no_prose(tmp_path):
    text = document(r"We dig the soil \index{terms}{soil} by hand.")
    text = text.replace("\\begin{document}", "\\usepackage{multind}\\begin{document}")
    assert lint(tmp_path, {"main.tex": text}, select="doubled-word") == []
