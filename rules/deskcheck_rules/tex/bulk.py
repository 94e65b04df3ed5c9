"""Keys that fail in bulk have a cause in common, which may well be a mechanism that we do not see."""

from collections.abc import Set

_MOST_SLIPS = 5


def fail_in_bulk(failing: Set[str], used: Set[str]) -> bool:
    """A long draft may well have a dozen slips among its many sound keys."""
    return len(failing) > max(_MOST_SLIPS, len(used) / 3)
