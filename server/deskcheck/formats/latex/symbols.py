"""Accents and symbols as printed, from pylatexenc."""

import json
import os
import unicodedata
from functools import cache, lru_cache
from typing import Any

# What nearly every paper asks of pylatexenc, which takes longer to import than a short paper takes to read.
SYMBOLS_AS_JSON = os.path.join(os.path.dirname(__file__), "symbols.json")
_ACCENTS = "\"'`^~=.cuvH"
_LETTERS = "aceginorsuyzACEOSUZ"


def symbols_as_json() -> str:
    context = _converter().latex_context
    names = sorted({spec.macroname for spec in context.iter_macro_specs()})
    printed = {name: context.get_macro_spec(name).simplify_repl for name in names}
    table = {
        name: each
        for name, each in printed.items()
        if isinstance(each, str) and len(each) == 1 and each.strip()
    }
    table |= {f"{accent} {letter}": _accented(accent, letter) for accent in _ACCENTS for letter in _LETTERS}
    return json.dumps(table, ensure_ascii=False, separators=(",", ":")) + "\n"


@cache
def _table() -> dict[str, str]:
    with open(SYMBOLS_AS_JSON, "rb") as file:
        table: dict[str, str] = json.load(file)
    return table


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()


def symbol(name: str) -> str | None:
    """The character that a command without arguments prints, if it is a known one."""
    return _table().get(name)


def accented(accent: str, letter: str) -> str:
    return _table().get(f"{accent} {letter}") or _accented(accent, letter)


@lru_cache(maxsize=4096)
def _accented(accent: str, letter: str) -> str:
    letter = letter.strip()
    if not letter:
        return accent if accent in "^~" else ""
    base = {"\\i": "i", "\\j": "j"}.get(letter.removesuffix("{}"), letter)
    try:
        printed: str = _converter().latex_to_text(f"\\{accent}{{{base[:40]}}}")
    except Exception:  # pylatexenc raises all kinds on half-typed input
        printed = base.strip("\\{}")
    return unicodedata.normalize("NFC", printed)


def plain_text(fragment: str) -> str:
    """On one line. Its braces need not match."""
    try:
        printed: str = _converter().latex_to_text(fragment)
    except Exception:  # as above
        return ""
    return " ".join(unicodedata.normalize("NFC", printed).split())
