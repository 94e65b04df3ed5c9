"""What can be told of a regular expression without compiling it, which is slow for thousands."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

_PIECE = re.compile(
    r"""(?P<nothing>\\[bBAZ]|[$^]|\(\?[aims-]+\))
       |(?P<look>\(\?<?[=!])
       |(?P<opens>\((?:\?(?:[ims-]*:|P?<\w+>|>))?(?![?*]))
       |(?P<closes>\))|(?P<bar>\|)
       |(?P<times>(?:[?*+]|\{\d*(?:,\d*)?\})[?+]?)
       |\[(?P<set>[^\]\[\\^-][^\]\[\\-]*)\]
       |(?P<unknown>\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\\[dDsSwWnrt]|\\[pP]\{[^}]*\}|\\u\w{4}|\\x\w\w)
       |\\?(?P<letter>(?<!\\)[^\\(\[{]|(?<=\\)[^0-9A-Za-z])""",
    re.X | re.S,
)
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_MAX_SPELLINGS, _MAX_DEPTH = 64, 20


class _Part(NamedTuple):
    # One of these texts, or of these sequences. With neither, it is not known what it matches.
    texts: tuple[str, ...] = ()
    branches: "tuple[list[_Part], ...]" = ()
    # "?" for at most once, "+" for at least once, "*" for any other count.
    times: str = ""


def loosely(text: str) -> str:
    """Without the differences of case and width."""
    return (text if text.isascii() else text.translate(_NARROW)).casefold()


def required_texts(pattern: str) -> frozenset[str]:
    """Every match holds one of these, `loosely`. The empty text stands for not knowing."""
    branches = _parsed(pattern)
    return _required(branches) if branches else frozenset({""})


def spellings(pattern: str) -> list[str]:
    """All the texts that it matches, or none if they are too many to list."""
    branches = _parsed(pattern)
    return list(dict.fromkeys(_spelt(branches))) if branches else []


def has_alternatives(pattern: str) -> bool:
    """Whether it may need brackets before anything is joined to it."""
    return "|" in pattern and len(_parsed(pattern)) != 1


@lru_cache(maxsize=16)
def _parsed(pattern: str) -> tuple[list[_Part], ...]:
    """Empty for syntax that is not known here."""
    branches: list[list[_Part]] = [[]]
    around: list[tuple[list[list[_Part]], bool]] = []
    at = 0
    while at < len(pattern):
        if not (piece := _PIECE.match(pattern, at)) or len(around) > _MAX_DEPTH:
            return ()
        at, kind, parts = piece.end(), piece.lastgroup, branches[-1]
        if kind in ("letter", "set"):
            parts.append(_Part(tuple(piece[kind])))
        elif kind in ("nothing", "unknown"):
            parts.append(_Part(("",) if kind == "nothing" else ()))
        elif kind in ("look", "opens"):
            around.append((branches, kind == "look"))
            branches = [[]]
        elif kind == "bar":
            branches.append([])
        elif kind == "closes" and around:
            inner, (branches, is_look) = tuple(branches), around.pop()
            branches[-1].append(_Part(("",)) if is_look else _Part(branches=inner))
        elif kind == "times" and parts:
            parts[-1] = parts[-1]._replace(times="*" if parts[-1].times else piece[0][0].replace("{", "*"))
        else:
            return ()
    return () if around else tuple(branches)


def _required(branches: tuple[list[_Part], ...]) -> frozenset[str]:
    best = (max(_needs(parts), key=lambda texts: min(map(len, texts))) for parts in branches)
    return frozenset().union(*best)


def _needs(parts: list[_Part]) -> Iterator[frozenset[str]]:
    run = ""
    for part in parts:
        texts = frozenset(map(loosely, part.texts))
        if len(texts) == 1 and not part.times:
            run += min(texts)
            continue
        yield frozenset({run})
        run = ""
        if part.times in ("", "+") and (texts or part.branches):
            yield texts or _required(part.branches)
    yield frozenset({run})


def _spelt(branches: tuple[list[_Part], ...]) -> list[str]:
    found: list[str] = []
    for parts in branches:
        choices = []
        for part in parts:
            texts = list(part.texts) or _spelt(part.branches)
            if not texts or part.times not in ("", "?"):
                return []
            choices.append(["", *texts] if part.times else texts)
        if len(found) + prod(map(len, choices)) > _MAX_SPELLINGS:
            return []
        found += map("".join, product(*choices))
    return found
