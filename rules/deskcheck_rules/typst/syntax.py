from collections.abc import Iterator
from pathlib import Path

from deskcheck.model import (
    ClosesFact,
    Context,
    Example,
    Fact,
    Manuscript,
    Mark,
    Message,
    OnManuscript,
    OpensFact,
    Passage,
    Rule,
    Seen,
    SyntaxFaultFact,
    Trigger,
    Verdict,
    from_source,
    say,
)
from deskcheck_rules.typst.sources import TYPST_BEHAVIOUR

_UNCLOSED = say(
    "This is never closed. If the sign is meant as text, put a backslash before it.",
    "この記号が閉じられていません。文字として使うなら、前にバックスラッシュを付けてください。",
)
_MOST_IN_A_FILE = 5


def gather(passage: Passage) -> Iterator[Mark[Fact]]:
    """Of a passage's faults only the first, from which the others may follow."""
    yield from passage.facts_of(OpensFact, ClosesFact)
    yield from passage.facts_of(SyntaxFaultFact)[:1]


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    faults: dict[Path, list[Verdict]] = {}
    opened: dict[Path, list[Seen[Fact]]] = {}
    for seen in manuscript.read(from_source(gather)):
        brackets = opened.setdefault(seen.path, [])
        if isinstance(seen.value, OpensFact):
            brackets.append(seen)
        elif isinstance(seen.value, ClosesFact):
            del brackets[-1:]
        else:
            faults.setdefault(seen.path, []).append(Verdict(seen, _message(seen.value.name)))
    for path, brackets in opened.items():
        verdicts = faults.get(path) or [Verdict(seen, _UNCLOSED) for seen in brackets[-1:]]
        # A passage was parsed by itself, so only the whole file is proof.
        if verdicts and (is_sound := manuscript.format.is_well_formed(manuscript.text_of(path))) is not True:
            for verdict in verdicts[:_MOST_IN_A_FILE]:
                yield verdict._replace(at_most="warning" if is_sound is None else "error")


def _message(fault: str) -> Message:
    if fault.startswith("unclosed"):
        return _UNCLOSED
    return say(f"Typst cannot read this: {fault}.", f"Typst はこの箇所を読めません（「{fault}」）。")


RULE = Rule(
    id="typst/syntax",
    summary=say("Typst's parser refuses the text.", "Typst の構文に誤りがあります。"),
    why=say("Typst stops, and makes no PDF.", "Typst がエラーで止まり、PDF が作られません。"),
    how_to_fix=say(
        "Close what is open. Put a backslash before a `$`, `#`, `*` or `_` that is only text.",
        "開いたままの記号を閉じてください。文字としての `$`、`#`、`*`、`_` には、バックスラッシュを付けます。",
    ),
    leaves_alone=(
        "What only running the code would show, such as an unknown name. A paragraph gets one finding at most, "
        "and a file five."
    ),
    sources=(TYPST_BEHAVIOUR,),
    severity="error",
    formats=("typst",),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(kinds=("syntax-fault", "opens")),
    examples=(
        Example("The pump costs ⟦$⟧40.\n\nIt runs all day.", format="typst"),
        Example("#block⟦[⟧\nThe pump runs.\n\nIt runs all day.", format="typst"),
        Example("#block[\nThe pump costs \\$40.\n\nIt runs all day.\n]", format="typst"),
    ),
)
