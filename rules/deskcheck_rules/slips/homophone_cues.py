"""The contexts in which a very common word can only be a slip for its twin."""

from collections.abc import Callable, Sequence

from deskcheck.model import FUNCTION_WORDS, word_set
from deskcheck_rules.common.word_forms import may_be_verb, singular_of, tag_of

# The words before, nearest first, and those after: three of each, in lower case.
Side = Sequence[str]

_ARTICLES = word_set("a an the")
_PREPOSITIONS = word_set("of for with from by on in at into to about through under between without via")
_CLAUSE_START = word_set(". , ; : ! ? ( that because when if while although but so and since think") | {""}
_PREDICATES = word_set("not been also always never just still already really probably often because")
_JUDGEMENTS = word_set(
    """important possible impossible easy hard difficult necessary clear likely unlikely worth better best good
    time fine okay ok useful true safe common unclear obvious easier right welcome sure able ready supposed"""
)
_GOING_ON = word_set("going using trying doing looking working getting being running making planning coming")
_BE = word_set("is are was were isn't aren't wasn't weren't exist exists seems seem")
_MODALS = word_set("can could will would may might must should has have had")
_COMPARATIVES = word_set(
    "more less fewer rather better worse greater larger smaller higher lower faster slower"
)
_TAKES_AN_OBJECT = word_set("have has had use uses change changes lose loses keep keeps share do increase")
# Not "in there" or "has there been".
_BEFORE_A_POSSESSIVE = (_PREPOSITIONS | _TAKES_AN_OBJECT) - {"from", "in", "on", "has", "have", "had"}
_DEGREES = word_set(
    """large big small high low hard difficult late early expensive complex complicated slow fast long short
    heavy easy often far"""
)
_ENDS = word_set(". , ; ! ? ) to for") | {""}


def _is_noun(word: str) -> bool:
    return tag_of(word) in ("NN", "NNS") and word not in FUNCTION_WORDS and not word.endswith("ing")


def _is_predicate(before: Side, after: Side) -> bool:
    """Whether a possessive is followed by what can only follow "is" or "are"."""
    word, then = after[:2]
    if word in _ARTICLES:
        return then not in ("priori", "posteriori")
    if before[0] not in _CLAUSE_START:
        return False
    if word in _PREDICATES:
        return word in ("not", "been") or tag_of(then) not in ("JJ", "VBN", "VBG") or after[2] in _ENDS
    if (tag_of(word) == "VBN" or word in _DEGREES) and then in (".", "!"):
        return True
    if word in _JUDGEMENTS:
        return then in ("to", "that", "for", ".", "!") or (word == "worth" and then.endswith("ing"))
    return word in _GOING_ON and (then in ("to", "for", "on", "it", "this") or then in _ARTICLES)


def _is_possessed(before: Side, after: Side) -> bool:
    """Whether a contraction with "is" or "are" stands where a possessive must."""
    word, then = after[:2]
    if word == "own":
        return True
    is_noun = _is_noun(word) and word not in _JUDGEMENTS and not word.endswith(("thing", "one", "body"))
    if before[0] in _PREPOSITIONS - {"for", "in", "on", "to"}:
        return is_noun or (tag_of(word) == "JJ" and _is_noun(then))
    if before[0] in _PREPOSITIONS | _TAKES_AN_OBJECT:
        return is_noun or (tag_of(word) == "JJ" and _is_noun(then) and word not in _JUDGEMENTS)
    if tag_of(word) == "JJ" and _is_noun(then):
        return after[2] in _BE
    is_object = (tag_of(before[0]).startswith("VB") or may_be_verb(before[0])) and then in (".", ",")
    is_object = is_object and before[0] not in word_set("think know say said guess hope mean means sure")
    return is_noun and (then in _BE | _MODALS or is_object)


def _its(before: Side, after: Side) -> str | None:
    return "it's" if _is_predicate(before, after) else None


def _it_is(before: Side, after: Side) -> str | None:
    return "its" if _is_possessed(before, after) or (singular_of(after[0]) and after[1] in _ENDS) else None


def _their(before: Side, after: Side) -> str | None:
    is_modal = after[0] in _MODALS and after[1] in ("be", "been", "not")
    if after[0] in _BE or is_modal or (after[0] in (".", "!") and before[0] not in ("and", "or", ",")):
        return "there"
    return "they're" if _is_predicate(before, after) else None


def _there(before: Side, after: Side) -> str | None:
    if after[0] in ("own", "respective"):
        return "their"
    takes_noun = before[0] in _BEFORE_A_POSSESSIVE
    is_subject = (
        before[0] in _CLAUSE_START
        and after[0] not in _BE
        and (after[1] in _BE or bool(singular_of(after[0])))
    )
    is_noun = _is_noun(after[0]) and after[0] not in ("today", "need", "needs", "tomorrow", "sort")
    is_object = before[0] in ("in", "on", "from") and after[1] in _ENDS
    is_object = is_object or (
        bool(singular_of(after[0])) and tag_of(before[0]).startswith("VB") and before[0] not in _BE
    )
    return "their" if is_noun and (takes_noun or is_subject or is_object) else None


def _then(before: Side, after: Side) -> str | None:
    last = before[0]
    compares = last in _COMPARATIVES or tag_of(last) in ("JJR", "RBR")
    compares = compares or (before[1] in ("more", "less") and tag_of(last) in ("JJ", "RB"))
    if last == "other":
        compares = before[1] not in ("the", "each", "an")
    # "if it is larger then we stop"
    starts_clause = after[0] in word_set("we you it they there i") and after[1] not in ("", ".")
    if not compares or after[0] in (",", ".", "") or (tag_of(after[0]) == "VB" and last != "rather"):
        return None
    return "than" if last == "rather" or not starts_clause or after[1] in ("thought", "expected") else None


def _than(before: Side, after: Side) -> str | None:
    is_next_step = before[0] in ("and", "since", "until") or (
        before[0] in ("", ".") and after[0] in ("we", ",")
    )
    return (
        "then" if is_next_step and (before[0] != "and" or after[0] not in ("in", "that", "those")) else None
    )


def to_for_too(before: Side, after: Side) -> str | None:
    if before[0] not in word_set("is are was were be it's far way much not been becomes"):
        return None
    if after[0] in ("much", "many", "few", "little"):
        return "too" if before[0] not in ("not", "way") else None
    is_verb = after[0] in ("slow", "long") and after[1] not in _ENDS
    return (
        "too"
        if after[0] in _DEGREES and not is_verb and not _is_noun(after[1]) and after[0] != "often"
        else None
    )


def _too(before: Side, after: Side) -> str | None:
    takes_to = before[0] in word_set("want wants need needs able going order how due have has used according")
    is_target = after[0] in ("the", "a", "an", "be") or tag_of(after[0]) == "VB"
    return "to" if is_target and (takes_to or after[0] == "be") and after[0] not in _DEGREES else None


def _whose(before: Side, after: Side) -> str | None:
    return (
        "who's"
        if after[0] in _ARTICLES or after[0] == "been" or tuple(after[:2]) == ("going", "to")
        else None
    )


def _who_is(before: Side, after: Side) -> str | None:
    is_subject = after[1] in _BE | _MODALS or tag_of(after[1]) in ("VBZ", "VBD")
    return "whose" if _is_noun(after[0]) and is_subject else None


CUES: dict[str, Callable[[Side, Side], str | None]] = {
    "its": _its,
    "it's": _it_is,
    "their": _their,
    "there": _there,
    "they're": lambda before, after: "their" if _is_possessed(before, after) else None,
    "your": lambda before, after: "you're" if _is_predicate(before, after) else None,
    "you're": lambda before, after: "your" if _is_possessed(before, after) else None,
    "then": _then,
    "than": _than,
    "too": _too,
    "whose": _whose,
    "who's": _who_is,
}
# "To" is everywhere, so it is found by the word after it.
AFTER_TO = _DEGREES | word_set("much many few little")
