"""Jekyll's addresses, with the plug-ins that GitHub Pages turns on."""

import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any
from unicodedata import category
from urllib.parse import unquote

from deskcheck.model import Disk, LazyPattern
from deskcheck_rules.common.routes.settings import (
    date_in,
    files_under,
    front_matter,
    listed,
    mapping,
    settings_in,
    string,
    strings,
)
from deskcheck_rules.common.routes.table import Entry, Form, Routes, Spot, Tree, joined, without_suffix

_PAGES = (
    ".md",
    ".markdown",
    ".mkd",
    ".mkdn",
    ".mkdown",
    ".html",
    ".htm",
    ".textile",
    ".adoc",
    ".xml",
    ".liquid",
)
_KEYS = ("permalink", "slug", "date", "categories", "category", "redirect_from", "redirect_to")
_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "weekdate": "/:categories/:year/W:week/:short_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
_POST = LazyPattern(r"(\d{4}-\d\d?-\d\d?)-(.+)")
_TOKEN = LazyPattern(r":([a-z]++(?:_[a-z]++)*+)")
_ADDS_PAGES = LazyPattern(
    r"i18n|lang|polyglot|datapage|page[-_]gen|scholar|autopages|paginate-v2|wiki|notebook"
)
_MAKES_PAGES = LazyPattern(r"Generator\b|\.pages\b|[pP]ermalink|\burl\b *=|def url")
_PLAIN_PATH = LazyPattern(r"[^\W_][\w/-]*")
_UNKNOWN = "\0"


def _slug(text: str, kept: str = "") -> str:
    return re.sub("-+", "-", "".join(c if category(c)[0] in "LMN" or c in kept else "-" for c in text)).strip(
        "-"
    )


class Jekyll(Routes):
    label = "Jekyll"

    def read(self, disk: Disk) -> None:
        self._settings = settings = settings_in(disk, self.site.config)
        top = self.site.content
        self.set_address(string(settings.get("url")))
        self.set_address(string(settings.get("baseurl")) or self.base)
        style = string(settings.get("permalink")) or "date"
        self._style = _STYLES.get(style, style)
        given = settings.get("collections")
        self._collections = {
            name: mapping(mapping(given).get(name)) for name in [*mapping(given), *strings(given)]
        }
        self._posts = Tree()
        self._folder = joined(top, string(settings.get("collections_dir")))
        self.templates = [top / "_layouts", top / "_includes"]
        self.has_own_slugs = string(settings.get("markdown")).lower() not in ("", "kramdown", "gfm")
        self.has_own_slugs |= any(
            "id" in key.split("_") or "ids" in key for key in mapping(settings.get("kramdown"))
        )
        self.serve(top)
        for name in self._collections:
            self.serve(self._folder / f"_{name}", name)
        self._read_plugins(disk)
        # What the config includes but the sources lack is put there before the build.
        for name in strings(settings.get("include")):
            if _PLAIN_PATH.fullmatch(name) and not next(iter(files_under(disk, top / name, _PAGES)), None):
                self.made.append(re.escape(name.strip("/")) + "(?:/.*)?")
        left_out = strings(settings.get("exclude"))
        for file, way in files_under(disk, top, _PAGES):
            if not any(
                fnmatchcase(way, each) or f"{way}/".startswith(f"{each.strip('/')}/") for each in left_out
            ):
                self._add(disk, file, way)

    def _read_plugins(self, disk: Disk) -> None:
        settings = self._settings
        plugins = " ".join(strings(settings.get("plugins")) + strings(settings.get("gems")))
        plugins += disk.text_of(self.site.folder / "Gemfile")
        own = files_under(
            disk, self.site.content / (string(settings.get("plugins_dir")) or "_plugins"), (".rb",)
        )
        self.may_add_pages = bool(_ADDS_PAGES.search(plugins)) or any(
            _MAKES_PAGES.search(disk.text_of(file)) for file, _ in own
        )
        self.languages = set(strings(settings.get("languages")))
        self.made.append(r"(?:.*/)?page/?\d+|feed/.*")
        archives = mapping(mapping(settings.get("jekyll-archives")).get("permalinks"))
        if "archives" in plugins:
            self.made.append(r"(?:tag|category)/.*|\d{4}(?:/\d\d){0,2}")
        for pattern in (*archives.values(), settings.get("paginate_path")):
            if string(pattern):
                self._leave_pattern_open(_TOKEN.sub(_UNKNOWN, string(pattern)))

    def _leave_pattern_open(self, address: str) -> None:
        self.made.append(
            re.escape(address.strip("/").removesuffix(".html")).replace(_UNKNOWN, "[^/]+") + r"(?:\.html)?"
        )

    def _defaults(self, way: str, kind: str) -> dict[str, Any]:
        found = []
        for default in map(mapping, listed(self._settings.get("defaults"))):
            scope = mapping(default.get("scope"))
            path = string(scope.get("path")).strip("/").removeprefix("./").removesuffix(".")
            if string(scope.get("type")) in ("", kind) and fnmatchcase(way, f"{path}*"):
                found.append((len(path), "type" in scope, mapping(default.get("values"))))
        return {
            key: value
            for *_, values in sorted(found, key=lambda each: each[:2])
            for key, value in values.items()
        }

    def _add(self, disk: Disk, file: Path, way: str) -> None:
        if file.is_relative_to(self._folder):
            way = file.relative_to(self._folder).as_posix()
        *folders, name = way.split("/")
        stem = without_suffix(name)
        if "_posts" in folders:
            kind = "posts"
        elif folders and folders[0][:1] == "_" and folders[0][1:] in self._collections:
            kind = folders[0][1:]
        elif any(
            each[0] == "_" and each not in strings(self._settings.get("include")) for each in folders[:1]
        ):
            if folders[0] in ("_includes", "_drafts"):
                self.add_page(file)
            return
        else:
            kind = "pages"
        own = disk.shared(front_matter, file, _KEYS)
        matter = self._defaults(way, kind) | (own or {})
        extension = ".xml" if name.endswith(".xml") else ".html"
        values = {"output_ext": extension, "collection": kind, "basename": stem}
        collection = self._collections.get(kind, {}) if kind == "posts" or folders[:1] == [f"_{kind}"] else {}
        pattern = string(matter.get("permalink")) or string(collection.get("permalink"))
        ending = (
            "/" if self._style.endswith("/") else extension if self._style.endswith(":output_ext") else ""
        )
        if kind == "pages" and not (folders[:1] == ["_pages"] and kind in self._collections):
            values["path"] = "/".join(folders)
            is_index = stem == "index" or (stem.lower() == "readme" and own is None)
            patterns = [pattern or ("/:path/" if is_index else f"/:path/:basename{ending or extension}")]
            patterns += ["/:path/:basename:output_ext"] if own is None else []
        else:
            post = _POST.fullmatch(stem)
            values |= self._values(folders, stem, post, matter)
            if kind == "posts":
                if not post:
                    return
                self._posts.add(stem, file)
                self._posts.add("/".join([*(each for each in folders if each != "_posts"), stem]), file)
            patterns = [pattern or (self._style if kind == "posts" else f"/:collection/:path{ending}")]
        for each in patterns:
            self._add_at(file, _STYLES.get(each, each), values, string(matter.get("date")))
        for address in strings(matter.get("redirect_from")):
            self.addresses.add(unquote(address))
        for address in self.homes[file] if "redirect_to" in matter else ():
            self.addresses.add(address)

    def _values(
        self, folders: list[str], stem: str, post: re.Match[str] | None, matter: dict[str, Any]
    ) -> dict[str, str]:
        slug = string(matter.get("slug")) or (post[2] if post else stem)
        given = [matter.get("category"), matter.get("categories")]
        categories = folders[: folders.index("_posts")] if "_posts" in folders else []
        categories += strings(given[0]) + (
            given[1].split() if isinstance(given[1], str) else strings(given[1])
        )
        values = date_in(string(matter.get("date"))) or date_in(stem)
        if values:
            values |= {"i_month": values["month"].lstrip("0"), "i_day": values["day"].lstrip("0")}
            values["short_year"] = values["year"][2:]
        return values | {
            "title": _slug(slug, r"._~!$&'()+,;=@"),
            "slug": _slug(slug).lower(),
            "name": _slug(stem).lower(),
            "path": "/".join([*folders[1:], stem]),
            "categories": "/".join(dict.fromkeys(each.lower() for each in categories)),
            "slugified_categories": "/".join(dict.fromkeys(_slug(each).lower() for each in categories)),
        }

    def _add_at(self, file: Path, pattern: str, values: dict[str, str], date: str) -> None:
        days = [values]
        if re.search(r"\d:\d\d", date) and "day" in values and re.search(r"[+-]\d\d:?\d\d$|Z$|UTC", date):
            days += _days_beside(values)  # the time zone of the build decides
        self.add_page(file)
        for each in days:
            address = re.sub("//+", "/", _TOKEN.sub(lambda token: each.get(token[1], _UNKNOWN), pattern))  # noqa: B023
            if _UNKNOWN in address:
                self._leave_pattern_open(address)
            else:
                self.add_page(file, unquote(address))
                if not address.endswith(("/", ".html")):
                    self.addresses.add(f"{address}.html", file)

    def spots(self, page: Path, form: Form, path: str) -> Iterator[Spot]:
        if form == "post_url":
            yield Entry(self._posts, path)
            yield Entry(self._posts, posixpath.basename(path))
        elif form == "link":
            yield from (joined(folder, path) for folder in (self.site.content, self._folder))
        else:
            yield from super().spots(page, form, path)
            if form == "url" and not path.startswith("/"):
                # GitHub Pages turns a link to a file into one to its page, and the file may be read on GitHub.
                yield joined(page.parent, path)


def _days_beside(values: dict[str, str]) -> list[dict[str, str]]:
    from datetime import date, timedelta

    try:
        day = date(*(int(values[key]) for key in ("year", "month", "day")))
        return [values | date_in(str(day + timedelta(step))) for step in (-1, 1)]
    except (ValueError, OverflowError):
        return []


ROUTES = Jekyll
