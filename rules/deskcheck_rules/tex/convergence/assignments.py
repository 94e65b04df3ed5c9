"""Counters, registers and lengths: what is put into them, and what is read from them."""

from deskcheck.model import LazyPattern
from deskcheck_rules.tex.convergence.machine import Handler, Machine
from deskcheck_rules.tex.convergence.tokens import PARAGRAPH, Tape, Token, text_of
from deskcheck_rules.tex.convergence.vocabulary import commands

_BUILT_IN = LazyPattern(r"\\(?:c@|count\d|dimen\d)")
_PREFIXES = ("\\the", "\\number", "\\expandafter", "by", "=", "-", "+", "")
_UNITS = ("pt", "cm", "mm", "em", "ex", "sp", "in")


def take_operand(m: Machine, tape: Tape) -> list[Token]:
    """One number or length."""
    taken: list[Token] = []
    while tape and tape.peek().strip() in _PREFIXES:
        taken.append(tape.pop())
    if tape.peek() in ("0", "=0"):
        taken.append(tape.pop())
        # A leading zero guards against an undefined reference.
        if tape.peek() not in commands("fetch", "print", "counter") and not m.is_number(tape.peek()):
            return taken
    if tape.peek() in ("\\numexpr", "\\dimexpr"):
        return taken + tape.until("\\relax", "\\fi", "\\else", PARAGRAPH)
    if not tape or tape.peek() in ("}", "\\fi", "\\else"):
        return taken
    first = tape.pop()
    if macro := m.macros.get(first.text):
        return taken + (macro.expand(first, macro.arguments(tape)) if macro.parameters else [first])
    taken.append(first)
    while tape.peek() in (("{",) if first.text[0] == "\\" else _UNITS):
        taken += tape.item()
    return taken


def _assign(m: Machine, token: Token, tape: Tape, form: str) -> None:
    name = "\\pgfmathresult" if form == "result" else text_of(tape.argument())
    value = tape.argument()
    if form == "macro":
        m.macros.pop(name, None)
    taint = m.evaluate(value)
    m.assign(name, taint, adds=form == "add")
    if name == "page":
        m.typeset(dict.fromkeys(taint, token.at))


def _arithmetic(m: Machine, token: Token, tape: Tape, _: str) -> None:
    name = text_of(tape.argument())
    name = text_of(tape.argument()) if name == "\\value" else _variable(name)
    m.assign(name, m.evaluate(take_operand(m, tape)), adds=True)


def _register(m: Machine, token: Token, tape: Tape, _: str) -> None:
    m.registers.add(text_of(tape.argument()))


def _counter(m: Machine, token: Token, tape: Tape, _: str) -> None:
    name = text_of(tape.argument())
    if token.text == "\\value" and m.value is None and _starts_value(tape.peek()):
        m.assign(name, m.evaluate(take_operand(m, tape)))
    else:
        m.read(m.taints.get(name, {}))


def use_variable(m: Machine, name: str, tape: Tape) -> None:
    """A register before a value is set. Any other command is read."""
    if m.value is None and (name in m.registers or _BUILT_IN.match(name)) and _starts_value(tape.peek()):
        m.assign(_variable(name), m.evaluate(take_operand(m, tape)))
    else:
        m.read(m.taints.get(_variable(name)) or m.taints.get(name.removeprefix("\\the"), {}))


def _variable(name: str) -> str:
    return name.removeprefix("\\c@")


def _starts_value(following: str) -> bool:
    return following[:1] in tuple("=-0123456789") or following in (
        *commands("fetch", "counter"),
        "\\numexpr",
        "\\z@",
    )


HANDLERS: dict[str, Handler] = {
    "assign": _assign,
    "arithmetic": _arithmetic,
    "register": _register,
    "counter": _counter,
}
