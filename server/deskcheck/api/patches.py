"""`--diff`: what `--fix` would change, as text to read and as bytes to apply."""

import difflib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from deskcheck.api.controls import CONTROL
from deskcheck.api.fixing import Change
from deskcheck.api.host import Host
from deskcheck.api.results import Results
from deskcheck.engine import Engine
from deskcheck.model import ja, say
from deskcheck.project.encodings import Encoding, UnencodableError, encode
from deskcheck.project.paths import shown_path

# It maps each byte to one character and back.
_BYTES = "latin-1"


def patch_of(
    engine: Engine, changes: Sequence[Change], piped: tuple[Path, Encoding] | None, host: Host
) -> Results:
    lines: list[str] = []
    patches, left_out = [], 0
    for name, (path, old, new) in {_name(change.path): change for change in changes}.items():
        encoding = piped[1] if piped and piped[0] == path else engine.files.stored(path).encoding
        try:
            before, after = (encode(text, encoding).decode(_BYTES) for text in (old, new))
        except UnencodableError as error:
            left_out += 1
            host.warn(
                say(
                    f"{shown_path(path)} is left out, as it cannot be fixed: {error}",
                    f"{shown_path(path)} は修正できないため、差分に含めていません: {ja(error)}",
                )
            )
            continue
        mark = "\ufeff" * (encoding.has_bom and encoding.codec == "utf-8")
        lines += _diff(name, mark + old, mark + new)
        patches.append("".join(_diff(name, before, after, name_in=_BYTES)).encode(_BYTES))
    return Results((), unwritten=left_out, diff=lines, patch=b"".join(patches))


def _name(path: Path) -> str:
    """Neither `git apply` nor `patch` writes through a link, so the file is named where it really is."""
    real, here = Path(os.path.realpath(path)), os.path.realpath(Path.cwd())
    return real.relative_to(here).as_posix() if real.is_relative_to(here) else shown_path(path)


def _diff(name: str, old: str, new: str, name_in: str = "utf-8") -> Iterator[str]:
    before, after = (
        os.fsencode(_quoted(f"{side}/{name}")).decode(name_in, "surrogateescape") for side in "ab"
    )
    for line in difflib.unified_diff(_lines(old), _lines(new), before, after):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def _quoted(name: str) -> str:
    if CONTROL.search(name) or re.search(r'[\t\n"\\]|##', name):
        codes = (
            chr(byte) if chr(byte).isalnum() and byte < 128 else f"\\{byte:03o}"
            for byte in os.fsencode(name[2:])
        )
        return f'"{name[:2]}{"".join(codes)}"'
    # For `patch`, a tab ends a name that has spaces.
    return name + "\t" * (" " in name)


def _lines(text: str) -> list[str]:
    """As `patch` counts them: only LF ends one."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)
