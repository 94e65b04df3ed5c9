"""The paths by which Hugo's `ref` and `relref` find a page."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from deskcheck_rules.common.routes.hugo_pages import PAGES, Page
from deskcheck_rules.common.routes.table import Entry, Spot, Tree, without_suffix


class Refs:
    def __init__(self, languages: Iterable[str], default: str) -> None:
        self._languages, self._default = {*languages, default}, default
        self._trees: dict[str, Tree] = {}
        self._pages: dict[Path, list[Page]] = {}

    def add(self, page: Page) -> None:
        self._pages.setdefault(page.file, []).append(page)
        self._tree(page.language).add(page.path.replace(" ", "-"), page.file)

    def add_list(self, language: str, path: str) -> None:
        if not self._tree(language).get(path):
            self._tree(language).add(path)

    def spots(self, file: Path, path: str) -> Iterator[Spot]:
        path = path.replace(" ", "-").rstrip("/") or "/"
        path = without_suffix(path) if path.lower().endswith(PAGES) else path
        if path.rpartition(".")[2].lower() in self._languages and "." in path:
            path = without_suffix(path)
        path = re.sub(r"(?:^|(?<=/))_?index$", "", path)
        pages = self._pages.get(file, [Page(file, self._default, "", "page")])
        for language in dict.fromkeys((*(page.language for page in pages), self._default)):
            tree = self._tree(language)
            for page in () if path.startswith("/") else pages:
                own = page.path.replace(" ", "-")
                if page.kind != "page":
                    yield Entry(tree, f"{own}/{path}")
                if page.kind != "_index":
                    yield Entry(tree, f"{posixpath.dirname(own)}/{path}")
            yield Entry(tree, path)
            if "/" not in (name := path.strip("/")):
                yield from (Entry(tree, key) for key in tree.by_last_name.get(name.lower(), ())[:2])
                yield Entry(self._last_names(language), name)

    def named_like(self, file: Path, path: str) -> Sequence[str]:
        """The paths in the file's language that end in the same name."""
        tree = self._tree(self._pages[file][0].language if file in self._pages else self._default)
        return tree.by_last_name.get(tree.key(path).rpartition("/")[2], ())

    def _tree(self, language: str) -> Tree:
        return self._trees.setdefault(language, Tree(folds_case=True))

    def _last_names(self, language: str) -> Tree:
        """A name alone finds its page in any folder."""
        if (key := f"{language}/") not in self._trees:
            for name in self._tree(language).by_last_name:
                self._tree(key).add(name)
        return self._tree(key)
