"""What the R code of a Sweave or knitr file means for the LaTeX around it."""

from collections import Counter
from collections.abc import Iterator

from deskcheck.formats.latex import chunks, commands, references
from deskcheck.formats.latex.machine import Call, Machine
from deskcheck.formats.latex.signatures import Signature
from deskcheck.formats.latex.state import Scan
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import CODE, Fact, LabelFact, Mark, VerbatimFact
from deskcheck.records import replace

# Options stand in the header, or in comments of their own at the start of the code.
_OPTIONS = LazyPattern(r"<<([^\r\n]*?)>>=[^\r\n]*+((?:\s*+#\|[^\r\n]*+)*+)")
_NAME = LazyPattern(
    r"""(?:\blabel\s*[=:]|^<<)\s*+["']?([^\s,"'=>][^,"'=>\r\n]*?)["']?\s*(?:,|>>=|[\r\n]|\Z)"""
)
_NAMES_ONLY = LazyPattern(r"""(?:c\()?(?:\s*+(?:"[^"]*+"|'[^']*+')\s*+,?)++\)?|[\w./-]+\.(?:[RrSs]nw|tex)""")
_FILE = LazyPattern(r"""[^\s"'(),][^"'(),]*+(?!\()""")
_NOT_RUN = LazyPattern(r"\beval\s*[=:]\s*+(?P<never>F\b|(?i:false))?(?P<always>T\b|(?i:true))?")
_CAPTION = LazyPattern(r"\bfig[.-]cap\s*[=:]")
_PREFIX = LazyPattern(r"""\bfig[.-]lp\s*[=:]\s*["']([^"']*+)""")
_GIVEN_LABEL = LazyPattern(r"""\blabel\s*=\s*["']([^"'\\{}\s]++)["']|\\\\label\{([^{}"'%\\]++)\}""")
_PRINTED_EDGE = LazyPattern(r"\\\\(begin|end)\{([a-zA-Z*]++)\}")
_R_COMMENT = LazyPattern(r"(?m)^[ \t]*+#(?!\|).*")


def read_command(m: Machine, name: str) -> None:
    if name == chunks.OPENER:
        _read_chunk(m)
    elif name == "SweaveInput":
        references.read_include(m, Call(name, Signature("include", "k"), m.arguments("k")))
    elif (argument := m.mandatory()) and name == "Sexpr":
        code = chunks.shown(f"\\Sexpr{{{argument.text}}}")[len("\\Sexpr{") : -1]
        if not _read_children(m, code, argument.span[0], is_sure=True):
            m.placeholder(CODE, code)


def _read_chunk(m: Machine) -> None:
    frame = m.frames[-1]
    if not (found := chunks.HIDDEN_CHUNK.match(frame.tape.text, frame.position - 2, frame.end)):
        return
    m.advance(frame, found.end())
    m.end_block()
    code = _R_COMMENT.sub(lambda comment: " " * len(comment[0]), chunks.shown(found[0]))
    options = _OPTIONS.match(code)
    runs = _NOT_RUN.search(options[0]) if options else None
    if runs and runs["never"]:
        return
    _read_children(m, code, m.start, is_sure=not runs or bool(runs["always"]))
    # It may print rows, or one edge of an environment whose other edge is typed.
    if m.in_table:
        commands.start_cell(m, 0)
        m.doubt()
    opened = Counter[str]()
    for edge, environment in _PRINTED_EDGE.findall(code):
        opened[environment] += 1 if edge == "begin" else -1
    for environment, count in opened.items():
        if count:
            m.nesting.environment(environment, count > 0, (m.start, m.end), True)


def _read_children(m: Machine, code: str, offset: int, *, is_sure: bool) -> bool:
    children = [each for each in chunks.CHILD.finditer(code) if each[2] or _is_option(each.start(), code)]
    for child in children:
        start, end = child.span(child.lastindex or 0)
        if code[start:end] in ("NULL", "null"):
            continue
        if not _NAMES_ONLY.fullmatch(code, start, end):
            references.include(m, "child", "*", (m.start, m.end), is_optional=False)
            continue
        # Code may have changed the folder, or may never come to the call.
        is_optional = not is_sure or (bool(child[2]) and code.startswith("<<"))
        for file in _FILE.finditer(code, start, end):
            span = (offset + file.start(), offset + file.end()) if m.typed_here else (m.start, m.end)
            references.include(m, "child", file[0], span, is_optional=is_optional)
    return bool(children)


def _is_option(offset: int, code: str) -> bool:
    options = _OPTIONS.match(code)
    return options is not None and offset < options.end()


def with_code_shown(scanned: Scan) -> Scan:
    """The passage gets its true source, and the facts of each chunk, even of one in a formula or an argument."""
    passage = scanned.passage
    source = chunks.shown(passage.source)
    # In a formula the hidden code was taken for strange characters.
    facts = [
        mark
        for mark in passage.facts
        if not (mark.value.kind == "character" and chunks.hides(mark.value.name))
    ]
    for chunk in chunks.HIDDEN_CHUNK.finditer(passage.source):
        facts.append(Mark(VerbatimFact("Sweave"), *chunk.span()))
        facts += _labels(source, *chunk.span())
    facts.sort(key=lambda mark: mark.start)
    return scanned._replace(passage=replace(passage, source=source, facts=tuple(facts)), running_text=())


def _labels(source: str, start: int, end: int) -> Iterator[Mark[Fact]]:
    if not (options := _OPTIONS.match(source, start, end)):
        return
    if _CAPTION.search(options[0]) and (name := _NAME.search(options[0])):
        prefix = _PREFIX.search(options[0])
        key = (prefix[1] if prefix else "fig:") + name[1]
        yield Mark(LabelFact(key, "guessed"), start + name.start(1), start + name.end(1))
    for label in _GIVEN_LABEL.finditer(source, options.end(), end):
        yield Mark(LabelFact(label[1] or label[2], "guessed"), *label.span(label.lastindex or 0))
