"""The anchors that a Markdown page has, under any of the common site generators."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from deskcheck.model import (
    FootnoteDefinitionFact,
    LabelFact,
    LazyPattern,
    Manuscript,
    Mark,
    Passage,
    VerbatimFact,
    facts,
    from_source,
    nearest_with_same_digits,
)
from deskcheck_rules.common.name_index import names_ending
from deskcheck_rules.common.notebooks import is_notebook
from deskcheck_rules.structure.heading_outline import spelt_out
from deskcheck_rules.structure.link_spellings import letters_of, may_transliterate
from deskcheck_rules.structure.markup import INCLUSION, PANDOC_SUFFIXES, without
from deskcheck_rules.structure.notebook_links import nearest_in_notebook
from deskcheck_rules.structure.site_settings import SiteSettings

# What a browser, a host or a generator provides: notes, citations, lines, tabs, routes, numbered stand-ins.
_PROVIDED = LazyPattern(
    r"(?i)|top|readme|undefined(?:-\d+)?|(?:main-?)?content|main|toc|footnotes|refs|(?:fn|fnref|footnote)[-:\d].*|ref-.+|L\d+(?:\W.*)?"
    r"|(?:id|_|cb|section-?|toc_)\d+|__.+|[/!?:^].*|.*[={$].*"
)
_HOST_PREFIX = LazyPattern(r"^(?:user-content|markdown-header)-")
# What a generator may put before the words of a heading.
_KIND_PREFIX = LazyPattern(r"^(?:sec|section|heading|header|chap|chapter|toc)[-_.:]+")
_MOST_CHAPTERS = 60
_EMOJI_CODE = LazyPattern(r":[a-z0-9_+-]+:")
# The ways in which generators let a heading's line name its anchor.
_GIVEN_ID = LazyPattern(
    r"(?m)(?:\{(?:/\*|%)?|\[|<!--)\s*#([^\s{}*\\\]]+?)(?=[\s{}*\\\]]|-->|%\})"
    r"|(?:\{/\*|<!--|\[|\|\||\(\(|:id=)\s*([\w.-]+?)\s*(?:\*/\s*\}|-->|\]\]?|\|\||\)\)|(?<=\w))[ \t\r#]*$"
)
# Shortcodes and components that set an anchor.
_ANCHOR_TAG = LazyPattern(
    r"""(?:\{\{[<%]|\{%-?|<)\s*[\w-]{0,20}?(?i:anchor|heading|target)\w*\s+(?:(?:id|name|slug)=\{?)?["']?([\w.:-]+)"""
    r"""|(?:\{\{[<%]|\{%|<)[^<>\n]{1,200}?\s(?:id|anchor)=\{?["']([\w.:-]+)"""
)
# Components whose title is a heading.
_TITLED = LazyPattern(
    r"""<(?:Step|Accordion|Update|Section|Heading)\b[^<>]{0,200}?(?:title|label)=["']([^"'\n]+)"""
)
# A component that stands alone and wraps no text, or a template's loop, may print any headings.
_FILLER = LazyPattern(
    r"(?m)^<[A-Z][\w.]*+[^<>]{0,400}?(?:/>|>\s*</[A-Z][\w.]*+>)[ \t\r]*$|\{%-?\s*for\s|<[^<>]{1,200}\sv-for="
)
_PRINTS_NO_HEADING = LazyPattern(
    r"<\w*(?:Image|Img|Figure|Video|You[Tt]ube|Badge|Icon|Logo|Button|Link|Card)\b"
)
_CONTAINER_FENCE = LazyPattern(r"(?m)^[ \t]*:{3,}[ \t]*(\S?)")


def _gather(passage: Passage) -> Iterator[Mark[tuple[str, str]]]:
    for fact, start, end in passage.facts_of(LabelFact):
        yield Mark(("id", fact.name), start, end)
        if "&amp;" in fact.name:
            yield Mark(("id", fact.name.replace("&amp;", "&")), start, end)
        if "." in fact.name and passage.source[max(start - 3, 0) : start] == "{:#":
            yield Mark(("id", fact.name.partition(".")[0]), start, end)  # kramdown's {:#id.class}
        if fact.details[:1] in (("target",), ("option",)):
            yield Mark(("id", re.sub(r"[\W_]+", "-", fact.name)), start, end)  # as MyST spells it in the page
    for note, start, end in passage.facts_of(FootnoteDefinitionFact):
        yield Mark(("id", note.name), start, end)  # as mdBook names a note
    yield from (Mark(found, 0, 0) for found in _from_tags(passage))
    for mapped in passage.blocks:
        block = mapped.block
        if block.kind in ("heading", "title", "label"):
            yield Mark(("heading", spelt_out(block)), 0, 0)
            if block.inlines_of("unknown"):
                written = passage.source[slice(*mapped.source_span(0, len(block.text)))]
                if _EMOJI_CODE.search(written):
                    yield Mark(("heading", written), 0, 0)
                elif "{" in written and block.kind == "heading":
                    yield Mark(("templated", spelt_out(block)), 0, 0)
            for explicit in _GIVEN_ID.finditer(passage.source):
                yield Mark(("id", explicit[1] or explicit[2]), 0, 0)
    if includes_text(passage):
        yield Mark(("inclusion", ""), 0, 0)


def _from_tags(passage: Passage) -> Iterator[tuple[str, str]]:
    if not any(cue in passage.source for cue in ("<", "{", ":::")):
        return
    source = without(passage, "verbatim", "comment")
    yield from (("id", tag[1] or tag[2]) for tag in _ANCHOR_TAG.finditer(source))
    if fillers_in(passage):
        yield "component", ""
    yield from (("heading", title) for title in _TITLED.findall(source))
    yield from (("opener" if rest else "closer", "") for rest in _CONTAINER_FENCE.findall(source))


def fillers_in(passage: Passage) -> list[str]:
    fillers = (each[0] for each in _FILLER.finditer(without(passage, "verbatim", "comment")))
    return [each for each in fillers if not (_PRINTS_NO_HEADING.match(each) or _ANCHOR_TAG.match(each))]


def includes_text(passage: Passage) -> bool:
    source = passage.source
    if not any(cue in source for cue in ("{", "8<", "include", ":::", "import", "/>", "[!I")):
        return False
    # A listing that is filled from a file adds no headings.
    listings = [m for m in passage.facts_of(VerbatimFact) if m.value.form == "fenced"]
    return any(
        not any(m.start < found.start() < m.end and not m.value.info.startswith("{") for m in listings)
        for found in INCLUSION.finditer(source)
    )


ANCHORS = from_source(_gather)


def _without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not "\u0300" <= c <= "\u036f")


def _vitepress_slug(heading: str) -> str:
    return _comparable(re.sub(r"[\s!-/:-@\[-`{-~“”‘’]+", "-", _without_accents(heading)))


@lru_cache(maxsize=2048)
def slugs(heading: str) -> tuple[str, ...]:
    """GitHub's first, which mdBook, Hugo, Jekyll, MyST and Docusaurus share."""
    text = unicodedata.normalize("NFC", heading).lower().strip()
    ascii_only = _without_accents(text).encode("ascii", "ignore").decode()
    github = re.sub(r"\s", "-", re.sub(r"[^\w\s-]", "", text))
    gitlab = re.sub("-+", "-", github)
    mkdocs = re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", ascii_only))
    pandoc = "-".join(re.sub(r"[^\w\s.-]", "", text).split())
    sphinx = re.sub(r"[^a-z0-9]+", "-", ascii_only)
    markdown_it = "-".join(text.split())
    found = [github, gitlab, mkdocs, pandoc, sphinx, _vitepress_slug(text), markdown_it]
    # Pandoc, Sphinx and kramdown start at the first letter.
    found += [re.sub(r"^[\W\d_]+", "", slug) for slug in (pandoc, sphinx, github)]
    return tuple(dict.fromkeys(filter(None, map(_comparable, found))))


def _comparable(anchor: str) -> str:
    # An emoji or a badge leaves a hyphen at the edge, and VitePress puts "_" before a digit.
    return unicodedata.normalize("NFC", anchor).lower().replace("\ufe0f", "").strip("-_")


class Anchors:
    _is_notebook = False

    def __init__(self, page: Manuscript) -> None:
        self._is_notebook = is_notebook(page.root)
        self._take([seen.value for seen in page.read(ANCHORS)])

    @classmethod
    def among(cls, found: Sequence[tuple[str, str]]) -> "Anchors":
        """Of some of what `ANCHORS` gathers."""
        anchors = cls.__new__(cls)
        anchors._take(found)
        return anchors

    def _take(self, found: Sequence[tuple[str, str]]) -> None:
        # Some of its text comes from elsewhere, so it may have any anchor.
        # A `::: name` that nothing closes is where mkdocstrings puts a module's reference.
        kinds = {kind for kind, _ in found}
        self.incomplete = "inclusion" in kinds or ("opener" in kinds and "closer" not in kinds)
        self.has_components = "component" in kinds
        # Of a heading that a template completes, the words that are typed.
        self._templated = [re.findall(r"\w+", text.lower()) for kind, text in found if kind == "templated"]
        self._titles = {slug for kind, text in found if kind == "heading" for slug in slugs(text)}
        ids = [name for kind, name in found if kind == "id"]
        headings = [slugs(text) for kind, text in found if kind == "heading"]
        self._counts = Counter([*map(_comparable, ids), *(slug for each in headings for slug in each)])
        texts = [text for kind, text in found if kind == "heading"]
        # Some generators spell an ampersand out.
        self._letters = {letters_of(text.replace("&", word)) for text in texts for word in ("", "and")} - {""}
        self._repeats = Counter(map(letters_of, texts))
        self._ids = ids
        self._headings = [text for kind, text in found if kind == "heading" and slugs(text)]

    def has(self, anchor: str, *, as_chaff: bool = False) -> bool:
        """chaff reads only letters and digits, and counts the repeats of a heading from 1, as GitHub does."""
        name = _comparable(_HOST_PREFIX.sub("", anchor))
        if name in self._counts or _PROVIDED.fullmatch(anchor):
            return True
        if any(all(word in name for word in words) for words in self._templated):
            return True
        repeat = re.fullmatch(r"(.+)[-_](\d{1,4})", name)
        if as_chaff and letters_of(name) in self._letters:
            return True
        if repeat and as_chaff and (repeats := self._repeats[letters_of(repeat[1])]):
            return repeats > int(repeat[2])
        if repeat and self._counts[repeat[1]] >= max(int(repeat[2]), 2):
            return True
        # An underscore that no slug has is typed for a hyphen or a dot.
        if ("_" not in name and letters_of(name) in self._letters) or self._transliterated(name):
            return True
        return repeat is not None and self._transliterated(repeat[1]) > int(repeat[2])

    def _transliterated(self, anchor: str) -> int:
        return sum(may_transliterate(heading, letters_of(anchor)) for heading in self._letters)

    def has_with_prefix(self, anchor: str) -> bool:
        return _KIND_PREFIX.sub("", _comparable(anchor)) in self._titles

    def lengthens_a_heading(self, anchor: str) -> bool:
        """Whether it is no anchor of the page, but ends in the words of a heading."""
        tails = (letters_of(anchor[gap.end() :]) for gap in re.finditer(r"[-_.:/]", anchor))
        return any(tail in self._letters for tail in tails) and not self.has(anchor)

    def has_heading(self, text: str) -> bool:
        return any(slug in self._counts for slug in slugs(text)[:1])

    def nearest(self, anchor: str, site: SiteSettings) -> str | None:
        """As the site's generator spells it."""
        if self._is_notebook:
            return nearest_in_notebook(anchor, self._ids, self._headings)
        is_vitepress = site.uses("vitepress")
        made = (_vitepress_slug(text) if is_vitepress else slugs(text)[0] for text in self._headings)
        return nearest_with_same_digits(anchor, [*self._ids, *made])


def is_anchor_beside(page: Manuscript, anchor: str) -> bool:
    """Whether a file of the same folder has it: in a Quarto or MyST book, a link need not name the file."""
    folder = page.root.parent
    names = page.shared(names_ending, folder, (page.root.suffix,), _MOST_CHAPTERS)
    others = (page.other(folder / name) for name in names if name != page.root.name)
    pandoc = page.root.suffix.lower() in PANDOC_SUFFIXES
    return any(
        Anchors(other).has(anchor)
        if pandoc
        else any(seen.value == LabelFact(anchor, "target") for seen in other.read(facts(LabelFact)))
        for other in others
        if other
    )
