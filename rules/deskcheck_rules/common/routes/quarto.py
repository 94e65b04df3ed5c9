"""Quarto makes a page beside each source, and turns a link to the source into one to the page."""

import posixpath
from collections.abc import Iterator
from pathlib import Path

from deskcheck.model import Disk
from deskcheck_rules.common.routes.settings import (
    files_under,
    front_matter,
    mapping,
    settings_in,
    string,
    strings,
)
from deskcheck_rules.common.routes.table import Form, Routes, Spot, joined, without_suffix

_PAGES = (".qmd", ".md", ".rmd", ".ipynb")


class Quarto(Routes):
    label = "Quarto"

    def read(self, disk: Disk) -> None:
        settings, top = settings_in(disk, self.site.config), self.site.content
        project = mapping(settings.get("project"))
        self.set_address(string(mapping(settings.get("website") or settings.get("book")).get("site-url")))
        self.may_add_pages = "pre-render" in project or "quartodoc" in settings
        self.joins_anchors = "book" in settings
        self.serve(top)
        self.addresses.add("")
        self.made.append(r"site_libs/.*|.*_files/.*")
        for file, way in files_under(disk, top, _PAGES):
            if "/_" in f"/{way}":
                continue
            matter = disk.shared(front_matter, file, ("output-file", "aliases")) or {}
            folder, stem = posixpath.split(without_suffix(way))
            self.add_page(file, f"{folder}/{without_suffix(string(matter.get('output-file'))) or stem}.html")
            for suffix in ("pdf", "docx", "pptx", "epub", "xml", "ipynb", "md"):
                self.addresses.add(f"{folder}/{stem}.{suffix}")
            for alias in strings(matter.get("aliases")):
                self.addresses.add(alias if alias.startswith("/") else f"{folder}/{alias}")

    def spots(self, page: Path, form: Form, path: str) -> Iterator[Spot]:
        if path.lower().endswith(_PAGES):
            yield joined(self.site.content if path.startswith("/") else page.parent, path)
        yield from super().spots(page, form, path)
        if not path.startswith("/") and not joined(page.parent, path).is_relative_to(self.site.content):
            yield joined(page.parent, path)

    def may_rewrite(self, form: Form, path: str) -> bool:
        # In a book, a link may give a label alone.
        return "/" not in path and "." not in path


ROUTES = Quarto
