"""How an ordered list of layers becomes `Settings`."""

from collections.abc import Sequence
from typing import Any

from deskcheck.catalogue.chaff_defaults import ChaffDefaults, chaff_defaults
from deskcheck.catalogue.registry import Registry
from deskcheck.config.layers import Layer, RuleChange, joined, strongest
from deskcheck.model import Language, Levels, Rule, Settings, Severity
from deskcheck.model.rules import LEVELS, Level
from deskcheck.model.settings import RuleSetting, genre_is_in


def merge(rules: Registry, genre: str, language: Language, layers: Sequence[Layer]) -> Settings:
    """Layers come weakest first. `genre` and `language` hold where none of them says otherwise."""
    level = None
    message_language: Language = "en"
    for layer in layers:
        message_language = layer.message_language or message_language
        genre, language, level = layer.genre or genre, layer.language or language, layer.level or level
    settings = {}
    inherited = {layer.inherited_from for layer in layers if layer.inherited_from}
    all_in_full = level == "strict" or bool(inherited)
    follows_chaff = "chaff" in inherited
    wants_unearned = level == "strict" or follows_chaff
    in_chaff = chaff_defaults() if follows_chaff else {}
    ruling = [layer.rules for layer in layers if layer.rules]
    for rule in rules:
        changes = [each[rule.id] for each in ruling if rule.id in each]
        switches = [change.on for change in changes if change.on is not None]
        is_named = any(not change.is_quiet for change in changes)
        in_full = all_in_full or is_named
        is_wanted = rule.earned_in is None or wants_unearned or is_named or genre_is_in(genre, rule.earned_in)
        chaff = in_chaff.get(rule.id)
        if switches[-1] if switches else is_wanted and _on_by_default(rule, genre, in_full, chaff):
            severity, options = _severity_and_options(rule, genre, language, level, changes, chaff)
            is_set = any(change.severity for change in changes)
            if chaff and chaff.is_error and not is_set:
                is_relaxed = strongest([level, *(change.level for change in changes)]) == "relaxed"
                severity = "warning" if is_relaxed else "error"
            settings[rule.id] = RuleSetting(severity, options, is_named, in_full, is_set)
    prefer = {avoid: each for layer in layers for avoid, each in layer.prefer.items()}
    return Settings(
        genre,
        language,
        settings,
        prefer={avoid: use for avoid, (use, _) in prefer.items()},
        prefer_scopes={avoid: scope for avoid, (_, scope) in prefer.items()},
        names=joined(layer.names for layer in layers),
        words=joined(layer.words for layer in layers),
        terms=joined(layer.terms for layer in layers),
        consistent=joined(layer.consistent for layer in layers),
        jargon=joined(layer.jargon for layer in layers),
        required_sections=joined(layer.required_sections for layer in layers),
        allow=joined(layer.allow for layer in layers),
        message_language=message_language,
        models=strongest(layer.models for layer in layers),
        follows_chaff=follows_chaff,
    )


def _on_by_default(rule: Rule, genre: str, in_full: bool, chaff: ChaffDefaults | None) -> bool:
    if chaff and chaff.off_in is not None:
        return not genre_is_in(genre, chaff.off_in)
    if rule.is_taste and not in_full:
        return False
    return rule.on_by_default != genre_is_in(genre, rule.except_in)


def _severity_and_options(
    rule: Rule,
    genre: str,
    language: Language,
    common_level: Level | None,
    changes: Sequence[RuleChange],
    chaff: ChaffDefaults | None,
) -> tuple[Severity, dict[str, Any]]:
    options = chaff.options_of(rule) if chaff else rule.options
    defaults = {option.name: option.default_in(genre) for option in options}
    limits = [option for option in options if isinstance(option.default, Levels)]
    severity = chaff.severities[LEVELS.index("normal")] if chaff and chaff.severities else rule.severity
    level_severities = (chaff and chaff.severities) or rule.level_severities
    # Until the end, a limit may hold the name of a level.
    values = defaults | {limit.name: "normal" for limit in limits}
    for change in (RuleChange(level=common_level), *changes):
        if change.level:
            values |= {limit.name: change.level for limit in limits}
            if level_severities:
                severity = level_severities[LEVELS.index(change.level)]
        if change.limit is not None:
            fitting = [limit for limit in limits if limit.language in (None, language)]
            values |= {limit.name: change.limit for limit in fitting[:1]}
        values |= change.options
        severity = change.severity or severity
    for limit in limits:
        if (level := values[limit.name]) in LEVELS:
            default = defaults[limit.name]
            values[limit.name] = getattr(default, level) if isinstance(default, Levels) else default
    return severity, values
