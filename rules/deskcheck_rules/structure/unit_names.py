"""The words for numbered units, and how their numbers are written."""

from collections.abc import Collection

from deskcheck.model import LazyPattern
from deskcheck_rules.common.numerals_ja import KANJI_DIGITS, integer

# A letter stands for itself: "A.2" is ("A", 2).
Number = tuple[int | str, ...]

SECTIONS = frozenset({"section", "chapter", "appendix", "article", "part"})
FLOATS = frozenset({"figure", "table", "listing", "algorithm"})
STATEMENTS = frozenset({"theorem", "lemma", "corollary", "proposition", "definition"})

_BY_PREFIX = {"fig": "figure", "tbl": "table", "tab": "table", "lst": "listing"}
_KINDS = {kind + plural: kind for kind in SECTIONS | FLOATS | STATEMENTS for plural in ("", "s")} | {
    name: kind
    for kind, names in {
        "section": "sec. sect. secs. subsection subsections clause clauses § §§",
        "chapter": "ch. chap.",
        "appendix": "appendices annex",
        "figure": "fig. figs. fig",
        "table": "tab.",
        "algorithm": "alg.",
        "theorem": "thm.",
    }.items()
    for name in names.split()
}
NAME = "(?i:" + "|".join(sorted(_KINDS, key=lambda name: (-len(name), name))).replace(".", r"\.") + ")"
NUMBER = (
    r"(?:\d{1,3}|(?<![A-Za-z])(?:[IVX]{1,6}(?:-[A-H]\b)?|[A-Z]\d{0,2})(?![A-Za-z]))(?:[.-]\d{1,3})*+(?!\d)"
)

JAPANESE_KINDS = {
    name: kind
    for kind, names in {
        "part": "部",
        "chapter": "章",
        "section": "節",
        "article": "条",
        "paragraph": "項",
        "appendix": "付録",
        "figure": "図",
        "table": "表",
        "schedule": "別表 別表第",
        "listing": "リスト ソースコード",
        "algorithm": "アルゴリズム",
        "theorem": "定理",
        "lemma": "補題",
        "corollary": "系",
        "proposition": "命題",
        "definition": "定義",
        "step": "ステップ 手順",
    }.items()
    for name in names.split()
}
KANJI_NUMBER = f"[{KANJI_DIGITS}十百]{{1,5}}"

_PIECE = LazyPattern(rf"\d+|[A-Z]+|{KANJI_NUMBER}")
_ROMAN = {"I": 1, "V": 5, "X": 10}


def kind_of(name: str) -> str:
    return _KINDS.get(name.lower(), name.lower())


def names_of(kinds: Collection[str]) -> list[str]:
    """The English names, in lower case."""
    return [name for name, kind in _KINDS.items() if kind in kinds]


def parse_number(written: str, *, letters: bool = False) -> Number:
    """Roman numerals are numbers unless `letters`, and the IEEE's "II-B" is 2.2."""
    number: list[int | str] = []
    for piece in _PIECE.findall(written):
        if piece.isdigit():
            number.append(int(piece))
        elif not piece.isascii():
            number.append(integer(piece))
        elif number:
            number.append(ord(piece[0]) - ord("A") + 1)
        elif set(piece) <= _ROMAN.keys() and (len(piece) > 1 or not letters):
            values = [_ROMAN[letter] for letter in piece]
            number.append(
                sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))
            )
        else:
            number.append(piece)
    return tuple(number)


def spelt(number: Number) -> str:
    return ".".join(map(str, number))


def float_labelled(label: str) -> str | None:
    """Quarto, Pandoc's filters and MyST number what has a label such as `fig-map` or `tbl:costs`."""
    return _BY_PREFIX.get(label[:3]) if label[3:4] in ("-", ":") else None
