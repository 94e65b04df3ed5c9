"""What is known of an English word by itself. `tools/build.py` makes the tables when deskcheck is installed."""

from functools import lru_cache
from typing import NamedTuple

from deskcheck.language.tables import Table

WORDS, PAIRS, SHELVES, FORMS = Table("words"), Table("pairs"), Table("shelves"), Table("forms")


class Entry(NamedTuple):
    # The decimal logarithm of its count in a trillion words of the web: 10.4 for "the", 0 if under about 4.1.
    frequency: float
    # A dictionary has it in lower case, or with a capital. The web's jargon and typos are neither.
    is_word: bool
    is_name: bool
    # Its Penn Treebank tags, the likeliest first, each with its lemma.
    tags: tuple[str, ...]
    lemmas: tuple[str, ...]

    def lemma_as(self, tag: str) -> str | None:
        return self.lemmas[self.tags.index(tag)] if tag in self.tags else None


NO_ENTRY = Entry(0, False, False, (), ())


@lru_cache(maxsize=2**14)
def entry_of(word: str) -> Entry:
    """Of a word as `fold` spells it."""
    line = WORDS.get(word)
    if line is None:
        return NO_ENTRY
    frequency, kind, tags, lemmas = (*line.split("|"), "", "", "")[:4]
    return Entry(
        int(frequency) / 10,
        "w" in kind,
        "n" in kind,
        tuple(tags.split()),
        tuple(word if lemma == "=" else lemma for lemma in lemmas.split()),
    )


def pair_frequency(first: str, second: str) -> float:
    """Like `Entry.frequency`, of two words in a row. It is 0 if under 5."""
    return int(PAIRS.get(f"{first} {second}") or 0) / 10


@lru_cache(maxsize=16)
def shelf(edge: str, length: int) -> list[str]:
    """The words that may be offered as a correction, by their length and their first letter or "-" and last two."""
    return (SHELVES.get(f"{edge}{length}") or "").split()


def form_of(lemma: str, tag: str) -> str | None:
    """The usual form: `form_of("write", "VBN")` is "written"."""
    return lemma if tag in entry_of(lemma).tags and tag in ("NN", "VB", "JJ") else FORMS.get(f"{lemma} {tag}")


def listed_tag(word: str) -> str | None:
    """The likeliest Penn Treebank tag of exactly this spelling, or None if no dictionary has it."""
    lower = word.replace("’", "'").lower()
    entry = entry_of(lower)
    if entry.is_name and word[:1].isupper() and entry.frequency < _ONLY_OPENS_A_SENTENCE:
        return "NNP"
    is_plain = word[1:] == word[1:].lower() and (word[:1].islower() or entry.frequency >= _COMMON)
    return entry.tags[0] if entry.is_word and entry.tags and is_plain else None


def is_known(word: str) -> bool:
    """Whether a dictionary has a folded word, if only as a name."""
    entry = entry_of(word)
    return entry.is_word or entry.is_name


def is_listed(word: str) -> bool:
    """Whether a dictionary has a word of the letters a to z."""
    return word.isascii() and word.isalpha() and word.islower() and entry_of(word).is_word


# With a capital, a rarer word than these is more likely a name: "Mark", but "In".
_COMMON, _ONLY_OPENS_A_SENTENCE = 6.5, 8.5
