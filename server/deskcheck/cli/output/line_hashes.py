"""GitHub's `primaryLocationLineHash`, by which code scanning follows an alert from commit to commit.

A line's hash is a polynomial in the 100 UTF-16 code units from its start on, without spaces and tabs. After
a colon it tells which line with that hash this is. GitHub's upload action warns of any other value.
"""

import os
import struct
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Collection
from pathlib import Path

_UNITS, _BASE = 100, 37
_END_OF_FILE = "\uffff"
_WINDOW = struct.Struct(f"<{_UNITS}H")
# Enough for the first line of a file that deskcheck could not read.
_FIRST_BYTES = 2**16


def line_hashes(path: Path, text: str, wanted: Collection[int]) -> dict[int, str]:
    """For those lines, which count from 0."""
    text = _as_github_reads(path, text).replace("\r\n", "\n").replace("\r", "\n")
    lines = [_encoded(f"{line}\n") for line in text.replace(" ", "").replace("\t", "").split("\n")]
    lines[-1] = lines[-1][:-2] + _encoded(_END_OF_FILE) + bytes(_WINDOW.size)
    whole, start = b"".join(lines), 0
    seen, hashes = Counter[bytes](), {}
    for number, line in enumerate(lines):
        window = whole[start : start + _WINDOW.size]
        seen[window] += 1
        if number in wanted:
            hashes[number] = f"{_hash(window):x}:{seen[window]}"
        start += len(line)
    return hashes


def _as_github_reads(path: Path, text: str) -> str:
    """It takes every file for UTF-8, and a byte order mark for a character."""
    try:
        if not os.path.isfile(path):
            return text
        with path.open("rb") as stream:
            data = stream.read(4 * len(text) + _FIRST_BYTES)
    except OSError:
        return text
    saved = data.decode("utf-8", "replace")
    if not text or "\ufffd" in saved:
        return saved
    # The text may have come from standard input.
    return "\ufeff" * data.startswith(BOM_UTF8) + text


def _encoded(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def _hash(window: bytes) -> int:
    value = 0
    for unit in _WINDOW.unpack(window):
        value = (value * _BASE + unit) % 2**64
    return value
