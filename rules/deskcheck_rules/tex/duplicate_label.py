from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from deskcheck.model import (
    BranchEndFact,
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
    facts,
    from_source,
    say,
)
from deskcheck_rules.quarto.checks import QUARTO_DUPLICATES, in_latex
from deskcheck_rules.sources import LATEX_MESSAGES
from deskcheck_rules.tex.footing import if_read_soundly
from deskcheck_rules.tex.unreachable import milder_if_unreachable

# zref has keys of its own, and the option "label=" is as often a text to print.
_ZREF = LazyPattern(r"\\zlabel\s*\{$")
_OPTION = LazyPattern(r"label\s*=\s*\{?$")
_RUNNING_HEAD = LazyPattern(r"(?s)\\endfirsthead\b((?:(?!\\end\{).)*?)\\endhead\b")
_LOOK_BACK = 16
_MOST_SLIPS = 5


class Label(NamedTuple):
    # "" for the end of a branch.
    key: str
    is_conditional: bool = False


def gather(passage: Passage) -> Iterator[Mark[Label]]:
    if passage.fact_kinds.isdisjoint(("label", "branch-end")):
        return
    branching_until = 0
    # A macro may use its argument twice, to measure it or in two branches.
    places: set[tuple[str, int]] = set()
    heads = list(_RUNNING_HEAD.finditer(passage.source))
    for fact, start, end in passage.facts_of(LabelFact, BranchEndFact):
        if isinstance(fact, BranchEndFact):
            branching_until = max(branching_until, end)
            yield Mark(Label(""), start, end)
            continue
        before = passage.source[max(start - _LOOK_BACK, 0) : start]
        is_option = _OPTION.search(before) and "verbatim" not in passage.fact_kinds
        if "*" in fact.name or fact.is_guessed or is_option or _ZREF.search(before):
            continue
        if fact.name.endswith(":") or (fact.name, start) in places:
            continue
        # A long table's later pages repeat its caption, with the same number.
        if any(
            head.start() < start < head.end() and any(name == fact.name for name, _ in places)
            for head in heads
        ):
            continue
        places.add((fact.name, start))
        yield Mark(Label(fact.name, fact.is_conditional), start, end)
        if start < branching_until:
            # Among the arguments of one call, the next label may be in another branch.
            yield Mark(Label(""), start, end)


def judge(manuscript: Manuscript) -> Iterator[Verdict]:
    verdicts = list(judge_in_full(manuscript))
    # Many that can do no harm come from a copied block or a script.
    is_habit = sum(each.at_most != "error" for each in verdicts) > _MOST_SLIPS
    return (each for each in verdicts if each.at_most == "error" or not is_habit)


def judge_in_full(manuscript: Manuscript) -> Iterator[Verdict]:
    optional = _optional_files(manuscript)
    # For each key, its first label in each stretch that TeX reads whole or not at all. None is always read.
    firsts: dict[str, dict[tuple[Path | None, int] | None, Seen[Label]]] = {}
    branch = 0
    for seen in manuscript.read(from_source(gather)):
        key, is_conditional = seen.value
        if not key:
            branch += 1
            continue
        file = optional.get(seen.path)
        stretch = (file, branch if is_conditional else -1) if file or is_conditional else None
        earlier = firsts.setdefault(key, {})
        first = earlier.get(None) or earlier.get(stretch)
        if first is None and stretch is None:
            first = next(iter(earlier.values()), None)
        earlier.setdefault(stretch, seen)
        if first:
            # TeX may skip the branch, unless both stand in the same one.
            is_sure = first is earlier[stretch] and first is not seen
            is_sure = is_sure and any(ref.value.name == key for ref in manuscript.read(facts(RefFact)))
            yield _verdict(seen, first)._replace(at_most="error" if is_sure else "warning")


def _optional_files(manuscript: Manuscript) -> dict[Path, Path]:
    """For each file that TeX may not read, the file whose include decides that."""
    optional: dict[Path, Path] = {}
    for each in manuscript.inclusions:
        if each.target and (decider := each.target if each.optional else optional.get(each.including)):
            optional.setdefault(each.target, decider)
    return optional


def _verdict(label: Seen[Label], first: Seen[Label]) -> Verdict:
    key, file = label.value.key, first.path.name
    where, where_ja = ("", "") if first.path == label.path else (f" in {file}", f" {file} で")
    message = say(
        f"The label “{key}” is already defined{where}. Every reference to it gets the last one's number.",
        f"ラベル「{key}」は{where_ja}すでに定義されています。参照はすべて最後の定義の番号になります。",
    )
    return Verdict(label, message, related=((first, say("First defined here.", "最初の定義はここです。")),))


RULE = Rule(
    id="tex/duplicate-label",
    summary=say("A label is defined twice.", "同じラベルが二度定義されています。"),
    why=say(
        "LaTeX keeps the last definition, so a reference that means the first prints a wrong number.",
        "LaTeX は最後の定義を使うため、最初のほうを指すつもりの参照が違う番号になります。",
    ),
    how_to_fix=say(
        "Rename one of them, with the references that mean it.",
        "一方の名前を変え、それを指す参照も直してください。",
    ),
    leaves_alone=(
        "By default, repeats that nothing refers to or that TeX may skip, if there are more than five. "
        "Labels in different branches of tests that only TeX can decide, also in files included there; labels "
        "in comments and dead text; and keys built from counters or unknown macros. Where one of the two is in "
        "a branch that may be dead, or nothing refers to the label, it is never more than a warning."
        " In Quarto and R Markdown: labels in conditional content. Other Markdown is not checked."
    ),
    sources=(LATEX_MESSAGES,),
    # Every reference may mean the last one, and then the output is right.
    severity="warning",
    formats=("latex", "markdown"),
    languages=("en", "ja", "other"),
    checks=(
        in_latex(if_read_soundly(milder_if_unreachable(judge, in_full=judge_in_full))),
        QUARTO_DUPLICATES,
    ),
    trigger=Trigger(kinds=("label",), text=("```{", "``` {", "(\\#")),
    examples=(
        Example(
            "\\section{Site}\\label{sec:site}\n\\input{soil}",
            format="latex",
            files={"soil.tex": "\\section{Soil}\\label{⟦sec:site⟧}\n"},
        ),
        Example(
            "\\ifdefined\\full\n\\section{Proofs}\\label{sec:proofs}\n\\else\n"
            "\\section{Sketches}\\label{sec:proofs}\n\\fi",
            format="latex",
        ),
        Example(
            "\\begin{longtable}{l}\n\\caption{Tides}\\label{tab:tides}\\\\\n\\endfirsthead\n"
            "\\caption[]{Tides, continued}\\label{tab:tides}\\\\\n\\endhead\nLow\\\\\n\\end{longtable}",
            format="latex",
        ),
        Example(
            "## Site {#sec-site}\n\n## Soil {#⟦sec-site⟧}\n",
            format="markdown",
            files={"_quarto.yml": "project:\n  type: website\n"},
        ),
    ),
)
