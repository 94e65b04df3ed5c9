"""The few things about a whole file that change how its paragraphs read."""

from typing import NamedTuple

from deskcheck.language.patterns import LazyPattern

# Each starts with a literal, which makes the search of a whole file cheap enough for a keystroke.
_MYST_DIRECTIVE = LazyPattern(
    r"\{(?<=[`:]{3}\{)(?:note|tip|warning|important|admonition|toctree|figure|code-block|code-cell|eval-rst)\}"
)
_MYST_TARGET = LazyPattern(r"\((?<![^\n]\()[\w:.-]++\)=[ \r]*\n")
_JAPANESE_SOURCES = LazyPattern(r"文献(?<=[ .][参引][考用]文献)[ \r]*(?:\n|\Z|\{)")


class Dialect(NamedTuple):
    mdx: bool = False
    pandoc: bool = False
    myst: bool = False
    # It has a list of sources, so an opening 概要 is a paper's abstract and not a post's overview.
    japanese_paper: bool = False
    # MathJax takes any two dollar signs for a formula, also with a space inside.
    notebook: bool = False


def dialect_of(suffix: str, text: str) -> Dialect:
    mdx, pandoc = suffix == ".mdx", suffix in (".qmd", ".rmd")
    myst = not (mdx or pandoc) and bool(_MYST_DIRECTIVE.search(text) or _MYST_TARGET.search(text))
    japanese_paper = not text.isascii() and bool(_JAPANESE_SOURCES.search(text))
    return Dialect(mdx, pandoc, myst, japanese_paper, notebook=suffix == ".ipynb")
