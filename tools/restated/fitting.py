"""Logistic regression, in which a slip needs only its best pair to be found."""

from collections.abc import Sequence

import numpy as np

from tools.restated.examples import Example

# These may only count against a pair, and the other signs only for it, so that each weight has a plain reason.
_AGAINST = frozenset(
    """told apart, each has own words, each has own names, other noun, one noun, other kinds, bare, version,
    each has own values, one of several, sentence has both, other bound, hedged, length, variety, others as close,
    parallel, echo, echo of its kind, figure elsewhere, rival's third value, both listed, apart, other precision,
    other roundness, digits, small count, figure in a table, other unit, series not in the table, dated""".replace(
        "\n    ", " "
    ).split(", ")
)
_LEAST_WEIGHT, _PENALTY, _ROUNDS = 0.35, 2.0, 18


def fitted(examples: Sequence[Example], left_out: frozenset[str]) -> dict[str, float]:
    names = [name for name in examples[0].signs if name not in left_out]
    signs = np.array([[*(each.signs[name] for name in names), 1] for each in examples], dtype=float)
    is_slip = np.array([each.is_slip for each in examples])
    given = np.array([each.weight for each in examples])
    suspects = np.unique([f"{each.source} {each.suspect}" for each in examples], return_inverse=True)[1]
    direction = np.array([-1 if name in _AGAINST else 1 for name in names])
    weights, penalty = np.zeros(len(names) + 1), np.array([*[_PENALTY] * len(names), 0.01])
    for step in range(_ROUNDS):
        scores = signs @ weights
        chances = 1 / (1 + np.exp(-scores))
        order = np.lexsort((-scores, suspects))
        is_used = ~is_slip
        is_used[order[np.r_[True, np.diff(suspects[order]) != 0]]] = True
        # A slip that nothing points to was most likely planted in a coincidence.
        counts = given * is_used * np.where(is_slip & (step > 4), np.clip(6 * chances, 0.1, 1), 1)
        if step in (8, 11, 14):
            penalty[:-1][weights[:-1] * direction < _LEAST_WEIGHT] = 1e9
        curvature = (signs.T * (counts * chances * (1 - chances))) @ signs + np.diag(penalty)
        weights -= np.linalg.solve(curvature, signs.T @ (counts * (chances - is_slip)) + penalty * weights)
    rounded = {name: round(float(weight), 1) for name, weight in zip([*names, "base"], weights, strict=True)}
    return {name: weight for name, weight in rounded.items() if weight}
