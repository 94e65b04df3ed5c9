from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import (
    ClassFact,
    CommandFact,
    EdgeFact,
    Example,
    LabelFact,
    LazyPattern,
    Manuscript,
    Mark,
    Passage,
    RefFact,
    Rule,
    Seen,
    Trigger,
    Verdict,
    from_source,
    only_in,
    say,
)
from deskcheck_rules.common.headings import LATEX_LEVELS
from deskcheck_rules.sources import PAPERLINT
from deskcheck_rules.tex.markup_search import live_matches
from deskcheck_rules.tex.unreachable import milder_if_unreachable

# The deepest level that a class numbers, where that is not the subsubsection (3).
_DEPTHS = (
    (LazyPattern(r"IEEE\w+|ieee\w+|revtex.*|aastex.*|mnras"), 4),
    (LazyPattern(r"(?:scr|js|ltjs|bxjs|[uj]|uj)?(?:book|report)|scrreprt|llncs"), 2),
    (LazyPattern(r"memoir"), 1),
)
_SETS_DEPTH = LazyPattern(r"\\setcounter\s*\{secnumdepth\}\s*\{\s*(-?\d{1,3})?|\\(?:set|max)secnumdepth")
_ALL_LEVELS = 9
_BEFORE_KEY = LazyPattern(r"(?:\s|%[^\r\n]*+)*+\\\w+\{")
_RUN_IN = LazyPattern(
    r"(?<![^\r\n])[ \t]*+(?:\\(?:noindent|\w+skip)\s*+)*+(?:\\(?:textbf|emph|textit)\{|\{\\bf)[^{}]*+\}"
)
_NUMBER_COMMANDS = ("ref", "autoref", "Autoref", "cref", "Cref", "vref", "Vref", "labelcref")
_JOINED = LazyPattern(
    r"\}(?:[\s~,&/、，・と節章項§–-]|\\[,&S ]|and|or|to"
    r"|および|及び|または|[Ss]ec(?:tion)?s?\.?|Appendix|第){1,20}+\\\w+\*?\{"
)


class Step(NamedTuple):
    # "heading", "label" of the heading before, "counter" that is stepped, "class" or "depth".
    kind: str
    name: str = ""


class Listed(NamedTuple):
    key: str
    # "" opens a list, "joined" goes on with it, and "merged" shares a \cref with the key before.
    place: str


@only_in("latex")
def gather_numbering(passage: Passage) -> list[Mark[Step]]:
    source, steps = passage.source, []
    if "secnumdepth" in source:
        steps = [
            Mark(Step("depth", match[1] or ""), *match.span()) for match in live_matches(_SETS_DEPTH, passage)
        ]
    run_ins = [match.end() for match in _RUN_IN.finditer(source)] if "label" in passage.fact_kinds else []
    heading_end, depth = None, 0
    for fact, start, end in passage.facts_of(CommandFact, LabelFact, ClassFact, EdgeFact):
        kind, name = fact.kind, fact.name
        if kind in ("begin", "end"):
            depth += 1 if kind == "begin" else -1
        elif kind == "class":
            steps.append(Mark(Step("class", name), start, end))
        elif isinstance(fact, CommandFact) and name in LATEX_LEVELS:
            steps.append(Mark(Step("heading", name + fact.argument(0)), start, end))
            heading_end = end
        elif kind == "command" and name == "refstepcounter":
            steps.append(Mark(Step("counter"), start, end))
        elif kind == "label":
            if heading_end is not None and (
                start < heading_end or _BEFORE_KEY.fullmatch(source, heading_end, start)
            ):
                heading_end = max(heading_end, end + 1)
            elif (
                depth == 0
                and _is_plain(passage)
                and any(_BEFORE_KEY.fullmatch(source, at, start) for at in run_ins)
            ):
                steps.append(Mark(Step("heading", "*"), start, start))
            else:
                continue
            steps.append(Mark(Step("label", name), start, end))
    return sorted(steps, key=lambda step: step.start)


def _is_plain(passage: Passage) -> bool:
    """Not within a list or a float, whose number a label would take."""
    return all(mapped.block.within <= {"appendix"} for mapped in passage.blocks)


def gather_lists(passage: Passage) -> Iterator[Mark[Listed]]:
    if "ref" not in passage.fact_kinds:
        return
    source, last = passage.source, None
    for ref in passage.facts_of(RefFact):
        if ref.value.command not in _NUMBER_COMMANDS:
            continue
        place = ""
        if last and source[last.end : ref.start].strip() == ",":
            place = "merged"
        elif last and _JOINED.fullmatch(source, last.end, ref.start):
            place = "joined"
        yield Mark(Listed(ref.value.name, place), ref.start, ref.end)
        last = ref


def judge(manuscript: Manuscript) -> Iterator[Verdict]:
    refs = manuscript.read(from_source(gather_lists))
    if not any(ref.value.place == "joined" for ref in refs):
        return
    numbers, borrowers = _numbers(manuscript)
    listed: dict[int, str] = {}
    for ref in refs:
        key, place = ref.value
        if not place:
            listed = {}
        if key not in numbers:
            continue
        other = listed.setdefault(numbers[key], key)
        borrower = borrowers.get(key) or borrowers.get(other)
        if other != key and place == "joined" and borrower:
            name = borrower.value.name
            message = say(
                f"“{other}” and “{key}” print the same number, since the heading of “{name}” has none of its own.",
                f"「{name}」の見出しには番号がないため、「{other}」と「{key}」は同じ番号になります。",
            )
            note = say(
                "This label takes the number of an earlier heading.",
                "このラベルは前の見出しの番号になります。",
            )
            yield Verdict(ref, message, related=((borrower, note),))


def _numbers(manuscript: Manuscript) -> tuple[dict[str, int], dict[str, Seen[Step]]]:
    """For the labels of headings, which numbered heading each prints; and those whose own has no number."""
    numbers: dict[str, int] = {}
    borrowers: dict[str, Seen[Step]] = {}
    deepest, number, borrows, has_counter = 3, 0, False, False
    for seen in manuscript.read(from_source(gather_numbering)):
        kind, name = seen.value
        if kind == "class":
            deepest = next((depth for pattern, depth in _DEPTHS if pattern.fullmatch(name)), deepest)
        elif kind == "depth":
            deepest = int(name) if name else _ALL_LEVELS
        elif kind == "counter":
            number, borrows, has_counter = number + 1, False, True
        elif kind == "heading":
            is_numbered = not name.endswith("*") and LATEX_LEVELS.index(name) - 1 <= deepest
            number += is_numbered
            borrows, has_counter = not (is_numbered or has_counter), False
        elif number:
            numbers[name] = number
            if borrows:
                borrowers[name] = seen
    return numbers, borrowers


_SITE = "\\section{Site}\\label{sec:site}\n\\paragraph{Soil.}\\label{sec:soil} It is clay.\n\n"

RULE = Rule(
    id="tex/ref-list-same-number",
    summary=say(
        "Two references in one list print the same number.", "並べた二つの参照が同じ番号になります。"
    ),
    why=say(
        "A label after a starred, run-in or unnumbered heading takes the number of the section around it, so "
        "the reader sees “Sections 3 and 3”.",
        "番号のない見出しのラベルは、それを含む節の番号になるため、「3節と3節」のように出力されます。",
    ),
    how_to_fix=say(
        "Refer to the section once, name the heading with `\\nameref`, or give it a number.",
        "節の参照を一つにするか、`\\nameref` で見出しの名前を示すか、見出しに番号を付けてください。",
    ),
    leaves_alone=(
        "One `\\cref{a,b}`, page and name references, and headings that `secnumdepth`, the class or "
        "`\\refstepcounter` numbers."
    ),
    sources=(PAPERLINT,),
    severity="error",
    formats=("latex",),
    languages=("en", "ja", "other"),
    checks=(milder_if_unreachable(judge),),
    trigger=Trigger(kinds=("ref",)),
    examples=(
        Example(_SITE + "See Sections~\\ref{sec:site} and~\\ref{⟦sec:soil⟧}.", format="latex"),
        Example(_SITE + "See \\cref{sec:site,sec:soil}.", format="latex"),
    ),
)
