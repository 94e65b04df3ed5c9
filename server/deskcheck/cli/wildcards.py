"""Expands `*.md` among the paths, which the shells of Windows leave to the program."""

import os
from collections.abc import Iterable


def expanded(names: Iterable[str]) -> list[str]:
    """A name that exists is no pattern. One that matches nothing stays, to be reported as missing."""
    return [each for name in names for each in _matches(name) or [name]]


def _matches(name: str) -> list[str]:
    if not ("*" in name or "?" in name) or os.path.lexists(name):
        return []
    from glob import glob

    # Brackets are common in names, as in `[slug]`, and are no wildcard on Windows.
    found = sorted(glob(name.replace("[", "[[]"), recursive=True))
    return [os.path.join(os.curdir, each) if each == "-" else each for each in found]
