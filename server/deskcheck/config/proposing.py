"""A new house rule as text for deskcheck.toml, tried on its own examples as that file's check would."""

import json
import re
import tomllib
from collections.abc import Collection, Mapping
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import ConvertError

from deskcheck.catalogue.registry import Registry
from deskcheck.config.finding import CONFIG_NAME
from deskcheck.config.loading import Loader
from deskcheck.config.project import ConfigFile
from deskcheck.formats.lines import Lines
from deskcheck.model import Language, in_language, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.files import Files

OWN_AUTHORITY = say("The authors of this project", "このプロジェクトの著者")


class Fault(NamedTuple):
    # The value that it is about, as the table has it.
    text: str
    message: str


class Proposal(NamedTuple):
    table: str
    faults: list[Fault]


def propose(entry: Mapping[str, Any], rules: Registry) -> Proposal:
    """`entry` has the keys of a `[[house_rule]]`. `rules` are those whose ids are taken."""
    from deskcheck.config.translating.deskcheck_toml import read_config

    table, path = as_table(entry), Path(CONFIG_NAME)
    config = Loader(Files(), rules).with_unsaved(path, table).load(path, ConfigFile, read_config)
    faults = [Fault(table[each.start : each.end], each.message) for each in config.remarks.problems]
    if (known := rules.get(entry["id"])) and known.house:
        place = f"{known.house.path.name}:{known.house.line}"
        faults.append(
            Fault(
                f'"{known.id}"',
                say(
                    f"The house rule at {place} has this id already.",
                    f"この ID は、{place} のハウスルールがすでに使っています。",
                ),
            )
        )
    return Proposal(table, faults)


def entry_for_pair(words: str, replacement: str, rule_id: str, language: Language) -> dict[str, Any]:
    """Both are text as it is printed, never markup or a pattern. The empty replacement deletes."""
    from deskcheck.config.translating.house_examples import as_example

    statement = say(
        f"Write “{replacement}”, not “{words}”.", f"「{words}」ではなく「{replacement}」と書きます。"
    )
    return {
        "id": rule_id,
        "statement": in_language(statement if replacement else against(words), language),
        "authority": in_language(OWN_AUTHORITY, language),
        "tier": "advisory",
        "words": [words],
        "replacement": replacement,
        "wrong": [as_example(words)],
        **({"right": [as_example(replacement)]} if replacement else {}),
    }


def against(words: str) -> str:
    return say(f"Do not write “{words}”.", f"「{words}」とは書きません。")


def free_id(words: str, toml_text: str, taken: Collection[str] = ()) -> str:
    stem = "house/" + ("-".join(re.findall("[a-z0-9]+", words.lower())[:4]) or "rule")
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if name not in toml_text and name not in taken)


def as_table(entry: Mapping[str, Any], note: str = "") -> str:
    lines = (f"{tomlkit.key(key).as_string()} = {_written(value)}\n" for key, value in entry.items())
    return "[[house_rule]]\n" + f"# {note}\n" * bool(note) + "".join(lines)


def with_table(toml_text: str, table: str) -> str:
    """ValueError if the text cannot be parsed, or cannot take one more table."""
    newline = Lines(toml_text).newline
    gap = "" if not toml_text.strip() else newline if toml_text.endswith(("\n", "\r")) else newline * 2
    text = toml_text + gap + table.replace("\n", newline)
    tomllib.loads(text)
    return text


def _written(value: object) -> str:
    """On one line: an array's item is never given a header of its own."""
    holder = tomlkit.array()
    try:
        holder.append(value)
    except ConvertError:
        raise DeskcheckError(f"TOML has no null: leave it out of {json.dumps(value)}") from None
    return holder.as_string()[1:-1]
