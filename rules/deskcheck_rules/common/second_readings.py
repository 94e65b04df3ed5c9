"""Ways in which words that an English pattern finds may be right after all. They hold for every pattern."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

from deskcheck.model import (
    FUNCTION_WORDS,
    Block,
    Context,
    LazyPattern,
    Manuscript,
    Mark,
    OnBlock,
    OnManuscript,
    Verdict,
    entry_of,
    from_blocks,
    sentence_at,
    tagged,
    word_set,
)
from deskcheck_rules.common.own_ways import Slip, verdicts_of

_STRANDED = word_set("about at for from in into of on to with")
_AUXILIARIES = word_set("can could may might must should will would do does did have has had")
_SUBJECTS = word_set("i we you he she they")
_DETERMINERS = word_set("the a an this these your our their its each it")
_ASKS = word_set("what whatever which whichever who whom whoever")
_STANDS_FOR_A_NOUN = word_set("those all everything anything something nothing one ones")
_NO_OBJECT = word_set("order way ways time need chance opportunity attempt ability")
_FINITE = word_set("VB VBP VBZ VBD MD")
_LONGEST_CLAUSE = 9
_DOTTED_NAME = LazyPattern(r"\s\.[A-Za-z]")
_KEYWORD = LazyPattern(
    r"\b(?:(?:for|while|do)[ -]loop|(?:if|else|for|while|with|try|where|using) (?:statement|clause)"
    r"|(?:if|else|try) block|(?:in|is|as|not|and|or|this|with|for|if) keyword)s?\b"
)
_WORD = LazyPattern(r"[\w'’-]+")
_TIMES_FOR_A_TERM = 3
# Searching for so many costs less than splitting a text into words.
_FEW_WORDINGS = 16

_Wording = tuple[str, ...]


def has_second_reading(block: Block, start: int, end: int) -> bool:
    return _is_beside_a_name(block.text, start, end) or _may_close_a_gap(block, start, end)


def _is_beside_a_name(text: str, start: int, end: int) -> bool:
    """The patterns take the dot of ".env" for a full stop, and the "for" of "for loops" for a preposition."""
    keywords = _KEYWORD.finditer(text, max(start - 16, 0), end + 20)
    return bool(_DOTTED_NAME.match(text, end)) or any(
        start <= each.start() <= end + 1 or each.start() < start <= text.find(" ", each.start()) + 1
        for each in keywords
        if " " in each[0]
    )


def _may_close_a_gap(block: Block, start: int, end: int) -> bool:
    """A clause whose object stands before it may end here: "the valves we paid for leak"."""
    tokens = tagged(block, sentence_at(block, start))
    first, after = (bisect_left(tokens, at, key=lambda token: token.start) for at in (start, end))
    for last in range(max(first - 1, 1), min(max(after - 1, first), len(tokens) - 1)):
        near = tokens[max(last - _LONGEST_CLAUSE, 0) : last + 2]
        *words, following = (token.text.lower() for token in near)
        tags = [token.tag for token in near[:-1]]
        may_go_on = following == "then" or not _FINITE.isdisjoint(entry_of(following).tags[:2])
        if words[-1] in _AUXILIARIES:
            found = may_go_on and _ends_without_its_verb(words, tags)
        elif words[-1] in _STRANDED:
            # Where "to" is followed by a verb, it is seldom left behind.
            found = (may_go_on or following in _STRANDED) and words[-1] != following
            found = (
                found and not (words[-1] == "to" and tags[-2][:2] != "VB") and _lacks_an_object(words, tags)
            )
        else:
            found = last < first and following in _STRANDED and _follows_its_object(words, tags)
        if found:
            return True
    return False


def _ends_without_its_verb(words: Sequence[str], tags: Sequence[str]) -> bool:
    """As in "as often as you can", "more than we should" and "whatever they can"."""
    kept = [word for word, tag in zip(words[:-1], tags, strict=False) if tag != "RB" or word == "as"]
    padded = ["", "", "", *kept]
    earlier, subject = padded[:-1], padded[-1]
    if subject not in _SUBJECTS and subject != "it":
        return False
    # An "as" that opens a clause compares nothing: "and as you can see".
    compares = "as" in earlier[:-1] or (earlier[-2].isalpha() and earlier[-2] not in FUNCTION_WORDS)
    return earlier[-1] in ("than", "whatever", "best") or (earlier[-1] == "as" and compares)


def _lacks_an_object(words: Sequence[str], tags: Sequence[str]) -> bool:
    """Whether a noun or a question word, a subject and a verb lead up to the last word, with no mark between."""
    has_verb = False
    for at in range(len(words) - 2, 0, -1):
        if not words[at][0].isalnum():
            break
        head = at - 1 - (words[at - 1] == "that" and at > 1)
        if has_verb and words[head] in _ASKS and (words[at] in _SUBJECTS or words[at] in _DETERMINERS):
            return True
        if has_verb and words[at] in _SUBJECTS:
            # "In this part we look at" has no gap.
            is_opening = tags[0] == "IN" and not any(tag[:2] == "VB" for tag in tags[:head])
            return words[head] in _STANDS_FOR_A_NOUN or (tags[head][:2] == "NN" and not is_opening)
        has_verb = has_verb or tags[at][:2] == "VB"
    return False


def _follows_its_object(words: Sequence[str], tags: Sequence[str]) -> bool:
    """As in "a point to discuss" and "the points we discussed"."""
    if len(words) < 3 or tags[-1][:2] != "VB":
        return False
    if words[-2] == "to":
        return tags[-3][:2] == "NN" and words[-3] not in _NO_OBJECT
    return words[-2] in _SUBJECTS and _lacks_an_object([*words, ""], [*tags, ""])


def unless_a_term(check: OnBlock) -> OnManuscript:
    """By default, a wording that three different passages have is meant, unless it is mostly small words."""

    def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
        found = [
            (each, _wording(each.at.value)) for each in verdicts_of(check, manuscript, context) if each.at
        ]
        wanted = frozenset(wording for _, wording in found if wording and not context.in_full)
        having = manuscript.read(from_blocks(_wordings, wanted)) if wanted else ()
        uses = Counter(wording for _, wordings in {seen.value for seen in having} for wording in wordings)
        return (verdict for verdict, wording in found if uses[wording] < _TIMES_FOR_A_TERM)

    return OnManuscript(judge)


def _wording(slip: Slip) -> _Wording:
    words = tuple(_WORD.findall((slip.before + slip.text).lower())[-3:])
    return words if sum(word not in FUNCTION_WORDS for word in words) > 1 else ()


def _wordings(
    block: Block, wanted: frozenset[_Wording]
) -> Iterator[Mark[tuple[_Wording, frozenset[_Wording]]]]:
    """With all the block's words, by which its copies count once. Typing in other blocks changes nothing."""
    text = block.text.lower()
    if len(wanted) > _FEW_WORDINGS or any(all(map(text.__contains__, each)) for each in wanted):
        words = tuple(_WORD.findall(text))
        if found := wanted.intersection(zip(words, words[1:], words[2:], strict=False)):
            yield Mark((words, found), 0, len(block.text))
