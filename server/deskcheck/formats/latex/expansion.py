"""The author's macros, and commands that nobody defined within our sight."""

import re
from collections import Counter

from deskcheck.formats.latex import calls, purposes, refusals, symbols, syntax
from deskcheck.formats.latex.cursor import Frame, Voice
from deskcheck.formats.latex.machine import Machine
from deskcheck.formats.latex.macros import Macro, Parameter
from deskcheck.formats.latex.output import Flow
from deskcheck.formats.latex.tape import Slice, splice
from deskcheck.language.patterns import LazyPattern
from deskcheck.language.scripts import count_japanese, is_wide
from deskcheck.model import (
    CITATION,
    CODE,
    REFERENCE,
    UNKNOWN,
    ArgumentFact,
    BlockKind,
    ExpansionLimitFact,
    LabelFact,
)
from deskcheck.model.limits import MAX_MACRO_DEPTH

_PARAMETER = LazyPattern(r"(\\.)|#([1-9#])", re.S)
_PLAIN_WORD = LazyPattern(r"(?<![^\s(])[^\W\d_]+(?:[-'][^\W\d_]+)*+[.,;:!?)]*+(?!\S)")
_MARKUP = LazyPattern(r"\$[^$]*\$|\\[a-zA-Z@]+|[{}~]")
_KEY_VALUE = LazyPattern(r"(?:^|,)\s*[a-zA-Z ]{1,30}=")
_LABEL_OPTION = LazyPattern(r"(?:^|[,\s])label\s*=\s*\{?([^\s,{}\\()]+)\}?\s*(?=[,%]|$)")
_NAME_IN_KEY = LazyPattern(rf"\\(?:({syntax.WORD_NAME})(?:\{{\}}|\s*)|(.))|#\d")
_KEY_SAMPLE = 2000
_CITES = LazyPattern(r"(?i)(?<!ex)cite")
_NAME_GIVEN = LazyPattern(r"(?:^|[,=])[\s{]*+([^\s,={}\\$%]{1,120}+)(?=[\s}]*+(?:[,%]|\Z))")
# A page range, a cross-reference, a subentry or a sorting key.
_INDEX_ENTRY = LazyPattern(r"\|(?:[()]\w*|see\w*\{.*\}|text\w+|hyperpage)\s*\Z|^[^.!?]*[\w}]![\w\\][^.?]*\Z")
# As after \def\|{\verb|}: the text after the call is code, up to the fence.
_OPENS_VERBATIM = LazyPattern(r"\s*\\(?:verb\*?|lstinline|Verb)([^\sa-zA-Z{\[*#])")
# Stands for an argument that a macro takes from beyond the text that we gave it.
MISSING = "\\missing@argument"


def call_macro(m: Machine, name: str, macro: Macro) -> None:
    # The styles define these by way of other commands, which fetch the argument.
    takes_code = len(macro.parameters) == 1 or macro.is_copy or "\\bgroup" in macro.body
    if takes_code and purposes.is_r_markup(name) and m.peek() == "{" and not m.muted:
        call_unknown(m, name)
        return
    if macro.is_copy and isinstance(m.macros.meaning(original := macro.body[1:]), Macro):
        # The copy keeps the meaning that the original has since lost.
        call_unknown(m, original)
        return
    depth = m.frames[-1].tape.depth
    if opens := _OPENS_VERBATIM.fullmatch(macro.body):
        frame = m.ahead()
        m.placeholder(CODE, m.fenced(frame, frame.position, opens[1]).text)
        return
    arguments = read_parameters(m, macro)
    calls.note_call(m, name, arguments, macro)
    # \xspace puts the space back before any word, Japanese too.
    if not macro.parameters and name[-1:].isalpha() and not ("xspace" in macro.names and is_wide(m.peek())):
        settle_space_after_name(m)
    is_code = not m.muted and purposes.prints_code(name, macro) and not m.macros.matters(name)
    if (is_code or macro.is_programming) and m.is_sure and refusals.may_change_reading(m, macro):
        m.doubt()
    if is_code and arguments and isinstance(arguments[-1], Slice):
        _print_code(m, arguments[-1])
        return
    if not macro.is_programming:
        for number, argument in enumerate(arguments, 1):
            if isinstance(argument, Slice) and f"#{number}" not in macro.body:
                m.note_dead(*argument)
    if not macro.is_programming or m.muted:
        expand(m, macro.body, arguments, m.voice, depth)
        return
    given = printed_arguments(macro, arguments)
    frame = m.ahead()
    start = frame.position
    if macro.looks_ahead:
        m.flag("*")
    if macro.looks_ahead or not macro.parameters:
        given += adjacent_arguments(m)
    _doubt_before_arguments(m)
    rest = Slice(frame.tape, start, frame.position) if macro.looks_ahead else None
    m.placeholder(CITATION if arguments and _CITES.search(name) else UNKNOWN, name)
    if purposes.is_note(name):
        return
    call = m.start, m.end
    read_doubtful(m, given, is_quoted=purposes.prints_quotation(name, macro))
    if m.macros.matters(name):
        m.start, m.end = call
        expand(m, macro.body, arguments, Voice.MUTED, depth, spills=False, rest=rest)


def printed_arguments(macro: Macro, arguments: list[Slice | str]) -> list[Slice]:
    return [
        argument
        for index, argument in enumerate(arguments)
        if isinstance(argument, Slice) and not purposes.is_key(macro, index)
    ]


def call_unknown(m: Machine, name: str) -> None:
    if m.match(syntax.ASSIGNMENT, adjacent=True):
        return
    if printed := symbols.symbol(name):
        m.symbol(printed, m.typed_here)
        m.swallow_space()
        return
    m.flag("*")
    end_of_name = m.end
    arguments = adjacent_arguments(m)
    calls.note_call(m, name, arguments)
    if m.end == end_of_name:
        m.doubt()
    _doubt_before_arguments(m)
    lower = name.lower()
    if not arguments:
        settle_space_after_name(m)
    elif not m.muted and purposes.prints_code(name, None):
        _print_code(m, arguments[-1])
        return
    elif ("index" in lower or purposes.is_note(name)) and not m.muted:
        m.placeholder(UNKNOWN, name)
        return
    elif lower.endswith("label") and not looks_like_prose(arguments[-1].text):
        m.fact(LabelFact(key_text(m, arguments[-1].text), "guessed"), at=arguments[-1].span)
        return
    character = CITATION if _CITES.search(name) else REFERENCE if lower.endswith("ref") else UNKNOWN
    m.placeholder(character if arguments else UNKNOWN, name)
    may_define = character == UNKNOWN and "ref" not in lower
    read_doubtful(m, arguments, may_define=may_define, is_quoted=purposes.prints_quotation(name, None))


def _doubt_before_arguments(m: Machine) -> None:
    if not m.muted and m.peek() in ("{", "[", "|", "_", "^", "!", "+", "<"):
        m.doubt()


def _print_code(m: Machine, code: Slice) -> None:
    m.placeholder(CODE, code.text[:_KEY_SAMPLE])
    m.push_muted(code)


def settle_space_after_name(m: Machine) -> None:
    """TeX swallows the space after a name. Before a word we keep it: two words run together help no rule."""
    following = m.peek()
    if following and (is_wide(following) or following in ".,;:!?)'-"):
        m.swallow_space()


def adjacent_arguments(m: Machine) -> list[Slice]:
    arguments = []
    while (opening := m.peek(adjacent=True)) in ("[", "{"):
        argument = m.bracketed() if opening == "[" else m.mandatory()
        if argument is None:
            break
        arguments.append(argument)
    return [argument for argument in arguments if argument.end > argument.start]


def read_doubtful(
    m: Machine,
    arguments: list[Slice],
    kind: BlockKind = "note",
    *,
    may_define: bool = True,
    is_quoted: bool = False,
) -> None:
    """Reads arguments of unknown use: as prose of their own if they look like it, else for facts."""
    voice = m.voice
    for argument in reversed(arguments):
        sample = argument.tape.text[argument.start : min(argument.end, argument.start + _KEY_SAMPLE)]
        if looks_like_prose(sample):
            flow = Flow(kind, within=frozenset({"quote"} if is_quoted else ()))
            m.push_apart(argument, flow, voice, is_sure=False)
        else:
            if voice is not Voice.MUTED and ("\\begin" in sample or "\\end" in sample):
                _note_edges(m, argument)
            if may_define:
                note_names(m, argument.part(0, len(sample)))
            note_label_option(m, argument.part(0, len(sample)))
            m.push_muted(argument)


def _note_edges(m: Machine, argument: Slice) -> None:
    """Half an environment in an argument may be run or not."""
    if argument.tape.call is None:
        m.nesting.skim(argument.tape.text, argument.start, argument.end, True)


def note_names(m: Machine, argument: Slice) -> None:
    for match in _NAME_GIVEN.finditer(argument.text):
        m.fact(ArgumentFact(match[1]), at=argument.part(*match.span(1)).span)


def looks_like_prose(text: str) -> bool:
    if ("|" in text or "!" in text) and _INDEX_ENTRY.search(text[-200:]):
        return False
    text = _MARKUP.sub(" ", syntax.without_comments(text))
    if _KEY_VALUE.match(text):
        return False
    words = _PLAIN_WORD.findall(text)
    is_wordy = len(words) >= 2 and sum(map(len, words)) >= 0.6 * len("".join(text.split()))
    return is_wordy or count_japanese(text) >= 4


def note_label_option(m: Machine, options: Slice) -> None:
    if match := _LABEL_OPTION.search(options.text):
        m.fact(LabelFact(match[1]), at=options.part(*match.span(1)).span)


def read_parameters(m: Machine, macro: Macro) -> list[Slice | str]:
    arguments = []
    for parameter in macro.parameters:
        argument = _read_parameter(m, parameter)
        if argument is None and parameter.kind == "m" and "#" not in macro.body:
            # Authors hide a dollar sign in this way, to set their editor's colours right.
            argument = m.flag("$", adjacent=False)
        if argument is None and parameter.kind in "mu" and m.voice is Voice.MUTED:
            argument = MISSING
        if parameter.kind != "l":
            arguments.append(argument or parameter.default)
    return arguments


def _read_parameter(m: Machine, parameter: Parameter) -> Slice | str | None:
    match parameter.kind:
        case "o":
            return m.bracketed(*parameter.delimiter)
        case "t":
            return "*" if m.flag(parameter.delimiter) else None
        case "u":
            return m.until(parameter.delimiter)
        case "l":
            m.match(LazyPattern(re.escape(parameter.delimiter)))
            return None
        case "v":
            verbatim = m.verbatim()
            return verbatim and "\\texttt{}"
        case "g" if m.peek() != "{":
            return None
    return m.mandatory()


def expand(
    m: Machine,
    body: str,
    arguments: list[Slice | str],
    voice: Voice,
    depth: int,
    *,
    spills: bool = True,
    rest: Slice | None = None,
) -> None:
    parts: list[str | Slice] = []
    done = 0
    for match in _PARAMETER.finditer(body):
        if match[2]:
            index = int(match[2]) - 1 if match[2] != "#" else len(arguments)
            parts += body[done : match.start()], arguments[index] if index < len(arguments) else "#"
            done = match.end()
    parts += body[done:], rest or ""
    size = sum(len(part) if isinstance(part, str) else part.end - part.start for part in parts)
    is_muted = voice is Voice.MUTED or m.muted
    m.expansion_budgets[is_muted] -= size + 20
    if depth >= MAX_MACRO_DEPTH or m.expansion_budgets[is_muted] < 0:
        if not is_muted:
            m.fact(ExpansionLimitFact())
        m.placeholder(UNKNOWN)
        m.doubt()
        return
    uses = Counter(part for part in parts if isinstance(part, Slice))
    tape = splice(parts, (m.start, m.end), depth + 1, {part for part, count in uses.items() if count > 1})
    m.frames.append(Frame(tape, 0, len(tape.text), voice, spills, m.frames[-1].uncertain))


def key_text(m: Machine, text: str) -> str:
    """A label, key or file name with its macros expanded; `*` stands for each one that cannot be."""

    def printed(match: re.Match[str]) -> str:
        meaning = m.macros.meaning(match[1]) if match[1] else None
        if isinstance(meaning, Macro) and not meaning.parameters and not meaning.is_programming:
            return meaning.body
        return match[2] or ("" if match[1] in ("string", "detokenize", "protect", "relax") else "*")

    text = syntax.without_comments(text)
    for _ in range(MAX_MACRO_DEPTH):
        if not ("\\" in text or "#" in text) or len(text) > _KEY_SAMPLE:
            break
        text = _NAME_IN_KEY.sub(printed, text)
    if "{" in text:
        text = re.sub(r"\*(?:\{[^{}]*\})+", "*", text).replace("{", "").replace("}", "")
    return " ".join(text.split())
