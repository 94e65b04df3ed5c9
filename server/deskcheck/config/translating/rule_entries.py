"""Reads a `rules` table: for each id a severity, a level, a limit, or a table of those and options."""

from collections.abc import Mapping
from typing import Any

from deskcheck.catalogue.registry import Registry
from deskcheck.config.layers import RuleChange, limits_of
from deskcheck.config.parsing.entries import Entry
from deskcheck.config.rule_sets import members, nearest_rule_or_set
from deskcheck.model import Levels, Option, Rule, say
from deskcheck.model.findings import SEVERITIES
from deskcheck.model.rules import LEVELS

SEVERITY_WORDS: dict[str, RuleChange] = {
    "off": RuleChange(on=False),
    "on": RuleChange(),
    **{severity: RuleChange(severity=severity) for severity in SEVERITIES},
    "warn": RuleChange(severity="warning"),
}
_LEVEL_WORDS: dict[str, RuleChange] = {level: RuleChange(level=level) for level in LEVELS}
_WORDS = SEVERITY_WORDS | _LEVEL_WORDS


def read_rules(table: Entry, rules: Registry) -> dict[str, RuleChange]:
    # These land in this table when they are written below its header by mistake.
    outer_keys = (*table.file.top_keys, "files") if table.file.top_keys else ()
    changes = {}
    for entry in table.table():
        if rule := rules.get(entry.key):
            if change := read_change(entry, rule):
                changes[rule.id] = change
        elif names := members(entry.key):
            plain = isinstance(entry.value, bool)
            if change := RuleChange(on=entry.value) if plain else _read_word(entry, _WORDS, "setting"):
                # A rule's own entry wins, wherever it stands.
                changes = {rule.id: change for rule in map(rules.get, names) if rule} | changes
        elif entry.key in outer_keys:
            entry.reject_key(
                say(
                    f'"{entry.key}" is not a rule. Move it above the header of this table.',
                    f"「{entry.key}」はルールではありません。このテーブルの見出しより上に移してください。",
                )
            )
        elif suggestion := nearest_rule_or_set(entry.key, rules):
            entry.reject_key(
                say(f'Unknown rule "{entry.key}".', f"「{entry.key}」というルールはありません。"), suggestion
            )
        else:
            entry.reject_key(
                say(
                    f'Unknown rule "{entry.key}". `deskcheck rules` lists them all.',
                    f"「{entry.key}」というルールはありません。`deskcheck rules` で一覧を表示できます。",
                )
            )
    return changes


def read_change(entry: Entry, rule: Rule) -> RuleChange | None:
    if isinstance(entry.value, bool):
        return RuleChange(on=entry.value)
    if isinstance(entry.value, dict):
        return _read_table(entry, rule)
    if not limits_of(rule):
        return _read_word(entry, _WORDS, "setting")
    if isinstance(entry.value, int | float):
        if not entry.value > 0:
            entry.expected(say('a number above 0, or "off"', "正の数か「off」"))
            return None
        limit = entry.number()
        return None if limit is None else RuleChange(limit=limit)
    if isinstance(entry.value, str) and entry.value.isdecimal():
        entry.expected(say("a limit without quotes", "引用符のない数値"))
        return None
    return _read_word(entry, _WORDS, "setting")


def _read_word(entry: Entry, words: Mapping[str, RuleChange], what: str) -> RuleChange | None:
    return words.get(entry.choice(words, what) or "")


def _read_table(table: Entry, rule: Rule) -> RuleChange:
    options = {option.name: option for option in rule.options}
    change, level, values, is_quiet = RuleChange(), None, {}, False
    for key, entry in table.fields([*options, "severity", "level", "quiet"], "option").items():
        if key in options:
            if (value := read_option(entry, options[key])) is not None:
                values[key] = value
        elif key == "severity":
            change = _read_word(entry, SEVERITY_WORDS, "severity") or change
        elif key == "quiet":
            is_quiet = bool(entry.boolean())
        elif chosen := _read_word(entry, _LEVEL_WORDS, "level"):
            level = chosen.level
    on = None if is_quiet and change.on else change.on
    return change._replace(on=on, level=level, options=values, is_quiet=is_quiet)


def read_option(entry: Entry, option: Option) -> Any:
    """An option takes values of the same kind as its default. None if this one is not."""
    match option.default:
        case Levels():
            return entry.choice(LEVELS, "level") if isinstance(entry.value, str) else entry.number()
        case bool():
            return entry.boolean()
        case int() | float():
            return entry.number(whole=isinstance(option.default, int))
        case tuple() | list() | frozenset() | set():
            texts = (_read_text(element, option) for element in entry.elements())
            return type(option.default)(text for text in texts if text)
        case Mapping():
            return {each.key: text for each in entry.table() if (text := _read_text(each, option))}
        case str():
            return _read_text(entry, option)
    return _read_text(entry, option) if option.choices else entry.value


def _read_text(entry: Entry, option: Option) -> str | None:
    return entry.choice(option.choices, "value") if option.choices else entry.string()
