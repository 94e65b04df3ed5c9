"""How a LaTeX manuscript's includes and bibliographies were resolved."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Protocol


class Inclusion(NamedTuple):
    """One `\\input` or its kin. Its `include` fact has the same command, name and folder."""

    including: Path
    command: str
    name: str
    folder: str
    # It stands in a branch that may be dead or in a package, or its command allows the file to be absent.
    optional: bool
    # The folders in which it was looked for.
    searched: tuple[Path, ...]
    # The file, if one was found, and the folder in which that file's own names are tried first.
    target: Path | None
    base: Path | None
    # Why something of that name was not read: "too-deep" or "not-a-file".
    refusal: str = ""


class Databases(Protocol):
    """All entries of the .bib files, cited or not. No question reads a large file through."""

    @property
    def missing(self) -> tuple[str, ...]:
        """The names, as written, for which there is no file."""

    @property
    def misnamed(self) -> Mapping[str, str]:
        """The names that were found only in another letter case or from a part's folder, each with the right one."""

    @property
    def style_folders(self) -> tuple[Path, ...]:
        """Where the project's own .bst files are looked for."""

    @property
    def unreadable(self) -> tuple[Path, ...]: ...

    @property
    def built_keys(self) -> frozenset[str] | None:
        """The keys in the root's .bbl file. None if there is none, or if every named .bib file is there."""

    def spellings(self, key: str) -> list[str]:
        """The keys of the entries that have this one in any letter case."""

    def is_alias(self, key: str) -> bool:
        """Whether an entry lists it under biblatex's `ids`."""

    def comes_before_string(self, key: str, name: str) -> bool:
        """Whether that entry is read before any @string has defined the name."""

    def nearest(self, key: str) -> str | None:
        """The key that may have been meant."""
