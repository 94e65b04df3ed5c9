"""Text that only looks faulty, each beside a fault of the same rule that must still be found."""

import json

import pytest

from deskcheck.formats.typst.reader import TypstReader
from support import lint

AMERICAN = "The color, flavor and behavior of the harbor vary."


def texts(folder, files, rule):
    source = next(iter(files.values()))
    return [source.splitlines()[each.line - 1] for each in lint(folder, files, select=rule)]


def notebook(*sources):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": [each]} for each in sources]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 0}, indent=1)


@pytest.mark.parametrize(
    ("line", "kind"), [("== Tides", "heading"), ("- Tides", "item"), ("+ Tides", "item")]
)
def test_a_typst_passage_opens_a_line_after_the_language_is_set(line, kind):
    passages = TypstReader().read(f'#set text(lang: "en")\n\nIt rains.\n\n{line}\nThe sea rises.\n').passages
    blocks = [(each.block.kind, each.block.text) for passage in passages for each in passage.blocks]
    assert blocks[-2:] == [(kind, "Tides"), ("paragraph", "The sea rises.")]


def test_an_address_in_a_typst_string_is_no_prose(tmp_path):
    text = f'{AMERICAN}\n\nSee it#footnote("At https://example.org/sea-colour now").\n\nIts colour is blue.\n'
    assert texts(tmp_path, {"main.typ": text}, "spelling-consistency") == ["Its colour is blue."]


@pytest.mark.parametrize(
    "preamble",
    ["", r"\def\samp{\bgroup\sampx}\def\sampx#1{#1\egroup}\def\strong#1{{\bf #1}}\let\pkg=\strong"],
)
def test_the_markup_of_r_journals_is_code(tmp_path, preamble):
    body = f"{AMERICAN}\n\nUse \\samp{{set the colour here}} from \\pkg{{colour}} now.\n\nIts colour is blue."
    text = f"\\documentclass{{article}}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    assert texts(tmp_path, {"main.tex": text}, "spelling-consistency") == ["Its colour is blue."]


def test_a_notebook_heading_without_a_space_has_that_one_fault(tmp_path):
    files = {"a.ipynb": notebook("### 1. Dig", "### 2. Sow", "###3. Water", "### 4. Reap", "####a) Dry it")}
    assert not lint(tmp_path, files, select="numbering-gap")
    assert not lint(tmp_path, files, select="unbalanced-bracket")
    assert len(lint(tmp_path, files, select="heading-marker-no-space")) == 2


def test_a_folder_that_jekyll_includes_may_be_copied_in(tmp_path):
    files = {
        "index.md": "---\ntitle: A\n---\n\n[API](api/)\n\n[Call](api/call.html)\n\n[Gone](gone/)\n",
        "_config.yml": "include: [api]\npermalink: pretty\ntheme: minima\n",
        "Gemfile": "gem 'jekyll'\n",
    }
    assert texts(tmp_path, files, "cross-doc-broken-link") == ["[Gone](gone/)"]


def test_a_note_in_the_margin_is_a_text_of_its_own(tmp_path):
    files = {"a.qmd": "The tide rises at noon.[Read the the tables.]{.aside}\nIt falls at dusk.\n"}
    assert [(each.rule, each.text) for each in lint(tmp_path, files)] == [("doubled-word", "the the")]


def test_a_full_width_face_opens_no_bracket(tmp_path):
    files = {"a.md": "潮が引きません（＾＾；\n\n潮が引きます（正午です。\n"}
    assert texts(tmp_path, files, "unbalanced-bracket") == ["潮が引きます（正午です。"]


@pytest.mark.parametrize(
    "options",
    ["echo=FALSE,tides", 'fig.cap="Ebb, neaps, flow", tides, echo=FALSE', "dim=c(1, neaps), 'tides'"],
)
def test_a_chunk_may_give_its_label_after_other_options(tmp_path, options):
    text = f"---\noutput: bookdown::html_document2\n---\n\n```{{r {options}}}\nplot(x)\n```\n\n"
    files = {"a.Rmd": text + "See Figure \\@ref(fig:tides).\n\nSee Figure \\@ref(fig:neaps).\n"}
    assert texts(tmp_path, files, "dangling-reference") == ["See Figure \\@ref(fig:neaps)."]
