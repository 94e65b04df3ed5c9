"""How often a site's pages have a word. They are only searched: reading them as documents would take too long."""

import re
from bisect import bisect
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from deskcheck.model import Disk, Manuscript
from deskcheck_rules.common.notebooks import is_notebook, saved_notebook
from deskcheck_rules.common.pages import rough_prose
from deskcheck_rules.common.sites import Site, pages_of, site_of

_MOST_CHARACTERS = 3_000_000
_MOST_PAGES = 1000
# A notebook's outputs are only skipped, but that takes time too.
_OUTPUT_PER_CHARACTER = 20


class Count(NamedTuple):
    uses: int
    pages: int


class SiteText:
    def __init__(self, pages: list[str]) -> None:
        self._text = "\n".join(pages)
        self._ends = list(accumulate(len(page) + 1 for page in pages))
        self._counts: dict[tuple[str, bool], Count] = {}

    @cached_property
    def _lower_case(self) -> str:
        # The capital of Turkish is the one letter that grows.
        return self._text.replace("İ", "I").lower()

    def count(self, form: str, *, any_case: bool = True) -> Count:
        key = form.lower() if any_case else form, any_case
        if key not in self._counts:
            found = re.finditer(_as_a_whole(key[0]), self._lower_case if any_case else self._text)
            pages = [bisect(self._ends, match.start()) for match in found]
            self._counts[key] = Count(len(pages), len(set(pages)))
        return self._counts[key]


def site_text(page: Manuscript) -> SiteText | None:
    """As the pages were saved, so that typing costs nothing here."""
    site = site_of(page)
    return page.shared(_text_of, site) if site else None


def voting_pages(disk: Disk, site: Site, most_characters: int) -> tuple[Path, ...]:
    """All pages, or in a large site a sample that is the same whichever page asks. Call it through `shared`."""
    chosen: list[Path] = []
    for page in disk.shared(_shuffled, site)[:_MOST_PAGES]:
        if most_characters <= 0:
            break
        chosen.append(page)
        most_characters -= len(_saved_markdown(disk, page))
        if is_notebook(page):
            most_characters -= len(disk.saved_text_of(page)) // _OUTPUT_PER_CHARACTER
    return tuple(chosen)


def _shuffled(disk: Disk, site: Site) -> list[Path]:
    top = len(site.content.parts)
    return sorted(disk.shared(pages_of, site), key=lambda page: crc32(ascii(page.parts[top:]).encode()))


def _text_of(disk: Disk, site: Site) -> SiteText:
    return SiteText(
        [disk.shared(_prose_of, page) for page in disk.shared(voting_pages, site, _MOST_CHARACTERS)]
    )


def _prose_of(disk: Disk, page: Path) -> str:
    return rough_prose(_saved_markdown(disk, page))


def _saved_markdown(disk: Disk, page: Path) -> str:
    return disk.shared(saved_notebook, page).markdown if is_notebook(page) else disk.saved_text_of(page)


def _as_a_whole(form: str) -> str:
    """The pattern starts with the form itself, which makes the search quick."""
    literal = re.escape(form)
    if form[0].isascii() and form[0].isalpha():
        return rf"{literal}(?<![\w.@#$/-]{literal})(?![\w=/]|[.-]\w)"
    # A mark counts after kana, and a loanword where no more katakana follow.
    return f"{literal}(?![ァ-ヺー])" if form[0].isalpha() else f"{literal}(?<=[ぁ-ん]{literal})"
