import json
from pathlib import Path

import pytest

from support import document, lint, run_cli

PART = "The tide rose.\n"


@pytest.mark.parametrize(
    ("body", "part", "is_hinted"),
    [
        ("One.", PART, True),
        ("\\iffalse\\input{parts/old}\\fi \\label{old}", PART, True),
        ("\\input{figures/\\name}", PART, True),
        ("\\include{parts/old}", PART, False),
        ("\\foreach \\name in {old} {\\input{parts/\\name}}", PART, False),
        ("\\foreach \\name in {d} {\\input{parts/[o]l\\name}}", PART, True),
        ("\\lstinputlisting[language=TeX]{parts/old.tex}", PART, False),
        ("One.", "% !TEX root = ../../elsewhere.tex\n" + PART, False),
        ("One.", "\\documentclass{standalone}\n\\begin{document}A\\end{document}\n", False),
        ("One.", document(PART), False),
    ],
)
def test_the_hint(tmp_path, body, part, is_hinted):
    found = lint(tmp_path, {"parts/old.tex": part, "main.tex": document(body)}, select="tex/unreachable-file")
    assert [(each.severity, "../main.tex" in each.message) for each in found] == [("hint", True)] * is_hinted


def test_a_lone_file_beside_another_papers_folder_keeps_its_errors(tmp_path):
    files = {"notes/a.tex": "See \\ref{x}.\n", "paper/main.tex": document("One."), "deskcheck.toml": ""}
    found = lint(tmp_path, files, select="tex/unreachable-file,dangling-reference")
    assert [(each.rule, each.severity) for each in found] == [("dangling-reference", "error")]


def test_a_chapter_left_out_does_not_fail_the_thesis():
    thesis = Path(__file__).parents[1] / "cases/convergence/b09_thesis"
    select = "tex/unreachable-file,dangling-reference"
    run = run_cli("lint", "--format", "json", "--select", select, ".", cwd=thesis)
    found = {(each["path"], each["rule"], each["severity"]) for each in json.loads(run.stdout)["findings"]}
    assert found == {
        ("chapters/storms.tex", "tex/unreachable-file", "hint"),
        ("chapters/storms.tex", "dangling-reference", "info"),
    }
    assert run.returncode == 0


def test_a_row_that_tex_never_reads_stops_no_build(tmp_path):
    files = {"old.tex": "\\begin{tabular}{l}\nR&D\n\\end{tabular}\n", "main.tex": document("One.")}
    assert [each.severity for each in lint(tmp_path, files, select="table-row-overflow")] == ["info"]
