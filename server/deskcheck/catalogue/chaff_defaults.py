"""The defaults that a rule has instead of its own in a project with a chaff.yaml."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from deskcheck.model import Levels, Option, Rule, Severity, min_findings


class ChaffDefaults(NamedTuple):
    off_in: tuple[str, ...] | None
    severities: tuple[Severity, ...] | None
    is_error: bool
    limits: Mapping[str, Levels]
    # By genre or group.
    limits_in: Mapping[str, Mapping[str, Levels]]
    differs: str

    def options_of(self, rule: Rule) -> list[Option]:
        options = {option.name: option for option in rule.options}
        if "min_findings" in self.limits:
            options.setdefault("min_findings", min_findings(1, 1, 1))
        return [self._changed(option) for option in options.values()]

    def _changed(self, option: Option) -> Option:
        name = option.name
        by_genre = {genre: limits[name] for genre, limits in self.limits_in.items() if name in limits}
        if name not in self.limits:
            by_genre = {**option.by_genre, **by_genre}
        default = self.limits.get(name, option.default)
        return Option(name, default, option.about, by_genre, option.choices, option.language)


@cache
def chaff_defaults() -> Mapping[str, ChaffDefaults]:
    """By rule id."""
    import tomllib

    import deskcheck_presets

    text = Path(deskcheck_presets.__file__).with_name("chaff_defaults.toml").read_text(encoding="utf-8")
    return {
        rule: ChaffDefaults(
            tuple(table["off_in"]) if "off_in" in table else None,
            tuple(table["severities"]) if "severities" in table else None,
            table.get("is_error", False),
            _levels(table.get("limits", {})),
            {genre: _levels(limits) for genre, limits in table.get("limits_in", {}).items()},
            table.get("differs", ""),
        )
        for rule, table in tomllib.loads(text).items()
    }


def _levels(table: Mapping[str, Any]) -> dict[str, Levels]:
    return {name: Levels(*values) for name, values in table.items()}
