"""Fixes and suppression comments, judged by the tree that docutils makes."""

from pathlib import Path

import pytest
from docutils import nodes
from docutils.core import publish_doctree

from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.engine.fixes import apply_edits, fixed_text
from deskcheck.engine.silencing import silence_file, silence_line
from support import lint, write

SAMPLE = (Path(__file__).parent / "sample.rst").read_text()
SETTINGS = {
    "report_level": 5,
    "file_insertion_enabled": False,
    "strip_comments": True,
    "syntax_highlight": "none",
}


def tree(text):
    return publish_doctree(text, settings_overrides=SETTINGS)


def outline(text):
    """The tree without its prose."""
    kept = (nodes.literal, nodes.literal_block, nodes.doctest_block, nodes.math, nodes.math_block)
    return [
        (node.tagname, node.astext() if isinstance(node, kept) else "")
        for node in tree(text).findall(nodes.Element)
    ]


def engine_for(*rules):
    return Engine(Selection(select=frozenset(rules)))


def test_fixes_leave_code_math_and_structure_alone(tmp_path):
    write(tmp_path, {"a.rst": SAMPLE})
    fixed = fixed_text(Engine(), tmp_path / "a.rst")
    assert outline(fixed) == outline(SAMPLE)
    assert "| On the north         | It takes the ferry     |" in fixed
    assert "|                      | and an oil tanker.     |" in fixed
    assert "On the south       It takes the tug." in fixed


def test_no_suggestion_changes_the_structure(tmp_path):
    found = lint(tmp_path, {"a.rst": SAMPLE}, select="doubled-word,article-sound")
    fixes = [fix for each in found for fix in each.diagnostic.fixes if not fix.safe]
    assert len(fixes) > 2
    for fix in fixes:
        assert outline(apply_edits(SAMPLE, fix.edits)) == outline(SAMPLE)


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("Use a oar\n=========\n", "Use an oar\n==========\n"),
        ("=========\nUse a oar\n=========\n", "==========\nUse an oar\n==========\n"),
        ("Use a oar\n==============\n", "Use an oar\n==============\n"),
        ("Use a oar\n=========\n\nSee `use a oar`_.\n", None),
        ("See :term:`use a oar`.\n", None),
        ("Press :guilabel:`Use a oar`.\n", None),
        ("See `use a oar <https://a.org>`_.\n", "See `use an oar <https://a.org>`_.\n"),
        ("See `use a oar <https://a.org>`_ and `use a oar`_.\n", None),
        ("See :ref:`use a oar <oars>`.\n", "See :ref:`use an oar <oars>`.\n"),
        ("+------------+\n| Use a oar. |\n+------------+\n", None),
        ("==========  =\nUse a oar.  b\n==========  =\n", None),
        ("=  ==========\nb  Use a oar.\n=  ==========\n", "=  ==========\nb  Use an oar.\n=  ==========\n"),
    ],
)
def test_a_fix_fits_its_markup_or_is_withheld(tmp_path, text, fixed):
    found = lint(tmp_path, {"a.rst": text}, select="article-sound")
    assert found
    offered = [apply_edits(text, fix.edits) for each in found for fix in each.diagnostic.fixes]
    assert offered == ([fixed] if fixed else [])


def test_two_fixes_do_not_count_on_the_same_room(tmp_path):
    text = (
        "+-----------------------------+\n| Use a oar and a old rope.   |\n| Use a oar and a old anchor. |\n"
    )
    text = text.replace("rope.  ", "ropes. ").replace("a old ropes", "a old chain") + "+" + "-" * 29 + "+\n"
    write(tmp_path, {"a.rst": text})
    fixed = fixed_text(engine_for("article-sound"), tmp_path / "a.rst")
    assert outline(fixed) == outline(text)
    assert fixed.count(" an ") == 1


def test_inline_markup_keeps_a_space_beside_it(tmp_path):
    text = "It is *wet* , and we use ``oars`` . It is **dry** ; we row.\n"
    write(tmp_path, {"a.rst": text})
    fixed = fixed_text(engine_for("space-before-punctuation"), tmp_path / "a.rst")
    assert fixed != text
    assert outline(fixed) == outline(text)


def test_a_comment_silences_its_finding_and_changes_nothing_in_the_output(tmp_path):
    path, engine = tmp_path / "a.rst", engine_for("doubled-word")
    write(tmp_path, {"a.rst": SAMPLE})
    report, printed = engine.check(path), tree(SAMPLE).pformat()
    edits = {silence_line(report, each): each for each in report.diagnostics}
    assert len(edits) > 20
    for edit, finding in edits.items():
        assert edit, SAMPLE[finding.start - 20 : finding.end]
        text = apply_edits(SAMPLE, [edit])
        assert tree(text).pformat() == printed, text[edit.start - 80 : edit.start + 150]
        engine.files.set_buffer(path, text)
        left = {each.start for each in engine.check(path).diagnostics}
        assert finding.start + len(edit.text) not in left
        assert len(left) > len(report.diagnostics) - 5


@pytest.mark.parametrize("text", [SAMPLE, "   Quoted.\n\nRead the the log.\n"])
def test_a_comment_on_the_file_changes_nothing_in_the_output(tmp_path, text):
    write(tmp_path, {"a.rst": text})
    silenced = apply_edits(text, [silence_file(Engine().check(tmp_path / "a.rst"), "doubled-word")])
    assert tree(silenced).pformat() == tree(text).pformat()
    assert not lint(tmp_path, {"a.rst": silenced}, select="doubled-word")


def test_a_comment_covers_one_paragraph(tmp_path):
    text = ".. deskcheck-disable-next-line doubled-word\n\nRead\nthe the log.\n\nRead the the map.\n"
    assert [each.line for each in lint(tmp_path, {"a.rst": text})] == [6]
