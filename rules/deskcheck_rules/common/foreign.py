"""Finds a name or a short phrase of another language within an English sentence."""

from deskcheck.model import Block, LazyPattern, fold, is_known, word_set

# Not "van" or "von", which open many a name that an English article stands before.
_SMALL_WORDS = word_set(
    """der die das dem den des ein eine einem einen einer und zum zur im auf für mit nach bei
    le la les du de et une au aux sur pour dans avec qui que nous vous
    el los las del y una por para con uma dos da em na di della delle degli dei il una het een voor"""
)
_WORDS_BEFORE = LazyPattern(r"(?:[^\W\d_]++[ '’-]){1,3}$")
_WORDS_AFTER = LazyPattern(r"(?:[ '’-][^\W\d_]++){1,3}")
_WORD = LazyPattern(r"[^\W\d_]+")
_LONGEST_PHRASE = 80


def is_in_foreign_phrase(block: Block, start: int, end: int) -> bool:
    """Goes by the words around the range, since a slip is itself in no dictionary."""
    text = block.text
    before, after = _WORDS_BEFORE.before(text, start, 60), _WORDS_AFTER.match(text, end)
    sides = (_WORD.findall(before[0])[::-1] if before else [], _WORD.findall(after[0]) if after else [])
    for side, other in (sides, sides[::-1]):
        if side and side[0] in _SMALL_WORDS and side[1:2] != ["al"]:
            beyond = side[1:2]
            if any(map(_is_foreign, (*beyond, *other[:1]))) or any(map(str.istitle, beyond)):
                return True
    near = [*sides[0], *sides[1]]
    if not _SMALL_WORDS.isdisjoint(near) and "al" not in near and sum(map(_is_foreign, near)) > 2:
        return True
    return any(
        _is_mostly_foreign(f"{text[each.start : start]} {text[end : each.end]}")
        for each in block.inlines_at(start, end, "italic")
        if each.end - each.start < _LONGEST_PHRASE
    )


def _is_foreign(word: str) -> bool:
    return word in _SMALL_WORDS or not word.isascii() or not is_known(fold(word))


def _is_mostly_foreign(text: str) -> bool:
    words = _WORD.findall(text)
    return 2 * sum(map(_is_foreign, words)) > len(words)
