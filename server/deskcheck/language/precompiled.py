"""Regular expressions as installing compiled them. Compiling those that a paper needs took a seventh of its run.

An entry is found by the expression's own text, so none is ever stale. The compiled form is private to one release
of Python, so any other release compiles as usual, as it does an expression that the table lacks.
"""

import marshal
import re
import sys
import zlib
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

from deskcheck.language.tables import Table

_TABLE = Table("expressions")
_PYTHON = f"{sys.implementation.name}{sys.hexversion:x}"


def compiled(pattern: str, flags: int = 0) -> re.Pattern[str]:
    with suppress(OSError):
        if stored := _TABLE.get(_key(pattern, flags)):
            return _restored(pattern, stored)
    return re.compile(pattern, flags)


def store(expressions: Iterable[tuple[str, int]]) -> None:
    """Keeps only what comes back equal, so a Python whose private parts have changed gets an empty table."""
    entries = {}
    for pattern, flags in expressions:
        with suppress(Exception):
            stored = _as_stored(pattern, flags)
            restored, usual = _restored(pattern, stored), re.compile(pattern, flags)
            if restored == usual and (restored.groups, restored.groupindex) == (
                usual.groups,
                usual.groupindex,
            ):
                entries[_key(pattern, flags)] = stored
    _TABLE.write(entries)


def _key(pattern: str, flags: int) -> str:
    return f"{_PYTHON} {flags:d} {pattern!a}"


def _as_stored(pattern: str, flags: int) -> str:
    parsed = import_module("re._parser").parse(pattern, int(flags))
    code = [*map(int, import_module("re._compiler")._code(parsed, int(flags)))]
    state = parsed.state
    names = {index: name for name, index in state.groupdict.items()}
    by_index = tuple(map(names.get, range(state.groups)))
    arguments = int(flags | state.flags), code, state.groups - 1, state.groupdict, by_index
    return zlib.compress(marshal.dumps(arguments)).hex()


def _restored(pattern: str, stored: str) -> re.Pattern[str]:
    arguments = marshal.loads(zlib.decompress(bytes.fromhex(stored)))
    restored: re.Pattern[str] = sys.modules["_sre"].compile(pattern, *arguments)
    return restored
