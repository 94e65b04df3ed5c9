"""Splits a block's text into sentences. Each possible end is judged by its near surroundings alone."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from heapq import merge
from re import Match
from typing import NamedTuple

from deskcheck.language.english import FUNCTION_WORDS, word_set
from deskcheck.language.patterns import LazyPattern
from deskcheck.language.placeholders import CITATION, DISPLAY, MATH, PLACEHOLDERS, REFERENCE
from deskcheck.language.scripts import Language, count_japanese, is_wide, language_of

# These always lead on to something.
_LEADING = word_set(
    "e.g i.e eg ie cf vs viz mr mrs dr prof messrs mme mlle a.k.a approx incl excl esp syn suppl"
)
# These may also stand last in a sentence.
_TRAILING = word_set(
    """al etc inc ltd co corp jr sr st mt ms ph.d resp ibid cit ed eds dept univ inst assoc proc conf int intl
    natl trans rev ca avg std dev est misc wrt iff wlog"""
)
# Abbreviations before a number or a label; elsewhere many are ordinary words.
_LABELS = word_set(
    """fig figs eq eqs eqn eqns sec secs sect ch chap chaps app appx tab tbl thm thms lem cor prop def defn
    rem ex alg algo ref refs no nos vol vols p pp para art pt ln ll v ver op exp obs cond lst min max
    prob conj assump exs
    jan feb mar apr jun jul aug sep sept oct nov dec"""
)
# With a capital, these start a sentence and are nobody's name.
_OPENERS = FUNCTION_WORDS | word_set(
    """however thus hence therefore moreover furthermore finally first second third next now here note see let
    suppose consider recall given using use one two many most several other instead similarly otherwise once
    indeed again only even still later please"""
)

_WIDE_STOPS = "。．！？｡"
_END = LazyPattern(
    rf"(?P<stop>[.!?…{_WIDE_STOPS}]++|{DISPLAY}(?! ?[.,;:，、{_WIDE_STOPS}]))"
    r"(?P<closers>(?:[)\]”’»」』）】〕*]|[\"'](?![A-Za-z]))*+)"
    # A citation after the stop, unless it is the subject of the next sentence.
    rf"(?:{CITATION}++|[¹²³⁰⁴-⁹]++|\[\d[\d, –-]{{0,20}}\]|(?: {CITATION})++(?:\.|(?= [A-Z]|$)))?"
)
_LAST_WORD = LazyPattern(r"(?<![\w.])[\w.]++$")
_NEXT_WORD = LazyPattern(r"[(\[“‘\"'«¿¡]{0,3}(?P<word>\w{1,30}|.)(?P<stop>\.)?")
_DOTTED = LazyPattern(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]")
_LABEL = LazyPattern(rf"\d.*|[A-Z]\d*|[IVXivx]+|[{MATH}{REFERENCE}{CITATION}§#]")
_LETTERED = LazyPattern(
    r"(?i)\b(?:appendix|annex|table|figure|section|part|case|type|class|group|option|plan|step|in|of) \w$"
)
_ENUMERATOR = LazyPattern(r" ?\(?(?:\d{1,3}(?:[.．]\d{1,3})*|[A-Za-z]|[ivx]{1,4}|[IVX]{1,4})")
_JAPANESE_GOES_ON = LazyPattern(
    r" ?(?:[、，,。．]|と(?!ころ|ても|くに|りあえず|もかく|はいえ|きに|きど)|って|[のをがにへ]|など|[はもや][、，])"
)
_WIDE_BRACKET = LazyPattern(r"[「『（(【」』）)】]")
_OPENER_OF = {"」": "「", "』": "『", "）": "（(", ")": "（(", "】": "【"}
_ENGLISH_FRAME = LazyPattern(r"[A-Za-z']+,? [a-z]+ ")


class Sentence(NamedTuple):
    """A range of `block_text`, with its closing stop and without the spaces around it."""

    start: int
    end: int
    language: Language
    block_text: str

    @property
    def text(self) -> str:
        return self.block_text[self.start : self.end]


def split_sentences(text: str, ties: Collection[int] = (), breaks: Collection[int] = ()) -> list[Sentence]:
    """`ties` and `breaks` are the offsets of the spaces that are ties and forced line breaks."""
    sentences = []
    start = 0
    line_ends = (at for at in sorted(breaks) if _ends_at_line_break(text, at))
    for end in merge(_ends(text, ties), line_ends, [len(text)]):
        piece = text[start:end]
        if stripped := piece.strip():
            first = end - len(piece.lstrip())
            sentences.append(Sentence(first, first + len(stripped), _language(stripped), text))
        start = end
    return sentences


def _language(sentence: str) -> Language:
    japanese = count_japanese(sentence)
    if japanese and sentence[-1] in _WIDE_STOPS:
        return "ja"
    if not japanese or (sentence[-1] in ".?!" and _ENGLISH_FRAME.match(sentence)):
        return "en"
    return language_of(japanese, len(sentence))


def _ends(text: str, ties: Collection[int]) -> Iterator[int]:
    embedded = _embedded_brackets(text) if count_japanese(text) else []
    start = 0
    for end in _END.finditer(text):
        if end.end() == len(text) or bisect_right(embedded, end.start()) % 2:
            continue
        is_numbering = end.start() - start < 12 and _ENUMERATOR.fullmatch(text[start : end.start()])
        if not (is_numbering and end["stop"] in ".．") and _is_end(text, end, ties):
            start = end.end()
            yield start


def _embedded_brackets(text: str) -> list[int]:
    """The starts and ends, in turn, of brackets after which a Japanese sentence goes on: 「…。」と言う."""
    spans: list[tuple[int, int]] = []
    opened: list[int] = []
    for bracket in _WIDE_BRACKET.finditer(text):
        if bracket[0] not in _OPENER_OF:
            opened.append(bracket.start())
        elif opened and text[opened[-1]] in _OPENER_OF[bracket[0]]:
            start, end = opened.pop(), bracket.end()
            ends_in_stop = text[end - 2] in _WIDE_STOPS
            mid_sentence = start > 0 and is_wide(text[start - 1]) and text[start - 1] not in _WIDE_STOPS
            if _JAPANESE_GOES_ON.match(text, end) or (mid_sentence and not ends_in_stop):
                while spans and spans[-1][0] > start:
                    spans.pop()
                spans.append((start, end))
    return [offset for span in spans for offset in span]


def _is_end(text: str, end: Match[str], ties: Collection[int]) -> bool:
    stop, before, after = end["stop"][-1], text[max(end.start() - 1, 0)], text[end.end()]
    if stop in "。｡":
        return True
    if stop == "．":
        in_number = before.isdigit() and after.isdigit()
        in_name = before.isascii() and before.isalpha() and after.isascii() and _is_abbreviated(text, end)
        return not (in_number or in_name)
    if stop in "！？":
        return not _JAPANESE_GOES_ON.match(text, end.end())
    following = _NEXT_WORD.match(text, end.end() + (after == " "))
    if following is None:
        return False
    if is_wide(before) or is_wide(following["word"][0]):
        return _ends_in_japanese(text, end, before, after)
    return after in " \u00a0" and _ends_in_english(text, end, following, after != " " or end.end() in ties)


def _ends_in_japanese(text: str, end: Match[str], before: str, after: str) -> bool:
    """For an ASCII stop beside Japanese, where the line break after it has left no space."""
    if (
        end["stop"][-1] in DISPLAY + "…"
        or end["stop"].endswith("..")
        or _JAPANESE_GOES_ON.match(text, end.end())
    ):
        return False
    if is_wide(before) or before in PLACEHOLDERS + ")":
        return not (after.isascii() and after.isalnum())
    return after == " " and not _is_abbreviated(text, end)


def _is_abbreviated(text: str, end: Match[str]) -> bool:
    word = _word_before(text, end).lower()
    return len(word) == 1 or word in _LEADING or word in _TRAILING or word in _LABELS or "." in word


def _word_before(text: str, end: Match[str]) -> str:
    word = _LAST_WORD.before(text, end.start(), 12)
    return word[0] if word else ""


def _ends_in_english(text: str, end: Match[str], following: Match[str], tied: bool) -> bool:
    stop, upcoming = end["stop"], following["word"]
    capital = upcoming[0].isupper()
    opener = capital and upcoming.lower() in _OPENERS and not (len(upcoming) == 1 and following["stop"])
    if stop == DISPLAY:
        return capital
    if stop.endswith(("..", "…")):
        return opener
    if stop != "." or end["closers"]:
        return capital or (upcoming in PLACEHOLDERS and (stop == "." or not end["closers"]))
    written = _word_before(text, end)
    word = written.lower()
    # In capitals, "CF" and "AL" are acronyms; in lower case, "ms" is a unit.
    if not (written.isupper() and written.isalpha() and len(written) > 1) and written != "ms":
        if word in _LEADING or (word in _LABELS and not opener and _LABEL.fullmatch(upcoming)):
            return False
        if word == "etc" or (len(word) == 1 and _LETTERED.before(text, end.start(), 12) and word.isalpha()):
            return capital and not tied and (opener or not following["stop"])
        if word in _TRAILING or _DOTTED.fullmatch(word) or (len(word) == 1 and written.isupper()):
            return opener
    if tied:
        return opener
    if upcoming.islower():
        # A name such as "npm" may start a sentence. After an unlisted abbreviation, the grammar goes on.
        return upcoming not in FUNCTION_WORDS and word not in _LABELS and len(word) != 1
    return upcoming not in ",;:.)"


def _ends_at_line_break(text: str, at: int) -> bool:
    before, after = text[max(at - 1, 0)], text[at + 1 : at + 2]
    return before not in ",、，" and after != "" and (after.isupper() or is_wide(after))
