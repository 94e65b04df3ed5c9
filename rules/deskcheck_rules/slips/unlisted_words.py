"""Gathers the words that the English dictionary lacks: from the prose, and from where an author names things."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from deskcheck.model import (
    FUNCTION_WORDS,
    RUNNING_TEXT,
    BibFieldFact,
    Block,
    LabelFact,
    LazyPattern,
    Mark,
    Passage,
    Stream,
    VerbatimFact,
    entry_of,
    fold,
    is_known,
    is_marked,
    quotation_at,
    rejoined,
    streams,
    tokens_of,
    word_set,
)
from deskcheck_rules.common.authorship import is_english
from deskcheck_rules.common.chatter import is_chatter, is_in_linked_title, is_marked_sic
from deskcheck_rules.common.foreign import is_in_foreign_phrase
from deskcheck_rules.common.neighbours import is_set_in_code

_PART = LazyPattern(r"[^-‐‑/]+")
# A noun made of a verb and a particle takes its plural on the particle: "go-betweens".
_PLURAL_ENDS = word_set("aways throughs arounds overs alongs betweens aheads togethers froms tos")
_NAME_PART = LazyPattern(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])")
# A word that stands alone in quotation marks is mentioned, not used.
_MENTION_MARKS = 6
# As a doubt: it is surely a name.
NO_TYPO = 99.0
_SPECIES = LazyPattern(r"[A-Z](?:[a-z]+|\.)(?:[ \u00a0][a-z]+){1,2}")
_NAMES_A_PROGRAM = LazyPattern(
    r"\b(?:plug-?in|tool|program|package|module|command|crate|extension|editor|terminal|librar(?:y|ie))s?,? "
    r"(?:like|such as|called|named) $"
)
_PROGRAM_AFTER = LazyPattern(r" (?:package|library|crate|gem|plug-?in)\b(?! (?:manager|name)s?\b)")
_ITEMS_BEFORE = LazyPattern(r"(\w+), (\w+), $")
_ITEM_AFTER = LazyPattern(r", (\w+),")
_LANGUAGE_AFTER = LazyPattern(
    r",? \(?in (?:[A-Z][a-z]+(?:ish|ese)|Dutch|French|German|Greek|Italian|Latin)[),.]"
)
_NAME_AND_DASH = LazyPattern(r"[A-Z][a-z]+[-–]$")
_DASH_AND_NAME = LazyPattern(r"[-–][A-Z][a-z]")
_HUMP = LazyPattern(r"(?<=[a-z])(?=[A-Z])")
_TITLES = ("heading", "title", "label", "cell")
# A sentence with a greater share of unlisted words is in another language, or is a list of names.
_FOREIGN_SHARE, _FOREIGN_COUNT = 0.3, 3


class Unlisted(NamedTuple):
    written: str
    # Folded, as are its neighbours.
    word: str
    # Without the -s of a plural.
    stem: str
    before: str
    after: str
    # The decimal logarithm of how much its place speaks against a typo. None: it is not the author's to mend.
    doubt: float | None
    # What it makes with a neighbour, which `written` then includes, if the space between them has slipped.
    rejoined: str | None = None


class _Found(NamedTuple):
    start: int
    end: int
    before: str
    after: str
    opens: bool
    is_foreign: bool
    # Its sentence has several such words.
    is_garbled: bool


def in_prose(block: Block) -> Iterator[Mark[Unlisted]]:
    for offset, language, stream in streams(block):
        if in_prose not in stream.found:
            stream.found[in_prose] = _in_sentence(stream if language == "en" else tokens_of(stream.text))
        for found in stream.found[in_prose]:
            start, end = offset + found.start, offset + found.end
            written = block.text[start:end]
            doubt = _doubt(block, start, end, found)
            word = fold(written)
            stem = word if word.endswith("ss") else word.removesuffix("s")
            value = Unlisted(written, word, stem, found.before, found.after, doubt)
            yield _with_neighbour(block.text, Mark(value, start, end))


def _with_neighbour(text: str, mark: Mark[Unlisted]) -> Mark[Unlisted]:
    value, start, end = mark
    for first, last in ((start - len(value.before) - 1, end), (start, end + len(value.after) + 1)):
        pair = text[max(first, 0) : last].split(" ")
        if len(pair) == 2 and all(pair) and pair[1].islower() and (whole := rejoined(*map(fold, pair))):
            return Mark(value._replace(written=text[first:last], rejoined=whole), first, last)
    return mark


def _in_sentence(stream: Stream) -> list[_Found]:
    indexes = [index for index, key in enumerate(stream.keys) if _unlisted_parts(key)]
    if not indexes:
        return []
    plain = {stream.word(index) for index in indexes if stream.word(index).islower()}
    is_foreign = len(plain) >= max(_FOREIGN_COUNT, _FOREIGN_SHARE * (len(stream.keys) - 3))
    found = []
    for index in indexes:
        at, token = stream.span(index)[0], stream.word(index)
        for start, end in _unlisted_parts(token):
            before = stream.word(index - 1) if start == 0 else ""
            after = stream.word(index + 1) if end == len(token) else ""
            opens, is_garbled = index == 1 and not start, len(plain) >= _FOREIGN_COUNT
            found.append(_Found(at + start, at + end, before, after, opens, is_foreign, is_garbled))
    return found


@lru_cache(maxsize=2**13)
def _unlisted_parts(token: str) -> Sequence[tuple[int, int]]:
    """A token with a digit, a stop or an underscore is a name of some kind."""
    if token[0] == " " or is_known(fold(token)) or any(each.isdigit() or each in "._" for each in token):
        return ()
    # A hyphen in a listed word cuts it into parts that need not be words: "take-aways".
    if is_known(fold(token).replace("-", "")):
        return ()
    parts = ((part.start(), fold(part[0]).removesuffix("'s")) for part in _PART.finditer(token))
    return [
        (at, at + len(word))
        for at, word in parts
        if len(word) > 1 and word[0].isalpha() and not is_known(word) and not (at and word in _PLURAL_ENDS)
    ]


def _doubt(block: Block, start: int, end: int, found: _Found) -> float | None:
    written, quotation = block.text[start:end], quotation_at(block, start, end)
    if (
        found.is_foreign
        # In a table, that is a sample of data or of a program's output.
        or (found.is_garbled and block.kind == "cell")
        or block.kind == "metadata"
        or "bibliography" in block.within
        or (quotation and quotation.end - quotation.start < len(written) + _MENTION_MARKS)
        or is_set_in_code(block, start, end)
        or is_marked_sic(block, end)
        or is_in_linked_title(block, start, end)
        or is_marked(block, start, end, "generated", "strike", "superscript", "subscript")
    ):
        return None
    is_camel_case = not written[1:].islower()
    if not fold(written).isascii() or (
        is_camel_case
        and (_is_two_words(written) or len(written) < 9 or written[:3].isupper() or written[-1].isupper())
    ):
        return NO_TYPO
    if (
        _is_species(block, start, end, found.before)
        or is_in_foreign_phrase(block, start, end)
        or is_chatter(block)
        or _NAMES_A_PROGRAM.before(block.text, start, 30)
        or (found.before == "the" and len(written) < 9 and _PROGRAM_AFTER.match(block.text, end))
        or _is_among_names(block.text, start, end)
        or _LANGUAGE_AFTER.match(block.text, end)
    ):
        return NO_TYPO
    doubt = 0.3 * is_marked(block, start, end, "italic", "bold", "smallcaps", "link")
    # Italics mark a word or two as coined or foreign.
    doubt += 1.0 * any(
        block.text.count(" ", each.start, each.end) < 2 for each in block.inlines_at(start, end, "italic")
    )
    doubt += 0.35 * (
        not block.japanese_characters and not found.before[:1].isalpha() and not found.after[:1].isalpha()
    )
    doubt += 0.55 * any(
        each.islower() and each.isalpha() and not is_known(each) for each in (found.before, found.after)
    )
    doubt += 1.0 if quotation else 0.3 * ("quote" in block.within)
    if written.islower():
        # Japanese text has Latin letters mostly for commands and packages, above all short ones.
        if block.japanese_characters and not is_english(block, start):
            doubt += 0.8 if len(written) < 7 else 0.5
        # Alone in an item or a cell, it is most often a value.
        return doubt + 1.5 * (block.text == written and block.kind in ("item", "cell"))
    if found.after in ("et", "&") or (len(written) < 8 and _is_name(found.before, found.after)):
        return NO_TYPO
    if _joins_names(block, start, end):
        return NO_TYPO
    if is_camel_case:
        return doubt + 1.5
    # In Japanese, a capital is how an English word is cited.
    if block.kind in _TITLES or block.japanese_characters:
        return doubt + 0.5
    beside_capital = any(
        each.istitle() and fold(each) not in FUNCTION_WORDS for each in (found.before, found.after)
    )
    if beside_capital and block.kind in RUNNING_TEXT:
        return NO_TYPO
    return doubt + (0.5 if found.opens else 1.5)


def _is_among_names(text: str, start: int, end: int) -> bool:
    """In a row of single words, of which another is no ordinary word either."""
    before, after = _ITEMS_BEFORE.before(text, start, 40), _ITEM_AFTER.match(text, end)
    items = (*before.groups(), after[1]) if before and after else ()
    return any(each.islower() and not entry_of(each).is_word for each in items)


def _joins_names(block: Block, start: int, end: int) -> bool:
    """As in "Navier-Stokes". A title gives a capital to each part of any compound."""
    is_joined = _NAME_AND_DASH.before(block.text, start, 30) or _DASH_AND_NAME.match(block.text, end)
    return block.kind not in _TITLES and bool(is_joined)


def _is_species(block: Block, start: int, end: int, before: str) -> bool:
    """Its second word, in italics after the genus or its initial."""
    italics = block.inlines_at(start, end, "italic")
    return any(_SPECIES.fullmatch(block.text, each.start, each.end) for each in italics) and (
        len(before.rstrip(".")) < 2 or not entry_of(fold(before)).is_word
    )


def _is_two_words(written: str) -> bool:
    return all(is_known(part.lower()) for part in _HUMP.split(written) if len(part) > 2)


def _is_name(*neighbours: str) -> bool:
    return any(each.istitle() and not entry_of(fold(each)).is_word for each in neighbours)


def in_names(passage: Passage) -> Iterator[Mark[frozenset[str]]]:
    """In its code, labels, citation keys and bibliography."""
    texts = [inline.value for mapped in passage.blocks for inline in mapped.block.inlines if inline.value]
    for fact, start, end in passage.facts_of(VerbatimFact, LabelFact, BibFieldFact):
        texts.append(fact.printed if isinstance(fact, BibFieldFact) else passage.source[start:end])
    if words := frozenset().union(*map(_unlisted_in, texts)):
        yield Mark(words, 0, 0)


@lru_cache(maxsize=256)
def _unlisted_in(text: str) -> frozenset[str]:
    words = set(map(str.lower, _NAME_PART.findall(text)))
    # A name in code takes endings that the word does not: "two computeds", or a daemon's "d".
    plurals = {f"{word}s" for word in words if word.endswith(("ed", "ing"))}
    daemons = {f"{word}d" for word in words if word.endswith("s") and not word.endswith(("ss", "us"))}
    return frozenset(word for word in words | plurals | daemons if not is_known(word))
