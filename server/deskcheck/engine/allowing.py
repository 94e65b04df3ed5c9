"""Drops the findings that an entry of `allow` covers."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from deskcheck.engine.reports import Diagnostic, Skipped
from deskcheck.language.accents import composed
from deskcheck.model import say
from deskcheck.model.settings import Allowance

# How far around a finding an entry's text is sought.
_REACH = 200
_TIMEOUT_SECONDS = 1.0


class Allowing:
    def __init__(self, twin_of: Callable[[str], str] = lambda rule: "") -> None:
        self._twin_of = twin_of
        # Such a pattern is not tried again: it would stall every keystroke.
        self._too_slow: set[str] = set()

    def divide(
        self, text: str, diagnostics: Iterable[Diagnostic], allow: Sequence[Allowance], skipped: list[Skipped]
    ) -> tuple[list[Diagnostic], list[tuple[Diagnostic, Allowance]]]:
        kept, allowed = [], []
        for found in diagnostics:
            before = composed(text[max(found.start - _REACH, 0) : found.start])
            own = composed(text[found.start : found.end])
            around = before + own + composed(text[found.end : found.end + _REACH])
            for entry in allow:
                if (
                    entry.rules
                    and found.rule not in entry.rules
                    and self._twin_of(found.rule) not in entry.rules
                ):
                    continue
                if self._covers(entry, around, len(before), len(before) + len(own)):
                    allowed.append((found, entry))
                    break
            else:
                kept.append(found)
        skipped += (
            Skipped(
                "allow",
                say(
                    f"the pattern at {entry.path.name}:{entry.line} takes too long, so it is not applied",
                    f"{entry.path.name}:{entry.line} のパターンは時間がかかりすぎるため、適用していません",
                ),
            )
            for entry in allow
            if entry.pattern in self._too_slow
        )
        return kept, allowed

    def _covers(self, entry: Allowance, around: str, start: int, end: int) -> bool:
        pattern, gate = (entry.pattern, "") if entry.pattern else _as_pattern(entry.text)
        if gate not in around or pattern in self._too_slow:
            return False
        try:
            return _matches(pattern, around, start, end, bool(entry.rules))
        except TimeoutError:
            self._too_slow.add(pattern)
            return False


@lru_cache(maxsize=4096)
def _as_pattern(text: str) -> tuple[str, str]:
    """It may be wrapped, and may open a sentence. With it, a part that every match must hold."""
    words = text.split()
    pattern = r"\s[\s>]*".join(map(re.escape, words))
    if (initial := words[0][0]).islower():
        pattern = f"(?:{initial}|{initial.upper()}){pattern[1:]}"
    opening, closing = (each.isascii() and each.isalnum() for each in (initial, words[-1][-1]))
    return "(?<![A-Za-z0-9])" * opening + pattern + "(?![A-Za-z0-9])" * closing, words[0][1:]


@lru_cache(maxsize=8192)
def _matches(pattern: str, around: str, start: int, end: int, part_is_enough: bool) -> bool:
    import regex

    compiled = regex.compile(pattern)
    # By itself first, so that ^ and $ mean the finding's ends.
    own = compiled.search if part_is_enough else compiled.fullmatch
    if own(around[start:end], timeout=_TIMEOUT_SECONDS):
        return True
    matches = compiled.finditer(around, overlapped=True, timeout=_TIMEOUT_SECONDS)
    return any(match.start() <= start and end <= match.end() for match in matches)
