"""What the generators have in common: a table of addresses, and the places where a link is looked for."""

import os
import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import normalize

from deskcheck.model import Disk, LazyPattern
from deskcheck_rules.common.name_index import NameIndex
from deskcheck_rules.common.paths import resolved
from deskcheck_rules.common.routes.redirects import Redirect, redirects_of_host
from deskcheck_rules.common.sites import Site

# An address as a browser reads it, one from the site's top, and the arguments of `ref`, `link` and `post_url`.
Form = Literal["url", "site", "ref", "link", "post_url"]
WEB_ADDRESS = LazyPattern(r"(?:https?:)?//(?:www\.)?([^/]*+)(.*)")
_INDEX = LazyPattern(r"(?:^|/)index(?:\.html?)?$")
_MADE_BY_ALL = (
    r"(?:.*/)?(?:(?:sitemap|feed|atom|rss|index|robots|llms|llms-full)\.(?:xml|json|txt)|404(?:\.html)?)"
)


class Tree:
    """Names with slashes, each with the page that it leads to, or None if its anchors are unknown."""

    def __init__(self, *, folds_case: bool = False) -> None:
        self._folds_case = folds_case
        self.entries: dict[str, list[Path | None]] = {}

    def key(self, name: str) -> str:
        name = _INDEX.sub("", posixpath.normpath(f"/{normalize('NFC', name)}").strip("/"))
        return name.lower() if self._folds_case else name

    def add(self, name: str, page: Path | None = None) -> None:
        self.entries.setdefault(self.key(name), []).append(page)

    def get(self, name: str) -> list[Path | None]:
        key = self.key(name)
        return self.entries.get(key) or self.entries.get(f"{key}.html", [])

    @cached_property
    def children(self) -> dict[str, NameIndex]:
        found: dict[str, set[str]] = {}
        for key in self.entries:
            while key:
                key, _, name = key.rpartition("/")
                found.setdefault(key, set()).add(name)
        return {key: NameIndex(names) for key, names in found.items()}

    @cached_property
    def by_last_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for key, pages in self.entries.items():
            if any(pages):
                found.setdefault(key.rpartition("/")[2].removesuffix(".html"), []).append(key)
        return found


class Entry(NamedTuple):
    tree: Tree
    name: str


# Where a link's target may be: in a table, or on the disk.
Spot = Entry | Path


def joined(folder: Path, path: str) -> Path:
    return resolved(folder, path.lstrip("/"))


def without_suffix(path: str) -> str:
    return posixpath.splitext(path)[0]


class Routes:
    """One site's. It is shared by all the pages, and so must not keep the disk that it was made from."""

    label = ""
    folds_case = False

    def __init__(self, disk: Disk, site: Site) -> None:
        self.site = site
        self.addresses = Tree(folds_case=self.folds_case)
        # The addresses of each page, from the site's top. A page that is only included has none.
        self.homes: dict[Path, list[str]] = {}
        # The site's own address.
        self.host = self.base = ""
        # The folders whose files are served under an address.
        self._served: dict[str, list[Path]] = {}
        # The folders in which a script would put the source of a page.
        self.sources: list[Path] = [site.content]
        # Patterns of the addresses that the build may make without a source.
        self.made = [_MADE_BY_ALL]
        self._open: set[str] = set()
        # The languages in which a page that is not translated is served all the same.
        self.languages: set[str] = set()
        self.redirects: list[Redirect] = [*redirects_of_host(disk, site)]
        # Something that was not read, such as a plug-in, may add pages anywhere.
        self.may_add_pages = False
        # A setting or a plug-in changes how a heading becomes an anchor.
        self.has_own_slugs = False
        # A link to an anchor finds it in any page.
        self.joins_anchors = False
        # The folders of the templates.
        self.templates: list[Path] = []
        self.read(disk)

    def read(self, disk: Disk) -> None:
        raise NotImplementedError

    def set_address(self, address: str) -> None:
        web = WEB_ADDRESS.match(address)
        self.host, path = (web[1], web[2]) if web else (self.host, address)
        self.base = f"/{path.strip('/')}".rstrip("/")

    def add_page(self, page: Path, *addresses: str) -> None:
        homes = self.homes.setdefault(page, [])
        for address in dict.fromkeys(re.sub("//+", "/", f"/{each}") for each in addresses):
            homes.append(address)
            self.addresses.add(address, page)

    def serve(self, folder: Path, address: str = "") -> None:
        folders = self._served.setdefault(self.addresses.key(address), [])
        if folder not in folders:
            folders.append(folder)

    def leave_open(self, address: str) -> None:
        """Anything may be served under it."""
        if key := self.addresses.key(address):
            self._open.add(key)
        else:
            self.may_add_pages = True

    def is_open(self, address: str) -> bool:
        """Not within a folder of real pages, since what is added to a folder is most often a new child of it."""
        parts = self.addresses.key(address).split("/")
        return any(
            "/".join(parts[:count]) in self._open
            and "/".join(parts[: count + 1]) not in self.addresses.children
            for count in range(1, len(parts) + 1)
        )

    @cached_property
    def _made(self) -> re.Pattern[str]:
        return re.compile("|".join(dict.fromkeys(self.made)), re.I)

    def may_make(self, address: str) -> bool:
        return bool(self._made.fullmatch(self.addresses.key(address)))

    def spots(self, page: Path, form: Form, path: str) -> Iterator[Spot]:
        for address in self.requested(page, form, path):
            yield from self.spots_at(address)

    def requested(self, page: Path, form: Form, path: str) -> Iterator[str]:
        """The addresses, from the site's top, that a browser may ask for."""
        if form == "site":
            whole = [f"{self.base}/{path.lstrip('/')}"]
        elif path.startswith("/"):
            whole = [path]
        else:
            whole = [f"{self.base}{home.rpartition('/')[0]}/{path}" for home in self.homes.get(page, ())]
        for address in map(posixpath.normpath, whole):
            if self.base and f"{address}/".startswith(f"{self.base}/"):
                yield address[len(self.base) :] or "/"
            # The site may be served from the top of a host, whatever its settings say.
            yield address

    def leaves_site(self, page: Path, form: Form, path: str) -> bool:
        if form != "url":
            return False
        if path.startswith("/"):
            return not f"{path}/".startswith(f"{self.base}/")
        folders = (home[1:].rpartition("/")[0] for home in self.homes.get(page, ()))
        return any(posixpath.normpath(posixpath.join(each, path)).startswith("..") for each in folders)

    def spots_at(self, address: str) -> Iterator[Spot]:
        yield Entry(self.addresses, address)
        parts = address.strip("/").split("/")
        for count in range(len(parts), -1, -1):
            for folder in self._served.get(self.addresses.key("/".join(parts[:count])), ()):
                yield joined(folder, "/".join(parts[count:]))
        if parts[0] in self.languages:
            yield from self.spots_at("/".join(parts[1:]))

    def may_rewrite(self, form: Form, path: str) -> bool:
        """Whether a template that was not read may take this link for something else."""
        return False

    def moved(self, page: Path, form: Form, path: str) -> Iterator[str]:
        """The links to the pages that have the same last name."""
        name = self.addresses.key(path).rpartition("/")[2]
        if name.endswith((".md", ".mdx", ".qmd", ".markdown")):
            top = self.site.content if form == "link" else page.parent
            yield from (
                Path(os.path.relpath(each, top)).as_posix() for each in self.by_file_name.get(name, ())
            )
            return
        base = self.base if form == "url" else ""
        for key in self.addresses.by_last_name.get(name.removesuffix(".html"), ()):
            yield f"{base}/{key}/" if path.endswith("/") and not key.endswith(".html") else f"{base}/{key}"

    @cached_property
    def by_file_name(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {}
        for page in self.homes:
            found.setdefault(page.name, []).append(page)
        return found
