from collections.abc import Iterator

from deskcheck.model import (
    Context,
    Example,
    Manuscript,
    OnManuscript,
    Rule,
    Seen,
    Trigger,
    Verdict,
    from_source,
    read_body,
    say,
)
from deskcheck_rules.paper.terms import TERM_OPTIONS, Occurrence, definitions, marking, occurrences
from deskcheck_rules.sources import PAPERLINT


def judge_order(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    defined: dict[str, Seen[Occurrence]] = {}
    for seen in read_body(manuscript, from_source(definitions, *marking(context))):
        defined.setdefault(seen.value.term, seen)
    if not defined:
        return
    first: dict[str, Seen[Occurrence]] = {}
    for seen in read_body(manuscript, from_source(occurrences, *marking(context), frozenset(defined))):
        first.setdefault(seen.value.term, seen)
    for term, seen in first.items():
        if not seen.value.defines:
            message = say(
                f"“{seen.value.written}” is used here, before it is defined.",
                f"「{seen.value.written}」を、定義より前で使っています。",
            )
            yield Verdict(
                seen,
                message,
                related=((defined[term], say("It is defined here.", "ここで定義しています。")),),
            )


def judge_repeats(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    defined: dict[str, Seen[Occurrence]] = {}
    for seen in read_body(manuscript, from_source(definitions, *marking(context))):
        first = defined.setdefault(seen.value.term, seen)
        if first is not seen:
            message = say(
                f"“{seen.value.written}” is marked as a new term again. Set it in plain type here.",
                f"「{seen.value.written}」を、もう一度新しい用語として強調しています。"
                "ここでは通常の書体にしてください。",
            )
            yield Verdict(
                seen, message, related=((first, say("It is first defined here.", "最初の定義はここです。")),)
            )


_NOT_TERMS = (
    "A phrase with a digit or closing punctuation, a run-in heading, and stress on words such as *not*, "
    "*always* or *exactly* define nothing. Only the [body](../../register.md) after the abstract is read."
)
_OFF = (
    "Off, because italics also stress ordinary words. It works best with a macro of your own in `commands`."
)

BEFORE_DEFINITION = Rule(
    id="tex/term-before-definition",
    summary="A term is used before the place that defines it.",
    why="A reader who meets the term first gives it its everyday meaning, or stops to search.",
    how_to_fix="Move the definition to the first use, or use plain words until then.",
    leaves_alone=f"All uses but the first, and the sentence that defines the term. {_NOT_TERMS} Unlike paperlint, "
    "it says nothing about a paper that marks no term, since that is no fault.",
    sources=(PAPERLINT,),
    severity="warning",
    on_by_default=False,
    default_note=_OFF,
    formats=("latex", "markdown"),
    options=TERM_OPTIONS,
    checks=(OnManuscript(judge_order),),
    trigger=Trigger(kinds=("italic", "bold", "smallcaps", "underline")),
    examples=(
        Example("⟦Dry probes⟧ drift less. A \\emph{dry probe} has a roof.", format="latex"),
        Example("A *dry probe* has a roof. Dry probes drift less.", format="markdown"),
        Example("They do not drift. They are \\emph{not} cheap.", format="latex"),
        Example(
            "⟦Floats⟧ drift.\n\\begin{itemize}\n\\item \\emph{Float}: a sealed drum.\n\\end{itemize}",
            format="latex",
        ),
    ),
)

DEFINED_TWICE = Rule(
    id="tex/term-defined-twice",
    summary="A term is marked as defined a second time.",
    why="Italics announce a new term, so the reader wonders whether its meaning has changed.",
    how_to_fix="Keep the first definition, and set later uses in plain type.",
    leaves_alone=_NOT_TERMS,
    sources=(PAPERLINT,),
    severity="warning",
    on_by_default=False,
    default_note=_OFF,
    formats=("latex", "markdown"),
    options=TERM_OPTIONS,
    checks=(OnManuscript(judge_repeats),),
    trigger=Trigger(kinds=("italic", "bold", "smallcaps", "underline")),
    examples=(
        Example("A \\emph{dry probe} has a roof. We built ten \\emph{⟦dry probes⟧}.", format="latex"),
        Example("A *dry probe* has a roof. We built ten dry probes.", format="markdown"),
    ),
)
