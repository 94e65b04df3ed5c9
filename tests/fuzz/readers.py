"""Fuzzes the readers, and every rule behind them: `python tests/fuzz/readers.py [.SUFFIX ...] -max_total_time=45`.

With suffixes, it keeps to those formats. It needs atheris. Add what it finds to `FUZZED` in tests/test_limits.py.
"""

import random
import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["deskcheck.formats"]):
    import deskcheck.formats.bibtex
    import deskcheck.formats.latex.chunks
    import deskcheck.formats.latex.reader
    import deskcheck.formats.markdown.notebook.file
    import deskcheck.formats.markdown.notebook.reader
    import deskcheck.formats.markdown.reader
    import deskcheck.formats.rst.fitting
    import deskcheck.formats.rst.reader
    import deskcheck.formats.typst.reader  # noqa: F401

sys.path.insert(0, str(Path(__file__).parent.parent))
from benchmarks.hostile import BIBTEX, LATEX, MARKDOWN, PROSE
from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from fuzz import rst_pieces
from fuzz.soundness import check_soundly
from fuzz.typst_pieces import TYPST
from notebooks import code, markdown, notebook

MORE_LATEX = [
    "\\begin{document}", "\\end{document}", "\\documentclass{acmart}", "\\newcommand{\\a}[2][x]{#2#1#2}",
    "\\def\\b#1.{#1}", "\\newenvironment{a}{\\begin{quote}}{\\end{quote}}", "\\let\\a", "\\b", "#1",
    "\\else", "\\csname ", "\\'", "\\caption{", "\\begin{tabular}{l}", "\\end{tabular}", "\\begin{abstract}",
    "\\NewDocumentCommand\\a{s o v}", "\\href{", "\\char",
]  # fmt: skip
MORE_MARKDOWN = [
    "---\n",
    "\n-|-\n",
    "    ",
    "-->",
    "&amp;",
    "](a)",
    "```{note}\n",
    "!!! a\n",
    "{#a}",
    "</a>",
    "**",
    ": ",
]
MORE_BIBTEX = [",", "=", " # ", "}", "title=", "author={", "crossref={k}", "@comment", "\\'", "doi="]
SWEAVE = [
    "\n<<>>=\n", "\n<<a, fig.cap='A teh b', echo=FALSE>>=\n", "\n<<a, child='a.Rnw'>>=\n", "<<", ">>=", "\n@\n",
    "@", "\n<<a>>\n", "\\Sexpr{", "\\Sexpr{a$b}", "\\SweaveInput{a}", "\\SweaveOpts{", "fig.cap=", "x <- 1 # %",
    "\\ref{fig:a}",
]  # fmt: skip
QUARTO = [
    "\n```{r}\n", "\n```{r a, fig.cap='A teh b'}\n", "\n```\n", "#| label: fig-a\n", "#| fig-cap: ",
    '#| tbl-cap: "', "#| ", "\n::: {#fig-a}\n", '\n::: {.callout-note title="', "\n:::\n", "@fig-a", "[@a; @b]",
    "{#sec-a}", "{{< include ", " >}}", "a.qmd", "`r ", "`{python} ", "---\ntitle: ", "\nabstract: |\n  ",
    "\nbibliography: ", "\\@ref(fig:a)", "(ref:a) ", "^[",
]  # fmt: skip
# The first three start a cell of that type.
CELLS = ["\1m", "\1c", "\1r", "![a](attachment:a.png)", "\ud800", "\u2028"]
MARKUP = {
    ".tex": LATEX + MORE_LATEX * 2,
    ".md": MARKDOWN + MORE_MARKDOWN * 2,
    ".Rnw": LATEX + MORE_LATEX + SWEAVE * 4,
    ".qmd": MARKDOWN + MORE_MARKDOWN + QUARTO * 3,
    ".ipynb": MARKDOWN + MORE_MARKDOWN + CELLS * 6,
    ".rst": rst_pieces.PIECES * 2,
    ".mdx": MARKDOWN + MORE_MARKDOWN,
    ".typ": TYPST,
    ".bib": (BIBTEX + MORE_BIBTEX) * 4,
}
SUFFIXES = [word for word in sys.argv if word in MARKUP] or [*MARKUP, ".tex", ".tex"]
JSON_VALUE = re.compile(r'"(?:[^"\\]|\\.)*"|\[[^][]*\]|\{\}|\d+')
WITH_RULES, READING_ONLY = (Engine(Selection(select=frozenset(ids))) for ids in (["all"], []))


def as_notebook(text, chance):
    """Now and then its JSON is damaged."""
    kinds = {"m": markdown, "c": code, "r": lambda source: markdown(source, cell_type="raw")}
    cells = [kinds[cell[0]](cell[1:]) for cell in f"m{text}".split("\1")]
    whole = notebook(
        *cells, as_lists=chance.random() < 0.7, ensure_ascii="\ud800" in text or chance.random() < 0.5
    )
    if chance.random() < 0.15:
        start, end = chance.choice(list(JSON_VALUE.finditer(whole))).span()
        return whole[:start] + chance.choice(["", "1", "null", "[]", "[1]", "{}", '"a"', '"']) + whole[end:]
    return whole


def one_input(data):
    """The first byte picks the format, and with each of the others a piece of markup or prose."""
    if not data:
        return
    suffix = SUFFIXES[data[0] % len(SUFFIXES)]
    pieces = [*MARKUP[suffix], *PROSE, "\r", "\r\n", "\n\n"]
    text = "".join(pieces[(data[0] + byte) % len(pieces)].replace("§", "1") for byte in data[1:])
    if suffix == ".ipynb":
        text = as_notebook(text, random.Random(data))
    try:
        # The rules cost many times what the readers do, so they see one text in four.
        check_soundly(READING_ONLY if sum(data) % 4 else WITH_RULES, FOLDER / f"a{suffix}", text)
    except AssertionError:
        print((suffix, text))
        raise


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        FOLDER = Path(name)
        (FOLDER / ".git").mkdir()
        (FOLDER / "conf.py").write_text("project = 'a'")
        options = [word for word in sys.argv[1:] if word not in MARKUP]
        atheris.Setup(
            [sys.argv[0], "-max_len=100", "-len_control=0", f"-artifact_prefix={name}/", *options],
            one_input,
        )
        atheris.Fuzz()
