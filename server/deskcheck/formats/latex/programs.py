"""The little of TeX's programming that is followed: looking ahead, plain loops, and TikZ's statements."""

import re

from deskcheck.formats.latex import expansion, syntax
from deskcheck.formats.latex.machine import Call, Machine
from deskcheck.formats.latex.tape import Slice
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import CODE

_LOOP_HEAD = LazyPattern(r"\\([a-zA-Z]+)\s*in\s*\{([^{}\\]{1,1000})\}(?=\s*\{)")
_NAMES_A_FILE = LazyPattern(r"\\(?:input|include|subfile|label)(?![a-zA-Z])")
_STATEMENT = LazyPattern(r"[\[(+]|at\s*\(|coordinates|table|\{[^;]*\}\s*;")


def look_ahead(m: Machine, call: Call) -> None:
    kind, branches = call.signature.value, call.of("t")
    if kind in ("default", "twice"):
        _supply_option(m, call)
    elif len(branches) == 2:
        wanted = kind or "".join(each.text for each in call.of("m"))
        is_next = m.peek() == ("{" if wanted == "\\bgroup" else wanted)
        if is_next and kind:
            m.flag(kind, adjacent=False)
        m.push_ungrouped(branches[not is_next])


def _supply_option(m: Machine, call: Call) -> None:
    if (command := call.first("t")) is None:
        return
    if m.peek() == "[":
        m.push_ungrouped(command)
    else:
        depth = m.frames[-1].tape.depth
        expansion.expand(m, "#1[#2]", [command, call.first("m") or ""], m.voice, depth)


def read_loop(m: Machine, call: Call) -> None:
    """A loop over a written list is unrolled if it reads files or defines labels."""
    frame = m.ahead()
    before = frame.position, m.start, m.end
    head = m.match(_LOOP_HEAD)
    body = m.key() if head and "..." not in head[2] else None
    if not (head and body and _NAMES_A_FILE.search(body.text)):
        frame.position, m.start, m.end = before
        if not m.muted:
            expansion.call_unknown(m, call.name)
        return
    code = re.sub(rf"\\{head[1]}(?![a-zA-Z]) *", "#1", syntax.without_comments(body.text))
    depth = m.frames[-1].tape.depth
    for item in reversed(head[2].split(",")):
        expansion.expand(m, code, [item.strip()], m.voice, depth, spills=False)


def read_drawing(m: Machine, call: Call) -> None:
    if not _skip_statement(m):
        expansion.call_unknown(m, call.name)


def read_path(m: Machine, call: Call) -> None:
    if not (m.peek() in ("[", "(") and _skip_statement(m)):
        text = m.verbatim()
        m.placeholder(CODE, text.text if text else call.name)


def _skip_statement(m: Machine) -> bool:
    """One outside any picture, as in a file that a picture reads."""
    frame, m.has_searched = m.ahead(), True
    start = syntax.after_space(frame.tape.text, frame.position)
    end = frame.tape.text.find(";", start, syntax.paragraph_end(frame.tape.text, start, frame.end))
    if end < 0 or not _STATEMENT.match(frame.tape.text, start, frame.end):
        return False
    statement = Slice(frame.tape, start, end)
    m.advance(frame, end + 1)
    m.note_nesting([statement])
    m.push_muted(statement)
    return True
