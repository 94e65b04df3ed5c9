from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from deskcheck.model import (
    Block,
    Context,
    Example,
    Manuscript,
    Mark,
    OnManuscript,
    Rule,
    Seen,
    Trigger,
    Verdict,
    from_blocks,
    keep_case,
    say,
)
from deskcheck_rules.sources import CHAFF, FEDERAL_PLAIN_LANGUAGE
from deskcheck_rules.team.matching import Hit, find_terms, in_place_of, is_own_term

_MOST_RELATED = 3


class _Use(NamedTuple):
    term: str
    ending: str
    written: str


@lru_cache(maxsize=16)
def _members(groups: tuple[tuple[str, ...], ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(term for group in groups for term in group))


def _uses(block: Block, terms: tuple[str, ...], names: tuple[str, ...]) -> Iterator[Mark[_Use]]:
    for hit in find_terms(block, terms):
        if is_own_term(block, hit, names):
            written = block.text[hit.start : hit.end]
            # Members may differ only in case.
            term = written if not hit.ending and written in terms else hit.term
            yield Mark(_Use(term, hit.ending, written), hit.start, hit.end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if not (groups := context.settings.consistent):
        return
    places: dict[str, list[Seen[_Use]]] = {}
    for use in manuscript.read(from_blocks(_uses, _members(groups), context.settings.names)):
        places.setdefault(use.value.term, []).append(use)
    for group in groups:
        # In a tie, the order of the list decides.
        used = sorted((term for term in group if term in places), key=lambda term: -len(places[term]))
        for rare in used[1:]:
            yield from (_verdict(use, used[0], places[used[0]]) for use in places[rare] if rare != used[0])


def _verdict(use: Seen[_Use], usual: str, usual_places: list[Seen[_Use]]) -> Verdict:
    term, ending, written = use.value
    form = in_place_of(Hit(0, 0, term, ending), usual)
    if form and term.islower() and usual.islower():
        form = keep_case(written, form)
    return Verdict(
        use,
        say(
            f"This has “{written}”, but the text also has “{usual}” for the same thing. Keep to one.",
            f"同じものを指す「{written}」と「{usual}」が混在しています。どちらかに統一してください。",
        ),
        suggestions=(form,) if form else (),
        related=tuple(
            (place, say(f"“{usual}” is used here.", f"ここでは「{usual}」を使っています。"))
            for place in usual_places[:_MOST_RELATED]
        ),
    )


_CONFIG = 'consistent = [["folder", "directory"], ["利用者", "ユーザー"]]\n'

RULE = Rule(
    id="term-consistency",
    summary=say(
        "The text mixes terms from one group of the project's `consistent` list.",
        "プロジェクトの `consistent` で同じ組にした用語が混在しています。",
    ),
    why=say(
        "Either word would do, but a change of word suggests a change of meaning.",
        "どちらの語でも通じますが、語が変わると意味も変わったように読めます。",
    ),
    how_to_fix=say(
        "Keep to one. The rarer term is reported; in a tie, the later one in the list.",
        "どちらかに統一してください。少ないほうの用語を指摘し、同数ならリストで後ろのものを指摘します。",
    ),
    leaves_alone=(
        "Everything, until `consistent` is set. A text that keeps to any one term, quotations, code and `names`."
    ),
    sources=(FEDERAL_PLAIN_LANGUAGE, CHAFF),
    severity="warning",
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(settings=("consistent",)),
    examples=(
        Example("Make a directory. Empty ⟦folders⟧ and hidden directories are skipped.", config=_CONFIG),
        Example("利用者が登録すると、⟦ユーザー⟧に通知が届く。", config=_CONFIG),
        Example("Make a directory, which Windows calls a “folder”.", config=_CONFIG),
        Example("利用者が登録すると、利用者の画面に「ユーザー」と表示される。", config=_CONFIG),
    ),
)
