"""Tells a series of three or more ("A, B and C") from a pair that merely follows a comma."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from deskcheck.model import (
    CITATION,
    FUNCTION_WORDS,
    PLACEHOLDERS,
    LazyPattern,
    entry_of,
    split_words,
    word_set,
    word_tag,
)

_JOINT = LazyPattern(r"(,?) (?:and|or) ")
_ASIDE = LazyPattern(rf"[ \u00a0]?(?:\([^()]*\)|{CITATION})")
_BREAK = LazyPattern(r"[;:()—]| [–-] ")
# The series goes on, so this "and" is inside one of its items.
_MORE_ITEMS = LazyPattern(
    r"[^,]*+, (?:[^,]{1,60}+, ){0,3}(?:etc\b|(?:and|or) (?!(?:we|it|they|you|I|this|so|then) ))"
    r"|(?:[\w-]++ ?){1,3}, (?:[^,]{1,30}+, ){0,3}(?!(?:we|it|they|you|I|which|who|but|so"
    r"|then) )(?:[\w-]++ ){1,3}(?:and|or) "
)
_MOST_WORDS = 6
_LONGEST_ITEM = 90

_DETERMINERS = word_set("a an the its their our your his her my some each every one another no any")
_SUBJECTS = word_set("i we you they he she it there")
_SUBORDINATORS = word_set(
    "if when whenever while although though because since unless once after before as whereas until where"
)
_ASIDES = word_set(
    """including excluding like namely especially particularly notably respectively however therefore thus hence
    e.g i.e etc say too for such both either neither between whether which who whose that so but yet not then
    and or called named using given based"""
)
_NO_ITEM_HAS = _SUBJECTS - {"it"} | _SUBORDINATORS | word_set("and or both either between whether which who")
_RELATIVES = word_set("that which who whom whose where when")
_PAIRS = word_set("two both pair couple twofold")
_FINITE = word_set(
    "is are was were has have had can could may might must shall should will would do does did"
)


class Joint(NamedTuple):
    """The last "and" or "or" of a series, with the comma before it if there is one."""

    start: int
    end: int
    has_comma: bool


@lru_cache(maxsize=256)
def series_in(sentence: str) -> tuple[Joint, ...]:
    return tuple(_joints(sentence))


def _joints(sentence: str) -> Iterator[Joint]:
    for joint in _JOINT.finditer(sentence):
        if sentence.find(",", max(joint.start() - _LONGEST_ITEM, 0), joint.start()) < 0:
            continue
        before = _BREAK.split(_ASIDE.sub("", sentence[max(joint.start() - 300, 0) : joint.start()]))
        parts = [split_words(part) for part in before[-1].replace(",”", "”,").split(", ")]
        after = _BREAK.split(_ASIDE.sub("", sentence[joint.end() : joint.end() + 200]))[0]
        if not joint[1] and _MORE_ITEMS.match(after):
            continue
        last, comma, _ = after.partition(", ")
        words = split_words(last)
        if len(parts) > 1 and all(parts) and words and _is_series(parts, words, goes_on=bool(comma)):
            yield Joint(joint.start(), joint.end() - 1, bool(joint[1]))


def _is_series(parts: Sequence[list[str]], last: list[str], *, goes_on: bool) -> bool:
    """`parts` are the stretches between commas before the conjunction, and `last` is the one after it."""
    first, middle = parts[-2:]
    lower = [word.lower() for word in middle]
    if len(middle) > _MOST_WORDS or lower[0] in _ASIDES or not _NO_ITEM_HAS.isdisjoint(lower):
        return False
    if last[0].lower() in _SUBJECTS | _SUBORDINATORS or last[0] in ("thus", "hence", "therefore", "not"):
        return False
    if len(first) == 1 and len(parts) == 2 and word_tag(first[0].lower()) == "RB":
        return False
    if not _FINITE.isdisjoint(lower) or (len(first) <= 2 and first[-1].lower() in _ASIDES | {"example"}):
        return False
    if len(parts) > 2 and len(first) <= 3 and _shape(first) == _shape(middle) != "":
        return _kind(first[-1]) == _kind(middle[-1]) or len(first) == len(middle)
    if len(parts) == 2 and _opens_an_order(first, middle):
        return False
    if not _PAIRS.isdisjoint(word.lower() for word in first[-6:]) or _is_opener(
        first, last, goes_on=goes_on and len(middle) <= 2
    ):
        return False
    return _are_actions(first, middle, last) or (
        _are_things(first, middle, last) and not _explains(first, middle, last)
    )


def _explains(first: list[str], middle: list[str], last: list[str]) -> bool:
    """Whether the pair says what the word before it means: "a tenant, the person or firm that rents"."""
    if middle[0].lower() in _DETERMINERS and last[0].lower() not in _DETERMINERS:
        return True
    is_described = not _RELATIVES.isdisjoint(last[1:4])
    return is_described and (len(first) == 1 or first[-1].endswith("s") != middle[-1].endswith("s"))


def _opens_an_order(first: list[str], middle: list[str]) -> bool:
    """As in: in the folder you made, open the file and save it."""
    opener = first[0].lower()
    is_order = (
        len(middle) > 1 and "VB" in entry_of(middle[0]).tags and middle[1] in _DETERMINERS | {"it", "them"}
    )
    return is_order and (opener in _SUBORDINATORS or word_tag(opener) in ("IN", "TO", "VBG"))


def _is_opener(first: list[str], last: list[str], *, goes_on: bool) -> bool:
    """Whether the comma closes an opening phrase: "In winter, rain and snow are common"."""
    words = [word.lower() for word in first]
    words = words[1:] if words[0] in ("and", "but", "so") and len(words) > 1 else words
    tag = word_tag(words[0])
    if goes_on and len(last) <= 3 and len(words) > 1 and _FINITE.isdisjoint(last):
        return False
    # A main clause would need a verb.
    if len(last) == 1 and len(words) > 1 and word_tag(last[0]) in ("NNS", "NNP", "JJ", "SYM"):
        return False
    if words[0] in _SUBORDINATORS:
        return True
    if len(words) == 1 and words[0] in ("first", "second", "third", "next", "last", "overall", "today"):
        return True
    # "Set" and "Run" open an order.
    is_participle = (tag == "VBN" and words[0].endswith(("ed", "en"))) or (tag == "VBG" and len(words) > 1)
    opens = is_participle or tag in ("IN", "TO", "RB", "WRB")
    # A subject after "where" or "that" is not the sentence's.
    own = takewhile(lambda word: word not in _RELATIVES | _SUBORDINATORS, words)
    return opens and (_SUBJECTS - {"it"} | _FINITE).isdisjoint(own)


def _kind(word: str) -> str:
    if word.lower() in FUNCTION_WORDS:
        return ""
    if word[-1] in PLACEHOLDERS or word[0].isdigit():
        return "symbol"
    tag = word_tag(word)
    if tag == "RB" and word.endswith("ly"):
        return "adverb"
    if tag.startswith(("JJ", "RB")):
        return "adjective"
    return "name" if word[0].isupper() else "word"


def _shape(item: list[str]) -> str:
    opener = item[0].lower()
    return "phrase" if opener in _DETERMINERS or opener not in FUNCTION_WORDS else ""


def _are_things(first: list[str], middle: list[str], last: list[str]) -> bool:
    if not _shape(middle) or not _shape(last) or len(middle) > 4 + (middle[0] in _DETERMINERS):
        return False
    # "…, leaving rain and snow" opens a clause.
    has_object = len(middle) > 1 and (
        middle[1] in FUNCTION_WORDS or middle[0].endswith("ing") or middle[1] == "using"
    )
    if has_object and word_tag(middle[0]).startswith(("VB", "RB")):
        return False
    one, two = _kind(first[-1] if len(first) > 1 else first[0].lower()), _kind(middle[-1])
    if not one or not two:
        return False
    if two in (one, _kind(first[-1])):
        return True
    if "symbol" in (one, two) or "adverb" in (one, two):
        return False
    # "our authors, Ito and Li" names them.
    return not (two == "name" and first[-1].endswith("s")) and (one != "adjective" or len(middle) == 1)


def _verb_form(word: str) -> str:
    if word in FUNCTION_WORDS or not word.isalpha():
        return ""
    tag = word_tag(word.lower())
    if tag in ("VBZ", "NNS"):
        return "s"
    return {"VBG": "ing", "VBD": "ed", "VBN": "ed", "VB": "base", "VBP": "base", "NN": "base"}.get(tag, "")


def _are_actions(first: list[str], middle: list[str], last: list[str]) -> bool:
    """As in: reads the file, parses it and prints the tree."""
    form = _verb_form(middle[0])
    verb = last[1] if last[0] in ("then", "finally") and len(last) > 1 else last[0]
    if not form or len(middle) == 1 or form != _verb_form(verb):
        return False
    is_verb = word_tag(middle[0]).startswith("VB") or middle[1] in _DETERMINERS | {"it", "them"}
    return is_verb and any(_verb_form(word) == form for word in first[:-1])
