"""Finds the file behind a link, whichever way a site generator rewrites its path."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from deskcheck.model import Disk, LazyPattern, Manuscript, nearest_with_same_digits
from deskcheck_rules.common.name_index import NameIndex, index_of, names_ending, names_in, subfolders
from deskcheck_rules.common.paths import resolved
from deskcheck_rules.structure.built_files import is_built
from deskcheck_rules.structure.site_settings import SiteSettings

MARKDOWN_SUFFIXES = (".md", ".mdx", ".markdown", ".qmd", ".Rmd", ".rmd")
_PAGE_SUFFIXES = (*MARKDOWN_SUFFIXES, ".rst", ".ipynb", ".adoc", ".html", ".tex")
_BUILT_SUFFIXES = ("", ".html", ".htm")
_CONTENT_FOLDERS = ("", "docs", "src", "content", "static", "public", "assets", "source", ".vuepress/public")
# A post's date, a number that orders the sidebar, a language.
_DROPPED_FROM_ROUTE = LazyPattern(r"^(?:\d{4}-\d\d-\d\d-|\d+[-_.] ?)|\.[a-z]{2}$")
_MOST_FOLDERS = 500


class Site(SiteSettings):
    """The surroundings of one page, for the length of one judgement."""

    def __init__(self, page: Manuscript) -> None:
        super().__init__(page)
        self._folder = page.root.parent

    @cached_property
    def _roots(self) -> list[Path]:
        # The top of the disk is the root of no site.
        folders = (a / name for a in self._ancestors if a != a.parent for name in _CONTENT_FOLDERS)
        return [folder for folder in folders if self._page.exists(folder)]

    def find(self, path: str) -> Path | None:
        """The page's source, else the file or folder."""
        return next(filter(None, map(self._source_of, self._places(path))), None) or self._in_vault(path)

    def spelt(self, anchor: str) -> str:
        """In a vault, and for Sphinx, a link may give a heading or a term with its spaces."""
        loose = " " in anchor and (self.uses("vault") or self.uses("shared labels"))
        return "-".join(anchor.split()) if loose else anchor

    def is_certain(self, path: str) -> bool:
        """Whether a path that leads to no file cannot be one that the build or the host provides."""
        place = resolved(self._folder, path)
        routed = is_route(path)
        if routed and self.uses("free routes"):
            return False
        docsify = self.config_of("docsify")
        if docsify and f"/{Path(path).stem}" in self._page.text_of(docsify.with_name("index.html")):
            return False  # an alias
        if any(map(self.is_left_out, self._places(path) if path.startswith("/") else [place])):
            return False
        if not path.startswith("/") and is_built(place, self._page, self):
            return False
        if path.startswith("/"):
            folders = [each.parent for each in self._places(path)]
            if "/" not in path.strip("/"):
                return path.endswith(MARKDOWN_SUFFIXES)
            suffixes = MARKDOWN_SUFFIXES if routed else ("",)
            return any(self._page.shared(names_ending, folder, suffixes, 1) for folder in folders)
        if not place.is_relative_to(self.top):
            return False
        if routed and "." not in path:
            if self.uses("shared labels"):
                return False
            if "/" not in path:
                return True
        return not routed or bool(self._names(place.parent).names)

    def may_generate(self, path: str) -> bool:
        """A link to `.html` names a page of the built site, which need have no source."""
        return path.endswith((".html", ".htm")) and self.home is not None

    def may_serve(self, path: str) -> bool:
        """Whether an asset of this name lies elsewhere in the site, from where the build may serve it."""
        if is_route(path) or path.endswith(_PAGE_SUFFIXES) or self.home is None:
            return False
        return any(Path(path).name in self._names(folder).names for folder in self._folders_in(self.home))

    def respelt(self, path: str) -> str | None:
        """The path with the nearest name that its folder has."""
        written = Path(path)
        for place in self._places(path):
            names = self._names(place.parent).around(written.name)
            if is_route(path):
                names = [Path(name).stem + written.suffix for name in names if name.endswith(_PAGE_SUFFIXES)]
            stems = [Path(name).stem for name in names if Path(name).suffix.lower() == written.suffix.lower()]
            stem = nearest_with_same_digits(written.stem, stems)
            if name := next((name for name in names if Path(name).stem == stem), None):
                before, _, after = path.rpartition(written.name)
                return before + name + after
        return None

    def _places(self, path: str) -> Iterator[Path]:
        if path.startswith("/"):
            yield from (resolved(root, path.lstrip("/")) for root in self._roots)
            return
        yield resolved(self._folder, path)
        if not path.endswith(MARKDOWN_SUFFIXES):
            # With pretty URLs the page is a folder of its own.
            yield resolved(self._folder / self._page.root.stem, path)
        if not path.startswith(".") and any(map(self.uses, ("free routes", "shared labels", "docsify"))):
            yield from (resolved(root, path) for root in self._roots)
        elif path.startswith("../") and self.uses("free routes") and not path.endswith(MARKDOWN_SUFFIXES):
            # The page's address may be nearer the top of the site than its file is.
            yield from (resolved(root, path.lstrip("./")) for root in self._roots)

    def _in_vault(self, path: str) -> Path | None:
        """A vault's links need give only the end of a path."""
        config = self.config_of("vault")
        for folder in self._folders_in(config.parent) if config else ():
            names = self._names(folder).names
            is_here = path.partition("/")[0] in names or f"{path}.md" in names
            if is_here and (found := self._source_of(resolved(folder, path))):
                return found
        return None

    def _folders_in(self, top: Path) -> Iterator[Path]:
        """The nearest first, and only so many."""
        folders = [top]
        for folder in folders:
            yield folder
            if len(folders) < _MOST_FOLDERS:
                folders.extend(self._page.shared(subfolders, folder)[:_MOST_FOLDERS])

    def _source_of(self, place: Path) -> Path | None:
        if place.suffix not in _BUILT_SUFFIXES and self._page.exists(place):
            return place
        if place.suffix.lower() in MARKDOWN_SUFFIXES:
            # Made from a notebook, or mdBook's name for a README.
            others = [place.with_suffix(suffix) for suffix in (".Rmd", ".qmd", ".ipynb")]
            others += [place.with_name("README.md")] if place.name == "index.md" else []
            return next(filter(self._page.exists, others), None)
        name = place.stem if place.suffix in (".html", ".htm", ".pdf") else place.name
        if name == "index":
            found = self._index_of(place.parent)
        else:
            found = self._page_named(place.parent, name) or self._index_of(place.parent / name)
        return found or (place if self._page.exists(place) else None)

    def _index_of(self, folder: Path) -> Path | None:
        pages = (self._page_named(folder, name) for name in ("index", "_index", "readme"))
        return next(filter(None, pages), None)

    def _page_named(self, folder: Path, route: str) -> Path | None:
        route = route.lower()
        # Of a page's translations, the one in this page's language comes first, and then the plain one.
        language = Path(self._page.root.stem).suffix
        names = self._page.shared(_pages_by_route, folder).get(route)
        return folder / min(names, key=lambda name: _distance(name, language)) if names else None

    def _names(self, folder: Path) -> NameIndex:
        return self._page.shared(index_of, folder)


def _pages_by_route(disk: Disk, folder: Path) -> dict[str, list[str]]:
    pages: dict[str, list[str]] = {}
    for name in names_in(disk, folder):
        if name.endswith(_PAGE_SUFFIXES):
            stem = name.rpartition(".")[0].lower()
            for route in {stem, stem.replace(" ", "-"), _DROPPED_FROM_ROUTE.sub("", stem)}:
                pages.setdefault(route, []).append(name)
    return pages


def _distance(name: str, language: str) -> int:
    stem = name.rpartition(".")[0]
    return (not stem.endswith(language)) + ("." in stem and not (language and stem.endswith(language)))


def is_route(path: str) -> bool:
    suffix = Path(path).suffix
    return suffix in _BUILT_SUFFIXES or path.endswith("/") or suffix[1:].isdigit()
