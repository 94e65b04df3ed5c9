"""Tells a name in a sentence from the same letters in an address or an identifier."""

from collections.abc import Iterator

from deskcheck.model import CODE, MATH, UNKNOWN, Block, LazyPattern, Settings, folded, is_marked
from deskcheck_rules.common.authorship import is_unquoted_notation

_CODE_BEFORE = LazyPattern(
    rf"(?:[_\\@#$%=<&{CODE}{MATH}{UNKNOWN}]|[A-Za-z\d][.:]|::|(?<![A-Za-z\d])[/.]|(?<!\w)-|[./~]\S*/)$"
)
_CODE_AFTER = LazyPattern(
    rf"[_\\@=<>{CODE}{MATH}{UNKNOWN}]|\(\)|::|[.:][A-Za-z\d/]|\*{{1,2}}\.[a-z]|/\S*[/.][A-Za-z]"
)
_JOINED_BEFORE = LazyPattern(r"(?:(?<!\bnon)-|[/+:\[])$")
_JOINED_AFTER = LazyPattern(r"-(?!(?:based|like|specific|only|style|speaking|language)\b)|[/+(\]]|: \S+$")


def places_of(block: Block, name: str) -> Iterator[tuple[int, int]]:
    """Where a name, given in lower case, stands in any case. Japanese may touch it."""
    text, end = folded(block), 0
    while (start := text.find(name, end)) >= 0:
        end = start + len(name)
        if not any(
            each.isalnum() and each < "\u3000" for each in (text[start - 1 : start], text[end : end + 1])
        ):
            yield start, end


def is_in_identifier(block: Block, start: int, end: int) -> bool:
    """Or in an address or a path."""
    return bool(_CODE_BEFORE.before(block.text, start) or _CODE_AFTER.match(block.text, end))


def is_name_in_prose(block: Block, start: int, end: int) -> bool:
    text = block.text
    if is_in_identifier(block, start, end):
        return False
    # In lower case it may be a part of a package's name, a key or, by itself, a value.
    if text[start:end].islower() and (
        _JOINED_BEFORE.before(text, start, 5)
        or _JOINED_AFTER.match(text, end)
        or (" " not in text and not block.japanese_characters)
        or _is_set_as_a_term(block, start, end)
    ):
        return False
    if is_marked(block, start, end, "smallcaps", "superscript", "subscript"):
        return False
    return is_unquoted_notation(block, start, end)


def _is_set_as_a_term(block: Block, start: int, end: int) -> bool:
    """Alone in a style of its own, or in a heading that names code."""
    if block.kind == "heading" and (CODE in block.text or block.japanese_characters):
        return True
    return any(
        each.end - each.start <= end - start + 1 for each in block.inlines_at(start, end, "italic", "bold")
    )


def is_settled(written: str, settings: Settings) -> bool:
    """Whether the project has chosen this very spelling."""
    chosen = (*settings.names, *settings.terms, *settings.prefer.values())
    return any(written in each.split() for each in chosen)
