"""Commands that name something: labels, references, citations, links, images and other files."""

import re
from collections.abc import Iterator

from deskcheck.formats.latex import conditionals, environments, expansion, languages, syntax
from deskcheck.formats.latex.machine import Call, Machine
from deskcheck.formats.latex.macros import Macro
from deskcheck.formats.latex.signatures import package_signatures
from deskcheck.formats.latex.state import Include, Phase
from deskcheck.formats.latex.tape import Slice
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import (
    CITATION,
    IMAGE,
    REFERENCE,
    UNKNOWN,
    URL,
    BibitemFact,
    BibliographyFact,
    BibStyleFact,
    CiteFact,
    ClassFact,
    GraphicFact,
    IncludeFact,
    LabelFact,
    LinkFact,
    NamingFact,
    PackageFact,
    RefFact,
    VerbatimFact,
)
from deskcheck.model.fact_kinds import LabelForm

_LISTED = LazyPattern(rf"{syntax.COMMENT}|([^,%\s](?:[^,%]*[^,%\s])?)")
# Their options take no name away.
_STANDARD_CLASSES = ("article", "report", "book")
_BRACED = LazyPattern(r"\{([^{}]*)\}")
_BARE_FILE_NAME = LazyPattern(r"[^\s{}%\\]+")
_LINE_REST = LazyPattern(rf"[ \t]*+(?:{syntax.COMMENT})?(?:{syntax.NEWLINE}|\Z)")
_KEEPS_PREAMBLES = LazyPattern(r"subpreambles(?!\s*=\s*false)")
# Defined like a macro once the package standalone is told to gather the preambles of its parts.
_SUBPREAMBLES = "|subpreambles"


def read_label(m: Machine, call: Call) -> None:
    for name, span in _keys(m, call.of("k")):
        form: LabelForm = "guessed" if call.signature.value else "conditional" if m.uncertain else ""
        m.fact(LabelFact(name, form), at=span)


def read_reference(m: Machine, call: Call) -> None:
    keys = list(_keys(m, call.of("k"), listed=call.signature.value == "list"))
    for name, span in keys:
        m.fact(RefFact(name, call.name, is_conditional=m.uncertain), at=span)
    m.placeholder(REFERENCE, ",".join(name for name, _ in keys))


def read_hyperref(m: Machine, call: Call) -> None:
    keys = list(_keys(m, call.of("o")))
    for name, span in keys:
        m.fact(RefFact(name, call.name, is_conditional=m.uncertain), at=span)
    if text := call.first("t"):
        m.push_styled(text, "link", "#" + keys[0][0] if keys else "")


def read_citation(m: Machine, call: Call) -> None:
    arguments = call.of("k")
    while call.signature.value == "many" and m.peek(adjacent=True) in ("[", "{"):
        if (more := m.arguments("ook")[-1]) is None:
            break
        arguments.append(more)
    keys = list(_keys(m, arguments, listed=True))
    for name, span in keys:
        m.fact(CiteFact(name, call.name, is_conditional=m.uncertain), at=span)
    if call.signature.value != "silent":
        m.placeholder(CITATION, ",".join(name for name, _ in keys))


def read_bibitem(m: Machine, call: Call) -> None:
    for name, span in _keys(m, call.of("k")):
        m.fact(BibitemFact(name), at=span)
    m.end_block()
    m.out.flows[-1].starts_item = not m.muted


def read_bibliography(m: Machine, call: Call) -> None:
    for name, span in _keys(m, call.of("k"), listed=True):
        m.fact(BibliographyFact(name, call.name, is_conditional=_may_not_run_here(m)), at=span)
    m.end_block()


def read_bibliography_style(m: Machine, call: Call) -> None:
    for name, _ in _keys(m, call.of("k")):
        m.fact(BibStyleFact(name, call.name, is_conditional=_may_not_run_here(m)))


def _may_not_run_here(m: Machine) -> bool:
    """An argument may be dropped or kept for later, and outside the body any group may be one."""
    return m.uncertain or len(m.frames) > 1 or (len(m.groups) > 1 and m.context.phase is not Phase.BODY)


def read_link(m: Machine, call: Call) -> None:
    address, text = call.first("u"), call.first("t")
    if address is None:
        return
    target = re.sub(r"\\([%#&_~])", r"\1", address.text.strip())
    if not m.typed_here and not target and not (text and text.text.strip()):
        # A macro's link, which this call leaves out.
        return
    if expansion.MISSING not in target:
        m.fact(LinkFact(target, "inline" if text else "bare"))
    if text is None:
        m.placeholder(URL, target)
    elif text.text.strip() in (address.text.strip(), address.text.partition("//")[2]):
        m.placeholder(URL, text.text.strip())
    else:
        m.push_styled(text, "link", target)


def read_image(m: Machine, call: Call) -> None:
    for name, _ in _keys(m, call.of("k")):
        m.fact(GraphicFact(name, call.name, is_conditional=m.uncertain))
        if m.out.has_text or m.in_table:
            m.placeholder(IMAGE, name)


def read_listing(m: Machine, call: Call) -> None:
    m.end_block()
    m.fact(VerbatimFact(call.name))
    environments.read_listing_options(m, call.first("o"))


def read_include(m: Machine, call: Call) -> None:
    keys = call.of("k")
    if not call.signature.arguments:
        tape = m.ahead().tape
        bare = m.match(_BARE_FILE_NAME)
        keys = [Slice(tape, *bare.span())] if bare else [key for key in [m.key()] if key]
    if len(keys) < max(call.signature.arguments.count("k"), 1):
        return
    name = expansion.key_text(m, keys[-1].text).strip('"')
    folder = expansion.key_text(m, keys[0].text) if len(keys) > 1 else ""
    if name:
        include(m, call.name, name, keys[-1].span, folder, is_optional=call.signature.value == "optional")


def include(
    m: Machine, command: str, name: str, span: tuple[int, int], folder: str = "", *, is_optional: bool
) -> None:
    m.fact(IncludeFact(name, command, folder), at=span)
    context = m.context._replace(follows_include=True)
    if m.muted and context.phase in (Phase.BODY, Phase.FRAGMENT):
        context = context._replace(phase=Phase.MUTED)
    optional = m.uncertain or is_optional or context.phase is Phase.PACKAGE
    is_grouped = len(m.groups) > 1 or command in ("subfile", "subfileinclude", "includestandalone")
    m.includes.append(Include(command, name, folder, optional, context, is_grouped, _input_path(m)))
    frame = m.frames[-1]
    if m.out.has_text and not _LINE_REST.match(frame.tape.text, frame.position, frame.end):
        # A number or a phrase kept in a file of its own.
        m.placeholder(UNKNOWN, name)
    else:
        m.end_block()


def _input_path(m: Machine) -> tuple[str, ...]:
    listed = m.macros.meaning("input@path")
    folders = _BRACED.findall(listed.body) if isinstance(listed, Macro) else []
    return tuple(expansion.key_text(m, folder) for folder in folders)


def read_package(m: Machine, call: Call) -> None:
    kind = call.signature.value
    options = syntax.without_comments(call.arguments[0].text) if call.arguments[0] else ""
    is_part = call.name.startswith("document") and m.context.phase is Phase.BODY
    if is_part:
        if m.muted:
            # It is shown, in the argument of a command.
            return
        m.out.end_block()
        if m.context.conditionals[-1:] == (False,):
            # A chapter's own preamble, for when it is compiled alone.
            conditionals.skip_rest_of_branch(m)
            return
        is_skipped = m.macros.meaning(_SUBPREAMBLES) is None
        m.context = m.context._replace(phase=Phase.SKIPPED if is_skipped else Phase.PREAMBLE)
        if is_skipped:
            return
    for name, _ in _keys(m, call.of("k"), listed=True):
        m.fact((PackageFact if kind == "package" else ClassFact)(name, options))
        if m.is_at_top and (not options or name in _STANDARD_CLASSES):
            m.fact(NamingFact(name + (".sty" if kind == "package" else ".cls"), "load", call.name))
        if not is_part:
            languages.note_load(m, name, options, is_class=kind == "class")
        if name == "standalone" and _KEEPS_PREAMBLES.search(options):
            m.macros.define(_SUBPREAMBLES, Macro(""))
        as_class = package_signatures(f"{name}-class") if kind == "class" and not is_part else {}
        for each, signature in (package_signatures(name) | as_class).items():
            if not isinstance(m.macros.meaning(each), Macro):
                m.macros.define(each, signature)
        file = name + (".sty" if kind == "package" else ".cls")
        m.includes.append(Include(call.name, file, "", True, m.context._replace(phase=Phase.PACKAGE)))


def end_input(m: Machine, call: Call) -> None:
    if not m.uncertain and len(m.frames) == 1 and len(m.groups) == 1 and m.context.phase is not Phase.PACKAGE:
        m.end_block()
        m.context = m.context._replace(phase=Phase.FILE_ENDED)


def _keys(
    m: Machine, arguments: list[Slice], *, listed: bool = False
) -> Iterator[tuple[str, tuple[int, int]]]:
    for argument in arguments:
        m.note_comments(*argument)
        parts = [argument]
        if listed:
            parts = [argument.part(*match.span()) for match in _LISTED.finditer(argument.text) if match[1]]
        for part in parts:
            text = expansion.key_text(m, part.text)
            for name in text.split(",") if listed else [text]:
                if name.strip():
                    yield name.strip(), part.span
