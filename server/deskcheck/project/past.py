"""The disk as it was before a change: a commit's tree, laid over whatever git does not keep."""

import hashlib
import os
import stat
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from deskcheck.formats.detect import format_of
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.files import MAX_FILE_BYTES, Files, Stamp, listing_of, stamp_of
from deskcheck.project.history import Repository, Revision

_MOST_LINKS = 40
_FOLDER = Stamp(stat.S_IFDIR, 0, 0, 0, 0)
_FILE = Stamp(stat.S_IFREG, 1, 0, 0, 0)


class Base(NamedTuple):
    """What a change started from, in a form that can go to another process."""

    top: Path
    commit: str
    # Real paths. Whoever names an ignored file wants it checked, so it counts as new.
    named: tuple[Path, ...] = ()


class PastFiles(Files):
    def __init__(self, base: Base) -> None:
        super().__init__()
        self.base = base
        self._files: dict[Path, Revision] = {}
        self._links: dict[Path, Revision] = {}
        self._folders: defaultdict[Path, set[str]] = defaultdict(set)
        # No change can bring what git ignores or has not checked out, so these are as on the disk.
        self._unkept: set[Path] = set()
        # The files that are in the working tree and that git does not ignore.
        self._today: set[Path] = set()
        self._resolved: dict[Path, tuple[Path, bool]] = {}
        self._is_same: dict[Path, bool] = {}
        # Submodules whose old commit is not at hand. They count as unchanged.
        self.unfetched: list[Path] = []
        # The engine takes any error for a fault of one file, so this one is kept to be raised again.
        self.failure: DeskcheckError | None = None
        self._take_in(Revision(Repository(base.top), base.commit))

    def fresh(self) -> "PastFiles":
        return PastFiles(self.base)

    def is_kept(self, path: Path) -> bool:
        """Whether the commit has this file."""
        return self._resolve(path)[0] in self._files

    def is_unchanged(self, path: Path) -> bool:
        """Whether the disk has the same there, but for line ends that git converts."""
        real, is_unkept = self._resolve(path)
        if real not in self._files:
            return is_unkept or (real in self._folders) == os.path.exists(path)
        if path not in self._is_same:
            self._is_same[path] = _holds(path, self._files[real].files[real])
        return self._is_same[path]

    def documents(self) -> list[Path]:
        """Those of the commit."""
        return [path for path in self._files if _is_document(path)]

    def gone(self) -> list[Path]:
        return [path for path in self.documents() if path not in self._today or not os.path.lexists(path)]

    def added(self) -> list[Path]:
        new = sorted(self._today - self._files.keys())
        return [path for path in new if _is_document(path) and os.path.isfile(path) and not path.is_symlink()]

    def look_at(self, path: Path) -> Stamp | None:
        real, is_unkept = self._resolve(path)
        if real in self._files:
            today = stamp_of(real)
            return today if today and today.size and stat.S_ISREG(today.mode) else _FILE
        if real in self._folders:
            return _FOLDER
        return stamp_of(real) if is_unkept else None

    def list_folder(self, folder: Path) -> tuple[str, ...]:
        real, is_unkept = self._resolve(folder)
        return tuple(sorted({*self._folders.get(real, ()), *(listing_of(real) if is_unkept else ())}))

    def read_bytes(self, path: Path) -> bytes:
        real, _ = self._resolve(path)
        if real not in self._files or self.is_unchanged(real):
            return real.read_bytes()
        data = self._from_git(self._files[real], real)
        if refusal := self._refusal_of_size(path, len(data)):
            raise OSError(refusal)
        return data

    def _from_git(self, revision: Revision, path: Path) -> bytes:
        try:
            return revision.read([path])[path]
        except DeskcheckError as error:
            self.failure = error
            return b""

    def _take_in(self, revision: Revision) -> None:
        top, repository = revision.top, revision.repository
        self._files |= dict.fromkeys(revision.files, revision)
        self._links |= dict.fromkeys(revision.links, revision)
        self._unkept.add(top / ".git")
        for entry in repository.listed("-t", "--cached", "--others", "--exclude-standard"):
            path = top / entry[2:]
            self._today.add(path)
            if entry[0] == "S" and not os.path.lexists(path):
                # A sparse checkout has left it out.
                self._files.pop(path, None)
        ignored = repository.listed("--others", "--ignored", "--exclude-standard", "--directory")
        around_named = {folder for path in self.base.named for folder in (path, *path.parents)}
        unkept = [path for name in ignored if (path := top / name) not in around_named]
        self._unkept.update(unkept)
        kept = (path for path in revision.files if path in self._files)
        self._enter([*kept, *revision.links, *revision.submodules, *unkept, top / ".git"])
        for folder, commit in revision.submodules.items():
            self._take_in_submodule(folder, commit.decode())

    def _take_in_submodule(self, folder: Path, commit: str) -> None:
        if os.path.lexists(folder / ".git") and (inner := Repository(folder)).top == folder:
            if inner.find(commit):
                self._take_in(Revision(inner, commit))
                return
            self.unfetched.append(folder)
        self._unkept.add(folder)

    def _enter(self, paths: Sequence[Path]) -> None:
        for path in paths:
            while path != self.base.top and path.name not in (names := self._folders[path.parent]):
                names.add(path.name)
                path = path.parent

    def _resolve(self, path: Path, links_followed: int = 0) -> tuple[Path, bool]:
        """Where a path led through the links of that time, and whether the disk answers for that place."""
        if path in self._resolved:
            return self._resolved[path]
        if path.parent == path:
            return path, path != self.base.top
        folder, is_unkept = self._resolve(path.parent, links_followed)
        if path.name == "..":
            return self._resolve(folder.parent, links_followed)
        real = self._as_committed(folder / path.name)
        is_unkept = (is_unkept and real != self.base.top) or real in self._unkept
        target = None
        if real in self._links:
            target = os.fsdecode(self._from_git(self._links[real], real))
        elif is_unkept and real not in self._files and os.path.islink(real):
            target = os.readlink(real)
        if target is not None and links_followed < _MOST_LINKS:
            real, is_unkept = self._resolve(folder / target, links_followed + 1)
        self._resolved[path] = real, is_unkept
        return real, is_unkept

    def _as_committed(self, path: Path) -> Path:
        """On macOS the disk may decompose the accents of a name, and git composes them."""
        if path.name.isascii() or path.name in self._folders.get(path.parent, ()):
            return path
        composed = path.with_name(normalize("NFC", path.name))
        return composed if stamp_of(composed) == stamp_of(path) and stamp_of(path) else path


def _is_document(path: Path) -> bool:
    return format_of(path) not in (None, "config")


def _holds(path: Path, content_id: bytes) -> bool:
    """git is not asked, since it would run the repository's filters on the file."""
    stamp = stamp_of(path)
    if not stamp or not stat.S_ISREG(stamp.mode) or stamp.size > MAX_FILE_BYTES:
        return False
    try:
        data = path.read_bytes()
    except OSError:
        return False
    return content_id in (_id_of(each, content_id) for each in (data, data.replace(b"\r\n", b"\n")))


def _id_of(data: bytes, like: bytes) -> bytes:
    digest = hashlib.new("sha1" if len(like) == 40 else "sha256", usedforsecurity=False)
    digest.update(b"blob %d\0%b" % (len(data), data))
    return digest.hexdigest().encode()
