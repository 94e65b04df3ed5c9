"""Fuzzes the readers, and every rule behind them: `python tests/fuzz/readers.py -max_total_time=45`.

It needs atheris. Add what it finds to `FUZZED` in tests/test_limits.py.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["deskcheck.formats"]):
    import deskcheck.formats.bibtex
    import deskcheck.formats.latex.reader
    import deskcheck.formats.markdown
    import deskcheck.formats.typst.reader  # noqa: F401

sys.path.insert(0, str(Path(__file__).parent.parent))
from benchmarks.hostile import BIBTEX, LATEX, MARKDOWN, PROSE
from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from fuzz.soundness import check_soundly
from fuzz.typst_pieces import TYPST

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
MARKUP = {
    ".tex": LATEX + MORE_LATEX * 2,
    ".md": MARKDOWN + MORE_MARKDOWN * 2,
    ".qmd": MARKDOWN + MORE_MARKDOWN,
    ".mdx": MARKDOWN + MORE_MARKDOWN,
    ".typ": TYPST,
    ".bib": (BIBTEX + MORE_BIBTEX) * 4,
}
SUFFIXES = [*MARKUP, ".tex", ".tex"]
WITH_RULES, READING_ONLY = (Engine(Selection(select=frozenset(ids))) for ids in (["all"], []))


def one_input(data):
    """The first byte picks the format, and each of the others a piece of markup or prose."""
    if not data:
        return
    suffix = SUFFIXES[data[0] % len(SUFFIXES)]
    pieces = [*MARKUP[suffix], *PROSE, "\r", "\r\n", "\n\n"]
    text = "".join(pieces[byte % len(pieces)].replace("§", "1") for byte in data[1:])
    try:
        # The rules cost many times what the readers do, so they see one text in four.
        check_soundly(READING_ONLY if sum(data) % 4 else WITH_RULES, FOLDER / f"a{suffix}", text)
    except AssertionError:
        print((suffix, text))
        raise


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        FOLDER = Path(name)
        atheris.Setup(
            [sys.argv[0], "-max_len=100", "-len_control=0", f"-artifact_prefix={name}/", *sys.argv[1:]],
            one_input,
        )
        atheris.Fuzz()
