from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Example,
    Mark,
    Message,
    Rule,
    Trigger,
    from_blocks,
    is_own_wording,
    say,
    sentences,
)
from deskcheck_rules.common.authorship import is_own_typing
from deskcheck_rules.common.minority import Use, flag_minority, max_count
from deskcheck_rules.consistency.series import series_in
from deskcheck_rules.sources import CHAFF, VALE_STYLES

_WITH, _WITHOUT = "a comma", "no comma"


def gather(block: Block) -> Iterator[Mark[Use]]:
    text = block.text
    if ", " not in text or (" and " not in text and " or " not in text):
        return
    for sentence in sentences(block):
        for joint in series_in(sentence.text) if ", " in sentence.text else ():
            start, end = sentence.start + joint.start, sentence.start + joint.end
            if is_own_wording(block, start, end) and is_own_typing(block, start, end):
                plain = text[start:end].removeprefix(",")
                rewrites = ((_WITH, f",{plain}"), (_WITHOUT, plain))
                yield Mark(Use("series", _WITH if joint.has_comma else _WITHOUT, rewrites), start, end)


def _message(use: Use, usual: str) -> Message:
    return say(
        f"This series has {use.form} before its last item, but most have {usual} there.",
        f"この列挙は最後の項目の前にコンマが{'ある' if use.form == _WITH else 'ない'}点で、"
        "ほかの大半と異なります。",
    )


RULE = Rule(
    id="oxford-comma-consistency",
    summary="A series has a comma before its “and” where most have none, or the other way round.",
    why="A reader who has learnt the text's habit takes a break with it as meant, and groups the items wrongly.",
    how_to_fix="Punctuate it like the others, unless that would blur the items. The editor suggests the change.",
    leaves_alone=(
        "Ties, quotations, and a pair after a comma: after an opening phrase (“In winter, rain and snow”), an "
        "example marker (“such as”), a participle or “two”. A pair that explains the word before it, or is "
        "one item of a "
        "longer series. Series of long items or whole clauses are not counted."
    ),
    sources=(VALE_STYLES, CHAFF),
    severity="info",
    is_taste=True,
    options=(max_count(3, 2, 1),),
    checks=(flag_minority(from_blocks(gather), _message),),
    # Of two forms, one has the comma.
    trigger=Trigger(prose=(", and ", ", or ")),
    examples=(
        Example(
            "We saw gulls, terns, and geese. They ate fish, crabs, and worms. We had tea, bread⟦ and⟧ jam."
        ),
        Example(
            "We saw gulls, terns and geese. They ate fish, crabs and worms. We had tea, bread⟦, and⟧ jam."
        ),
        Example(
            "We saw gulls, terns, and geese. They ate fish, crabs, or worms. In winter, rain and snow are common."
        ),
        Example(
            "We saw gulls, terns, and geese. They ate fish, crabs, or worms. We use two baits, bread and corn."
        ),
        Example(
            "We saw gulls, terns, and geese. They ate fish, crabs, or worms. "
            "On the page where you left the form, tick a box and send it to us."
        ),
        Example(
            "We saw gulls, terns, and geese. They ate fish, crabs, or worms. "
            "In the hut you built, light the stove and warm it."
        ),
        Example(
            "We saw gulls, terns, and geese. They ate fish, crabs, or worms. "
            "We bill the tenant, the person or firm that rents it."
        ),
        Example(
            "We saw gulls, terns, and geese. They ate fish, crabs, or worms. "
            "We serve soup, fish and chips, pies⟦ and⟧ cakes."
        ),
    ),
)
