"""What was taken from other tools and what was not, and the reading of their files."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from deskcheck.config.importing.values import NotTakenError, parsed
from deskcheck.model import Message, ja, say
from deskcheck.model.house import ListedPattern, imported_name
from deskcheck.project.causes import cause_of

AVOID = say("Avoid “{matched}”.", "「{matched}」は使いません。")
REPLACE = say("Write “{preferred}”, not “{matched}”.", "「{matched}」ではなく「{preferred}」と書きます。")
_MAX_BYTES = 20_000_000


class ImportedRule(NamedTuple):
    id: str
    statement: str
    authority: str
    patterns: list[ListedPattern]
    message: str = ""
    severity: str = "warning"
    safe: bool = False
    by_sentence: bool = False
    exceptions: tuple[str, ...] = ()
    scope: dict[str, Any] | None = None
    why: str = ""


class Taken(NamedTuple):
    tool: str
    path: str
    words: int = 0
    patterns: int = 0
    rule: str | None = None


class Left(NamedTuple):
    tool: str
    path: str
    # The part of the file, or "" for all of it.
    what: str
    reason: Message


class Haul:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.words: dict[str, None] = {}
        self.rules: dict[str, ImportedRule] = {}
        self.taken: list[Taken] = []
        self.left: list[Left] = []
        top = next((each for each in (folder, *folder.parents) if os.path.lexists(each / ".git")), folder)
        self._top = Path(os.path.realpath(top))

    def name_of(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.folder)).as_posix()

    def add_words(self, tool: str, path: Path, words: Iterable[str]) -> None:
        if found := dict.fromkeys(word for each in words if (word := each.strip())):
            self.words |= found
            self.taken.append(Taken(tool, self.name_of(path), words=len(found)))

    def add_rule(self, tool: str, path: Path, rule: ImportedRule) -> None:
        """Its id is made of the tool's name and the given one."""
        if not rule.patterns:
            return
        name = first = f"{tool.lower()}/{imported_name(rule.id)}"
        number = 1
        while name in self.rules:
            number += 1
            name = f"{first}/{number}"
        self.rules[name] = rule._replace(id=name)
        self.taken.append(Taken(tool, self.name_of(path), patterns=len(rule.patterns), rule=name))

    def leave(self, tool: str, path: Path, what: str, reason: Message) -> None:
        self.left.append(Left(tool, self.name_of(path), what, reason))

    @contextmanager
    def trying(self, tool: str, path: Path, what: str = "") -> Iterator[None]:
        """A fault is noted, and the work goes on after the block."""
        try:
            yield
        except NotTakenError as error:
            self.leave(tool, path, what, error.reason)

    def folder_of(self, config: Path) -> str:
        """The folder that a config file is for, as the start of a pattern for files."""
        parts = config.parent.relative_to(self.folder).parts if config.is_relative_to(self.folder) else ()
        hidden = next((index for index, name in enumerate(parts) if name.startswith(".")), len(parts))
        return "".join(f"{name}/" for name in parts[:hidden])

    def bytes_of(self, path: Path) -> bytes:
        try:
            # What is imported gets committed, so a config must not be able to bring in a private file.
            if not Path(os.path.realpath(path)).is_relative_to(self._top) or "~" in path.parts:
                raise NotTakenError(say("It lies outside this project.", "このプロジェクトの外にあります。"))
            if not path.is_file():
                raise NotTakenError(say("There is no such file.", "ファイルがありません。"))
            if path.stat().st_size > _MAX_BYTES:
                raise NotTakenError(say("It is too large.", "ファイルが大きすぎます。"))
            return path.read_bytes()
        except (OSError, ValueError) as error:
            cause = cause_of(error) if isinstance(error, OSError) else str(error)
            raise NotTakenError(say(f"It cannot be read: {cause}.", f"読めません: {ja(cause)}")) from None

    def text_of(self, path: Path, encoding: str = "utf-8-sig") -> str:
        data = self.bytes_of(path)
        try:
            text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else encoding)
        except (ValueError, LookupError):
            text = "\0"
        if "\0" in text:
            raise NotTakenError(say("It is not text in UTF-8.", "UTF-8 のテキストではありません。"))
        return text

    def table_of(self, path: Path) -> dict[str, Any]:
        return parsed(self.text_of(path), path.suffix)
