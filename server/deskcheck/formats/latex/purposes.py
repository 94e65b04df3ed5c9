"""What an environment or a macro is for, as far as its name and its definition tell."""

from deskcheck.formats.latex.macros import Macro, Meaning
from deskcheck.language.patterns import LazyPattern

_QUOTING_NAME = LazyPattern(r"(?i)quot(?:e|ation|ing)|epigra|^(?:my)?verse|poem|poetry|excerpt|dictum")
_CODE_NAME = LazyPattern(
    r"(?i)l?ct|tt|ttfamily|(?:my|inline|src|source)?(?:code|cmd|command|shell|terminal|console)(?:line|inline|font)?\d?"
)
# The R Journal, the Journal of Statistical Software and R's manuals set code and the names of packages so.
_R_MARKUP = LazyPattern(r"samp|kbd|(?:CRAN|BIO|c)?pkg|Rfunction|Rcode|Robject|Rpackage|Rclass|fct")
# Statements, exercises, boxes and the parts of a paper hold the author's own running text.
_PROSE_NAME = LazyPattern(
    r"(?i)theo|thm|lem|prop|^cor|def|rem|rmk|proof|^pf|claim|conj|assum|hypoth|observ|fact|axiom|notation|exa?m"
    r"|exer|prob|question|solution|answer|note|hint|tip|warn|summary|ack|frame|box|shade|wid[et]|latexonly|column|cols|spac"
    r"|section|method|result|discussion|intro|conclu|append|statement|contrib|availab|funding|matter|letter"
    r"|center|flush|justify|^(?:large|normalsize|tiny|article|paper|landscape|bibunit|refsegment|slide|u?CJK)"
)
_GROUP = LazyPattern(r"\{[^{}]*\}")
_TYPEWRITER = LazyPattern(r"\\(?:tt|ttfamily|verbatim@font|@verbatim|alltt)(?![a-zA-Z@])")
_OTHER_FONT = LazyPattern(r"\\(?:sf|sffamily|textsf|fontfamily|fontspec)(?![a-zA-Z])")
_MARGINS = LazyPattern(r"\\rightmargin|\\rightskip|\\narrower|\\begin\s*\{(?:adjustwidth|addmargin)")
_OWN_LINES = LazyPattern(r"\\(?:obeylines|obeyspaces|catcode|@makeother|dospecials|setbox|lrbox)")
_READS_VERBATIM = LazyPattern(
    r"\\(?:verbatim[@_]start|VerbatimEnvironment|VerbatimOut|FV@Scan|(?:tcb)?verbatimwrite|lst@BeginWriteFile)"
)
_NUMBERED = LazyPattern(r"stepcounter|\\caption|\\@float")
_CODE_ARGUMENT = LazyPattern(r"\\(?:tt|ttfamily|texttt|lstinline|detokenize)(?![a-zA-Z])[^#}]{0,30}#")
_QUOTED_ARGUMENT = LazyPattern(r"\\begin\s*\{(?:quote|quotation|verse)\}|\\epigraph")
_NOTE_NAME = LazyPattern(
    r"(?i)explain|\w*(?:todo|fixme)\w*|fx(?:note|warning|error|fatal)|pdf\w*comment|(?:author|referee|reviewer)comment"
)
_KEY_ARGUMENT = LazyPattern(
    r"\\(?:label|[a-zA-Z]*(?<!h)ref|cite[a-z]*|includegraphics(?:\[[^\]]*\])?)\*?\s*\{[^{}]*\}"
)
_MOST_NESTED = 6


def refined_role(name: str, meaning: Meaning, role: str) -> str:
    """An environment's role, where what it opens says less than its fonts, its margins or its name."""
    if role not in ("text", "list", "quote", "unknown"):
        return role
    if not isinstance(meaning, Macro):
        if role == "unknown" and _CODE_NAME.fullmatch(name):
            return "verbatim"
        return "quote" if role == "unknown" and _QUOTING_NAME.search(name) else role
    body = meaning.body
    if _READS_VERBATIM.search(body):
        return "verbatim"
    if _TYPEWRITER.search(_outside_groups(body)) or (_CODE_NAME.fullmatch(name) and _OTHER_FONT.search(body)):
        return "opaque"
    is_indented = _MARGINS.search(body) and not (_PROSE_NAME.search(name) or _NUMBERED.search(body))
    # A list with margins is a quotation only if it brings its one item along.
    if _QUOTING_NAME.search(name) or (is_indented and (role != "list" or "\\item" in body)):
        return "quote"
    return "unknown" if role == "text" and _OWN_LINES.search(body) else role


def holds_prose(name: str) -> bool:
    return _PROSE_NAME.search(name) is not None


def is_r_markup(name: str) -> bool:
    return _R_MARKUP.fullmatch(name) is not None


def prints_code(name: str, macro: Macro | None) -> bool:
    """Of a command that is unknown, or whose expansion would not show it."""
    if macro is None:
        return bool(_CODE_NAME.fullmatch(name)) or is_r_markup(name)
    if len(macro.parameters) != 1:
        return False
    if macro.is_programming:
        return _CODE_ARGUMENT.search(macro.body) is not None
    return bool(_CODE_NAME.fullmatch(name) and _OTHER_FONT.search(macro.body))


def prints_quotation(name: str, macro: Macro | None) -> bool:
    return bool(_QUOTING_NAME.search(name) or (macro and _QUOTED_ARGUMENT.search(macro.body)))


def is_note(name: str) -> bool:
    """Of a command that is unknown, or whose expansion would not show it: a remark to a co-author or a referee."""
    return _NOTE_NAME.fullmatch(name) is not None


def is_key(macro: Macro, index: int) -> bool:
    """Whether an argument serves only to name a label, an entry or an image."""
    code, parameter = macro.body + macro.closing, f"#{index + 1}"
    return parameter in code and parameter not in _KEY_ARGUMENT.sub("", code)


def _outside_groups(code: str) -> str:
    for _ in range(_MOST_NESTED):
        code = _GROUP.sub(" ", code)
    return code
