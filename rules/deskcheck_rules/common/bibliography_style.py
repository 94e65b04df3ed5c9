"""What a manuscript's preamble says about how its references are printed."""

from typing import Literal, NamedTuple

from deskcheck.model import (
    BibliographyFact,
    CommandFact,
    LazyPattern,
    LoadFact,
    Manuscript,
    PackageFact,
    facts,
)

_STYLE_OPTION = LazyPattern(r"\b(?:bib|cite)?style\s*=\s*\{?([\w-]+)")
_NUMBERS = LazyPattern(r"\b(?:numbers|numeric|acmnumeric)\b")
_NO_NUMBERS = LazyPattern(r"author-?year|\bsuper\b")
_NUMERIC_STYLE = LazyPattern(
    r"(?i)j?(?:plain|unsrt|abbrv|alpha)(?:url)?$|ieee(?!trans?n)|acm|splncs|siam|ams|.*-num"
)
_AUTHOR_STYLE = LazyPattern(
    r"(?i)apa|acl|chicago|harv|agsm|named|author|verbose|mla|icml|iclr|aaai|aas|mnras|jss|econ|nat$|natbib"
)


class Style(NamedTuple):
    # "" for a .bib file that stands alone.
    system: Literal["bibtex", "biblatex", ""]
    name: str


def bibliography_style(manuscript: Manuscript) -> Style:
    if manuscript.format.is_database:
        return Style("", "")
    for seen in manuscript.read(facts(PackageFact)):
        if seen.value.name.startswith("biblatex"):
            options = seen.value.options
            style = _STYLE_OPTION.search(options)
            name = style[1] if style else seen.value.name.partition("-")[2]
            return Style("biblatex", name)
    if any(seen.value.command == "addbibresource" for seen in manuscript.read(facts(BibliographyFact))):
        return Style("biblatex", "")
    commands = [seen.value for seen in manuscript.read(facts(CommandFact))]
    names = [command.argument(0).strip() for command in commands if command.name == "bibliographystyle"]
    return Style("bibtex", names[-1].rpartition("/")[2] if names else "")


def cites_by_number(manuscript: Manuscript) -> bool:
    """Whether a citation is a number or a short label on the line."""
    loaded = [seen.value for seen in manuscript.read(facts(LoadFact))]
    commands = [seen.value for seen in manuscript.read(facts(CommandFact))]
    settings = " ".join(
        [fact.options for fact in loaded if fact.kind == "class" or fact.name in ("natbib", "cite")]
        + [
            fact.argument(0)
            for fact in commands
            if fact.name.endswith("citestyle") or "PassOptions" in fact.name
        ]
    )
    if _NO_NUMBERS.search(settings):
        return False
    style = bibliography_style(manuscript)
    if _NUMBERS.search(settings) or _NUMERIC_STYLE.match(style.name):
        return True
    return not _AUTHOR_STYLE.search(style.name) and not any(f.name in ("natbib", "apacite") for f in loaded)
