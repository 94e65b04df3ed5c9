"""Regular expressions that cost nothing until they are used."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from deskcheck.language import precompiled

_METHODS = ("finditer", "findall", "search", "match", "fullmatch", "split", "sub")


class LazyPattern:
    """Compiles on first use, so that importing every rule stays quick."""

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self.pattern = pattern
        self.flags = flags

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        compiled = precompiled.compiled(self.pattern, self.flags)
        # From now on a call goes straight to the compiled pattern.
        vars(self).update({name: getattr(compiled, name) for name in _METHODS})
        return compiled

    def finditer(self, text: str, at: int = 0, end: int = sys.maxsize, /) -> Iterator[re.Match[str]]:
        return self.compiled.finditer(text, at, end)

    def findall(self, text: str, at: int = 0, end: int = sys.maxsize, /) -> list[Any]:
        return self.compiled.findall(text, at, end)

    def search(self, text: str, at: int = 0, end: int = sys.maxsize, /) -> re.Match[str] | None:
        return self.compiled.search(text, at, end)

    def match(self, text: str, at: int = 0, end: int = sys.maxsize, /) -> re.Match[str] | None:
        return self.compiled.match(text, at, end)

    def fullmatch(self, text: str, at: int = 0, end: int = sys.maxsize, /) -> re.Match[str] | None:
        return self.compiled.fullmatch(text, at, end)

    def split(self, text: str, /) -> list[Any]:
        return self.compiled.split(text)

    def sub(self, replacement: str | Callable[[re.Match[str]], str], text: str, /, count: int = 0) -> str:
        return self.compiled.sub(replacement, text, count)

    def before(self, text: str, at: int, reach: int = 40) -> re.Match[str] | None:
        """Searches the `reach` characters before an offset; `$` in the pattern is that offset."""
        return self.search(text, max(at - reach, 0), at)
