"""What a run learnt of the disk, and whether the disk would tell it the same again."""

import os
import stat
from pathlib import Path
from typing import NamedTuple

from deskcheck.cache.folder import digest
from deskcheck.project.encodings import Encoding
from deskcheck.project.files import MAX_FILE_BYTES, Files, Stamp, Stored, listing_of, stamp_of

# Two looks at one path gave two answers, so no later look can agree with them.
_CHANGED = "changed during the run"


class Looks(NamedTuple):
    """Each maps a path to the answer."""

    # Whether it is a file, a folder or nothing.
    kinds: dict[str, str]
    # Its size and times. They count only for a run that judged whether a build is up to date.
    stamps: dict[str, str]
    # Digests of a folder's names, and of a file's bytes.
    listings: dict[str, str]
    contents: dict[str, str]
    # How each file was decoded. This follows from its content and the settings.
    encodings: dict[str, Encoding]

    @classmethod
    def none(cls) -> "Looks":
        return cls({}, {}, {}, {}, {})

    def add(self, other: "Looks") -> None:
        for ours, theirs in zip(self[:4], other[:4], strict=True):
            for path, answer in theirs.items():
                _note(ours, path, answer)
        self.encodings.update(other.encodings)


class NotingFiles(Files):
    def __init__(self) -> None:
        super().__init__()
        self._looks = Looks.none()

    def take_looks(self) -> Looks:
        """Those since the last call."""
        looks, self._looks = self._looks, Looks.none()
        return looks

    def look_at(self, path: Path) -> Stamp | None:
        stamp = super().look_at(path)
        _note(self._looks.kinds, str(path), _kind(stamp))
        if stamp and stat.S_ISREG(stamp.mode):
            _note(self._looks.stamps, str(path), _times(stamp))
        return stamp

    def list_folder(self, folder: Path) -> tuple[str, ...]:
        names = super().list_folder(folder)
        _note(self._looks.listings, str(folder), _of_names(names))
        return names

    def read_bytes(self, path: Path) -> bytes:
        data = super().read_bytes(path)
        _note(self._looks.contents, str(path), digest(data))
        return data

    def load(self, path: Path) -> Stored | str:
        stored = super().load(path)
        if isinstance(stored, Stored):
            self._looks.encodings[str(path)] = stored.encoding
        elif str(path) not in self._looks.contents and self.is_file(path):
            # Why it was refused, such as its permissions, is not kept, so it is tried again each time.
            self._looks.contents[str(path)] = _CHANGED
        return stored


class Disk:
    """The disk as it is now. It reads each file once."""

    def __init__(self) -> None:
        self._read: dict[str, tuple[bytes, str]] = {}

    def agrees_with(self, looks: Looks) -> bool:
        return (
            all(_kind(stamp_of(Path(path))) == kind for path, kind in looks.kinds.items())
            and all(_times(stamp_of(Path(path))) == times for path, times in looks.stamps.items())
            and all(_of_names(listing_of(Path(path))) == names for path, names in looks.listings.items())
            and self.holds(looks.contents)
        )

    def holds(self, contents: dict[str, str]) -> bool:
        return all(self.content_of(path)[1] == known for path, known in contents.items())

    def content_of(self, path: str) -> tuple[bytes, str]:
        """With its digest, which is empty if it cannot be read."""
        if path not in self._read:
            try:
                is_fit = os.path.isfile(path) and os.path.getsize(path) <= MAX_FILE_BYTES
                self._read[path] = (data := Path(path).read_bytes(), digest(data)) if is_fit else (b"", "")
            except OSError:
                self._read[path] = b"", ""
        return self._read[path]


def _note(answers: dict[str, str], path: str, answer: str) -> None:
    answers[path] = answer if answers.get(path, answer) == answer else _CHANGED


def _kind(stamp: Stamp | None) -> str:
    return stat.filemode(stamp.mode)[0] if stamp else ""


def _times(stamp: Stamp | None) -> str:
    return repr(tuple(stamp or ()))


def _of_names(names: tuple[str, ...]) -> str:
    return digest(ascii(names).encode())
