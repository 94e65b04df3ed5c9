"""Well-known names, as their owners write them."""

from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from deskcheck.model import LazyPattern

_RUN = LazyPattern(r"[a-z]+")


class Name(NamedTuple):
    right: str
    # Where it is wrong in lower case too.
    needs_capital: Literal["always", "in context", "never"] = "never"
    # If there are any, these alone are wrong.
    wrong: tuple[str, ...] = ()


class Names(NamedTuple):
    # By its first run of letters, each name in lower case.
    by_run: dict[str, dict[str, Name]]
    accepted: frozenset[str]
    right: frozenset[str]


@cache
def known_names() -> Names:
    import tomllib

    data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    names = {name.lower(): Name(name, "always") for name in data["always"].split()}
    names |= {name.lower(): Name(name) for name in data["with_a_capital"].split()}
    names |= {name.lower(): Name(name, "in context") for name in data["in_context"].split()}
    for right, wrong in data["parted"].items():
        names |= {each.lower(): Name(right, wrong=tuple(wrong.split())) for each in wrong.split()}
    by_run: dict[str, dict[str, Name]] = {}
    for key, name in names.items():
        by_run.setdefault(_RUN.findall(key)[0], {})[key] = name
    return Names(
        by_run, frozenset(data["accepted"].split()), frozenset(name.right for name in names.values())
    )
