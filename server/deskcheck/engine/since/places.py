"""The places that findings stand for. One that lists many, such as the undefined citations, has one for each."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from deskcheck.engine.reports import Diagnostic, Related
from deskcheck.formats.lines import Lines

QUOTED = re.compile(r"“([^“”]+)”")
_SHORTEST_OPENING = 10


class Place(NamedTuple):
    path: Path
    lines: Lines
    start: int
    end: int
    message: str
    finding: Diagnostic
    # It is one of several that the finding lists.
    is_listed: bool

    @property
    def rule(self) -> str:
        return self.finding.rule

    @property
    def text(self) -> str:
        return self.lines.text[self.start : self.end]


def places_of(finding: Diagnostic, path: Path, lines: Lines) -> Iterator[Place]:
    """None for a finding about the whole text. Otherwise its own comes first."""
    listed = listed_in(finding)
    if finding.is_summary and (not listed or finding.start == finding.end):
        return
    yield Place(path, lines, finding.start, finding.end, finding.message, finding, bool(listed))
    for each in listed:
        yield Place(each.path, each.lines, each.start, each.end, each.message, finding, True)


def listed_in(finding: Diagnostic) -> list[Related]:
    """The related places that are further faults, and not evidence such as a first definition."""
    others = [each for each in finding.related if each[2:4] != finding[:2]]
    if finding.is_summary:
        return others
    named = [each for each in others if names_itself(each)]
    openings = (each.message.partition("“")[0] for each in named)
    is_list = len({each.message for each in named}) > 2 or any(
        len(opening) >= _SHORTEST_OPENING and finding.message.startswith(opening) for opening in openings
    )
    return named if is_list else []


def names_itself(place: Related | Place) -> bool:
    """Whether its message is about this one place, and so can stand alone."""
    text = place.lines.text[place.start : place.end]
    return bool(text) and any(each in text or text in each for each in QUOTED.findall(place.message))
