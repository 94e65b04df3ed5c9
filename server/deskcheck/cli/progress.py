"""A progress bar on standard error, for a big run on a terminal."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from deskcheck.api.values import say, size_of, width
from deskcheck.cli.speaking import said
from deskcheck.cli.terminal import show

# About a second of checking.
_BIG_BYTES = 200_000
_CELLS = 20


class Bar:
    """It leaves no trace once it is cleared."""

    def __init__(self) -> None:
        self.is_shown = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._drawn = ""

    def fill(self, label: str, done: int, total: int, count: str) -> None:
        if not self.is_shown:
            return
        cells = "#" * min(_CELLS * done // total, _CELLS)
        self._draw(f"{said(label)} [{cells:-<{_CELLS}}] {said(count)}")

    def clear(self) -> None:
        if self._drawn:
            self._draw("")

    def _draw(self, line: str) -> None:
        if self.is_shown:
            show(line + " " * (width(self._drawn) - width(line)), end="\r", file=sys.stderr, flush=True)
            self._drawn = line


class Progress:
    """It fills by bytes, which is how the time goes."""

    def __init__(self, label: str, paths: Sequence[Path]) -> None:
        self._bar = Bar()
        self._total = size_of(paths) if self._bar.is_shown else 0
        self._label, self._count = label, len(paths)
        self._bytes = self._files = 0

    def __enter__(self) -> Self:
        self.advance(())
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.clear()

    def advance(self, done: Sequence[Path]) -> None:
        if self._total >= _BIG_BYTES:
            self._bytes += size_of(done)
            self._files += len(done)
            count = f"{self._files:,}/{self._count:,}"
            self._bar.fill(self._label, self._bytes, self._total, say(f"{count} files", f"{count} ファイル"))
