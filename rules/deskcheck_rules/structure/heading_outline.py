"""A document's headings, and whether anything stands between them."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal, NamedTuple

from deskcheck.model import (
    CITATION,
    PLACEHOLDERS,
    UNKNOWN,
    BeginFact,
    Block,
    CallFact,
    CommandFact,
    ImageFact,
    IncludeFact,
    LazyPattern,
    Mark,
    Passage,
    VerbatimFact,
    by_format,
    from_source,
)
from deskcheck_rules.common.headings import LATEX_LEVELS
from deskcheck_rules.common.source_lines import line_end, line_start
from deskcheck_rules.structure.markup import without

_COMMANDS = frozenset({*LATEX_LEVELS, "addchap", "addsec"})
_ATX = LazyPattern(r" {0,3}(#{1,6})[ \t]")
_UNDERLINE = LazyPattern(r"[ \t\r]*\n {0,3}(?:=+|-+)[ \t\r]*(?:\n|\Z)")
_BLANK_MARKDOWN = LazyPattern(
    r"(?:\s++|<a (?:id|name)=[^<>]*+>(?:</a>)?|\([\w:.-]++\)="
    r"|<!--(?!\s*(?i:@?include|toc|begin|start|auto|[\w-]+[:-](?:start|begin)))(?s:.*?)-->)*+"
)
_BLANK_LATEX = LazyPattern(
    r"(?:\s++|\\(?:label|index|vspace\*?)\{[^{}]*+\}"
    r"|\\(?:clearpage|cleardoublepage|newpage|noindent|par|(?:small|med|big)skip)\b)*+"
)
_SIGNATURE = LazyPattern(r"`|\w\(|^#+ +-")
# LaTeX runs any deeper heading into its paragraph.
_SUBSUBSECTION = 3
_CONTAINER = LazyPattern(
    r"(?<![^\r\n])[ \t]*+(?:(?P<close>:{3,}+[ \t]*(?![^\r\n])|</(?:div|details|template|Tab\w*)>"
    r"|\{%-?\s*end(?:if|tab)\b|\{\{[<%]\s*/tab)"
    r"|:{3,}|<(?:div|details|template|Tab\w*)\b(?!.*</)|\{%-?\s*(?:if|tab)\b|\{\{[<%]\s*tab)"
)
_FRESH_START = LazyPattern(r"\\(?:else|appendix)\b|\{%-?\s*els")
# The headings of a change log follow its tool's template.
VERSION = LazyPattern(r"(?i)\[?(?:unreleased|(?:v|version |release )\d+\.\d|\d+\.\d+\.\d+\S*(?:$| [-–(/]))")


class Heading(NamedTuple):
    level: int
    text: str
    # Its source; "" for one in HTML, a list or a quotation, or made by a macro.
    written: str
    is_run_in: bool = False
    # It names a function or an option, which may share its text with the next.
    is_signature: bool = False
    # A macro or a citation prints a part that `text` lacks.
    has_unseen_part: bool = False


# "open" and "close" are the edges of a tab or a box; "fresh" starts an alternative or the appendix.
Between = Literal["content", "open", "close", "fresh", "end"]


def spelt_out(block: Block) -> str:
    """A block's text with its code and formulas in place of their placeholders."""
    values = {
        i.start: i.value for i in block.inlines if i.kind in ("code", "math", "display", "url", "reference")
    }
    return "".join(
        values.get(offset, "") if character in PLACEHOLDERS else character
        for offset, character in enumerate(block.text)
    )


def _from_blocks(passage: Passage) -> Iterator[Mark[Heading | Between]]:
    """For a format whose markup is not known here."""
    found: list[Mark[Heading | Between]] = []
    for mapped in passage.blocks:
        if mapped.block.kind == "heading":
            start, end = mapped.source_span(0, len(mapped.block.text))
            found.append(Mark(_heading(mapped.block, passage.source[start:end]), start, end))
        else:
            found.append(Mark("content", mapped.start, mapped.start))
    for _, start, _ in (
        passage.facts_of(VerbatimFact, ImageFact, BeginFact, CallFact, IncludeFact)
        if passage.format.has_prose
        else ()
    ):
        found.append(Mark("content", start, start))
    yield from sorted(found, key=lambda mark: mark.start)


def _from_markdown(passage: Passage) -> Iterator[Mark[Heading | Between]]:
    source, done = passage.source, 0
    for mapped in passage.blocks:
        if (block := mapped.block).kind != "heading":
            continue
        start, end = mapped.source_span(0, len(block.text))
        start, end = line_start(source, start), line_end(source, end)
        underline = _UNDERLINE.match(source, end)
        plain = (underline or _ATX.match(source, start)) and block.within.isdisjoint(("list", "quote"))
        heading = _heading(block, source[start:end] if plain else "")
        yield from _between_in_markdown(passage, done, start)
        yield Mark(heading._replace(is_signature=bool(_SIGNATURE.search(heading.written))), start, end)
        done = underline.end() if underline else end
    yield from _between_in_markdown(passage, done, len(source))


def _between_in_markdown(passage: Passage, start: int, end: int) -> Iterator[Mark[Between]]:
    first = _first_content(_BLANK_MARKDOWN, passage.source, start)
    if first >= end:
        return
    yield Mark("content", first, first)
    text = _outside_code(passage, passage.source)[first:end]
    if _starts_afresh(text):
        yield Mark("fresh", first, first)
    if "<" in text or ":::" in text or "{" in text:
        for edge in _CONTAINER.finditer(text):
            yield Mark("close" if edge["close"] else "open", first, first)


def _from_latex(passage: Passage) -> Iterator[Mark[Heading | Between]]:
    source, done = without(passage, "comment"), 0
    for heading in _latex_headings(passage):
        yield from _between_in_latex(passage, source, done, heading.start)
        yield heading
        done = heading.end
    yield from _between_in_latex(passage, source, done, len(source))


def _latex_headings(passage: Passage) -> Iterator[Mark[Heading]]:
    headings = [mapped for mapped in passage.blocks if mapped.block.kind == "heading"]
    if not headings:
        return
    commands = [each for each in passage.facts_of(CommandFact) if each.value.name in _COMMANDS]
    reaches = list(accumulate((each.end for each in commands), max))
    for mapped in headings:
        block = mapped.block
        first, _ = mapped.source_span(0, len(block.text))
        index = bisect_right(reaches, first)
        if index == len(commands) or commands[index].start > first:
            continue  # a slide's title
        command, start, end = commands[index]
        plain = passage.source.startswith(f"\\{command.name}", start)
        heading = _heading(block, passage.source[start:end] if plain else "")
        yield Mark(heading._replace(is_run_in=block.level > _SUBSUBSECTION), start, end)


def _between_in_latex(passage: Passage, source: str, start: int, end: int) -> Iterator[Mark[Between]]:
    first = _first_content(_BLANK_LATEX, source, start)
    if first >= end:
        return
    yield Mark("end" if source.startswith("\\end{document}", first) else "content", first, first)
    if _starts_afresh(_outside_code(passage, source)[first:end]):
        yield Mark("fresh", first, first)


def _heading(block: Block, written: str) -> Heading:
    has_unseen_part = UNKNOWN in block.text or CITATION in block.text
    return Heading(block.level, spelt_out(block).strip(), written, has_unseen_part=has_unseen_part)


def _first_content(blank: LazyPattern, source: str, start: int) -> int:
    skipped = blank.match(source, start)
    return skipped.end() if skipped else start


def _outside_code(passage: Passage, source: str) -> str:
    return without(passage, "verbatim") if "verbatim" in passage.fact_kinds else source


def _starts_afresh(text: str) -> bool:
    return ("els" in text or "\\appendix" in text) and bool(_FRESH_START.search(text))


OUTLINE = from_source(by_format(_from_blocks, latex=_from_latex, markdown=_from_markdown))
