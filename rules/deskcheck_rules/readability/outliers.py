"""Unless a rule of length runs in full, it marks only what stands out in its manuscript."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskcheck.model import Message, Seen, Verdict

# An outlier is this many times the genre's limit, and this many times the manuscript's own long ones.
_OVER_THE_LIMIT, _OVER_THE_HABIT = 1.5, 1.5
_FEWEST_FOR_A_HABIT = 3
OUTLIERS_NOTE = (
    "Unless the rule is named or the level is `strict`, it marks only an outlier: one that is half as long again as "
    "the limit, and as the median of the manuscript's own that are over the limit."
)


class Overlong(NamedTuple):
    # Its length, as a multiple of the limit.
    excess: float
    message: Message


def outliers(overlong: Sequence[Seen[Overlong]]) -> Iterator[Verdict]:
    """Of all that are over the limit."""
    excesses = sorted(each.value.excess for each in overlong)
    habit = excesses[(len(excesses) - 1) // 2] if len(excesses) >= _FEWEST_FOR_A_HABIT else 0
    bar = max(_OVER_THE_LIMIT, _OVER_THE_HABIT * habit)
    return (Verdict(each, each.value.message) for each in overlong if each.value.excess > bar)
