"""The toggles and booleans of etoolbox and ifthen. A boolean is a switch of \\newif under another name."""

from deskcheck.formats.latex import syntax
from deskcheck.formats.latex.machine import Call, Machine
from deskcheck.formats.latex.signatures import Signature
from deskcheck.formats.latex.state import Phase
from deskcheck.language.patterns import LazyPattern

_ONE_TEST = LazyPattern(r"\s*(\\NOT|\\not|not)?[\s{]*(\\boolean|bool|togl)\s*\{([^{}]+)\}[\s}]*")
_SETTING = LazyPattern(r"\\(?:set)?(toggle|bool)(?:true|false|ean)?\s*\{([^{}]+)\}")


def new_switch(m: Machine, name: str) -> None:
    # A package sets its switches from options that we do not follow.
    m.macros.define(name, Signature("if", value="" if m.context.phase is Phase.PACKAGE else "false"))
    for value in ("true", "false"):
        m.macros.define(name[2:] + value, Signature("set-switch", value=f"{name} {value}"))


def set_toggle(m: Machine, call: Call) -> None:
    kind, value = call.signature.value.split()
    keys = [key.text.strip() for key in call.of("k")]
    if not keys:
        return
    name = _key(kind, keys[0])
    if value == "new":
        if call.name.startswith("provide") and m.macros.meaning(name):
            return
        if kind == "bool":
            new_switch(m, name)
    value = {"new": "false", "given": keys[-1].lower()}.get(value, value)
    # What is set in a group ends with it, and \providetoggle expects the command line to have set it.
    is_certain = not m.uncertain and m.context.phase is not Phase.PACKAGE and len(m.groups) == 1
    is_certain = is_certain and value in ("true", "false") and not call.name.startswith("provide")
    m.macros.define(name, Signature("if", value=value if is_certain else ""))
    m.swallow_space()


def unsettle(m: Machine, code: str) -> None:
    """Code that we do not run may set these at any time."""
    for kind, name in _SETTING.findall(code):
        m.macros.define(_key(kind, name.strip()), Signature("if"))


def outcome(m: Machine, call: Call) -> bool | None:
    """Whether the test of a command with branches holds; None if only TeX can tell."""
    *negation, kind = call.signature.value.split() or [""]
    if kind in ("true", "false"):
        return kind == "true"
    tested = call.first("m")
    if not kind or tested is None:
        return None
    name, is_negated = syntax.without_comments(tested.text), bool(negation)
    if kind == "expression":
        if not (test := _ONE_TEST.fullmatch(name)):
            return None
        kind, name, is_negated = "toggle" if test[2] == "togl" else "bool", test[3], bool(test[1])
    meaning = m.macros.meaning(_key(kind, name.strip()))
    if isinstance(meaning, Signature) and meaning.role == "if" and meaning.value in ("true", "false"):
        return (meaning.value == "true") != is_negated
    return None


def _key(kind: str, name: str) -> str:
    return f"|toggle {name}" if kind == "toggle" else f"if{name}"
