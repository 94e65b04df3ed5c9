from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from deskcheck.model import (
    Context,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Rule,
    Trigger,
    Verdict,
    say,
)
from deskcheck_rules.bibliography.biblatex_fields import NAME_FIELDS
from deskcheck_rules.bibliography.examples import with_biber, with_bibtex
from deskcheck_rules.bibliography.field_texts import found_in_fields, with_uses
from deskcheck_rules.bibliography.listing import Listing
from deskcheck_rules.bibliography.names import Name, names_in
from deskcheck_rules.bibliography.toolchain import toolchain
from deskcheck_rules.sources import BIBER_BEHAVIOUR, BIBTEX_BEHAVIOUR

_MOST_COMMAS = 2
_INITIALS = LazyPattern(r"(?:[A-Z]\.?[\s~-]*+)++")
_SUFFIX = LazyPattern(r"(?i)\b(?:[js]r|[IVX]+|Ph\.?D|inc|ltd)\b")
_MESSAGES = {
    "many": say(
        "This is read as one name with too many commas. Put “and” between names, or braces around an organization.",
        "コンマが多すぎる一人の名前として読まれます。名前は「and」で区切り、団体名は波括弧で囲んでください。",
    ),
    "three": say(
        "This is read as one name, and printed in the wrong order. Put “and” between names.",
        "一人の名前として読まれ、順序が崩れて出力されます。名前は「and」で区切ってください。",
    ),
    "trailing": say(
        "BibTeX refuses a name that ends with a comma.", "コンマで終わる名前は、BibTeX でエラーになります。"
    ),
    "leading": say(
        "Biber fails on a name that starts with a comma.", "コンマで始まる名前は、Biber でエラーになります。"
    ),
    "empty": say(
        "Biber skips an entry that has “and” twice in a row.",
        "「and」が二つ続く項目は、Biber に読み飛ばされます。",
    ),
}
_PROGRAMS = {"trailing": "bibtex", "leading": "biber", "empty": "biber"}


class Fault(NamedTuple):
    kind: str
    # Which name it is, and of how many.
    position: int
    total: int
    fix: str | None = None
    suggestions: tuple[str, ...] = ()


def find(text: str, field: str) -> Iterator[Mark[Fault]]:
    if field and field not in NAME_FIELDS:
        return
    names = list(names_in(text))
    for index, name in enumerate(names):
        if name.start == name.end and 0 < index < len(names) - 1:
            yield Mark(Fault("empty", index, len(names), ""), name.end, names[index + 1].start)
        # Biber also takes "family=Venn, given=Orla".
        elif name.commas and "=" not in text[name.start : name.end].replace("\\=", ""):
            yield from _comma_faults(text, name, Fault("", index, len(names)))


def _comma_faults(text: str, name: Name, fault: Fault) -> Iterator[Mark[Fault]]:
    edges = [name.start - 1, *name.commas, name.end]
    parts = [" ".join(text[start + 1 : end].split()) for start, end in pairwise(edges)]
    is_trailing = not parts[-1]
    while parts and not parts[-1]:
        parts.pop()
    are_people = len(parts) > 1 and all(" " in part and not _INITIALS.fullmatch(part) for part in parts)
    apart = (" and ".join(parts),) if are_people else ()
    if len(parts) > _MOST_COMMAS + 1:
        yield Mark(fault._replace(kind="many", suggestions=apart or _in_pairs(parts)), name.start, name.end)
    elif len(parts) > _MOST_COMMAS and are_people and not _SUFFIX.search(parts[1]):
        kind = "trailing" if is_trailing else "three"
        yield Mark(fault._replace(kind=kind, suggestions=apart), name.start, name.end)
    elif is_trailing and are_people:
        yield Mark(fault._replace(kind="trailing", suggestions=apart), name.start, name.end)
    elif is_trailing:
        yield Mark(fault._replace(kind="trailing", fix=""), name.commas[max(len(parts) - 1, 0)], name.end)
    elif not parts[0]:
        yield Mark(fault._replace(kind="leading"), name.start, name.end)


def _in_pairs(parts: list[str]) -> tuple[str, ...]:
    """For "Venn, O., Sarro, P."."""
    if len(parts) % 2 or not all(map(_INITIALS.fullmatch, parts[1::2])):
        return ()
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return (" and ".join(f"{family.removeprefix('& ')}, {given}" for family, given in pairs),)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    found = found_in_fields(manuscript, find)
    if not found or not (tools := toolchain(manuscript)).program:
        return
    listing = Listing(manuscript, tools)
    for seen, field, use in with_uses(manuscript, listing, found):
        fault: Fault = seen.value.found
        if field not in NAME_FIELDS or _PROGRAMS.get(fault.kind, tools.program) != tools.program:
            continue
        # Biber splits every list of names, and a BibTeX style those that it prints.
        if tools.is_biblatex:
            # Typst prints what it cannot split.
            is_refused = use.is_cited and tools.program != "typst"
        elif use.printing:
            is_refused = use.is_surely_printed and listing.printer.prints_name(fault.position, fault.total)
        else:
            continue
        gravest = tools.gravest if is_refused and fault.kind != "three" else "warning"
        yield Verdict(seen, _MESSAGES[fault.kind], fault.fix, fault.suggestions, raw=True, at_most=gravest)


RULE = Rule(
    id="bib/name-list",
    summary=say(
        "A list of names has commas in the wrong places.", "名前の並びで、コンマの使い方が誤っています。"
    ),
    why=say(
        "Only “and” parts names. A comma parts the family name from the given one, and BibTeX and Biber "
        "report an error where a name has more than two.",
        "名前の区切りは「and」だけです。コンマは姓と名を分けるもので、"
        "三つ以上あると BibTeX も Biber もエラーになります。",
    ),
    how_to_fix=say(
        "Write `Venn, Orla and Sarro, Piet`. Put an organization's name in braces.",
        "`Venn, Orla and Sarro, Piet` のように書いてください。団体名は波括弧で囲みます。",
    ),
    leaves_alone=(
        "Entries that are not cited, a `.bib` file without a manuscript, commas in braces, `Ford, Jr., Henry`, "
        "and under BibTeX a list that the style does not print. Biber forgives a comma at a name's end. It is a "
        "warning where the style is not known, and for three names that are read as one without complaint."
    ),
    sources=(BIBTEX_BEHAVIOUR, BIBER_BEHAVIOUR),
    severity="error",
    formats=("latex", "typst", "bibtex"),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(kinds=("bib-entry",)),
    examples=(
        with_bibtex("author = {⟦Ann Ito, Bo Lee, Cy Roy, Di Fox⟧}"),
        with_bibtex("author = {Ito, Ann⟦,⟧ and Lee, Bo}"),
        with_biber("author = {Ito, Ann, and Lee, Bo}"),
        with_bibtex("author = {Ford, Jr., Henry and {Soil, Sand, Silt, and Clay Board}}"),
    ),
)
