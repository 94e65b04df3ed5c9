"""What is said about the rules, in Japanese.

A text that a rule makes with `say` has its Japanese already. The others are in `japanese.toml` in the rule's
group, by the rule's id; or, where several rules may share them, in the package's own, by their English.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import deskcheck_rules
from deskcheck.model import Language, Rule, ja

FOLDER = Path(deskcheck_rules.__file__).parent
FILE_NAME = "japanese.toml"
FIELDS = ("summary", "why", "how_to_fix", "leaves_alone", "default_note")
OPTIONS = "options"


def text_of(rule: Rule, key: str, language: Language) -> str:
    """`key` is one of `FIELDS`, or `options.NAME`. A text without a translation stays English."""
    english = english_of(rule, key)
    if language == "en" or rule.house or not english:
        return english
    if ja(english) != english:
        return ja(english)
    return _entries().get(rule.id, {}).get(key) or shared_text(english, language)


def shared_text(english: str, language: Language) -> str:
    return english if language == "en" else shared_texts().get(english) or ja(english)


def english_of(rule: Rule, key: str) -> str:
    if key in FIELDS:
        text: str = getattr(rule, key)
        return text
    return next((option.about for option in rule.options if key == f"{OPTIONS}.{option.name}"), "")


def entries_in(folder: Path) -> Iterator[tuple[Path, str, dict[str, str]]]:
    """Each with its file and its rule's id."""
    for path in sorted(folder.glob(f"*/{FILE_NAME}")):
        for rule_id, entry in _read(path).items():
            options = {f"{OPTIONS}.{name}": text for name, text in entry.pop(OPTIONS, {}).items()}
            yield path, rule_id, entry | options


@cache
def shared_texts() -> dict[str, str]:
    return _read(FOLDER / FILE_NAME)


@cache
def _entries() -> dict[str, dict[str, str]]:
    return {rule_id: entry for _, rule_id, entry in entries_in(FOLDER)}


def _read(path: Path) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(path.read_text("utf-8"))
