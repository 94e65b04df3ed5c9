"""Reads a team's word lists and `allow`, which deskcheck.toml and chaff.yaml share."""

from collections.abc import Callable, Iterator
from pathlib import Path

from deskcheck.catalogue.registry import Registry
from deskcheck.config.layers import Layer
from deskcheck.config.loading import Loader
from deskcheck.config.parsing.entries import Entry
from deskcheck.config.translating.json_schema import (
    TEXT,
    TEXTS,
    described,
    enum,
    one_or_more,
    ref,
    table_of,
)
from deskcheck.config.translating.values import read_globs, read_pattern
from deskcheck.formats.lines import Lines
from deskcheck.model import Rule, say
from deskcheck.model.settings import Allowance

_PLACES = ("heading", "list", "table", "quote", "paragraph")
_SCOPES = (*_PLACES, *(f"~{place}" for place in _PLACES))
_PREFERENCE_KEYS = {"use": TEXT, "scope": one_or_more(enum(_SCOPES))}
_ALLOW_KEYS = {
    "text": described(TEXT, "The text to allow."),
    "pattern": described(TEXT, "A regular expression for the text to allow."),
    "reason": described(TEXT, "Why it is allowed."),
    "rules": described(ref("ids"), "The rules that it silences. By default, all."),
    "files": described(TEXTS, "The files that it is for. By default, all."),
}
PREFERENCE = {"anyOf": [TEXT, table_of(_PREFERENCE_KEYS, "use")]}
SYNONYMS = {"type": "array", "items": TEXT, "minItems": 2}
ALLOWANCE = table_of(_ALLOW_KEYS, "reason") | {"oneOf": [{"required": ["text"]}, {"required": ["pattern"]}]}


def read_preferences(table: Entry) -> dict[str, tuple[str, tuple[str, ...]]]:
    found = {}
    for entry in table.table():
        fields = entry.fields(_PREFERENCE_KEYS) if isinstance(entry.value, dict) else {"use": entry}
        places = fields["scope"].elements() if "scope" in fields else []
        scope = tuple(place for each in places if (place := each.choice(_SCOPES, "scope")))
        if not entry.key.strip():
            entry.reject_key(say("The term to avoid is empty.", "避ける用語が空です。"))
        elif "use" not in fields:
            entry.reject_key(
                say(
                    f'"{entry.key}" needs "use", the term to write in its place.',
                    f"「{entry.key}」には、代わりに書く用語を示す「use」が必要です。",
                )
            )
        elif (use := fields["use"].string()) and len(scope) == len(places):
            found[entry.key.strip()] = use.strip(), scope
    return found


def read_synonyms(entry: Entry) -> tuple[tuple[str, ...], ...]:
    groups, found = entry.elements(), []
    # One group may stand without the brackets around it.
    for group in [entry] if groups and all(isinstance(each.value, str) for each in groups) else groups:
        if len(group.elements()) < 2:
            group.expected(
                say(
                    'groups of two or more terms, such as [["folder", "directory"]]',
                    '[["フォルダー", "ディレクトリ"]] のような、2語以上の用語の組',
                )
            )
        else:
            found.append(group.names())
    return tuple(found)


def read_allow(entry: Entry, path: Path, loader: Loader) -> tuple[Layer, ...]:
    return tuple(allow_layers(entry, path, lambda name: _rule(name, loader.rules)))


def allow_layers(entry: Entry, path: Path, rule_named: Callable[[Entry], Rule | None]) -> Iterator[Layer]:
    """A layer for each entry, since each has its own files. A faulty entry silences nothing."""
    lines, problems = Lines(entry.file.text), entry.file.problems
    for element in entry.elements():
        known = len(problems)
        if not isinstance(element.value, dict):
            element.expected(
                say(
                    'entries with "text" or "pattern", and "reason"',
                    "「text」か「pattern」と、「reason」を持つ項目",
                )
            )
            continue
        fields = element.fields(_ALLOW_KEYS)
        if len(problems) == known and (("text" in fields) == ("pattern" in fields)):
            element.reject(
                say(
                    'An entry of "allow" needs either "text" or "pattern".',
                    "「allow」の項目には、「text」と「pattern」のどちらか一方が必要です。",
                )
            )
        if len(problems) == known and "reason" not in fields:
            element.reject(
                say('An entry of "allow" needs a "reason".', "「allow」の項目には「reason」が必要です。")
            )
        names = fields["rules"].elements() if "rules" in fields else []
        allowance = Allowance(
            text=fields["text"].string() or "" if "text" in fields else "",
            pattern=read_pattern(fields["pattern"]) if "pattern" in fields else "",
            reason=fields["reason"].string() or "" if "reason" in fields else "",
            rules=tuple(rule.id if (rule := rule_named(n)) else n.value for n in names if n.string()),
            path=path,
            line=lines.line_of(element.spans.value[0]) + 1,
        )
        files = read_globs(fields["files"], path.parent) if "files" in fields else None
        if len(problems) == known:
            yield Layer(allow=(allowance,), files=files)


def _rule(entry: Entry, rules: Registry) -> Rule | None:
    rule = rules.get(entry.value)
    if rule is None:
        entry.reject(
            say(f'Unknown rule "{entry.value}".', f"「{entry.value}」というルールはありません。"),
            rules.nearest(entry.value),
        )
    return rule
