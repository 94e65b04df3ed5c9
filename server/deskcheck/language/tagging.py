"""Parts of speech of an English sentence: the lexicon's, mended by a word's shape and its neighbours.

A word that may be a noun or a verb is often tagged wrongly, so a rule should not hinge on that.
"""

from typing import NamedTuple

from deskcheck.language.english import word_set
from deskcheck.language.lexicon import listed_tag
from deskcheck.language.patterns import LazyPattern
from deskcheck.language.placeholders import PLACEHOLDERS
from deskcheck.language.words import LETTER

_TOKEN = LazyPattern(rf"{LETTER}++(?:(?:[-‐‑'’._]|(?<=\d),(?=\d)){LETTER}++)*+|\S")
_BY_ENDING = (
    (("ly",), "RB"),
    (("ing",), "VBG"),
    (("ed",), "VBN"),
    (("ous", "ive", "able", "ible", "al", "ic", "ful", "less", "like", "wise"), "JJ"),
    (("ss", "us", "is"), "NN"),
    (("s",), "NNS"),
    (("ize", "ise", "ify"), "VB"),
)
_BE_OR_HAVE = word_set("am is are was were be been being has have had having isn't aren't wasn't weren't")
_SUBJECTS = word_set("i we you they")
_BEFORE_A_NOUN = word_set("a an the every my our your its their")


class Token(NamedTuple):
    """A word or a mark. A contraction or a hyphenated compound is one."""

    text: str
    start: int
    end: int
    # Of the Penn Treebank. A placeholder is SYM, and a mark is itself.
    tag: str


def tag_sentence(text: str, start: int, end: int) -> list[Token]:
    tokens: list[Token] = []
    # The last token that is no adverb.
    before: Token | None = None
    for match in _TOKEN.finditer(text, start, end):
        opens = before is None or before.tag in ('"', "“", "(", ":")
        token = Token(match[0], *match.span(), _in_context(word_tag(match[0], opens_sentence=opens), before))
        tokens.append(token)
        before = before if token.tag == "RB" else token
    return tokens


def word_tag(word: str, *, opens_sentence: bool = False) -> str:
    """The likeliest tag of a word by itself. One that the lexicon lacks is judged by its shape."""
    if not word[0].isalnum():
        return "SYM" if word in PLACEHOLDERS else word
    if word[0].isdigit() and not word[-1].isalpha():
        return "CD"
    if tag := (opens_sentence and listed_tag(word.lower())) or listed_tag(word):
        return tag
    if word.endswith(("'s", "’s")):
        return "POS"
    if not word.islower():
        return "NNP"
    if "-" in word:
        last = word_tag(word.rpartition("-")[2])
        return last if last.startswith("NN") else "JJ"
    return next((tag for endings, tag in _BY_ENDING if word.endswith(endings)), "NN")


def _in_context(tag: str, before: Token | None) -> str:
    if before is None:
        return tag
    word = before.text.lower().replace("’", "'")
    if word in _BE_OR_HAVE:
        return "VBN" if tag == "VBD" else tag
    if before.tag == "MD":
        return "VB" if tag in ("NN", "VBP", "VBN") else tag
    if word in _SUBJECTS:
        return {"NN": "VBP", "VB": "VBP", "VBN": "VBD"}.get(tag, tag)
    if word in ("he", "she"):
        return {"NNS": "VBZ", "VBN": "VBD"}.get(tag, tag)
    if word in _BEFORE_A_NOUN:
        return {"VB": "NN", "VBP": "NN", "VBZ": "NNS", "VBD": "VBN"}.get(tag, tag)
    return "VB" if word == "to" and tag == "VBP" else tag
