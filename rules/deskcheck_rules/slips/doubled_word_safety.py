"""Whether deleting one of an English double surely mends it."""

from itertools import pairwise, takewhile

from deskcheck.model import FUNCTION_WORDS, Block, affinity, entry_of, sentence_at, tagged, word_set
from deskcheck_rules.common.neighbours import words_after, words_before
from deskcheck_rules.slips.particles import MOVED_OBJECT, PREPOSITIONS, VERBS_WITH, verbs_before, verbs_of

# Grammar can double other words: one ends a clause or is left behind by its object, and the next goes on.
NEVER_DOUBLED = word_set("a an the its their our your my")
_BEFORE_A_VERB = word_set(
    "i we you he she it they there will would can could may might must shall should to not have has had"
)
_TAKES_INFINITIVE = word_set("want need try have go seem wish use tend decide fail aim plan like")
_BEFORE_INFINITIVE = word_set("how order able way possible")
# After these, a clause may end in "to": "only if you need to".
_CLIPS_A_CLAUSE = word_set("if when whenever unless as than where")
# After one of these, "is is" lacks its subject, or the first ends a clause: "whichever valve this is is shut".
_NO_PLAIN_SUBJECT = word_set("because since and but so as then this that there , . ;") | {""}
_ASKS = word_set("why how if when where whether whichever whatever whoever wherever however")
_FINITE = word_set("VBZ VBP VBD MD")
_NAMES_A_WORD = word_set("word words token tokens article articles")
# The affinity of two words that stand in a row ten times less often than by chance.
_ILL_MATCHED = -1.0
_GOES_ON_WITH_TO = {
    "on": "move go pass hold carry continue get log sign hang",
    "back": "go come get refer move turn switch fall roll revert send bring date trace report",
    "up": "add sum lead live go come move catch sign scale round",
    "down": "come boil go move narrow scroll drill round",
    "over": "go move hand switch carry head",
    "through": "go get fall pass",
    "forward": "look move go",
    "out": "reach",
}
# Ten times as often.
_FAR_LIKELIER = 1.0
# A word and its own preposition stand in a row thirty times as often as by chance,
# and a hundred times as readily as the word and an article.
_BOUND, _BOUND_LEAD = 1.5, 2.0
_BOUND_PREPOSITIONS = ("as", "at", "for", "from", "in", "of", "on", "to", "with")
_BEFORE_A_NOUN = word_set("the these those its their our your my many several various")


def is_surely_a_slip(block: Block, start: int, end: int, word: str) -> bool:
    """Whether one of the two is surplus, and not a slip for another word: "due the the rain"."""
    if word in ("is", "are", "was", "were"):
        before = words_before(block, start, 6)
        return (
            before[0] not in _NO_PLAIN_SUBJECT
            and _ASKS.isdisjoint(before)
            and MOVED_OBJECT.isdisjoint(before)
        )
    if word in PREPOSITIONS:
        if _may_stand_for_the_verb(block, start):
            return False
        return _reads_well_with_one(block, start, end, word) and _has_one_role(block, start, word)
    if word not in NEVER_DOUBLED or _awaits_to(block, start, word) or _may_await_a_preposition(block, start):
        return False
    if _is_bound_to_a_preposition(block, start, word) or _may_await_a_conjunction(block, start, end):
        return False
    (following,) = words_after(block, end, 1)
    return following not in _NAMES_A_WORD and affinity(word, following) > _ILL_MATCHED


def _may_stand_for_the_verb(block: Block, start: int) -> bool:
    """A subject with no verb so far would have none after the deletion: "the aim to to save water"."""
    before = [token for token in tagged(block, sentence_at(block, start)) if token.start < start]
    clause = list(takewhile(lambda token: token.text not in ",;:", reversed(before)))
    if not clause or any(token.tag in _FINITE or token.tag == "VB" for token in clause):
        return False
    rest = [token for token in tagged(block, sentence_at(block, start)) if token.start >= start]
    return rest[0].text == "to" or (
        block.kind == "paragraph" and _FINITE.isdisjoint(each.tag for each in rest)
    )


def _reads_well_with_one(block: Block, start: int, end: int, preposition: str) -> bool:
    (before,), (following,) = words_before(block, start, 1), words_after(block, end, 1)
    tags = entry_of(following).tags
    if preposition == "to" and (
        before in _BEFORE_INFINITIVE or not verbs_of(before).isdisjoint(_TAKES_INFINITIVE)
    ):
        return (before in ("go", "goes", "went", "gone") and following not in PREPOSITIONS) or "VB" in tags
    # The second may be a slip for an article: "in in tank".
    if preposition != "to" and tags[:1] == ("NN",):
        return False
    return min(affinity(before, preposition), affinity(preposition, following)) > _ILL_MATCHED


def _has_one_role(block: Block, start: int, preposition: str) -> bool:
    """The first is no particle, and was not left behind by its object."""
    before = words_before(block, start, 6)
    if preposition == "to" and not verbs_of(before[0]).isdisjoint(_TAKES_INFINITIVE):
        return MOVED_OBJECT.isdisjoint(before) and _CLIPS_A_CLAUSE.isdisjoint(before)
    # Either may be a slip for "is" or "it".
    if preposition == "in" and all(_FINITE.isdisjoint(entry_of(each).tags[:2]) for each in before):
        return False
    follows_verb = "".join(entry_of(before[0]).tags[:1]).startswith("VB")
    may_be_particle = preposition in VERBS_WITH and bool(verbs_before(before))
    return not (follows_verb or may_be_particle) and MOVED_OBJECT.isdisjoint(before)


def lacks_a_verb(block: Block, at: int) -> bool:
    """Whether a sentence about one thing has none, so that the first "in" of two may be "is"."""
    tokens = tagged(block, sentence_at(block, at))
    is_whole = block.kind == "paragraph" and tokens[0].text in ("A", "An", "The", "This", "Our")
    first_noun = next((token.tag for token in tokens if token.tag.startswith("NN")), "")
    return is_whole and first_noun == "NN" and _FINITE.isdisjoint(token.tag for token in tokens)


def opens_a_whole_clause(block: Block, end: int) -> bool:
    """A subject and a passive leave "which" no part to play, so the first of two stands for a preposition."""
    tokens = [token for token in tagged(block, sentence_at(block, end)) if token.start >= end]
    verb = next((index for index, token in enumerate(tokens) if token.tag in _FINITE), 0)
    if not verb or not tokens[verb - 1].tag.startswith(("NN", "PRP")):
        return False
    return any(
        first.text in ("be", "is", "are", "was", "were") and second.tag == "VBN"
        for first, second in pairwise(tokens[verb : verb + 3])
    )


def _awaits_to(block: Block, start: int, determiner: str) -> bool:
    """Whether the first may be a slip for "to": "moving on the the next", "due the the rain"."""
    last, *earlier = words_before(block, start, 5)
    if not verbs_before(earlier).isdisjoint(_GOES_ON_WITH_TO.get(last, "").split()):
        return True
    return affinity(last, "to") - max(affinity(last, determiner), 0) > _FAR_LIKELIER


def _is_bound_to_a_preposition(block: Block, start: int, determiner: str) -> bool:
    """Whether the word before far more often goes on with one: "serves a a lid", "depends the the load"."""
    (last,) = words_before(block, start, 1)
    if not last.isalpha() or last in FUNCTION_WORDS:
        return False
    direct = affinity(last, determiner)
    # "As" is one key away from these.
    if determiner in ("a", "an") and affinity(last, "as") - max(direct, 0) > _FAR_LIKELIER:
        return True
    return max(affinity(last, each) for each in _BOUND_PREPOSITIONS) > max(_BOUND, direct + _BOUND_LEAD)


def _may_await_a_conjunction(block: Block, start: int, end: int) -> bool:
    """A clause after "or" may lack its "if" or "when": "in a storm or the the tank is full"."""
    last, earlier = words_before(block, start, 2)
    if last != "or" or not earlier.isalpha():
        return False
    following = takewhile(str.isalpha, words_after(block, end, 5)[1:])
    return any(not _FINITE.isdisjoint(entry_of(each).tags[:1]) for each in following)


def _may_await_a_preposition(block: Block, start: int) -> bool:
    """After a noun, an adjective or a passive: "the size the the tank", "as shown the the table"."""
    last, earlier = words_before(block, start, 2)
    tags = entry_of(last).tags
    if not last.isalpha() or last in FUNCTION_WORDS or earlier in _BEFORE_A_VERB:
        return False
    # Elsewhere it is a verb, but here a plural: "two new features the the tank".
    if "NNS" in tags and (earlier in _BEFORE_A_NOUN or entry_of(earlier).tags[:1] in (("JJ",), ("CD",))):
        return True
    if not earlier.isalpha():
        return "VB" not in tags and tags[:1] not in (("RB",), ("VBG",))
    return tags[:1] not in (("VB",), ("VBP",), ("VBZ",), ("VBG",), ("RB",))
