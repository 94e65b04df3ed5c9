"""Keeps the rules of English and Japanese away from a file's text in other languages."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from deskcheck.engine.places import passage_at, place_in
from deskcheck.engine.reports import FOREIGN_TEXT, Diagnostic, Skipped
from deskcheck.formats.differences import differences
from deskcheck.formats.document import Document, Occurrence
from deskcheck.model import Passage, say
from deskcheck.model.languages import is_ours_at_a_glance, language_at, language_of_block


class _Reading(NamedTuple):
    # The characters in each third language.
    foreign: tuple[tuple[str, int], ...]
    own: int
    # By offset in the passage: the third language there, and whether the block is plainly in none.
    asked: dict[int, tuple[str, bool]]


class ForeignText:
    """Follows one document. Blocks are identified as they come, and sentences only where there is a finding."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._occurrences: list[Occurrence] = []
        self._readings: dict[Passage, _Reading] = {}
        self._uses = Counter[Passage]()
        self._foreign = Counter[str]()
        self._own = 0

    def spare(
        self, found: list[Diagnostic], bound: Container[str], skipped: list[Skipped]
    ) -> list[Diagnostic]:
        """The findings, less those that a rule in `bound` made in foreign text."""
        self._follow()
        languages = +self._foreign
        # Headings and cells are too short to identify, so they go with their file.
        is_foreign_file = languages.total() > self._own
        kept = []
        for each in found:
            language, is_ours = self._at(each.start) if each.rule in bound else ("", True)
            if language:
                languages[language] += 1
            elif is_ours or not is_foreign_file:
                kept.append(each)
        if languages:
            skipped.append(_skipped(max(sorted(languages), key=languages.__getitem__)))
        return kept

    def _at(self, offset: int) -> tuple[str, bool]:
        if not (at := passage_at(self._document, offset)):
            return "", True
        start, passage = at
        asked, offset = self._readings[passage].asked, offset - start
        if offset not in asked:
            place = place_in(passage, offset)
            asked[offset] = (
                (language_at(place.block, place.offset), is_ours_at_a_glance(place.block))
                if place
                else ("", False)
            )
        return asked[offset]

    def _follow(self) -> None:
        old, new = self._occurrences, self._document.occurrences
        for first, last, added in differences(old, new):
            for index in added:
                self._count(new[index].passage, 1)
            for occurrence in old[first:last]:
                self._count(occurrence.passage, -1)
        self._occurrences = new

    def _count(self, passage: Passage, sign: int) -> None:
        reading = self._readings[passage] = self._readings.get(passage) or _read(passage)
        self._own += sign * reading.own
        for language, characters in reading.foreign:
            self._foreign[language] += sign * characters
        self._uses[passage] += sign
        if not self._uses[passage]:
            del self._uses[passage], self._readings[passage]


def _read(passage: Passage) -> _Reading:
    foreign, own = [], 0
    for mapped in passage.blocks:
        block = mapped.block
        # Names, addresses and the titles of cited works come in any language.
        if block.kind == "metadata" or "bibliography" in block.within:
            continue
        if language := language_of_block(block):
            foreign.append((language, len(block.text)))
        else:
            foreign += (
                (language, end - start)
                for _, start, end, _ in block.inlines_of("language")
                if (language := language_at(block, start))
            )
            own += len(block.text) if is_ours_at_a_glance(block) else 0
    return _Reading(tuple(foreign), own, {})


def _skipped(language: str) -> Skipped:
    reason = say(
        f"text in another language ({language}) gets only the rules that hold in any language",
        f"英語と日本語以外の文章（{language}）には、言語を問わないルールだけを適用しました",
    )
    return Skipped(FOREIGN_TEXT, reason)
