"""The anchors that a known generator gives to a page, with those of the text that the page includes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from deskcheck.model import (
    Disk,
    LazyPattern,
    Manuscript,
    Mark,
    Passage,
    from_source,
    nearest_name,
    nearest_with_same_digits,
)
from deskcheck_rules.common.notebooks import CODE, is_notebook, saved_notebook
from deskcheck_rules.common.routes import routes_in
from deskcheck_rules.common.routes.table import Routes
from deskcheck_rules.common.sites import PAGE_SUFFIXES, Generator, Site
from deskcheck_rules.structure.heading_outline import spelt_out
from deskcheck_rules.structure.link_anchors import ANCHORS, Anchors
from deskcheck_rules.structure.link_inclusions import INCLUSIONS, Supplied, ids_in_templates, supplied_by

# A heading of which every version of a generator makes the same anchor: no markup but code, no emoji, no dashes.
_PLAIN = LazyPattern(r"""(?:[^\W_]|(?<=[^\W_])_(?=[^\W_])|[ ,?!'"()/`+=;、。・（）]|[.:-](?![.:-])|& )++""")
_GIVEN = LazyPattern(r"\{ *+#[^{}]++\}[ \t\r#]*+$")
_PRINTS = LazyPattern(r"\b(?:Markdown|HTML)\(|\basis\b|%%(?:html|markdown)")
_CELL_LABEL = LazyPattern(r"""\| *+(?:lst-)?label: *+["']?([\w:.-]++)""")
_DEEPEST = 3


def _gather(passage: Passage) -> Iterator[Mark[tuple[str, str]]]:
    source = passage.source
    for mapped in passage.blocks:
        if mapped.block.kind in ("heading", "title", "label"):
            start, end = mapped.source_span(0, len(mapped.block.text))
            line = source[source.rfind("\n", 0, start) + 1 : end] + source[end:].partition("\n")[0]
            text, typed = spelt_out(mapped.block), line.strip().strip("#").strip()
            if mapped.block.kind == "heading" and _PLAIN.fullmatch(typed) and typed.replace("`", "") == text:
                yield Mark(("plain", text), 0, 0)
            elif mapped.block.kind == "heading" and _GIVEN.search(line):
                yield Mark(("named", text), 0, 0)
            elif mapped.block.kind == "heading":
                yield Mark(("typed", typed), 0, 0)


_HEADINGS = from_source(_gather)


def spellings(heading: str, generator: Generator) -> tuple[str, ...]:
    text = unicodedata.normalize("NFC", heading).lower().strip()
    github = re.sub(r"[^\w -]", "", text).replace(" ", "-")
    match generator:
        case "mkdocs":
            plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
            return (re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", plain).strip()),)
        case "quarto":
            return (re.sub(r"^[\W\d_]+", "", "-".join(re.sub(r"[^\w\s.-]", "", text).split())),)
        case "jekyll":
            # The second is kramdown's own, where it does not read GitHub's dialect.
            return github, re.sub(r"^[^a-z]+|[^a-z0-9-]", "", github)
    return (github,)


class PageIds(NamedTuple):
    exact: tuple[str, ...]
    # What cannot be spelt exactly, as `Anchors` reads it.
    loose: tuple[tuple[str, str], ...]
    # Something that was not read may add any anchor.
    is_open: bool


def ids_of(disk: Disk, site: Site, path: Path, depth: int = 0) -> PageIds | None:
    """Call it through `shared`."""
    page = disk.other(path) if path.suffix.lower() in PAGE_SUFFIXES or is_notebook(path) else None
    routes = disk.shared(routes_in, site)
    return ids_in(page, routes, depth) if page and routes else None


def ids_in(page: Manuscript, routes: Routes, depth: int = 0) -> PageIds:
    generator = routes.site.generator
    headings = [seen.value for seen in page.read(_HEADINGS)]
    found = [seen.value for seen in page.read(ANCHORS)]
    # Under MkDocs a plug-in renders a notebook, and makes the anchors.
    has_own_slugs = routes.has_own_slugs or (generator == "mkdocs" and is_notebook(page.root))
    plain = [] if has_own_slugs else [text for kind, text in headings if kind == "plain"]
    # MkDocs prints the braces unless an extension reads them.
    settled = Counter(plain + [text for kind, text in headings if kind == "named" and generator != "mkdocs"])
    loose = [("heading", text) for kind, text in headings if kind == "typed"]
    for kind, text in found:
        if kind == "heading" and settled[text]:
            settled[text] -= 1
        elif kind in ("heading", "templated"):
            loose.append((kind, text))
    exact = [name for kind, name in found if kind == "id"]
    exact += [slug for text in plain for slug in dict.fromkeys(spellings(text, generator))]
    kinds = {kind for kind, _ in found}
    is_open = "opener" in kinds and "closer" not in kinds
    if is_notebook(page.root):
        saved = page.shared(saved_notebook, page.root)
        exact += (prefix + name for name in saved.names for prefix in ("", "cell-", "cell-id="))
        code = "\n".join(seen.value for seen in page.read(CODE))
        exact += _CELL_LABEL.findall(code) if generator == "quarto" else ()
        is_open |= "#" in saved.printed or bool(_PRINTS.search(code))
    for each in dict.fromkeys(seen.value for seen in page.read(INCLUSIONS)):
        supplied: Supplied = supplied_by(page, routes, each)
        is_open |= supplied.is_open
        loose += [("heading", word) for word in supplied.words]
        for file in supplied.pages:
            theirs = page.shared(ids_of, routes.site, file, depth + 1) if depth < _DEEPEST else None
            exact += theirs.exact if theirs else ()
            loose += theirs.loose if theirs else ()
            is_open |= theirs is None or theirs.is_open
    # A page without a heading is most often a stub that its layout fills.
    return PageIds(tuple(exact), tuple(loose), is_open or not (depth or headings or exact))


def names_of(ids: PageIds, routes: Routes) -> list[str]:
    return [*ids.exact, *(spellings(text, routes.site.generator)[0] for _, text in ids.loose)]


class SiteAnchors:
    def __init__(self, disk: Disk, routes: Routes, ids: PageIds) -> None:
        self._disk, self._routes, self._ids = disk, routes, ids
        self._counts = Counter(ids.exact)
        self._loose = Anchors.among(ids.loose)

    def has(self, anchor: str) -> bool:
        anchor = unicodedata.normalize("NFC", anchor).partition(":~:")[0].partition("?")[0]
        if anchor in self._counts or self._loose.has(anchor):
            return True
        mark = "_" if self._routes.site.generator == "mkdocs" else "-"
        name, _, number = anchor.rpartition(mark)
        if (
            number.isdecimal()
            and len(number) < 5
            and self._counts[name] + self._loose.has_heading(name) > int(number)
        ):
            return True
        return anchor in self._disk.shared(ids_in_templates, tuple(self._routes.templates))

    def meant(self, anchor: str) -> tuple[str | None, bool]:
        """The nearest anchor, and whether this one is surely dead."""
        names = [name for name in names_of(self._ids, self._routes) if name and name != anchor]
        if slip := nearest_with_same_digits(anchor, names):
            return slip, True
        return nearest_name(anchor, names, likeness=0.7), not self._ids.is_open
