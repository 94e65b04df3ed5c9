"""New house rules: one that an agent proposes, and one that an editor makes of a selection and its replacement."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from deskcheck.catalogue.registry import Registry
from deskcheck.config.proposing import OWN_AUTHORITY, Fault, entry_for_pair, free_id, propose, with_table
from deskcheck.config.store import CONFIG_NAME
from deskcheck.engine import Engine
from deskcheck.model import Language, in_language, ja, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.files import UnreadableError
from deskcheck.project.paths import shown_path

_DETECTORS = ("words", "pattern", "tokens", "sequence", "when")


def proposal_in(engine: Engine, path: Path, entry: Mapping[str, Any]) -> dict[str, Any]:
    """For the project that holds a file. The text to add comes only with a rule that has no fault."""
    if entry.keys().isdisjoint(_DETECTORS):
        raise DeskcheckError(
            f"a rule needs a detector to be tried on its examples: give one of {', '.join(_DETECTORS)}"
        )
    rules = engine.config.rules(path)
    config = engine.config.project(path).path or Path.cwd() / CONFIG_NAME
    try:
        saved = engine.files.stored(config).text
    except UnreadableError:
        saved = ""
    defaults = {
        "id": free_id(entry["statement"], saved, _ids(rules)),
        "statement": entry["statement"],
        "authority": in_language(OWN_AUTHORITY, engine.config.message_language(path)),
    }
    entry = defaults | dict(entry)
    table, faults = propose(entry, rules)
    try:
        with_table(saved, "" if faults else table)
    except ValueError as error:
        faults.append(Fault("", f"{shown_path(config)} cannot take another [[house_rule]]: {error}"))
    return {
        "valid": not faults,
        "id": entry["id"],
        "problems": [fault._asdict() for fault in faults],
        "toml": None if faults else table,
        "file": shown_path(config),
    }


def add_rule_for_pair(
    toml_text: str, words: str, replacement: str, rules: Registry, language: Language
) -> str:
    """ValueError if the text cannot be parsed, and DeskcheckError if the pair makes no rule."""
    words, replacement = (" ".join(text.split()) for text in (words, replacement))
    if not words or words == replacement:
        raise DeskcheckError(
            say(
                "A house rule needs some words, and a replacement that differs from them.",
                "ハウスルールには、対象の語句と、それとは異なる置換後の語句が必要です。",
            )
        )
    entry = entry_for_pair(words, replacement, free_id(words, toml_text, _ids(rules)), language)
    table, faults = propose(entry, rules)
    if faults:
        raise DeskcheckError(
            say(
                f"No house rule was made. {faults[0].text}: {faults[0].message}",
                f"ハウスルールは作成していません。{faults[0].text}: {ja(faults[0].message)}",
            )
        )
    return with_table(toml_text, table)


def _ids(rules: Registry) -> set[str]:
    return {rule.id for rule in rules}
