"""The addresses that Markdown links and images name."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskcheck.model import (
    ImageFact,
    LazyPattern,
    LinkDefinitionFact,
    LinkFact,
    Manuscript,
    Mark,
    Message,
    Passage,
    Seen,
    Verdict,
    did_you_mean,
    from_source,
    only_in,
    say,
)
from deskcheck_rules.structure.link_anchors import includes_text
from deskcheck_rules.structure.markup import without

# A scheme or a host; a template or an alias; a page of the repository's host; a Rust path.
NOT_A_FILE = LazyPattern(
    r"^(?:[A-Za-z][\w+.-]*:|//|www\.|[@~?:!])|[{}<>$*`\\\0]|%[A-Z_]{3}|::|^[_+=^|-]+$"
    r"|^(?:\.\./)+(?:issues|pulls?|wiki|releases|actions|discussions|commits?|compare|tree|blob|graphs|tags|-)\b"
    r"|^(?:\.\./){2,}(?:[\w.-]+/){1,2}(?:blob|tree|raw)/"
)
_ATTRIBUTES = LazyPattern(r"\{\s*[:#.]|\{\s*[\w-]+=")
_BRACKETED = LazyPattern(r"\[([^\[\]]{1,200})\](?![(\[])")
_MOST_DEAD = 3
_ENTITY = LazyPattern(r"&#?\w+;")


class Target(NamedTuple):
    address: str
    is_image: bool = False
    # The label of a reference that has no definition.
    label: str = ""
    # The range is the address itself.
    editable: bool = False
    # The label that a definition gives to the address.
    defines: str = ""
    # How a generator reads it: as an address, or as the argument of a tag.
    form: str = "url"
    # For an anchor that follows a tag, the tag's argument.
    page: str = ""


@only_in("markdown")
def _gather(passage: Passage) -> Iterator[Mark[Target]]:
    for fact, start, end in passage.facts_of(LinkFact, ImageFact, LinkDefinitionFact):
        address = fact.name
        if isinstance(fact, LinkDefinitionFact):
            address = fact.target
            if address in ("", "#"):
                continue
        elif fact.label is not None:
            if not address:
                yield Mark(Target("", label=fact.label), start, end)
            continue
        elif isinstance(fact, LinkFact) and fact.form in ("bare", "wiki"):
            continue
        elif not address and passage.source.startswith(("[![", "<"), start):
            continue  # a badge, or an element that a script fills
        elif not address and (
            passage.source.startswith("[]", start) or _ATTRIBUTES.match(passage.source, end)
        ):
            continue  # an anchor, or a reference that a filter fills
        at = passage.source.rfind(address, start, end) if address else -1
        span = (start, end) if at < 0 else (at, at + len(address))
        if "&" in address:
            address = _ENTITY.sub(_character, address)
        defines = fact.name if isinstance(fact, LinkDefinitionFact) else ""
        yield Mark(Target(address, isinstance(fact, ImageFact), editable=at >= 0, defines=defines), *span)


def _character(entity: re.Match[str]) -> str:
    import html

    return html.unescape(entity[0])


def _used(passage: Passage) -> Iterator[Mark[str]]:
    """The labels in use; "" for any text, and "[" where included text may use any."""
    if passage.blocks:
        yield Mark("", 0, 0)
    if includes_text(passage):
        yield Mark("[", 0, 0)
    if "[" not in passage.source:
        return
    for fact, start, end in passage.facts_of(LinkFact, ImageFact):
        if fact.label is not None:
            yield Mark(fact.label, start, end)
    # Such as [@name], which is read as a citation, or a link in a template's argument.
    for match in _BRACKETED.finditer(without(passage, "link-definition", "verbatim")):
        yield Mark(" ".join(match[1].split()).casefold(), *match.span())


TARGETS = from_source(_gather)
USED_LABELS = from_source(_used)


def targets_in_use(manuscript: Manuscript, *, everywhere: bool) -> Sequence[Seen[Target]]:
    """Unless `everywhere`, without the definitions that no link of the page uses: nobody can follow those."""
    targets = manuscript.read(TARGETS)
    if everywhere or not any(seen.value.defines for seen in targets):
        return targets
    used = {seen.value for seen in manuscript.read(USED_LABELS)}
    # Of two definitions, the first counts.
    first = {seen.value.defines: seen for seen in reversed(targets) if seen.value.defines in used}
    return [seen for seen in targets if not seen.value.defines or first.get(seen.value.defines) is seen]


def once_if_most(dead: Sequence[Verdict], sound: int) -> Sequence[Verdict]:
    """Where most of a page's anchors fail, one cause is likelier than as many slips."""
    count = len({each.at.value.address for each in dead if each.at})
    if count <= max(_MOST_DEAD, sound):
        return dead
    message = say(
        f"{count} anchors that this page links to were not found. The site may make its own.",
        f"このページのリンク先のうち、{count} 個のアンカーが見つかりません。"
        "サイト側で独自に作られる可能性もあります。",
    )
    related = tuple((each.at, each.message) for each in dead[:50] if each.at)
    return [Verdict(dead[0].at, message, related=related, at_most="info")]


def wrong_address(seen: Seen[Target], message: Message, meant: str | None) -> Verdict:
    suggestions = (meant,) if meant and seen.value.editable else ()
    return Verdict(seen, did_you_mean(message, meant), suggestions=suggestions, raw=True)
