"""Which program makes a manuscript's list of references, and how sure that is."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from deskcheck.model import (
    BibliographyFact,
    BibStyleFact,
    CommandFact,
    LazyPattern,
    LoadFact,
    Manuscript,
    Mark,
    Passage,
    Seen,
    Severity,
    UndecidedFact,
    by_format,
    facts,
    from_source,
    only_in,
)
from deskcheck_rules.common.spans import Spans

_BACKEND = LazyPattern(r"backend\s*=\s*\{?(bibtex|biber)")
_STYLE = LazyPattern(r"\b(?:bib)?style\s*=\s*\{?([\w-]+)")
# With these, BibTeX runs once for each of several lists.
_SPLITTING = frozenset({"chapterbib", "bibunits", "bibtopic", "multibbl", "splitbib", "nmbib"})


class Load(NamedTuple):
    name: str
    options: str
    is_class: bool
    is_conditional: bool


class Toolchain(NamedTuple):
    # "" where none runs: a .bib file that stands alone, or a list typed by hand.
    program: Literal["bibtex", "biber", "typst", ""] = ""
    is_biblatex: bool = False
    # Whether that program surely runs, and whether its list is then surely typeset.
    is_sure: bool = False
    is_printed: bool = False
    # Those that may be in force: .bst files without the ending, or biblatex's style.
    styles: tuple[str, ...] = ()
    # biblatex's options.
    options: str = ""

    @property
    def gravest(self) -> Severity:
        """Of what the program refuses."""
        return "error" if self.is_sure else "warning"


def _of_latex(manuscript: Manuscript) -> Toolchain:
    named = [seen.value for seen in manuscript.read(facts(BibliographyFact))]
    if not named:
        return Toolchain()
    commands = [seen.value for seen in manuscript.read(facts(CommandFact))]
    prints = any(each.name == "printbibliography" for each in commands)
    every = loads(manuscript)
    biblatex = [seen for seen in every if seen.value.name.startswith("biblatex")]
    is_named = any(not each.is_conditional for each in named)
    is_plain = any(map(is_certain, biblatex))
    if not (prints or is_plain or any(each.command.startswith("add") for each in named)):
        styles = (seen.value.name.removesuffix(".bst") for seen in manuscript.read(facts(BibStyleFact)))
        is_sure = is_named and manuscript.whole
        is_printed = any(each.command == "bibliography" and not each.is_conditional for each in named)
        return Toolchain("bibtex", False, is_sure, is_sure and is_printed, tuple(dict.fromkeys(styles)))
    options = ",".join(
        [seen.value.options for seen in every if seen in biblatex or seen.value.is_class]
        + [each.argument(0) for each in commands if each.name == "PassOptionsToPackage"]
    )
    backends = set(_BACKEND.findall(options))
    is_sure = is_plain and is_named and len(backends) < 2
    # A package such as biblatex-chicago brings its own style.
    own = [name for seen in biblatex if (name := seen.value.name.partition("-")[2])]
    style = own or _STYLE.findall(options) or ["numeric" if is_plain else ""]
    program: Literal["bibtex", "biber"] = "bibtex" if backends == {"bibtex"} else "biber"
    return Toolchain(program, True, is_sure, is_sure and prints, tuple(dict.fromkeys(style)), options)


def _of_typst(manuscript: Manuscript) -> Toolchain:
    """It knows biblatex's fields, and no style of a .bst file."""
    named = [seen.value for seen in manuscript.read(facts(BibliographyFact))]
    is_sure = bool(named) and not any(each.is_conditional for each in named)
    return Toolchain("typst", True, is_sure, is_sure)


toolchain = by_format(_of_latex, typst=_of_typst)


def loads(manuscript: Manuscript) -> list[Seen[Load]]:
    return list(manuscript.read(from_source(_gather_loads)))


def is_certain(load: Seen[Load]) -> bool:
    return not load.value.is_conditional


def is_split(manuscript: Manuscript) -> bool:
    """Whether a package makes several lists, each from its own commands and citations."""
    return any(
        seen.value.name in _SPLITTING or (seen.value.is_class and "chapterbib" in seen.value.options)
        for seen in loads(manuscript)
    )


@only_in("latex")
def _gather_loads(passage: Passage) -> Iterator[Mark[Load]]:
    if found := passage.facts_of(LoadFact):
        undecided = Spans((start, end) for _, start, end in passage.facts_of(UndecidedFact))
        for fact, start, end in found:
            yield Mark(Load(fact.name, fact.options, fact.kind == "class", start in undecided), start, end)
