"""Headings, links, tables and Markdown syntax: the cases that are too many for the rules' pages."""

import pytest

from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from support import document, lint, marks_in, unmarked, write

TABLE = "| a | b |\n|---|---|\n"
MARKDOWN = {
    "broken-link": [
        "# Tides\n\n[a](⟦#winds⟧) [b](#) [c](#top) [d](#Tides) [e](⟦#tides-1⟧)",
        "# Tides\n\n# Tides\n\n[a](#tides-1) [b](#tides_1) [c](⟦#tides-5⟧)",
        "## 1. Set up & run `tide.py`\n\n[a](#1-set-up--run-tidepy) [b](#1-set-up-run-tidepy) "
        "[c](#set-up-run-tide.py) [d](#_1-set-up-run-tide-py) [e](#set-up-run-tide-py)",
        "## Café\n\n## 潮位（概要）\n\n[a](#cafe) [b](#caf%C3%A9) [c](#潮位概要) [d](⟦#潮流⟧)",
        "## 🌊 Tides\n\n## :ocean: Waves\n\n[a](#-tides) [b](#ocean-waves) [c](#waves)",
        '## Tides {#sea}\n\n<a name="pier"></a>\n\n[a](#sea) [b](#pier)',
        "## Getting started\n\n[a](⟦#getting_started⟧)",
        "{{#include other.md}}\n\n[a](#elsewhere) [b][label]",
        "Match [a-z][0-9] in m[i][j], or call [run][tides.run].",
        "[a][x] and ⟦![b][y]⟧\n\n[x]: ⟦#nowhere⟧",
    ],
    "link-definition-unused": [
        "Thanks, [@ada], for [`run`] and ![x][pic].\n\n[@ada]: https://a.org\n[`run`]: b.md\n[pic]: c.png",
        "See [the map][mpa].\n\n[map]: https://a.org",
        "[map]: https://a.org",
        "See [map](b.md).\n\n⟦[map]: https://a.org⟧",
    ],
    "duplicate-heading": [
        "::: tab\n## R\na\n:::\n\n::: tab\n## R\nb\n:::",
        "## `a`\n\nx\n\n## `b`\n\ny",
        "### [1.0.1](u)\n\n### Fixes\n\na\n\n### [1.0.2](u)\n\n### Fixes\n\nb",
        "## Use\n\n### Deep\n\na\n\n⟦## Use⟧\n\nb\n\n## use\n\nc",
    ],
    "empty-section": [
        "# A\n\ntext\n\n⟦## B⟧\n<!-- later -->\n\n# C\n\n![x](y.png)\n\n⟦## D⟧\n",
        "⟦One⟧\n---\n\nTwo\n---\ntext",
        "## `run(a)`\n## `run(a, b)`\n\nRuns.",
        "## Index\n\n<!-- toc -->\n\n## [Unreleased]\n\n## Use\n\ntext",
    ],
    "heading-level-skip": [
        '<h1>Tides</h1>\n<h3 align="center">A logger</h3>\n\n## Use\n\n⟦#### Flags⟧\n\n#### More',
        "## A\n\n> #### Aside\n\n### B",
    ],
    "heading-marker-no-space": [
        "⟦#Introduction⟧\n\ntext\n⟦###2. Method⟧\n\n⟦#はじめに⟧",
        "#include <x>\n\n#FF0000 is red\n\n\\#Tag\n\n```\n##code\n```\n\nsee issue\n#Twelve",
    ],
    "reversed-link": [
        "⟦(a)[b.md]⟧ ⟦(a)[#top]⟧ ⟦(https://a.org)[the site]⟧ 詳細は⟦(手順)[../a/]⟧を見る",
        "`(a)[b.md]` (see)[^1] (a)[b](c.md) f(x)[a.size] (https://a.org)[3]",
    ],
    "unrendered-emphasis": [
        "A ⟦** bold **⟧ word.",
        "⟦**注意：**⟧水位が高い。",
        "値は⟦**`null`**⟧です。",
        "A ⟦*⟧*bold* word, and **good** ones.",
        "A bold⟦**⟧ word.",
        "これは⟦__太字__⟧です。",
        "a \\*\\*b\\*\\*, 0.3** and 0.5**, ** p < 0.01, x ** 2, x**y, **/*.js, ____, a__b__c",
    ],
    "table-row-overflow": [
        TABLE + "| 1 | 2 | |\n| 1 |\n⟦| `a|b` | 2 |⟧\n⟦1 | 2 | 3⟧",
        TABLE + "| 1 | 2 |\n" * 40 + "⟦| 1 | 2 | 3 |⟧",
    ],
    "unclosed-code-fence": ["- a\n\n  ⟦```⟧\n  b\n\nc", "⟦````⟧\na\n```", "~~~\n```sh\n~~~"],
    "image-alt-text": ['![](a.png){fig-alt="A pier"} [![](i.png) Home](/) ⟦<img src="b.png">⟧'],
}
LATEX = {
    "table-row-overflow": [
        "\\begin{tabular}{@{}>{\\bf}l|p{2cm}@{}}\n\\hline\na & b \\\\ % & c\n\n⟦a & b & c⟧ \\\\\n\\end{tabular}",
        "\\begin{tabularx}{\\linewidth}{lX}\n⟦a & \\multicolumn{2}{c}{b}⟧\n\\end{tabularx}",
        "\\begin{tabular}{ll}\n\\begin{tabular}{lll}a&b&c\\\\d&e&f\\end{tabular} & \\url{a&b} \\\\\n"
        "$\\begin{array}{cc}1&2\\\\3&4\\end{array}$ & \\verb|&| \\\\\n⟦a&b&c⟧\\end{tabular}",
        "\\begin{tabular}{l\\more}a & b & c\\end{tabular}",
    ],
    "empty-section": [
        "\\section{A}\n\\subsection{B}\n\\begin{equation}x\\end{equation}\n⟦\\section{C}⟧",
        "\\section{A}\n\\input{a}\n\\section{B}\ntext",
    ],
    "footnote-mismatch": ["a⟦\\footnotetext{b}⟧", "a\\footnote{b} c\\footnotemark[1]"],
}


def assert_marks(folder, name, text, rule):
    plain = unmarked(text)
    assert [each.text for each in lint(folder, {name: plain}, select=rule)] == marks_in(text)


@pytest.mark.parametrize(("rule", "text"), [(rule, text) for rule in MARKDOWN for text in MARKDOWN[rule]])
def test_markdown(tmp_path, rule, text):
    assert_marks(tmp_path, "a.md", text, rule)


@pytest.mark.parametrize(("rule", "text"), [(rule, text) for rule in LATEX for text in LATEX[rule]])
def test_latex(tmp_path, rule, text):
    assert_marks(tmp_path, "a.tex", document(text), rule)


def test_headings_are_compared_across_files_and_beside_a_bibliography(tmp_path):
    files = {
        "main.tex": document("\\section{Sites}\nA \\cite{a}.\n\\input{more}\n\\bibliography{refs}"),
        "more.tex": "\\section{Sites}\nB.\n",
        "refs.bib": "@misc{a, title={T}}\n",
    }
    assert [each.path for each in lint(tmp_path, files, select="duplicate-heading")] == ["more.tex"]


SITE = {
    ".git/HEAD": "",
    "docs/guide/setup.md": "# Steps\n",
    "docs/guide/02-first-run.md": "# Run\n",
    "docs/api/README.md": "# Calls\n",
    "docs/public/logo.png": "",
}


@pytest.mark.parametrize(
    ("target", "broken"),
    [
        *(
            (target, False)
            for target in ("setup.html#steps", "setup", "../setup/", "first-run#run", "../api/#calls")
        ),
        *(
            (target, False)
            for target in ("../api/index.html", "/guide/setup", "/logo.png", "/docs/guide/setup.md")
        ),
        *(
            (target, False)
            for target in ("/blog/", "../std/vec.html", "../../../../issues", "{{ site.url }}/a.md")
        ),
        *(
            (target, True)
            for target in ("Setup.md", "gone.md", "gone.html", "gone/a.md", "gone.png", "/guide/gone")
        ),
        *((target, True) for target in ("setup.md#gone", "../api/#gone", "/guide/setup.html#gone")),
    ],
)
def test_paths_as_generators_rewrite_them(tmp_path, target, broken):
    found = lint(tmp_path, {"docs/guide/a.md": f"[a]({target})", **SITE}, select="cross-doc-broken-link")
    assert [each.text for each in found] == [target] * broken


def test_part_of_a_site_gets_one_finding_besides_its_slips(tmp_path):
    text = "[a](one.md) [b](two.md) [c](three.md) [d](setpu.md#steps)"
    summary, slip = lint(tmp_path, {"a.md": text, "setup.md": "# Steps"}, select="cross-doc-broken-link")
    assert (summary.severity, len(summary.diagnostic.related)) == ("info", 2)
    assert slip.diagnostic.fixes[0].edits[0].text == "setup.md#steps"


def test_a_link_follows_changes_to_its_target(tmp_path):
    write(tmp_path, {"a.md": "[a](b.html#steps)"})
    engine = Engine(Selection(select=frozenset({"cross-doc-broken-link"})))
    counts = [len(engine.check(tmp_path / "a.md").diagnostics)]
    for text in ("# Steps", "# Stages"):
        engine.files.set_buffer(tmp_path / "b.md", text)
        counts.append(len(engine.check(tmp_path / "a.md").diagnostics))
    assert counts == [1, 0, 1]


@pytest.mark.parametrize(
    "files",
    [
        {"a.qmd": "[a](#tides) [b](#gone)", "b.qmd": "# Tides"},
        {"a.md": "[a](#tides) [b](tides) [c](#gone)", "b.md": "(tides)=\n# Sea"},
    ],
)
def test_a_books_labels_hold_in_all_its_chapters(tmp_path, files):
    assert [each.text for each in lint(tmp_path, files, select="broken-link,cross-doc-broken-link")] == [
        "#gone"
    ]


def test_many_undefined_labels_make_one_finding(tmp_path):
    text = " ".join(f"[a][{name}]" for name in ("ebb", "flow", "neap", "spring", "surge", "swell"))
    assert len(lint(tmp_path, {"a.md": text}, select="broken-link")) == 1


@pytest.mark.parametrize(
    "link", ["[a]({})", "![a]({})", "[a]\n\n[a]: {}", '<a href="{}">a</a>', '<img src="{}" alt="a">']
)
@pytest.mark.parametrize(
    ("target", "broken"),
    [("R&amp;D.md", False), ("R&#38;D.md", False), ("R&D.md", False), ("Q&amp;A.md", True)],
)
def test_an_entity_in_an_address_stands_for_its_character(tmp_path, link, target, broken):
    found = lint(tmp_path, {"a.md": link.format(target), "R&D.md": ""}, select="cross-doc-broken-link")
    assert [each.text for each in found] == [target] * broken
