"""The .tex files that Sweave and knitr make from a source beside them."""

from collections.abc import Container
from pathlib import Path

from deskcheck.project.files import Files

_SOURCE_SUFFIXES = (".Rnw", ".rnw", ".Snw")


def is_woven(path: Path, names_beside: Container[str]) -> bool:
    if path.suffix != ".tex":
        return False
    stem = path.stem.removesuffix("-concordance")
    return any(stem + suffix in names_beside for suffix in _SOURCE_SUFFIXES)


def source_of(files: Files, path: Path) -> Path:
    """What the author edits: the file's source, whether or not the file has been made yet, or else the file."""
    sources = (path.with_suffix(suffix) for suffix in _SOURCE_SUFFIXES if path.suffix == ".tex")
    return next(filter(files.is_file, sources), path)
