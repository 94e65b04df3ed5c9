"""The guard's word lists.

A list is a TOML file with a table for each meaning. Its keys are `firm`, `soft` and `weak` (see `Weight`), with
`_ja` for Japanese, and hold patterns between commas. A match inside a longer one does not count, and the table
`neutral` counts for nothing.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from deskcheck.model import Block, folded, quotation_at
from deskcheck_rules.guard.comparing import Item, Weight, fillers, unmatched

_WEIGHTS: tuple[Weight, ...] = ("firm", "soft", "weak")
_NUMBER = (
    r"(?:[$€£¥]?\d|\ue000|(?:an? )?(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen"
    r"|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|million|half|third|quarter|dozen"
    r"|twice|hour|day|week|month|year|minute)\b)"
)


def listed(name: str, block: Block) -> list[Item]:
    text = folded(block)
    found = [
        Item(key, block, *match.span(), weight)
        for japanese in (False, True)[: 1 + bool(block.japanese_characters)]
        for key, weight, pattern in _patterns(name, japanese)
        for match in pattern.finditer(text)
    ]
    return list(_outermost(found))


def newly_used(old: list[Item], new: list[Item], old_text: tuple[Block, ...]) -> list[Item]:
    """A word in quotation marks is only mentioned, unless it was slipped into a longer quotation."""
    used = []
    for item in unmatched(old, new)[1]:
        if item.weight == "weak":
            continue
        quotation = quotation_at(item.block, item.start, item.end)
        if quotation is None and item.weight == "firm":
            used.append(item)
        elif quotation is None or (quotation.end - quotation.start) - (item.end - item.start) > 8:
            used += [item] if () in fillers(item, old_text) else []
    return used


def _outermost(items: list[Item]) -> Iterator[Item]:
    start = end = -1
    for item in sorted(items, key=lambda item: (item.start, -item.end)):
        if item.end > end:
            start, end = item.start, item.end
        if (item.start, item.end) == (start, end):
            yield item


@cache
def _patterns(name: str, japanese: bool) -> list[tuple[str, Weight, re.Pattern[str]]]:
    tables = tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
    patterns = []
    for key, table in tables.items():
        for weight in _WEIGHTS:
            entries = [" ".join(each.split()) for each in table.get(weight + "_ja" * japanese, "").split(",")]
            # "#" is the start of a number, and ";" a comma.
            either = "|".join(sorted(filter(None, entries), key=len, reverse=True))
            either = either.replace("#", _NUMBER).replace(";", ",")
            if either:
                whole = either if japanese else rf"(?<![a-z0-9])(?:{either})(?![a-z0-9]|'t)"
                patterns.append((key, weight, re.compile(whole)))
    return patterns
