"""What each role in `signatures.toml` does."""

from collections.abc import Callable
from typing import cast

from deskcheck.formats.latex import (
    calls,
    conditionals,
    definitions,
    environments,
    expansion,
    formulas,
    glosses,
    languages,
    programs,
    references,
    refusals,
    symbols,
    syntax,
    toggles,
)
from deskcheck.formats.latex.cursor import Voice
from deskcheck.formats.latex.machine import Call, Machine
from deskcheck.formats.latex.macros import Macro
from deskcheck.formats.latex.math_refusals import check_formula
from deskcheck.formats.latex.output import Flow
from deskcheck.formats.latex.signatures import Signature
from deskcheck.formats.latex.state import Phase, Want
from deskcheck.formats.latex.tape import Slice
from deskcheck.language.patterns import LazyPattern
from deskcheck.language.placeholders import PLACEHOLDER_KINDS
from deskcheck.model import CODE, UNKNOWN, BlockKind, CommandFact, RowFact, Surrounding
from deskcheck.model.passages import Origin

_PLACEHOLDERS = {kind: character for character, kind in PLACEHOLDER_KINDS.items()}
_MAX_VALUE = 2000
_COLUMN_COUNT = LazyPattern(r" *[1-9][0-9]? *")
_FONT_EDGE = LazyPattern(
    rf"(?P<end>\\(?:begin|end|endgroup|egroup|item|rm|rmfamily|sf|sffamily|normalfont)(?![a-zA-Z]))"
    rf"|\\.|{syntax.COMMENT}|[{{}}&]"
)
_MORE_OPTIONS = LazyPattern(
    r"(?:\[(?:[^\[\]{}%]|\{[^{}%]{0,200}+\}){0,200}+\][ \t]*+){1,8}+(?=\r?\n?[ \t]*+\{)"
)
_EMPTY_LINE = LazyPattern(r"(?:[\s~]|\\[ ,;]|\\q?quad|\\(?:hspace\*?|h?phantom)\{[^{}]*+\})++")
# Less than a thin space.
_KERN = LazyPattern(
    r"\s*(?:-.*|(?:[01]?\.\d+|[01])\s*pt|0?\.[0-4]\d*\s*mm|0?\.0\d*\s*(?:em|ex|zw|cm)|0\s*[a-z]{2})\s*"
)


def run_command(m: Machine, name: str) -> None:
    meaning = m.macros.meaning(name)
    if isinstance(meaning, Macro):
        expansion.call_macro(m, name, meaning)
        return
    refusals.check_name(m, name, meaning)
    name_span = m.start, m.end
    if meaning is None and syntax.may_be_conditional(name) and m.peek() != "{":
        meaning = Signature("if")
    if meaning is None and name.startswith("text") and languages.is_language(name[4:]):
        meaning = Signature("foreign", "ot", name[4:])
    if meaning is None:
        is_definition = syntax.may_define(name) and definitions.read_unknown_definition(m)
        may_label = name.lower().endswith("label") and m.context.phase is not Phase.PACKAGE
        if not is_definition and (not m.muted or may_label):
            expansion.call_unknown(m, name)
        return
    call = Call(name, meaning, _arguments(m, meaning))
    if meaning.recorded and meaning.role != "register":
        m.fact(CommandFact(name, *(argument.text if argument else "" for argument in call.arguments)))
    if name in calls.SETTING_APART:
        calls.note_call(m, name, call.arguments)
    refusals.check_call(m, call, name_span)
    is_at_top = m.is_at_top
    _ROLES[meaning.role](m, call)
    if is_at_top and (meaning.role in ("package", "apart") or meaning.value == "command"):
        m.settled_until = m.frames[0].position


def _arguments(m: Machine, signature: Signature) -> list[Slice | None]:
    """A class may give a command more options than we know of, as in tufte's \\footnote[][-2cm]{...}."""
    letters = signature.arguments
    required = letters.lstrip("saoOpq")
    if not required.startswith(("m", "t", "k", "u")) or signature.role in ("lookahead", "define"):
        return m.arguments(letters)
    options = m.arguments(letters[: -len(required)])
    m.match(_MORE_OPTIONS)
    return options + m.arguments(required)


def start_cell(m: Machine, column: int) -> None:
    m.end_switches()
    m.out.end_block()
    m.out.column = column


def _text(m: Machine, call: Call) -> None:
    if not any(call.arguments) and call.name[-1:].isalpha() and call.name != "xspace":
        m.swallow_space()
    for skipped in call.of("mo"):
        m.note_comments(*skipped)
    for text in reversed(call.of("tO")):
        m.push(text)
    if call.name == "multicolumn" and (span := call.first("m")) and _COLUMN_COUNT.fullmatch(span.text):
        # The cell itself belongs to its first column.
        _ = m.out.builder
        m.out.column += int(span.text) - 1


def _ignore(m: Machine, call: Call) -> None:
    m.flag("*")
    expansion.adjacent_arguments(m)
    if call.signature.value:
        m.placeholder(UNKNOWN, call.name)


def _register(m: Machine, call: Call) -> None:
    if call.signature.value == "arithmetic":
        if operands := m.match(syntax.OPERANDS):
            m.fact(CommandFact(call.name, operands["register"], operands["amount"].strip()))
    elif assignment := m.match(syntax.ASSIGNMENT, adjacent=True):
        m.fact(CommandFact(call.name, assignment[0].strip("= ")))


def _style(m: Machine, call: Call) -> None:
    text = call.first("t")
    if text and call.signature.value == "underline" and _EMPTY_LINE.fullmatch(text.text):
        m.placeholder(UNKNOWN, call.name)
    elif text:
        m.push_styled(text, call.signature.value)


def _blank(m: Machine, call: Call) -> None:
    """A line may stand for a word to fill in. A strut has no width."""
    width = call.first("m")
    if not (width and _KERN.fullmatch(width.text)):
        m.placeholder(UNKNOWN, call.name)


def _switch(m: Machine, call: Call) -> None:
    m.swallow_space()
    kind = call.signature.value
    if kind == "code":
        _typewriter_group(m)
    elif kind:
        m.switch_style(kind)
    else:
        m.end_switches()


def _typewriter_group(m: Machine) -> None:
    """{\\tt ...} is code, like \\texttt."""
    frame, m.has_searched = m.frames[-1], True
    text, start = frame.tape.text, frame.position
    opening = text.rfind("{", max(start - 60, 0), start)
    if opening < 0 or "}" in text[opening:start]:
        _typewriter_stretch(m)
        return
    end = syntax.closing_brace(text, opening, frame.tape.braces)
    if end is not None and end <= frame.end:
        m.advance(frame, end)
        refusals.check_unread_text(m, Slice(frame.tape, start, end))
        _print_opaque(m, CODE, Slice(frame.tape, start, end))
    elif frame.is_source and frame.end == len(text):
        m.wants.append(Want("brace", opening + 1))


def _typewriter_stretch(m: Machine) -> None:
    """The font holds up to the end of its group, its cell or its environment, or up to another font."""
    frame = m.ahead()
    start, depth = frame.position, 0
    for sign in _FONT_EDGE.finditer(frame.tape.text, start, frame.end):
        ends = sign["end"] or sign[0] == "}" or (m.in_table and sign[0] in ("&", "\\\\"))
        if ends and not depth:
            if frame.tape.text[start : sign.start()].strip():
                m.advance(frame, sign.start())
                _print_opaque(m, CODE, Slice(frame.tape, start, sign.start()))
            return
        depth += (sign[0] == "{") - (sign[0] == "}")


def _group(m: Machine, call: Call) -> None:
    m.nest_speech(1 if call.signature.value == "open" else -1)
    m.swallow_space()


def _quoted(m: Machine, call: Call) -> None:
    start, end = m.start, m.end

    def open_quotation() -> None:
        m.out.builder.generated("“", start, start + 1)
        if language := call.first("k"):
            languages.switch(m, language.text)

    if text := call.first("t"):
        m.push(text, before=open_quotation, after=lambda: m.out.builder.generated("”", end - 1, end))


def _space(m: Machine, call: Call) -> None:
    if (width := call.first("m")) and _KERN.fullmatch(width.text):
        return
    m.out.builder.space(m.start, m.end, call.signature.value, Origin.OPAQUE)


def _newline(m: Machine, call: Call) -> None:
    if m.in_table and (call.signature.value or not m.is_boxed):
        start_cell(m, 0)
        m.fact(RowFact(), at=(m.end, m.end))
    else:
        m.out.builder.space(m.start, m.end, "break")


def _paragraph(m: Machine, call: Call) -> None:
    m.end_block()
    for text in call.of("tO"):
        m.push(text, after=m.end_block)


def _name(m: Machine, call: Call) -> None:
    m.symbol(call.signature.value, m.typed_here and len(call.signature.value) == 1)
    expansion.settle_space_after_name(m)


def _symbol(m: Machine, call: Call) -> None:
    m.symbol(call.signature.value, m.typed_here)
    if call.name[-1].isalpha():
        m.swallow_space()


def _accent(m: Machine, call: Call) -> None:
    letter = call.first("m")
    if letter and letter.end - letter.start > 2 and "\\" not in letter.text[:2]:
        # No accent spans a word: a package out of sight has given the name another meaning.
        m.placeholder(UNKNOWN, call.name)
        return
    m.symbol(symbols.accented(call.name, letter.text if letter else ""), m.typed_here)
    if letter and letter.text in ("\\i", "\\j") and letter.end == m.frames[-1].position:
        m.swallow_space()


def _placeholder(m: Machine, call: Call) -> None:
    character = _PLACEHOLDERS[call.signature.value]
    if verbatim := call.first("v"):
        m.placeholder(character, verbatim.text)
    elif arguments := call.of("m;"):
        if call.name == "ensuremath" and m.is_sure:
            check_formula(m, arguments, "math")
        elif call.name == "texttt":
            refusals.check_unread_text(m, arguments[0])
        _print_opaque(m, character, arguments[0])
    else:
        m.placeholder(character, call.name)


def _print_opaque(m: Machine, character: str, content: Slice) -> None:
    m.placeholder(character, content.tape.text[content.start : min(content.end, content.start + _MAX_VALUE)])
    m.push_muted(content)


def _display(m: Machine, call: Call) -> None:
    closer = call.signature.value
    formulas.read_delimited(m, "\\[" if closer == "\\]" else "\\(", closer)


def _heading(m: Machine, call: Call) -> None:
    if m.muted:
        return
    m.out.end_block()
    if title := call.first("t"):
        m.push_apart(title, Flow("heading", int(call.signature.value)))


def _apart(m: Machine, call: Call) -> None:
    kind = call.signature.value
    text = call.first("t")
    if text is None or text.tape.text[text.start - 1] != "{":
        return
    if kind == "footnote":
        _footnote_mark(m, call)
    elif kind != "note":
        m.end_block()
    is_surrounding = kind in ("abstract", "quote")
    flow = (
        Flow(None, within=frozenset({cast(Surrounding, kind)}))
        if is_surrounding
        else Flow(cast(BlockKind, kind))
    )
    # Each class has its own way with the authors and their addresses.
    is_sure = kind != "metadata" and (m.is_sure or m.is_at_top)
    m.push_apart(text, flow, Voice.LOUD, is_sure=is_sure or (call.name == "author" and "&" not in text.text))


def _footnote_mark(m: Machine, call: Call) -> None:
    if not m.muted and m.out.has_text:
        m.out.builder.inline("footnote", m.out.builder.length)


def _subfloat(m: Machine, call: Call) -> None:
    m.out.end_block()
    if content := call.first("t"):
        m.push(content, after=m.end_block)
    for caption in call.of("oO"):
        m.push_apart(caption, Flow("caption"))


def _item(m: Machine, call: Call) -> None:
    m.out.end_block()
    m.out.flows[-1].starts_item = True
    if label := call.first("O"):
        m.push_apart(label, Flow("label"))


def _appendix(m: Machine, call: Call) -> None:
    if not m.muted:
        m.out.end_block()
        m.context = m.context._replace(appendix=True)
        m.set_environments(m.context.environments)


_ROLES: dict[str, Callable[[Machine, Call], None]] = {
    "text": _text,
    "ignore": _ignore,
    "register": _register,
    "style": _style,
    "blank": _blank,
    "switch": _switch,
    "quoted": _quoted,
    "space": _space,
    "newline": _newline,
    "paragraph": _paragraph,
    "name": _name,
    "symbol": _symbol,
    "accent": _accent,
    "placeholder": _placeholder,
    "display": _display,
    "heading": _heading,
    "apart": _apart,
    "subfloat": _subfloat,
    "footnotemark": _footnote_mark,
    "item": _item,
    "appendix": _appendix,
    "label": references.read_label,
    "ref": references.read_reference,
    "hyperref": references.read_hyperref,
    "cite": references.read_citation,
    "bibitem": references.read_bibitem,
    "bibliography": references.read_bibliography,
    "bibstyle": references.read_bibliography_style,
    "link": references.read_link,
    "image": references.read_image,
    "listing": references.read_listing,
    "include": references.read_include,
    "package": references.read_package,
    "endinput": references.end_input,
    "begin": environments.begin_environment,
    "end": environments.end_environment,
    "if": conditionals.open_conditional,
    "unless": conditionals.open_negated,
    "else": conditionals.turn_conditional,
    "fi": conditionals.close_conditional,
    "set-switch": conditionals.set_switch,
    "branches": conditionals.read_branches,
    "choice": conditionals.read_choice,
    "language": languages.read_command,
    "foreign": languages.read_foreign,
    "group": _group,
    "gloss": glosses.read_gloss,
    "example": glosses.read_example,
    "toggle": toggles.set_toggle,
    "lookahead": programs.look_ahead,
    "loop": programs.read_loop,
    "path": programs.read_path,
    "drawing": programs.read_drawing,
    "define": definitions.read_definition,
}
