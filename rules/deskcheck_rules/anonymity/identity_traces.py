"""Where in the source a name stands, and in what capacity."""

from collections.abc import Iterable, Iterator
from re import Match
from typing import Literal, NamedTuple
from urllib.parse import unquote

from deskcheck.model import (
    BibFieldFact,
    BlockKind,
    CommandFact,
    LazyPattern,
    LinkDefinitionFact,
    LinkFact,
    MappedBlock,
    Mark,
    Passage,
    VerbatimFact,
    by_format,
)
from deskcheck_rules.anonymity.identity_names import IGNORED, Mention, mentions
from deskcheck_rules.common.arguments import calls_of

# "call": a macro printed it here. "url": a link that shows its target. "maybe": only a build can tell.
Kind = Literal["text", "heading", "call", "link", "url", "author", "definition", "metadata", "bib", "maybe"]
Span = tuple[int, int]

_TEX_SPELLING = LazyPattern(
    r"""(?P<group>\{)?\\(?:['"^`~=.]|[uvHcdbrk](?=[ {])) ?(?P<brace>\{)?\\?(?P<letter>[a-zA-Z])"""
    r"(?(brace)\})(?(group)\})|\\-|\\(?=[_& ])"
)
_AUTHOR_COMMAND = LazyPattern(
    r"\\(?:[a-zA-Z]*(?:author|affil)[a-zA-Z]*|thanks|titlenote|institute|address|email|ead|orcid|name"
    r"|markboth|IEEEauthorblock[NA]|IEEEcompsocitemizethanks)(?![a-zA-Z])(?<!citeauthor)"
)
_BRANCHING_COMMAND = LazyPattern(r"\\(?:@?[iI]f[a-zA-Z]+|nottoggle)(?=\s*\{)")
_METADATA_COMMAND = LazyPattern(r"\\(?:hypersetup|pdfinfo|DocumentMetadata|usepackage(?=\[))")
_NEVER_PRINTED = ("comment", "label", "ref", "cite", "bibitem", "include", "bibliography", "image")
_UNPRINTED_FIELDS = frozenset({"abstract", "annote", "annotation", "file", "keywords", "owner", "comment"})


class Trace(NamedTuple):
    mention: Mention
    kind: Kind


def _in_prose(passage: Passage, identity: tuple[str, ...]) -> list[Mark[Trace]]:
    found = _printed(passage, identity, {"metadata": "author"})
    if not passage.fact_kinds.isdisjoint(("verbatim", "front-matter")):
        found += _in_markup(passage, mentions(passage.source, identity), found, "author")
    return _in_order(found)


def _in_latex(passage: Passage, identity: tuple[str, ...]) -> list[Mark[Trace]]:
    found = _printed(passage, identity, {"metadata": "maybe", "note": "maybe"})
    found += _in_markup(passage, mentions(_untexed(passage.source), identity), found, "maybe")
    return _in_order(_by_command(found, passage.source)) if found else []


def _in_typst(passage: Passage, identity: tuple[str, ...]) -> list[Mark[Trace]]:
    """A template may hide the authors that it is given, so only the PDF can tell."""
    found = _printed(passage, identity, {"metadata": "maybe", "note": "maybe"})
    written = list(mentions(passage.source, identity))
    stored = [
        (start, end) for fact, start, end in passage.facts_of(CommandFact) if fact.name == "document-author"
    ]
    found += [
        Mark(Trace(each, "metadata"), start, end)
        for each, start, end in written
        if _overlaps(stored, start, end)
    ]
    return _in_order([*found, *_in_markup(passage, written, found, "maybe")])


def _in_order(found: list[Mark[Trace]]) -> list[Mark[Trace]]:
    return sorted(dict.fromkeys(found), key=lambda mark: mark.start)


def _printed(passage: Passage, identity: tuple[str, ...], kinds: dict[BlockKind, Kind]) -> list[Mark[Trace]]:
    """`kinds` has the blocks that are more than text or a heading."""
    found = [mark for mapped in passage.blocks for mark in _in_block(mapped, passage.source, identity, kinds)]
    return [*found, *_in_links(passage, identity)]


def _in_block(
    mapped: MappedBlock, source: str, identity: tuple[str, ...], kinds: dict[BlockKind, Kind]
) -> Iterator[Mark[Trace]]:
    block = mapped.block
    kind = kinds.get(block.kind, "heading" if block.kind in ("heading", "title") else "text")
    for mention, start, end in mentions(block.text, identity):
        is_call = kind != "maybe" and block.overlaps(start, end, "generated")
        yield Mark(Trace(mention, "call" if is_call else kind), *mapped.source_span(start, end))
    for code in block.inlines:
        if code.kind == "code":
            for mention, _, _ in mentions(code.value, identity):
                yield from _within(Trace(mention, kind), source, mapped.source_span(code.start, code.end))


def _in_links(passage: Passage, identity: tuple[str, ...]) -> Iterator[Mark[Trace]]:
    for link, start, end in passage.facts_of(LinkFact, LinkDefinitionFact):
        target, form = (link.name, link.form) if isinstance(link, LinkFact) else (link.target, "")
        # The target of a reference is mended where it is defined.
        if form == "reference":
            continue
        for mention, _, _ in mentions(unquote(target), identity):
            trace = Trace(mention, "url" if form == "bare" else "link")
            yield from _within(trace, passage.source, (start, end), target)


def _within(trace: Trace, source: str, span: Span, target: str = "") -> Iterator[Mark[Trace]]:
    """On the name itself if it is written there, else on the whole range."""
    start, end = span
    if target and (at := source.find(target, start, end)) >= 0:
        start, end = at, at + len(target)
    # A bibliography may have the family name first.
    name = trace.mention.name
    written = next(mentions(source[start:end], (name,)), None) or next(
        mentions(source[start:end], tuple(name.split()[-1:] if trace.kind == "bib" else ())), None
    )
    yield Mark(trace, start + written[1], start + written[2]) if written else Mark(trace, start, end)


def _in_markup(
    passage: Passage, named: Iterable[tuple[Mention, int, int]], known: list[Mark[Trace]], otherwise: Kind
) -> Iterator[Mark[Trace]]:
    source, written = passage.source, list(named)
    if not written:
        return
    passed = [*((mark.start, mark.end) for mark in known), *_spans(passage, *_NEVER_PRINTED, "link")]
    definitions = _spans(passage, "definition")
    listings = [
        (start, end)
        for fact, start, end in passage.facts_of(VerbatimFact)
        if not {fact.name, fact.form} & {"filecontents", "filecontents*", "front-matter", "markup"}
    ]
    # Dead text leaves no trace in a passage but its source.
    is_blank = not passage.blocks and passage.fact_kinds <= {"undecided"}
    may_be_dead = is_blank or "\\iffalse" in source or "{comment}" in source
    for mention, start, end in written:
        if _overlaps(passed, start, end):
            continue
        if _overlaps(definitions, start, end):
            yield Mark(Trace(mention, "definition"), start, end)
        elif _overlaps(listings, start, end):
            yield Mark(Trace(mention, "text"), start, end)
        elif not may_be_dead or _overlaps(_spans(passage, "command"), start, end):
            yield Mark(Trace(mention, otherwise), start, end)


def _by_command(found: list[Mark[Trace]], source: str) -> list[Mark[Trace]]:
    """What stands in the argument of some commands is not simply printed."""
    capacities: list[tuple[Kind, list[Span]]] = [
        ("metadata", calls_of(_METADATA_COMMAND, source)),
        ("author", calls_of(_AUTHOR_COMMAND, source)),
        ("maybe", calls_of(_BRANCHING_COMMAND, source)),
    ]
    marks = []
    for trace, start, end in found:
        kind = next((kind for kind, spans in capacities if _overlaps(spans, start, end)), trace.kind)
        marks.append(Mark(trace if trace.kind == "definition" else trace._replace(kind=kind), start, end))
    return marks


def _in_entry(passage: Passage, identity: tuple[str, ...]) -> Iterator[Mark[Trace]]:
    for field, start, end in passage.facts_of(BibFieldFact):
        if field.name in _UNPRINTED_FIELDS:
            continue
        printed = field.printed
        if field.name in ("author", "editor"):
            printed = " ; ".join(form for name in printed.split(" and ") for form in _as_styles_print(name))
        for mention in {mention.key: mention for mention, _, _ in mentions(printed, identity)}.values():
            bare = mention._replace(before="", after="")
            yield from _within(Trace(bare, "bib"), passage.source, (start, end))


traces = by_format(_in_prose, latex=_in_latex, typst=_in_typst, bibtex=_in_entry)


def _as_styles_print(name: str) -> list[str]:
    family, comma, given = name.strip().partition(",")
    if not comma:
        given, _, family = family.rpartition(" ")
    initials = " ".join(f"{word[0]}." for word in given.split())
    return [f"{given} {family}", f"{family}, {given}", f"{initials} {family}", f"{family}, {initials}"]


def _untexed(source: str) -> str:
    """With accents and escapes out of the way, and every offset as it was."""
    plain = _TEX_SPELLING.sub(_letter_alone, source)
    return plain.replace("~", " ")


def _letter_alone(spelling: Match[str]) -> str:
    return (spelling["letter"] or "").ljust(len(spelling[0]), IGNORED)


def _spans(passage: Passage, *kinds: str) -> list[Span]:
    return [(start, end) for _, start, end in passage.facts_of(*kinds)]


def _overlaps(spans: list[Span], start: int, end: int) -> bool:
    return any(first < end and start < last for first, last in spans)
