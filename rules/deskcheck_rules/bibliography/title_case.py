"""Whether a manuscript's bibliography style puts the titles of articles in lower case."""

from deskcheck.model import ClassFact, CommandFact, LazyPattern, Manuscript, facts
from deskcheck_rules.common.bibliography_style import bibliography_style

# These keep a title's case, or print no titles.
_KEEPING = LazyPattern(
    r"(?i)ACM-Reference|mnras|mn2e|aasjournal|apj|aa$|apsrev|aipnum|JHEP|utphys|achemso|rsc$"
)
_KEEPING_CLASS = LazyPattern(r"revtex|aastex|emulateapj|mnras|aa$|achemso|acmart")
_LOWERING = LazyPattern(
    r"(?i)j?(?:plain|unsrt|abbrv|alpha)(?:nat|url)?|apalike2?|apacite|ieeetr|IEEEtran(?:S?N?|SA)|acm|siam(?:plain)?"
    r"|ams(?:plain|alpha)|splncs\d*|sp(?:basic|mpsci)|elsarticle-(?:num|harv|num-names)|model\d\w?-(?:num-)?names"
    r"|chicago|named|acl(?:_natbib)?|icml\d*|iclr\d*_conference|aaai\d*|plos\d*|vancouver|naturemag|agsm|dcu|kluwer"
)
_STANDARD_CLASS = LazyPattern(
    r"(?:ltj?s?|js?|bxjs|scr)?(?:article|artcl|report|reprt|book)$|IEEEtran|llncs|ams"
)
_LOWERING_BIBLATEX = LazyPattern(r"apa|ieee|trad-|vancouver")
_FUNCTION = LazyPattern(r"(?i)\bFUNCTION\s*\{\s*([^{}\s]+)\s*\}")
_COMMENT_OR_STRING = LazyPattern(r'%.*|"(?![tT]")[^"\n]*"|("[tT]")')
_TO_SENTENCE_CASE = LazyPattern(r'"[tT]"\s*change\.case\$')
_TITLE_TO_SENTENCE_CASE = LazyPattern(r'(?<![\w.])title\s*"[tT]"\s*change\.case\$')
_WORD = LazyPattern(r"[^\s{}']+")


def lowers_titles(manuscript: Manuscript, *, if_unknown: bool) -> bool:
    system, style = bibliography_style(manuscript)
    if system == "biblatex":
        return bool(_LOWERING_BIBLATEX.match(style))
    if not style:
        classes = [seen.value.name for seen in manuscript.read(facts(ClassFact))]
        # Any other class may choose a style itself.
        is_known = if_unknown or all(map(_STANDARD_CLASS.match, classes))
        return is_known and not any(map(_KEEPING_CLASS.match, classes))
    # A class may name its own style, and another to fall back on.
    return all(_lowers(manuscript, name, if_unknown) for name in _style_names(manuscript))


def _lowers(manuscript: Manuscript, name: str, if_unknown: bool) -> bool:
    style = name.rpartition("/")[2]
    if _KEEPING.match(style):
        return False
    if program := _program(manuscript, name):
        return _program_lowers(program)
    return if_unknown or bool(_LOWERING.fullmatch(style))


def prints_no_titles(manuscript: Manuscript) -> bool:
    """Of articles, as is usual in physics and chemistry."""
    style = bibliography_style(manuscript).name
    names = [style] if style else [seen.value.name for seen in manuscript.read(facts(ClassFact))]
    return any(
        _KEEPING.match(name) or _KEEPING_CLASS.match(name) for name in names if name[:3].lower() != "acm"
    )


def _style_names(manuscript: Manuscript) -> list[str]:
    commands = (seen.value for seen in manuscript.read(facts(CommandFact)))
    return [
        each.argument(0).strip().removesuffix(".bst") for each in commands if each.name == "bibliographystyle"
    ]


def _program(manuscript: Manuscript, name: str) -> str:
    return manuscript.text_of(manuscript.root.parent / f"{name}.bst")


def _program_lowers(program: str) -> bool:
    """Whether a function that reads the field `title` changes case, itself or through one that it calls."""
    _, *parts = _FUNCTION.split(_COMMENT_OR_STRING.sub(lambda match: match[1] or "", program))
    bodies = dict(zip(parts[::2], parts[1::2], strict=True))
    words = {name: set(_WORD.findall(body)) for name, body in bodies.items()}
    lowering = {name for name, body in bodies.items() if _TO_SENTENCE_CASE.search(body)}
    # Those that format another field, such as the edition, are no helpers for a title.
    helpers = {name for name in lowering if words[name].isdisjoint(("edition", "type", "note", "chapter"))}
    return any(map(_TITLE_TO_SENTENCE_CASE.search, bodies.values())) or any(
        "title" in used and (name in helpers or used & helpers) for name, used in words.items()
    )
