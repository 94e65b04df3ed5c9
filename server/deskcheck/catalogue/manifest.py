"""Reads the manifest, which tells all that is needed to choose rules without loading their code."""

import json
import os
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from typing import Any

import deskcheck_rules
from deskcheck.model import Levels, Option, Rule, say
from deskcheck.model.triggers import Trigger

PATH = os.path.join(os.path.dirname(deskcheck_rules.__file__), "manifest.json")
# The fields of a rule that the manifest holds as they are, but for those that have their default.
PLAIN_FIELDS = (
    *("id", "severity", "level_severities", "on_by_default", "on_with_venue", "except_in", "default_note"),
    *("formats", "languages", "aliases", "twin", "gives_way_to", "slow", "is_taste", "habit", "is_online"),
    *("is_deep", "earned_in"),
)
_PLAIN = frozenset(PLAIN_FIELDS)
_IN_THE_MODULE = frozenset({"why", "how_to_fix", "leaves_alone", "sources", "examples", "checks", "offers"})


class ListedRule(Rule):
    """A rule as the manifest has it. Asking for any other field imports its module."""

    _module: str
    _name: str
    _entry: dict[str, Any]

    # A run reads no summary, and no trigger of a rule that is off.
    @cached_property
    def summary(self) -> str:
        return say(*self._entry["summary"])

    @cached_property
    def dormant_until(self) -> Trigger | None:
        if "_entry" not in vars(self):  # a copy with changes, which has all its fields
            return super().dormant_until
        return _trigger(self._entry["trigger"]) if "trigger" in self._entry else None

    def __getattr__(self, field: str) -> Any:
        if field not in _IN_THE_MODULE:
            raise AttributeError(field)
        return getattr(getattr(import_module(self._module), self._name), field)


def listed_rules() -> Iterator[tuple[str, Rule]]:
    """Each with its group."""
    with open(PATH, "rb") as stream:
        entries = json.load(stream)["rules"]
    for entry in entries:
        module, _, name = entry["at"].partition(":")
        rule = object.__new__(ListedRule)
        vars(rule).update(
            {field: _value(entry[field]) for field in _PLAIN.intersection(entry)},
            options=tuple(map(_option, entry.get("options", ()))),
            has_checks=entry["has_checks"],
            offer_names=tuple(entry.get("offers", ())),
            _entry=entry,
            _module=f"deskcheck_rules.{module}",
            _name=name,
        )
        yield module.partition(".")[0], rule


def _option(entry: dict[str, Any]) -> Option:
    by_genre = {genre: _value(each) for genre, each in entry["by_genre"].items()}
    choices = tuple(entry["choices"])
    return Option(
        entry["name"], _value(entry["default"]), entry["about"], by_genre, choices, entry["language"]
    )


def _trigger(entry: dict[str, Any]) -> Trigger:
    return Trigger(**entry | {"words": entry.get("words", "").split()})


def _value(written: Any) -> Any:
    if isinstance(written, dict) and "levels" in written:
        return Levels(*written["levels"])
    return tuple(written) if isinstance(written, list) else written
