"""A page of Hugo's, and what the pattern of a permalink makes of it."""

import re
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import category

from deskcheck.model import Disk, LazyPattern
from deskcheck_rules.common.routes.settings import (
    date_in,
    front_matter,
    string,
)

PAGES = (
    ".md",
    ".markdown",
    ".mdown",
    ".html",
    ".htm",
    ".adoc",
    ".asciidoc",
    ".org",
    ".rst",
    ".pandoc",
    ".rmd",
)
_TOKEN = LazyPattern(r":(\w++)(?:\[([^\]]*+)\])?")
# Stands for a part of an address that only the build knows.
UNKNOWN = "\0"


class Page(NamedTuple):
    file: Path
    language: str
    # Its path in the content, without suffix or language. That of an index is its folder's.
    path: str
    kind: str


def urlized(text: str) -> str:
    kept = "".join(c for c in text if c.isalnum() or c in " ./_#+~-@\0" or category(c)[0] == "M")
    return re.sub(r"-? +-? *", "-", kept.strip()).lower()


def expanded(disk: Disk, page: Page, pattern: str, matter: dict[str, Any], sections: set[str]) -> str:
    def asked(key: str) -> str:
        return string((disk.shared(front_matter, page.file, (key,)) or {}).get(key))

    def value(token: re.Match[str]) -> str:
        parts, slug = page.path.split("/"), string(matter.get("slug"))
        match token[1]:
            case "year" | "month" | "day":
                return date_in(asked("date") or asked("publishdate") or parts[-1]).get(token[1], UNKNOWN)
            case "slug" | "title":
                return urlized((token[1] == "slug" and slug) or asked("title"))
            case "filename" | "contentbasename":
                return parts[-1]
            case "slugorfilename" | "slugorcontentbasename":
                return slug or parts[-1]
            case "section":
                return parts[0]
            case "sections":
                folders = parts if page.kind == "_index" else parts[:-1]
                while len(folders) > 1 and "/".join(folders) not in sections:
                    folders = folders[:-1]
                if cut := re.fullmatch(r"(\d?):(\d?|last)", token[2] or ":"):
                    end = -1 if cut[2] == "last" else int(cut[2]) if cut[2] else None
                    return "/".join(folders[int(cut[1] or 0) : end])
        return UNKNOWN

    return _TOKEN.sub(value, pattern)
