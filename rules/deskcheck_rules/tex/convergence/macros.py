"""The author's macros: reading a definition, and expanding a call."""

from typing import NamedTuple

from deskcheck.model import LazyPattern
from deskcheck_rules.tex.convergence.tokens import Tape, Token, text_of

_DEFAULT = LazyPattern(r"\{([^{}]*)\}")


class Macro(NamedTuple):
    body: list[Token]
    # A letter for each: "m" mandatory, "o" in brackets, "s" a star.
    parameters: str = ""
    default: tuple[Token, ...] = ()

    def arguments(self, tape: Tape) -> list[list[Token]]:
        taken = []
        for parameter in self.parameters:
            if parameter == "m":
                taken.append(tape.argument())
            elif parameter == "o":
                given = tape.optional()
                taken.append(list(self.default) if given is None else given)
            else:
                tape.skip("*")
                taken.append([])
        return taken

    def expand(self, call: Token, arguments: list[list[Token]]) -> list[Token]:
        within = (*call.within, call.text)
        expanded: list[Token] = []
        for token in self.body:
            text = token.text
            if text.startswith("##"):
                expanded.append(Token(text[1:], call.at, within))
            elif text[0] == "#" and text[1:].isdecimal() and 0 < int(text[1:]) <= len(arguments):
                expanded += arguments[int(text[1:]) - 1]
            else:
                expanded.append(Token(text, call.at, within))
        return expanded


def read_definition(form: str, tape: Tape, known: dict[str, Macro]) -> dict[str, Macro]:
    """An environment gives two macros, as in LaTeX: `\\name` and `\\endname`."""
    tape.skip("*")
    name = text_of(tape.argument())
    if name == "\\csname":
        name = "\\" + text_of(tape.until("\\endcsname"))
    if form == "let":
        tape.skip("=")
        target = tape.argument()
        return {name: known.get(text_of(target), Macro(target))}
    default = None
    if form in ("def", "expanded"):
        pattern = text_of(tape.before("{"))
        parameters = "o" * pattern.startswith("[#1]")
        parameters += "m" * (pattern.count("#") - len(parameters))
    elif form.startswith("document"):
        spelt = tape.argument()
        if given := _DEFAULT.search(text_of(spelt)):
            default = [spelt[0]._replace(text=given[1])] if given[1] else []
        letters = _DEFAULT.sub("", text_of(spelt)).lower()
        parameters = "".join(letter for letter in letters if letter in "mos")
    else:
        count = text_of(tape.optional() or [])
        default = tape.optional()
        parameters = "m" * int(count) if len(count) == 1 and count.isdecimal() else ""
        parameters = parameters if default is None else "o" + parameters[1:]
    macro = Macro(tape.argument(), parameters, tuple(default or ()))
    if form.endswith("environment"):
        return {f"\\{name}": macro, f"\\end{name}": Macro(tape.argument())}
    return {} if form == "provide" and name in known else {name: macro}
