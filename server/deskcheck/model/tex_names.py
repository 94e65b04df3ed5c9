"""What LaTeX's kernel and the well-known classes and packages define, as `tools/probe_tex.py` found it."""

import json
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple


class TexPackage(NamedTuple):
    """A class or a package. An environment is listed as the command of its name."""

    # Once it is loaded without options. What a package that it loads defines is listed there.
    defines: frozenset[str]
    # Under some option, or only in the document's body.
    may_define: frozenset[str]
    may_load: frozenset[str]
    # "signs": `_` or `^` is legal in text. "symbols": so is \alpha. "characters": it adds Unicode characters.
    changes: frozenset[str]


@cache
def tex_kernel(part: Literal["names", "local_names", "math_symbols", "characters"]) -> frozenset[str]:
    """A local name, such as \\tabularnewline, has a meaning only in some environment."""
    listed = json.loads(Path(__file__).with_name("tex_kernel.json").read_bytes())[part]
    return frozenset(listed if part == "characters" else listed.split())


@cache
def tex_package(file: str) -> TexPackage | None:
    """By the file's name, such as `booktabs.sty`."""
    entry = _files().get(file)
    return TexPackage(*(frozenset(entry[key].split()) for key in TexPackage._fields)) if entry else None


@cache
def _files() -> dict[str, dict[str, str]]:
    path = Path(__file__).with_name("tex_packages.json")
    files: dict[str, dict[str, str]] = json.loads(path.read_bytes())["files"]
    return files
