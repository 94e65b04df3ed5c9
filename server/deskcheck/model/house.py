"""A group's own rule, as plain data: it can be compared, and sent to another process."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from deskcheck.model.findings import Severity

TIERS = ("blocking", "advisory")
STATUSES = ("active", "revised", "revoked")


class Scope(NamedTuple):
    """Each part that is given must hold; of a part's values, one."""

    # Patterns, which start from `folder`.
    files: tuple[str, ...] = ()
    folder: Path = Path()
    genre: tuple[str, ...] = ()
    section: tuple[str, ...] = ()
    # Kinds of block and their surroundings; "~" before one means where it does not apply.
    block: tuple[str, ...] = ()
    language: str = ""
    # Kinds of inline markup that it leaves alone.
    outside: tuple[str, ...] = ()
    # It also applies between quotation marks and in block quotes.
    quoted: bool = False


class TokenTest(NamedTuple):
    """What one token must be. Each part lists alternatives, and an empty one takes anything."""

    lemma: tuple[str, ...] = ()
    pos: tuple[str, ...] = ()
    surface: tuple[str, ...] = ()


class ListedPattern(NamedTuple):
    pattern: str
    # What to write instead. A match that is one of these already is right.
    use: tuple[str, ...] = ()
    # It is added to the message.
    note: str = ""
    # A match is right if the group with this number holds any text.
    unless_group: int = 0


class PatternList(tuple[ListedPattern, ...]):
    """It is looked up for every block, and may have thousands of entries."""

    def __hash__(self) -> int:
        return hash((len(self), self[:1], self[-1:]))


class Detector(NamedTuple):
    """It has words, a pattern, a list of patterns, tokens or a sequence."""

    # Each with a replacement of its own, or None.
    words: tuple[tuple[str, str | None], ...] = ()
    pattern: str = ""
    tokens: tuple[TokenTest, ...] = ()
    # In the notation of docs/patterns.md.
    sequence: str = ""
    patterns: PatternList = PatternList()
    # Each of `patterns` sees one sentence at a time.
    by_sentence: bool = False


@dataclass(frozen=True, kw_only=True)
class HouseRule:
    """The texts are plain, not Markdown."""

    id: str
    statement: str
    authority: str
    # Where it is written.
    path: Path
    line: int
    wrong: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    tier: str = "advisory"
    status: str = "active"
    severity: Severity = "warning"
    level_severities: tuple[Severity, Severity, Severity] | None = None
    # What a finding says in place of the statement, with "{matched}" and "{preferred}" filled in.
    template: str = ""
    scope: Scope = field(default_factory=Scope)
    # None: it is only stated, for people to follow.
    detector: Detector | None = None
    # What excuses a match that has it in the same sentence or paragraph.
    require: Detector | None = None
    within: str = "sentence"
    replacement: str | None = None
    # False: its replacements are only suggested.
    safe: bool = True
    # A match in which one of these is found is right.
    exceptions: PatternList = field(default_factory=PatternList)
    why: str = ""
    how_to_fix: str = ""


def imported_name(name: str) -> str:
    """What becomes of another tool's name in a house rule's id."""
    return ".".join(filter(None, ("-".join(re.findall(r"\w+", part)) for part in name.split(".")))) or "rule"
