"""Roots, includes and buffers."""

import pytest

from deskcheck.engine import Engine
from support import document, lint, write

PART = "See \\ref{known} and \\ref{gone}.\n"
KNOWN = "\\section{A}\\label{known}\n"


def dangling(folder, files, open):
    return [(f.path, f.text) for f in lint(folder, files, open=open, select="dangling-reference")]


@pytest.mark.parametrize(
    ("include", "others"),
    [
        ("\\input{parts/p}", {}),
        ("\\input parts/p.tex ", {}),
        ("\\include{./parts/p}", {}),
        ("\\subfile{parts/p}", {}),
        ("\\import{parts/}{p}", {}),
        ("\\import{parts/}{outer}", {"parts/outer.tex": "\\input{p}"}),
        ("\\import{a/}{outer}", {"a/outer.tex": "\\subimport{../parts/}{p}"}),
        ("\\newcommand{\\part}[1]{\\input{parts/#1}}\\part{p}", {}),
        ("\\def\\dir{parts}\\input{\\dir/p}", {}),
        ("\\input{loop}", {"loop.tex": "\\input{main}\\input{loop}\\input{parts/p}"}),
    ],
)
@pytest.mark.parametrize("open", ["main.tex", "parts/p.tex"])
def test_a_part_is_read_within_its_root(tmp_path, include, others, open):
    files = {"main.tex": document(include + "\n" + KNOWN), "parts/p.tex": PART, **others}
    assert dangling(tmp_path, files, open) == [("parts/p.tex", "gone")]


def two_roots(part=PART):
    return {
        "a.tex": document("\\input{p}\\label{gone}"),
        "b.tex": document("\\input{p}\\label{known}"),
        "p.tex": part,
    }


def test_a_shared_part_follows_the_root_that_was_asked_for(tmp_path):
    assert dangling(tmp_path, two_roots(), "a.tex") == [("p.tex", "known")]
    assert dangling(tmp_path, two_roots(), "b.tex") == [("p.tex", "gone")]


def test_a_magic_comment_or_a_setting_names_the_root(tmp_path):
    assert dangling(tmp_path / "1", two_roots("% !TEX root = b.tex\n" + PART), "p.tex") == [("p.tex", "gone")]
    files = {**two_roots(), "deskcheck.toml": 'root = "b.tex"\n'}
    assert dangling(tmp_path / "2", files, "p.tex") == [("p.tex", "gone")]


def test_emacs_names_the_root_at_the_end_of_a_long_part(tmp_path):
    part = PART + "Some text.\n" * 300 + '%%% Local Variables:\n%%% TeX-master: "b"\n%%% End:\n'
    assert dangling(tmp_path, two_roots(part), "p.tex") == [("p.tex", "gone")]


def test_a_root_that_is_asked_for_keeps_its_parts_from_the_configured_root(tmp_path):
    files = {**two_roots(), "deskcheck.toml": 'root = "b.tex"\n'}
    assert dangling(tmp_path, files, "a.tex") == [("p.tex", "known")]


def test_a_subfile_has_a_preamble_and_an_end_of_its_own(tmp_path):
    sub = "\\documentclass[../main]{subfiles}\nno no\n\\begin{document}\nIt is is so. \\ref{known}\n\\end{document}\n"
    files = {"main.tex": document("\\subfile{s/sub}\n" + KNOWN + "We go go on."), "s/sub.tex": sub}
    rules = "doubled-word,dangling-reference"
    assert [f.text for f in lint(tmp_path, files, select=rules)] == ["go go", "is is"]
    assert [f.text for f in lint(tmp_path, files, select=rules, open="s/sub.tex")] == ["is is"]


def test_the_class_may_stand_in_an_included_preamble(tmp_path):
    files = {
        "main.tex": "\\input{head}\n\\begin{document}\n\\input{p}\\label{known}\n\\end{document}",
        "head.tex": "\\documentclass{article}\\foo{set the the page}",
        "p.tex": PART,
    }
    assert dangling(tmp_path, files, "p.tex") == [("p.tex", "gone")]
    assert lint(tmp_path, files, select="doubled-word") == []


def test_an_input_keeps_its_surroundings(tmp_path):
    files = {"main.tex": document("\\begin{tikzpicture}\\input{f}\\end{tikzpicture}"), "f.tex": "(the the)"}
    assert lint(tmp_path, files, select="doubled-word") == []


def test_a_document_without_its_beginning_is_still_checked(tmp_path):
    files = {"main.tex": "\\documentclass{article}\nIt is is so.\n"}
    assert [f.text for f in lint(tmp_path, files, select="doubled-word")] == ["is is"]


def test_a_part_that_shows_a_document_as_code_is_no_root(tmp_path):
    part = "\\begin{verbatim}\n\\documentclass{article}\n\\end{verbatim}\n" + PART
    files = {"main.tex": document("\\input{p}\n" + KNOWN), "p.tex": part}
    assert dangling(tmp_path, files, "p.tex") == [("p.tex", "gone")]


def test_buffers_win_over_the_disk_until_they_are_dropped(tmp_path):
    write(tmp_path, {"main.tex": document("\\input{p}"), "p.tex": "\\ref{known}"})
    engine = Engine()

    def rules():
        return [each.rule for each in engine.check(tmp_path / "p.tex").diagnostics]

    assert rules() == ["dangling-reference"]
    engine.files.set_buffer(tmp_path / "main.tex", document("\\input{p}" + KNOWN))
    assert rules() == []
    engine.files.drop_buffer(tmp_path / "main.tex")
    assert rules() == ["dangling-reference"]
    write(tmp_path, {"main.tex": document(KNOWN + "\\input{p}")})
    assert engine.files.refresh()
    assert rules() == []


def test_labels_from_a_missing_generated_file_make_one_finding(tmp_path):
    files = {"main.tex": document("\\ref{a} \\ref{b} \\ref{c}", "\\input{book.labels}\n")}
    [found] = lint(tmp_path, files, select="dangling-reference")
    assert "book.labels could not be read" in found.message


def test_a_preamble_input_that_comes_with_tex_hides_nothing(tmp_path):
    files = {"main.tex": document("\\ref{a} \\ref{b}", "\\input{glyphtounicode}\n")}
    assert dangling(tmp_path, files, "main.tex") == [("main.tex", "a"), ("main.tex", "b")]
