"""What the machine does for each role of the vocabulary, and for a command that has none."""

from deskcheck_rules.tex.convergence import assignments, conditionals, content, definitions, loops
from deskcheck_rules.tex.convergence.machine import UNLISTED, Handler, Machine
from deskcheck_rules.tex.convergence.tokens import Tape, Token


def _silent(m: Machine, token: Token, tape: Tape, arguments: str) -> None:
    if token.text == "\\unless" and m.flags.get(tape.peek()) is not None:
        flag = tape.pop().text
        conditionals.enter_flag(m, token, tape, flag, not m.flags[flag])
    for _ in arguments:
        tape.argument()


def _unlisted(m: Machine, token: Token, tape: Tape, _: str) -> None:
    text = token.text
    if text == "\\ExplSyntaxOn":
        m.has_expl3 = True
    elif text == "\\fi":
        del m.conditions[-1:]
    elif text in ("\\else", "\\or"):
        conditionals.end_branch(m, tape)
    elif conditionals.is_conditional(m, text, tape.peek()):
        conditionals.enter_flag(m, token, tape, text, m.flags.get(text))
    elif text.endswith("true") and (flag := f"\\if{text[1:-4]}") in m.flags:
        conditionals.set_flag(m, flag, True)
    elif text.endswith("false") and (flag := f"\\if{text[1:-5]}") in m.flags:
        conditionals.set_flag(m, flag, False)
    else:
        assignments.use_variable(m, text, tape)


HANDLERS: dict[str, Handler] = {
    **assignments.HANDLERS,
    **conditionals.HANDLERS,
    **content.HANDLERS,
    **definitions.HANDLERS,
    **loops.HANDLERS,
    "silent": _silent,
    UNLISTED: _unlisted,
}
