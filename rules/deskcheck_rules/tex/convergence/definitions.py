"""Commands that keep code for later: definitions and hooks."""

from deskcheck_rules.tex.convergence.conditionals import set_flag
from deskcheck_rules.tex.convergence.machine import Handler, Machine
from deskcheck_rules.tex.convergence.macros import read_definition
from deskcheck_rules.tex.convergence.tokens import PROSE, Tape, Token, text_of
from deskcheck_rules.tex.convergence.vocabulary import commands

_RUNNING_HEADS = ("\\@oddhead", "\\@evenhead", "\\@oddfoot", "\\@evenfoot")
# A class redefines these to change their look; they still do the same to the passes.
_KEEP_THEIR_ROLE = (
    *("label", "print", "heading", "entry", "item", "list", "cite", "bibliography", "index", "break"),
    *("note", "numbering", "environment", "define", "if", "margin"),
)


def _define(m: Machine, token: Token, tape: Tape, form: str) -> None:
    for name, macro in read_definition(form, tape, m.macros).items():
        if name in _RUNNING_HEADS:
            with m.inside("margin"):
                m.run(macro.body, {})
        elif name.startswith("\\if") and form == "let":
            set_flag(m, name, m.flags.get(text_of(macro.body)))
        elif name not in commands(*_KEEP_THEIR_ROLE) or name == "\\total":
            taint = m.evaluate(macro.body) if form == "expanded" and not macro.parameters else {}
            if taint or (form == "expanded" and any(each.text == name for each in macro.body)):
                macro = macro._replace(body=[token._replace(text=PROSE)])
            m.define(name, macro)
            m.assign(name, taint)


def _hook(m: Machine, token: Token, tape: Tape, when: str) -> None:
    m.hooks[when] += tape.argument()


HANDLERS: dict[str, Handler] = {
    "define": _define,
    "hook": _hook,
}
