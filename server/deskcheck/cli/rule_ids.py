"""Rule ids as they are typed on the command line."""

from collections.abc import Iterable
from pathlib import Path

from deskcheck.catalogue.registry import Registry
from deskcheck.cli.status import CommandError
from deskcheck.config.rule_sets import members, nearest_name
from deskcheck.engine import Engine
from deskcheck.model import Rule
from deskcheck.project.files import normal


def rule_named(name: str, rules: Registry) -> Rule:
    if rule := rules.get(name):
        return rule
    if ids := members(name):
        raise CommandError(f'"{name}" is a set of rules. Name one of them: {", ".join(ids)}.')
    nearest = nearest_name(name, rules)
    advice = f'Did you mean "{nearest}"?' if nearest else "`deskcheck rules` lists them all."
    raise CommandError(f'unknown rule "{name}". {advice}')


def listed_ids(flag: str, values: Iterable[str], rules: Registry) -> frozenset[str]:
    """An unknown name is kept, as it may be a house rule's: see `require_known`."""
    names = ",".join(values).replace(",", " ").split()
    if not names:
        raise CommandError(f"{flag} names no rule")
    return frozenset(rule.id if (rule := rules.get(name)) else name for name in names)


def require_known(names: Iterable[str], rules: Registry) -> None:
    for name in sorted(names):
        if name != "all" and not members(name):
            rule_named(name, rules)


def rules_at(name: str) -> Registry:
    """Ours, and the house rules of the project that holds a file or a folder."""
    from deskcheck.cli.config_faults import warn_of_config_errors

    path = normal(Path(name))
    if not path.exists():
        raise CommandError(f"no such file or folder: {name}")
    engine, path = Engine(), path / "any" if path.is_dir() else path
    warn_of_config_errors(engine, [path], "house rules may be missing")
    return engine.config.rules(path)
