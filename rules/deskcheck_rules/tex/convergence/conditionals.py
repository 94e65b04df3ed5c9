"""Conditionals, commands that take their branches as arguments, and flags."""

from deskcheck.model import LazyPattern
from deskcheck_rules.tex.convergence.assignments import take_operand
from deskcheck_rules.tex.convergence.machine import Condition, Handler, Machine
from deskcheck_rules.tex.convergence.tokens import Tape, Token, text_of
from deskcheck_rules.tex.convergence.vocabulary import commands, meanings

_RELATION = LazyPattern(r"[<=>]")
_COMPARISON = LazyPattern(r"(-?\d{1,10})\s*([<=>])\s*(-?\d{1,10})")
_LONGEST_OPERAND = 40


def _comparison(m: Machine, tape: Tape) -> list[Token]:
    taken: list[Token] = []
    while tape and len(taken) < _LONGEST_OPERAND and not _RELATION.search(tape.peek()):
        if tape.peek() in ("}", "\\fi"):
            return taken
        taken += tape.item()
    if tape and (relation := _RELATION.search(tape.peek())):
        token = tape.pop()
        taken.append(token._replace(text=token.text[: relation.end()]))
        if rest := token.text[relation.end() :].lstrip():
            tape.push([token._replace(text=rest)])
    return taken + take_operand(m, tape)


def is_conditional(m: Machine, text: str, following: str) -> bool:
    """Whether it is a conditional that `\\fi` closes. An unknown one is told by its name."""
    if text in m.flags or text in commands("if", "other-if"):
        return True
    is_named_so = text.startswith("\\if") and text != "\\iff" and following != "{"
    return is_named_so and text not in m.macros and text not in meanings()


def _skip_branch(m: Machine, tape: Tape, *ends: str) -> str:
    depth = 0
    while tape:
        text = tape.pop().text
        if depth == 0 and text in ends:
            return text
        depth += is_conditional(m, text, tape.peek()) - (text == "\\fi")
    return ""


def _enter(m: Machine, tape: Tape, condition: Condition, holds: bool | None) -> None:
    condition.certain = holds is not None and not condition.taint
    if not condition.certain or holds or _skip_branch(m, tape, "\\else", "\\fi") == "\\else":
        m.conditions.append(condition)


def enter_flag(m: Machine, token: Token, tape: Tape, flag: str, holds: bool | None) -> None:
    _enter(m, tape, Condition(dict.fromkeys(m.taints.get(flag, {}), token.at)), holds)


def end_branch(m: Machine, tape: Tape) -> None:
    """After the branch that TeX is known to take, the others are dead."""
    if m.conditions and m.conditions[-1].certain:
        _skip_branch(m, tape, "\\fi")
        m.conditions.pop()


def _if(m: Machine, token: Token, tape: Tape, compares: str) -> None:
    holds = None
    if compares == "two":
        tested = _comparison(m, tape)
        if numbers := _COMPARISON.fullmatch(m.key(tested)):
            left, right = int(numbers[1]), int(numbers[3])
            holds = {"<": left < right, "=": left == right, ">": left > right}[numbers[2]]
    elif compares == "one":
        tested = take_operand(m, tape)
    else:
        tested = tape.until("\\endcsname") if tape.peek() == "\\csname" else tape.argument()
        tested += tape.argument() if tape.peek() not in ("\\fi", "\\else") else []
    if token.text == "\\ifx":
        # It compares meanings, and runs nothing.
        taint = {node: token.at for each in tested for node in m.taints.get(each.text, {})}
        _enter(m, tape, Condition(dict(taint)), None)
    else:
        _enter(m, tape, Condition(m.decide(token, tested)), holds)


def _other_if(m: Machine, token: Token, tape: Tape, takes: str) -> None:
    if takes == "token":
        tape.argument()
    m.conditions.append(Condition())


def _branch(m: Machine, token: Token, tape: Tape, arguments: str) -> None:
    tested = tape.options()
    branches, counter = [], ""
    for letter in arguments:
        argument = tape.argument()
        if letter == "v":
            tested += argument
        elif letter == "b":
            branches.append(argument)
        elif letter == "n":
            counter = text_of(argument)
    if len(tested) == 4 and tested[0].text == "\\boolean":
        _choose(m, token, "\\if" + tested[2].text, branches)
        return
    taint = m.decide(token, tested)
    if counter:
        m.assign(counter, taint)
    for branch in branches:
        m.run(branch, taint)


def _choose(m: Machine, token: Token, flag: str, branches: list[list[Token]]) -> None:
    taint, holds = m.taints.get(flag, {}), m.flags.get(flag)
    if holds is not None and not taint and len(branches) == 2:
        m.run(branches[0 if holds else 1])
    else:
        for branch in branches:
            m.run(branch, dict.fromkeys(taint, token.at))


def set_flag(m: Machine, flag: str, value: bool | None) -> None:
    m.flags[flag] = value if m.certain else None
    m.assign(flag, {})


def _flag(m: Machine, token: Token, tape: Tape, action: str) -> None:
    name = text_of(tape.argument())
    flag = name if action == "new" else f"\\if{name}"
    if action in ("new", "named"):
        # A package's options are not followed, and may set its flags.
        m.flags[flag] = None if token.at.path.suffix in (".sty", ".cls") else False
    elif action == "read":
        m.read(m.taints.get(flag, {}))
    elif action == "branch":
        _choose(m, token, flag, [tape.argument(), tape.argument()])
    else:
        value = m.key(tape.argument()) if action == "set" else action
        set_flag(m, flag, {"true": True, "false": False}.get(value))


HANDLERS: dict[str, Handler] = {
    "if": _if,
    "other-if": _other_if,
    "branch": _branch,
    "flag": _flag,
}
