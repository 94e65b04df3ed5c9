"""What a judgement asked, with the answers. It stands for as long as they do."""

from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path
from typing import Any

Answer = tuple[Callable[[], Any], Any]


class Readings:
    """They are sorted by what can change them, so that a keystroke asks few of them again."""

    def __init__(self) -> None:
        # Typing in any file may change these.
        self.of_any_file: list[Answer] = []
        # Only typing in that file does.
        self.of_file: dict[Path, list[Answer]] = {}
        # No typing does.
        self.of_disk: list[Answer] = []

    def hold(self, typed_in: Path | None) -> bool:
        """`typed_in` is the one file whose text is all that has changed, if there is such a file."""
        answers: Iterable[Answer] = self.of_any_file
        if typed_in is None:
            answers = chain(answers, self.of_disk, *self.of_file.values())
        elif self.of_file:
            answers = chain(answers, self.of_file.get(typed_in, ()))
        try:
            for ask, answer in answers:
                if ask() != answer:
                    return False
        except Exception:
            return False
        return True

    def clear(self) -> None:
        self.of_any_file.clear()
        self.of_file.clear()
        self.of_disk.clear()
