"""Hugo's addresses."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from deskcheck.model import Disk, LazyPattern
from deskcheck_rules.common.routes.hugo_pages import PAGES, UNKNOWN, Page, expanded, urlized
from deskcheck_rules.common.routes.hugo_refs import Refs
from deskcheck_rules.common.routes.hugo_settings import Mount, hugo_settings, mounts_of, themes_of
from deskcheck_rules.common.routes.settings import (
    files_under,
    folded,
    front_matter,
    is_on,
    listed,
    string,
    strings,
)
from deskcheck_rules.common.routes.table import Form, Routes, Spot, joined, without_suffix

_KEYS = ("url", "slug", "aliases", "headless", "cascade")
_DATED = LazyPattern(r"^\d{4}-\d\d-\d\d[-_ ]*+")


class Hugo(Routes):
    label = "Hugo"
    folds_case = True

    def read(self, disk: Disk) -> None:
        self._settings = settings = hugo_settings(disk, self.site)
        self.set_address(string(settings.get("baseurl")))
        if is_on(settings.get("canonifyurls")) or is_on(settings.get("relativeurls")):
            self.base = ""
        self._languages = {key: folded(each) for key, each in folded(settings.get("languages")).items()}
        self._default = string(settings.get("defaultcontentlanguage")).lower() or "en"
        self._refs = Refs(self._languages, self._default)
        themes = themes_of(settings, self.site.folder)
        self._read_templates(disk, themes)
        self._serve_statics(disk, themes)
        pages = [page for mount in self._content(disk) for page in self._pages_in(disk, mount)]
        self._sections = {page.path for page in pages if page.kind == "_index"}
        bundles = {(page.language, page.path) for page in pages if page.kind == "index"}
        bundles -= {(page.language, page.path) for page in pages if page.kind == "_index" or not page.path}
        for page in pages:
            self._refs.add(page)
            parts = page.path.split("/")
            if any((page.language, "/".join(parts[:count])) in bundles for count in range(1, len(parts))):
                self.add_page(page.file)
            else:
                self._add(disk, page)
        for language in {*self._languages, self._default}:
            self.addresses.add(language)
            self._add_list(language, "")
            for taxonomy in self._taxonomies(language):
                self._add_list(language, taxonomy)
        for output in map(folded, folded(settings.get("outputformats")).values()):
            if name := string(output.get("basename")):
                self.made.append(rf"(?:.*/)?{re.escape(name)}(?:\.\w+)?")
        self.made.append(r"(?:.*/)?(?:page/\d+|_print(?:/.*)?|(?:index|print)\.\w+)")

    def _read_templates(self, disk: Disk, themes: list[Path]) -> None:
        settings, top = self._settings, self.site.folder
        self.templates = [folder / "layouts" for folder in (top, *themes)]
        layouts = dict(each for folder in self.templates for each in files_under(disk, folder, (".html",)))
        names = layouts.values()
        self._has_own_hook = any(re.search("render-(?:link|image)", name) for name in names)
        self._has_own_ref = any(re.search(r"shortcodes/(?:rel)?ref\.html", name) for name in names)
        goldmark = folded(folded(settings.get("markup")).get("goldmark"))
        self._may_have_hook = (
            self._has_own_hook
            or len(self._languages) > 1
            or "renderhooks" in goldmark
            or not all(map(disk.is_folder, self.templates[1:]))
            or any(".md" in disk.text_of(file) for file in layouts)
        )
        parser = folded(goldmark.get("parser"))
        kind = string(parser.get("autoheadingidtype") or parser.get("autoidtype"))
        self.has_own_slugs = kind not in ("", "github") or "blackfriday" in settings

    def _serve_statics(self, disk: Disk, themes: list[Path]) -> None:
        settings, top = self._settings, self.site.folder
        statics = [*mounts_of(settings.get("module"), "static", top), Mount(top / "assets")]
        statics += [Mount(folder / "static") for folder in (top, *themes)]
        for language, own in {"": settings, **self._languages}.items():
            names_given = [name for key in own if key.startswith("staticdir") for name in strings(own[key])]
            statics += [Mount(joined(top, name), at) for name in names_given for at in ("", language)]
        for mount in statics:
            self.serve(mount.folder, mount.target)
            if mount.target and not disk.exists(mount.folder):
                self.leave_open(mount.target)

    def _content(self, disk: Disk) -> list[Mount]:
        settings, top = self._settings, self.site.folder
        mounts = list(mounts_of(settings.get("module"), "content", top))
        mounts += [
            Mount(joined(top, string(own["contentdir"])), "", language)
            for language, own in self._languages.items()
            if "contentdir" in own
        ]
        usual = joined(top, string(settings.get("contentdir")) or "content")
        if not any(
            mount.folder == usual or (mount.language == self._default and not mount.target)
            for mount in mounts
        ):
            mounts.append(Mount(usual))
        self.sources = [mount.folder for mount in mounts if not mount.target]
        for module in listed(folded(settings.get("module")).get("imports")):
            for mount in mounts_of(module, "content", top):
                if mount.target or "docsy" not in string(folded(module).get("path")):
                    self._leave_content_open(mount.target)
            for mount in mounts_of(module, "static", top):
                if mount.target:
                    self.leave_open(mount.target)
        for mount in mounts:
            if not disk.exists(mount.folder) and not mount.language:
                self._leave_content_open(mount.target)
        return [*dict.fromkeys(mounts), *(Mount(each.with_name("content")) for each in self.templates[1:])]

    def _leave_content_open(self, path: str) -> None:
        path = without_suffix(path) if path.endswith(PAGES) else path
        for language in ("", *self._languages):
            self.leave_open(f"{language}/{path}" if path else "")

    def _pages_in(self, disk: Disk, mount: Mount) -> Iterator[Page]:
        if mount.target.endswith(PAGES):
            files = [(mount.folder, mount.target)]
        else:
            found = files_under(disk, mount.folder, (*PAGES, ".gotmpl"))
            files = [(file, posixpath.join(mount.target, way)) for file, way in found]
            for language in ("", *([mount.language] if mount.language else self._languages)):
                self.serve(mount.folder, f"{language}/{mount.target}")
        for file, way in files:
            folder, name = posixpath.split(without_suffix(way))
            stem, _, language = name.rpartition(".")
            if language.lower() not in (*self._languages, self._default) or not stem:
                stem, language = name, mount.language or self._default
            if way.endswith(".gotmpl"):
                self._leave_content_open(folder)
            elif stem in ("index", "_index"):
                yield Page(file, language.lower(), folder, stem)
            else:
                yield Page(file, language.lower(), posixpath.join(folder, stem), "page")

    def _setting(self, language: str, key: str) -> Any:
        return self._languages.get(language, {}).get(key, self._settings.get(key))

    def _taxonomies(self, language: str) -> list[str]:
        given = self._setting(language, "taxonomies")
        return (
            ["tags", "categories"]
            if given is None
            else [string(each).lower() for each in folded(given).values()]
        )

    def _prefixes(self, language: str) -> list[str]:
        if string(self._languages.get(language, {}).get("baseurl")):
            return [""]
        if language != self._default:
            return [language]
        # Sites that keep every language in a folder commonly have the host redirect to the default one.
        return [language, ""] if is_on(self._settings.get("defaultcontentlanguageinsubdir")) else [""]

    def _add_list(self, language: str, path: str) -> None:
        """A page that lists others needs no file."""
        self._refs.add_list(language, path)
        for prefix in self._prefixes(language):
            if not self.addresses.get(address := f"{prefix}/{urlized(path)}"):
                self.addresses.add(address)

    def _add(self, disk: Disk, page: Page) -> None:
        taxonomies = self._taxonomies(page.language)
        matter = disk.shared(front_matter, page.file, (*_KEYS, *taxonomies)) or {}
        prefixes = self._prefixes(page.language)
        if url := string(matter.get("url")):
            paths = [expanded(disk, page, url, matter, self._sections)]
            prefixes = ["", *prefixes] if url.startswith("/") else prefixes
        else:
            paths = self._paths(disk, page, matter)
        for path in paths:
            if UNKNOWN in path:
                pattern = re.escape(path.strip("/")).replace(UNKNOWN, "[^/]*")
                self.made.append(f"(?:[^/]+/)?{pattern}")
        ends = ["/", ".html"] if self._settings.get("uglyurls") not in (None, False, "false") else ["/"]
        addresses = [
            f"{prefix}/{path}" if path.endswith(".html") else f"{prefix}/{path.rstrip('/')}{end}"
            for path in paths
            for prefix in prefixes
            for end in ends
            if UNKNOWN not in path
        ]
        self.add_page(page.file, *(() if is_on(matter.get("headless")) else addresses))
        for address in addresses if page.kind != "page" else ():
            for folder in self.sources:
                self.serve(folder / page.path, address)
            self.serve(page.file.parent, address)
        for alias in strings(matter.get("aliases")):
            beside = [posixpath.dirname(address.rstrip("/")) for address in addresses]
            for above in ("", *prefixes, *(() if alias.startswith("/") else beside)):
                self.addresses.add(f"{above}/{alias}")
        section = page.path.partition("/")[0]
        if "/" in page.path and section not in self._sections:
            self._add_list(page.language, section)
        self._add_terms(page, matter, taxonomies)

    def _add_terms(self, page: Page, matter: dict[str, Any], taxonomies: list[str]) -> None:
        cascades = listed(matter.get("cascade")) + listed(self._settings.get("cascade"))
        handed_down = {key for each in cascades for key in folded(each)}
        if handed_down & {"url", "slug"}:
            self.may_add_pages = True
        for taxonomy in taxonomies:
            if taxonomy in handed_down:
                self._leave_content_open(taxonomy)
            for term in strings(matter.get(taxonomy)):
                self._add_list(page.language, f"{taxonomy}/{urlized(term)}")
                if pattern := self._permalink(page.language, "term", taxonomy):
                    self._leave_content_open(pattern.partition(":")[0])

    def _permalink(self, language: str, kind: str, section: str) -> str:
        given = self._setting(language, "permalinks")
        if isinstance(given, list):
            self.may_add_pages = True
        patterns = (folded(given) if kind != "section" else {}) | folded(folded(given).get(kind))
        return string(patterns.get(section.lower() or "/"))

    def _paths(self, disk: Disk, page: Page, matter: dict[str, Any]) -> list[str]:
        is_list = page.kind == "_index"
        section = page.path.partition("/")[0] if is_list or "/" in page.path else ""
        folder, name = posixpath.split(page.path)
        slug = string(matter.get("slug"))
        slugs = [slug, name] if slug and is_list else [slug or name]
        if not slug and ":filename" in str(self._settings.get("frontmatter")):
            slugs.insert(0, _DATED.sub("", name))
        if pattern := self._permalink(page.language, "section" if is_list else "page", section):
            given = [matter if each == name else matter | {"slug": each} for each in slugs]
            paths = [expanded(disk, page, pattern, each, self._sections) for each in given]
        else:
            paths = [posixpath.join(folder, each) for each in slugs]
        # Versions differ in what they make of spaces beside a hyphen, and of accents.
        spelt = [each for path in paths for each in (urlized(path), urlized(path.replace(" ", "-")))]
        if is_on(self._settings.get("removepathaccents")):
            self.made += [
                re.sub(r"[^\x00-\x7f]", ".", re.escape(each.strip("/")))
                for each in spelt
                if not each.isascii()
            ]
        return spelt

    def spots(self, page: Path, form: Form, path: str) -> Iterator[Spot]:
        if form == "ref":
            yield from self._refs.spots(page, path)
            return
        yield from super().spots(page, form, path)
        if self._may_have_hook:
            yield from self._refs.spots(page, path)
            yield joined(page.parent, path)
            yield from self.spots_at(f"/{path.lstrip('./')}") if not path.endswith(PAGES) else ()
            if path.endswith(PAGES):
                yield joined(self.site.folder, path)

    def may_rewrite(self, form: Form, path: str) -> bool:
        return self._has_own_ref if form == "ref" else self._has_own_hook and not re.search("[/.]", path)

    def moved(self, page: Path, form: Form, path: str) -> Iterator[str]:
        stem = without_suffix(path) if path.endswith(PAGES) else path
        if form == "ref":
            yield from (f"/{key}{path[len(stem) :]}" for key in self._refs.named_like(page, stem))
        elif homes := [*self.homes.get(joined(page.parent, path), ())][:1]:
            yield self.base + homes[0]
        else:
            yield from super().moved(page, form, stem)


ROUTES = Hugo
