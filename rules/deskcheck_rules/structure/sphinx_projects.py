"""What a Sphinx project's files say of it. `conf.py` is parsed, and never run."""

import os
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from deskcheck.model import Disk, LazyPattern, word_set
from deskcheck.model.rst_facts import normal_name

_DEEPEST = 12
_NO_PAGES = word_set("node_modules venv env _build build site-packages __pycache__")
_BUILD_FILES = (
    "conf.py", "Makefile", "make.bat", ".readthedocs.yaml", ".readthedocs.yml", "tox.ini", "noxfile.py", ".gitmodules",
)  # fmt: skip
# Of a page, anything that may be a label or a title will do: too many only make us silent.
_LABEL = LazyPattern(r"(?m)\.\.[ \t]++_`?([^\n`]{1,200}?)`?:(?=\s|$)|:(?:name|label):[ \t]++(.++)")
_TITLE = LazyPattern(r"(?m)^(.++)\n[ \t]*+([!-/:-@\[-`{-~])\2++[ \t\r]*+$")
_INCLUDE = LazyPattern(r"\.\.[ \t]++include ?::[ \t]++(\S++)")
_CITATION = LazyPattern(r"\.\.[ \t]++\[([\w.+:-]++)\]")
_AUTODOC = LazyPattern(r"\.\.[ \t]++auto\w++::")


class Page(NamedTuple):
    """What can be seen of a file without reading it as a document."""

    labels: frozenset[str]
    titles: frozenset[str]
    citations: frozenset[str]
    includes: tuple[str, ...]
    has_autodoc: bool


class Names(NamedTuple):
    labels: frozenset[str]
    titles: frozenset[str]
    citations: frozenset[str]
    # Some of the project's text comes from docstrings, or from a file that is not there.
    is_partial: bool


def root_above(disk: Disk, folder: Path) -> Path | None:
    """The nearest folder with a `conf.py` of Sphinx. Call this, and the others that take a disk, through `shared`."""
    for above in folders_up(disk, folder):
        if disk.exists(above / "conf.py") and _is_for_sphinx(disk, above):
            return above
    return None


def _is_for_sphinx(disk: Disk, folder: Path) -> bool:
    text = disk.text_of(folder / "conf.py")
    # Nikola has a file of that name too.
    return "BLOG_TITLE" not in text and (
        disk.exists(folder / "index.rst") or any(word in text for word in ("project", "extensions", "phinx"))
    )


def folders_up(disk: Disk, folder: Path) -> Iterator[Path]:
    """As far as the top of the repository."""
    for above in (folder, *folder.parents[:_DEEPEST]):
        yield above
        if disk.exists(above / ".git"):
            break


def resolved(written: str, page: Path, root: Path | None) -> Path:
    """Sphinx takes a leading slash for the project's folder."""
    base = root if root and written.startswith("/") else page.parent
    return Path(os.path.normpath(base / (written.lstrip("/") if root else written)))


def page_at(disk: Disk, path: Path) -> Page:
    text = disk.text_of(path)
    return Page(
        frozenset(normal_name((label or name).replace("\\", "")) for label, name in _LABEL.findall(text)),
        frozenset(letters_of(title) for title, _ in _TITLE.findall(text)),
        frozenset(map(str.lower, _CITATION.findall(text))),
        tuple(name for name in _INCLUDE.findall(text) if not name.startswith("<")),
        bool(_AUTODOC.search(text)),
    )


def letters_of(title: str) -> str:
    return "".join(filter(str.isalnum, title.lower()))


def pages_under(disk: Disk, root: Path) -> tuple[Path, ...]:
    pages: list[Path] = []
    folders = [root]
    for folder in folders:
        for name in disk.names_in(folder):
            if name.endswith((".rst", ".txt", ".inc", ".rest")):
                pages.append(folder / name)
            elif name[0] != "." and name not in _NO_PAGES and len(folder.parts) - len(root.parts) < _DEEPEST:
                folders += [folder / name] * disk.is_folder(folder / name)
    return tuple(pages)


def with_included(disk: Disk, pages: tuple[Path, ...], root: Path | None) -> dict[Path, bool]:
    """The pages and all that they include, each with whether another includes it."""
    found = dict.fromkeys(pages, False)
    # Sphinx looks for a nested include beside the page, and docutils beside the file that names it.
    waiting = [(path, path) for path in pages]
    for path, page in waiting:
        for written in disk.shared(page_at, path).includes:
            choices = [resolved(written, each, root) for each in (page, path)]
            file = next((each for each in choices if disk.exists(each)), choices[0])
            if file not in found:
                waiting.append((file, page))
            found[file] = True
    return found


def included_in(disk: Disk, root: Path) -> frozenset[Path]:
    files = with_included(disk, disk.shared(pages_under, root), root)
    return frozenset(path for path, is_included in files.items() if is_included)


def included_nearby(disk: Disk, folder: Path) -> frozenset[Path]:
    """For a file outside any project: what its neighbours, those above and the repository's manual include."""
    found: set[Path] = set()
    for above in folders_up(disk, folder):
        pages = tuple(above / name for name in disk.names_in(above) if name.endswith(".rst"))
        found.update(path for path, is_included in with_included(disk, pages, None).items() if is_included)
        for manual in (above / name / inner for name in ("doc", "docs") for inner in (".", "source")):
            if disk.exists(manual / "conf.py"):
                found |= disk.shared(included_in, manual)
    return frozenset(found)


def names_in_project(disk: Disk, root: Path) -> Names:
    paths = {*disk.shared(pages_under, root), *disk.shared(included_in, root)}
    pages = [disk.shared(page_at, path) for path in sorted(paths)]
    return Names(
        frozenset(name for page in pages for name in page.labels),
        frozenset(name for page in pages for name in page.titles),
        frozenset(name for page in pages for name in page.citations),
        any(page.has_autodoc for page in pages) or not all(map(disk.exists, disk.shared(included_in, root))),
    )


def may_be_built(disk: Disk, missing: Path, root: Path) -> bool:
    """Whether Git ignores a path, or the build's files name it, or it lies in an empty folder such as a submodule."""
    first = next(each for each in (missing, *missing.parents) if disk.exists(each.parent))
    folders = [*folders_up(disk, root)]
    if not disk.names_in(first.parent) or not missing.is_relative_to(folders[-1]):
        return True
    for folder in {*folders, *(each for each in first.parents if each.is_relative_to(folders[-1]))}:
        if any(first.stem in disk.text_of(folder / name) for name in _BUILD_FILES if first.stem != "index"):
            return True
        relative = missing.relative_to(folder) if missing.is_relative_to(folder) else Path(missing.name)
        names = {*relative.parts, relative.as_posix(), *(each.as_posix() for each in relative.parents[:-1])}
        for line in disk.text_of(folder / ".gitignore").splitlines():
            pattern = line.strip().removeprefix("**/").strip("/")
            if pattern and any(fnmatch(name, pattern) for name in names):
                return True
    return False
