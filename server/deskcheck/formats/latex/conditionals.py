"""Conditionals. A branch that TeX is known to skip is dead; where the test is unknown, both are read."""

from deskcheck.formats.latex import syntax, toggles
from deskcheck.formats.latex.machine import Call, Machine
from deskcheck.formats.latex.signatures import Signature
from deskcheck.formats.latex.state import Phase
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import UNKNOWN, BranchEndFact, NestingLimitFact
from deskcheck.model.limits import MAX_OPEN

_TOKEN = rf"(?:{syntax.CONTROL.pattern}|#\d|\S)"
_NUMBER = r"(?:\\[a-zA-Z@]+(?:\{[^{}]*\})*|[-+\d.]+(?:pt|em|ex|mm|cm|in)?|#\d)"
_TESTS = {
    "tokens": LazyPattern(rf"{_TOKEN}\s*{_TOKEN}"),
    "token": LazyPattern(_TOKEN),
    "numbers": LazyPattern(rf"{_NUMBER}(?:{_NUMBER}?\s*[<=>]\s*{_NUMBER})?"),
    "csname": LazyPattern(r".{0,200}?\\endcsname"),
}
# "\if0" is the customary way to comment out in Japan.
_IF_ZERO = LazyPattern(r"0(?!0)")
_CONDITIONAL_NAME = LazyPattern(r"\\(if[a-zA-Z@]*+)")
_PLAIN_COMPARISON = LazyPattern(r"(\d{1,9})\s*([<=>])\s*(\d{1,9})")


def open_conditional(m: Machine, call: Call) -> None:
    _enter(m, call.name, _test(m, call))


def open_negated(m: Machine, call: Call) -> None:
    """\\unless swaps the branches of the conditional after it."""
    if not (name := m.match(_CONDITIONAL_NAME)):
        return
    meaning = m.macros.meaning(name[1])
    holds = _test(m, Call(name[1], meaning, [])) if isinstance(meaning, Signature) else None
    _enter(m, name[1], None if holds is None else not holds)


def _enter(m: Machine, opener: str, holds: bool | None) -> None:
    m.swallow_space()
    if holds is False and _skip_branch(m, opener) != "else":
        return
    if len(m.context.conditionals) == MAX_OPEN:
        m.fact(NestingLimitFact("conditional"))
    conditionals = (*m.context.conditionals[-MAX_OPEN:], holds is not None)
    m.context = m.context._replace(conditionals=conditionals)


def turn_conditional(m: Machine, call: Call) -> None:
    m.swallow_space()
    if not m.context.conditionals:
        return
    if not m.context.conditionals[-1]:
        m.fact(BranchEndFact())
        separate_branches(m)
    elif _skip_branch(m, call.name) != "else":
        m.context = m.context._replace(conditionals=m.context.conditionals[:-1])


def close_conditional(m: Machine, call: Call) -> None:
    if m.context.conditionals[-1:] == (False,):
        m.fact(BranchEndFact())
    m.context = m.context._replace(conditionals=m.context.conditionals[:-1])


def set_switch(m: Machine, call: Call) -> None:
    """\\drafttrue and \\draftfalse. What a package or an unknown branch sets may never be run."""
    name, value = call.signature.value.split()
    is_certain = not m.uncertain and m.context.phase is not Phase.PACKAGE
    m.macros.define(name, Signature("if", value=value if is_certain else ""))
    m.swallow_space()


def read_branches(m: Machine, call: Call) -> None:
    voice = m.voice
    if (holds := toggles.outcome(m, call)) is not None:
        pairs = zip(call.signature.arguments, call.arguments, strict=True)
        for index, branch in enumerate(argument for letter, argument in pairs if letter == "t"):
            if branch and holds == (index == 0):
                m.push_ungrouped(branch)
            elif branch:
                m.note_comments(*branch)
                m.note_dead(*branch)
        return
    m.fact(BranchEndFact())
    branches = [branch for branch in call.of("t") if branch.text.strip()]
    for index, branch in reversed(list(enumerate(branches))):
        m.push(branch, voice, before=(lambda: separate_branches(m)) if index else None, uncertain=True)


def read_choice(m: Machine, call: Call) -> None:
    marker, if_equal, if_unequal = call.signature.value.split()
    tested, *branches = call.arguments
    chosen = if_equal if tested and tested.text.strip() == marker else if_unequal
    if chosen != "-" and (branch := branches[int(chosen)]):
        m.push(branch)


def skip_rest_of_branch(m: Machine) -> None:
    """For a branch that has shown itself to be dead."""
    if _skip_branch(m, "if") != "else":
        m.context = m.context._replace(conditionals=m.context.conditionals[:-1])


def separate_branches(m: Machine) -> None:
    """No reader sees two branches side by side, so their words must not meet."""
    if m.out.has_text:
        m.placeholder(UNKNOWN)


def _test(m: Machine, call: Call) -> bool | None:
    kind = call.signature.value
    if kind in ("true", "false"):
        return kind == "true"
    if call.name == "if" and m.match(_IF_ZERO):
        return False
    if call.name == "ifnum" and (match := m.match(_PLAIN_COMPARISON)):
        left, right = int(match[1]), int(match[3])
        return {"<": left < right, "=": left == right, ">": left > right}[match[2]]
    if kind in _TESTS:
        m.match(_TESTS[kind])
    return None


def _skip_branch(m: Machine, opener: str) -> str:
    """Skips dead text, and tells whether "else" or "fi" ended it."""
    for frame in reversed(m.frames):
        if match := syntax.branch_end(frame.tape.text, frame.position, frame.end):
            m.note_dead(frame.tape, frame.position, match.end())
            frame.position = match.end()
            return match["turns"]
        if not frame.spills:
            break
        frame.position = frame.end
    m.unclosed(f"\\{opener}", frame, "branch")
    frame.position = syntax.paragraph_end(frame.tape.text, frame.position, frame.end)
    return "fi"
