"""Turns one of Vale's `existence` and `substitution` rules into a house rule."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from deskcheck.catalogue.house_detectors import listed_matches
from deskcheck.catalogue.pattern_shapes import spellings
from deskcheck.config.importing.expressions import checked, grouped, replacement, translated
from deskcheck.config.importing.haul import Haul, ImportedRule
from deskcheck.config.importing.vale_ini import LEVELS
from deskcheck.config.importing.values import NotTakenError, is_true, table, text, texts
from deskcheck.model import CannotCheck, say
from deskcheck.model.house import ListedPattern, PatternList

TOOL = "Vale"
_PARAGRAPHS = ("paragraph", "~list", "~table", "~quote")
_BLOCKS = {
    "text": (),
    "sentence": (),
    "paragraph": _PARAGRAPHS,
    "summary": ("~heading", "~table"),
    "heading": ("heading",),
    "list": ("list",),
    "table": ("table",),
    "table.cell": ("table",),
    "table.caption": ("caption",),
    "figure.caption": ("caption",),
    "blockquote": ("quote",),
    "alt": ("alt",),
}
_SLOT = re.compile(r"%(?:\[(\d)\])?([svq%])")
_SYNTAX = re.compile(r"\[\w+\]|\(\?|\\|\w\?")


class Vocabulary:
    """The accepted terms. Vale's rules pass over any match that holds one."""

    def __init__(self, terms: list[str]) -> None:
        self._patterns = PatternList(ListedPattern(bounded(term)) for term in terms)
        self._samples = "\n".join(sample for term in terms for sample in spellings(term))

    def bearing_on(self, patterns: list[ListedPattern]) -> list[str]:
        """Those that a rule matches or names. A copy of all in every rule would be too long to read."""
        try:
            found = [match[0] for _, match in listed_matches(PatternList(patterns), self._samples)]
            named = [sample for each in patterns for sample in spellings(each.pattern)]
            matched = "\n".join((*found, *named, *(each.capitalize() for each in named)))
            return [each.pattern for each, _ in listed_matches(self._patterns, matched)]
        except CannotCheck:
            return []


def bounded(pattern: str) -> str:
    flag = "(?i)" * pattern.startswith("(?i)")
    return rf"{flag}\b{grouped(pattern.removeprefix(flag))}\b"


def as_rule(name: str, path: Path, given: dict[str, Any], vocabulary: Vocabulary, haul: Haul) -> ImportedRule:
    kind = text(given.get("extends"))
    if kind not in ("existence", "substitution"):
        raise NotTakenError(
            say(
                "Only rules that extend `existence` or `substitution` can be imported.",
                "取り込めるのは、`existence` か `substitution` を継承したルールだけです。",
            )
        )
    if given.get("pos"):
        raise NotTakenError(say("It depends on Vale's parts of speech.", "Vale の品詞判定に依存しています。"))
    scopes = texts(given.get("scope")) or ["text"]
    blocks, patterns = _blocks(scopes), []
    for source, pattern, use in (_tokens if kind == "existence" else _swaps)(given):
        with haul.trying(TOOL, path, source):
            whole = checked("(?i)" * is_true(given.get("ignorecase")) + pattern)
            uses = _choices(use)
            patterns.append(ListedPattern(whole, tuple(replacement(each, whole) for each in uses)))
    if not patterns:
        raise NotTakenError(say("It has nothing to look for.", "探す対象がありません。"))
    exceptions = [checked(bounded(translated(each))) for each in texts(given.get("exceptions")) if each]
    if is_true(given.get("vocab", True)):
        exceptions += vocabulary.bearing_on(patterns)
    slots = ("{matched}",) if kind == "existence" else ("{preferred}", "{matched}")
    message = _filled(text(given.get("message")), slots)
    return ImportedRule(
        id=name,
        statement=re.sub(r"\{(?:matched|preferred)\}", "…", message) or name,
        authority=text(given.get("link")).strip() or haul.name_of(path),
        patterns=patterns,
        message=message,
        severity=LEVELS.get(text(given.get("level")), "warning"),
        by_sentence=scopes == ["sentence"],
        exceptions=tuple(dict.fromkeys(exceptions)),
        scope={"block": blocks} if blocks else {},
        why=_filled(text(given.get("description")), ("…", "…")),
    )


# The entry as it is written, its pattern, and what to write instead.
_Entry = tuple[str, str, list[str]]


def _tokens(given: dict[str, Any]) -> Iterator[_Entry]:
    raw = translated("".join(texts(given.get("raw"))))
    action = table(given.get("action"))
    use = {"remove": [""], "replace": texts(action.get("params"))}.get(text(action.get("name")), [])
    tokens = [each for each in texts(given.get("tokens")) if each.strip()]
    for token in tokens:
        pattern = translated(token)
        pattern = grouped(pattern) if is_true(given.get("nonword")) else bounded(pattern)
        yield token, pattern + raw if is_true(given.get("append")) else raw + pattern, use
    if raw and not tokens:
        yield "raw", raw, use


def _swaps(given: dict[str, Any]) -> Iterator[_Entry]:
    swap = given.get("swap")
    # Vale also takes a list of tables.
    for part in swap if isinstance(swap, list) else [swap]:
        for key, value in table(part).items():
            pattern = translated(key) if is_true(given.get("nonword")) else bounded(translated(key))
            yield key, pattern, texts(value) or [""]


def _choices(given: list[str]) -> list[str]:
    """A replacement may list several with `|`, and may itself be a pattern."""
    return [
        choice
        for each in given
        for choice in (_SYNTAX.search(each) and spellings(each)) or re.split(r"(?<!\\)\|", each)
    ]


def _blocks(scopes: list[str]) -> list[str]:
    """Any of the scopes may hold, and each part of one that has `&` must."""
    found = [[block for part in scope.split("&") for block in _blocks_of(part.strip())] for scope in scopes]
    if len(found) == 1 or not all(found):
        return min(found, key=len)
    named = [block for blocks in found for block in blocks]
    # Several scopes that all say where it does not apply are meant together.
    return list(dict.fromkeys([block for block in named if not block.startswith("~")] or named))


def _blocks_of(scope: str) -> tuple[str, ...]:
    name = re.sub(r"^(~?)text\.|\.(?:md|rst|html|adoc)$", r"\1", scope).removeprefix("~")
    blocks = _BLOCKS.get(name)
    if name == "raw":
        raise NotTakenError(
            say(
                "It reads the markup (`scope: raw`), and house rules read prose.",
                "マークアップを対象としています（`scope: raw`）。ハウスルールの対象は本文です。",
            )
        )
    if blocks is None or (scope.startswith("~") and (not blocks or blocks[0].startswith("~"))):
        raise NotTakenError(
            say(
                f"House rules have no scope like `{scope}`.",
                f"ハウスルールには `{scope}` に当たる範囲がありません。",
            )
        )
    return (f"~{blocks[0]}",) if scope.startswith("~") else blocks


def _filled(message: str, slots: tuple[str, ...]) -> str:
    order = count()

    def slot(match: re.Match[str]) -> str:
        if match[2] == "%":
            return "%"
        return slots[min(int(match[1]) - 1 if match[1] else next(order), len(slots) - 1)]

    return " ".join(_SLOT.sub(slot, message).split())
