"""The site or book that a page belongs to, known by its generator's config file."""

import os
from pathlib import Path
from typing import Literal, NamedTuple

from deskcheck.model import Disk, LazyPattern, Manuscript, word_set

Generator = Literal["hugo", "jekyll", "mkdocs", "docusaurus", "mdbook", "quarto", "bookdown"]

PAGE_SUFFIXES = (".md", ".markdown", ".mdx", ".qmd", ".rmd")
_CONFIGS: dict[str, Generator] = {
    "hugo.toml": "hugo",
    "hugo.yaml": "hugo",
    "hugo.yml": "hugo",
    "hugo.json": "hugo",
    "mkdocs.yml": "mkdocs",
    "mkdocs.yaml": "mkdocs",
    "docusaurus.config.js": "docusaurus",
    "docusaurus.config.ts": "docusaurus",
    "docusaurus.config.mjs": "docusaurus",
    "book.toml": "mdbook",
    "_quarto.yml": "quarto",
    "_quarto.yaml": "quarto",
    "_bookdown.yml": "bookdown",
    "_config.yml": "jekyll",
    "_config.yaml": "jekyll",
}
# The setting that names the folder of the pages, and its default.
_CONTENT: dict[Generator, tuple[str, str]] = {
    "hugo": ("contentDir", "content"),
    "mkdocs": ("docs_dir", "docs"),
    "mdbook": ("src", "src"),
    "jekyll": ("source", "."),
}
_SETTING = LazyPattern(r"(?m)^(\w++)[ \t]*+[:=][ \t]*+[\"']?([\w./-]++)")
_NO_PAGES = word_set("node_modules vendor build dist target venv renv _site _build _book _freeze")
_DEEPEST = 12


class Site(NamedTuple):
    generator: Generator
    config: Path
    # The folder of its pages.
    content: Path


def site_of(page: Manuscript) -> Site | None:
    return page.shared(_site_holding, page.root.parent) if page.format.stands_alone else None


def pages_of(disk: Disk, site: Site) -> tuple[Path, ...]:
    """Call it through `shared`."""
    pages: list[Path] = []
    folders = [site.content]
    for folder in folders:
        for name in disk.names_in(folder):
            if name.lower().endswith(PAGE_SUFFIXES):
                pages.append(folder / name)
            elif name[0] != "." and name not in _NO_PAGES and disk.is_folder(folder / name):
                is_near = len(folder.parts) - len(site.content.parts) < _DEEPEST
                if is_near and disk.shared(_site_holding, folder / name) == site:
                    folders.append(folder / name)
    return tuple(pages)


def _site_holding(disk: Disk, folder: Path) -> Site | None:
    for above in (folder, *folder.parents[:_DEEPEST]):
        for site in disk.shared(_sites_in, above):
            if folder.is_relative_to(site.content):
                return site
        if disk.exists(above / ".git"):
            break
    return None


def _sites_in(disk: Disk, folder: Path) -> tuple[Site, ...]:
    sites = []
    for name, generator in _CONFIGS.items():
        if disk.exists(folder / name):
            key, default = _CONTENT.get(generator, ("", "."))
            content = dict(_SETTING.findall(disk.text_of(folder / name))).get(key, default)
            sites.append(Site(generator, folder / name, Path(os.path.normpath(folder / content))))
    return tuple(sites)
