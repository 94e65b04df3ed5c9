from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskcheck.model import (
    Block,
    Change,
    Context,
    Example,
    Models,
    OnRewording,
    Rewording,
    Rule,
    say,
)
from deskcheck_rules.deep.statements import LEAST_SIMILARITY, spelt_out, statement_ranges
from deskcheck_rules.sources import GRASSHOFF

_FEWEST_WORDS = 3
# A sentence may be split into so many.
_PARTS = 3
_KEPT, _REVERSED = 0.5, 0.9
# The inference model reads about this much of a pair.
_MOST_WORDS = 90
_SAME_WORDING = 0.9


class _Sentence(NamedTuple):
    text: str
    block: Block
    start: int
    end: int


def _sentences(blocks: Sequence[Block]) -> list[_Sentence]:
    ranges = ((block, *span) for block in blocks for span in statement_ranges(block))
    return [_Sentence(spelt_out(*each), *each) for each in ranges]


def _check(rewording: Rewording, context: Context) -> Iterator[Change]:
    models, old, new = context.models, *map(_sentences, rewording)
    before, after = {each.text for each in old}, {each.text for each in new}
    gone = [
        each
        for each in old
        if each.text not in after and len(each.text.split()) >= _FEWEST_WORDS and not each.text.endswith("?")
    ]
    if not gone:
        return
    claims, among = (models.embeddings([each.text for each in side]) for side in (gone, new))
    nearest = models.nearest(claims, among, _PARTS)
    for claim, near in zip(gone, nearest, strict=True):
        heirs = [new[each.position] for each in near]
        # A sentence that was there before is no rewording of this one.
        reworded = [
            new[each.position]
            for each in near
            if new[each.position].text not in before and each.similarity >= LEAST_SIMILARITY
        ]
        quoted = claim.block.text[claim.start : claim.end]
        if _is_kept(models, claim, heirs, new):
            continue
        if reversal := next((each for each in reworded if _denies(models, claim, each)), None):
            yield Change(
                *reversal[1:],
                say(
                    f"A claim was reversed. Before: “{quoted}”",
                    f"主張が逆になっています。変更前:「{quoted}」",
                ),
            )
        elif not (near and near[0].similarity >= _SAME_WORDING and _is_too_long(claim, heirs[0])):
            message = say(
                f"A claim was dropped, or says less than it did. Before: “{quoted}”",
                f"主張が失われたか、弱くなっています。変更前:「{quoted}」",
            )
            yield Change(*reworded[0][1:], message) if reworded else Change(None, 0, 0, message)


def _is_kept(models: Models, claim: _Sentence, heirs: Sequence[_Sentence], new: Sequence[_Sentence]) -> bool:
    """Whether it follows from the sentence that is most like it, or from a few together."""
    premises = (
        " ".join(each.text for each in sorted(heirs[: last + 1], key=new.index)) for last in range(len(heirs))
    )
    return any(models.inferences([(premise, claim.text)])[0].entailment >= _KEPT for premise in premises)


def _denies(models: Models, one: _Sentence, other: _Sentence) -> bool:
    both_ways = models.inferences([(one.text, other.text), (other.text, one.text)])
    return all(each.contradiction >= _REVERSED for each in both_ways)


def _is_too_long(*pair: _Sentence) -> bool:
    return sum(len(each.text.split()) for each in pair) > _MOST_WORDS


RULE = Rule(
    id="guard/claims",
    summary="A rewording reversed or dropped a claim.",
    why="A sentence can keep every number and citation, and still say the opposite, or less.",
    how_to_fix="Restore the claim. If you meant the change, allow this measure.",
    leaves_alone="Added claims, questions, headings and tables. Only `guard --deep` runs it.",
    sources=(GRASSHOFF,),
    severity="error",
    on_by_default=False,
    is_deep=True,
    slow=True,
    checks=(OnRewording(_check),),
    examples=(
        Example("⟦The coating lowers the drag.⟧", before="The coating raises the drag."),
        Example("⟦The gauge is cheap.⟧", before="The gauge is cheap and survives a frost."),
        Example(
            "The gauge survives a frost. It is also cheap.", before="The gauge is cheap and survives a frost."
        ),
    ),
)
