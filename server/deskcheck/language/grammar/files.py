"""Reads a file of patterns: paragraphs of lines that each start with a key."""

from typing import NamedTuple

_KEYS = ("find", "maybe", "unless", "use", "note", "note_ja", "wrong", "right")


class Pattern(NamedTuple):
    find: list[str]
    # These have found correct text too often to run by default.
    maybe: list[str]
    # A match of one of these that overlaps the finding excuses it.
    unless: list[str]
    # The best first.
    use: list[str]
    note: list[str]
    note_ja: list[str]
    wrong: list[str]
    right: list[str]

    @property
    def lines(self) -> list[str]:
        return self.find + self.maybe


class PatternFile(NamedTuple):
    word_classes: dict[str, str]
    parts: dict[str, str]
    patterns: list[Pattern]


def read_patterns(text: str) -> PatternFile:
    file = PatternFile({}, {}, [])
    for paragraph in text.replace("\n ", " ").split("\n\n"):
        fields: dict[str, list[str]] = {key: [] for key in _KEYS}
        for line in paragraph.splitlines():
            key, _, value = line.partition(" ")
            if key[:1] == "@":
                (file.word_classes if key[-1] == ":" else file.parts)[key.rstrip(":")] = value.strip("= ")
            elif key not in ("", "#"):
                fields[key].append(value.strip())
        if fields["find"] or fields["maybe"]:
            file.patterns.append(Pattern(**fields))
    return file
