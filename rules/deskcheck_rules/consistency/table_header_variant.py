from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from deskcheck.model import (
    PLACEHOLDERS,
    Block,
    Context,
    Example,
    LazyPattern,
    Levels,
    Manuscript,
    Mark,
    Message,
    Option,
    Rule,
    Seen,
    Trigger,
    Verdict,
    from_blocks,
    is_listed,
    say,
)
from deskcheck_rules.common.minority import MAX_SHARE, minorities, usual_places
from deskcheck_rules.common.site_votes import over_site
from deskcheck_rules.common.tables import Table, read_tables
from deskcheck_rules.sources import CHAFF, FEDERAL_PLAIN_LANGUAGE

_JOINTS = LazyPattern(r"[\s・·‐‑-]+")
_ENDING_JA = LazyPattern(r"(?<=..)[者欄名等]$")
_LAST_WORD = LazyPattern(r"[a-z]{3,}$")
_PLACEHOLDER = LazyPattern(f"[{PLACEHOLDERS}]")
_LONGEST, _MOST_COMPARED = 40, 20


class Label(NamedTuple):
    # Empty for a cell that is no label.
    subject: str
    text: str

    @property
    def form(self) -> Message:
        return say(f"“{self.text}”", f"「{self.text}」")


def gather(block: Block) -> Iterator[Mark[Label]]:
    if block.kind == "cell":
        text = block.text
        is_label = 1 < len(text) <= _LONGEST and any(map(str.isalpha, text)) and not _PLACEHOLDER.search(text)
        yield Mark(Label(_subject(text), text) if is_label else Label("", ""), 0, len(text))


def _subject(text: str) -> str:
    text = _LAST_WORD.sub(lambda word: _singular(word[0]), normalize("NFKC", text).lower())
    return _ENDING_JA.sub("", _JOINTS.sub("", text))


def _singular(word: str) -> str:
    if not word.endswith("s") or word.endswith("ss") or word in ("news", "means", "https"):
        return word
    stems = (word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y")
    return next((stem for stem in stems if stem != word and is_listed(stem)), word)


def _labels(rows: list[dict[int, list[Seen[Label]]]]) -> list[Seen[Label]]:
    return [seen for row in rows for cell in row.values() for seen in cell if seen.value.subject]


def _field_names(table: Table[Label]) -> list[Seen[Label]]:
    is_form = table.columns == [0, 1]
    return _labels([{0: row[0]} for row in table.rows[1:] if 0 in row]) if is_form else []


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    labels: list[Seen[Label]] = []
    company: dict[Seen[Label], frozenset[str]] = {}
    for table in read_tables(manuscript, from_blocks(gather)):
        own = _labels(table.rows[:1]) + (_field_names(table) if context.in_full else [])
        # Labels that one table tells apart are different things.
        forms = {seen.value.subject: seen.value.text for seen in own}
        apart = {seen.value.subject for seen in own if forms[seen.value.subject] != seen.value.text}
        labels += (seen for seen in own if seen.value.subject not in apart)
        company |= dict.fromkeys(own, frozenset(forms))
    for rare, usual in minorities(labels, context.options, first_wins=context.in_full):
        # Tables that have no other column in common are not read side by side.
        if not (
            context.in_full or any(len(company[rare] & company[each]) > 1 for each in usual[:_MOST_COMPARED])
        ):
            continue
        text, other = rare.value.text, usual[0].value.text
        message = say(
            f"This table has “{text}”, where others have “{other}”.",
            f"この表は「{text}」ですが、ほかの表では「{other}」です。",
        )
        yield Verdict(rare, message, suggestions=(other,), related=usual_places(usual))


RULE = Rule(
    id="table-header-variant",
    summary=say("Tables label one column in two ways.", "同じ列の見出しが、表によって違います。"),
    why=say(
        "A reader who compares the tables must first work out whether the columns hold the same thing.",
        "表を見比べる読み手は、同じ内容の列かどうかをまず確かめなければなりません。",
    ),
    how_to_fix=say(
        "Use the label of the other tables, or one that shows how this column differs.",
        "ほかの表の見出しにそろえるか、違いの分かる見出しにしてください。",
    ),
    leaves_alone=(
        "Labels that differ in more than case, width, spaces, hyphens, a plural or an ending such as 者 and 欄. "
        "Labels with code or a formula, and two forms within one table. Unless the rule is asked for, also a "
        "tie, tables with no other column in common, and the left cells of a table of two columns."
    ),
    sources=(FEDERAL_PLAIN_LANGUAGE, CHAFF),
    severity="info",
    earned_in=(),
    formats=("latex", "markdown"),
    languages=("en", "ja"),
    options=(Option(MAX_SHARE.name, Levels(50, 50, 34), MAX_SHARE.about),),
    checks=(over_site(judge),),
    trigger=Trigger(kinds=("cell",)),
    examples=(
        Example(
            "| Pier | Tide gauge |\n|---|---|\n| North | 2 |\n\n| Pier | ⟦Tide-gauges⟧ |\n|---|---|\n| South | 1 |",
            format="markdown",
        ),
        Example(
            "\\begin{tabular}{ll}Pier & Depth\\\\ North & 4\\end{tabular}\n\n"
            "\\begin{tabular}{ll}⟦Piers⟧ & Width\\\\ South & 9\\end{tabular}",
            format="latex",
        ),
        Example(
            "| 岸壁 | 管理者 |\n|---|---|\n| 北 | 港湾局 |\n\n| 岸壁 | ⟦管理⟧ |\n|---|---|\n| 南 | 漁協 |",
            format="markdown",
        ),
        Example(
            "| Pier | Depth |\n|---|---|\n| North | 4 |\n\n| Pier | Width |\n|---|---|\n| South | 9 |",
            format="markdown",
        ),
        Example(
            "| 岸壁 | 点検日 |\n|---|---|\n| 北 | 月曜 |\n\n| 岸壁 | 点検者 |\n|---|---|\n| 南 | 漁協 |",
            format="markdown",
        ),
    ),
)
