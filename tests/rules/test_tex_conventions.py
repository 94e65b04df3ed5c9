"""What a class, a converter or the author's own habit explains is no slip."""

import pytest

from support import document, lint

DASH = " It took 2--3 weeks."
SIDECITE = r"\newcommand{\sidecite}[2][]{\ifthenelse{\equal{#1}{}}{\cite{#2}}{\marginpar{\cite{#2}}}}"
CLAUSE = "We dug " + "a long trench and " * 11 + "a pit"

# A rule, a body where it is silent, and a like one where it speaks.
PAIRS = [
    ("unbalanced-bracket", r"We dug.\footnote[][-2cm]{In clay.}", r"We dug.\footnote[][-2cm]{In (wet clay.}"),
    ("unbalanced-bracket", r"We call it ``topsoil'\,' here.", r"We call it ``topsoil here."),
    ("unbalanced-bracket", r"She said ``dig the `top'\,'' to us.", r"She said ``dig the `top' to us."),
    ("dangling-reference", r"\section[A][B]{Soil\label{a}} See \ref{a}.", r"See \ref[x]{a}."),
    (
        "max-sentence-length",
        rf"{SIDECITE}{CLAUSE}.\sidecite[1cm]{{ito}} {CLAUSE}.",
        rf"{SIDECITE}{CLAUSE},\sidecite[1cm]{{ito}} and {CLAUSE.lower()}.",
    ),
    (
        "tex/glued-reference",
        r"It is clay\cite{a}. It is wet.\cite{b} It is old.\cite{c}",
        r"It is clay\cite{a}. It is wet~\cite{b}. It is old~\cite{c}.",
    ),
    ("tex/range-hyphen", "We dug for 3-5 days and 6-8 nights.", "We dug for 3-5 days and 6-8 nights." + DASH),
    ("tex/range-hyphen", "We used the package (1.0-7)." + DASH, "We used a layer (1.0-7 mm)." + DASH),
    ("tex/range-hyphen", r"Then \texttt{dig} 1.2-14 runs." + DASH, "Then it takes 1.2-14 days." + DASH),
    ("tex/nonbreaking-space", r"The decay rule (\ref{a}) holds.", r"Then rule \ref{a} holds."),
]


@pytest.mark.parametrize(("rule", "silent", "reported"), PAIRS)
def test_by_default(tmp_path, rule, silent, reported):
    found = [lint(tmp_path, {"main.tex": document(body)}) for body in (silent, reported)]
    assert [any(each.rule == rule for each in findings) for findings in found] == [False, True]


@pytest.mark.parametrize(("base", "count"), [("tufte-book", 0), ("book", 1)])
def test_a_class_may_raise_citations(tmp_path, base, count):
    main = document(r"It is clay\cite{ito}.").replace("article", "shelf")
    found = lint(tmp_path, {"main.tex": main, "shelf.cls": rf"\LoadClass{{{base}}}"})
    assert [each.rule for each in found].count("tex/glued-reference") == count


@pytest.mark.parametrize(("year", "count"), [("in prep.", 0), ("2020", 1)])
def test_a_paper_in_preparation_has_no_journal(tmp_path, year, count):
    found = lint(
        tmp_path, {"refs.bib": f"@article{{ito, author = {{Ito}}, title = {{Soil}}, year = {{{year}}}}}"}
    )
    assert [each.rule for each in found].count("bib/missing-field") == count
