"""Replaces a file's content whole, or not at all."""

import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

from deskcheck.model import message_of, say
from deskcheck.project.causes import cause_of
from deskcheck.project.encodings import UnencodableError, encode
from deskcheck.project.files import Stored


class NotSavedError(Exception):
    """The file is as it was. The message names the cause, without the path."""


def save(path: Path, read: Stored, text: str) -> None:
    try:
        _replace(Path(os.path.realpath(path)), encode(read.text, read.encoding), encode(text, read.encoding))
    except UnencodableError as error:
        raise NotSavedError(message_of(error)) from None
    except OSError as error:
        raise NotSavedError(cause_of(error)) from None


def save_own(path: Path, text: str) -> None:
    """Makes or replaces a file of deskcheck's own. A link is not followed: it could lead out of the project."""
    temporary = path.with_name(f".deskcheck-{os.urandom(6).hex()}")
    try:
        with open(temporary, "xb") as stream:
            stream.write(text.encode("utf-8", "backslashreplace"))
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(temporary, path)
    except OSError as error:
        raise NotSavedError(cause_of(error)) from None
    finally:
        with suppress(OSError):
            os.unlink(temporary)


def _replace(path: Path, old: bytes, new: bytes) -> None:
    status = path.stat()
    # Renaming needs no leave to write to the file itself, and the superuser needs none at all.
    if not status.st_mode & 0o222 or not os.access(path, os.W_OK):
        raise NotSavedError(say("it is read-only", "読み取り専用です"))
    if not os.access(path.parent, os.W_OK):
        raise NotSavedError(say("its folder is read-only", "フォルダーが読み取り専用です"))
    if status.st_nlink > 1:
        _overwrite(path, old, new)
        return
    temporary = _written_beside(path, new)
    try:
        if hasattr(os, "chown"):
            with suppress(OSError):
                os.chown(temporary, status.st_uid, status.st_gid)
        os.chmod(temporary, stat.S_IMODE(status.st_mode))
        _require_unchanged(path, old)
        os.replace(temporary, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(temporary)


def _overwrite(path: Path, old: bytes, new: bytes) -> None:
    """A rename would part the file from its hard links. A copy stands by until the new content is whole."""
    # It may just have been fixed under another of its names.
    if path.read_bytes() == new:
        return
    _require_unchanged(path, old)
    copy = _written_beside(path, old)
    try:
        _write_over(path, new)
    except BaseException:
        try:
            _write_over(path, old)
        except OSError:
            raise NotSavedError(
                say(
                    f"writing failed, and its old content is in {copy.name} beside it",
                    f"書き込みに失敗しました。元の内容は、同じフォルダーの {copy.name} にあります",
                )
            ) from None
        copy.unlink()
        raise
    copy.unlink()


def _written_beside(path: Path, data: bytes) -> Path:
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".deskcheck-")
    os.close(descriptor)
    try:
        _write_over(Path(name), data)
    except BaseException:
        os.unlink(name)
        raise
    return Path(name)


def _write_over(path: Path, data: bytes) -> None:
    """The file is cut last, so that it keeps its room on a full disk."""
    with open(path, "r+b") as stream:
        stream.write(data)
        stream.truncate()
        os.fsync(stream.fileno())


def _require_unchanged(path: Path, old: bytes) -> None:
    if path.read_bytes() != old:
        raise NotSavedError(say("it changed while it was being checked", "検査中にファイルが変更されました"))
