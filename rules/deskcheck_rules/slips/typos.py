"""Weighs each unlisted word of a manuscript: is it a typo, or a term of the author's?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress
from operator import attrgetter
from typing import NamedTuple

from deskcheck.model import (
    LazyPattern,
    Manuscript,
    Seen,
    Settings,
    Verdict,
    entry_of,
    fold,
    form_of,
    from_blocks,
    from_source,
    guesses_between,
    keep_case,
    say,
    split_words,
)
from deskcheck_rules.common.known_names import known_names
from deskcheck_rules.slips.unlisted_words import NO_TYPO, Unlisted, in_names, in_prose

# So often, a word is a term that others may be slips for.
_ESTABLISHED = 3
_MOST_SUGGESTIONS = 3
# English closes these up: "abovementioned", "signup", "offchain".
_CLOSED_COMPOUND = LazyPattern(
    r"(?:above|below|like|under|over|out|off) \w{4,}|\w{3,} (?:ups?|outs?|offs?|downs?|throughs?)"
)
_BRITISH_L = LazyPattern(r"(?<=[iu]al)l(?=(?:ed|ing)$)")
_SILENT_E = LazyPattern(r"(?<=[^eoy])e(?=ing$)")
_stem_of, _word_of = attrgetter("value.stem"), attrgetter("value.word")


class Weighed(NamedTuple):
    seen: Seen[Unlisted]
    # The decimal logarithm of how much likelier a typo is than a word that is meant.
    odds: float
    suggestions: Sequence[str]


def weighed_words(
    manuscript: Manuscript, settings: Settings, *, terms_too: bool = False
) -> Iterator[Weighed]:
    found = manuscript.read(from_blocks(in_prose))
    if not found:
        return
    listed = own_words(settings)
    stems = list(map(_stem_of, found))
    counts = Counter(stems)
    # A book has thousands, and each key in an unfinished word repeats this: count first, and look at few.
    times = list(map(counts.__getitem__, stems))
    named = _joined(tuple([seen.value for seen in manuscript.read(from_source(in_names))]))
    terms = _as_tuple(listed.union(map(_word_of, compress(found, map(_ESTABLISHED.__le__, times)))))
    for seen in found if terms_too else compress(found, map((1).__eq__, times)):
        value = seen.value
        is_term = (
            counts[value.stem] > 1 or value.doubt == NO_TYPO or value.word in named or value.stem in named
        )
        if (is_term and not terms_too) or value.doubt is None or value.word in listed or value.stem in listed:
            continue
        odds, suggestions = _weighed(value, terms)
        yield Weighed(seen, -NO_TYPO if is_term else odds, suggestions)


def typo_verdict(seen: Seen[object], written: str, suggestions: Sequence[str]) -> Verdict:
    right = suggestions[0]
    message = say(
        f"“{written}” looks like a typo for “{right}”.", f"「{written}」は「{right}」の打ち間違いのようです。"
    )
    return Verdict(seen, message, suggestions=tuple(suggestions))


@lru_cache(maxsize=16)
def own_words(settings: Settings) -> frozenset[str]:
    """All that the project's config spells out as right."""
    glossary = (spelling for term in settings.glossary for spelling in (term.name, *term.forms))
    texts = (*settings.words, *settings.names, *settings.terms, *settings.prefer.values(), *glossary)
    return frozenset(part for text in texts for word in split_words(fold(text)) for part in word.split("-"))


# Typing a word repeats the judgement at each key, with the same names.
@lru_cache(maxsize=8)
def _joined(names: tuple[frozenset[str], ...]) -> frozenset[str]:
    return frozenset().union(*names)


@lru_cache(maxsize=8)
def _as_tuple(terms: frozenset[str]) -> tuple[str, ...]:
    return tuple(sorted(terms))


def _is_variant(word: str, guess: str) -> bool:
    """A closed compound, a verb without its silent e ("queuing"), a British double l, or a stand-in ("xxxx")."""
    if len(set(word)) == 1 or word != guess == _BRITISH_L.sub("", word):
        return True
    return bool(_CLOSED_COMPOUND.fullmatch(guess)) or word == _SILENT_E.sub("", guess) != guess


def _irregular_past(word: str) -> list[str]:
    """What a verb has in place of a regular -ed: "overlayed" is "overlaid"."""
    verb = word.removesuffix("ed")
    if verb == word or "VB" not in entry_of(verb).tags:
        return []
    forms = (form_of(verb, tag) for tag in ("VBN", "VBD"))
    return [form for form in forms if form and not form.endswith("ed")]


@lru_cache(maxsize=2**12)
def _weighed(value: Unlisted, terms: tuple[str, ...]) -> tuple[float, Sequence[str]]:
    if value.rejoined:
        return 1 - (value.doubt or 0), [keep_case(value.written, value.rejoined)]
    odds, texts = guesses_between(fold(value.before), value.word, fold(value.after), terms)
    if (texts and _is_variant(value.word, texts[0])) or value.word in known_names().by_run:
        odds = -NO_TYPO
    if irregular := _irregular_past(value.word):
        texts = tuple(dict.fromkeys((*irregular, *texts)))
    apostrophe = "’" if "’" in value.written else "'"
    cased = [keep_case(value.written, text.replace("'", apostrophe)) for text in texts[:_MOST_SUGGESTIONS]]
    return odds - (value.doubt or 0), cased
