"""What one LaTeX pass left in the root's `.aux` file and in those of its parts."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from deskcheck.language.patterns import LazyPattern

_MAX_BYTES = 32 * 2**20
_MAX_PARTS = 1000
# TeX writes through a buffer, so a file that is still open holds a multiple of this.
_BUFFER_BYTES = 512
# LaTeX has ended the file with this since 2020.
_LAST_RECORD = b"\\@abspage@last"
_PART = LazyPattern(r"^\\@input\{([^{}\0\r\n]+)\}", re.M)
_LABEL = LazyPattern(r"^\\newlabel\{([^{}\r\n]*)\}\{(.*)", re.M)
_BRACE = LazyPattern(r"\\.|[{}]")
_MARKUP = LazyPattern(r"\\[a-zA-Z@]+ *|[{}]")


class LabelValue(NamedTuple):
    number: str
    page: str


class Pass(NamedTuple):
    # Of all records, familiar or not: any of them may steer the next pass.
    digest: bytes
    labels: dict[str, LabelValue]
    has_last_record: bool


def read_pass(path: Path) -> Pass | None:
    """None if it is half written or cannot be read."""
    import hashlib

    content = _content(path)
    has_last_record = _LAST_RECORD in content
    if not content.endswith(b"\n") or not (has_last_record or len(content) % _BUFFER_BYTES):
        return None
    names = _PART.findall(content.decode("utf-8", "replace"))[:_MAX_PARTS]
    content = b"\n".join([content, *(_content(path.parent / name.replace('"', "")) for name in names)])
    labels = {}
    for key, record in _LABEL.findall(content.decode("utf-8", "replace")):
        fields = _fields(record)
        # cleveref repeats every label under a second key.
        if not key.endswith("@cref"):
            labels[key] = LabelValue(next(fields, ""), next(fields, ""))
    return Pass(hashlib.sha256(content).digest(), labels, has_last_record)


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes() if path.is_file() and path.stat().st_size <= _MAX_BYTES else b""
    except OSError:
        return b""


def _fields(record: str) -> Iterator[str]:
    """The groups in a record, roughly as printed."""
    depth = start = 0
    for match in _BRACE.finditer(record):
        if match[0] == "{":
            start = start if depth else match.end()
            depth += 1
        elif match[0] == "}":
            depth -= 1
            if not depth:
                field = record[start : match.start()]
                yield _MARKUP.sub("", field).strip() or field.strip()
