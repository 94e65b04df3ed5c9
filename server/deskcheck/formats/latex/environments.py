"""\\begin and \\end."""

import re
from functools import lru_cache

from deskcheck.formats.latex import expansion, formulas, languages, purposes, syntax, veils
from deskcheck.formats.latex.columns import TABLES, count_columns
from deskcheck.formats.latex.cursor import Frame, Voice
from deskcheck.formats.latex.machine import Call, Machine, Table
from deskcheck.formats.latex.macros import Macro, Meaning
from deskcheck.formats.latex.math_refusals import check_formula
from deskcheck.formats.latex.output import Flow
from deskcheck.formats.latex.signatures import Signature, environment_key, guess_environment
from deskcheck.formats.latex.state import Open, Phase
from deskcheck.formats.latex.tape import Slice
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import (
    BeginDocumentFact,
    BeginFact,
    CommandFact,
    EndFact,
    LabelFact,
    NestingLimitFact,
    RowFact,
    VeilFact,
    VerbatimFact,
)
from deskcheck.model.limits import MAX_OPEN

# The roles that a `begin` or `end` fact names.
_NAMED = ("table", "list", "quote", "float", "abstract", "bibliography")
# These change how the text within them is read, so they are part of the state. A box is text within a cell.
_TRACKED = (*_NAMED, "appendix", "metadata", "box")
# These are skipped as a whole.
_ENCLOSING = ("dead", "verbatim", "math", "opaque")
_MAX_WRAPPING = 8
_EDGE = LazyPattern(r"\\(begin|end)\s*\{([^{}]+)\}|(\\\[|\\\]|\$\$?)|\\\\|\\([a-zA-Z]+)")
_OF_A_DOCUMENT = LazyPattern(
    r"(?<![^\r\n])[ \t]*+(?P<shown>\\(?:documentclass|usepackage)\s*[\[{]|\\begin\{document\})"
    r"|(?P<edge>\\(?:begin|end)\s*\{|\\if|\\verb)"
)
_CAPTION_OPTION = LazyPattern(
    r"(?:^|[,\s])caption\s*=\s*(?:\{((?:[^{}]|\{[^{}]*\})*+)\}(?=\s*+(?:[,%]|\Z))"
    r"|((?:[^,{}]|\{(?:[^{}]|\{[^{}]*\})*+\})++))"
)

# A listing escapes to LaTeX between marks of the author's choice: |\label{x}| or (*@ \label{x} @*).
_ESCAPED_LABEL = LazyPattern(
    r"\\label(?:(?<=[^\w\s{}\]%]\\label)|(?<=[@*|] \\label)|(?=\{[^{}]*+\} ?[$|@*`]))\{([^{}\\#\r\n]+)\}"
)
# With the option texcl, a listing's comments are LaTeX.
_LABEL_IN_COMMENT = LazyPattern(r"(?:#|//|/\*|--|;)[^\r\n]{0,200}?\\label\{([^{}\\#\r\n]+)\}")


def begin_environment(m: Machine, call: Call) -> None:
    key = call.first("k")
    if key is None:
        return
    name = key.text.strip()
    meaning = _meaning(m, name)
    role = purposes.refined_role(name, meaning, _role(m, meaning))
    if role in ("text", "unknown", "quote") and not m.muted and _shows_a_document(m):
        role = "verbatim"
    veils.check_opening(m, name)
    if role == "document":
        _note_edge(m, name, opens=True)
        _begin_document(m)
    elif role in ("dead", "verbatim"):
        _read_literal(m, name, meaning, role)
    elif m.muted and not (role == "abstract" and m.context.phase is Phase.PREAMBLE):
        if m.context.phase is Phase.PREAMBLE and m.is_at_top:
            m.fact(VeilFact(name))
        return
    elif role in ("math", "opaque"):
        _read_without_prose(m, name, meaning, role)
    else:
        _note_edge(m, name, opens=True)
        _open(m, name, meaning, "box" if role == "text" and m.in_table else role)


def end_environment(m: Machine, call: Call) -> None:
    key = call.first("k")
    if key is None:
        return
    name = key.text.strip()
    meaning = _meaning(m, name)
    role = purposes.refined_role(name, meaning, _role(m, meaning))
    if role == "document" or not m.muted:
        _note_edge(m, name, opens=False)
    if role == "document":
        # In an argument that is no prose, it is shown or stored.
        if not m.uncertain and m.context.phase is not Phase.PACKAGE and m.voice is not Voice.MUTED:
            m.end_block()
            m.context = m.context._replace(phase=Phase.ENDED)
        return
    if m.muted:
        return
    m.fact(EndFact(_fact_name(role), name))
    m.end_switches()
    m.nest_speech(-1)
    if role == "inline":
        return
    m.out.end_block()
    m.out.flows[-1].starts_item = False
    names = [environment.name for environment in m.context.environments]
    if name in names:
        m.set_environments(m.context.environments[: len(names) - 1 - names[::-1].index(name)])
        if role == "table" and m.tables:
            m.out.column = m.tables.pop().outer_column


def read_listing_options(m: Machine, options: Slice | None) -> None:
    if options is None:
        return
    expansion.note_label_option(m, options)
    if (caption := _CAPTION_OPTION.search(options.text)) and not m.muted:
        m.push_apart(options.part(*caption.span(caption.lastindex or 0)), Flow("caption"))


def _shows_a_document(m: Machine) -> bool:
    """Whether the environment just opened holds a preamble's commands, which only example code can."""
    frame = m.frames[-1]
    text = frame.tape.text
    if not frame.is_source or m.context.phase is not Phase.BODY or not _names_document(text):
        return False
    for match in _OF_A_DOCUMENT.finditer(text, frame.position, frame.end):
        # The code belongs to the innermost environment.
        if match["edge"] or match["shown"]:
            return bool(match["shown"])
    return False


@lru_cache(maxsize=4)
def _names_document(text: str) -> bool:
    return "\\documentclass" in text or "\\usepackage" in text or "{document}" in text


def _note_edge(m: Machine, name: str, *, opens: bool) -> None:
    m.nesting.environment(name, opens, (m.start, m.end), m.uncertain)


def _meaning(m: Machine, name: str) -> Meaning:
    meaning = m.macros.meaning(environment_key(name))
    meaning = meaning or m.macros.meaning(environment_key(name.rstrip("*")))
    if meaning is None and languages.is_language(name):
        return Signature("text", "o", "named-for-language")
    return meaning or guess_environment(name)


def _role(m: Machine, meaning: Meaning, depth: int = 0) -> str:
    """An author's environment is whatever its opening code leaves open."""
    if isinstance(meaning, Signature):
        return meaning.role
    if depth > _MAX_WRAPPING:
        return "text"
    opened: list[Meaning] = []
    for edge, name, formula, command in _EDGE.findall(meaning.body):
        if (
            edge == "end"
            or formula == "\\]"
            or (formula and opened[-1:] == [Signature("math", value=formula)])
        ):
            del opened[-1:]
        elif edge:
            opened.append(_wrapped(m, name))
        elif formula:
            opened.append(Signature("math", value=formula))
        elif command == "iffalse":
            opened.append(Signature("dead"))
        elif command and f"\\end{command}" in meaning.closing:
            opened.append(_meaning(m, command))
    roles = [_role(m, inner, depth + 1) for inner in opened]
    return next((role for role in (*_ENCLOSING, *_TRACKED, "unknown") if role in roles), "text")


def _wrapped(m: Machine, name: str) -> Meaning:
    meaning = _meaning(m, name)
    role = purposes.refined_role(name, meaning, meaning.role if isinstance(meaning, Signature) else "text")
    if role == "unknown" and purposes.holds_prose(name):
        return Signature("text")
    return meaning if role == "text" else Signature(role)


def _fact_name(role: str) -> str:
    return role if role in _NAMED else "other"


def _begin_document(m: Machine) -> None:
    if m.context.phase is Phase.PREAMBLE:
        m.context = m.context._replace(phase=Phase.BODY, conditionals=())
    m.fact(BeginDocumentFact())
    m.end_block()


def _open(m: Machine, name: str, meaning: Meaning, role: str) -> None:
    depth = m.frames[-1].tape.depth
    if role != "inline":
        m.out.end_block()
    m.nest_speech(1)
    is_unknown = role == "unknown" and not purposes.holds_prose(name)
    if (role in _TRACKED or is_unknown) and len(m.context.environments) < MAX_OPEN:
        m.set_environments((*m.context.environments, Open(name, role)))
    elif role in _TRACKED:
        m.fact(NestingLimitFact("environment"))
    if isinstance(meaning, Macro):
        arguments = _without_first_letter(m, expansion.read_parameters(m, meaning))
        if not meaning.parameters and role in ("table", "list", "float"):
            m.arguments("om" if role == "table" and m.peek(adjacent=True) in ("[", "{") else "o")
        m.fact(BeginFact(_fact_name(role), name))
        languages.note_opening_code(m, meaning.body, arguments)
        _read_opening_code(m, meaning, arguments, depth)
    elif meaning.role == "unknown":
        given = expansion.adjacent_arguments(m)
        m.fact(BeginFact(_fact_name(role), name))
        expansion.read_doubtful(m, given, "label")
    else:
        call = Call(name, meaning, m.arguments(meaning.arguments))
        m.fact(BeginFact(_fact_name(role), name))
        veils.check_options(m, name, call)
        if name in TABLES and (specification := call.arguments[-1]):
            _note_columns(m, name, count_columns(m, specification.text))
        if meaning.value == "named-for-language":
            languages.switch(m, name)
        elif meaning.value == "language" and (language := call.first("k")):
            languages.switch(m, language.text)
        # A list's `label` is its bullet.
        if role != "list" and (options := call.first("o")):
            expansion.note_label_option(m, options)
        for title in call.of("tO"):
            expansion.read_doubtful(m, [title], "label")
    veils.note_opened(m, name)
    if role == "table":
        m.tables.append(Table(len(m.groups), m.out.column))
        m.out.column = 0
        m.fact(RowFact(), at=(m.end, m.end))


def _without_first_letter(m: Machine, arguments: list[Slice | str]) -> list[Slice | str]:
    """Where the argument was left out, TeX takes the text's first letter for it, and prints the word whole."""
    frame, last = m.frames[-1], arguments[-1] if arguments else ""
    if not (isinstance(last, Slice) and last.tape is frame.tape and last.end == frame.position):
        return arguments
    if len(last.text) != 1 or not last.text.isalpha():
        return arguments
    frame.position = last.start
    return [*arguments[:-1], ""]


def _note_columns(m: Machine, name: str, columns: int) -> None:
    environments = m.context.environments
    if environments[-1:] == (Open(name, "table"),):
        m.set_environments((*environments[:-1], Open(name, "table", columns)))


def _read_opening_code(m: Machine, macro: Macro, arguments: list[Slice | str], depth: int) -> None:
    """Finds the labels, captions and titles that an environment makes of its arguments."""
    if not any(isinstance(argument, Slice) for argument in arguments):
        # Such as \begin{theorem}, which may take a name.
        if macro.body.rstrip().endswith("}") and m.peek(adjacent=True) == "[":
            expansion.read_doubtful(m, expansion.adjacent_arguments(m)[:1], "label")
        return
    code = _EDGE.sub(lambda edge: "\\ignorespaces" if edge[1] else edge[0], macro.body + macro.closing)
    call = m.start, m.end
    given = expansion.printed_arguments(macro, arguments)
    expansion.read_doubtful(m, [a for a in given if not _is_caption(macro, arguments.index(a))], "label")
    m.start, m.end = call
    expansion.expand(m, code, arguments, Voice.MUTED, depth, spills=False)


def _is_caption(macro: Macro, index: int) -> bool:
    return re.search(rf"\\caption\b[^#]{{0,40}}#{index + 1}", macro.body + macro.closing) is not None


def _take_body(m: Machine, name: str, *, literal: bool) -> list[Slice]:
    shorthands = () if literal else m.macros.shorthands(f"\\end{{{name}}}")

    def find(frame: Frame) -> tuple[int, int] | None:
        text = frame.tape.text
        if not shorthands and frame.position > syntax.last_environment_end(text, name):
            return None
        end = syntax.environment_end(
            text, frame.position, frame.end, name, literal=literal, shorthands=shorthands
        )
        return end and end.span()

    if (body := formulas.take_body(m, find)) is not None:
        if not literal:
            m.note_nesting(body)
        return body
    frame = next(frame for frame in reversed(m.frames) if not frame.spills)
    m.unclosed(f"\\begin{{{name}}}", frame, "literal" if literal else "environment", name)
    start = frame.position
    m.advance(frame, syntax.paragraph_end(frame.tape.text, start, frame.end))
    return [Slice(frame.tape, start, frame.position)]


def _read_literal(m: Machine, name: str, meaning: Meaning, role: str) -> None:
    if role == "verbatim":
        m.end_block()
    options = None
    if isinstance(meaning, Signature) and meaning.recorded:
        arguments = m.arguments(meaning.arguments)
        m.fact(CommandFact(name.rstrip("*"), *(argument.text if argument else "" for argument in arguments)))
    elif role == "verbatim" and m.peek(adjacent=True) in ("[", " "):
        options = m.bracketed()
    if role == "verbatim" and name.rstrip("*") not in ("verbatim", "minted"):
        # It may write its body to the file that it names.
        for given in (options, m.key() if m.peek(adjacent=True) == "{" else None):
            if given:
                expansion.note_names(m, given)
    body = _take_body(m, name, literal=True)
    if role == "verbatim":
        m.fact(VerbatimFact(name))
        read_listing_options(m, options)
        if name.rstrip("*") != "verbatim":
            _note_line_labels(m, body[-1])
    # An environment that we do not know may both show its code and run it.
    if role == "dead" or (
        isinstance(meaning, Signature) and meaning.role == "verbatim" and meaning.arguments
    ):
        m.note_dead(*body[-1])


def _note_line_labels(m: Machine, code: Slice) -> None:
    if "\\label" not in code.text:
        return
    for label in (*_ESCAPED_LABEL.finditer(code.text), *_LABEL_IN_COMMENT.finditer(code.text)):
        m.fact(LabelFact(label[1], "guessed"), at=code.part(*label.span(1)).span)


def _read_without_prose(m: Machine, name: str, meaning: Meaning, role: str) -> None:
    depth = m.frames[-1].tape.depth
    arguments = expansion.read_parameters(m, meaning) if isinstance(meaning, Macro) else []
    opener = m.start, m.end
    body = _take_body(m, name, literal=False)
    if role == "math":
        if m.is_sure and isinstance(meaning, Signature):
            check_formula(m, body, name)
        formulas.print_formula(m, body, display=not (isinstance(meaning, Signature) and meaning.value))
    else:
        m.out.end_block()
        kind = "float" if name.rstrip("*") in ("algorithm", "algorithm2e", "procedure") else "other"
        m.fact(BeginFact(kind, name), at=opener)
        m.fact(EndFact(kind, name), at=(m.end, m.end))
        for part in reversed(body):
            m.push_muted(part)
    if isinstance(meaning, Macro) and arguments:
        m.start, m.end = opener
        _read_opening_code(m, meaning, arguments, depth)
