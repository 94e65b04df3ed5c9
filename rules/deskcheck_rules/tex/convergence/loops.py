"""Loops. One round shows all that a loop does."""

from deskcheck_rules.tex.convergence.machine import Handler, Machine
from deskcheck_rules.tex.convergence.tokens import PARAGRAPH, Tape, Token


def _loop(m: Machine, token: Token, tape: Tape, form: str) -> None:
    if form == "repeat":
        body = tape.until("\\repeat")
        # The test stands inside the body, and decides whether all of it runs again.
        if taint := m.run(body, {}):
            m.run(body, dict.fromkeys(taint, token.at))
        return
    if form == "do":
        tested = tape.until("\\do")
    else:
        tape.before("in", "{", PARAGRAPH)
        tape.skip("in")
        tested = tape.argument()
    taint = m.decide(token, tested)
    if tape.peek() in ("{", "\\foreach") or form == "do":
        m.run(tape.argument() if tape.peek() != "\\foreach" else _nested_loop(tape), taint)
    else:
        m.typeset(taint)


def _nested_loop(tape: Tape) -> list[Token]:
    taken: list[Token] = []
    while tape.peek() == "\\foreach":
        taken += tape.before("{", PARAGRAPH) + tape.item()
    return taken + tape.item()


HANDLERS: dict[str, Handler] = {
    "loop": _loop,
}
