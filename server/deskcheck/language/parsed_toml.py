"""The package's own TOML files as installing parsed them. One that has been edited since is parsed as usual."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from deskcheck.language.tables import Table

_TABLE = Table("toml")


def read_toml(path: Path) -> dict[str, Any]:
    data = path.read_bytes()
    with suppress(OSError):
        if stored := _TABLE.get(_key(path, data)):
            return dict(json.loads(stored))
    return _parsed(data)


def store(paths: Iterable[Path]) -> None:
    files = {path: path.read_bytes() for path in paths}
    _TABLE.write(
        {_key(path, data): json.dumps(_parsed(data), ensure_ascii=False) for path, data in files.items()}
    )


def _key(path: Path, data: bytes) -> str:
    return f"{path.name} {len(data)} {crc32(data)}"


def _parsed(data: bytes) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(data.decode())
