"""Paths on the disk, as rules join them."""

import os
from pathlib import Path


def resolved(folder: Path, name: str) -> Path:
    """Without `.` and `..`. The disk is not asked, so no link is followed."""
    return Path(os.path.normpath(folder / name))
