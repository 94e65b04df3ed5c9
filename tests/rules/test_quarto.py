"""Cross-references and citations of Quarto and R Markdown."""

import json
import random
import re
import subprocess

import pytest

from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck_rules.quarto import books
from support import lint, marks_in, unmarked, write
from tools import needs

RULES = frozenset({"dangling-reference", "tex/undefined-citation", "tex/duplicate-label"})
BIB = "@book{ito2019, title = {Clay}}\n@book{roy2020, title = {Sand}}\n"
CITING = "---\nbibliography: refs.bib\n---\n\n"
INDEX = "---\ntitle: Soil\nsite: bookdown::bookdown_site\n---\n\n# Preface\n\n"


def book(*chapters, more=""):
    return "project:\n  type: book\nbook:\n  chapters:\n" + "".join(f"    - {c}\n" for c in chapters) + more


def chunk(header, *lines):
    return "\n```{" + header + "}\n" + "".join(line + "\n" for line in lines) + "```\n\n"


def notebook(markdown, code=""):
    cells = [{"cell_type": "markdown", "source": [markdown]}, {"cell_type": "code", "source": [code]}]
    return json.dumps({"cells": cells})


def engine():
    return Engine(Selection(select=RULES))


def check(folder, files):
    """Each page's findings must be its ⟦ranges⟧. Returns the reasons under skipped."""
    write(folder, {name: unmarked(text) for name, text in files.items()})
    checker, reasons = engine(), []
    for name, text in files.items():
        if name.lower().endswith("md"):
            report = checker.check(folder / name)
            found = [report.text[each.start : each.end] for each in report.diagnostics]
            assert found == marks_in(text), name
            reasons += [each.reason for each in report.skipped]
    assert not [reason for reason in reasons if "crashed" in reason]
    return reasons


LABELS = (
    "# Site {#sec-site}\n\n![Map](map.png){#fig-map width=50%}\n\n$$\na = b\n$$ {#eq-sum}\n\n"
    "| a |\n|---|\n| b |\n\n: Depths {#tbl-depth}\n\n::: {#thm-flow}\nIt flows.\n:::\n\n"
    "::: {#fig-pair layout-ncol=2}\n![Left](l.png){#fig-left}\n\n![Right](r.png){#fig-right}\n\nBoth\n:::\n\n"
    '```{#lst-query .sql lst-cap="Query"}\nSELECT 1\n```\n\n::: {#tip-dig .callout-tip}\nDig.\n:::\n\n'
    "See @sec-site, @Fig-map, [@eq-sum; @tbl-depth], [-@thm-flow], @fig-left, @{lst-query} and @tip-dig.\n\n"
)
PLAIN = (
    CITING + LABELS + "Not @⟦sec-Site⟧, @⟦fig-map-1⟧, @⟦rem-wet⟧ or @⟦sec-siteを参照⟧.\n\n"
    "As @ito2019 [p. 3] and [see @roy2020; @⟦Roy2020⟧] say, but not @⟦ito2091⟧. Write to a@b2020.org.\n"
)

PROVED = {
    "a document": {"a.qmd": PLAIN, "refs.bib": BIB},
    "chunks": {
        "a.qmd": "@fig-a, @fig-a-2, @tbl-b, @fig-c, @fig-d, @lst-e, @⟦fig-shown⟧ and @⟦fig-dead⟧.\n"
        + chunk("python", "#| label: fig-a", "#| fig-cap: Like @⟦tbl-none⟧.", "#| lst-label: lst-e", "plot()")
        + chunk("r tbl-b", "kable(x)")
        + chunk('r, label="fig-c", fig.cap="With `code`"', "plot(x)")
        + chunk("mermaid", "%%| label: fig-d", "graph")
        + chunk("{r}", "#| label: fig-shown")
        + "<!-- ![A](a.png){#fig-dead} @fig-gone -->\n\nType `{#fig-shown}` and `@fig-typed`, see [it](#fig-dead).\n"
    },
    "a book with parts, a profile and a notebook": {
        "_quarto.yml": book("index.qmd", "part: p.qmd\n      chapters: [in/b.md, n.ipynb]")
        + "  appendices:\n    - href: z.qmd\ncrossref:\n  custom:\n    - {kind: float, key: vid}\n",
        "_quarto-full.yml": "book:\n  chapters: [extra.qmd]\n",
        "index.qmd": "@sec-p @sec-b @sec-n @fig-n @sec-z @sec-extra @vid-a @⟦vid-b⟧ @⟦sec-draft⟧\n",
        "p.qmd": "# P {#sec-p}\n\n::: {#vid-a}\nA\n:::\n",
        "in/b.md": "# B {#sec-b}\n\n@sec-p and @⟦sec-lost⟧.\n",
        "n.ipynb": notebook("# N {#sec-n}", "#| label: fig-n\nplot()"),
        "z.qmd": "# Z {#sec-z}\n",
        "extra.qmd": "# E {#sec-extra}\n",
        "draft.qmd": "# D {#sec-draft}\n\n@sec-p\n",
        "README.md": "Write @sec-name.\n",
    },
    "includes and embeds": {
        "_quarto.yml": "project:\n  type: website\n",
        "in/a.qmd": "# A {#sec-a}\n\n{{< include /parts/_b.qmd >}}\n\n{{< embed ../n.ipynb#fig-n >}}\n\n"
        "@sec-b @sec-c @fig-n @⟦fig-m⟧ @⟦sec-other⟧\n",
        "parts/_b.qmd": "## B {#sec-b}\n\n@sec-a @⟦sec-none⟧\n\n{{< include _c.qmd >}}\n",
        "in/_c.qmd": "## C {#sec-c}\n\n{{< include /parts/_b.qmd >}}\n",
        "n.ipynb": notebook("![M](m.png){#fig-m}", "#| label: fig-n"),
        "other.qmd": "# O {#sec-other}\n",
    },
    "bibliographies": {
        "_quarto.yml": "bibliography: [refs.bib, csl.json]\nmetadata-files: [more.yml]\n",
        "more.yml": "references:\n  - id: inline2001\n",
        "in/_metadata.yml": "bibliography: near.yaml\n",
        "in/near.yaml": "references:\n- id: near2002\n",
        "in/a.qmd": "---\nreferences:\n- id: own\n---\n\n"
        "[@ito2019; @csl; @inline2001; @near2002; @own; @⟦lost⟧]. Thanks, @hadley and [@ana].\n\n"
        "(@good) An example, as [@good] shows.\n\n[@ana]: https://example.org\n",
        "b.qmd": "[@⟦near2002⟧]\n",
        "refs.bib": BIB,
        "csl.json": '[{"id": "csl"}]',
    },
    "bookdown": {
        "index.Rmd": INDEX
        + "\\@ref(site) \\@ref(the-lm-call) \\@ref(fig:map) \\@ref(fig:map-2) \\@ref(tab:deep) "
        "\\@ref(eq:sum) \\@ref(thm:flow) \\@ref(lem:old) \\@ref(tab:typed) \\@ref(kid) (ref:cap)\n\n"
        "\\@ref(⟦fig:mop⟧) \\@ref(⟦the-site⟧) \\@ref(⟦map⟧) (⟦ref:cup⟧) [@ana, Section \\@ref(⟦gone⟧)]\n",
        "01.Rmd": "# The site {#site}\n\n## The `lm()` call\n\n(ref:cap) A map.\n"
        + chunk('r map, fig.cap="(ref:cap)"', "plot(x)")
        + chunk('r other, fig.cap="Unlike \\\\@ref(⟦fig:lost⟧)"', 'kable(x, label = "deep")')
        + chunk('r, child="parts/kid.Rmd"')
        + chunk("lemma, old", "It holds.")
        + "\\begin{equation}\na (\\#eq:sum)\n\\end{equation}\n\n::: {.theorem #flow}\nIt flows.\n:::\n\n"
        "Table: (\\#tab:typed) Depths\n",
        "parts/kid.Rmd": "## Kid\n\n\\@ref(site) \\@ref(⟦nowhere⟧)\n",
    },
    "bookdown's labels that share a name or have no backslash": {
        "index.Rmd": INDEX
        + "## Tides {#tides}\n\n:::: {.definition #tides}\nA rise.\n::::\n\n## Silt {#silt}\n\n"
        '<div class="lemma" id="silt">It sinks.</div>\n\n## Sand {#sand}\n\n'
        "<table><caption>(#tab:raw) Depths</caption></table>\n\nSee [it](#tab:linked).\n"
        + chunk("r", 'run_autonum(bkm = "marked")')
        + "\\@ref(tides) \\@ref(def:tides) \\@ref(lem:silt) \\@ref(tab:raw) \\@ref(tab:marked) "
        "\\@ref(thm:unlabeled-div-1) \\@ref(⟦def:sand⟧) \\@ref(⟦tab:linked⟧)\n",
    },
    "bookdown's list": {
        "_bookdown.yml": 'rmd_files: ["index.Rmd", "in/a.Rmd"]\n',
        "index.Rmd": "# Preface\n\n\\@ref(a) \\@ref(⟦dropped⟧)\n",
        "in/a.Rmd": "# A\n",
        "b.Rmd": "# Dropped\n",
    },
    "a child without a book": {
        "main.Rmd": CITING + "# Main\n" + chunk("r", "#| child: in/kid.Rmd"),
        "in/kid.Rmd": "\\@ref(main) [@ito2019; @⟦ito2018⟧]\n",
        "refs.bib": BIB,
    },
    "bookdown's document in a Quarto website": {
        "_quarto.yml": "project:\n  type: website\n",
        "a.Rmd": "---\noutput: bookdown::html_document2\n---\n\n# A\n\n\\@ref(a) \\@ref(⟦b⟧)\n",
    },
    "bookdown's form in Quarto": {"a.qmd": "# A {#a}\n\nSee \\@ref(⟦a⟧).\n"},
    "a filter and code that make no labels": {
        "a.qmd": "---\nfilters: [box.lua]\n---\n\n@⟦sec-gone⟧\n"
        + chunk("r", "#| output: asis", 'source("common.R")', "status()"),
        "box.lua": "function Div(div)\n  return div\nend\n",
        "common.R": 'status <- function() asis_output("A draft.")\ntheme_set(grey)\n',
    },
    "the packages' bibliography": {
        "a.Rmd": CITING
        + "[@R-knitr; @knitr2015; @⟦ito2091⟧]\n"
        + chunk("r", 'write_bib("knitr", "refs.bib")'),
        "refs.bib": BIB,
    },
    "repeats in Quarto": {
        "_quarto.yml": book("a.qmd", "b.qmd"),
        "a.qmd": "# A {#sec-a}\n\n## Notes {#notes}\n\n![M](m.png){#fig-m}\n\n![N](n.png){#⟦fig-m⟧}\n\n"
        + '::: {.content-visible when-format="pdf"}\n![P](p.pdf){#fig-p}\n:::\n\n'
        + '::: {.content-hidden when-format="pdf"}\n::: box\nA\n:::\n\n![P](p.png){#fig-p}\n:::\n'
        + chunk("r setup", "x"),
        "b.qmd": "# B {#⟦sec-a⟧}\n\n## Notes {#notes}\n" + chunk("r setup", "x") + chunk("r ⟦fig-m⟧", "x"),
    },
    "repeats in bookdown": {
        "index.Rmd": INDEX + "## Site {#site}\n" + chunk("r load", "x") + chunk("r load"),
        "01.Rmd": "# Soil {#⟦site⟧}\n" + chunk("r ⟦load⟧", "y") + chunk("r site", "z"),
    },
    "chapters with a session each": {
        "_bookdown.yml": "new_session: yes\n",
        "index.Rmd": INDEX + chunk("r load", "x"),
        "01.Rmd": chunk("r load", "y"),
    },
    "other Markdown": {
        "a.md": CITING + "# A {#sec-a}\n\n# B {#sec-a}\n\n@sec-b [@ito2091]\n",
        "refs.bib": BIB,
    },
    "labels that code spells out": {
        "a.qmd": "@fig-site-3 @tbl-made @⟦sec-gone⟧\n"
        + chunk(
            "r", "#| output: asis", 'cat(sprintf("![A](a.png){#fig-site-%d}", i))', 'cat(": A {#tbl-made}")'
        )
    },
}


@pytest.mark.parametrize("name", PROVED)
def test_what_is_proved_is_reported(tmp_path, name):
    assert [each for each in check(tmp_path, PROVED[name]) if "no bibliography" not in each] == []


UNPROVED = {
    "packages.bib": {
        "a.Rmd": "---\nbibliography: [refs.bib, packages.bib]\n---\n\n[@R-base]\n",
        "refs.bib": BIB,
    },
    "no bibliography": {"a.qmd": "[@ito2019]\n"},
    "gone.qmd": {"_quarto.yml": book("a.qmd", "gone.qmd"), "a.qmd": "@sec-x\n"},
    "_made.qmd": {"a.qmd": "{{< include _made.qmd >}}\n\n@sec-x\n"},
    "make.lua": {"a.qmd": "---\nfilters: [make.lua]\n---\n\n@sec-x\n"},
    "ids.lua": {
        "a.qmd": "---\nfilters: [ids.lua]\n---\n\n@sec-x\n",
        "ids.lua": "function Header(h)\n  h.identifier = prefix .. h.identifier\nend\n",
    },
    "acm-pdf": {"a.qmd": "---\nformat: acm-pdf\n---\n\n@sec-x\n"},
    "code may": {"a.qmd": "@fig-x\n" + chunk("r", "#| output: asis", "draw_all()")},
    "code may supply": {"a.Rmd": "\\@ref(x)\n" + chunk("r, child=files")},
    "includes it": {"_part.qmd": "@sec-x\n"},
    "that includes": {"_quarto.yml": "project:\n  type: website\n", "_parts/a.qmd": "@sec-x\n"},
    "was not found": {"a.Rmd": "\\@ref(b)\n", "b.Rmd": "# B\n"},
    "_quarto.yml": {"_quarto.yml": "book: [\n", "a.qmd": "@sec-x\n"},
    "among the book": {"_quarto.yml": book("a.qmd"), "a.qmd": "Text.\n", "b.qmd": "@sec-x\n"},
}


@pytest.mark.parametrize("reason", UNPROVED)
def test_what_may_be_supplied_is_skipped(tmp_path, reason):
    [given] = check(tmp_path, UNPROVED[reason])
    assert reason in given


def test_the_nearest_key_is_suggested(tmp_path):
    text = CITING + LABELS + "@Sec-sight @tbl-map @sec-siteを見る [@ito2091] @fig-unheard\n"
    found = lint(tmp_path, {"a.qmd": text, "refs.bib": BIB}, select=RULES)
    offers = [[(fix.edits[0].text, fix.safe) for fix in each.diagnostic.fixes] for each in found]
    assert offers[1:] == [[("fig-map", False)], [("{sec-site}を見る", False)], [("ito2019", False)], []]
    assert {each.severity for each in found} == {"error"}


@pytest.mark.parametrize(
    ("code", "severity"),
    [
        ('show(x, "depths")', "warning"),
        ('opts_chunk$set(tab.lp = "t:")', "warning"),
        ('show(x, "a")', "error"),
    ],
)
def test_a_label_that_code_may_make_is_no_error(tmp_path, code, severity):
    files = {"index.Rmd": INDEX + "See \\@ref(tab:depths).\n" + chunk("r", code)}
    assert [each.severity for each in lint(tmp_path, files, select=RULES)] == [severity]


def test_a_code_cell_of_a_whole_notebook_has_labels(tmp_path):
    cells = json.loads(notebook("# N {#sec-n}", "#| label: fig-n\nplot()"))
    whole = json.dumps(cells | {"nbformat": 4, "nbformat_minor": 4, "metadata": {}})
    files = {
        "_quarto.yml": book("a.qmd", "n.ipynb"),
        "a.qmd": "@sec-n @fig-n @⟦fig-gone⟧\n",
        "n.ipynb": whole,
    }
    assert check(tmp_path, files) == []


def test_inline_code_in_a_formula_is_not_tex(tmp_path):
    found = lint(tmp_path, {"a.qmd": "So $y = `r log(x)` + sin(z)$.\n"}, select="tex/bare-operator")
    assert [each.text for each in found] == ["sin"]


def test_the_heading_of_a_chapters_references_is_filled_in(tmp_path):
    text = "# Soil\n\nIt swells.\n\n## Chapter References {.unnumbered}\n"
    assert not lint(tmp_path, {"a.qmd": text}, select="empty-section")
    assert lint(tmp_path, {"a.qmd": text.replace("References", "Method")}, select="empty-section")


def test_many_lost_labels_are_one_warning(tmp_path):
    found = lint(tmp_path, {"a.qmd": " ".join(f"@sec-{letter}" for letter in "abcdefg")}, select=RULES)
    assert [(each.severity, len(each.diagnostic.related)) for each in found] == [("warning", 6)]


def test_only_a_changed_label_has_the_book_collected_again(tmp_path, monkeypatch):
    names = [f"c{number}.qmd" for number in range(8)]
    texts = {name: f"# C {{#sec-{index}}}\n\nSee @sec-0.\n" for index, name in enumerate(names)}
    write(tmp_path, {"_quarto.yml": book(*names), **texts})
    collected, collect = [], books._book_of
    monkeypatch.setattr(books, "_book_of", lambda *given: collected.append(given) or collect(*given))
    checker = engine()
    assert not any(checker.check(tmp_path / name).diagnostics for name in names)
    checker.files.set_buffer(tmp_path / names[0], texts[names[0]] + "\nMore of @sec-1.\n")
    assert not checker.check(tmp_path / names[0]).diagnostics
    assert len(collected) == 1
    checker.files.set_buffer(tmp_path / names[0], "# C {#sec-first}\n")
    assert len(checker.check(tmp_path / names[5]).diagnostics) == 1
    assert len(collected) == 2


PIECES = [
    "\n", "\n\n", "\n\n", "\r\n", " ", "word ", "山", "# A {#sec-a}\n", "# B\n", "@sec-a ", "@sec-b ", "[@ito2019]",
    "[@ito2091]", "@{", "\\@ref(b)", "\\@ref(fig:c)", "(ref:d)", "(ref:d) ", "```{r c}\n", "```{r, child=", "}\n",
    '"b.Rmd"', "```\n", "#| label: fig-a\n", '#| fig-cap: "', "#| output: asis\n", ", fig.cap='", "\\", "'", '"',
    "::: {.content-hidden}\n", ":::\n", "{{< include b.qmd >}}", "---\n", "bibliography: refs.bib\n", "<!--",
    "-->", "`", "`r x`", "$", "[", "]", ": ", "- ", "> ", "description: ", "\\u00e9",
]  # fmt: skip


@pytest.mark.parametrize("suffix", ["qmd", "Rmd"])
@pytest.mark.parametrize("seed", range(6))
def test_any_edits_of_a_book_equal_a_cold_run(tmp_path, suffix, seed):
    rng = random.Random(seed)
    config = {"_quarto.yml": book("a.qmd", "b.qmd")} if suffix == "qmd" else {"_bookdown.yml": "x: y\n"}
    texts = {f"{name}.{suffix}": CITING + "".join(rng.choices(PIECES, k=40)) for name in "ab"}
    write(tmp_path, {**config, **texts, "refs.bib": BIB})
    warm = engine()
    for _ in range(12):
        name = rng.choice(list(texts))
        at = rng.randint(0, len(texts[name]))
        texts[name] = texts[name][:at] + rng.choice(PIECES) + texts[name][at + rng.choice([0, 1, 9]) :]
        cold = engine()
        warm.files.set_buffer(tmp_path / name, texts[name])
        for each, text in texts.items():
            cold.files.set_buffer(tmp_path / each, text)
        for each in texts:
            ours, theirs = warm.check(tmp_path / each), cold.check(tmp_path / each)
            assert [found[:6] for found in ours.diagnostics] == [found[:6] for found in theirs.diagnostics]
            assert ours.skipped == theirs.skipped
            assert not [skip for skip in ours.skipped if "crashed" in skip.reason]


@needs("quarto", "see https://quarto.org")
def test_quarto_misses_the_same_keys(tmp_path):
    check(tmp_path, {"a.qmd": PLAIN, "refs.bib": BIB})
    command = ["quarto", "render", "a.qmd", "--to", "html"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True).stderr
    assert set(re.findall(r"(?:resolve crossref @|citation )([\w-]+)", log)) == set(marks_in(PLAIN))
