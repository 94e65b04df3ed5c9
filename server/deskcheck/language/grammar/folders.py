"""The files of patterns in one folder, which share one automaton. Installing stores its bits beside them."""

import marshal
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from zlib import crc32

from deskcheck.language.grammar.automaton import Automaton, Bits, bits_of
from deskcheck.language.grammar.files import Pattern, PatternFile, read_patterns
from deskcheck.language.grammar.matcher import Match, confirmed
from deskcheck.language.grammar.notation import Notation, Steps
from deskcheck.language.grammar.streams import Stream
from deskcheck.language.tables import DATA

# A sequence's file, its paragraph there, its `find` or `maybe` line, and its place among the readings of that line.
_Origin = tuple[str, int, int, int]
# Where the automaton ended a sequence, which is yet to be confirmed.
Hits = list[tuple[_Origin, int]]


class Folder:
    def __init__(self, path: str, language: str) -> None:
        self._stored = os.path.join(path, f"patterns.{language}.table")
        names = sorted(name for name in os.listdir(path) if name.endswith(f".{language}.patterns"))
        self._texts = {name: _text(os.path.join(path, name)) for name in names}
        self._shared = _text(os.path.join(DATA, f"classes.{language}.patterns"))
        self._checksum = crc32(repr((self._shared, self._texts)).encode())
        self._file = cache(self._read_file)
        self.readings = cache(self._read_line)

    def patterns(self, name: str) -> list[Pattern]:
        return self._file(name)[0].patterns

    def hits(self, stream: Stream) -> Hits:
        automaton, origins = self._compiled
        if self not in stream.found:
            stream.found[self] = [(origins[index], end) for index, end in automaton.ends_in(stream.keys)]
        hits: Hits = stream.found[self]
        return hits

    def matches(self, name: str, stream: Stream, hits: Hits) -> Iterator[Match]:
        for (file, pattern, line, choice), end in hits:
            if file == name:
                paragraph = self.patterns(name)[pattern]
                steps = self.readings(name, paragraph.lines[line])[choice]
                if parts := confirmed(steps, stream, end):
                    yield Match(line >= len(paragraph.find), pattern, parts)

    def store(self) -> None:
        bits, origins = self._compile()
        with open(self._stored, "wb") as file:
            marshal.dump((self._checksum, tuple(bits), origins), file)

    @cached_property
    def _compiled(self) -> tuple[Automaton, list[_Origin]]:
        """Compiling takes longer than checking a short file. It is needed only once a pattern has been edited."""
        with suppress(FileNotFoundError), open(self._stored, "rb") as file:
            checksum, stored, origins = marshal.loads(file.read())
            if checksum == self._checksum:
                return Automaton(Bits(*stored)), origins
        bits, origins = self._compile()
        return Automaton(bits), origins

    def _compile(self) -> tuple[Bits, list[_Origin]]:
        sequences = {
            (name, index, line, choice): steps
            for name in self._texts
            for index, pattern in enumerate(self.patterns(name))
            for line, text in enumerate(pattern.lines)
            for choice, steps in enumerate(self.readings(name, text))
        }
        return bits_of(sequences.values()), list(sequences)

    def _read_file(self, name: str) -> tuple[PatternFile, Notation]:
        file = read_patterns(f"{self._shared}\n\n{self._texts[name]}")
        return file, Notation(file.word_classes, file.parts)

    def _read_line(self, name: str, line: str) -> list[Steps]:
        return self._file(name)[1].read(line)


def _text(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()


folder_at = cache(Folder)
