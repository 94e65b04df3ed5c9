"""The disk with open buffers laid over it. Every look is remembered, so a keystroke touches no file."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deskcheck.formats.config import CONFIG
from deskcheck.formats.detect import format_of
from deskcheck.model import Format, Message, say
from deskcheck.project.casings import Casings
from deskcheck.project.causes import cause_of
from deskcheck.project.encodings import Encoding, UndecodableError, decode, decode_utf8
from deskcheck.project.spellings import as_stored
from deskcheck.records import record

if TYPE_CHECKING:
    from deskcheck.formats.markdown.notebook.file import Notebook
    from deskcheck.project.watching import Watched

MAX_FILE_BYTES = 64 * 2**20
# Of a database only the cited entries are parsed, and of a notebook no output, but all of a text is.
_MAX_TEXT_BYTES = 4 * 2**20
OUTSIDE = say(
    "it lies outside the folder that the server was started in", "サーバーを起動したフォルダーの外にあります"
)


class UnreadableError(Exception):
    """Its message names the cause, without the path."""


class Stamp(NamedTuple):
    mode: int
    size: int
    modified_ns: int
    changed_ns: int
    inode: int


@record(frozen=True)
class Stored:
    text: str
    encoding: Encoding


def normal(path: Path) -> Path:
    """The one spelling of a path under which it is known: absolute, without `..`; links are not followed."""
    name = os.path.abspath(path)
    return path if name == str(path) else Path(name)


class Files:
    def __init__(self) -> None:
        # Rises when any answer may have changed; `layout` only when it is more than the text of a buffer.
        self.revision = 0
        self.layout = 0
        # Files that a config names as more config, whatever their suffix.
        self.config_paths: set[Path] = set()
        # The setting `encoding` for a file. It is asked only about files that are neither config nor UTF-8.
        self.declared_encoding: Callable[[Path], str | None] = lambda path: None
        self._is_asking = False
        # The answer with which each such file was decoded.
        self._declared: dict[Path, str | None] = {}
        self._looked_at: Watched | None = None
        self._buffers: dict[Path, str] = {}
        self._tried: dict[Path, str] = {}
        self._formats: dict[Path, Format | None] = {}
        self._stamps: dict[Path, Stamp | None] = {}
        self._stored: dict[Path, Stored | str] = {}
        self._listings: dict[Path, tuple[str, ...]] = {}
        self._notebooks: dict[Path, Notebook] = {}
        self._casings = Casings(self.is_open)
        # The last run of edits to one buffer, with the revisions before and after it.
        self._typing: tuple[Path, int, int] | None = None

    def fresh(self) -> "Files":
        """Another that may read the same files, and has seen none."""
        return Files()

    def is_open(self, path: Path) -> bool:
        """Whether a path may be read. Unlike `refuses`, this does not count it as wanted."""
        return True

    def refuses(self, path: Path) -> bool:
        """Whether a path must not be opened or listed. Whoever does either without this object asks first."""
        return False

    def set_buffer(self, path: Path, text: str, language_id: str = "") -> None:
        if path not in self._buffers:
            self._formats[path] = format_of(path, language_id)
            self.layout += 1
        elif self.format(path) != "config":
            typed_in, since, until = self._typing or (None, 0, 0)
            goes_on = typed_in == path and until == self.revision
            self._typing = path, since if goes_on else self.revision, self.revision + 1
        self._buffers[path] = text
        self.revision += 1

    def only_typing_since(self, revision: int) -> Path | None:
        """The buffer whose text is all that has changed since then, if there is one."""
        typed_in, since, until = self._typing or (None, 0, 0)
        return typed_in if since <= revision and until == self.revision else None

    def drop_buffer(self, path: Path) -> None:
        self._buffers.pop(path, None)
        self._formats.pop(path, None)
        self.revision += 1
        self.layout += 1

    @contextmanager
    def trying_texts(self) -> Iterator[Callable[[Path, str], None]]:
        """Gives a function that lays a text over a file until the end. That opens no buffer, which has its costs."""
        before: dict[Path, str] = {}

        def try_text(path: Path, text: str) -> None:
            if path in self._buffers:
                before.setdefault(path, self._buffers[path])
                self.set_buffer(path, text)
            else:
                self._tried[path] = text
                self.revision += 1
                self.layout += 1

        try:
            yield try_text
        finally:
            for path, text in before.items():
                self.set_buffer(path, text)
            self.revision += bool(self._tried)
            self.layout += bool(self._tried)
            self._tried = {}

    @property
    def buffers(self) -> Iterable[Path]:
        return self._buffers.keys()

    def has_buffer(self, path: Path) -> bool:
        return path in self._buffers

    def format(self, path: Path) -> Format | None:
        return self._formats.get(path) or format_of(path) or (CONFIG if path in self.config_paths else None)

    def text(self, path: Path) -> str:
        buffer = self._buffers.get(path)
        if buffer is None:
            return self._tried[path] if self._tried and path in self._tried else self.stored(path).text
        if len(buffer) > _MAX_TEXT_BYTES and (refusal := self._refusal_of_size(path, len(buffer))):
            raise UnreadableError(refusal)
        return buffer

    def markup(self, path: Path) -> str:
        """What the file's reader is given: its text, or a notebook's joined cells."""
        notebook = self.notebook(path)
        return notebook.text if notebook else self.text(path)

    @property
    def has_notebooks(self) -> bool:
        return bool(self._notebooks)

    def notebook(self, path: Path) -> "Notebook | None":
        """None for any other file, and for a buffer that holds the joined cells. Raises UnreadableError."""
        if not ((format := self.format(path)) and format.is_notebook(path)):
            return None
        from deskcheck.formats.markdown.notebook.cells import is_joined
        from deskcheck.formats.markdown.notebook.file import Notebook
        from deskcheck.formats.markdown.notebook.parsing import BrokenNotebookError

        text, notebook = self.text(path), self._notebooks.get(path)
        if path in self._buffers and is_joined(text):
            return None
        if notebook is None or notebook.stored != text:
            try:
                notebook = self._notebooks[path] = Notebook(text)
            except BrokenNotebookError as error:
                raise UnreadableError(error.args[0]) from None
        if len(notebook.text) > _MAX_TEXT_BYTES:
            most = _MAX_TEXT_BYTES // 2**20
            raise UnreadableError(
                say(f"its cells hold more than {most} MB of text", f"セルの文章が {most} MB を超えています")
            )
        return notebook

    def stored(self, path: Path) -> Stored:
        """The file as it is on the disk."""
        if path in self._declared and not self._is_asking and self._ask(path) != self._declared.get(path):
            self._stored.pop(path, None)
        if path not in self._stored:
            self._stored[path] = self.load(path)
        stored = self._stored[path]
        if isinstance(stored, str):
            raise UnreadableError(stored)
        return stored

    def stamp(self, path: Path) -> Stamp | None:
        if path not in self._stamps:
            self._stamps[path] = self.look_at(path)
            self._looked_at = None
        return self._stamps[path]

    def exists(self, path: Path) -> bool:
        return path in self._buffers or self.stamp(path) is not None

    def is_file(self, path: Path) -> bool:
        return path in self._buffers or ((stamp := self.stamp(path)) is not None and stat.S_ISREG(stamp.mode))

    def is_folder(self, path: Path) -> bool:
        return (stamp := self.stamp(path)) is not None and stat.S_ISDIR(stamp.mode)

    def names_in(self, folder: Path) -> list[str]:
        if folder not in self._listings:
            self.stamp(folder)
            self._listings[folder] = self.list_folder(folder)
            self._looked_at = None
        unsaved = (path.name for path in self._buffers if path.parent == folder)
        return sorted({*self._listings[folder], *unsaved})

    def locate(self, path: Path) -> Path:
        """The file that a text names, whether or not the two agree on letter case and accents."""
        return self._casings.of(as_stored(normal(path), self.names_in))

    def looked_at(self) -> "Watched":
        """All that `refresh` looks at. It is the same object until there is more."""
        if self._looked_at is None:
            from deskcheck.project.watching import Watched

            self._looked_at = Watched(frozenset(self._stamps), frozenset(self._listings))
        return self._looked_at

    def refresh(self) -> bool:
        """Looks again at every path that was asked about, and tells whether anything changed."""
        changed = False
        for path, old in self._stamps.items():
            new = stamp_of(path)
            if new == old:
                continue
            self._stamps[path] = new
            self._stored.pop(path, None)
            listing = self._listings.pop(path, None)
            if old and new and stat.S_ISDIR(old.mode) and stat.S_ISDIR(new.mode):
                if listing is None:
                    continue
                self._listings[path] = listing_of(path)
                if self._listings[path] == listing:
                    continue
            changed = True
        if changed:
            self._casings.forget()
        self.revision += changed
        self.layout += changed
        return changed

    def forget(self) -> None:
        """Drops what was remembered of the disk, so that files no longer in use are not watched for ever."""
        self._stamps.clear()
        self._stored.clear()
        self._listings.clear()
        self._declared.clear()
        self._notebooks.clear()
        self._casings.forget()
        self._looked_at = None
        self.revision += 1
        self.layout += 1

    def _refusal_of_size(self, path: Path, size: int) -> Message | None:
        format = self.format(path)
        most = (
            MAX_FILE_BYTES
            if format and (not format.has_prose or format.is_notebook(path))
            else _MAX_TEXT_BYTES
        )
        if size <= most:
            return None
        return say(f"it is larger than {most // 2**20} MB", f"サイズが {most // 2**20} MB を超えています")

    def _ask(self, path: Path) -> str | None:
        # The answer comes from config files, which are read through this object too.
        if self._is_asking or self.format(path) == "config":
            return None
        self._is_asking = True
        try:
            declared = self.declared_encoding(path)
        finally:
            self._is_asking = False
        return None if path in self.config_paths else declared

    def _decode(self, path: Path, data: bytes) -> Stored:
        if certain := decode_utf8(data):
            self._declared.pop(path, None)
            return Stored(*certain)
        declared = self._declared[path] = self._ask(path)
        return Stored(*decode(data, declared))

    # The first look at a path goes through these four, so that the disk cache can note what was seen.

    def look_at(self, path: Path) -> Stamp | None:
        return stamp_of(path)

    def list_folder(self, folder: Path) -> tuple[str, ...]:
        return listing_of(folder)

    def read_bytes(self, path: Path) -> bytes:
        return path.read_bytes()

    def load(self, path: Path) -> Stored | str:
        if self.refuses(path):
            return OUTSIDE
        stamp = self.stamp(path)
        if stamp is None and os.path.islink(path):
            return say("it is a link that leads to no file", "リンクの先にファイルがありません")
        if stamp is None:
            return say("there is no such file", "ファイルがありません")
        if not stat.S_ISREG(stamp.mode):
            return (
                say("it is a folder", "フォルダーが指定されています")
                if stat.S_ISDIR(stamp.mode)
                else say("it is not a regular file", "通常のファイルではありません")
            )
        if refusal := self._refusal_of_size(path, stamp.size):
            return refusal
        try:
            return self._decode(path, self.read_bytes(path))
        except PermissionError:
            return say("permission denied", "読み取り権限がありません")
        except OSError as error:
            return cause_of(error)
        except UndecodableError as error:
            cause: Message = error.args[0]
            return cause


def stamp_of(path: Path) -> Stamp | None:
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return None
    return Stamp(found.st_mode, found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino)


def listing_of(folder: Path) -> tuple[str, ...]:
    try:
        return tuple(sorted(os.listdir(folder)))
    except (OSError, ValueError):
        return ()
