"""The cache's files: JSON, bounded, and never trusted further than their checksum and their owner."""

import hashlib
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

MAX_BYTES = 64 * 2**20
MAX_ENTRIES = 1000
_MAX_ENTRY_BYTES = MAX_BYTES // 4
_PREFIX = "run-"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def load(key: str) -> Any:
    """None if there is no such entry, or if anything is wrong with it."""
    try:
        path = _path_of(key)
        # Opening a pipe would wait for ever.
        if not os.path.isfile(path):
            return None
        with open(path, "rb") as stream:
            if hasattr(os, "geteuid") and os.fstat(stream.fileno()).st_uid != os.geteuid():
                return None
            checksum, _, body = stream.read(_MAX_ENTRY_BYTES + 100).partition(b"\n")
        if checksum != _checksum(key, body):
            return None
        with suppress(OSError):
            os.utime(path)
        return json.loads(body)
    except (OSError, ValueError):
        return None


def store(key: str, value: object) -> None:
    """Whole or not at all. A cache that cannot be written costs only time, so that is no error."""
    from deskcheck.project.saving import write_cached

    body = json.dumps(value, separators=(",", ":")).encode()
    if len(body) > _MAX_ENTRY_BYTES:
        return
    with suppress(OSError, ValueError):
        path = _path_of(key)
        write_cached(Path(path), _checksum(key, body) + b"\n" + body)
        _drop_oldest(os.path.dirname(path))


def location() -> str:
    if named := os.environ.get("DESKCHECK_CACHE_DIR"):
        return named
    # Importing the library takes a twentieth of a short run.
    if sys.platform == "linux":
        named = os.environ.get("XDG_CACHE_HOME", "").strip()
        return os.path.join(named if os.path.isabs(named) else os.path.expanduser("~/.cache"), "deskcheck")
    from platformdirs import user_cache_dir

    return user_cache_dir("deskcheck", appauthor=False)


def _path_of(key: str) -> str:
    return os.path.join(location(), _PREFIX + digest(key.encode()))


def _checksum(key: str, body: bytes) -> bytes:
    """With the key, so that an entry under another's name is refused."""
    return digest(key.encode() + body).encode()


def _drop_oldest(folder: str) -> None:
    """The folder may be the user's own, so only files that are named as ours are touched."""
    ours = []
    with os.scandir(folder) as entries:
        for entry in entries:
            name = entry.name.partition(".")[0]
            if name.startswith(_PREFIX) and len(name) == len(_PREFIX) + len(digest(b"")):
                with suppress(OSError):
                    status = entry.stat(follow_symlinks=False)
                    ours.append((status.st_mtime_ns, status.st_size, entry.path))
    total = 0
    for count, (_, size, path) in enumerate(sorted(ours, reverse=True), 1):
        total += size
        if count > MAX_ENTRIES or total > MAX_BYTES:
            with suppress(OSError):
                os.unlink(path)
