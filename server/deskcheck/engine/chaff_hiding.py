"""Hides the findings that chaff's baseline holds. It knows each by the text that chaff quoted for it."""

import re
from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

from deskcheck.config.chaff_baseline import ChaffBaseline
from deskcheck.engine.reports import Diagnostic
from deskcheck.model import Passage, sentences
from deskcheck.model.passages import MappedBlock, Origin

_CODE = re.compile(r"(`++).+?\1", re.DOTALL)
_LINE = re.compile(r"[^\r\n]+")
_MARKER = re.compile(r"^\s*+(?:#++|[-*+>]|\d++[.)])\s")

# A range of a passage's source, and each way in which chaff may have quoted it.
_Quoted = tuple[int, int, set[str]]


class ChaffHider:
    """For one file. It remembers its answers for the passages that a keystroke leaves as they are."""

    def __init__(self, baseline: ChaffBaseline, path: Path) -> None:
        self._baseline = baseline
        self._name = normalize("NFC", path.relative_to(baseline.path.parent).as_posix())
        self._held: dict[Hashable, list[tuple[int, int]]] = {}

    def holds(self) -> bool:
        return True

    def divide(
        self, diagnostics: Sequence[Diagnostic], passages: Sequence[tuple[int, Passage]]
    ) -> tuple[list[Diagnostic], list[Diagnostic]]:
        """Those to show, and those to hide."""
        earlier, self._held = self._held, {}
        starts = [start for start, _ in passages]
        shown: list[Diagnostic] = []
        hidden: list[Diagnostic] = []

        def held_in(passage: Passage, rule_id: str) -> list[tuple[int, int]]:
            if (key := (passage, rule_id)) not in self._held:
                self._held[key] = earlier[key] if key in earlier else self._ranges_held(passage, rule_id)
            return self._held[key]

        for each in diagnostics:
            if each.is_summary or not passages:
                # chaff may have shown it at another of its places, or have quoted nothing.
                is_held = self._baseline.holds(self._name, each.rule, "") or any(
                    held_in(passage, each.rule) for _, passage in passages
                )
            else:
                offset, passage = passages[max(bisect_right(starts, each.start) - 1, 0)]
                first, last = each.start - offset, max(each.end, each.start + 1) - offset
                is_held = any(start < last and first < end for start, end in held_in(passage, each.rule))
            (hidden if is_held else shown).append(each)
        return shown, hidden

    def _ranges_held(self, passage: Passage, rule_id: str) -> list[tuple[int, int]]:
        return [
            (start, end)
            for start, end, quotes in _quotable(passage)
            if any(self._baseline.holds(self._name, rule_id, quote) for quote in quotes if quote.strip())
        ]


def _quotable(passage: Passage) -> Iterator[_Quoted]:
    """Most of chaff's rules quote a sentence, with its code blanked. Others quote a line or a whole block."""
    source = passage.source
    for line in _LINE.finditer(source):
        yield line.start(), line.end(), _spellings(line[0]) | _spellings(_MARKER.sub("", line[0]))
    for mapped in passage.blocks:
        if not mapped.block.text:
            continue
        prose = _prose_alone(mapped, source)
        ranges = {(each.start, each.end) for each in sentences(mapped.block)} | {(0, len(mapped.block.text))}
        for start, end in (mapped.source_span(*each) for each in ranges):
            # Emphasis may open before the first word, and close after the stop.
            wide = source[len(source[:start].rstrip("*_[")) : len(source) - len(source[end:].lstrip("*_"))]
            yield start, end, {prose[start:end], *_spellings(source[start:end]), *_spellings(wide)}


def _spellings(source: str) -> set[str]:
    return {source, _CODE.sub(" ", source)}


def _prose_alone(mapped: MappedBlock, source: str) -> str:
    """The source, with spaces in the place of all markup."""
    characters = [" "] * len(source)
    for run in mapped.runs:
        if run.origin is not Origin.OPAQUE:
            characters[run.start : run.end] = source[run.start : run.end]
    return "".join(characters)
