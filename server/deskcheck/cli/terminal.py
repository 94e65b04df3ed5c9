"""Printing text that came from a document."""

import io
import json
import os
import re
import sys
from typing import TextIO

from deskcheck.cli.speaking import said

# Controls, line separators and the marks that reorder text.
_UNSAFE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_CODES = {"bold": "1", "dim": "2", "error": "1;31", "warning": "1;33", "info": "1;34", "hint": "1;36"}


def harmless(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return _UNSAFE.sub(lambda match: f"<U+{ord(match[0]):04X}>", text).replace("\t", "    ")


def complain(message: str) -> None:
    # GitHub Actions obeys ##[command] anywhere in a line that is not already a command.
    print(f"deskcheck: {harmless(said(message)).replace('##[', '##<U+005B>')}", file=sys.stderr)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def in_utf8(stream: TextIO) -> None:
    """For a program to read, whatever the locale."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def write_json(value: object, stream: TextIO) -> None:
    # Whoever reads a stream in a code page may decode it as that or as UTF-8, and ASCII is right in both.
    in_code_page = not (stream.encoding or "utf").lower().startswith("utf")
    in_utf8(stream)
    text = json.dumps(value, ensure_ascii=in_code_page, indent=2)
    print(
        _UNSAFE.sub(lambda match: "\n" if match[0] == "\n" else f"\\u{ord(match[0]):04x}", text), file=stream
    )


class Painter:
    def __init__(self, stream: TextIO) -> None:
        capable = stream.isatty() and os.environ.get("TERM") != "dumb"
        forced = os.environ.get("FORCE_COLOR", "") not in ("", "0")
        self._on = not os.environ.get("NO_COLOR") and (capable or forced)

    def __call__(self, style: str, text: str) -> str:
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if self._on and text else text
