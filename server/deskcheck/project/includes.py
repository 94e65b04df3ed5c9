"""Finds the file that an include names."""

from itertools import product
from pathlib import Path
from typing import NamedTuple

from deskcheck.formats.latex.state import Include, Phase
from deskcheck.project.files import Files
from deskcheck.project.woven import source_of

# Some projects are compiled from a folder above their root file.
_FOLDERS_ABOVE = 2


class Resolved(NamedTuple):
    path: Path
    # The folder against which that file's own includes are tried first.
    base: Path


def _is_import(include: Include) -> bool:
    return "import" in include.command or include.command.endswith("from")


def searched_folders(
    include: Include, root: Path, including: Resolved, texinputs: tuple[Path, ...]
) -> tuple[Path, ...]:
    bases = [including.base, root.parent]
    if _is_import(include) and not include.command.startswith("sub"):
        bases.reverse()
    bases += [*texinputs, *(root.parent / each for each in include.input_path)]
    # TeX looks in none of these, but a file there was surely meant.
    bases.append(including.path.parent)
    if include.context.phase is not Phase.PACKAGE:
        bases += root.parent.parents[:_FOLDERS_ABOVE]
    return tuple(dict.fromkeys(bases))


def resolve(files: Files, include: Include, including: Resolved, bases: tuple[Path, ...]) -> Resolved | None:
    if "*" in include.name + include.folder:
        return None
    names = [include.name]
    if not include.name.lower().endswith((".tex", ".sty", ".cls")):
        names = [include.name + ".tex", include.name, include.name + ".TEX"]
    # TeX Live tries other letter cases last.
    cases = (False,) if include.context.phase is Phase.PACKAGE else (False, True)
    for any_case, base, name in product(cases, bases, names):
        path = files.locate(base / include.folder / name)
        path = _in_other_case(files, path) if any_case else path
        if include.context.phase is not Phase.PACKAGE:
            path = source_of(files, path)
        if not files.is_file(path):
            continue
        if _is_import(include):
            return Resolved(path, files.locate(base / include.folder))
        return Resolved(path, path.parent if include.command.startswith("subfile") else including.base)
    return None


def _in_other_case(files: Files, path: Path) -> Path:
    wanted = path.name.lower()
    return next(
        (path.with_name(name) for name in files.names_in(path.parent) if name.lower() == wanted), path
    )


def names_other_than_file(files: Files, include: Include, folders: tuple[Path, ...]) -> bool:
    """Whether an include that was not resolved names a folder or a device."""
    name = include.name if Path(include.name).suffix else include.name + ".tex"
    return any(files.exists(files.locate(base / include.folder / name)) for base in folders)
