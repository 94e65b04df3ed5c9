"""Whether the pages of a folder show that an unknown generator joins them, or makes its own anchors."""

from collections.abc import Iterator
from urllib.parse import unquote

from deskcheck.model import LazyPattern, Manuscript
from deskcheck_rules.common.name_index import names_ending, names_in
from deskcheck_rules.structure.link_addresses import TARGETS
from deskcheck_rules.structure.link_anchors import Anchors
from deskcheck_rules.structure.link_sites import Site

_MOST_PAGES = 30
_MOST_CHAPTERS = 120
_MOST_SLIPS = 5
# A heading as it is typed, which no slug would be.
_HEADING_TEXT = LazyPattern(r"\S\s+\S|^(?=.*[A-Z]).*[(),/?!—–]")
_PRINTS_CONTENT = LazyPattern(r"\{\{-?\s*+\w++\.content\b")
_FRONT_MATTER = LazyPattern(r"(?s)---(.*?)\n---")
_VALUE = LazyPattern(r"""(?m)^[\w-]++:[ \t]*+["']?([^\s"']++)["']?[ \t\r]*+$""")


def resolved_by_site(page: Manuscript, site: Site, anchors: set[str]) -> set[str]:
    """Those that a generator's plug-in may look up: a heading's own text, or a heading of another page."""
    is_plain_mkdocs = site.uses("mkdocs") and not site.mentions("mkdocs", "plugins", "hooks")
    if site.home is None or is_plain_mkdocs:
        return set()
    left = {anchor for anchor in anchors if not _HEADING_TEXT.search(anchor)}
    is_joined = bool(left) and is_joined_by_template(page, site)
    if is_joined:
        left -= _front_matter_values(page.text_of(page.root))
    for other in _neighbours(page, _MOST_CHAPTERS) if left else ():
        theirs = Anchors(other)
        left = {anchor for anchor in left if not theirs.has_heading(anchor)}
        if is_joined:
            left = {anchor for anchor in left if not theirs.has(anchor)}
            left -= _front_matter_values(page.text_of(other.root))
        if not left:
            break
    return anchors - left


def is_joined_by_template(page: Manuscript, site: Site) -> bool:
    """Whether a Jekyll template prints the whole of each page in this page's collection."""
    config = site.config_of("jekyll")
    if config is None:
        return False
    folders = page.root.relative_to(config.parent).parts[:-1]
    collections = [f"site.{name[1:]}" for name in folders if name.startswith("_")] or ["site.pages"]
    templates = (
        page.text_of(folder / name)
        for folder in (config.parent, config.parent / "_layouts", config.parent / "_includes")
        for name in names_in(page, folder)[:_MOST_CHAPTERS]
        if name.endswith((".html", ".md"))
    )
    return any(collections[0] in text and _PRINTS_CONTENT.search(text) for text in templates)


def _front_matter_values(text: str) -> set[str]:
    """A template may make an anchor of any of them."""
    matter = _FRONT_MATTER.match(text)
    return set(_VALUE.findall(matter[1])) if matter else set()


def _neighbours(page: Manuscript, most: int) -> Iterator[Manuscript]:
    folder = page.root.parent
    names = [
        n for n in page.shared(names_ending, folder, (page.root.suffix,), most + 1) if n != page.root.name
    ]
    return filter(None, (page.other(folder / name) for name in names[:most]))


def has_unseen_anchors(page: Manuscript, site: Site) -> bool:
    # These make a page of each file, with anchors that are known.
    if any(map(site.uses, ("settings", "free routes", "vault", "docsify"))):
        return False
    pages = [page, *_neighbours(page, _MOST_PAGES)]
    anchors = [Anchors(each) for each in pages]
    dead: list[set[str]] = []
    sound = 0
    for each, own in zip(pages, anchors, strict=True):
        addresses = (seen.value.address for seen in each.read(TARGETS))
        named = {unquote(address[1:]) for address in addresses if address.startswith("#")}
        if not own.incomplete:
            dead.append({anchor for anchor in named if not own.has(anchor)})
            sound += len(named) - len(dead[-1])
    lacking = set[str]().union(*dead)
    elsewhere = sum(any(each.has(anchor) for each in anchors) for anchor in lacking)
    are_joined = elsewhere > 1 and elsewhere * 3 >= len(lacking) and sum(map(len, dead)) * 4 >= sound
    return are_joined or (len(lacking) > max(_MOST_SLIPS, sound) and sum(map(bool, dead)) > 1)
