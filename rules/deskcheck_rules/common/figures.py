"""A block's text with its figures spelt out: formulas and siunitx as they print, digits and signs in one width."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from deskcheck.model import (
    MATH,
    Block,
    Context,
    Finding,
    FrontMatterFact,
    Gatherer,
    LazyPattern,
    Mark,
    OnSource,
    Passage,
    Trigger,
    from_source,
    is_marked,
    quotation_at,
    sentence_at,
)
from deskcheck.model.blocks import plain_block
from deskcheck.model.passages import MappedBlock
from deskcheck_rules.common.formula_text import formula_text
from deskcheck_rules.common.numerals_ja import narrow

T = TypeVar("T")

# What any rule about figures needs.
FIGURES = Trigger(text=("0",), japanese=True)

_LONGEST_FORMULA = 200
# A context is cut off here, so that a text without full stops costs no more than any other.
_REACH = 200
_SPELT = ("math", "display", "unknown", "superscript", "code")
_SETTING = LazyPattern(r"\d[\d.]{0,11} ?(?:[A-Za-z]{1,7})?")
_PLAIN = str.maketrans("\u00a0\u2009\u202f\u2002μº˚Ω‐‑‒―∼＝＄＜＞≦≧", "    µ°°Ω--––~=$<>≤≥")
_PLAIN |= {code + 0xFEE0: code for code in (*range(65, 91), *range(97, 123))}
# What `narrow` or `_PLAIN` may change. Translating is slow, and a placeholder alone is no reason for it.
_UNUSUAL = LazyPattern(r"[^\x00-\x7f\ue000-\ue007–—‘’“”]")
_NUMERAL = LazyPattern(r"[0-9０-９一二三四五六七八九十百千]")
_CALL = LazyPattern(r"\\(?!ensuremath)[A-Za-z]")
_DESCRIPTIONS = ("summary", "abstract", "subtitle", "excerpt")


class Figures:
    """Offsets are in `text`, which is the block's unless something was spelt out."""

    def __init__(self, block: Block, spelt: tuple[tuple[int, int, str], ...] = ()) -> None:
        self.block = block
        # Each stretch that was replaced: its range here, and its range in the block.
        self._stretches: list[tuple[int, int, int, int]] = []
        parts, taken, length = [], 0, 0
        for start, end, printed in spelt:
            if start >= taken:
                parts += [block.text[taken:start], printed]
                length += start - taken + len(printed)
                self._stretches.append((length - len(printed), length, start, end))
                taken = end
        text = "".join(parts) + block.text[taken:]
        self.text = narrow(text).translate(_PLAIN) if _UNUSUAL.search(text) else text
        self.has_numerals = _NUMERAL.search(self.text) is not None
        self._memo: dict[Any, Any] = {}

    def memo(self, analyse: "Callable[[Figures], T]") -> T:
        if analyse not in self._memo:
            self._memo[analyse] = analyse(self)
        result: T = self._memo[analyse]
        return result

    def in_block(self, start: int, end: int) -> tuple[int, int]:
        return self._character(start)[0], self._character(max(end - 1, start))[1]

    def is_asserted(self, start: int, end: int) -> bool:
        """False in quotation marks, in struck-out text and in a bibliography."""
        span = self.in_block(start, end)
        return (
            "bibliography" not in self.block.within
            and quotation_at(self.block, *span) is None
            and not is_marked(self.block, *span, "strike")
        )

    def around(self, start: int, end: int) -> tuple[str, str]:
        """The rest of its sentence, before a range and after it."""
        first, last = self.in_block(start, end)
        opens = self._offset(sentence_at(self.block, first).start)
        closes = self._offset(sentence_at(self.block, last - 1).end)
        return self.text[max(opens, start - _REACH) : start], self.text[end : min(closes, end + _REACH)]

    def shown(self, start: int, end: int) -> str:
        """For a message."""
        return "".join("…" if "\ue000" <= each <= "\ue007" else each for each in self.text[start:end])

    def _character(self, at: int) -> tuple[int, int]:
        if index := bisect_right(self._stretches, at, key=lambda stretch: stretch[0]):
            _, end, block_start, block_end = self._stretches[index - 1]
            if at < end:
                return block_start, block_end
            at += block_end - end
        return at, at + 1

    def _offset(self, in_block: int) -> int:
        index = bisect_right(self._stretches, in_block, key=lambda stretch: stretch[3])
        return in_block + (self._stretches[index - 1][1] - self._stretches[index - 1][3] if index else 0)


def on_figures(check: Callable[[Figures, Context], Iterable[Finding]]) -> OnSource:
    """A check of each text that has numerals. It reads the source, where alone siunitx has its units."""

    def run(passage: Passage, context: Context) -> Iterator[Finding]:
        for figures, place in _texts(passage):
            for finding in check(figures, context) if figures.has_numerals else ():
                if figures.is_asserted(finding.start, finding.end):
                    yield Finding(*_in_source(figures, place, finding.start, finding.end), finding.message)

    return OnSource(run)


def from_figures(gather: Callable[..., Iterable[Mark[T]]], *arguments: Hashable) -> Gatherer[T]:
    """Gathers from every block, with numerals or without."""
    return from_source(_gathered, gather, *arguments)


def _gathered(
    passage: Passage, gather: Callable[..., Iterable[Mark[T]]], *arguments: Hashable
) -> list[Mark[T]]:
    found = [
        Mark(value, *_in_source(figures, place, start, end))
        for figures, place in _texts(passage)
        for value, start, end in gather(figures, *arguments)
    ]
    return sorted(found, key=lambda mark: mark.start)


def _in_source(figures: Figures, place: MappedBlock | int, start: int, end: int) -> tuple[int, int]:
    start, end = figures.in_block(start, end)
    return (place + start, place + end) if isinstance(place, int) else place.source_span(start, end)


# Each with its block, or with its offset in the front matter.
_Texts = list[tuple[Figures, MappedBlock | int]]
_READ: "WeakKeyDictionary[Passage, _Texts]" = WeakKeyDictionary()


def _texts(passage: Passage) -> _Texts:
    if passage not in _READ:
        _READ[passage] = _read(passage)
    return _READ[passage]


def _read(passage: Passage) -> _Texts:
    found: _Texts = []
    for mapped in passage.blocks:
        spelt = tuple(_spelt(mapped, passage.source)) if _is_worth_spelling(mapped.block) else ()
        known = mapped.block.memo(_known)
        if spelt not in known:
            known[spelt] = Figures(mapped.block, spelt)
        if known[spelt].text:
            found.append((known[spelt], mapped))
    if "front-matter" in passage.fact_kinds:
        for fact, start, end in passage.facts_of(FrontMatterFact):
            if fact.name in _DESCRIPTIONS and (at := passage.source.find(fact.value, start, end)) >= 0:
                found.append((Figures(plain_block(fact.value)), at))
    return found


def _is_worth_spelling(block: Block) -> bool:
    """A paragraph's formulas matter only if it has a numeral somewhere."""
    inlines = block.inlines_of(*_SPELT)
    return bool(inlines) and (
        block.kind != "paragraph"
        or any(each.kind == "unknown" or _NUMERAL.search(each.value) for each in inlines)
        or _NUMERAL.search(block.text) is not None
    )


def _known(block: Block) -> dict[tuple[tuple[int, int, str], ...], Figures]:
    """Equal blocks may come from calls that differ in their units."""
    return {}


def _spelt(mapped: MappedBlock, source: str) -> Iterator[tuple[int, int, str]]:
    block = mapped.block
    for kind, start, end, value in sorted(block.inlines_of(*_SPELT), key=lambda inline: inline.start):
        if kind == "code":
            # A manual sets its values as code.
            if _SETTING.fullmatch(value) and not value.lower().endswith(("am", "pm")):
                yield start, end, value
            continue
        if kind == "superscript":
            raised = block.text[start:end]
            is_power = raised in ("2", "3") and block.text[start - 1 : start].isalpha()
            yield start, end, "²³"[int(raised) - 2] if is_power else "°" if raised == "o" else f"^{raised}"
            continue
        first, last = mapped.source_span(start, end)
        if max(len(value), last - first) > _LONGEST_FORMULA:
            continue
        is_call = _CALL.match(source, first) is not None
        printed = formula_text(source[first:last]).strip() if is_call else MATH
        if MATH in printed and kind != "unknown" and not source.startswith(("\\SI", "\\qty"), first):
            # The call of an unknown macro has lost its unit, and maybe the end of its range.
            printed = formula_text(value).strip() + MATH * (is_call and value.replace(".", "").isdigit())
        if printed and (MATH not in printed or kind != "unknown"):
            yield start, end, printed


@lru_cache(maxsize=4096)
def figures_in(text: str) -> Figures:
    """For a text that was gathered, such as a cell's."""
    return Figures(plain_block(text))
