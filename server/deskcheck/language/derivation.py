"""Whether a word that no dictionary lists is put together as English words are: "reparametrisable"."""

from functools import lru_cache

from deskcheck.language.english import FUNCTION_WORDS, word_set
from deskcheck.language.lexicon import entry_of, is_known

_PREFIXES = word_set(
    """un in re non pre post sub co de dis mis over under multi inter intra bi tri semi anti auto super meta hyper
    micro macro mono poly pseudo quasi mini iso homo hetero endo epi eigen cross self up out bio geo nano"""
)
# An ending, and the parts of speech that take it.
_ENDINGS = {
    **dict.fromkeys(word_set("s less wise like ful ish hood"), ("NN", "VB")),
    **dict.fromkeys(word_set("ed ing er ee able ably ability"), ("VB", "NN")),
    **dict.fromkeys(word_set("or ion ation ive ment"), ("VB",)),
    **dict.fromkeys(word_set("ly ness ity ally"), ("JJ", "VBN", "VBG")),
    **dict.fromkeys(word_set("ize ise ify ization isation al ic ist ism oid"), ("NN", "JJ")),
}
_MAKES = {"s": "NNS", "ed": "VBN", "ing": "VBG", "ly": "RB", "ally": "RB", "ably": "RB", "wise": "RB"}
_MAKES |= dict.fromkeys(("ize", "ise", "ify"), "VB")
_MAKES |= dict.fromkeys(word_set("less like ful ish able ive al ic"), "JJ")
# British spellings, and the American ones that the dictionary knows better.
_VARIANTS = (
    ("is", "iz"),
    ("ys", "yz"),
    ("our", "or"),
    ("ae", "e"),
    ("tre", "ter"),
    ("elle", "ele"),
    ("elli", "eli"),
)
_BRITISH_IN = (
    *word_set("ise isi isa yse ysi ysa our aem aed aeo aes aec elle elli"),
    "tre ",
    "tres ",
    "tred ",
)
# American spellings of learned words, and the British ones that the dictionary may have instead.
_LEARNED = (("esth", "aesth"), ("hemo", "haemo"), ("hemat", "haemat"), ("emia", "aemia"), ("eo", "aeo"))
# These make a new word of nearly any other.
_FREE_PREFIXES = word_set("un non re pre post sub multi over under semi anti super meta pseudo")
_OF_IDENTIFIERS = word_set("id ids db js fs io ctl dir env cfg lib fmt gen doc toc")
_CLASSICAL = (("ae", "a"), ("ia", "ium"), ("ices", "ex"), ("ices", "ix"), ("mata", "ma"))
_COMMON = 6.3


def is_variant(word: str) -> bool:
    """Whether it is the British or the American spelling of a listed word."""
    if any(ours in word and entry_of(word.replace(ours, theirs)).is_word for ours, theirs in _LEARNED):
        return True
    return any(
        entry_of(word[:at] + theirs + word[at + len(ours) :]).is_word
        for ours, theirs in _VARIANTS
        if (at := word.rfind(ours)) > 1 and f"{word[at:]} ".startswith(_BRITISH_IN)
    )


def is_derived(word: str) -> bool:
    return bool(_tags(word, 3))


def is_coined(word: str) -> bool:
    """Put together in so plain a way that chance seldom does it: "unbridged", "backtracing", "testid"."""
    if any(
        word.endswith(end) and len(stem := word.removesuffix(end)) > 3 and is_known(stem)
        for end in _OF_IDENTIFIERS
    ):
        return True
    halves = ((word[:at], word[at:]) for at in range(2, len(word) - 4))
    return any(
        entry_of(second).is_word
        if first in _FREE_PREFIXES
        else len(first) > 3 and _is_common(first) and _is_common(second)
        for first, second in halves
        if second not in _ENDINGS and second not in FUNCTION_WORDS
    )


def is_classical_plural(word: str) -> bool:
    """Of a listed noun: "morae", "equilibria"."""
    singulars = (word.removesuffix(many) + one for many, one in _CLASSICAL if word.endswith(many))
    return any(entry.is_word and entry.tags == ("NN",) for entry in map(entry_of, singulars))


def is_compound(word: str) -> bool:
    """Two common words in one, as a field makes them: "finetune"."""
    halves = ((word[:at], word[at:]) for at in range(3, len(word) - 2) if word[at:] not in _ENDINGS)
    return any(all(_is_common(half) and half not in FUNCTION_WORDS for half in pair) for pair in halves)


def _is_common(word: str) -> bool:
    entry = entry_of(word)
    return entry.is_word and entry.frequency >= _COMMON + (len(word) < 4)


@lru_cache(maxsize=2048)
def _tags(word: str, affixes: int) -> frozenset[str]:
    entry = entry_of(word)
    if entry.is_word or not affixes:
        return frozenset(entry.tags if entry.is_word and len(word) > 2 else ())
    tags: set[str] = {"VB"} if _is_implied_verb(word) else set()
    for prefix in filter(word.startswith, _PREFIXES):
        if len(word) - len(prefix) > 3:
            tags |= _tags(word[len(prefix) :], affixes - 1)
    for ending in filter(word.endswith, _ENDINGS):
        for stem in _stems(word.removesuffix(ending), ending):
            found = _tags(stem, affixes - 1)
            if not found.isdisjoint(_ENDINGS[ending]) and not _has_own_form(stem, ending):
                tags.add(_MAKES.get(ending, "NN"))
    return frozenset(tags)


def _is_implied_verb(word: str) -> bool:
    """The dictionary has only what is made from it: "convection" and "convected"."""
    stem = word.removesuffix("e")
    return word.endswith(("ct", "ate")) and all(entry_of(stem + end).is_word for end in ("ion", "ed"))


def _stems(rest: str, ending: str) -> list[str]:
    if len(rest) < 3:
        return []
    stems = [] if ending == "s" and rest.endswith(("s", "x", "ch", "sh")) else [rest]
    # English writes "laziness" and "statically".
    if (rest[-1] == "y" and rest[-2] not in "aeou" and ending in ("ness", "ly", "ful")) or (
        rest.endswith("ic") and ending == "ly"
    ):
        return []
    if ending[0] in "aeio":
        stems = [] if rest[-1] == "e" and ending[0] != "a" else stems
        stems += [f"{rest}e"] + [rest[:-1]] * (rest[-1] == rest[-2])
    if ending == "s" and rest.endswith("ie"):
        stems.append(f"{rest[:-2]}y")
    return stems + [f"{rest[:-1]}y"] * (rest[-1] == "i" and ending[0] not in "is")


def _has_own_form(stem: str, ending: str) -> bool:
    """The dictionary spells a listed verb's forms, so "transfering" and "writed" are no new words."""
    return ending in ("ed", "ing", "s") and "VB" in entry_of(stem).tags
