"""The words that the other pages of a site have, and how often."""

from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from deskcheck.model import LazyPattern
from deskcheck_rules.common.pages import rough_prose

KATAKANA = LazyPattern(r"[ァ-ヺー]{3,}")
_WORD = LazyPattern(r"(?<![a-z\d_.@#$-])[a-z]++(?:-[a-z]++)*+(?![\d_=]|\.[a-z])")
_LONGEST_LOANWORD = 12


class _Page(NamedTuple):
    words: Counter[str]
    # A loanword may end a compound.
    endings: Counter[str]
    text: str

    def count(self, form: str) -> int:
        if not form.isascii():
            return self.endings.get(form, 0)
        if " " not in form:
            return self.words.get(form, 0) + self.words.get(form + "s", 0)
        first, _, second = form.partition(" ")
        return self.text.count(f" {form}") if first in self.words and self.count(second) else 0


@lru_cache(maxsize=1024)
def _page(source: str) -> _Page:
    text = " " + rough_prose(source).lower().replace("\n", " ")
    words, endings = Counter(_WORD.findall(text)), Counter[str]()
    for run, count in Counter(() if text.isascii() else KATAKANA.findall(text)).items():
        words[run] = count
        for length in range(3, min(len(run), _LONGEST_LOANWORD) + 1):
            endings[run[-length:]] += count
    return _Page(words, endings, text)


class SiteWords:
    def __init__(self, sources: tuple[tuple[Path, str], ...]) -> None:
        self._pages = [(path, _page(source)) for path, source in sources]
        self.words: frozenset[str] = frozenset().union(*(page.words for _, page in self._pages))
        self._uses: dict[str, Counter[Path]] = {}

    def uses(self, form: str) -> Counter[Path]:
        """In each page that has it, with its plural."""
        if form not in self._uses:
            is_absent = form.isascii() and " " not in form and self.words.isdisjoint((form, form + "s"))
            counts = () if is_absent else ((path, page.count(form)) for path, page in self._pages)
            self._uses[form] = Counter({path: count for path, count in counts if count})
        return self._uses[form]


@lru_cache(maxsize=4)
def words_of_pages(sources: tuple[tuple[Path, str], ...]) -> SiteWords:
    """Typing in one page leaves the others, and so this, as they were."""
    return SiteWords(sources)
