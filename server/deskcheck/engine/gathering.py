"""Keeps what gatherers found in a manuscript in step with its text."""

from collections.abc import Callable, Hashable
from itertools import chain, islice
from pathlib import Path
from typing import Any

from deskcheck.formats.differences import differences
from deskcheck.formats.document import Occurrence
from deskcheck.model import Gatherer, MappedBlock, Passage
from deskcheck.model.languages import language_of_block
from deskcheck.model.typed_facts import kind_names
from deskcheck.project.assembly import Assembly
from deskcheck.records import record

# What no rule has asked for during this many edits is dropped.
_IDLE_EDITS = 20


@record(eq=False, slots=True)
class FoundRange:
    """Where a gatherer found a value."""

    occurrence: Occurrence
    # None if the offsets are in the passage's source.
    mapped: MappedBlock | None
    start: int
    end: int
    _span: tuple[int, int] | None = None

    def in_passage(self) -> tuple[int, int]:
        if self.mapped and not self._span:
            self._span = self.mapped.source_span(self.start, self.end)
        return self._span or (self.start, self.end)

    def in_file(self) -> tuple[int, int]:
        start, end = self.in_passage()
        return self.occurrence.start + start, self.occurrence.start + end


@record(eq=False, slots=True)
class Item:
    """A rule's `Seen`. While its value stays the same, edits only change its place."""

    value: Any
    path: Path
    place: FoundRange


_Found = list[tuple[Any, FoundRange]]
# For each occurrence, the index of one with the same passage in another manuscript.
Twins = list[int | None]


def _moved(items: tuple[Item, ...], to: Occurrence) -> _Found:
    return [
        (item.value, FoundRange(to, item.place.mapped, item.place.start, item.place.end)) for item in items
    ]


class Stream:
    """What some gatherers found, in reading order."""

    def __init__(self, gatherers: tuple[Gatherer[Any], ...], any_language: bool = True) -> None:
        self._gatherers = [(each.gather, each.reads_source, each.arguments) for each in gatherers]
        self._any_language = any_language
        # If it gathers nothing but facts, their kinds.
        is_of_facts = all(each.gather is Passage.facts_of for each in gatherers)
        self._kinds = sum((kind_names(each.arguments) for each in gatherers), ()) if is_of_facts else ()
        self._by_occurrence: list[tuple[Item, ...]] = []
        # A new object whenever a value changes.
        self.stamp = object()
        self.last_asked = 0
        self._items: list[Item] | None = None

    def items(self) -> list[Item]:
        if self._items is None:
            self._items = list(chain.from_iterable(filter(None, self._by_occurrence)))
        return self._items.copy()

    def splice(self, first: int, removed: list[Occurrence], added: list[Occurrence]) -> None:
        last = first + len(removed)
        earlier = dict(zip(removed, self._by_occurrence[first:last], strict=True))
        found = [
            [(item.value, item.place) for item in earlier[occurrence]]
            if occurrence in earlier
            else self._gather(occurrence)
            for occurrence in added
        ]
        self._put(first, last, found)

    def replace(self, index: int, removed: Occurrence, added: Occurrence) -> None:
        """A keystroke. For most streams the passage holds nothing, or the same values as before."""
        items = self._by_occurrence[index]
        if self._kinds and not items and added.passage.fact_kinds.isdisjoint(self._kinds):
            return
        found = self._gather(added)
        if not (found or items):
            return
        is_same_file = removed.document is added.document
        if is_same_file and [item.value for item in items] == [value for value, _ in found]:
            for item, (_, place) in zip(items, found, strict=True):
                item.place = place
        else:
            self._put(index, index + 1, [found])

    def borrow(self, lender: "Stream", twins: Twins, occurrences: list[Occurrence]) -> None:
        """Fills a new stream. What the lender found in a passage that both have is not looked for again."""
        lent, filled = lender._by_occurrence, self._by_occurrence
        for occurrence, twin in zip(occurrences, twins, strict=True):
            if twin is not None and not lent[twin]:
                filled.append(())
                continue
            found = self._gather(occurrence) if twin is None else _moved(lent[twin], occurrence)
            filled.append(tuple([Item(value, occurrence.document.path, place) for value, place in found]))

    def _put(self, first: int, last: int, found: list[_Found]) -> None:
        old = list(chain.from_iterable(self._by_occurrence[first:last]))
        new = list(chain.from_iterable(found))
        if len(old) == len(new) and all(
            item.value == value and item.place.occurrence.document is place.occurrence.document
            for item, (value, place) in zip(old, new, strict=True)
        ):
            for item, (_, place) in zip(old, new, strict=True):
                item.place = place
            items = iter(old)
        else:
            made = [Item(value, place.occurrence.document.path, place) for value, place in new]
            items, self.stamp = iter(made), object()
            if self._items is not None and last - first == 1:
                at = sum(map(len, filter(None, self._by_occurrence[:first])))
                self._items[at : at + len(old)] = made
            else:
                self._items = None
        self._by_occurrence[first:last] = [tuple(islice(items, len(each))) if each else () for each in found]

    def _gather(self, occurrence: Occurrence) -> _Found:
        found: _Found = []
        passage = occurrence.passage
        for gather, reads_source, arguments in self._gatherers:
            if reads_source:
                for value, start, end in gather(passage, *arguments):
                    found.append((value, FoundRange(occurrence, None, start, end)))
                continue
            for mapped in passage.blocks:
                for value, start, end in gather(mapped.block, *arguments):
                    if self._any_language or not language_of_block(mapped.block):
                        found.append((value, FoundRange(occurrence, mapped, start, end)))
        if len(found) > 1 and len(self._gatherers) > 1:
            found.sort(key=lambda each: each[1].in_passage()[0])
        return found


class Total:
    """A sum over all blocks."""

    def __init__(self, measure: Callable[..., int], arguments: tuple[Hashable, ...]) -> None:
        self._measure = measure
        self._arguments = arguments
        self._by_occurrence: list[int] = []
        self.value = 0
        self.last_asked = 0

    def splice(self, first: int, removed: list[Occurrence], added: list[Occurrence]) -> None:
        last = first + len(removed)
        earlier = dict(zip(removed, self._by_occurrence[first:last], strict=True))
        counts = [
            earlier[occurrence] if occurrence in earlier else self._count(occurrence) for occurrence in added
        ]
        self.value += sum(counts) - sum(earlier.values())
        self._by_occurrence[first:last] = counts

    def replace(self, index: int, removed: Occurrence, added: Occurrence) -> None:
        count = self._count(added)
        self.value += count - self._by_occurrence[index]
        self._by_occurrence[index] = count

    def borrow(self, lender: "Total", twins: Twins, occurrences: list[Occurrence]) -> None:
        self._by_occurrence = [
            self._count(occurrence) if twin is None else lender._by_occurrence[twin]
            for occurrence, twin in zip(occurrences, twins, strict=True)
        ]
        self.value = sum(self._by_occurrence)

    def _count(self, occurrence: Occurrence) -> int:
        return sum(self._measure(mapped.block, *self._arguments) for mapped in occurrence.passage.blocks)


class Gathering:
    def __init__(self, assembly: Assembly) -> None:
        self.assembly = assembly
        self._occurrences: list[Occurrence] = []
        self._kept: dict[Hashable, Any] = {}
        self._in_databases: dict[Gatherer[Any], tuple[list[Occurrence], Stream]] = {}
        self._edits = 0
        # That of another root with many of the same parts, for as long as it is in use.
        self.lender: Callable[[], Gathering | None] = lambda: None
        self._twins: tuple[list[Occurrence], list[Occurrence], Twins] | None = None

    def stream(self, gatherers: tuple[Gatherer[Any], ...], *, any_language: bool = True) -> Stream:
        key = gatherers, any_language or all(each.reads_source for each in gatherers)
        stream: Stream = self._current(key, lambda: Stream(*key))
        return stream

    def stamp_of(self, stream: Stream) -> object:
        """The stamp of a stream that was asked for before, without the cost of looking it up."""
        if self._occurrences is not self.assembly.occurrences:
            self._follow_edits()
        stream.last_asked = self._edits
        return stream.stamp

    def database_stream(self, gatherer: Gatherer[Any]) -> Stream:
        old, stream = self._in_databases.get(gatherer) or ([], Stream((gatherer,)))
        new = self.assembly.database_occurrences
        if old is not new:
            # If a gatherer fails, no half-changed stream is kept.
            self._in_databases.pop(gatherer, None)
            for first, last, added in differences(old, new):
                stream.splice(first, old[first:last], new[added.start : added.stop])
            self._in_databases[gatherer] = new, stream
        return stream

    def total(self, measure: Callable[..., int], arguments: tuple[Hashable, ...]) -> int:
        total: Total = self._current((measure, arguments), lambda: Total(measure, arguments))
        return total.value

    def _current(self, key: Hashable, make: Callable[[], Stream | Total]) -> Any:
        if self._occurrences is not self.assembly.occurrences:
            self._follow_edits()
        kept = self._kept.get(key)
        if kept is None:
            kept = make()
            self._fill(kept, key)
            self._kept[key] = kept
        kept.last_asked = self._edits
        return kept

    def _fill(self, new: Any, key: Hashable) -> None:
        lender, own = self.lender(), self._occurrences
        if lender is None or key not in lender._kept:
            new.splice(0, [], own)
            return
        theirs = lender._occurrences
        if not (self._twins and self._twins[0] is own and self._twins[1] is theirs):
            places = {occurrence.passage: index for index, occurrence in enumerate(theirs)}
            self._twins = own, theirs, [places.get(occurrence.passage) for occurrence in own]
        new.borrow(lender._kept[key], self._twins[2], own)

    def _follow_edits(self) -> None:
        old, new = self._occurrences, self.assembly.occurrences
        splices = [
            (first, old[first:last], new[added.start : added.stop])
            for first, last, added in differences(old, new)
        ]
        is_keystroke = len(old) == len(new) and len(splices) == 1
        index = splices[0][0] if is_keystroke else 0
        self._edits += 1
        for key, kept in list(self._kept.items()):
            if self._edits - kept.last_asked > _IDLE_EDITS:
                self._drop(key)
                continue
            try:
                if is_keystroke:
                    kept.replace(index, old[index], new[index])
                    continue
                for splice in splices:
                    kept.splice(*splice)
            except Exception:
                # It will fail again within the rule that asks for it, which is then named.
                self._drop(key)
        self._occurrences = new

    def _drop(self, key: Hashable) -> None:
        if isinstance(kept := self._kept.pop(key), Stream):
            # No judgement may stand on a stream that no longer follows the text.
            kept.stamp = object()
