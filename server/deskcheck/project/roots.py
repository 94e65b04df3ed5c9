"""Which files could be the root of a LaTeX part, best first."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from deskcheck.formats.latex import LATEX
from deskcheck.formats.unread import unread_format
from deskcheck.language.patterns import LazyPattern
from deskcheck.project.files import Files, UnreadableError
from deskcheck.project.woven import is_woven, source_of

_MAGIC_ROOT = LazyPattern(
    r"^[ \t]*%+\s*(?:!\s*(?:TeX|Rnw)\s+root\s*=|TeX-master:)[ \t]*\"?([^\r\n\"]+)", re.I | re.M
)
_CLASS = LazyPattern(r"\\document(?:class|style)\s*(?:\[([^\]]{0,2000})\])?\s*\{([^{}]*)\}")
# On a line of markup: a sentence may mention these.
_OPENER = LazyPattern(r"(?:^|\r)[ \t]*+(?=\\)[^%\r\n]*?\\(?:document(?:class|style)|begin\{document\})", re.M)
INCLUDES = LazyPattern(r"\\(?:input|include|subfile|(?:sub)?import|jobname|SweaveInput)|child")
_PART_CLASSES = ("subfiles", "standalone")
_MAGIC_REACH = 2000
_FOLDERS_ABOVE = 4
_FOLDERS_AROUND = 2
_MAX_SIBLING_FOLDERS = 30
_MAX_CANDIDATES = 50
_PROJECT_MARKS = (".git", ".hg", "deskcheck.toml")
_MAIN_NAME = LazyPattern(r"(?i)main|thesis|root|master|book|dissertation")
_USUAL_NAMES = ("main", "paper", "thesis", "root", "master")


def named_roots(files: Files, path: Path) -> list[Path]:
    """The roots that a file names itself, outermost first: `% !TEX root`, or the subfiles class's option."""
    chain = [path]
    while name := _named_root(_text(files, chain[-1])):
        root = chain[-1].parent / name.strip()
        root = root if root.suffix.lower() in LATEX.extensions else root.parent / f"{root.name}.tex"
        root = source_of(files, files.locate(root))
        if root in chain or not files.is_file(root):
            break
        chain.append(root)
    return chain[:0:-1]


def is_root(files: Files, path: Path) -> bool:
    return _is_root(_text(files, path))


def shows_latex(files: Files, path: Path) -> bool:
    """For a file whose name does not tell."""
    text = "" if unread_format(path) else _text(files, path)
    return bool(_named_root(text) or _OPENER.search(text))


def has_usual_name(path: Path) -> bool:
    return path.stem.lower() in _USUAL_NAMES


def roots_in(files: Files, folder: Path) -> list[Path]:
    """Those with a usual name first."""
    return [path for path in _latex_files(files, folder) if is_root(files, path)]


def possible_roots_near(files: Files, path: Path) -> list[Path]:
    """Above a part, then in the folders beside those. An open file may become a root with the next keystroke."""
    folders = folders_above(files, path)
    folders += folders_beside(files, folders[:])
    near = dict.fromkeys(file for folder in folders for file in _latex_files(files, folder))
    return [file for file in near if files.has_buffer(file) or is_root(files, file)]


def candidate_roots(files: Files, path: Path, near: list[Path]) -> Iterator[Path]:
    """Those of the roots near a part that might include it."""
    texts = ((root, _text(files, root)) for root in near if root != path)
    return islice(
        (root for root, text in texts if path.stem in text or INCLUDES.search(text)), _MAX_CANDIDATES
    )


def signs_in(files: Files, path: Path) -> tuple[bool, str | None]:
    """Whether a file is a root, and the root that it names."""
    text = _text(files, path)
    return _is_root(text), _named_root(text)


def main_files_around(files: Files, path: Path) -> list[Path]:
    """By their names alone."""
    folders = folders_above(files, path)[: _FOLDERS_AROUND + 1]
    return [
        file for folder in folders for file in _latex_files(files, folder) if _MAIN_NAME.search(file.stem)
    ]


def gathering_roots(files: Files, path: Path, mains: list[Path]) -> list[Path]:
    """The main files that include a document with a preamble of its own, as docmute and standalone allow."""
    including = LazyPattern(
        rf"^[^%\n]*\\(?:input|include)\{{(?:[^{{}}]*/)?{re.escape(path.stem)}(?:\.tex)?\}}", re.M
    )
    texts = {file: _text(files, file) for file in mains if file != path}
    return [
        file
        for file, text in texts.items()
        if path.stem in text and including.search(text) and _is_root(text)
    ]


def possible_roots_around(files: Files, path: Path) -> list[Path]:
    """The roots of the project in which a file seems to lie, and the open files that may become one."""
    folders = folders_above(files, path)[: _FOLDERS_AROUND + 1]
    others = (file for folder in folders for file in _latex_files(files, folder) if file != path)
    return [file for file in others if files.has_buffer(file) or is_root(files, file)][:_MAX_CANDIDATES]


def folders_above(files: Files, path: Path) -> list[Path]:
    """Where a part's root is looked for, the nearest first."""
    folders = []
    for folder in path.parents[: _FOLDERS_ABOVE + 1]:
        folders.append(folder)
        if any(files.exists(folder / mark) for mark in _PROJECT_MARKS):
            break
    return folders


def folders_beside(files: Files, folders: list[Path]) -> Iterator[Path]:
    for folder in folders[:3]:
        names = [name for name in files.names_in(folder) if "." not in name]
        if len(names) <= _MAX_SIBLING_FOLDERS:
            yield from (f for name in names if (f := folder / name) not in folders and files.is_folder(f))


def _latex_files(files: Files, folder: Path) -> list[Path]:
    names = dict.fromkeys(name for name in files.names_in(folder) if name.lower().endswith(LATEX.extensions))
    paths = [path for name in names if not is_woven(path := folder / name, names)]
    return sorted(paths, key=lambda path: not has_usual_name(path))


def _text(files: Files, path: Path) -> str:
    try:
        return files.text(path)
    except UnreadableError:
        return ""


def _named_root(text: str) -> str | None:
    # Emacs keeps TeX-master among the local variables at the end.
    variables = text.rfind("Local Variables:", -_MAGIC_REACH)
    magic = _MAGIC_ROOT.search(text, 0, _MAGIC_REACH)
    if magic := magic or (_MAGIC_ROOT.search(text, variables) if variables >= 0 else None):
        return magic[1]
    declared = _CLASS.search(text, 0, _MAGIC_REACH)
    return declared[1] if declared and declared[2] == "subfiles" else None


def _is_root(text: str) -> bool:
    for opener in ("\\documentclass", "\\documentstyle", "\\begin{document}"):
        start = text.find(opener)
        while start >= 0:
            before = text[max(start - 200, 0) : start].replace("\r", "\n").rpartition("\n")[2]
            if "%" not in before and "\\verb" not in before and not _in_verbatim(text, start):
                declared = _CLASS.match(text, start)
                return not (declared and declared[2] in _PART_CLASSES)
            start = text.find(opener, start + 1)
    return False


def _in_verbatim(text: str, offset: int) -> bool:
    """A part that shows a LaTeX document as an example is still a part."""
    opened = text.rfind("\\begin{", max(offset - 2000, 0), offset)
    name = text[opened + 7 : opened + 40].partition("}")[0] if opened >= 0 else ""
    is_code = name.lower().startswith(("verbatim", "lstlisting", "minted"))
    return is_code and text.find(f"\\end{{{name}}}", opened, offset) < 0
