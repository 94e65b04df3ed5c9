"""What a pattern can ask about an English token or a Japanese morpheme."""

from functools import lru_cache

from deskcheck.language.english import indefinite_article
from deskcheck.language.lexicon import entry_of
from deskcheck.language.placeholders import PLACEHOLDER_KINDS, REFERENCE, UNKNOWN
from deskcheck.language.tagging import word_tag
from deskcheck.language.words import fold

# The keys of a sentence's two edges. No token holds a space.
START, END = " start", " end"
LONGEST_ENDING = 4
GROUPS = {
    "noun": "NN NNS NNP",
    "pronoun": "PRP PRP$ WP WP$ EX",
    "verb": "VB VBD VBG VBN VBP VBZ",
    "auxiliary": "MD",
    "adjective": "JJ JJR JJS",
    "adverb": "RB RBR RBS WRB",
    "determiner": "DT PDT WDT",
    "preposition": "IN TO",
    "particle": "RP",
    "conjunction": "CC",
    "number": "CD",
    "interjection": "UH",
    "possessive": "POS",
}
_GROUP_OF = {tag: group for group, tags in GROUPS.items() for tag in tags.split()}
SHAPES = "start end word punctuation lower capital hyphenated vowel unlisted rare placeholder"
_RARE = 6.0

# A morpheme's text, tags, lemma and standard spelling.
MorphemeKey = tuple[str, tuple[str, ...], str, str]
Key = str | MorphemeKey


@lru_cache(maxsize=1024)
def features_of(key: Key) -> tuple[frozenset[str], frozenset[str]]:
    """Those that it has for certain, and those of which the tagger must choose."""
    if not isinstance(key, str):
        return _of_morpheme(*key), frozenset()
    if key in (START, END):
        return frozenset({f"<{key[1:]}>"}), frozenset()
    if key in PLACEHOLDER_KINDS:
        kind = () if key == UNKNOWN else tag_features("CD" if key == REFERENCE else "NNP")
        return frozenset({"<placeholder>", f"<{PLACEHOLDER_KINDS[key]}>", *kind}), frozenset()
    return _of_word(key) if key[0].isalnum() else (frozenset({fold(key), "<punctuation>"}), frozenset())


def fault_of(feature: str) -> str | None:
    """Why no token can have a feature. Sudachi's names are taken on trust."""
    if feature[0] == "*" and len(feature) > LONGEST_ENDING + 1:
        return f"The ending {feature} has more than {LONGEST_ENDING} letters."
    if not (feature.startswith("<") and feature.endswith(">") and feature.isascii()):
        return None
    name = feature[1:-1]
    is_tag = name.rstrip("?!=") in _GROUP_OF or name.rstrip("?!=") in GROUPS
    is_known = is_tag or name in SHAPES.split() or name in PLACEHOLDER_KINDS.values()
    return None if is_known else f"{feature} is no part of speech or shape of a word."


@lru_cache(maxsize=256)
def tag_features(tag: str, mark: str = "") -> tuple[str, ...]:
    return f"<{tag}{mark}>", f"<{_GROUP_OF.get(tag, tag)}{mark}>"


def _of_word(word: str) -> tuple[frozenset[str], frozenset[str]]:
    lower = fold(word)
    entry = entry_of(lower)
    features = {lower, "<word>", f"~{lower}", *(f"~{lemma}" for lemma in entry.lemmas), *_endings(lower)}
    features.add("<lower>" if word == word.lower() else "<capital>")
    if indefinite_article(word) == "an":
        features.add("<vowel>")
    if not entry.is_word:
        features.add("<unlisted>")
    if entry.frequency < _RARE:
        features.add("<rare>")
    tags = ("POS",) if lower.endswith("'s") and _owns(lower) else entry.tags
    if "-" in lower:
        features.add("<hyphenated>")
        tags = tags or tuple(dict.fromkeys(("JJ", *entry_of(lower.rpartition("-")[2]).tags)))
    certain, possible = _of_tags(tags or (word_tag(word),), word != word.lower())
    return certain.union(features), possible


@lru_cache(maxsize=1024)
def _of_tags(tags: tuple[str, ...], has_capital: bool) -> tuple[frozenset[str], frozenset[str]]:
    features = set(tag_features(tags[0], "!"))
    for tag in tags:
        features.update(tag_features(tag, "?"))
    if len({_GROUP_OF.get(tag) for tag in tags}) == 1:
        features.update(*(tag_features(tag, "=") for tag in tags))
    choices = {*tags, "NNP"} if has_capital else set(tags)
    tagged = frozenset(feature for tag in choices for feature in tag_features(tag))
    return (frozenset(features), tagged) if len(choices) > 1 else (tagged.union(features), frozenset())


def _owns(word: str) -> bool:
    return word[:-2] not in ("it", "that", "there", "here", "what", "who", "he", "she", "let", "where", "how")


def _of_morpheme(text: str, tags: tuple[str, ...], lemma: str, normalized: str) -> frozenset[str]:
    if text in PLACEHOLDER_KINDS:
        return features_of(text)[0]
    # "連用形-促音便" is a 連用形 too.
    names = {name for tag in tags if tag != "*" for name in (tag, tag.partition("-")[0])}
    shape = "<punctuation>" if tags[0] == "補助記号" else "<word>"
    spellings = fold(text), f"~{fold(lemma)}", f"~{fold(normalized)}"
    return frozenset({*spellings, shape, *(f"<{name}>" for name in names), *_endings(fold(text))})


def _endings(text: str) -> list[str]:
    return [f"*{text[-size:]}" for size in range(1, LONGEST_ENDING + 1)]
