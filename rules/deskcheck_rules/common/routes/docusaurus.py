"""The addresses of Docusaurus's docs in all their versions and languages, and of its blog and pages."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from deskcheck.model import Disk, LazyPattern
from deskcheck_rules.common.name_index import names_in
from deskcheck_rules.common.routes.script_settings import COMPUTED, objects_in
from deskcheck_rules.common.routes.settings import files_under, front_matter, mapping, string
from deskcheck_rules.common.routes.table import Entry, Form, Routes, Spot, joined, without_suffix

_PAGES = (".md", ".mdx")
_SCRIPTS = (".js", ".jsx", ".ts", ".tsx", ".mjs", ".cjs")
# A date or a version is no number of a place in the sidebar.
_NUMBER = LazyPattern(r"^(?!\d+[-_.]\d)\d+\s*[-_.]+\s*(?=[^-_.\s])")
_DATED = LazyPattern(r"(.*?)(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]?(.*)")
_ROUTE = LazyPattern(r"""\b(?:slug|from|path)["']?:\s*+(\[[^\]]*+\]|["'`][^"'`\n]*+.|/\S*+)""")
_ADDS_PAGES = LazyPattern(r"createRedirects|openapi|typedoc|redocusaurus|remote-content|graphql|plugin-api")


class Docusaurus(Routes):
    label = "Docusaurus"

    def read(self, disk: Disk) -> None:
        top, script = self.site.folder, disk.text_of(self.site.config)
        objects = list(objects_in(script))
        main: dict[str, Any] = next((each for _, each in reversed(objects) if "baseUrl" in each), {})
        for key in ("url", "baseUrl"):
            self.set_address(string(main.get(key)).replace(COMPUTED, ""))
        self.may_add_pages = bool(_ADDS_PAGES.search(script)) or not main
        self.languages = set(names_in(disk, top / "i18n"))
        self.sources = [top, top / "docs"]
        # For each page, its language and the folders in which it finds files: its own, and the untranslated one.
        self._folders: dict[Path, tuple[str, list[Path], str]] = {}
        self._named = [
            script,
            *(
                disk.text_of(top / n)
                for n in names_in(disk, top)
                if re.match("sidebars?.*\\.|redirects\\.", n)
            ),
        ]
        self._named += [
            disk.text_of(file) for file, _ in files_under(disk, top / "versioned_sidebars", (".json",))
        ]
        for folder in ("static", "public"):
            self.serve(top / folder)
        self.made.append(r"(?:.*/)?(?:(?:tags|category|authors)(?:/.*)?|page/\d+|archive|search)")
        for kind in ("docs", "blog", "pages"):
            given = [
                own
                for name, own in objects
                if name.endswith(f"content-{kind}")
                or (name == kind and "sidebar" not in own and "label" not in own)
            ]
            has_default = any(own.get("id", "default") == "default" for own in given)
            if kind == "docs" and not given and "routeBasePath" in script:
                self.may_add_pages = True
            for options in given + ([] if has_default else [{}]):
                self._add_plugin(disk, kind, options)
        self._add_named("", self._named)

    def _add_named(self, base: str, texts: list[str]) -> None:
        """Redirects, and the pages that list a category."""
        for text in texts:
            for value in _ROUTE.findall(text):
                for path in re.findall(r"""(?<![^\s"'`])[\w/][^\s"'`,]*+""", value):
                    if not self.addresses.get(f"{base}/{path}"):
                        self.addresses.add(f"{base}/{path}")

    def _add_plugin(self, disk: Disk, kind: str, options: dict[str, Any]) -> None:
        top, is_pages = self.site.folder, kind == "pages"
        path = string(options.get("path")) or ("src/pages" if is_pages else kind)
        base = string(options.get("routeBasePath", "" if is_pages else kind))
        name = string(options.get("id", "default"))
        if COMPUTED in path + base + name:
            self.may_add_pages = True
            return
        plugin = f"docusaurus-plugin-content-{kind}{'' if name == 'default' else f'-{name}'}"
        versions = [(joined(top, path), "", [base])]
        if kind == "docs":
            versions = list(
                self._versions(
                    disk, joined(top, path), base, "" if name == "default" else f"{name}_", options
                )
            )
        elif kind == "blog" and disk.is_folder(joined(top, path)):
            self.addresses.add(base)
        for original, version, bases in versions:
            for language in ("", *sorted(self.languages)):
                folder = top / "i18n" / language / plugin / version if language else original
                for file, way in files_under(disk, folder, _PAGES + _SCRIPTS if is_pages else _PAGES):
                    self._folders[file] = language, list(dict.fromkeys((folder, original))), way
                    routes = () if "/_" in f"/{way}" else self._routes(disk, kind, file, way)
                    addresses = [
                        f"{language}/{each}/{route}".rstrip("/") for each in bases for route in routes
                    ]
                    # A relative link is read from the address as it is served, with or without its last slash.
                    self.add_page(file, *(f"{each}{end}" for each in addresses for end in ("", "/")))
            if kind == "docs":
                categories = files_under(
                    disk, original, ("_category_.json", "_category_.yml", "_category_.yaml")
                )
                for each in bases:
                    self._add_named(each, self._named[1:] + [disk.text_of(file) for file, _ in categories])

    def _versions(
        self, disk: Disk, current: Path, base: str, prefix: str, options: dict[str, Any]
    ) -> Iterator[tuple[Path, str, list[str]]]:
        top = self.site.folder
        names = re.findall(r'"([^"]+)"', disk.text_of(top / f"{prefix}versions.json"))
        last = string(options.get("lastVersion")) or next(iter(names), "current")
        for name in ("current", *names):
            path = mapping(mapping(options.get("versions")).get(name)).get("path")
            own = "next" if name == "current" else name
            if path is not None and path != COMPUTED:
                paths = [string(path)]
            elif COMPUTED in (last, path, options.get("versions")):
                paths, self.may_add_pages = ["", own], True
            else:
                paths = ["" if name == last else own]
            folder = name if name == "current" else f"version-{name}"
            original = current if name == "current" else top / f"{prefix}versioned_docs" / folder
            yield original, folder, [f"{base}/{each}" for each in paths]

    def _routes(self, disk: Disk, kind: str, file: Path, way: str) -> list[str]:
        matter = (way.endswith(_PAGES) and disk.shared(front_matter, file, ("slug", "id"))) or {}
        slug, path = string(matter.get("slug")), without_suffix(way)
        if kind != "docs":
            if kind == "blog" and (dated := _DATED.fullmatch(path)):
                path = f"{dated[2]}/{dated[3]}/{dated[4]}/{dated[1]}{dated[5]}"
            return [slug or re.sub(r"(?:^|/)index$", "", path)]
        routes = []
        # Whether the numbers are dropped is a setting, which may be a function.
        for parts in ([_NUMBER.sub("", part) for part in path.split("/")], path.split("/")):
            *folders, stem = parts
            is_index = stem.lower() in ("index", "readme", *(each.lower() for each in folders[-1:]))
            last = slug or ("" if is_index else string(matter.get("id")) or stem)
            routes.append(posixpath.normpath(posixpath.join("/", *folders, last)))
        return routes if "numberPrefixParser" in self._named[0] else routes[:1]

    def spots(self, page: Path, form: Form, path: str) -> Iterator[Spot]:
        language, folders, way = self._folders.get(page, ("", [], ""))
        if path.endswith(_PAGES) or re.search(r"\.(?!html)[A-Za-z]\w{1,4}$", path):
            if not path.startswith("/"):
                yield from (joined((folder / way).parent, path) for folder in folders)
            if not path.startswith("."):
                yield from (joined(folder, path) for folder in (*folders, self.site.folder))
            if path.endswith(_PAGES):
                yield joined(self.site.folder / "static", path)
                return
        for address in self.requested(page, form, path):
            if language and path.startswith("/"):
                yield Entry(self.addresses, f"{language}{address}")
            yield from self.spots_at(address)
            if address.endswith(".html"):
                yield Entry(self.addresses, address[:-5])

    def leaves_site(self, page: Path, form: Form, path: str) -> bool:
        # The base is put before any link that lacks it.
        return False


ROUTES = Docusaurus
