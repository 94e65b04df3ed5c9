"""The site or book that a page belongs to, known by its generator's config file."""

from pathlib import Path
from typing import Literal, NamedTuple

from deskcheck.model import Disk, LazyPattern, Manuscript, word_set
from deskcheck_rules.common.paths import resolved

Generator = Literal["hugo", "jekyll", "mkdocs", "docusaurus", "mdbook", "quarto", "bookdown"]

PAGE_SUFFIXES = (".md", ".markdown", ".mdx", ".qmd", ".rmd")
# Other programs have files of these names too.
_HUGO_OTHERWISE = (
    *(f"config.{suffix}" for suffix in ("toml", "yaml", "yml", "json")),
    *(
        f"config/_default/{stem}.{suffix}"
        for stem in ("hugo", "config")
        for suffix in ("toml", "yaml", "yml", "json")
    ),
)
_CONFIGS: dict[str, Generator] = {
    "hugo.toml": "hugo",
    "hugo.yaml": "hugo",
    "hugo.yml": "hugo",
    "hugo.json": "hugo",
    **dict.fromkeys(_HUGO_OTHERWISE, "hugo"),
    "mkdocs.yml": "mkdocs",
    "mkdocs.yaml": "mkdocs",
    "docusaurus.config.js": "docusaurus",
    "docusaurus.config.ts": "docusaurus",
    "docusaurus.config.mjs": "docusaurus",
    "docusaurus.config.cjs": "docusaurus",
    "docusaurus.config.mts": "docusaurus",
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
_HUGO_SETTING = LazyPattern(
    r"(?im)^[ \t]*+\"?(?:baseurl|languagecode|contentdir|defaultcontentlanguage|theme)\"?[ \t]*+[:=]"
)
_ZOLA_SETTING = LazyPattern(r"(?m)^base_url[ \t]*+=")
_HEXO_OR_JUPYTER_BOOK = LazyPattern(
    r"(?m)^(?:source_dir|public_dir|new_post_name|skip_render|execute|sphinx|launch_buttons|only_build_toc_files):"
)
_DOCS_BESIDE = LazyPattern(r"""\bpath:\s*+["'`]\.\./([\w-]++)/?["'`]""")
_NO_PAGES = word_set("node_modules vendor build dist target venv renv _site _build _book _freeze")
_DEEPEST = 12


class Site(NamedTuple):
    generator: Generator
    config: Path
    # The folder of its pages.
    content: Path

    @property
    def folder(self) -> Path:
        """Where the generator is run."""
        return self.config.parents[2 if self.config.parent.name == "_default" else 0]


def site_of(page: Manuscript) -> Site | None:
    return page.shared(_site_holding, page.root.parent) if page.format.stands_alone else None


def pages_of(disk: Disk, site: Site) -> tuple[Path, ...]:
    """Call it through `shared`."""
    pages: list[Path] = []
    folders = [site.content]
    # In a folder that holds only pages, `build` is a topic like any other.
    no_pages = _NO_PAGES if site.content == site.folder else ("node_modules",)
    suffixes = (*PAGE_SUFFIXES, ".ipynb") if site.generator in ("mkdocs", "quarto") else PAGE_SUFFIXES
    for folder in folders:
        for name in disk.names_in(folder):
            if name.lower().endswith(suffixes):
                pages.append(folder / name)
            elif name[0] != "." and name not in no_pages and disk.is_folder(folder / name):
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
        if generator == "docusaurus" and disk.exists(config := folder / "website" / name):
            sites += [
                Site(generator, config, folder / docs) for docs in _DOCS_BESIDE.findall(disk.text_of(config))
            ]
        if folder.name == "_default" or not disk.exists(folder / name):
            continue
        text = disk.text_of(folder / name)
        key, default = _CONTENT.get(generator, ("", "."))
        content = dict(_SETTING.findall(text)).get(key, default)
        if generator == "hugo" and content.startswith("content/"):
            content = "content"  # the other languages lie beside it
        site = Site(generator, folder / name, resolved(folder, content))
        if not _is_anothers(disk, site, name, text):
            sites.append(site)
    return tuple(sites)


def _is_anothers(disk: Disk, site: Site, name: str, text: str) -> bool:
    if site.generator == "jekyll":
        return bool(_HEXO_OR_JUPYTER_BOOK.search(text)) or disk.exists(site.folder / "_toc.yml")
    return name in _HUGO_OTHERWISE and (not _HUGO_SETTING.search(text) or bool(_ZOLA_SETTING.search(text)))
