"""Reads a pattern into the plain sequences of steps that it stands for."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from deskcheck.language.patterns import LazyPattern
from deskcheck.language.words import fold

MOST_CHOICES, MOST_STEPS = 200, 40
_ITEM = LazyPattern(r"\)\??|[(\[\]]|(?:\\.|[^\s()\[\]])+")
_BAR, _AMPERSAND, _ESCAPE = LazyPattern(r"(?<!\\)\|"), LazyPattern(r"(?<!\\)&"), LazyPattern(r"\\(.)")
_EDGES = {"^": "<start>", "$": "<end>"}


class PatternError(ValueError):
    """Its text is a sentence for the pattern's author."""


class Test(NamedTuple):
    """A token passes if it has a feature from each of `wanted`, and none of `refused`."""

    wanted: tuple[frozenset[str], ...]
    refused: frozenset[str]


class Step(NamedTuple):
    test: Test
    is_optional: bool
    repeats: bool
    # Which pair of square brackets it stands in, from 1, or 0.
    focus: int


Steps = tuple[Step, ...]


class Notation:
    def __init__(self, word_classes: Mapping[str, str], parts: Mapping[str, str]) -> None:
        """`@name` stands for any of a class's words, or for a part of a pattern."""
        self._word_classes, self._parts = word_classes, parts
        self._tests: dict[str, list[Test]] = {}

    def read(self, pattern: str) -> list[Steps]:
        items = [*self._items(pattern), ")"]
        marks = "".join(item for item in items if item in ("[", "]"))
        if marks != "[]" * (len(marks) // 2):
            raise PatternError("Each [ needs its ], and one pair cannot stand inside another.")
        items.reverse()
        choices = self._choices(items, [0, 0])
        if len(items) != 1:
            raise PatternError("A ) has no (. Write \\) for the mark itself.")
        if any(all(step.is_optional for step in steps) for steps in choices):
            raise PatternError("The pattern can match without any word.")
        return choices

    def _items(self, pattern: str) -> Iterator[str]:
        for item in _ITEM.findall(pattern):
            part = self._parts.get(item.rstrip("?")) if item[0] == "@" else None
            if part is None or " " not in part:
                yield item
            else:
                yield from ("(", *self._items(part), ")?" if item[-1] == "?" else ")")

    def _choices(self, items: list[str], focus: list[int], depth: int = 0) -> list[Steps]:
        """Takes items from the end, up to the closing bracket. `focus` is the current pair and their count."""
        done: list[Steps] = []
        choices: list[Steps] = [()]
        while items and items[-1][0] != ")":
            item = items.pop()
            if item == "|":
                done, choices = done + choices, [()]
            elif item in ("[", "]"):
                focus[:] = [focus[1] + 1] * 2 if item == "[" else [0, focus[1]]
            elif item != "(":
                choices = [(*steps, step) for step in self._steps(item, focus[0]) for steps in choices]
            elif depth < MOST_STEPS:
                inner = self._choices(items, focus, depth + 1) + [()] * (items.pop() == ")?")
                choices = [steps + more for steps in choices for more in inner]
            if depth == MOST_STEPS or len(done) + len(choices) > MOST_CHOICES or len(choices[0]) > MOST_STEPS:
                raise PatternError(f"The pattern has over {MOST_STEPS} words or {MOST_CHOICES} readings.")
        if not items:
            raise PatternError("A ( has no ). Write \\( for the mark itself.")
        return done + choices

    def _steps(self, item: str, focus: int) -> list[Step]:
        count = item[-1] if item[-1] in "?*+" and item[-2:-1] not in ("\\", "|") else ""
        tests = self._either_of(item.removesuffix(count))
        return [Step(test, count in ("?", "*"), count in ("*", "+"), focus) for test in tests]

    def _either_of(self, text: str) -> list[Test]:
        """One test, unless a part with tests of its own stands among alternatives."""
        if text not in self._tests:
            tests = [Test((), frozenset())]
            for clause in filter("_".__ne__, _AMPERSAND.split(text)):
                tests = [
                    Test(a.wanted + b.wanted, a.refused | b.refused)
                    for a in tests
                    for b in self._clause(clause)
                ]
            self._tests[text] = tests
        return self._tests[text]

    def _clause(self, clause: str) -> list[Test]:
        names = _BAR.split(clause.removeprefix("!"))
        if clause[:1] == "!":
            return [Test((), self._features(names))]
        plain = [name for name in names if name not in self._parts]
        tests = [test for name in names if name in self._parts for test in self._either_of(self._parts[name])]
        return [*tests, Test((self._features(plain),), frozenset())] if plain else tests

    def _features(self, names: list[str]) -> frozenset[str]:
        features: set[str] = set()
        for name in names:
            if not name:
                raise PatternError(
                    "A word is missing beside one of | & ! ? * +. Put \\ before a mark itself."
                )
            if name in self._word_classes:
                features |= self._features(self._word_classes[name].split())
            elif name[0] == "@":
                raise PatternError(f"No class of words is called {name}.")
            else:
                plain = _ESCAPE.sub(r"\1", name) if "\\" in name else _EDGES.get(name, name)
                features.add(plain if plain[0] == "<" else fold(plain))
        return frozenset(features)
