"""Compiles every regular expression that a module or a trigger holds into one table."""

import gc
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from deskcheck.catalogue.manifest import listed_rules
from deskcheck.language import precompiled
from deskcheck.language.patterns import LazyPattern

_ROOT = Path(__file__).parents[1]


def build() -> None:
    for module in _modules():
        # The libraries that deskcheck runs with are not there while it is built.
        with suppress(ImportError):
            import_module(module)
    held = {(each.pattern, each.flags) for each in gc.get_objects() if type(each) is LazyPattern}
    triggers = (rule.dormant_until for _, rule in listed_rules())
    precompiled.store(held | {(each.pattern, 0) for each in triggers if each and each.pattern})


def _modules() -> Iterator[str]:
    below = ("language", "model", "formats", "project", "config", "engine")
    for folder in (*(f"server/deskcheck/{name}" for name in below), "rules/deskcheck_rules"):
        for file in sorted((_ROOT / folder).rglob("*.py")):
            _, *names = file.relative_to(_ROOT).with_suffix("").parts
            if names[-1] != "__main__":
                yield ".".join(names).removesuffix(".__init__")
