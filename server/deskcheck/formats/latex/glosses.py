"""Linguists' numbered examples, which are quoted, and their interlinear glosses, which are data."""

from deskcheck.formats.latex import syntax
from deskcheck.formats.latex.machine import Call, Machine
from deskcheck.formats.latex.state import Open
from deskcheck.formats.latex.tape import Slice
from deskcheck.language.patterns import LazyPattern

# No \end has this name, so an example that is left open ends with its paragraph.
_EXAMPLE = Open("\\ex", "quote")
_MOST_NESTED = 4
_LINE_END = LazyPattern(
    rf"(?P<line>\\\\)|(?P<slashes>//)|(?P<stop>\\(?:glt|gln|glend|trans|glft|endgl|end|ex|z)(?![a-zA-Z]))"
    rf"|\\.|{syntax.COMMENT}"
)


def read_gloss(m: Machine, call: Call) -> None:
    kind = call.signature.value
    if kind == "dotted":
        m.flag(".")
        _open(m)
    m.end_block()
    frame = m.ahead()
    text, start = frame.tape.text, frame.position
    end = syntax.paragraph_end(text, start, frame.end)
    closer, lines = ("slashes", 1) if kind == "//" else ("line", 2 if kind == "dotted" else int(kind))
    for mark in _LINE_END.finditer(text, start, end):
        lines -= mark.lastgroup == closer
        if mark["stop"] or not lines:
            end = mark.start() if mark["stop"] else mark.end()
            break
    body = Slice(frame.tape, start, end)
    m.advance(frame, end)
    m.note_nesting([body])
    m.push_muted(body)


def read_example(m: Machine, call: Call) -> None:
    kind = call.signature.value
    m.end_block()
    if kind == "dotted":
        m.flag(".")
    if kind in ("open", "dotted"):
        m.flag("~")
        _open(m)
    elif kind == "close" and m.context.environments[-1:] == (_EXAMPLE,):
        m.set_environments(m.context.environments[:-1])


def _open(m: Machine) -> None:
    if m.context.environments.count(_EXAMPLE) < _MOST_NESTED:
        m.set_environments((*m.context.environments, _EXAMPLE))
