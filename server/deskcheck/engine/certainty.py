"""A fix is safe only where no reader could want the old text. Wherever one could, it becomes a suggestion."""

from bisect import bisect_right
from collections.abc import Container
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from typing import NamedTuple
from weakref import WeakKeyDictionary

from deskcheck.engine.places import Place, passage_at, place_in
from deskcheck.engine.reports import Diagnostic
from deskcheck.engine.verbatim import is_verbatim_file, verbatim_spans
from deskcheck.formats.document import Document
from deskcheck.model import (
    Block,
    Edit,
    Fix,
    LazyPattern,
    Passage,
    ja,
    mend_all,
    quotation_at,
    say,
    sentence_at,
)

_QUOTATION_MARK = LazyPattern(r'(?P<opens>[“„«「『]|(?<!\S)"(?=\w))|[”»」』]|(?<=[.!?])"')
_ON_SPELLING = LazyPattern(
    r"(?i)\b(?:typos?|mis-?spel\w+|mistyp\w+|spell(?:ed|ings?)|spelt|the words?|spoof\w*|lookalikes?)\b"
    r"|誤[記字植用]|[はも](?:誤り|間違い)|タイポ|表記|綴り|と書[かくい]"
)


class _Setting(NamedTuple):
    """What surrounds an edit within its passage."""

    is_own_text: bool
    is_in_heading: bool


# By the offset in the passage, and whether the rule mends words. A keystroke leaves most passages as they are.
_settings: WeakKeyDictionary[Passage, dict[tuple[int, bool], _Setting]] = WeakKeyDictionary()


def cautioned(found: list[Diagnostic], document: Document, on_wording: Container[str]) -> list[Diagnostic]:
    """`on_wording` holds the rules that mend words, and not markup."""
    caution = _Caution(document)
    return [
        each._replace(fixes=fixes)
        if each.fixes and (fixes := caution.fixes_of(each, each.rule in on_wording)) != each.fixes
        else each
        for each in found
    ]


def _may_be_quoted(block: Block, offset: int) -> bool:
    """In a quotation that runs over paragraphs, or in the italics of a title or of someone's words."""
    opens, closes = block.memo(_unpaired_marks)
    italics = block.inlines_at(offset, offset, "italic")
    return (
        offset > opens or offset < closes or any(block.text.count(" ", i.start, i.end) > 1 for i in italics)
    )


def _unpaired_marks(block: Block) -> tuple[int, int]:
    """The first mark that opens a quotation which the block does not close, and the last that closes one."""
    lone = [mark for mark in _QUOTATION_MARK.finditer(block.text) if not quotation_at(block, *mark.span())]
    opens = (mark.start() for mark in lone if mark["opens"])
    return min(opens, default=len(block.text)), max((m.start() for m in lone if not m["opens"]), default=0)


# One long sentence may have thousands of findings.
@lru_cache(maxsize=8)
def _is_on_spelling(sentence: str) -> bool:
    return bool(_ON_SPELLING.search(sentence))


def _is_own_prose(place: Place, is_on_wording: bool) -> bool:
    block, offset, is_in_prose = place
    if "quote" in block.within or (is_on_wording and "bibliography" in block.within):
        return False
    # What markup that we do not know holds may be code, or someone else's words.
    if block.kind == "note" or "unknown" in block.within:
        return False
    if is_on_wording and _may_be_quoted(block, offset):
        return False
    # A sentence about spelling may show a wrong form on purpose.
    if is_on_wording and _is_on_spelling(sentence_at(block, offset).text):
        return False
    span = quotation_at(block, offset, offset + 1)
    # The marks around a quotation are the author's.
    return (
        span is None
        or offset == span.end - 1
        or (offset == span.start and is_in_prose and not block.text[offset].isalnum())
    )


class _Caution:
    def __init__(self, document: Document) -> None:
        self._document = document

    def fixes_of(self, found: Diagnostic, is_on_wording: bool) -> tuple[Fix, ...]:
        fixes = []
        for fix in found.fixes:
            if moved := [edit for edit in fix.edits if self._moves_anchor(edit, is_on_wording)]:
                if any(start <= edit.start <= end for start, end in self._linked for edit in moved):
                    continue
                title = say(
                    f"{fix.title} (links to this heading will break)",
                    f"{ja(fix.title)}（この見出しへのリンクが切れます）",
                )
                fix = fix._replace(safe=False, title=title)
            elif fix.safe:
                certain = tuple(edit for edit in fix.edits if self._is_own_text(edit, is_on_wording))
                if len(certain) < len(fix.edits):
                    # The edits of a summary stand each for itself.
                    is_divisible = certain and found.is_summary
                    fix = (
                        Fix(certain, True, mend_all(len(certain)), True)
                        if is_divisible
                        else fix._replace(safe=False)
                    )
            if fitted := self._fitted(fix, found.is_summary, not (is_on_wording or fix.safe)):
                fixes.append(fitted)
        return tuple(fixes)

    def _fitted(self, fix: Fix, is_divisible: bool, mends_markup: bool) -> Fix | None:
        document = self._document
        fit = partial(document.format.fitted_in_file, reading=document.reading, mends_markup=mends_markup)
        if (edits := fit(fix.edits)) is fix.edits:
            return fix
        if not edits and is_divisible:
            possible = tuple(edit for edit in fix.edits if fit((edit,)))
            fix, edits = fix._replace(title=mend_all(len(possible))), fit(possible)
        return fix._replace(edits=edits) if edits else None

    def _is_own_text(self, edit: Edit, is_on_wording: bool) -> bool:
        starts, reaches = self._verbatim
        if reaches[bisect_right(starts, edit.start)] > edit.start:
            return False
        return self._setting_of(edit, is_on_wording).is_own_text

    def _setting_of(self, edit: Edit, is_on_wording: bool) -> _Setting:
        if not (at := passage_at(self._document, edit.start)):
            return _Setting(True, False)
        start, passage = at
        known, key = _settings.setdefault(passage, {}), (edit.start - start, is_on_wording)
        if key not in known:
            place = place_in(passage, edit.start - start)
            is_in_heading = bool(place and place.is_in_prose and place.block.kind == "heading")
            known[key] = _Setting(place is None or _is_own_prose(place, is_on_wording), is_in_heading)
        return known[key]

    def _moves_anchor(self, edit: Edit, is_on_wording: bool) -> bool:
        """Any page on the web may link to a heading."""
        document = self._document
        if not self._setting_of(edit, is_on_wording).is_in_heading:
            return False
        is_reworded = document.text[edit.start : edit.end].lower() != edit.text.lower()
        return is_reworded and document.format.anchors_by_wording(document.text, edit.end)

    @cached_property
    def _verbatim(self) -> tuple[list[int], list[int]]:
        """The starts of such stretches, and how far those before each start reach."""
        document = self._document
        whole = [(0, len(document.text) + 1)]
        spans = whole if is_verbatim_file(document) else sorted(verbatim_spans(document))
        return [start for start, _ in spans], [0, *accumulate((end for _, end in spans), max)]

    @cached_property
    def _linked(self) -> list[tuple[int, int]]:
        return self._document.format.linked_headings(self._document.passages)
