"""The R code of a Sweave or knitr manuscript, and what it may bring besides text: files, macros and packages."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from deskcheck.model import LazyPattern, Manuscript, Mark, Passage, VerbatimFact, from_source

# Sweave.sty or knitr's preamble loads these.
PACKAGES = ("graphicx", "xcolor", "color", "fancyvrb", "framed", "alltt", "textcomp", "ifthen", "upquote")
_OWN_NAMES = LazyPattern(
    r"(?:end)?(?:S(?:input|output|code|chunk)|knitrout|kframe)|maxwidth|hl[a-z]{3}|Sweave\w+|Sconcordance|Vignette\w+"
)
_INLINE = LazyPattern(r"\\Sexpr\{[^{}]*+")
_CHUNK_NAME = LazyPattern(
    r"""<<\s*+(?:label\s*=\s*)?["']?([^\s,"'=>]++)(?!\s*=)|\blabel\s*[=:]\s*["']?([\w.-]++)"""
)
# As plots are numbered where their chunk has no name.
_NUMBERED = LazyPattern(r".*-\d{3}|.*unnamed-chunk-\d+.*")
_WRITES = LazyPattern(
    r"\b(?:pdf|cairo_pdf|png|jpeg|postscript|tikz|svg|ggsave|sink|dev\.\w+|write[\w.]*|save\w+|source|read_chunk"
    r"|system2?|file\.copy|download\.file|Sweave|knit|latex)\(|\b(?:file|filename|out)\s*="
)
_DEFINES = LazyPattern(r"\\\\(?:(?:re)?new|provide|[gex]?def|let|usepackage|input)")
_PRINTS_LATEX = LazyPattern(r"""\bresults\s*[=:]\s*["']?(?:asis|tex)""")
_RUNS_MORE = LazyPattern(r"\b(?:source|read_chunk|set_header|render_\w+|load_all)\(")


def is_sweave(path: Path) -> bool:
    return path.suffix.lower() in (".rnw", ".snw")


def is_typed_latex(path: Path) -> bool:
    return path.suffix == ".tex" or is_sweave(path)


class Chunks:
    """Serves one judgement."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript

    @cached_property
    def are_run(self) -> bool:
        included = (each.target for each in self._manuscript.inclusions if each.target)
        return any(map(is_sweave, (self._manuscript.root, *included)))

    @cached_property
    def _code(self) -> str:
        found = self._manuscript.read(from_source(_gather)) if self.are_run else ()
        return "\n".join(seen.value for seen in found)

    def may_write(self, stem: str) -> bool:
        """A plot is named after its chunk, and code that writes files may put any name together."""
        if not self.are_run:
            return False
        names = {first or second for first, second in _CHUNK_NAME.findall(self._code)}
        is_plot = any(re.search(rf"(?:^|-){re.escape(name)}-?\d*$", stem) for name in names)
        return (
            is_plot
            or stem == "*"
            or stem.endswith("-concordance")
            or bool(_NUMBERED.fullmatch(stem) or _WRITES.search(self._code))
        )

    @property
    def may_define_anything(self) -> bool:
        code = self._code
        return bool(_DEFINES.search(code) or (_PRINTS_LATEX.search(code) and _RUNS_MORE.search(code)))

    def may_define(self, name: str) -> bool:
        return self.are_run and bool(
            _OWN_NAMES.fullmatch(name) or re.search(rf"\b{re.escape(name)}\b", self._code)
        )


def _gather(passage: Passage) -> Iterator[Mark[str]]:
    for fact, start, end in passage.facts_of(VerbatimFact):
        if fact.name == "Sweave":
            yield Mark(passage.source[start:end], start, end)
    if "\\Sexpr" in passage.source:
        yield from (Mark(code[0], *code.span()) for code in _INLINE.finditer(passage.source))
