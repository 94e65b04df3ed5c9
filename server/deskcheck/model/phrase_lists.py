"""Reads a word list from its TOML file. `docs/writing-rules.md` describes the format."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from deskcheck.language.parsed_toml import read_toml
from deskcheck.language.patterns import LazyPattern
from deskcheck.language.scripts import Language
from deskcheck.model.messages import Message, say, untranslated

_GUARDS = ("not_after", "not_before", "only_after", "only_before")
_KEYS = frozenset({"use", "safe", "note", "note_ja", "substring", "data", "chaff", *_GUARDS})
_BRACKETS = r"\{[^{}]*\}|\[[^\[\]]*\]"
_CHOICE = LazyPattern(f"({_BRACKETS})")
# A pattern is spelt out in steps: words, or in Japanese characters. A space in brackets parts none.
_STEP = {"en": LazyPattern(rf"\s*(?:{_BRACKETS}|\S)+"), "ja": LazyPattern(rf"{_BRACKETS}|.")}

# The alternative taken in each brace, and of how many.
_Choices = tuple[tuple[int, int], ...]


class Phrase(NamedTuple):
    """One spelling of an entry."""

    text: str
    # What to write instead, best first. "" deletes the phrase.
    use: tuple[str, ...]
    # The first replacement is right wherever the guards let the phrase match.
    safe: bool
    note: Message
    # Japanese: it need not start and end where morphemes do.
    substring: bool
    not_after: tuple[str, ...]
    not_before: tuple[str, ...]
    only_after: tuple[str, ...]
    only_before: tuple[str, ...]
    group: str
    # For the rule's own use, such as a weight.
    data: Any
    # "only" or "never": whether it counts in a project with a chaff.yaml. "" for any project.
    chaff: str = ""

    def counts(self, follows_chaff: bool) -> bool:
        return self.chaff != ("never" if follows_chaff else "only")


class ListEntry(NamedTuple):
    """One line of a list."""

    file: str
    number: int
    group: str
    steps: list[str]
    settings: Mapping[str, Any]


class Spelling(NamedTuple):
    """An entry's first steps, spelt one way. Spelling out a whole list takes longer than checking a paper."""

    entry: ListEntry
    steps_done: int = 0
    text: str = ""
    choices: _Choices = ()

    @property
    def is_finished(self) -> bool:
        return self.steps_done == len(self.entry.steps)

    def continued(self) -> Iterator[tuple[str, "Spelling"]]:
        """Each way to go on: what it adds, and the result."""
        entry, done, text, choices = self
        length = len(_tidy(text))
        for more, taken in _spellings(entry.steps[done]):
            yield _tidy(text + more)[length:], Spelling(entry, done + 1, text + more, choices + taken)

    def phrase(self) -> Phrase:
        file, _, group, steps, settings = self.entry
        use, note = settings.get("use", []), settings.get("note", "")
        try:
            use = tuple(_inflected(each, self.choices) for each in ([use] if isinstance(use, str) else use))
        except ValueError as error:
            raise ValueError(f"{file}, {''.join(steps)!r}: {error}") from None
        not_after, not_before, only_after, only_before = (_guards(*settings.get(key, ())) for key in _GUARDS)
        return Phrase(
            _tidy(self.text),
            use,
            settings.get("safe", False),
            say(note, settings["note_ja"]) if "note_ja" in settings else untranslated(note),
            settings.get("substring", False),
            not_after,
            not_before,
            only_after,
            only_before,
            group,
            settings.get("data"),
            settings.get("chaff", ""),
        )


def read_entries(path: Path, language: Language) -> Iterator[ListEntry]:
    file, numbers = path.name, count()
    for group, table in read_toml(path).items():
        entries = table.pop("phrases")
        if isinstance(entries, list):
            entries = {pattern: {} for pattern in entries}
        for pattern, entry in entries.items():
            settings = table | (entry if isinstance(entry, dict) else {"use": entry})
            if not _KEYS.issuperset(settings):
                raise ValueError(f"{file}, {pattern!r}: unknown key {min(settings.keys() - _KEYS)}")
            yield ListEntry(file, next(numbers), group, _STEP[language].findall(pattern), settings)


def spelt_out(entry: ListEntry) -> list[str]:
    return [_tidy(text) for text, _ in _spellings("".join(entry.steps))]


@cache
def _guards(*patterns: str) -> tuple[str, ...]:
    return tuple(_tidy(text) for pattern in patterns for text, _ in _spellings(pattern))


@cache
def _spellings(pattern: str) -> list[tuple[str, _Choices]]:
    """Each text that a pattern stands for."""
    found: list[tuple[str, _Choices]] = [("", ())]
    for index, piece in enumerate(_CHOICE.split(pattern)):
        options: list[tuple[str, _Choices]] = [(piece, ())]
        if index % 2 and piece[0] == "{":
            texts = piece[1:-1].split("|")
            options = [(text, ((number, len(texts)),)) for number, text in enumerate(texts)]
        elif index % 2:
            options = [(text, ()) for text in (*piece[1:-1].split("|"), "")]
        if piece:
            found = [(text + more, choices + taken) for text, choices in found for more, taken in options]
    return found


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _inflected(replacement: str, choices: _Choices) -> str:
    """The braces of a replacement follow those of its phrase, in order."""
    if "{" not in replacement:
        return replacement
    remaining = iter(choices)

    def choose(brace: re.Match[str]) -> str:
        alternatives = brace[1].split("|")
        choice, count = next(remaining, (0, 0))
        if count != len(alternatives):
            raise ValueError(f"{brace[0]} has no brace of the same length in the phrase")
        return alternatives[choice]

    return re.sub(r"\{([^{}]*)\}", choose, replacement)
