"""English doubles that may be right: a verb's particle before a preposition, and a row of symbols."""

from deskcheck.model import (
    FUNCTION_WORDS,
    Block,
    LazyPattern,
    affinity,
    entry_of,
    is_listed,
    is_marked,
    word_set,
)
from deskcheck_rules.common.neighbours import words_after, words_before

_VERBS_WITH = {
    "up": """set look sign pick take use back add sum speed scale start line open fill give make bring spin round
        free clean wake show hold keep queue stack warm pile build put tie eat save call move go come end break
        split divide cut mix match clear lock zip pack wrap ramp step turn power boot follow catch draw write read""",
    "out": """carry find figure point leave rule filter check try print fill work turn sort log sign opt drop time
        roll run hand give take set lay spell single pull move cancel""",
    "down": "scale slow shut break write narrow cut turn bring step go drill cool count scroll track put round",
    "off": "turn switch take cut pay trade round set kick show go drop break shut log sign",
    "over": "take hand carry go roll switch turn start fail cross boil tip",
    "in": """let take put come move step drop type write give break cash lock phase factor tune sleep stay clock
        feed read send pass pipe load bring pull""",
    "on": "put try take hold pass catch add live keep get power",
    "by": "stand pass go drop get come stop",
    "through": "go get pass fall come follow carry break",
    "around": "move look turn pass shop get play",
    "about": "come bring",
}
# As a preposition, each of these needs one of the words after it.
_ONLY_BEFORE = {"up": word_set("to until till front"), "out": word_set("of there here loud in on at")}
# Their preposition is left behind when its object moves ahead: "what we asked for for years".
_LEAVES_BEHIND = {
    "for": "ask look wait pay account hope search care call apply aim test control correct",
    "with": "deal work agree cope start come interact compare play live",
    "about": "think talk care worry know write speak complain",
    "at": "look arrive aim point",
    "of": "think dispose consist make hear speak",
    "to": "refer listen talk attend adhere belong agree subscribe connect attach link write",
    "from": "come start choose suffer benefit read",
}
_MOVED_OBJECT = word_set("what whatever which whom who that")
_OBJECTS = word_set("it them this these those him her us me you things everything one")
_DETERMINERS = word_set("a an the this each every its their our your my")
_TAKES_INFINITIVE = word_set("want need try have go seem wish use tend decide fail aim plan like")
_BEFORE_INFINITIVE = word_set("how order able way possible")
_SUBJECTS = word_set("i we you he she it they there")
# The affinity of two words that stand in a row ten times less often than by chance.
_ILL_MATCHED = -1.0
_PREPOSITIONS = frozenset({*_VERBS_WITH, *_LEAVES_BEHIND})
# Grammar can double these, and "will" and "can" are nouns too.
_TWO_ROLES = word_set("is was are were do does did her you it this had have will can may might one as there")
# After one of these, "is is" lacks its subject.
_OPENS_A_CLAUSE = word_set("why how if when because since and but so as then , . ;") | {""}
_RULE_SIGN = LazyPattern(r"(?:→|⟶|⇒|::=|:=|->|=>)(?: \S+){0,5} $")
_ARROW = LazyPattern(r"\\(?:to|(?:long)?rightarrow|Rightarrow|Coloneqq|mapsto)\b|::=")


def _verbs(word: str) -> set[str]:
    entry = entry_of(word)
    return {lemma for tag, lemma in zip(entry.tags, entry.lemmas, strict=False) if tag.startswith("VB")}


def _verbs_before(before: list[str]) -> set[str]:
    """Right before the particle, or before a short object."""
    places = [0, *(at + 1 for at in range(3) if before[at] in (_DETERMINERS if at else _OBJECTS))]
    return set().union(*(_verbs(before[at]) for at in places))


def ends_a_verb(block: Block, start: int, end: int, word: str) -> bool:
    """Whether the first belongs to a verb, and the second opens a phrase."""
    if word not in _PREPOSITIONS:
        return False
    before, (following,) = words_before(block, start, 6), words_after(block, end, 1)
    if following in ("", ".", ",") or (word in _ONLY_BEFORE and following not in _ONLY_BEFORE[word]):
        return False
    if not _verbs_before(before).isdisjoint(_VERBS_WITH.get(word, "").split()):
        return True
    has_moved = not _MOVED_OBJECT.isdisjoint(before[2:]) or (
        word != "to" and before[1] in ("is", "are", "was", "were", "be", "been") and before[0][-3:] != "ing"
    )
    return has_moved and not _verbs(before[0]).isdisjoint(_LEAVES_BEHIND.get(word, "").split())


def are_symbols(block: Block, start: int, end: int, size: int) -> bool:
    """Tokens of a grammar or a sequence, or the Latin name of a species. Not for small words."""
    text = block.text
    first, second = text[start : start + size], text[end - size : end]
    if first.isupper():
        (before,), (following,) = words_before(block, start, 1), words_after(block, end, 1)
        return before not in _DETERMINERS or not following.islower()
    if end - start > 2 * size + 1 or _RULE_SIGN.before(text, start, 60):
        return True
    if any(_ARROW.fullmatch(each.value.strip()) for each in block.inlines_at(start - 24, start, "math")):
        return True
    for each in block.inlines_at(start, end, "italic", "smallcaps"):
        if each.start <= start and end <= each.end and text.count(" ", each.start, each.end) < 3:
            return True
    if all(is_marked(block, at, at + 1, "smallcaps") for at in (start, end - 1)):
        return True
    genus = first if first.istitle() else text[max(start - 20, 0) : start].rstrip().rpartition(" ")[2]
    return genus.istitle() and not is_listed(genus.lower()) and not is_listed(second)


def is_surely_a_slip(block: Block, start: int, end: int, word: str) -> bool:
    """Whether one of the two is surplus, and not a slip for another word: "has to to with"."""
    (before,), (following,) = words_before(block, start, 1), words_after(block, end, 1)
    if word == "to" and (before in _BEFORE_INFINITIVE or not _verbs(before).isdisjoint(_TAKES_INFINITIVE)):
        reads_well = "VB" in entry_of(following).tags
    elif word == "if":
        reads_well = following in _DETERMINERS or following in _SUBJECTS
    else:
        # A determiner may follow almost any word.
        pairs = [(word, following)] + [(before, word)] * (word not in _DETERMINERS)
        reads_well = all(affinity(*pair) > _ILL_MATCHED for pair in pairs)
    return reads_well and _has_one_role(block, start, word)


def _has_one_role(block: Block, start: int, word: str) -> bool:
    """Only for a small word. Others may be stressed, or have two roles: "we model model error"."""
    if word in _PREPOSITIONS:
        before = words_before(block, start, 6)
        if word == "to" and not _verbs(before[0]).isdisjoint(_TAKES_INFINITIVE):
            return _MOVED_OBJECT.isdisjoint(before)
        # Either may be a slip for "is" or "it".
        if word == "in" and not any(map(_is_finite, before)):
            return False
        tags = entry_of(before[0]).tags
        follows_verb = bool(tags) and tags[0].startswith("VB")
        may_be_particle = word in _VERBS_WITH and bool(_verbs_before(before))
        return not (follows_verb or may_be_particle) and _MOVED_OBJECT.isdisjoint(before)
    if word in _TWO_ROLES:
        before = words_before(block, start, 6)
        return word not in ("her", "you", "it", "this", "one", "do", "as") and not (
            _MOVED_OBJECT.intersection(before) or before[0] in _OPENS_A_CLAUSE
        )
    return word in FUNCTION_WORDS


def _is_finite(word: str) -> bool:
    return not {"VBZ", "VBP", "VBD", "MD"}.isdisjoint(entry_of(word).tags[:2])
