"""How deep LaTeX numbers a manuscript's headings."""

from collections.abc import Iterator

from deskcheck.model import ClassFact, LazyPattern, Manuscript, Mark, Passage, facts, from_source
from deskcheck_rules.common.headings import LATEX_LEVELS
from deskcheck_rules.structure.markup import without

_NONE = -2
# The classes that are known to number a \subsubsection. Most others stop one level above it.
_TO_SUBSUBSECTION = LazyPattern(
    r"(?:ext|u?[jt]|b?x?js|ltjs?)?article|scrartcl|ams(?:art|book|proc)|acmart|IEEEtran|elsarticle|revtex[\d-]*"
)
_TO_SECTION = ("memoir", "oblivoir")
_UNNUMBERED = LazyPattern(r"tufte-.*|apa\d?|beamer|moderncv")
_SETTING = LazyPattern(
    r"\\setcounter\s*\{secnumdepth\}\s*\{\s*(?:(?P<number>-?\d{1,3})|\\(?P<koma>[a-z]+)numdepth)\s*\}"
    r"|\\(?:set|max)secnumdepth\s*\{(?P<memoir>\w+)\}|secnumdepth"
    r"|\\(?:renewcommand\*?|def)\s*\{?\\the(?:sub)+section|\\counterwithout\*?\s*\{(?:sub)+section"
)


def deepest_numbered(manuscript: Manuscript) -> int:
    """The deepest level whose number surely shows those of the levels above it."""
    if settings := manuscript.read(from_source(_depths)):
        return min(3, *(seen.value for seen in settings))
    name = next((seen.value.name for seen in manuscript.read(facts(ClassFact))), None)
    if name is None or _TO_SUBSUBSECTION.fullmatch(name):
        # A part without its root may belong to a book.
        return 3 if manuscript.whole or not manuscript.read(from_source(_chapters)) else 2
    return 1 if name in _TO_SECTION else _NONE if _UNNUMBERED.fullmatch(name) else 2


def _chapters(passage: Passage) -> Iterator[Mark[None]]:
    if "\\chapter" in passage.source:
        yield Mark(None, 0, 0)


def _depths(passage: Passage) -> Iterator[Mark[int]]:
    if "secnumdepth" not in passage.source and "subsection" not in passage.source:
        return
    for setting in _SETTING.finditer(without(passage, "comment", "verbatim")):
        level = setting["koma"] or setting["memoir"]
        if setting["number"]:
            yield Mark(int(setting["number"]), 0, 0)
        else:
            yield Mark(LATEX_LEVELS.index(level) - 1 if level in LATEX_LEVELS else _NONE, 0, 0)
