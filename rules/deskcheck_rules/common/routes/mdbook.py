"""mdBook makes a page of each chapter in `SUMMARY.md`, and copies the files that are not Markdown."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from deskcheck.model import Disk, LazyPattern
from deskcheck_rules.common.routes.settings import mapping, settings_in, string
from deskcheck_rules.common.routes.table import Entry, Form, Routes, Spot, joined, without_suffix

_CHAPTER = LazyPattern(r"(?s)<!--.*?-->|\]\(\s*+<?([^\n<>]+?\.md)[>#)\s]")


def _chapters(disk: Disk, contents: Path) -> tuple[str, ...]:
    return tuple(posixpath.normpath(unquote(way)) for way in _CHAPTER.findall(disk.text_of(contents)) if way)


class MdBook(Routes):
    label = "mdBook"

    def read(self, disk: Disk) -> None:
        settings, top = settings_in(disk, self.site.config), self.site.content
        html = mapping(mapping(settings.get("output")).get("html"))
        self.set_address(string(html.get("site-url")))
        self.templates = [joined(self.site.folder, string(html.get("theme")) or "theme")]
        chapters = disk.shared(_chapters, top / "SUMMARY.md")
        self._lists_all = bool(chapters) and not any(
            "summary" in name or "gen" in name for name in mapping(settings.get("preprocessor"))
        )
        self.serve(top)
        for name in ("", "print.html", "toc.html", *mapping(html.get("redirect"))):
            self.addresses.add(name.partition("#")[0])
        for way in chapters:
            folder, stem = posixpath.split(without_suffix(way))
            self.add_page(joined(top, way), f"{folder}/{'index' if stem.lower() == 'readme' else stem}.html")

    def spots(self, page: Path, form: Form, path: str) -> Iterator[Spot]:
        if not path.endswith(".md"):
            yield from super().spots(page, form, path)
            return
        file = joined(self.site.content if path.startswith("/") else page.parent, path)
        if file in self.homes or not self._lists_all or not file.is_relative_to(self.site.content):
            yield file
        yield from (Entry(self.addresses, each) for each in self.requested(page, form, f"{path[:-3]}.html"))

    def leaves_site(self, page: Path, form: Form, path: str) -> bool:
        # A book seldom says where it is served, and often has its other versions beside it.
        return (path.startswith("/") and not path.endswith(".md")) or super().leaves_site(page, form, path)


ROUTES = MdBook
