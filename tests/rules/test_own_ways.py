"""What the other files of a manuscript or a site show to be meant."""

import pytest

from support import document, found_by


def site(text, others, count=3):
    return {"guide/a.md": text, "README.md": "# Tides\n"} | {f"notes/{n}.md": others for n in range(count)}


@pytest.mark.parametrize(
    ("rule", "text", "others"),
    [
        ("latin-abbreviation-form", "Use a solvent (eg. water) on it.", "Dry it (ie. wait a day)."),
        ("latin-abbreviation-form", "Kato et al saw the tide.", "Lee et al saw the wind."),
        ("article-slip", "In such case, the pump stops.", "In such case, call us."),
        ("unknown-word", "Check the presusre first.", "The presusre is low."),
        ("broken-link", "Read [the next part]() soon.", "See [tides]() and [winds]()."),
        ("unfilled-placeholder", "The pump is loud. TODO measure it.", "TODO: tides\n\nTODO: winds"),
        (
            "orthographic-variant",
            "値を書き込む。名前を書き込む。日付を書き込む。時刻を書込む。",
            "値を受取る。" * 3,
        ),
        ("fullwidth-alnum-consistency", "弁は3つ、管は4本、槽は5つ、蓋は２つある。", "栓は６つある。"),
        ("i-nuki", "装置は今も動いてるが、記録は残していない。", "残ってる。待ってる。回ってる。光ってる。"),
    ],
)
def test_a_form_that_many_pages_have_is_reported_only_in_full(tmp_path, rule, text, others):
    assert len(found_by(tmp_path / "alone", site(text, "It rains."), rule)) == 1
    assert found_by(tmp_path / "many", site(text, others), rule) == []
    assert len(found_by(tmp_path / "many", site(text, others), rule, select=rule)) == 1


def chapters(*texts):
    files = {f"{n}.tex": text for n, text in enumerate(texts)}
    return {"main.tex": document("\n\n".join(f"\\input{{{name}}}" for name in files))} | files


def test_a_form_that_many_chapters_have_is_meant_unless_the_other_swamps_it(tmp_path):
    bare, rule = ["Kato \\textit{et al} saw the tide.\n"] * 3, "latin-abbreviation-form"
    assert found_by(tmp_path / "a", chapters(*bare), rule) == []
    assert len(found_by(tmp_path / "b", chapters(*bare, "Lee et al. saw it. " * 9), rule)) == 3


def test_comments_show_no_habit(tmp_path):
    files = chapters("Kato et al saw the tide.\n", "% Lee et al saw it, and Ito et al too.\n")
    assert len(found_by(tmp_path, files, "latin-abbreviation-form")) == 1


@pytest.mark.parametrize("border", [{"README.md": None}, {"guide/.git/HEAD": "ref: main\n"}])
def test_the_pages_of_another_project_show_no_habit(tmp_path, border):
    files = site("Kato et al saw the tide.", "Lee et al saw the wind.") | border
    files = {name: text for name, text in files.items() if text}
    assert len(found_by(tmp_path, files, "latin-abbreviation-form")) == 1


PAGE = "# 1.3 Pumps\n\nThe valves are in Section 1.2.\n"


@pytest.mark.parametrize(
    ("others", "severities"),
    [
        ({}, ["warning"]),
        ({"winds.md": "# Winds\n"}, ["warning"]),
        ({"winds.md": "# 1.25 Winds\n"}, ["warning"]),
        ({"valves.md": "# 1.2 Valves\n"}, []),
        ({"01.2.md": "# Valves\n"}, []),
    ],
)
def test_a_section_may_be_in_another_page(tmp_path, others, severities):
    dangling = found_by(tmp_path, {"pumps.md": PAGE} | others, "dangling-reference")
    assert [each.severity for each in dangling] == severities


@pytest.mark.parametrize(
    ("rule", "silent", "reported"),
    [
        (
            "article-slip",
            "- [Tidewatch](https://example.com) - Logs all of the gauges with same clock.",
            "- It logs all of the gauges with same clock.",
        ),
        (
            "cross-doc-broken-link",
            '{% set sample %}\n<a href="tides.md">Tides</a>\n{% endset %}\n',
            '{% set depth = 2 %}\n\n<a href="tides.md">Tides</a>\n',
        ),
        (
            "orthographic-variant",
            "One use-case is old. " * 3 + "We add two use cases.",
            "One use case is old. " * 3 + "We add two use-cases.",
        ),
        (
            "orthographic-variant",
            "Each datatype is old. " * 3 + "We add abstract data types (ADTs).",
            "Each datatype is old. " * 3 + "We add abstract data types.",
        ),
    ],
)
def test_the_surroundings_excuse_it(tmp_path, rule, silent, reported):
    assert found_by(tmp_path, {"a.md": silent}, rule) == []
    assert len(found_by(tmp_path, {"a.md": reported}, rule)) == 1


def test_no_tie_is_asked_for_after_a_hash(tmp_path):
    body = "It is in the archive \\cite{a}, as " + "9f3c" * 10 + " \\cite{a}."
    files = {"main.tex": document(body + "\\bibliographystyle{plain}")}
    assert len(found_by(tmp_path, files, "tex/nonbreaking-space")) == 1
