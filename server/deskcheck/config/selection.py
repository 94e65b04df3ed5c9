"""`--select` and `--ignore`, as a layer."""

from typing import NamedTuple

from deskcheck.catalogue.registry import Registry
from deskcheck.config.layers import Layer, RuleChange
from deskcheck.config.rule_sets import expanded

# They say that a check could not run, so choosing other rules does not drop them.
_ALWAYS_SELECTED = ("invalid-config", "limit-exceeded", "pdf/profile", "unreadable-file")


class Selection(NamedTuple):
    select: frozenset[str] | None = None
    ignore: frozenset[str] = frozenset()

    def layer(self, rules: Registry) -> Layer:
        changes = {}
        select, ignore = expanded(self.select or ()), expanded(self.ignore)
        for rule in rules:
            names = {rule.id, *rule.aliases, "all"}
            if names & ignore:
                changes[rule.id] = RuleChange(on=False)
            elif self.select is not None and (names & select or rule.id not in _ALWAYS_SELECTED):
                changes[rule.id] = RuleChange(on=bool(names & select))
        return Layer(rules=changes)
