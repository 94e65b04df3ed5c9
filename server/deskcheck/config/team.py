"""The keys that deskcheck.toml and chaff.yaml share: genre, level, a team's word lists and `allow`."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import cast, get_args

from deskcheck.config.entries import Entry
from deskcheck.config.genres import genres
from deskcheck.config.globs import read_globs
from deskcheck.config.layers import Layer
from deskcheck.formats.lines import Lines
from deskcheck.model import Language, Rule
from deskcheck.model.rules import LEVELS, Level
from deskcheck.model.settings import Allowance

SHARED_KEYS = (
    "genre", "language", "level", "names", "prefer", "terms", "consistent", "jargon", "required_sections",
    "message_language",
)  # fmt: skip
ALLOW_KEYS = ("text", "pattern", "reason", "rules", "files")
_PLACES = ("heading", "list", "table", "quote", "paragraph")
SCOPES = (*_PLACES, *(f"~{place}" for place in _PLACES))
# Compiling unrolls counted repeats, and no timeout covers that.
_MAX_REPEATS = 200_000


def shared_layer(fields: Mapping[str, Entry]) -> Layer:
    def texts(key: str) -> tuple[str, ...]:
        return fields[key].names() if key in fields else ()

    def language(key: str) -> Language | None:
        return (
            cast(Language | None, fields[key].choice(get_args(Language), "language"))
            if key in fields
            else None
        )

    level = fields["level"].choice(LEVELS, "level") if "level" in fields else None
    preferences = list(_preferences(fields["prefer"])) if "prefer" in fields else []
    return Layer(
        genre=fields["genre"].choice(genres(), "genre") if "genre" in fields else None,
        language=language("language"),
        message_language=language("message_language"),
        level=cast(Level | None, level),
        prefer={avoid: use for avoid, use, _ in preferences},
        prefer_scopes={avoid: scope for avoid, _, scope in preferences},
        names=fields["names"].strings() if "names" in fields else (),
        terms=texts("terms"),
        consistent=tuple(_synonyms(fields["consistent"])) if "consistent" in fields else (),
        jargon=texts("jargon"),
        required_sections=texts("required_sections"),
    )


def _preferences(table: Entry) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    for entry in table.table():
        fields = entry.fields(("use", "scope")) if isinstance(entry.value, dict) else {"use": entry}
        places = fields["scope"].elements() if "scope" in fields else []
        scope = tuple(place for each in places if (place := each.choice(SCOPES, "scope")))
        if not entry.key.strip():
            entry.reject_key("The term to avoid is empty.")
        elif "use" not in fields:
            entry.reject_key(f'"{entry.key}" needs "use", the term to write in its place.')
        elif (use := fields["use"].string()) and len(scope) == len(places):
            yield entry.key.strip(), use.strip(), scope


def _synonyms(entry: Entry) -> Iterator[tuple[str, ...]]:
    groups = entry.elements()
    # One group may stand without the brackets around it.
    for group in [entry] if groups and all(isinstance(each.value, str) for each in groups) else groups:
        if len(group.elements()) < 2:
            group.expected('groups of two or more terms, such as [["folder", "directory"]]')
        else:
            yield group.names()


def allow_layers(entry: Entry, path: Path, rule_named: Callable[[Entry], Rule | None]) -> Iterator[Layer]:
    """A layer for each entry, since each has its own files. A faulty entry silences nothing."""
    lines, problems = Lines(entry.file.text), entry.file.problems
    for element in entry.elements():
        known = len(problems)
        if not isinstance(element.value, dict):
            element.expected('entries with "text" or "pattern", and "reason"')
            continue
        fields = element.fields(ALLOW_KEYS)
        if len(problems) == known and (("text" in fields) == ("pattern" in fields)):
            element.reject('An entry of "allow" needs either "text" or "pattern".')
        if len(problems) == known and "reason" not in fields:
            element.reject('An entry of "allow" needs a "reason".')
        names = fields["rules"].elements() if "rules" in fields else []
        allowance = Allowance(
            text=fields["text"].string() or "" if "text" in fields else "",
            pattern=read_pattern(fields["pattern"]) if "pattern" in fields else "",
            reason=fields["reason"].string() or "" if "reason" in fields else "",
            rules=tuple(rule.id if (rule := rule_named(n)) else n.value for n in names if n.string()),
            path=path,
            line=lines.line_of(element.place.value[0]) + 1,
        )
        files = read_globs(fields["files"], path.parent) if "files" in fields else None
        if len(problems) == known:
            yield Layer(allow=(allowance,), files=files)


def read_pattern(entry: Entry) -> str:
    import regex

    # Within double quotes, TOML and YAML have made a backspace of each \b.
    pattern = (entry.string() or "").replace("\b", r"\b")
    if math.prod(max(float(count), 1) for count in re.findall(r"\{\s*(\d+)", pattern)) > _MAX_REPEATS:
        entry.reject("This pattern repeats too many times.")
        return ""
    try:
        regex.compile(pattern)
    except (regex.error, RecursionError, ValueError, KeyError) as error:
        entry.reject(f"This is not a valid regular expression: {error}.")
        return ""
    return pattern
