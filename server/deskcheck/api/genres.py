"""How each genre, level and style differs from the rules' defaults."""

from typing import Any

from deskcheck.catalogue.japanese import shared_text
from deskcheck.catalogue.registry import builtin_rules
from deskcheck.config.genres import genres
from deskcheck.config.layers import Layer
from deskcheck.config.merging.settings import merge
from deskcheck.config.styles import read_style
from deskcheck.model import Levels, Message, Settings, say
from deskcheck.model.rules import Level

LEVEL_NAMES: dict[Level, str] = {
    "strict": say(
        "Tighter limits, higher severities, and the rules of taste",
        "上限を厳しく、重大度を高くし、好みに関するルールも有効にします",
    ),
    "normal": say("The default", "既定のレベルです"),
    "relaxed": say("Looser limits and lower severities", "上限を緩く、重大度を低くします"),
}


def genre_summary(genre: str) -> dict[str, Any]:
    """How it differs from the rules' general defaults."""
    return _summary(genre, _in_both(genres()[genre]), merge(builtin_rules(), genre, "en", ()))


def level_summary(level: Level) -> dict[str, Any]:
    return _summary(level, LEVEL_NAMES[level], merge(builtin_rules(), "", "en", [Layer(level=level)]))


def style_summary(name: str) -> dict[str, Any]:
    style = read_style(name, builtin_rules())
    summary = _summary(name, _in_both(style.about), merge(builtin_rules(), "", "ja", [style.layer]))
    # Also those that are on by default: a style turns them on in every genre.
    on = sorted(rule for rule, change in style.layer.rules.items() if change.on)
    return summary | {"on": on, "sources": [source._asdict() for source in style.sources]}


def _in_both(about: str) -> Message:
    return say(about, shared_text(about, "ja"))


def _summary(id: str, name: str, settings: Settings) -> dict[str, Any]:
    rules = sorted(builtin_rules(), key=lambda rule: rule.id)
    changes = {}
    for rule in rules:
        if setting := settings.rules.get(rule.id):
            usual = {
                o.name: o.default.normal if isinstance(o.default, Levels) else o.default for o in rule.options
            }
            row = {key: value for key, value in setting.options.items() if value != usual[key]}
            if row := row | ({"severity": setting.severity} if setting.severity != rule.severity else {}):
                changes[rule.id] = row
    return {
        "id": id,
        "name": name,
        "off": [rule.id for rule in rules if rule.is_on_unasked and rule.id not in settings.rules],
        "on": [rule.id for rule in rules if not rule.is_on_unasked and rule.id in settings.rules],
        "changes": changes,
    }
