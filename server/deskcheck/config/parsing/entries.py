"""A config file's values with their spans, checked one by one so that a mistake spoils nothing else."""

import math
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from deskcheck.config.problems import Problem, Remarks, Span, nearest, one_of, problem_at, unknown
from deskcheck.language.accents import composed
from deskcheck.language.mistyping import nearest_name
from deskcheck.model import ja, message_of, say

# The keys and list indexes that lead to a value.
Trail = tuple[str | int, ...]


class EntrySpans(NamedTuple):
    """Where an entry's key and its value stand in the text."""

    key: Span
    value: Span


class Parsed:
    """A file's text, and what reading its entries has found so far."""

    def __init__(self, text: str, spans: Mapping[Trail, EntrySpans], top_keys: Collection[str] = ()) -> None:
        self.text = text
        self.spans = spans
        # TOML puts these in a table when they are written below its header by mistake.
        self.top_keys = top_keys
        self.problems: list[Problem] = []
        self.skipped: dict[str, str] = {}
        self.incomplete = False

    def remarks(self) -> Remarks:
        """To be called last, because reading the entries is what finds them."""
        skipped = tuple((name, message_of(reason)) for name, reason in self.skipped.items())
        return Remarks(tuple(sorted(self.problems)), skipped, incomplete=self.incomplete)


class Entry(NamedTuple):
    """Each reading method returns what is valid, and records a problem for what is not."""

    value: Any
    trail: Trail
    file: Parsed

    @property
    def key(self) -> str:
        return composed(next((step for step in reversed(self.trail) if isinstance(step, str)), ""))

    def reject(self, message: str, suggestion: str | None = None) -> None:
        self.file.problems.append(problem_at(self.spans.value, message, suggestion))

    def warn(self, message: str) -> None:
        """The value still applies."""
        self.file.problems.append(problem_at(self.spans.value, message)._replace(severity="warning"))

    def reject_key(self, message: str, suggestion: str | None = None) -> None:
        start, end = self.spans.key
        bare = (suggestion or "").replace("-", "").replace("_", "").isalnum()
        quoted = not bare or self.file.text.startswith(('"', "'"), start)
        self.file.problems.append(problem_at((start, end), message, suggestion, quoted=quoted))

    def expected(self, what: str) -> None:
        self.reject(say(f'"{self.key}" takes {what}.', f"「{self.key}」には、{ja(what)}を指定してください。"))

    def table(self) -> Iterator["Entry"]:
        if not isinstance(self.value, dict):
            self.expected(say("a table", "テーブル"))
            return
        for key, value in self.value.items():
            yield Entry(value, (*self.trail, key), self.file)

    def fields(
        self, known: Collection[str], what: str = "key", *, ignored: Collection[str] = ()
    ) -> dict[str, "Entry"]:
        found = {}
        for entry in self.table():
            if entry.key in known:
                found[entry.key] = entry
            elif entry.key in ignored:
                continue
            elif entry.key in self.file.top_keys and not nearest_name(entry.key, known, likeness=0.8):
                entry.reject_key(
                    say(
                        f'"{entry.key}" is not a key of this table. To set it for the whole project, '
                        "move it above the first [header].",
                        f"「{entry.key}」はこのテーブルのキーではありません。プロジェクト全体に設定するには、"
                        "最初の [見出し] より上に移してください。",
                    )
                )
            elif suggestion := nearest(entry.key, [*known, *ignored]):
                entry.reject_key(unknown(what, entry.key), suggestion)
            else:
                entry.reject_key(unknown(what, entry.key, known))
        return found

    def elements(self) -> list["Entry"]:
        """A single value stands for a list of one."""
        if not isinstance(self.value, list):
            return [self]
        return [Entry(value, (*self.trail, index), self.file) for index, value in enumerate(self.value)]

    def string(self) -> str | None:
        """With its accents composed, like the prose in which it is sought."""
        return (text := self.as_typed()) and composed(text)

    def as_typed(self) -> str | None:
        if isinstance(self.value, str) and self.value.strip():
            return self.value
        self.expected(
            say("text that is not empty", "空でない文字列")
            if isinstance(self.value, str)
            else say("text in quotes", "引用符で囲んだ文字列")
        )
        return None

    def strings(self) -> tuple[str, ...]:
        return tuple(text for element in self.elements() if (text := element.string()))

    def labels(self) -> tuple[str, ...]:
        """Texts, of which a number such as 2025 or 1.10 counts as it is typed."""
        typed = (
            self.file.text[slice(*each.spans.value)] if type(each.value) in (int, float) else each.string()
            for each in self.elements()
        )
        return tuple(filter(None, typed))

    def names(self) -> tuple[str, ...]:
        """Texts to search for: one without a letter or a digit would be found everywhere."""
        found = []
        for element in self.elements():
            if (text := element.string()) and any(map(str.isalnum, text)):
                found.append(text)
            elif text:
                element.expected(say("names with a letter or a digit in them", "文字か数字を含む名前"))
        return tuple(found)

    def boolean(self) -> bool | None:
        if isinstance(self.value, bool):
            return self.value
        self.expected(say("true or false", "真偽値（true か false）"))
        return None

    def number(self, *, positive: bool = False, whole: bool = False) -> float | None:
        value: float = self.value
        if type(value) not in ((int,) if whole else (int, float)):
            self.expected(say("a whole number", "整数") if whole else say("a number", "数値"))
        elif not 0 <= value < math.inf or (positive and value == 0):
            self.expected(
                say("a number above 0", "正の数")
                if positive
                else say("a number that is 0 or more", "0以上の数")
            )
        else:
            return value
        return None

    def choice(self, known: Collection[str], what: str) -> str | None:
        if not isinstance(self.value, str):
            self.expected(one_of(known))
        elif self.value in known:
            return self.value
        elif suggestion := nearest(self.value, known):
            self.reject(unknown(what, self.value), suggestion)
        else:
            self.reject(unknown(what, self.value, known))
        return None

    @property
    def spans(self) -> EntrySpans:
        return self.file.spans.get(self.trail, EntrySpans((0, 0), (0, 0)))
