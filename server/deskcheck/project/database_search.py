"""Finds the .bib file that `\\bibliography` or `\\addbibresource` names."""

from os.path import relpath
from pathlib import Path
from typing import NamedTuple

from deskcheck.project.files import Files, normal
from deskcheck.project.search_paths import search_path

# Some projects are compiled from a folder above their root file.
_FOLDERS_ABOVE = 2


class FoundDatabase(NamedTuple):
    path: Path
    # What the command should say, if it has another letter case or counts from its own file's folder.
    right_name: str = ""


def find_database(files: Files, name: str, root: Path, naming: Path) -> FoundDatabase | None:
    # The reader leaves a star for \jobname, as for any macro that it cannot expand.
    name = root.stem if name in ("*", "*.bib") else name
    ending = "" if name.lower().endswith(".bib") else ".bib"

    def in_any(*folders: Path) -> Path | None:
        paths = (files.locate(each / (name + end)) for each in folders for end in (ending, ending.upper()))
        return next(filter(files.is_file, paths), None)

    home, above = root.parent, root.parent.parents[:_FOLDERS_ABOVE]
    if path := in_any(home) or in_any(*search_path(files, root, "BIBINPUTS")):
        return FoundDatabase(path)
    wanted = normal(home / (name + ending))
    for stored in files.names_in(wanted.parent):
        if stored.lower() == wanted.name.lower() and files.is_file(wanted.parent / stored):
            right = name[: name.rfind("/") + 1] + (stored[: -len(ending)] if ending else stored)
            return FoundDatabase(files.locate(wanted.parent / stored), right)
    if path := in_any(naming.parent):
        right = Path(relpath(naming.parent / name, home)).as_posix()
        return FoundDatabase(path, "" if in_any(*above) else right)
    return FoundDatabase(path) if (path := in_any(*above)) else None
