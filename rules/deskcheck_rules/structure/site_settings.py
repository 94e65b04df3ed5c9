"""Which generator builds a page, and what its settings add to the files that can be seen."""

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import islice
from pathlib import Path

from deskcheck.model import CannotCheck, Disk, LazyPattern, Manuscript, say
from deskcheck_rules.structure.markup import PANDOC_SUFFIXES

_MKDOCS = ("mkdocs.yml", "mkdocs.yaml", "zensical.toml")
_DOCUSAURUS = tuple(
    f"{folder}docusaurus.config.{suffix}" for folder in ("", "website/") for suffix in ("js", "ts", "mjs")
)
_CONFIGS = {
    "mkdocs": _MKDOCS,
    "jekyll": ("_config.yml", "_config.yaml"),
    "vault": (".obsidian", "logseq/config.edn", ".foam", "dendron.yml", ".zk"),
    # A label is valid in every file of the project.
    "shared labels": ("conf.py", "myst.yml", "_toc.yml", "_quarto.yml", "_bookdown.yml"),
    # Front matter or settings may give a page any address.
    "free routes": (
        *("hugo.toml", "hugo.yaml", "hugo.yml", "hugo.json", "config.toml", "config/_default", "archetypes"),
        *("_config.yml", "_config.yaml", "astro.config.mjs", "astro.config.ts", *_DOCUSAURUS),
        *(".eleventy.js", "eleventy.config.js", "gatsby-config.js", "next.config.js", "next.config.mjs"),
        *("next.config.ts", "nuxt.config.ts", "svelte.config.js", "pelicanconf.py", "mint.json", "docs.json"),
    ),
    "settings": (*_MKDOCS, "_quarto.yml", "_output.yml", "book.toml", "_config.yml"),
    "docsify": ("_sidebar.md", "_coverpage.md", "_navbar.md"),
    # GitBook, HonKit, Pelican, Middleman, Doxygen and Hatena Blog.
    "own parser": (
        *(".gitbook", ".gitbook.yaml", ".gitbook.yml", "book.json", "book.js", ".bookignore"),
        *("pelicanconf.py", "config.rb", "Doxyfile", "blogsync.yaml"),
    ),
    # These route in the browser or by a script. An `index.html` loads such a one as Docute.
    "scripted": (".vuepress", ".vitepress", "index.html"),
    "vitepress": (".vuepress", ".vitepress"),
    "gems": ("Gemfile",),
    "packages": ("package.json",),
}
# A setting that adds files to every page, with its value.
_ADDING = LazyPattern(
    r"(?m)^[ \t-]{0,40}+[\w-]*?(?:append|prepend|epilog|prolog|(?:before|after)[-_]body)[\w-]*+[ \t]*+[:=]"
    r"(\s*+\[[^\]]*+\]|.*+(?:\n[ \t]*+(?:- [^:\n]*+|#.*+|\r?)$)*+)"
)
_FILE_NAME = LazyPattern(r"[\w./-]++(?<=[^.])")
_DEFINED = LazyPattern(r"(?m)^ {0,3}\[([^\[\]\n]++)\]:")
_SUBMODULE = LazyPattern(r"(?m)^\s*+path = (\S++)")
_DEEPEST = 8
_BUILD_SCRIPTS = ("Makefile", "build.sh", "site.hs", "package.yaml")
_PANDOC = LazyPattern(r"\b(?:pandoc|[Hh]akyll)\b")
_COMMENT = LazyPattern(r"(?s)<!--.*?-->")
_TOP_FILES = (".git", ".github", ".gitignore", "LICENSE", "LICENSE.md")


def labels_defined_in(text: str) -> set[str]:
    """Of links, and of footnotes with their caret."""
    return {" ".join(label.split()).casefold() for label in _DEFINED.findall(text)}


def _folders_from(disk: Disk, own: Path) -> tuple[Path, ...]:
    found = []
    for folder in islice((own, *own.parents), _DEEPEST):
        found.append(folder)
        if disk.exists(folder / ".git"):
            break
    return tuple(found)


def _first_in(disk: Disk, folder: Path, names: tuple[str, ...]) -> Path | None:
    return next(filter(disk.exists, (folder / name for name in names)), None)


class SiteSettings:
    """For the length of one judgement."""

    def __init__(self, page: Manuscript) -> None:
        self._page = page
        self._configs: dict[str, Path | None] = {}

    @cached_property
    def _ancestors(self) -> tuple[Path, ...]:
        return self._page.shared(_folders_from, self._page.root.parent)

    def config_of(self, generator: str) -> Path | None:
        if generator not in self._configs:
            configs = (self._page.shared(_first_in, each, _CONFIGS[generator]) for each in self._ancestors)
            self._configs[generator] = next(filter(None, configs), None)
        return self._configs[generator]

    def uses(self, generator: str) -> bool:
        return self.config_of(generator) is not None

    @cached_property
    def home(self) -> Path | None:
        """The outermost folder with the settings of a generator that may add pages and serve files."""
        kinds = ("settings", "jekyll", "free routes", "shared labels", "docsify", "scripted")
        folders = [config.parent for config in map(self.config_of, kinds) if config]
        return min(folders, key=lambda folder: len(folder.parts), default=None)

    def mentions(self, generator: str, *words: str) -> bool:
        config = self.config_of(generator)
        return config is not None and any(word in self._page.text_of(config) for word in words)

    @property
    def is_pandoc(self) -> bool:
        return self._page.root.suffix.lower() in PANDOC_SUFFIXES

    @property
    def is_commonmark(self) -> bool:
        """Older parsers take as markup some things that CommonMark prints."""
        is_older = any(map(self.uses, ("mkdocs", "jekyll", "own parser")))
        is_older = is_older or self.mentions("gems", "redcarpet", "kramdown", "rdiscount", "maruku")
        return not (self.is_pandoc or is_older or self._runs_pandoc)

    @cached_property
    def _runs_pandoc(self) -> bool:
        return any(
            _PANDOC.search(self._page.text_of(folder / name))
            for folder in self._ancestors
            if folder.is_relative_to(self.top)
            for name in self._page.names_in(folder)
            if name in _BUILD_SCRIPTS or name.endswith(".cabal")
        )

    @cached_property
    def top(self) -> Path:
        """The project's folder. An exported copy has no `.git`, but has the files that stand beside it."""
        outermost_first = self._ancestors[::-1]
        marked = (f for f in outermost_first if self._page.shared(_first_in, f, _TOP_FILES))
        return next(marked, outermost_first[0])

    def is_in_project(self, folder: Path) -> bool:
        """False too where nothing marks the project's folder."""
        return folder.is_relative_to(self.top) and bool(self._page.shared(_first_in, self.top, _TOP_FILES))

    def require_built_page(self) -> None:
        if self._is_withdrawn():
            raise CannotCheck(
                say("the book's contents leave this page out", "このページは本の目次から外されています")
            )

    def _is_withdrawn(self) -> bool:
        page, path = self._page, self._page.root
        for book in (folder for folder in self._ancestors if folder.parent.name == "books"):  # Zenn
            _, listed, chapters = page.text_of(book / "config.yaml").partition("\nchapters:")
            names = {line.partition("#")[0].strip("-\"' \t") for line in chapters.splitlines()}
            if (
                listed
                and "[" not in chapters
                and any(names)
                and (book != path.parent or path.stem not in names)
            ):
                return True
        for folder in self._ancestors:
            if contents := page.text_of(folder / "SUMMARY.md").replace("(./", "("):
                link = f"({path.relative_to(folder).as_posix()})"
                return link in contents and link not in _COMMENT.sub("", contents)
        return False

    def adds_label(self, label: str) -> bool:
        """Whether a file that the build joins to this page defines it, or might."""
        return self._added_labels is None or label in self._added_labels

    @cached_property
    def _added_labels(self) -> set[str] | None:
        texts = list(self._added_texts())
        return None if None in texts else labels_defined_in("\n".join(filter(None, texts)))

    def _added_texts(self) -> Iterator[str | None]:
        """None for a file that cannot be found."""
        page = self._page
        if page.root.suffix.lower() == ".rmd" and page.exists(page.root.with_name("_bookdown.yml")):
            names = (name for name in page.names_in(page.root.parent) if name.lower().endswith(".rmd"))
            yield from (page.text_of(page.root.with_name(name)) for name in islice(names, 100))
        config = self.config_of("settings")
        for setting in _ADDING.finditer(page.text_of(config)) if config else ():
            for name in _FILE_NAME.findall(setting[1]):
                if config and name.endswith((".md", ".markdown", ".txt", ".qmd")):
                    places = (config.parent / folder / name for folder in ("", "docs", "src", "includes"))
                    file = next(filter(page.exists, places), None)
                    yield page.text_of(file) if file else None

    def is_left_out(self, place: Path) -> bool:
        """Whether Git ignores a path or keeps it in a submodule, so that only a full build has it."""
        for folder in filter(place.is_relative_to, self._ancestors):
            parts = place.relative_to(folder).parts
            prefixes = ["/".join(parts[: count + 1]) for count in range(len(parts))]
            own = os.path.relpath(self._page.root, folder).replace(os.sep, "/")
            for pattern in self._left_out_in(folder):
                names = prefixes if "/" in pattern else parts
                # A pattern that holds the page too says nothing about the target.
                if any(
                    fnmatchcase(name, pattern.lstrip("/")) and f"/{name}/" not in f"/{own}" for name in names
                ) and not fnmatchcase(own, pattern.lstrip("/")):
                    return True
        return False

    def _left_out_in(self, folder: Path) -> Iterator[str]:
        for line in self._page.text_of(folder / ".gitignore").splitlines():
            if line[:1] not in "#!":
                yield line.strip().removeprefix("**/").removesuffix("/*").rstrip("/")
        yield from (f"/{path}" for path in _SUBMODULE.findall(self._page.text_of(folder / ".gitmodules")))
