"""Which files are rendered together with a page: its book, or the document that includes it."""

from pathlib import Path
from typing import NamedTuple

from deskcheck.model import Disk, LazyPattern, Manuscript
from deskcheck_rules.common.paths import resolved
from deskcheck_rules.common.sites import Site, pages_of, site_of
from deskcheck_rules.quarto.metadata import metadata_in, parsed, strings

_QUARTO_CONFIG = LazyPattern(r"_quarto(?:-.+)?\.ya?ml(?:\.local)?")
_BOOKDOWN_INDEX = LazyPattern(
    r"""(?m)^(?:site|knit):[ \t"']*+bookdown::|^(?:output:)?[ \t]*+bookdown::(?:gitbook|bs4_book|\w++_book)"""
)
_NAMED_FILE = LazyPattern(r"(?i)(?<![\w.-])[\w.-]+\.(?:qmd|r?md)\b")
_FOLDERS_ABOVE = 2


class Project(NamedTuple):
    folder: Path
    is_quarto: bool
    # The files of settings for all its pages.
    configs: tuple[Path, ...] = ()
    # A book's, in order: those of every output, and those of some profile or format.
    chapters: tuple[Path, ...] = ()
    optional_chapters: tuple[Path, ...] = ()
    # knitr runs all the chapters as one document.
    is_merged: bool = False
    site: Site | None = None


def project_of(page: Manuscript) -> Project | None:
    site, suffix = site_of(page), page.root.suffix.lower()
    if site and site.generator == "quarto":
        return page.shared(_quarto_project, site)
    if suffix == ".qmd":
        return None
    if site and site.generator == "bookdown":
        return page.shared(_bookdown_project, site.config.parent)
    for folder in page.root.parents[: _FOLDERS_ABOVE + 1]:
        if page.shared(_has_bookdown_index, folder):
            return page.shared(_bookdown_project, folder)
    return None


def with_metadata_files(disk: Disk, configs: list[Path], top: Path) -> list[Path]:
    found = list(dict.fromkeys(configs))
    for config in found:
        for name in disk.shared(metadata_in, config).files:
            path = resolved(top, name[1:]) if name.startswith("/") else resolved(config.parent, name)
            if path not in found:
                found.append(path)
    return found


def _quarto_project(disk: Disk, site: Site) -> Project:
    folder = site.config.parent
    own = with_metadata_files(disk, [site.config], folder)
    names = sorted(filter(_QUARTO_CONFIG.fullmatch, disk.names_in(folder)))
    configs = with_metadata_files(disk, [site.config, *(folder / name for name in names)], folder)

    def chapters(files: list[Path]) -> dict[Path, None]:
        listed = (name for file in files for name in disk.shared(metadata_in, file).chapters)
        return dict.fromkeys(resolved(folder, name.lstrip("/")) for name in listed)

    sure = chapters(own)
    optional = tuple(path for path in chapters(configs) if path not in sure)
    return Project(folder, True, tuple(configs), tuple(sure), optional, site=site)


def _has_bookdown_index(disk: Disk, folder: Path) -> bool:
    index = next((folder / name for name in ("index.Rmd", "index.rmd") if disk.exists(folder / name)), None)
    if index is None:
        return False
    matter = disk.text_of(index).partition("\n---")[0]
    return bool(_BOOKDOWN_INDEX.search(matter)) or "bookdown::" in disk.text_of(folder / "_output.yml")


def _bookdown_project(disk: Disk, folder: Path) -> Project:
    config = parsed(disk.text_of(folder / "_bookdown.yml")) or {}
    names = sorted(disk.names_in(folder))
    index = [folder / name for name in names if name.lower() == "index.rmd"]
    listed, inner = config.get("rmd_files"), strings(config.get("rmd_subdir"))
    lists = [
        [resolved(folder, name) for name in strings(each)]
        for each in (listed.values() if isinstance(listed, dict) else [listed])
        if each and each != "null"
    ]
    found = [] if lists else [folder / name for name in names if name.lower().endswith(".rmd")]
    for name in inner:
        if name.lower() not in ("false", "no"):
            within = folder if name.lower() in ("true", "yes") else resolved(folder, name)
            pages = disk.shared(pages_of, Site("bookdown", folder / "_bookdown.yml", folder))
            found += sorted(path for path in pages if path.is_relative_to(within) and path.parent != folder)
    found = [path for path in found if not path.name.startswith("_")]
    merged = Path(next(iter(strings(config.get("book_filename"))), "_main")).stem
    every = dict.fromkeys(index + [path for each in lists for path in each] + found)
    # A build that failed leaves a copy of the whole book behind.
    chapters = [path for path in every if path.stem != merged or path not in found or path in index]
    # With folders beside a list, or a list for each format, an output may lack a chapter.
    optional = [path for path in chapters if not all(path in each or path in index for each in lists)]
    return Project(
        folder,
        False,
        (folder / "_output.yml",) if "_output.yml" in names else (),
        tuple(path for path in chapters if path not in optional),
        tuple(optional),
        is_merged=str(config.get("new_session", "no")).lower() in ("no", "false"),
    )


def pages_naming(page: Manuscript, project: Project | None) -> list[Path]:
    """The documents that have this page's file name in them, and so may include it."""
    if project and project.site:
        places: list[Site | Path] = [project.site]
    else:
        places = list(page.root.parents[: _FOLDERS_ABOVE + 1])
    found = [path for place in places for path in page.shared(_namings, place).get(page.root.name, ())]
    return [path for path in found if path != page.root]


def _namings(disk: Disk, place: Site | Path) -> dict[str, list[Path]]:
    if isinstance(place, Path):
        pages = [place / name for name in disk.names_in(place) if name.lower().endswith((".qmd", ".rmd"))]
    else:
        pages = list(disk.shared(pages_of, place))
    namings: dict[str, list[Path]] = {}
    for path in pages:
        for name in disk.shared(_files_named, path):
            namings.setdefault(name, []).append(path)
    return namings


def _files_named(disk: Disk, path: Path) -> frozenset[str]:
    text = disk.text_of(path)
    return frozenset(_NAMED_FILE.findall(text) if "include" in text or "child" in text else ())
