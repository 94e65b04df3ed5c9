"""Patterns for files, written as in .gitignore."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from deskcheck.language.patterns import LazyPattern

_ALTERNATIVES = LazyPattern(r"\{([^{},]*,[^{}]*)\}")
# A backslash that escapes nothing is Windows's separator. No file's name has a `*` to escape.
_SEPARATOR = LazyPattern(r"(?<=[^\\/])\\(?=[^\W_]|\*)")
_MAX_EXPANSIONS = 1000


class Globs(NamedTuple):
    folder: Path
    patterns: tuple[str, ...]

    def match(self, path: Path, *, is_folder: bool = False) -> bool:
        if not self.patterns or not path.is_relative_to(self.folder) or path == self.folder:
            return False
        relative = path.relative_to(self.folder).as_posix() + "/" * is_folder
        # macOS may hand out decomposed names.
        return _compile(self.patterns)(unicodedata.normalize("NFC", relative))


def is_glob(pattern: str) -> bool:
    try:
        _compile((pattern,))
    except (ValueError, re.error):
        return False
    return True


@lru_cache(maxsize=1024)
def _compile(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    plain = (_SEPARATOR.sub("/", unicodedata.normalize("NFC", each)) for each in patterns)
    lines = [re.sub(r"^(!?)\./", r"\1/", line) for each in plain for line in _expand(each)]
    return GitIgnoreSpec.from_lines(lines).match_file


def _expand(pattern: str) -> list[str]:
    """`*.{md,tex}` stands for two patterns."""
    pending, done = [pattern], list[str]()
    while pending:
        each = pending.pop()
        if match := _ALTERNATIVES.search(each):
            pending += [each[: match.start()] + part + each[match.end() :] for part in match[1].split(",")]
        else:
            done.append(each)
        if len(pending) + len(done) > _MAX_EXPANSIONS:
            raise ValueError("too many alternatives")
    return done
