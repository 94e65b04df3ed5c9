"""Imports other tools' settings into the project whose deskcheck.toml is in a folder."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from deskcheck.api.config_saving import save_config, write_new
from deskcheck.config.finding import CONFIG_NAME
from deskcheck.config.importing import gather
from deskcheck.config.importing.haul import Left, Taken
from deskcheck.config.importing.writing import extending, imported_text
from deskcheck.model import say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.files import Files

IMPORTED_NAME = "deskcheck-imported.toml"


class Imported(NamedTuple):
    # None: there was nothing to take, and no file was written.
    path: str | None
    taken: Sequence[Taken]
    left: Sequence[Left]


def import_settings(folder: Path) -> Imported:
    haul = gather(folder)
    if not haul.taken:
        return Imported(None, (), list(dict.fromkeys(haul.left)))
    path = folder / IMPORTED_NAME
    is_new = _write(path, imported_text(haul))
    try:
        save_config(Files(), folder / CONFIG_NAME, lambda text: extending(text, IMPORTED_NAME))
    except DeskcheckError:
        if is_new:
            path.unlink()
        raise
    return Imported(IMPORTED_NAME, list(dict.fromkeys(haul.taken)), list(dict.fromkeys(haul.left)))


def _write(path: Path, text: str) -> bool:
    """False if the file says just this already."""
    if not os.path.lexists(path):
        write_new(path, text)
        return True
    if not path.is_file() or path.read_bytes().replace(b"\r\n", b"\n") != text.encode():
        raise DeskcheckError(
            say(
                f"{path.name} already exists and differs, so nothing was imported. "
                "Rename or delete it, then run `deskcheck init --import`",
                f"内容の異なる {path.name} がすでにあるため、取り込んでいません。"
                "名前を変えるか削除してから、`deskcheck init --import` を実行してください",
            )
        )
    return False
