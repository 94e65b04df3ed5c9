"""What a mistyped name may have meant. rapidfuzz is imported only once there is such a name."""

from collections.abc import Sequence


def nearest(name: str, choices: Sequence[str], slips: int) -> str | None:
    """The first of the closest choices within so many slips. Case does not count, and a swap is one slip."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    found = extractOne(name, choices, scorer=OSA.distance, processor=str.lower, score_cutoff=slips)
    return found[0] if found else None


def nearest_with_same_digits(name: str, choices: list[str]) -> str | None:
    """The choice of which a name may be a mistyping. One that differs in its numbers is another thing."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    slips = min(max(len(name) // 5, 1), 3)
    found = extract(name, choices, scorer=OSA.distance, processor=str.lower, score_cutoff=slips)
    return next((choice for choice, _, _ in found if _digits(choice) == _digits(name)), None)


def _digits(text: str) -> list[str]:
    return [character for character in text if character.isdigit()]
