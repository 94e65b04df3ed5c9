"""Two values that changed places while the words around them did not."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from deskcheck.model import FUNCTION_WORDS, LazyPattern
from deskcheck_rules.guard.comparing import MAX_PAIRS, Item, pair_off, tokens

_CLAUSE_EDGE = LazyPattern(
    r"[,;.!?](?:\s|$)|[、。，]|\b(?:and|but|while|whereas|versus|against|compared|than)\b"
)
_MERE_LIST = LazyPattern(r"[\s,;、]*(?:and|or|と|や|および)?\s*")


def swapped(
    old: Sequence[Item], new: Sequence[Item], *, by_clause: bool = False
) -> Iterator[tuple[Item, Item]]:
    """Each old item with the new one that took its place. `by_clause` also looks into reworded clauses."""
    old, new = ([item for item in side if item.weight == "firm"] for side in (old, new))
    if [item.key for item in old] == [item.key for item in new] and not by_clause:
        return
    pairs, _, _ = pair_off(old, new, lambda item: item.key)
    pairs = [
        (before, after) for before, after in pairs if (before.left, before.right) != (after.left, after.right)
    ]
    if len(pairs) ** 2 > MAX_PAIRS:
        return
    clauses = {item: _clause(item) for pair in pairs for item in pair} if by_clause else {}

    def took_over(before: Item, own: Item, other: Item) -> bool:
        if before.frame == other.frame != own.frame:
            return len(clauses.get(before, set()) & clauses.get(own, set())) <= len(
                clauses.get(before, set()) & clauses.get(other, set())
            )
        if not by_clause:
            return False
        kept, moved = clauses[before] & clauses[own], clauses[before] & clauses[other]
        return kept < moved or len(moved) > 2 * len(kept) + 1

    done: set[Item] = set()
    for (a, new_a), (b, new_b) in combinations(pairs, 2):
        if a.key == b.key or a in done or b in done or (not by_clause and _listed_together(a, b)):
            continue
        if took_over(a, new_a, new_b) and took_over(b, new_b, new_a):
            done.update((a, b))
            yield a, new_b
            yield b, new_a


def _listed_together(one: Item, other: Item) -> bool:
    between = one.block.text[min(one.end, other.end) : max(one.start, other.start)]
    return one.block is other.block and bool(_MERE_LIST.fullmatch(between))


def _clause(item: Item) -> set[str]:
    text = item.block.text
    before = _CLAUSE_EDGE.split(text[max(item.start - 100, 0) : item.start])[-1]
    after = _CLAUSE_EDGE.split(text[item.end : item.end + 100])[0]
    words = {word for word in tokens(f"{before} {after}") if not word.isdigit() and not "ぁ" <= word <= "ん"}
    # "from 5 to 9" is told from "from 9 to 5" by these alone.
    ends = {f"{item.left[-1]} _"} & {"from _", "to _"} | {f"_ {item.right[0]}"} & {"_ か", "_ に"}
    return words - FUNCTION_WORDS - {"th", "be"} | ends
