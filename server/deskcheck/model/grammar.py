"""A rule's patterns over tokens or morphemes, from the file beside it: see docs/patterns.md."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from deskcheck.language.grammar.files import Pattern
from deskcheck.language.grammar.folders import Folder, Hits, folder_at
from deskcheck.language.grammar.matcher import Match, Matcher
from deskcheck.language.grammar.streams import Stream, japanese_stream, tokens_of
from deskcheck.language.grammar.templates import filled, inflected
from deskcheck.language.lexicon import entry_of
from deskcheck.language.scripts import Language
from deskcheck.language.words import fold
from deskcheck.model.blocks import Block
from deskcheck.model.findings import Edit, Fix
from deskcheck.model.messages import Message, say
from deskcheck.model.prose import for_recent_blocks, morphemes_in, sentences
from deskcheck.model.rewording import reword

_DO = {"{VBZ}": "does", "{VBP}": "do"}


class Slip(NamedTuple):
    """What a pattern found, from its first square bracket to its last."""

    start: int
    end: int
    # The best first. An empty text deletes.
    edits: tuple[Edit, ...]
    note: Message
    # A `maybe` line found it.
    is_doubtful: bool = False

    def fixes(self, block: Block) -> tuple[Fix, ...]:
        return tuple(reword(block, *edit, safe=False) for edit in self.edits)

    def mended(self, block: Block) -> str:
        """The range as the first edit leaves it."""
        if not self.edits:
            return ""
        text = block.text[self.start : self.end]
        for start, end, new in reversed(self.fixes(block)[0].edits):
            if start < self.end and self.start <= end:
                text = text[: max(start - self.start, 0)] + new + text[end - self.start :]
        return " ".join(text.split())


@for_recent_blocks
def streams(block: Block) -> Sequence[tuple[int, Language, Stream]]:
    """Each sentence's tokens or morphemes, with its offset and language."""
    found: list[tuple[int, Language, Stream]] = []
    for start, end, language, _ in sentences(block):
        if language == "en":
            found.append((start, language, tokens_of(block.text[start:end])))
        elif within := morphemes_in(block, start, end):
            first = within[0].start
            found.append((first, language, japanese_stream(block.text[first : within[-1].end], within)))
    return found


# By block and folder: for each file of patterns, the numbers of the sentences in which it may find something.
# Rules go through a long manuscript one after another, so `streams` has forgotten a block when the next one comes.
_HITS: WeakKeyDictionary[Block, dict[tuple[str, Language], dict[str, dict[int, Hits]]]] = WeakKeyDictionary()


def _hits_in(block: Block, path: str, language: Language) -> dict[str, dict[int, Hits]]:
    by_folder = _HITS.get(block) or _HITS.setdefault(block, {})
    if (path, language) not in by_folder:
        by_file: dict[str, dict[int, Hits]] = {}
        for number, (_, own_language, stream) in enumerate(streams(block)):
            for hit in folder_at(path, language).hits(stream) if own_language == language else ():
                by_file.setdefault(hit[0][0], {}).setdefault(number, []).append(hit)
        by_folder[path, language] = by_file
    return by_folder[path, language]


class Grammar:
    """`Grammar(__file__)` reads NAME.en.patterns, and `Grammar(__file__, "ja")` NAME.ja.patterns, on first use."""

    def __init__(self, module_file: str, language: Language = "en") -> None:
        self.language = language
        self._path, module = os.path.split(module_file)
        self._name = f"{os.path.splitext(module)[0]}.{language}.patterns"
        self._excuses: dict[int, Matcher] = {}

    def find(self, block: Block) -> Iterator[Slip]:
        """In order. Of slips that overlap, that of the earlier pattern is kept."""
        for number, hits in _hits_in(block, self._path, self.language).get(self._name, {}).items():
            offset, _, stream = streams(block)[number]
            if self not in stream.found:
                stream.found[self] = self._slips(stream, hits)
            for start, end, edits, note, is_doubtful in stream.found[self]:
                moved = tuple(Edit(offset + edit.start, offset + edit.end, edit.text) for edit in edits)
                yield Slip(offset + start, offset + end, moved, note, is_doubtful)

    @property
    def patterns(self) -> Sequence[Pattern]:
        return self._folder.patterns(self._name)

    @cached_property
    def _folder(self) -> Folder:
        return folder_at(self._path, self.language)

    def _slips(self, stream: Stream, hits: Hits) -> list[Slip]:
        slips: list[Slip] = []
        taken: set[int] = set()
        excused: dict[int, set[int]] = {}
        for match in sorted(self._folder.matches(self._name, stream, hits)):
            tokens = range(match.parts[0][0], match.parts[-1][1])
            if match.pattern not in excused:
                excused[match.pattern] = self._excused(match.pattern, stream)
            is_free = taken.isdisjoint(tokens) and excused[match.pattern].isdisjoint(tokens)
            if is_free and (slip := _slip(self.patterns[match.pattern], match, stream)):
                slips.append(slip)
                taken.update(tokens)
        return sorted(slips)

    def _excused(self, pattern: int, stream: Stream) -> set[int]:
        if not self.patterns[pattern].unless:
            return set()
        if pattern not in self._excuses:
            lines = self.patterns[pattern].unless
            readings = (self._folder.readings(self._name, line) for line in lines)
            self._excuses[pattern] = Matcher([steps for choices in readings for steps in choices])
        return {at for parts in self._excuses[pattern].find(stream) for part in parts for at in range(*part)}


def _slip(pattern: Pattern, match: Match, stream: Stream) -> Slip | None:
    """None if the first replacement cannot be made."""
    edits = []
    for use in pattern.use:
        number, _, template = use.partition(": ") if use[0].isdigit() and ": " in use else ("0", "", use)
        first, after = match.parts[int(number) - 1]
        start, end = stream.span(first)[0], stream.span(after - 1)[1]
        text = filled(
            "" if template == "_" else template, _as_within(stream, first, after), stream.text[end:].lstrip()
        )
        if template in _DO and fold(stream.word(first - 1)) == "not":
            # A finite verb cannot follow "not".
            verb = stream.text[start:end]
            start, text = stream.span(first - 1)[0], f"{_DO[template]} not {inflected(verb, 'VB') or verb}"
        if text is not None:
            edits.append(Edit(start, end, text))
        elif not edits:
            return None
    start, end = stream.span(match.parts[0][0])[0], stream.span(match.parts[-1][1] - 1)[1]
    note = say("".join(pattern.note), "".join(pattern.note_ja or pattern.note))
    return Slip(start, end, tuple(edits), note, match.is_doubtful)


def _as_within(stream: Stream, first: int, after: int) -> str:
    """Without the capital that opens a sentence."""
    text = stream.text[stream.span(first)[0] : stream.span(after - 1)[1]]
    word = stream.word(first)
    return (
        text[0].lower() + text[1:] if first == 1 and word.istitle() and entry_of(fold(word)).is_word else text
    )
