"""Changes a config file on the disk, or makes it."""

from collections.abc import Callable
from pathlib import Path

from deskcheck.model import ja, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.files import Files, UnreadableError
from deskcheck.project.saving import NotSavedError, save, write_file


def write_new(path: Path, text: str) -> None:
    try:
        write_file(path, text.encode(), is_new=True)
    except NotSavedError as error:
        raise DeskcheckError(
            say(f"cannot write {path.name}: {error}", f"{path.name} を書き出せません: {ja(error)}")
        ) from None


def save_config(files: Files, path: Path, change: Callable[[str], str]) -> None:
    """`DeskcheckError` names what prevents it."""
    files.refresh()
    try:
        if files.is_file(path):
            stored = files.stored(path)
            save(path, stored, change(stored.text))
        else:
            write_file(path, change("").encode("utf-8", "backslashreplace"))
    except (NotSavedError, UnreadableError, ValueError) as error:
        raise DeskcheckError(
            say(f"{path.name} was not changed: {error}", f"{path.name} は変更していません: {ja(error)}")
        ) from None
    files.refresh()
