"""What the rules of the JTF style guide share: each is a list of points, with their sections."""

from collections.abc import Callable, Iterable, Iterator
from re import Match
from typing import NamedTuple

from deskcheck.model import (
    Block,
    Finding,
    LazyPattern,
    Message,
    Source,
    is_marked,
    ja,
    replace,
    say,
    sentence_at,
)
from deskcheck_rules.common.authorship import is_unquoted_notation
from deskcheck_rules.consistency.notation_ja import speaks_of_width

# Kana and kanji, without the middle dot.
JAPANESE = "ぁ-ゖァ-ヺー々\u3400-\u4dbf\u4e00-\u9fff"
DEFAULT_NOTE = 'The guide is one convention among several. `style = "jtf"` turns it on.'
LEAVES_ALONE = "Quotations, links, code, math, English sentences, and paragraphs that speak of 全角 or 半角."


class Point(NamedTuple):
    section: str
    pattern: LazyPattern
    demand: Message
    # What to write in place of the match, if that can be told.
    rewrite: Callable[[Match[str]], str] | None = None
    safe: bool = True


def guide(section: str, says: str) -> Source:
    return Source(f"日本翻訳連盟 (2016) 『JTF日本語標準スタイルガイド（翻訳用）』 第2.2版, {section}.", says)


def findings(block: Block, points: Iterable[Point]) -> Iterator[Finding]:
    if speaks_of_width(block):
        return
    for point in points:
        for match in point.pattern.finditer(block.text):
            if is_checked(block, *match.span()):
                fixes = (
                    (replace(*match.span(), point.rewrite(match), safe=point.safe),) if point.rewrite else ()
                )
                yield Finding(*match.span(), cited(point.demand, point.section), fixes)


def is_checked(block: Block, start: int, end: int) -> bool:
    """A link's text is mostly the title of someone else's page."""
    return (
        is_unquoted_notation(block, start, end)
        and not is_marked(block, start, end, "link", "url")
        and sentence_at(block, start).language == "ja"
    )


def cited(demand: Message, section: str) -> Message:
    return say(f"{demand} (JTF {section})", f"{ja(demand)}（JTF {section}）")
