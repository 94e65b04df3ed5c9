"""The table of well-known commands and environments."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deskcheck.formats.latex.declarations import Declarations
from deskcheck.language.patterns import LazyPattern


class Signature(NamedTuple):
    role: str
    arguments: str = ""
    value: str = ""
    recorded: bool = False


# Roles that count where there is no prose: in the preamble, in formulas, in drawings.
FACT_ROLES = frozenset(
    {"label", "ref", "hyperref", "cite", "bibitem", "link", "image", "listing", "include", "package"}
    | {"endinput", "bibliography", "apart", "begin", "end", "if", "else", "fi", "branches", "choice"}
    | {"define", "set-switch", "unless"}
)

_DECLARED_COMMANDS = {
    "text": Signature("text", "sot"),
    "note": Signature("apart", "sot", "note"),
    "ignore": Signature("ignore"),
    "word": Signature("ignore", value="word"),
    "code": Signature("placeholder", "sov", "code"),
    "math": Signature("placeholder", "som", "math"),
    "label": Signature("label", "sok"),
    "ref": Signature("ref", "sok", "list"),
    "cite": Signature("cite", "sook"),
    "input": Signature("include", "sok"),
}
_DECLARED_ENVIRONMENTS = {"ignore": Signature("opaque"), "table": Signature("table", "om")}

# An environment from a package that we do not know often says in its name what it holds.
_TELLING_NAMES = (
    (LazyPattern(r"verbatim|listing|minted|^code|code$|^(py|sh|bash|python|console)$", re.I), "verbatim"),
    (LazyPattern(r"align|equation|eqn|multline|gather|^mathpar", re.I), "math"),
    (LazyPattern(r"tikz|picture|algorithm|diagram", re.I), "opaque"),
    (LazyPattern(r"item|enum|list$", re.I), "list"),
    (LazyPattern(r"tabular", re.I), "table"),
    (LazyPattern(r"abstract", re.I), "abstract"),
)


def environment_key(name: str) -> str:
    """Commands and environments share one table; no command's name has a brace."""
    return "{" + name


@cache
def builtin_signatures() -> dict[str, Signature]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    signatures = {}
    for section, key_of in (("commands", str), ("environments", environment_key)):
        for role, groups in table[section].items():
            for header, names in groups.items():
                arguments, _, value = header.partition(" ")
                signature = Signature(role, arguments.strip("!-"), value, arguments.startswith("!"))
                signatures.update(dict.fromkeys(map(key_of, names.split()), signature))
    return signatures


def declared_signatures(declarations: Declarations) -> dict[str, Signature]:
    signatures = {name.lstrip("\\"): _DECLARED_COMMANDS[meaning] for name, meaning in declarations.commands}
    for name, meaning in declarations.environments:
        signatures[environment_key(name)] = _DECLARED_ENVIRONMENTS.get(meaning, Signature(meaning, "o"))
    return signatures


def guess_environment(name: str) -> Signature:
    role = next((role for pattern, role in _TELLING_NAMES if pattern.search(name)), "unknown")
    return Signature(role, {"table": "om", "list": "o"}.get(role, ""))
