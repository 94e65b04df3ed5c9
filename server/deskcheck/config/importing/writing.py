"""Writes what was imported as a file that deskcheck.toml can extend."""

import json
import re
import textwrap
import tomllib
from collections.abc import Iterator, MutableMapping
from typing import Any

from deskcheck.config.editing import changed
from deskcheck.config.importing.haul import Haul, ImportedRule
from deskcheck.config.importing.values import listed
from deskcheck.formats.lines import Lines
from deskcheck.model import Message
from deskcheck.model.house import ListedPattern

_HEAD = """\
# `deskcheck init` imported this from other tools' settings, and deskcheck.toml extends it.
# It is yours to edit, and no longer needs the files that it came from.
"""
_UNPRINTED = re.compile("[\x00-\x1f\x7f-\xa0\u2028\u2029\ufeff]")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_OPENING = re.compile(r"\A\ufeff?(?:(?:#.*\n)+\r?\n)?")
_WIDTH = 110


def imported_text(haul: Haul) -> str:
    parts = [_HEAD]
    if haul.words:
        # A space within a word must not end a line.
        words = " ".join(_string(word).replace(" ", "\0") + "," for word in haul.words)
        lines = textwrap.wrap(words, _WIDTH, break_long_words=False, break_on_hyphens=False)
        parts.append("words = " + _lines([line.replace("\0", " ") for line in lines]) + "\n")
    parts += ("\n".join(_rule(rule)) + "\n" for rule in haul.rules.values())
    if mild := [rule.id for rule in haul.rules.values() if rule.severity == "info"]:
        parts.append("[rules]\n" + "".join(f'{_string(name)} = "info"\n' for name in mild))
    return _HALF_A_CHARACTER.sub("\ufffd", "\n".join(parts))


def extending(config_text: str, name: str) -> str:
    """The file comes first, so that the team's own shared files win. ValueError if the text cannot be parsed."""

    known = tomllib.loads(config_text.removeprefix("\ufeff")).get("extends")
    if known is None:
        # Under the file's opening comment. Further down it could end up in a table.
        newline = Lines(config_text).newline
        line = f"extends = [{_string(name)}]{newline}{newline}"
        return _OPENING.sub(lambda opening: opening[0] + line, config_text)
    if not {name, f"./{name}"}.isdisjoint(map(str, listed(known))):
        return config_text

    def change(document: MutableMapping[str, Any]) -> None:
        if not isinstance(known, list):
            document["extends"] = [known]
        document["extends"].insert(0, name)

    return changed(config_text, change)


def _rule(rule: ImportedRule) -> Iterator[str]:
    yield "[[house_rule]]"
    fields = {
        "id": rule.id,
        "statement": rule.statement,
        "authority": rule.authority,
        "message": rule.message,
        "why": rule.why,
        "tier": "blocking" * (rule.severity == "error"),
        "within": "sentence" * rule.by_sentence,
        "scope": rule.scope,
    }
    yield from (f"{key} = {_value(value)}" for key, value in fields.items() if value)
    if not rule.safe and any(each.use for each in rule.patterns):
        yield "safe = false"
    yield "patterns = " + _lines([f"{_entry(each)}," for each in rule.patterns])
    if rule.exceptions:
        yield "except = " + _lines([f"{_string(each)}," for each in rule.exceptions])


def _entry(entry: ListedPattern) -> str:
    fields: dict[str, object] = {key: value for key, value in entry._asdict().items() if value}
    if len(entry.use) == 1:
        fields["use"] = entry.use[0]
    return _value(fields if len(fields) > 1 else entry.pattern)


def _lines(lines: list[str]) -> str:
    return "[\n" + "".join(f"  {line}\n" for line in lines) + "]"


def _value(value: object) -> str:
    if isinstance(value, Message):
        return f"{{ en = {_string(value)}, ja = {_string(value.japanese)} }}"
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_value(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value)


def _string(text: str) -> str:
    if "\\" in text and "'" not in text and not _UNPRINTED.search(text):
        return f"'{text}'"
    return _UNPRINTED.sub(lambda each: f"\\u{ord(each[0]):04x}", json.dumps(text, ensure_ascii=False))
