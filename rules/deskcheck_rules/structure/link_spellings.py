"""Whether some generator could spell a heading as a given anchor."""

import re
import unicodedata
from itertools import groupby

from deskcheck_rules.common.letters_ja import JAPANESE_LETTER

# GitBook drops kanji and romanizes kana. English words seldom fit this.
_ROMAJI = r"(?:(?:t?ch|ss?h|t?ts|kk|ss|tt|pp|dd|gg|[kgszjtdnhfbpmrwv])?y?[aiueo]|n)*"
_LETTERS_FOR_ONE = 3
# More would make the match slow.
_MOST_RUNS, _LONGEST_ANCHOR = 9, 60


def letters_of(text: str) -> str:
    """Generators agree on the letters and digits, and differ on all that stands between them."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).lower()))


def may_transliterate(heading: str, anchor: str) -> bool:
    """Both as `letters_of` gives them."""
    if heading.isascii() or not anchor.isascii() or not 0 < len(anchor) <= _LONGEST_ANCHOR:
        return False
    runs = ["".join(run) for _, run in groupby(heading, str.isascii)]
    return len(runs) <= _MOST_RUNS and bool(re.fullmatch("".join(map(_pattern, runs)), anchor))


def _pattern(run: str) -> str:
    if run.isascii():
        return run
    return _ROMAJI if JAPANESE_LETTER.search(run) else f"[a-z]{{0,{len(run) * _LETTERS_FOR_ONE}}}"
