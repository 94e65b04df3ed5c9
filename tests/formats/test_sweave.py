import json
import random

import pytest

from deskcheck.api import open_project
from support import document, lint, run_cli, write

NAME = "main.Rnw"
CODE = "x <- d$a_b %in% y # the the {\n\nprint(\"teh\" , '\\\\ref{gone}') & z^2"


def found_in(folder, body, preamble="", files=None):
    found = lint(folder, {NAME: document(body, preamble), **(files or {})})
    return [(each.rule, each.text) for each in found]


def chunk(header="", code=CODE):
    return f"<<{header}>>=\n{code}\n@\n"


@pytest.mark.parametrize(
    "body",
    [
        chunk(),
        chunk("a, echo=FALSE, fig.cap='50% of a_b'"),
        f"<<a>>=\n{CODE}\n<<b>>=\n<<a>>\n{CODE}\n@ % the end\n",
        f"<<a>>=\n{CODE}\n@ %def x\n",
        f"\\begin{{itemize}}\n\\item It rose.\n  <<a>>=\n  {CODE}\n  @\n\\end{{itemize}}\n",
        chunk().replace("\n", "\r\n"),
        "<<half>>=\nx <- d$a_b\n",
        "It rose by \\Sexpr{round(d$a_b %% 2)} m, or $x^{\\Sexpr{d$a}}$.\n",
        "\\begin{tabular}{ll}\nTide & Height \\\\\n"
        + chunk("results=tex")
        + "\\hline\nEbb & \\Sexpr{a & b}\n\\end{tabular}\n",
        "\\begin{equation}\n" + chunk("results='asis'") + "\\end{equation}\n",
        chunk("results='asis'", 'cat("\\\\begin{center}")') + "It rose.\n\\end{center}\n",
        "\\begin{verbatim}\n <<shown>>=\n x\n\\end{verbatim}\n\n" + chunk(),
        "\\begin{center}\n"
        + chunk("engine='tikz'", "\\begin{tikzpicture}\n\\end{tikzpicture}")
        + "\\end{center}\n",
        "\\SweaveOpts{prefix.string=my_plots/a, echo=FALSE}\n",
    ],
    ids=range(14),
)
def test_code_is_code_and_the_text_after_it_is_read(tmp_path, body):
    assert found_in(tmp_path, f"{body}\nRead the the notes.", chunk("setup")) == [("doubled-word", "the the")]


def test_the_latex_rules_run(tmp_path):
    found = found_in(tmp_path, chunk() + "\nThe tide \\textbff{rose} at a_b, see~\\ref{sec:gone}.")
    assert {rule for rule, _ in found} == {
        "tex/undefined-command",
        "tex/special-character",
        "dangling-reference",
    }


def test_chunks_make_labels(tmp_path):
    body = chunk("tide plot, fig.cap='The tide.'") + chunk("", "#| label: ebb\n#| fig-cap: The ebb.\nplot(1)")
    body += chunk("results=tex", 'xtable(d, label = "tab:heights")') + chunk(
        "depths", "kable(d, caption='Depths')"
    )
    body += chunk("two, fig.cap=c('A', 'B')") + chunk("fig.cap='C', label='late', fig.lp='f:'")
    keys = (
        "fig:tide plot",
        "fig:ebb",
        "tab:heights",
        "tab:depths",
        "fig:two2",
        "fig:two-1",
        "f:late",
        "fig:ebbb",
    )
    found = lint(tmp_path, {NAME: document(body + "".join(f"\nSee~\\ref{{{key}}}.\n" for key in keys))})
    assert [(each.text, each.severity) for each in found] == [("fig:ebbb", "warning")]
    assert "fig:ebb”" in found[0].message


@pytest.mark.parametrize(
    "body",
    [
        chunk("tide, fig=TRUE, include=FALSE") + "\\includegraphics{main-tide}",
        chunk("tide") + "\\includegraphics[width=\\maxwidth]{figure/tide-1}",
        chunk("", "ggsave(paste0(name, '.pdf'))") + "\\includegraphics{ebb}",
        chunk("", "print(xtable(d), file='heights.tex')") + "\\input{heights}",
        "\\includegraphics{\\Sexpr{name}}",
        chunk("results='asis'", 'cat("\\\\newcommand{\\\\", name, "}{3}")') + "It rose by \\height{} m.",
        "\\begin{Schunk}\\begin{Sinput}\nx\n\\end{Sinput}\\end{Schunk}\n\\textcolor{red}{It rose.}",
    ],
    ids=range(7),
)
def test_chunks_make_files_and_macros_and_packages_come_by_themselves(tmp_path, body):
    assert found_in(tmp_path, body) == []


def test_a_file_that_no_chunk_can_make_is_missing(tmp_path):
    found = found_in(
        tmp_path, chunk("tide", "plot(1)") + "\\includegraphics{ebb}\n" + chunk("child='gone.Rnw'", "")
    )
    assert found == [("tex/missing-graphic", "ebb"), ("tex/missing-input", "gone.Rnw")]


@pytest.mark.parametrize(
    "include",
    [
        "<<a, child='parts/b.Rnw'>>=\n@",
        '<<child=c("empty.Rnw", "parts/b.Rnw")>>=\n@',
        "<<>>=\n#| child: parts/b.Rnw\n@",
        "\\SweaveInput{parts/b.Rnw}",
        "\\Sexpr{knit_child('parts/b.Rnw')}",
        "\\input{parts/b}",
        "\\include{parts/b.tex}",
    ],
)
def test_a_child_is_part_of_the_manuscript_from_either_end(tmp_path, include):
    child = "\\section{Ebb}\\label{sec:ebb}\n" + chunk() + "\nRead the the notes in~\\ref{sec:tide}.\n"
    root = document(f"\\section{{Tide}}\\label{{sec:tide}}\nSee~\\ref{{sec:ebb}}.\n\n{include}\n")
    files = {NAME: root, "parts/b.Rnw": child, "empty.Rnw": ""}
    for opened in (NAME, "parts/b.Rnw"):
        found = lint(tmp_path, files, open=opened)
        assert [(each.path, each.text) for each in found] == [("parts/b.Rnw", "the the")]


def test_a_child_that_code_chooses_or_skips_is_no_error(tmp_path):
    body = "<<child=parts>>=\n@\n<<child='gone.Rnw', eval=FALSE>>=\n@\n<<child='gone.Rnw', eval=all>>=\n@\n"
    assert found_in(tmp_path, body + "\nSee~\\ref{sec:ebb}.") == []


def test_the_tex_that_is_made_from_a_source_is_not_reported_again(tmp_path):
    root, part = document("Read the the notes.\n\n\\input{part}"), "It is is high.\n"
    write(
        tmp_path,
        {NAME: root, "main.tex": root, "part.Rnw": part, "part.tex": part, "main-concordance.tex": "a a"},
    )
    for names, checked in (["."], [NAME, "part.Rnw"]), ([NAME, "main.tex"], [NAME, "part.Rnw"]):
        assert (
            json.loads(run_cli("lint", "--format", "json", *names, cwd=tmp_path).stdout)["files"] == checked
        )


def test_a_generated_part_that_is_opened_is_not_called_unreachable(tmp_path):
    part = "\\section{Ebb}\nIt fell.\n"
    assert lint(tmp_path, {"part.tex": part, "part.Rnw": part, NAME: document("\\input{part}")}) == []


def test_an_environment_without_its_argument_does_not_cut_the_first_word(tmp_path):
    preamble = "\\newenvironment{tip}[1]{\\begin{center}#1}{\\end{center}}\n"
    assert found_in(tmp_path, "\\begin{tip}\nRepeatedly the tide rose.\n\\end{tip}", preamble) == []


def test_a_heading_that_is_an_argument_prints_nothing_in_the_preamble(tmp_path):
    preamble = "\\usepackage{titlesec}\n\\titleformat\\section{\\bfseries}{}{0pt}{}\n"
    assert found_in(tmp_path, "It rose.", preamble) == []


PARTS = [
    *(
        "Read the the notes. ",
        "teh tide ",
        "\n",
        "\n\n",
        "\n<<a>>=\n",
        "\n@\n",
        "\n  <<b, fig.cap='x'>>=\n",
        "@",
        "%",
    ),
    *(
        "\\Sexpr{",
        "}",
        "{",
        "$",
        "\\ref{fig:b}",
        "\\begin{center}",
        "\n\\end{center}\n",
        "\n<<child='c.Rnw'>>=\n",
        "é",
    ),
]
KEPT = chunk() + "\nTake \\Sexpr{the the} and $the the$ as the the key.\n\n"


@pytest.mark.parametrize("seed", range(3))
def test_it_never_fails_warm_equals_cold_and_fixes_leave_code_and_math(tmp_path, seed):
    write(tmp_path, {"c.Rnw": chunk("c") + "It rose.\n"})
    rng, warm, body = random.Random(seed), open_project(tmp_path), ""
    for _ in range(25):
        cut = rng.randint(0, len(body))
        body = body[:cut] + "".join(rng.choices(PARTS, k=rng.randint(0, 4))) + body[cut + rng.randint(0, 3) :]
        text = document(KEPT + body)
        warm.set_buffer(NAME, text)
        report, cold = warm.check(NAME), warm.check_text(text, NAME)
        assert [each[:6] for each in report.diagnostics] == [each[:6] for each in cold.diagnostics]
        assert "".join(passage.source for _, passage in report.passages) == text
        assert not [each for each in report.skipped if "crashed" in each.reason]
        assert KEPT.replace("as the the", "as the") in warm.fix(NAME)
