"""Where text leaves the command line, with nothing in it that a terminal or a CI runner would obey."""

import io
import json
import os
import re
import sys
from typing import TextIO

from deskcheck.api.controls import CONTROL, spelled, visible, visible_line
from deskcheck.cli.speaking import said

_CODES = {"bold": "1", "dim": "2", "error": "1;31", "warning": "1;33", "info": "1;34", "hint": "1;36"}
_COLOUR = re.compile(rf"(\x1b\[(?:0|{'|'.join(_CODES.values())})m)")
# GitHub Actions obeys ::command:: after any white space.
_LEADING_COMMAND = re.compile(r"^([^\S\n]*):(?=:)", re.MULTILINE)


def harmless(text: str) -> str:
    """A part of a line as it will be shown: for what may hold a line break or a colour, or must be measured."""
    return _without_commands(visible_line(text), spelled("["))


def show(
    *texts: str,
    sep: str = " ",
    end: str = "\n",
    file: TextIO | None = None,
    flush: bool = False,
    is_command: bool = False,
) -> None:
    """`print`, for whole lines. `is_command` marks a line that is our own command to the runner."""
    stream, text = file or sys.stdout, sep.join(texts)
    parts = _COLOUR.split(text) if "\x1b" in text and Painter(stream).is_on else [text]
    parts[::2] = map(visible, parts[::2])
    text = _without_commands("".join(parts), spelled("["))
    if "::" in text and not is_command:
        text = _LEADING_COMMAND.sub(rf"\1{spelled(':')}", text)
    print(text, end=end, file=stream, flush=flush)


def _without_commands(text: str, bracket: str) -> str:
    """GitHub Actions obeys ##[command] anywhere in a line, and Azure Pipelines ##vso[command]."""
    return text.replace("##[", f"##{bracket}").replace("##vso[", f"##vso{bracket}")


def complain(message: str) -> None:
    show(f"deskcheck: {harmless(said(message))}", file=sys.stderr)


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
    text = CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
    print(_without_commands(text, "\\u005b"), file=stream)


class Painter:
    def __init__(self, stream: TextIO) -> None:
        capable = stream.isatty() and os.environ.get("TERM") != "dumb"
        forced = os.environ.get("FORCE_COLOR", "") not in ("", "0")
        self.is_on = not os.environ.get("NO_COLOR") and (capable or forced)

    def __call__(self, style: str, text: str) -> str:
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if self.is_on and text else text
