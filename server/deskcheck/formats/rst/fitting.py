"""Makes a fix fit the markup around it, and withholds one that cannot."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from deskcheck.formats.rst.grammar import width
from deskcheck.formats.rst.reader import LAYOUTS, read_chunk
from deskcheck.formats.rst.state import Heading, Slot, State
from deskcheck.model import Edit, LazyPattern, Passage, Reading
from deskcheck.model.rst_facts import NameFact, NameUseFact, normal_name

# Words with nothing else near them can be changed without a trial.
_ONLY_WORDS = LazyPattern(r"(?:[^\W_]|[ '’、。])*+")
_NEAR = 4
# A trial reads the whole passage, which may have a fix in every line.
_LONGEST_TRIAL = 8000
_NO_SPACE = "\\ "


class _Fit(NamedTuple):
    edits: tuple[Edit, ...]
    # The names of headings and links that it changes, which the rest of the file may use.
    renamed: frozenset[str] = frozenset()


_fits: WeakKeyDictionary[Passage, dict[tuple[tuple[Edit, ...], bool], _Fit]] = WeakKeyDictionary()


def fitted_in_file(edits: tuple[Edit, ...], reading: Reading, mends_markup: bool) -> tuple[Edit, ...]:
    by_passage: dict[int, list[Edit]] = {}
    for edit in edits if reading.passages else ():
        index = max(bisect_right(reading.starts, edit.start) - 1, 0)
        by_passage.setdefault(index, []).append(_moved(edit, -reading.starts[index]))
    fitted: list[Edit] = []
    for index, own in by_passage.items():
        passage, key = reading.passages[index], (tuple(sorted(own)), mends_markup)
        known = _fits.setdefault(passage, {})
        if key not in known:
            known[key] = _fit(passage, *key)
        fit = known[key]
        if not fit.edits or (fit.renamed and fit.renamed & _names_in_use(reading.passages)):
            return ()
        fitted += (_moved(edit, reading.starts[index]) for edit in fit.edits)
    return tuple(fitted)


def linked_headings(passages: Iterable[tuple[int, Passage]]) -> list[tuple[int, int]]:
    placed = list(passages)
    used = _names_in_use(passage for _, passage in placed)
    return [
        (offset + start, offset + end)
        for offset, passage in placed
        if "name" in passage.fact_kinds
        for fact, start, end in passage.facts_of(NameFact)
        if fact.markup == "heading" and fact.name in used
    ]


def _names_in_use(passages: Iterable[Passage]) -> set[str]:
    return {
        normal_name(fact.name.rpartition(":")[2] if fact.markup == "ref" else fact.name)
        for passage in passages
        if "name-use" in passage.fact_kinds
        for fact, _, _ in passage.facts_of(NameUseFact)
        if fact.markup in ("reference", "ref")
    }


def _moved(edit: Edit, by: int) -> Edit:
    return Edit(edit.start + by, edit.end + by, edit.text)


def _applied(source: str, edits: Sequence[Edit], start: int, end: int) -> str:
    parts: list[str] = []
    for edit in edits:
        parts += source[start : edit.start], edit.text
        start = edit.end
    return "".join(parts) + source[start:end]


def _fit(passage: Passage, edits: tuple[Edit, ...], mends_markup: bool) -> _Fit:
    if passage not in LAYOUTS:
        return _Fit(())  # a file that was too much for the reader
    source, state = passage.source, LAYOUTS[passage].state
    if mends_markup or all(_is_among_words(passage, edit) for edit in edits):
        return _Fit(_laid_out(passage, edits))
    if len(source) > _LONGEST_TRIAL or edits[-1].end > len(source):
        return _Fit(())
    markup, names = _markup(source, state)
    for attempt in _spellings(edits):
        if laid_out := _laid_out(passage, attempt):
            new_markup, new_names = _markup(_applied(source, laid_out, 0, len(source)), state)
            if new_markup == markup:
                return _Fit(laid_out, names - new_names)
    return _Fit(())


def _is_among_words(passage: Passage, edit: Edit) -> bool:
    near = passage.source[max(edit.start - _NEAR, 0) : edit.end + _NEAR]
    return (
        edit.start >= _NEAR
        and "  " not in near
        and bool(_ONLY_WORDS.fullmatch(near + edit.text))
        and not any(start <= edit.end and edit.start <= end for _, start, end in passage.facts)
    )


def _spellings(edits: tuple[Edit, ...]) -> Iterator[tuple[Edit, ...]]:
    """Inline markup needs a space beside it, for which one that prints nothing will do."""
    yield edits
    if len(edits) == 1:
        yield (edits[0]._replace(text=edits[0].text + _NO_SPACE),)
        yield (edits[0]._replace(text=_NO_SPACE + edits[0].text),)


def _markup(source: str, state: State) -> tuple[list[object], frozenset[str]]:
    """All but the words of a passage, and apart from that the names which its words make."""
    markup: list[object] = []
    names: set[str] = set()
    position = 0
    while position < len(source):
        passage, _, state, _, _ = read_chunk(source, position, state)
        position += len(passage.source)
        for block in (mapped.block for mapped in passage.blocks):
            inlines = [
                (each.kind, "" if each.kind == "link" else each.value)
                for each in block.inlines
                if each.kind not in ("wrap", "gap")
            ]
            markup.append((block.kind, block.within, block.level, block.column, inlines))
        for fact, _, _ in passage.facts:
            if isinstance(fact, NameFact) and fact.markup in ("heading", "link"):
                names.add(fact.name)
            else:
                markup.append(fact.name if fact.kind == "image" else fact)
    return markup, frozenset(names)


def _laid_out(passage: Passage, edits: tuple[Edit, ...]) -> tuple[Edit, ...]:
    """Edits in one heading or one line of a cell become one, so that two fixes never count on the same room."""
    source, (_, slots, headings) = passage.source, LAYOUTS[passage]
    groups: dict[Slot | Heading | None, list[Edit]] = {}
    for edit in edits:
        index = bisect_right(slots, edit.start, key=lambda slot: slot.start) - 1
        holder: Slot | Heading | None = slots[index] if index >= 0 and edit.end <= slots[index].end else None
        if not holder and slots and slots[0].start <= edit.end and edit.start <= slots[-1].end:
            return ()
        holder = holder or next((h for h in headings if h.title.start <= edit.start <= h.title.end), None)
        groups.setdefault(holder, []).append(edit)
    laid_out: list[Edit] = []
    for holder, own in groups.items():
        growth = sum(width(edit.text) - width(source[edit.start : edit.end]) for edit in own)
        if holder and any("\n" in edit.text for edit in own):
            return ()
        if isinstance(holder, Slot) and holder.spare is not None and growth:
            # In a grid, the last space before the border stays.
            if growth > holder.spare - (source[holder.end : holder.end + 1] == "|" and holder.spare > 0):
                return ()
            text = _applied(source, own, own[0].start, holder.end)
            if source[holder.end : holder.end + 1] not in ("\r", "\n", ""):
                text = text.removesuffix(" " * growth) if growth > 0 else text + " " * -growth
            own = [Edit(own[0].start, holder.end, text)]
        elif isinstance(holder, Heading) and growth and own[-1].end <= holder.title.end:
            own = _with_adornments(source, holder, own, growth)
        laid_out += own
    return tuple(sorted(laid_out))


def _with_adornments(source: str, heading: Heading, edits: list[Edit], growth: int) -> list[Edit]:
    over, title, under = heading
    inset = title.indent - under.indent
    old = width(title.text) + inset
    if len(under.text) > old + inset and len(under.text) >= old + growth:
        return edits
    signs = under.text[0] * max(len(under.text) + growth, old + growth, 1)
    lines = [Edit(line.start, line.end, signs) for line in (over, under) if line]
    start = over.start if over else edits[0].start
    return [Edit(start, under.end, _applied(source, sorted(edits + lines), start, under.end))]
