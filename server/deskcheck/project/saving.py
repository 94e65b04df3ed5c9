"""The one place where files are written: whole or not at all, and with nothing changed but the content."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from deskcheck.model import message_of, say
from deskcheck.project.causes import cause_of
from deskcheck.project.encodings import UnencodableError, encode
from deskcheck.project.files import Stored
from deskcheck.project.interrupts import interrupts_held

_PRIVATE, _AS_THE_UMASK_SAYS = 0o600, 0o666


class NotSavedError(Exception):
    """The file is as it was. The message names the cause, without the path."""


class _LeftInCopyError(NotSavedError):
    """The temporary file is all that holds the old content."""


def save(path: Path, read: Stored, text: str) -> None:
    """Replaces the text that was read, in the file's own encoding."""
    try:
        write_file(path, encode(text, read.encoding), old=encode(read.text, read.encoding))
    except UnencodableError as error:
        raise NotSavedError(message_of(error)) from None


def write_file(path: Path, data: bytes, *, old: bytes | None = None, is_new: bool = False) -> None:
    """Makes or replaces a file of the user's. It must still hold `old`, or with `is_new` must not exist."""
    try:
        with interrupts_held() as interrupts:
            if is_new or (old is None and not os.path.lexists(path)):
                _make(path, data, interrupts)
            elif path.is_symlink() and not path.exists():
                # Following it could make a file anywhere.
                raise NotSavedError(
                    say("it is a link that leads to no file", "リンク先のファイルがありません")
                )
            else:
                _replace(Path(os.path.realpath(path)), data, old, interrupts)
    except OSError as error:
        raise NotSavedError(cause_of(error)) from None


def write_cached(path: Path, data: bytes) -> None:
    """A file of the cache takes the place of whatever is there, and is private, as it may quote a manuscript."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with interrupts_held(), _beside(path, _PRIVATE) as temporary:
        temporary.write_bytes(data)
        os.replace(temporary, path)


def _make(path: Path, data: bytes, interrupts: Sequence[int]) -> None:
    with _beside(path, _AS_THE_UMASK_SAYS) as temporary:
        _write_over(temporary, data)
        _require_uninterrupted(interrupts)
        if os.path.lexists(path):
            raise NotSavedError(say("it already exists", "ファイルがすでにあります"))
        os.replace(temporary, path)


def _replace(path: Path, new: bytes, old: bytes | None, interrupts: Sequence[int]) -> None:
    status = path.stat()
    _require_writable(path, status)
    present = path.read_bytes()
    # It may just have been fixed under another of its names.
    if present == new:
        return
    with _beside(path, _PRIVATE) as temporary:
        _write_over(temporary, new)
        can_stand_in = status.st_nlink == 1 and _make_alike(temporary, path, status)
        if not can_stand_in:
            _write_over(temporary, present)
        _require_uninterrupted(interrupts)
        if path.read_bytes() != (present if old is None else old):
            raise NotSavedError(
                say("it changed while it was being checked", "検査中にファイルが変更されました")
            )
        if can_stand_in:
            os.replace(temporary, path)
        else:
            _overwrite(path, present, new, temporary)


def _require_writable(path: Path, status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise NotSavedError(say("it is not an ordinary file", "通常のファイルではありません"))
    # Renaming needs no leave to write to the file itself, and the superuser needs none at all.
    if not status.st_mode & 0o222 or not os.access(path, os.W_OK):
        raise NotSavedError(say("it is read-only", "読み取り専用です"))
    if not os.access(path.parent, os.W_OK):
        raise NotSavedError(say("its folder is read-only", "フォルダーが読み取り専用です"))


def _require_uninterrupted(interrupts: Sequence[int]) -> None:
    if interrupts:
        raise NotSavedError(say("writing was interrupted", "書き込みが中断されました"))


def _make_alike(copy: Path, path: Path, status: os.stat_result) -> bool:
    """Whether it has the file's owner, attributes and mode now. Python knows attributes only on Linux."""
    if not hasattr(os, "listxattr"):
        return False
    try:
        os.chown(copy, status.st_uid, status.st_gid)
        wanted, inherited = _attributes(path), _attributes(copy)
        for name in inherited.keys() - wanted.keys():
            os.removexattr(copy, name)
        for name, value in wanted.items() - inherited.items():
            os.setxattr(copy, name, value)
        os.chmod(copy, stat.S_IMODE(status.st_mode))
    except OSError:
        return False
    return True


def _attributes(path: Path) -> dict[str, bytes]:
    return {name: os.getxattr(path, name) for name in os.listxattr(path)}


def _overwrite(path: Path, old: bytes, new: bytes, copy: Path) -> None:
    """For a file that a rename would part from its links or attributes. The copy holds its old content."""
    try:
        _write_over(path, new)
    except BaseException:
        try:
            _write_over(path, old)
        except OSError:
            raise _LeftInCopyError(
                say(
                    f"writing failed, and its old content is in {copy.name} beside it",
                    f"書き込みに失敗しました。元の内容は、同じフォルダーの {copy.name} にあります",
                )
            ) from None
        raise


@contextmanager
def _beside(path: Path, mode: int) -> Iterator[Path]:
    """An empty file, which is gone afterwards."""
    temporary = path.with_name(f".deskcheck-{os.urandom(6).hex()}")
    os.close(os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode))
    is_needed = False
    try:
        yield temporary
    except _LeftInCopyError:
        is_needed = True
        raise
    finally:
        if not is_needed:
            temporary.unlink(missing_ok=True)


def _write_over(path: Path, data: bytes) -> None:
    """The file is cut last, so that it keeps its room on a full disk."""
    with open(path, "r+b") as stream:
        stream.write(data)
        stream.truncate()
        os.fsync(stream.fileno())
