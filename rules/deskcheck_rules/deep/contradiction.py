from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from deskcheck.model import (
    CannotCheck,
    Context,
    Example,
    Manuscript,
    OffersRelations,
    OnManuscript,
    Rule,
    Verdict,
    say,
)
from deskcheck_rules.deep.assertions import Assertion, assertions_in
from deskcheck_rules.deep.nominating import nominated
from deskcheck_rules.deep.relations import relate
from deskcheck_rules.deep.statements import spelt_out, statement_ranges
from deskcheck_rules.deep.weighing import Pair, contradictions
from deskcheck_rules.sources import GRASSHOFF

# A thesis of 120,000 words fits.
_MOST_ASSERTIONS = 4000


def _check(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    models, assertions = context.models, assertions_in(manuscript)
    pairs = nominated(manuscript, models, assertions[:_MOST_ASSERTIONS])
    yield from _verdicts(contradictions(manuscript, models, pairs))
    if len(assertions) > _MOST_ASSERTIONS:
        raise CannotCheck(
            say(
                f"only the first {_MOST_ASSERTIONS:,} of {len(assertions):,} statements were compared",
                f"{len(assertions):,}文のうち、最初の{_MOST_ASSERTIONS:,}文だけを比較しました",
            )
        )


def _verdicts(pairs: Sequence[Pair]) -> Iterator[Verdict]:
    """A claim is often made several times, and the one sentence that denies it gets one finding."""
    counts = Counter(each for pair in pairs for each in pair)
    denied: defaultdict[Assertion, list[Assertion]] = defaultdict(list)
    for earlier, later in pairs:
        at, other = (earlier, later) if counts[earlier] > counts[later] else (later, earlier)
        denied[at].append(other)
    for at, others in denied.items():
        yield Verdict(
            at.seen,
            say(
                f"This may contradict another sentence: “{others[0].seen.value.raw}”",
                f"別の文と矛盾している可能性があります:「{others[0].seen.value.raw}」",
            ),
            related=tuple(
                (each.seen, say("The sentence that it may contradict.", "矛盾している可能性のある文です。"))
                for each in others
            ),
        )


RULE = Rule(
    id="deep/contradiction",
    summary="Two sentences of the manuscript seem to contradict each other.",
    why="A result changes, and the abstract still has the old one. A reader cannot tell which to believe.",
    how_to_fix="Correct the one that is wrong. If both are true, say what each is about.",
    leaves_alone="Hypotheses, questions, other people's claims, captions, tables, sentences that are mostly "
    "formulas, and two sentences of one paragraph or one list. It misses more contradictions than it finds.",
    sources=(GRASSHOFF,),
    severity="info",
    on_by_default=False,
    is_deep=True,
    slow=True,
    checks=(OnManuscript(_check),),
    offers=(OffersRelations(statement_ranges, spelt_out, relate),),
    examples=(
        Example(
            "Our gauge needs no external power.\n\n⟦Our gauge only works when it is plugged into the mains.⟧"
        ),
        Example("Our gauge needs no external power.\n\nEarlier work found that gauges need external power."),
        Example("The north pump runs only at night.\n\nThe south pump runs only during the day."),
    ),
)
