"""Formats of prose that have no reader."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from deskcheck.model import Message, say

_SUFFIXES = {
    "AsciiDoc": ".adoc .asciidoc",
    "Creole": ".creole",
    "DITA": ".dita",
    "Djot": ".dj .djot",
    "DocBook": ".dbk .docbook",
    "Ichitaro": ".jtd",
    "LyX": ".lyx",
    "MediaWiki": ".mediawiki .wiki",
    "OpenDocument": ".odt .fodt",
    "Org": ".org",
    "Pages": ".pages",
    "POD": ".pod",
    "RDoc": ".rdoc",
    "Re:VIEW": ".re",
    "RTF": ".rtf",
    "Texinfo": ".texi .texinfo",
    "Textile": ".textile",
    "Word": ".docx .doc .docm",
}
_NAMES = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


def unread_format(path: Path) -> str:
    """Its name, going by the file's. Word keeps a lock beside an open file."""
    return "" if path.name.startswith("~$") else _NAMES.get(path.suffix.lower(), "")


def may_be_code(path: Path) -> bool:
    """Reason and re2c share the suffix of Re:VIEW."""
    return path.suffix.lower() == ".re"


def has_review_heading(text: str) -> bool:
    return bool(re.search(r"(?m)^={1,5}(?:\[\w+\])?(?:\{[^{}\n]*\})? +\w", text))


def not_checked(paths: Iterable[Path]) -> Message:
    counts = Counter(map(unread_format, paths))
    listed = [(name, counts[name]) for name in sorted(counts, key=lambda name: (-counts[name], name))]
    english = ", ".join(f"{count:,} {name}" for name, count in listed)
    japanese = "、".join(f"{name} {count:,} 件" for name, count in listed)
    total = counts.total()
    files = "1 file is in a format" if total == 1 else f"{total:,} files are in formats"
    return say(
        f"{files} that deskcheck does not read ({english}); name a text file to have it read as plain text",
        f"対応していない形式のファイル {total:,} 件は検査していません（{japanese}）。"
        "テキストのファイルは、名前を指定するとプレーンテキストとして読みます",
    )


def read_as_plain_text(path: Path, *, is_named: bool) -> Message:
    """The files that a setting takes in may be many, so they share one line."""
    name = unread_format(path)
    return say(
        f"deskcheck does not read {name}, so {path.name if is_named else 'such a file'} is read as plain text, "
        "and no fix is applied to it",
        f"{name} には対応していないため、{f'{path.name} ' if is_named else 'この形式のファイル'}は"
        "プレーンテキストとして読みました。自動修正は行いません",
    )
