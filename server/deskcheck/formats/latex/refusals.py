"""Notes what TeX refuses in text, as far as one passage shows it. Rules weigh that against the whole manuscript."""

from deskcheck.formats.latex import syntax
from deskcheck.formats.latex.machine import Call, Machine
from deskcheck.formats.latex.macros import Macro
from deskcheck.formats.latex.math_names import needs_math
from deskcheck.formats.latex.signatures import Signature
from deskcheck.formats.latex.state import Phase
from deskcheck.formats.latex.tape import Slice
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import CharacterFact, Refusal, RefusalFact, UseFact, tex_kernel

# Two carets spell a character by its code. Latin letters are known to any recent LaTeX.
_SIGN = LazyPattern(r"\^\^..?|([_^#&])|([^\x00-\u017f])")
_IN_CODE = LazyPattern(rf"{syntax.CONTROL.pattern}|[$%]")
_PRINTS_A_SIGN = LazyPattern(r"text[a-z]+|l?dots|[_#&%${} ,-]")
_MOST_CHARACTERS = 3
_PREAMBLE_ONLY = frozenset(
    {"usepackage", "RequirePackage", "documentclass", "includeonly", "DeclareMathOperator"}
)
_SHORT = frozenset(
    {"textbf", "textit", "texttt", "textsc", "textsl", "textsf", "textrm", "emph", "section", "subsection"}
)
_NAMING_ROLES = ("link", "ref", "hyperref", "cite", "label", "image", "listing", "placeholder")
_BARE_NUMBER = LazyPattern(r"\s*-?(?:\d+\.?\d*|\.\d+)\s*")
# Where the argument that is a length stands.
_LENGTHS = {"vspace": 1, "hspace": 1, "setlength": 1, "addtolength": 1, "parbox": 3}
# What leaves TeX between paragraphs.
_ENDS_PARAGRAPH = LazyPattern(
    rf"(?:{syntax.BLANK_LINE.pattern}|\\(?:par|maketitle|newpage|clearpage)|\\begin\{{center\}}"
    r"|\\end\{(?:itemize|enumerate|description|center|quote|quotation)\}"
    r"|\\(?:sub){0,2}section\*?\{[^{}]*+\}(?:\s*+\\label\{[^{}]*+\})?)\s*+\Z"
)
_TOUCHING_NAME = LazyPattern(r"\\[a-zA-Z@]++\*? ?\Z")
_TAIL = 200
# Pandoc, knitr, Jinja and their kin replace such lines before TeX sees them.
_OF_TEMPLATES = ("$", "<", "((", "@", "#", "[")
_PRINTED = LazyPattern(r"[^\s\ufeff][^\r\n]*?(?=\s*+(?:[\r\n]|\Z))")


def refuse(m: Machine, kind: Refusal, subject: str, at: Slice | None = None) -> None:
    """At a stretch of the input, or else at the command just read."""
    m.fact(RefusalFact(kind, subject, is_typed=_is_typed(m, at)), at=at.span if at else None)


def _is_typed(m: Machine, at: Slice | None) -> bool:
    return at.tape.typed_span(at.start, at.end) is not None if at else m.typed_here


def check_text(m: Machine, text: Slice) -> None:
    """A stretch without commands."""
    for match in _SIGN.finditer(text.tape.text, text.start, text.end):
        if not m.is_sure:
            return
        at = Slice(text.tape, *match.span())
        if match[2]:
            note_character(m, at)
        elif match[1] and (match[1] != "#" or text.tape.typed_span(*match.span())):
            refuse(m, "sign", match[1], at)


def note_character(m: Machine, at: Slice, *, is_in_formula: bool = False) -> None:
    if _is_typed(m, at) and m.characters_noted < _MOST_CHARACTERS and at.text not in tex_kernel("characters"):
        m.characters_noted += 1
        m.fact(CharacterFact(at.text, is_in_formula=is_in_formula), at=at.span)


def check_unread_text(m: Machine, text: Slice) -> None:
    """Text that is no prose, such as that of \\texttt, up to the first command that may change how it is read."""
    done = text.start
    for match in _IN_CODE.finditer(text.tape.text, text.start, text.end):
        check_text(m, Slice(text.tape, done, match.start()))
        if not (match[1] and _PRINTS_A_SIGN.fullmatch(match[1])):
            if match[1] and m.is_sure and needs_math(match[1]) and m.macros.meaning(match[1]) is None:
                refuse(m, "math-command", match[1], Slice(text.tape, *match.span()))
            return
        done = match.end()
    check_text(m, Slice(text.tape, done, text.end))


def check_tab(m: Machine, at: Slice) -> None:
    if not m.is_sure:
        return
    table = m.innermost_table
    if table is None:
        refuse(m, "sign", "&", at)
    elif m.in_table and not m.is_boxed and m.out.column + 1 == table.columns:
        refuse(m, "extra-tab", str(table.columns), at)


def _is_argument(m: Machine, start: int) -> bool:
    """As the heading's name is in titlesec's `\\titleformat\\section{…}`."""
    return bool(_TOUCHING_NAME.before(m.frames[0].tape.text, start))


def check_preamble_text(m: Machine, text: Slice) -> None:
    """Text is surely printed only where no command can be waiting for it."""
    if m.is_at_top and text.start == m.settled_until:
        printed = _PRINTED.search(text.tape.text, text.start, text.end)
        if printed is None:
            m.settled_until = text.end
        elif not printed[0].startswith(_OF_TEMPLATES):
            refuse(m, "text-in-preamble", "", Slice(text.tape, *printed.span()))


def check_preamble_name(m: Machine, name: str) -> None:
    is_run = m.is_at_top and m.start == m.settled_until and m.peek(adjacent=True) not in ("_", ":")
    if is_run and not isinstance(m.macros.meaning(name), Macro):
        note_use(m, name)


def note_use(m: Machine, name: str, at: Slice | None = None, *, is_environment: bool = False) -> None:
    # Plain TeX's \pmatrix and \cases are no environments.
    is_kernels = name in tex_kernel("names") and not (
        is_environment and name in ("matrix", "pmatrix", "cases")
    )
    if not is_kernels and name not in m.used and name.isascii() and name[:1].isalpha():
        m.used.add(name)
        use = UseFact(name, "environment" if is_environment else "" if _is_typed(m, at) else "expanded")
        m.fact(use, at=at.span if at else None)


def check_name(m: Machine, name: str, meaning: Signature | None) -> None:
    """A command that is not the author's, before its arguments are read."""
    if not m.is_sure:
        return
    if meaning is None and needs_math(name):
        refuse(m, "math-command", name)
    elif meaning is None or meaning.role not in ("if", "set-switch"):
        note_use(m, name)


def _has_braces(call: Call) -> bool:
    """Without them, a heading's command is only named, as in another command's optional argument."""
    return any(each.tape.text.endswith("{", 0, each.start) for each in call.of("mt"))


def check_call(m: Machine, call: Call, name_span: tuple[int, int]) -> None:
    """A well-known command, with its arguments."""
    name, role = call.name, call.signature.role
    is_in_preamble = m.context.phase is Phase.PREAMBLE and m.is_at_top
    if (
        is_in_preamble
        and (name == "maketitle" or (role == "heading" and _has_braces(call)))
        and not _is_argument(m, name_span[0])
    ):
        refuse(m, "text-in-preamble", name)
    if not m.is_sure:
        return
    has_more_arguments = role in _NAMING_ROLES and m.peek(adjacent=True) == "{"
    # Xy-pic's options stand between the name and the diagram. A command that seems to take a row's end was redefined.
    if has_more_arguments or any(each.text in ("@", "\\\\") for each in call.of("mt")):
        m.doubt()
    roles = [each.role for each in m.context.environments]
    if name in _PREAMBLE_ONLY and m.context.phase is Phase.BODY:
        refuse(m, "preamble-only", name)
    elif name == "item" and "list" not in roles:
        m.fact(RefusalFact("lonely-item", name), at=name_span)
    elif name == "caption" and "float" not in roles and "table" not in roles:
        m.fact(RefusalFact("lonely-caption", name), at=name_span)
    elif name in ("\\", "newline") and "table" not in roles and _is_between_paragraphs(m, name_span[0]):
        refuse(m, "no-line", name)
    elif name in _SHORT and (text := call.arguments[-1]) and _has_blank_line(text):
        m.fact(RefusalFact("paragraph-in-argument", name), at=name_span)
    elif name in _LENGTHS and (length := call.arguments[_LENGTHS[name]]):
        is_braced = length.tape.text[length.start - 1] == "{"
        if is_braced and _BARE_NUMBER.fullmatch(length.text):
            refuse(m, "no-unit", length.text.strip(), length)


def _has_blank_line(text: Slice) -> bool:
    is_closed = text.tape.text.startswith("}", text.end)
    return is_closed and syntax.BLANK_LINE.search(text.tape.text, text.start, text.end) is not None


def _is_between_paragraphs(m: Machine, offset: int) -> bool:
    if len(m.frames) > 1 or m.out.has_text:
        return False
    source = m.frames[0].tape.text
    if offset < _TAIL and not source[:offset].strip():
        return not m.context.follows_include
    ending = _ENDS_PARAGRAPH.search(source, max(offset - _TAIL, 0), offset)
    return ending is not None and "%" not in source[source.rfind("\n", 0, ending.start() + 2) + 1 : offset]


_CHANGES_READING = LazyPattern(
    r"[$&]|\\[\[(]|\\(?:begin|bgroup|halign|csname|obey|afterassignment|expandafter|endinput)"
    r"|catcode|makeother|verb|Verb|lstinline|url|sanitize|dospecials|string|detokenize|gobble"
)
_MOST_WRAPPED = 4


def may_change_reading(m: Machine, macro: Macro, depth: int = 0) -> bool:
    """Whether the text after a macro that is not expanded may be a formula, a table, code or an argument."""
    if depth > _MOST_WRAPPED or _CHANGES_READING.search(macro.body):
        return True
    inner = [each for each in map(m.macros.meaning, sorted(macro.names)) if isinstance(each, Macro)]
    return any(each.parameters or may_change_reading(m, each, depth + 1) for each in inner[:_TAIL])
