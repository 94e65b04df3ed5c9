"""What a passage defines, uses and includes. A label that may be meant counts, so that a missing one is proved."""

import re
from collections.abc import Iterator

from deskcheck.model import (
    UNKNOWN,
    Block,
    CiteFact,
    CommentFact,
    CrossrefFact,
    LabelFact,
    LazyPattern,
    LinkDefinitionFact,
    Mark,
    Passage,
    VerbatimFact,
    from_source,
)
from deskcheck_rules.quarto.code import signs_in_code
from deskcheck_rules.quarto.metadata import Metadata, metadata_of
from deskcheck_rules.quarto.roles import NAME, Role, Sign

_KEY = LazyPattern(r"\w(?:\w|[:.#$%&+?<>~/-](?=\w)|[:/](?=/))*+")
_BRACED_KEY = LazyPattern(r"(?<=@\{)[^\s{}]++")
_POSSIBLE = LazyPattern(
    rf"""(?:(?<![^\s{{\\,"'])\#|\b(?:id|label)\s*+=\s*+["']?|\\label\{{|^[ \t]*+\(@)({NAME})""", re.M
)
_COMPUTED_LABEL = LazyPattern(r"(?<=[{\s\\])#([\w:-]*+)(?:`(?:r |\{\w++\})|\{\{)")
_BOOKDOWN_LABEL = LazyPattern(rf"\(\\#({NAME})\)")
# bookdown looks for labels in the output, so raw HTML has them without the backslash.
_UNESCAPED_LABEL = LazyPattern(rf"(?<!\])\(#(?=[a-z]++:)({NAME})\)")
_INCLUDE = LazyPattern(r"""(?<!\{)\{\{<\s*+(include|embed)\s++(?:"([^"\n]++)"|'([^'\n]++)'|([^\s>]++))""")
_DIV = LazyPattern(r"^[ \t>]*+:{3,}+[ \t]*+(.*)", re.M)
_CONDITION = LazyPattern(r"(?:when|unless)-|-only\b|\bonly-|content-visible")
_INLINE_CODE = LazyPattern(r"(?<!`)(`++)([^`]++)\1(?!`)")
_COMPUTED = LazyPattern(r"r\s|\{\w++\}\s")
_OPENS_YAML = LazyPattern(r"""---[ \t\r]*+\n\s*+(?:#|["']?[\w$][\w .$-]*+["']?:)""")
_LATER_METADATA = LazyPattern(r"^---[ \r]*+\n(?:.++\n){0,20}?(?:bibliography|references):", re.M)

_CHUNK = LazyPattern(r"\{([A-Za-z]\w*+)(?=[ ,}])[ ,]*+")
_HOLDS_MARKDOWN = LazyPattern(
    r"\{(?:asis|block2?|theorem|lemma|corollary|proposition|conjecture|definition|example|exercise|hypothesis"
    r"|proof|remark|solution)\b"
)
_FIRST_OPTION = LazyPattern(r"""["']?([^\s,="'}]++(?: ++[^\s,="'}]++)*+)["']?\s*+[,}]""")
# knitr takes the one option without a name for the label, wherever it stands.
_LATER_OPTION = LazyPattern(r""",\s*+["']?([A-Za-z][\w-]*+)["']?\s*+(?=[,}])(?![^(]*\))""")
_QUOTED_VALUE = LazyPattern(r"""=\s*+(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')""")
_LABEL_OPTION = LazyPattern(rf"""(?<![\w.-])label\s*+[:=]\s*+["']?({NAME})""")
_HEAD = LazyPattern(r".*+(?:\n[ \t>]*+(?:#|//|%%|--)\|.*+)*+")
_CHILD = LazyPattern(
    r"""(?<![\w.-])child\s*+[:=]\s*+(?:c\(([^()]*+)\)|\[([^\[\]]*+)\]|("[^"\n]*+"|'[^'\n]*+'|[\w./-]+\.\w*md\b))?"""
)
_FILE = LazyPattern(r"""[^\s,"'][^,"']*+""")
_QUIET = LazyPattern(r"(?<![\w.-])(?:eval|include|output)\s*+[:=]\s*+(?!TRUE|T\b|true|asis)")
_NOT_RUN = LazyPattern(r"(?<![\w.-])eval\s*+[:=]\s*+(?:FALSE|F\b|false)")


def folded_heading(text: str) -> str:
    """What all the ways to make a label from a heading have in common."""
    return "".join(filter(str.isalnum, text.lower())).lstrip("0123456789")


def _signs(passage: Passage) -> list[Mark[Sign]]:
    source = passage.source
    found = list(_uses(passage))
    # The source, without what is only shown or is hidden.
    live = list(source)
    for fact, start, end in passage.facts_of(VerbatimFact, CommentFact):
        if isinstance(fact, CommentFact):
            live[start:end] = " " * (end - start)
        elif fact.form == "fenced" and not fact.info.startswith("{="):
            found += _fenced(source, fact.info, start, end)
            if not _HOLDS_MARKDOWN.match(fact.info):
                live[start:end] = " " * (end - start)
    text = "".join(live)
    for code in _INLINE_CODE.finditer(text):
        if _COMPUTED.match(code[2]):
            found += _code(source, *code.span(2))
        else:
            live[code.start() : code.end()] = " " * len(code[0])
    found += _markup(passage, "".join(live))
    return sorted(found, key=lambda mark: mark.start)


def _uses(passage: Passage) -> Iterator[Mark[Sign]]:
    source = passage.source
    for fact, start, end in passage.facts_of(CrossrefFact, CiteFact):
        if fact.command == "(ref:)":
            yield Mark(Sign("(ref:)", fact.name), start, end)
        elif source.endswith("@ref(", 0, start):
            yield Mark(Sign("\\@ref", fact.name), start, end)
        # To Pandoc, letters of any script belong to a key, and one before the @ makes it none.
        elif fact.command in ("@", "[@]") and not source[max(start - 2, 0) : start - 1].isalnum():
            key = _BRACED_KEY.match(source, start) or _KEY.match(source, start)
            if name := key[0].rstrip("_") if key else "":
                yield Mark(Sign("@" if fact.command == "@" else "[@]", name), start, start + len(name))


def _markup(passage: Passage, text: str) -> Iterator[Mark[Sign]]:
    titled = [mapped for mapped in passage.blocks if mapped.block.kind in ("heading", "title")]
    labels = passage.facts_of(LabelFact)
    # A section's label is known to be one, so it is not also a possible label of another kind.
    of_sections = set()
    for fact, start, end in labels:
        if text[start - 1 : end] in ("#" + fact.name, "(" + fact.name) and fact.form in ("anchor", "target"):
            is_section = text.startswith("#", text.rfind("\n", 0, start) + 1)
            if is_section:
                of_sections.add(start)
            yield Mark(Sign("section" if is_section else "label", fact.name), start, end)
    for mapped in titled:
        line_end = text.find("\n", mapped.start) % (len(text) + 1)
        if not any(mapped.start < start < line_end for _, start, _ in labels):
            yield Mark(_heading(mapped.block), mapped.start, mapped.start)
    patterns: tuple[tuple[Role, LazyPattern], ...] = (
        ("possible", _POSSIBLE),
        ("possible", _UNESCAPED_LABEL),
        ("label", _BOOKDOWN_LABEL),
        ("stem", _COMPUTED_LABEL),
    )
    for role, pattern in patterns:
        matches = (match for match in pattern.finditer(text) if match.start(1) not in of_sections)
        yield from (Mark(Sign(role, match[1]), *match.span(1)) for match in matches)
    for definition, start, end in passage.facts_of(LinkDefinitionFact):
        if definition.name.startswith("@"):
            yield Mark(Sign("possible", definition.name), start, end)
    yield from _includes(text, 0, len(text))
    for div in _DIV.finditer(text):
        about = div[1].strip(" \t\r:")
        name = "conditional" if _CONDITION.search(about) else "hidden" if "content-hidden" in about else ""
        yield Mark(Sign("opens" if about else "closes", name), *div.span())
    if not _is_front_matter(passage) and (later := _LATER_METADATA.search(text)):
        yield Mark(Sign("writes-bibliography"), *later.span())


def _heading(block: Block) -> Sign:
    text = list(block.text)
    for inline in block.inlines_of("code", "math", "url", "citation", "reference"):
        text[inline.start] = inline.value
    before, computed, _ = "".join(text).partition(UNKNOWN)
    return Sign("heading", folded_heading(before) + ("*" if computed else ""))


def _includes(text: str, start: int, end: int) -> Iterator[Mark[Sign]]:
    for match in _INCLUDE.finditer(text, start, end):
        role: Role = "include" if match[1] == "include" else "embed"
        yield Mark(Sign(role, match[match.lastindex or 0]), *match.span())


def _fenced(source: str, info: str, start: int, end: int) -> Iterator[Mark[Sign]]:
    at = source.find(info, start, end)
    chunk, head = _CHUNK.match(source, at, at + len(info)), _HEAD.match(source, at, end)
    if not chunk or not head:
        # Pandoc's attributes, such as a listing's label.
        for match in _POSSIBLE.finditer(source, at, at + len(info)):
            yield Mark(Sign("label", match[1]), *match.span(1))
        if info == "pseudocode" and (option := _LABEL_OPTION.search(source, at, end)):
            yield Mark(Sign("possible", option[1]), *option.span(1))
        return
    label = _FIRST_OPTION.match(source, chunk.end(), at + len(info)) or _LABEL_OPTION.search(
        source, at, head.end()
    )
    if not label:
        bare = _QUOTED_VALUE.sub(lambda value: "=" * len(value[0]), source[: at + len(info)])
        label = _LATER_OPTION.search(bare, chunk.end())
    if label:
        has_code = bool(source[head.end() : end].strip("`~> \t\r\n"))
        role: Role = "series" if not has_code else "quiet-chunk" if _QUIET.search(head[0]) else "chunk"
        yield Mark(Sign(role, label[1].lstrip("#")), *label.span(1))
    for match in _POSSIBLE.finditer(source, at, at + len(info)):
        yield Mark(Sign("possible", match[1]), *match.span(1))
    if child := _CHILD.search(source, at, head.end()):
        names = _FILE.findall(child[child.lastindex]) if child.lastindex else []
        is_optional = bool(_QUIET.search(head[0]))
        yield Mark(Sign("opens", "conditional" if is_optional else ""), *child.span())
        yield from (Mark(Sign("include", name.strip()), *child.span()) for name in names)
        yield Mark(Sign("closes"), *child.span())
        if not names:
            yield Mark(Sign("renders"), *child.span())
    if not _NOT_RUN.search(head[0]):
        yield from _code(source, at, end)
        yield from _includes(source, head.end(), end)


def _code(source: str, start: int, end: int) -> Iterator[Mark[Sign]]:
    return (Mark(sign, start, start) for sign in dict.fromkeys(signs_in_code(source[start:end])))


def signs_in_raw_text(text: str) -> Iterator[Sign]:
    """For a notebook's code or a script, where Markdown and code are not told apart."""
    yield from (Sign("series", match[1]) for match in _LABEL_OPTION.finditer(text))
    yield from (Sign("possible", match[1]) for match in _POSSIBLE.finditer(text))
    yield from (mark.value for mark in (*_includes(text, 0, len(text)), *_code(text, 0, len(text))))


def _is_front_matter(passage: Passage) -> bool:
    """Further down, the same lines are read as a rule and a paragraph or a heading."""
    blocks = (mapped.block for mapped in passage.blocks)
    return bool(_OPENS_YAML.match(passage.source)) and all(
        block.kind in ("title", "alt", "footnote", "caption") or "abstract" in block.within
        for block in blocks
    )


def _front_matter(passage: Passage) -> Iterator[Mark[Metadata]]:
    if _is_front_matter(passage):
        yield Mark(metadata_of(passage.source), 0, 0)


SIGNS = from_source(_signs)
FRONT_MATTER = from_source(_front_matter)
