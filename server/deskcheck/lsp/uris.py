"""Which file a URI stands for."""

import os
import re
from collections.abc import Iterable
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
from urllib.parse import quote, unquote

from deskcheck.api.values import format_of, stored_path

# Editors call these TeX, but they hold code or TeX's own output. A paper that loads one sees its buffer.
_NOT_PROSE = frozenset(
    (".sty", ".cls", ".clo", ".def", ".cfg", ".dtx", ".ins", ".bbx", ".cbx", ".lbx", ".aux", ".bbl", ".toc")
)
_FILE_URI = re.compile(r"file:(?://([^/]*))?(.*)", re.IGNORECASE | re.DOTALL)
_DRIVE = re.compile(r"/?([A-Za-z]):(?:[/\\]|$)")
_IRREGULAR = re.compile(r"/\.{0,2}(?:/|$)|\\|%5C|%2F", re.IGNORECASE)
_DIALECT_SUFFIXES = {"mdx": ".mdx", "quarto": ".qmd", "rmd": ".rmd", "jupyter": ".ipynb"}
_DIALECT_SUFFIXES |= dict.fromkeys(("rsweave", "rnoweb", "sweave"), ".Rnw")


def file_path(uri: str) -> Path | None:
    """None for other schemes: a `git:` document is an old version, and must not stand in for the file."""
    pure = windows_path(uri) if os.name == "nt" else posix_path(uri)
    return stored_path(pure) if pure else None


def posix_path(uri: str) -> PurePosixPath | None:
    parts = _host_and_path(uri)
    return PurePosixPath("/" + parts[1].lstrip("/")) if parts and parts[1].strip("/") else None


def windows_path(uri: str) -> PureWindowsPath | None:
    host, path = _host_and_path(uri) or ("", "")
    if _DRIVE.match(host):
        host, path = "", host + path
    if drive := None if host else _DRIVE.match(path):
        return PureWindowsPath(f"{drive[1].upper()}:/{path[drive.end() :]}")
    if not path.strip("/"):
        return None
    return PureWindowsPath(f"//{host}{path}" if host else path)


def uri_beside(path: PurePath, known: Iterable[tuple[PurePath, str]]) -> str:
    """A file's URI, which spells the folders that it shares with known files as their URIs do.

    Some clients compare URIs as text, so that `c%3A` and `C:` would be two drives.
    """
    spellings = {}
    for known_path, uri in known:
        # A URI with `..` or doubled slashes does not run parallel to its path.
        if _host_and_path(uri) and not _IRREGULAR.search(uri, len("file:///")):
            for folder in known_path.parents:
                uri = uri.rpartition("/")[0]
                spellings[folder] = uri
    for folder in path.parents:
        if folder in spellings:
            return f"{spellings[folder]}/{quote(os.fsencode(path.relative_to(folder).as_posix()))}"
    return path.as_uri()


def _host_and_path(uri: str) -> tuple[str, str] | None:
    """A document has no query and no fragment, so a bare `?` or `#` is part of its name."""
    parts = _FILE_URI.fullmatch(uri)
    if parts is None:
        return None
    # A name on the disk need not be UTF-8.
    host, path = (unquote(part or "", errors="surrogateescape") for part in parts.groups())
    return "" if host.lower() == "localhost" else host, path


def untitled_path(uri: str, language_id: str, folder: Path) -> Path | None:
    """A made-up path in `folder`, so that the document finds the settings there."""
    scheme, _, name = uri.partition(":")
    # Neovim calls a buffer without a name `file://`.
    if scheme != "untitled" and (scheme != "file" or name.strip("/")):
        return None
    format = format_of(Path(), language_id)
    suffix = _DIALECT_SUFFIXES.get(language_id) or (format and format.extensions[0])
    return folder / f"{quote(name.strip('/'), safe='') or 'Untitled'} (unsaved){suffix}" if suffix else None


def prose_language(path: Path, language_id: str) -> str:
    """The editor's name for the language, unless the file is known to hold no prose."""
    return "" if path.suffix.lower() in _NOT_PROSE else language_id
