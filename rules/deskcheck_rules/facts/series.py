"""How many items a series within a sentence has."""

from deskcheck.model import PLACEHOLDERS, LazyPattern
from deskcheck_rules.facts.announced_count_mismatch_en import NUMBER_WORDS

_NUMBERINGS = (
    tuple(map(str, range(1, 13))),
    ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"),
    tuple("abcdefghijkl"),
)
_MARKER = LazyPattern(r"(?:^|(?<=\s))\(?(\d\d?|[ivx]{1,4}|[a-l])\)")
_ASIDE = LazyPattern(r" ?(?:\([^()]*\)|\[[^\[\]]*\])|(?<=“)[^“”]*(?=”)|(?<=\d),(?=\d{3})")
_CONJUNCTION = LazyPattern(r" (?:and|or|&|as well as|plus|versus|vs\.?) ")
_LAST = LazyPattern(r"(?:and|or) ")
_OPEN_ENDED = LazyPattern(
    r"(?i)\b(?:etc|e\.g|i\.e|so on|such as|including|for example|others|namely)\b|[:—…]|\.\.\.| [-–] "
)
_COMMENT = LazyPattern(
    r"(?:which|where|whose|who|that|when|while|whereas|with|without|each|all|both|but|so|as|if|because|since"
    r"|though|although|respectively|then"
    r"|in|for|to|by|at|on|from|not|also|however|called|known|\w+ed (?:by|in|on|as|to))\b"
)
_CLAUSE = LazyPattern(
    r"(?i)\b(?:is|are|was|were|has|have|can|will|we|it|they|you|that|which|if|when|either|both|between)\b"
)
_NAMES = LazyPattern(
    r"\b(?:so[- ]called|known as|called|termed|dubbed|denoted|abbreviated|hereafter|for short|a\.k\.a|aka"
    r"|in other words|(?:measure|proxy|kind|form|term|name) (?:of|for))\b"
)
_ITEM_BREAK = LazyPattern(r",? (?:and|or) |, ")
_SEVERAL = NUMBER_WORDS | dict(zip("二三四五六七八九", range(2, 10), strict=True))
_HOLDS = LazyPattern(
    rf"(?i)^(?:(?:the|its|their|our|all|another) )?({'|'.join(NUMBER_WORDS)}|[2-9]|1\d|both|a (?:pair|couple) of)"
    r"(?: ?[x×])? |[ (][x×] ?([2-9]|1\d)\b|\(([2-9])\)[.,;]?$"
    r"|(?<![\d第])([2-9２-９二三四五六七八九])(?:[つ本個枚台人名件]|種類)"
)


def possible_counts(rest_of_sentence: str, rest_of_block: str) -> range | None:
    """The counts that the text after a colon can be read as having. None if it is no clear series."""
    if (first := _MARKER.match(rest_of_block)) is not None:
        return _numbered(first[1], rest_of_block, len(rest_of_sentence))
    text = rest_of_sentence.rstrip(".!? ").replace(",”", "”,")
    for _ in range(2):
        text = _ASIDE.sub("", text)
    if _OPEN_ENDED.search(text) or "(" in text or ")" in text:
        return None
    if ";" in text:
        parts = text.split("; ")
        return range(len(parts), len(parts) + 1) if len(parts) > 2 and _LAST.match(parts[-1]) else None
    counts = _between_commas(text.split(", "))
    more = sum(most_in(part) - 1 for part in _ITEM_BREAK.split(text))
    return range(counts.start, counts.stop + more) if counts else None


def most_in(item: str) -> int:
    """How many things an item says that it holds: "the two rails", "bolts (x4)"."""
    if not (held := _HOLDS.search(item)):
        return 1
    written = held[held.lastindex or 0].lower()
    return int(written) if written.isdigit() else _SEVERAL.get(written, 2)


def _appositions(parts: list[str]) -> int:
    """The inner parts that say they name the one before, or are unlike both of their neighbours."""
    shapes = [_shape(part.removeprefix("and ").removeprefix("or ")) for part in parts]
    return sum(
        bool(_NAMES.search(parts[at]))
        or (shapes[at - 1] == shapes[at + 1] != shapes[at] not in ("its", "their"))
        for at in range(1, len(parts) - 1)
    )


def _shape(part: str) -> str:
    opener = part.partition(" ")[0]
    if opener in ("a", "an", "the", "our", "its", "their"):
        return opener.removesuffix("n")
    return "name" if opener.istitle() and " " in part else "symbol" if not part.strip(PLACEHOLDERS) else ""


def _numbered(first: str, text: str, sentence_end: int) -> range | None:
    labels = next((each for each in _NUMBERINGS if each[0] == first), None)
    if not labels:
        return None
    count = 0
    for marker in _MARKER.finditer(text):
        if count and marker[1] == first:
            break
        count += count < len(labels) and marker[1] == labels[count]
    # Points that are sentences of their own may go on in the next paragraph.
    is_closed = f"{labels[count - 1]})" in text[:sentence_end]
    return range(count, count + 1 if is_closed else 100) if count > 1 else None


def _between_commas(parts: list[str]) -> range | None:
    openings = {part.removeprefix("and ").removeprefix("or ").partition(" ")[0] for part in parts}
    if len(parts) > 2 and len(openings) == 1 and _LAST.match(parts[-1]) and _COMMENT.match(parts[0]):
        # "by hand, by script, or by a hook"
        return range(len(parts), len(parts) + 1)
    closing = next((i for i, part in enumerate(parts) if i and _LAST.match(part)), None)
    while (
        len(parts) > 1
        and _COMMENT.match(parts[-1])
        and (closing is not None or _CONJUNCTION.search(parts[-2]))
    ):
        parts = parts[:-1]
    if closing is not None and closing != len(parts) - 1:
        return None
    plain = parts[:closing] if len(parts) > 2 else parts
    if any(_COMMENT.match(part) or _CLAUSE.search(part) or len(part.split()) > 8 for part in plain):
        return None
    joints = sum(len(_CONJUNCTION.findall(part)) + part.count("/") for part in parts)
    if closing is not None:
        # "A, a kind of B, and C" has two items, if only some of its parts open with an article.
        articles = [part.removeprefix("and ").startswith(("a ", "an ", "the ")) for part in parts]
        asides = max(0 if all(articles) else sum(articles[1:-1]), _appositions(parts))
        return range(len(parts) - asides, len(parts) + joints + 1)
    if _CONJUNCTION.search(parts[-1]):
        # The last "and" may be part of a name: "sales, research and development".
        named = sum(bool(_NAMES.search(part)) for part in parts[1:])
        return range(len(parts) + 1 - named, len(parts) + joints + 1)
    is_bare = len(parts) > 2 and not joints and all(len(part.split()) <= 3 for part in parts)
    return range(len(parts), len(parts) + 1) if is_bare and parts[-1].strip(PLACEHOLDERS) else None
