"""Patterns for files, written as in .gitignore."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from deskcheck.config.entries import Entry
from deskcheck.language.patterns import LazyPattern

_ALTERNATIVES = LazyPattern(r"\{([^{},]*,[^{}]*)\}")
# A backslash that escapes nothing is Windows's separator. No file's name has a `*` to escape.
_SEPARATOR = LazyPattern(r"(?<=[^\\/])\\(?=[^\W_]|\*)")
_MAX_EXPANSIONS = 1000


@dataclass(frozen=True)
class Globs:
    folder: Path = Path()
    patterns: tuple[str, ...] = ()

    def match(self, path: Path, *, is_folder: bool = False) -> bool:
        if not self.patterns or not path.is_relative_to(self.folder) or path == self.folder:
            return False
        relative = path.relative_to(self.folder).as_posix() + "/" * is_folder
        # macOS may hand out decomposed names.
        return self._matcher(unicodedata.normalize("NFC", relative))

    @cached_property
    def _matcher(self) -> Callable[[str], bool]:
        return _compile(self.patterns)


def read_globs(entry: Entry, folder: Path) -> Globs:
    patterns = []
    for element in entry.elements():
        if not (pattern := element.string()):
            continue
        if _is_glob(pattern):
            patterns.append(pattern)
        else:
            element.reject(f'"{pattern}" is not a valid pattern.')
    return Globs(folder, tuple(patterns))


def _is_glob(pattern: str) -> bool:
    try:
        _compile((pattern,))
    except (ValueError, re.error):
        return False
    return True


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
