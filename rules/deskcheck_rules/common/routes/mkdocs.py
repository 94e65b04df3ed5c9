"""MkDocs turns a link to a file into one to its page, and leaves any other link to the browser."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from deskcheck.model import Disk, LazyPattern
from deskcheck_rules.common.routes.settings import (
    files_under,
    is_on,
    listed,
    mapping,
    settings_in,
    string,
    strings,
)
from deskcheck_rules.common.routes.table import Form, Routes, Spot, joined, without_suffix

_PAGES = (".md", ".markdown", ".ipynb")
_ADDS_PAGES = LazyPattern(
    r"gen-?files|monorepo|multirepo|auto-?api|api-auto|simple|doxy|typedoc|gallery|import"
)
_FINDS_BY_NAME = LazyPattern(r"autolinks|ezlinks|roamlinks|wikilinks|obsidian|alias")
_MAKES_PAGES = LazyPattern(r"\bFile(?:\.generated)?\(|copy(?:2|file|tree)?\(|\.write(?:_text)?\(")


def _by_name(value: Any) -> dict[str, Any]:
    """Plug-ins and extensions are a mapping, or a list of names and mappings."""
    found = (mapping(each) or {string(each): {}} for each in listed(value))
    return {name.removeprefix("material/"): mapping(own) for each in found for name, own in each.items()}


class MkDocs(Routes):
    label = "MkDocs"

    def read(self, disk: Disk) -> None:
        top = self.site.folder
        settings = settings_in(disk, self.site.config)
        if parent := string(settings.get("INHERIT")):
            self.may_add_pages = self.has_own_slugs = not disk.exists(joined(top, parent))
            inherited = settings_in(disk, joined(top, parent))
            for key in ("plugins", "markdown_extensions"):
                settings[key] = _by_name(inherited.get(key)) | _by_name(settings.get(key))
            settings = inherited | settings
        self.set_address(string(settings.get("site_url")))
        self._has_folders = is_on(settings.get("use_directory_urls"), default=True)
        extensions = _by_name(settings.get("markdown_extensions"))
        toc = extensions.get("toc") or extensions.get("markdown.extensions.toc") or {}
        self.has_own_slugs |= "slugify" in toc or "separator" in toc
        self.serve(self.site.content)
        if custom := string(mapping(settings.get("theme")).get("custom_dir")):
            self.templates = [joined(top, custom)]
            self.serve(joined(top, custom))
        self._read_plugins(_by_name(settings.get("plugins")))
        hooks = [disk.text_of(joined(top, name)) for name in strings(settings.get("hooks"))]
        self.may_add_pages |= any(map(_MAKES_PAGES.search, hooks))
        for file, way in files_under(disk, self.site.content, _PAGES):
            stem, _, language = without_suffix(way).rpartition(".")
            self.add_page(
                file, self._address(f"{language}/{stem}.md" if language in self.languages and stem else way)
            )
            if way.partition("/")[0] in self.languages:
                self.addresses.add(self._address(way.partition("/")[2]))

    def _read_plugins(self, plugins: dict[str, Any]) -> None:
        self.may_add_pages |= any(map(_ADDS_PAGES.search, plugins))
        self._finds_by_name = any(map(_FINDS_BY_NAME.search, plugins))
        languages = plugins.get("i18n", {}).get("languages")
        self.languages = {string(mapping(each).get("locale")) for each in listed(languages)} - {""}
        self.languages |= set(mapping(languages))
        for old in mapping(plugins.get("redirects", {}).get("redirect_maps")):
            self.addresses.add(self._address(old))
        if "blog" in plugins:
            blog = self.addresses.key(string(plugins["blog"].get("blog_dir")) or "blog")
            self.made.append(rf"{re.escape(f'{blog}/'.lstrip('/'))}(?!.*\.(?:md|png|jpg)$).*")

    def _address(self, way: str) -> str:
        folder, stem = posixpath.split(without_suffix(way))
        if stem in ("index", "README"):
            return f"{folder}/"
        return f"{folder}/{stem}/" if self._has_folders else f"{folder}/{stem}.html"

    def spots(self, page: Path, form: Form, path: str) -> Iterator[Spot]:
        path = path.replace(".md/", ".md") if path.endswith(".md/") else path
        file = joined(self.site.content if path.startswith("/") else page.parent, path)
        language = Path(page.stem).suffix
        if language[1:] in self.languages and file.suffix:
            yield file.with_suffix(language + file.suffix)
        yield from super().spots(page, form, path) if not path.endswith(_PAGES) else ()
        if posixpath.splitext(path)[1]:
            yield file
        if self.languages and file.suffix and file.is_relative_to(self.site.content):
            first, *rest = file.relative_to(self.site.content).parts
            for other in sorted(self.languages):
                yield file.with_suffix(f".{other}{file.suffix}")
                if first in self.languages:
                    yield self.site.content.joinpath(other, *rest)
        if self._finds_by_name:
            yield from self.by_file_name.get(file.name, []) + self.by_file_name.get(f"{file.name}.md", [])

    def may_rewrite(self, form: Form, path: str) -> bool:
        return self._finds_by_name and not path.endswith(_PAGES)


ROUTES = MkDocs
