"""A passage: the stretch of source that is read, and cached, as a whole."""

from bisect import bisect_right
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise
from typing import Any, Generic, NamedTuple, TypeVar, overload

from deskcheck.model.blocks import Block
from deskcheck.model.formats import Format
from deskcheck.model.typed_facts import Fact, TypedFact, typed
from deskcheck.records import record

T_co = TypeVar("T_co", covariant=True)
F = TypeVar("F", bound=TypedFact)
G = TypeVar("G", bound=TypedFact)
H = TypeVar("H", bound=TypedFact)


class Mark(NamedTuple, Generic[T_co]):
    """A value noted at a range of a block's text or of a passage's source."""

    value: T_co
    start: int
    end: int


class Origin(Enum):
    TYPED = auto()  # the source's own characters, one for one
    SHARED = auto()  # the same, but a macro uses them twice, so an edit would change something else too
    SYMBOL = auto()  # the printed form of a short piece of markup, replaceable as a whole
    OPAQUE = auto()  # a placeholder, or text that a macro printed


class Run(NamedTuple):
    offset: int  # in the block's text
    start: int  # in the passage's source
    end: int
    origin: Origin


@record(frozen=True, slots=True)
class MappedBlock:
    """A block with its exact map back to the passage's source."""

    block: Block
    runs: tuple[Run, ...]

    @property
    def start(self) -> int:
        return self.runs[0].start

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        parts = self._parts(start, end)
        return min(part.start for part in parts), max(part.end for part in parts)

    def editable_span(self, start: int, end: int) -> tuple[int, int] | None:
        """The source of a range, if replacing it touches no markup."""
        parts = self._parts(start, end)
        if start == end:
            parts = self._insertion(start)
        elif not (self._is_boundary(start) and self._is_boundary(end)):
            return None
        if not parts or any(part.origin in (Origin.OPAQUE, Origin.SHARED) for part in parts):
            return None
        if any(before.end != after.start for before, after in pairwise(parts)):
            return None
        return parts[0].start, parts[-1].end

    def _index(self, offset: int) -> int:
        return max(bisect_right(self.runs, offset, key=lambda run: run.offset) - 1, 0)

    def _is_boundary(self, offset: int) -> bool:
        run = self.runs[self._index(offset)]
        return run.origin is Origin.TYPED or offset in (run.offset, len(self.block.text))

    def _insertion(self, offset: int) -> list[Run]:
        """Where text inserted at an offset goes: after the character before it, else before the next."""
        if not self._is_boundary(offset):
            return []
        if offset > 0:
            before = self._parts(offset - 1, offset)[0]
            if before.origin in (Origin.TYPED, Origin.SYMBOL):
                return [before._replace(start=before.end)]
        if offset < len(self.block.text):
            after = self._parts(offset, offset + 1)[0]
            return [after._replace(end=after.start)]
        return []

    def _parts(self, start: int, end: int) -> list[Run]:
        parts = []
        for run in self.runs[self._index(start) : self._index(max(end - 1, start)) + 1]:
            if run.origin in (Origin.TYPED, Origin.SHARED):
                shift = run.start - run.offset
                run = run._replace(start=max(run.start, start + shift), end=min(run.end, end + shift))
            parts.append(run)
        return parts


# Its name in the first release.
PlacedBlock = MappedBlock


@record(frozen=True, eq=False)
class Passage:
    """About a paragraph of source. All offsets count from the passage's start."""

    source: str
    format: Format
    blocks: tuple[MappedBlock, ...] = ()
    facts: tuple[Mark[Fact], ...] = ()

    def __post_init__(self) -> None:
        # A reader from outside may build plain facts.
        for mark in self.facts:
            if type(mark.value) is Fact:
                vars(self)["facts"] = tuple(each._replace(value=typed(each.value)) for each in self.facts)
                break

    @overload
    def facts_of(self, kind: type[F], /) -> list[Mark[F]]: ...

    @overload
    def facts_of(self, kind: type[F], second: type[G], /) -> list[Mark[F | G]]: ...

    @overload
    def facts_of(self, kind: type[F], second: type[G], third: type[H], /) -> list[Mark[F | G | H]]: ...

    @overload
    def facts_of(self, *kinds: type[TypedFact]) -> list[Mark[Fact]]: ...

    @overload
    def facts_of(self, *kinds: str) -> list[Mark[Fact]]: ...

    def facts_of(self, *kinds: Any) -> list[Any]:
        """The kinds are all classes, or all names."""
        if kinds and type(kinds[0]) is str:
            return [fact for fact in self.facts if fact.value.kind in kinds]
        return [fact for fact in self.facts if isinstance(fact.value, kinds)]

    @cached_property
    def fact_kinds(self) -> frozenset[str]:
        return frozenset(fact.value.kind for fact in self.facts)

    @cached_property
    def characters(self) -> int:
        return sum(len(mapped.block.text) for mapped in self.blocks)

    @cached_property
    def japanese_characters(self) -> int:
        return sum(mapped.block.japanese_characters for mapped in self.blocks)


class Reading(NamedTuple):
    """A reader's result, never changed afterwards. An unchanged passage is the same object as before."""

    starts: Sequence[int]
    passages: Sequence[Passage]
