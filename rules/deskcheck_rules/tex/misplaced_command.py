from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from deskcheck.model import (
    BeginDocumentFact,
    ClassFact,
    ClosesFact,
    Context,
    Example,
    IncludeFact,
    LoadFact,
    Manuscript,
    Message,
    NamingFact,
    RefusalFact,
    Rule,
    Trigger,
    Verdict,
    facts,
    say,
    tex_package,
)
from deskcheck_rules.tex.chunks import is_typed_latex
from deskcheck_rules.tex.preamble import Preamble, Trick, file_of, is_package
from deskcheck_rules.tex.suspects import TEX_ERRORS, Suspect, certain, in_plain_sight, on_refusals, tex_says

# Nearly any other environment is built on a list.
_NO_LISTS = ("figure", "figure*", "table", "table*", "minipage")
_NO_FLOATS = ("center", "minipage", "flushleft", "flushright", "itemize", "enumerate", "quote")
# They skip the preamble of an included document.
_JOINING = ("standalone", "subfiles", "docmute", "combine")


def verdict_on(suspect: Suspect[RefusalFact], preamble: Preamble) -> Verdict | None:
    fact, within = suspect.seen.value, [each.environment for each in suspect.within]
    match fact.name:
        case "lonely-item":
            is_excused = any(name not in _NO_LISTS for name in within)
        case "lonely-caption":
            is_excused = any(name not in _NO_FLOATS for name in within) or bool(preamble.strangers)
            # A package that defines a float sets the type only within it.
            is_excused = is_excused or any(map(is_typed_latex, preamble.plays(Trick("float"))))
        case "no-line":
            is_excused = any(each.name == "table" for each in suspect.within)
        case "preamble-only":
            is_excused = preamble.has(*_JOINING) or (
                fact.subject == "documentclass" and bool(preamble.unknown_code)
            )
        case "paragraph-in-argument":
            is_excused = preamble.class_name == "beamer" or preamble.has("ulem", "titlesec")
            is_excused = is_excused or bool(preamble.strangers) or preamble.redefines(fact.subject)
        case "text-in-preamble":
            # A class may keep a title for later.
            is_excused = bool(fact.subject) and tex_package(f"{preamble.class_name}.cls") is None
        case _:
            is_excused = False
    return None if is_excused else Verdict(suspect.seen, _message(fact))


def _message(fact: RefusalFact) -> Message:
    name = f"\\{fact.subject}"
    match fact.name:
        case "lonely-item":
            return tex_says(
                "Lonely \\item", "This item stands in no list.", "この項目はリストの外にあります。"
            )
        case "missing-item":
            return tex_says(
                "Something's wrong--perhaps a missing \\item",
                "A list must start with “\\item”.",
                "リストは「\\item」で始める必要があります。",
            )
        case "lonely-caption":
            return tex_says(
                "\\caption outside float",
                "This caption stands in no figure or table.",
                "このキャプションは figure や table の外にあります。",
            )
        case "no-line":
            return tex_says(
                "There's no line here to end",
                f"“{name}” stands between paragraphs. For more space, use “\\vspace”.",
                f"「{name}」が段落の外にあります。間を空けるには「\\vspace」を使います。",
            )
        case "paragraph-in-argument":
            return tex_says(
                "Paragraph ended before … was complete",
                f"The argument of “{name}” cannot hold a blank line.",
                f"「{name}」の引数に空行は置けません。",
            )
        case "preamble-only":
            return tex_says(
                "Can be used only in preamble",
                f"“{name}” must stand before “\\begin{{document}}”.",
                f"「{name}」は「\\begin{{document}}」より前に置く必要があります。",
            )
    return tex_says(
        "Missing \\begin{document}",
        "Nothing can be printed before “\\begin{document}”.",
        "「\\begin{document}」より前には何も出力できません。",
    )


def judge_includes(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    included: set[Path] = set()
    nested = set()
    for each in manuscript.inclusions:
        is_include = each.command == "include" and not each.optional
        if is_include and each.including in included:
            nested.add((each.including, each.name))
        if each.target and (is_include or (each.including in included and not each.optional)):
            included.add(each.target)
    if not nested or Preamble(manuscript).has("newclude", "includex"):
        return
    message = tex_says(
        "\\include cannot be nested",
        "This file is itself read by “\\include”, so it must use “\\input”.",
        "このファイル自体が「\\include」で読み込まれているため、ここでは「\\input」を使います。",
    )
    for seen in manuscript.read(facts(IncludeFact)):
        if seen.value.command == "include" and (seen.path, seen.value.name) in nested:
            yield Verdict(seen, message)


def judge_beginning(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if manuscript.read(facts(BeginDocumentFact)):
        return
    if any(seen.value.name == "text-in-preamble" for seen in manuscript.read(facts(RefusalFact))):
        return
    ends = [seen for seen in manuscript.read(facts(ClosesFact)) if seen.value == ClosesFact("document")]
    if ends and manuscript.read(facts(ClassFact)) and not Preamble(manuscript).strangers:
        message = tex_says(
            "Missing \\begin{document}", "The document never begins.", "文書の始まりがありません。"
        )
        yield Verdict(ends[0], message)


def judge_class(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    loads = [each for each in manuscript.read(facts(LoadFact)) if not is_package(each.path)]
    classes = [each for each in loads if each.value.kind == "class"]
    if not classes or (len(classes) == 1 and classes[0] is loads[0]) or Preamble(manuscript).has(*_JOINING):
        return
    early = {file_of(each.value) for each in takewhile(lambda each: each is not classes[0], loads)}
    has_class = False
    for seen, _, is_in_body in in_plain_sight(manuscript, NamingFact):
        if seen.value.command == "documentclass" and not is_in_body and seen.path == manuscript.root:
            if has_class:
                message = tex_says(
                    "Two \\documentclass or \\documentstyle commands",
                    "The document has a class already.",
                    "文書クラスはすでに指定されています。",
                )
                yield Verdict(seen, message)
            has_class = True
        elif seen.value.command == "usepackage" and not has_class and seen.value.name in early:
            message = tex_says(
                "\\usepackage before \\documentclass",
                "The class must come before any package.",
                "文書クラスはパッケージより前に指定する必要があります。",
            )
            yield Verdict(seen, message)
            return


RULE = Rule(
    id="tex/misplaced-command",
    summary=say(
        "A command or text stands where LaTeX refuses it.",
        "命令や文章が、LaTeX の受け付けない位置にあります。",
    ),
    why=say(
        "Each of these stops the build: `\\usepackage` in the body, text in the preamble, `\\include` in an "
        "included file, `\\item` outside a list or text before the first, `\\caption` outside a float, `\\\\` "
        "between paragraphs, and a blank line in `\\textbf` or a heading.",
        "本文の `\\usepackage`、プリアンブルの文章、`\\include` の入れ子、"
        "リストの外の `\\item` と最初の項目より前の文章、"
        "フロートの外の `\\caption`、段落の外の `\\\\`、`\\textbf` や見出しの中の空行は、どれもビルドを止めます。",
    ),
    how_to_fix=say(
        "Move it to where it belongs, or add the environment that it needs.",
        "正しい位置に移すか、必要な環境で囲んでください。",
    ),
    leaves_alone=(
        "All that stands in an unknown environment or command, or in a branch that only TeX can decide. The "
        "preambles of parts under standalone, subfiles or docmute. A caption where the document sets its type, "
        "or where a class or package is not known."
    ),
    sources=(TEX_ERRORS,),
    severity="error",
    formats=("latex",),
    languages=("en", "ja", "other"),
    checks=(
        on_refusals(
            verdict_on,
            "lonely-item",
            "missing-item",
            "lonely-caption",
            "no-line",
            "paragraph-in-argument",
            "preamble-only",
            "text-in-preamble",
        ),
        certain(judge_includes),
        certain(judge_beginning),
        certain(judge_class),
    ),
    trigger=Trigger(kinds=("refusal", "include", "closes", "naming")),
    examples=(
        Example("⟦\\usepackage{booktabs}⟧\nThe tide rose.\n\n⟦\\item⟧ It fell.", format="latex"),
        Example("\\section{潮位}⟦\\\\⟧\n毎日記録する。", format="latex"),
        Example(
            "\\include{tides}",
            format="latex",
            files={"tides.tex": "The tide rose.\n\\include{⟦ebb⟧}\n", "ebb.tex": "It fell.\n"},
        ),
        Example(
            "The tide rose.\\\\\nIt fell.\n\\begin{itemize}\n\n\\item Read it.\n\\end{itemize}",
            format="latex",
        ),
    ),
)
