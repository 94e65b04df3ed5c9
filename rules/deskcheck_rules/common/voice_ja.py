"""Whose words a Japanese text has, and how carefully they are meant."""

from deskcheck.model import URL, Block, LazyPattern, Manuscript, is_marked

_CHATTY = LazyPattern(
    "(?:[すただい][ねよ]|かな|っけ|かも|さそう|っぽい)[。．！？!?]|けど|ちゃ[ういっ]|ちょっと|[！!]{2}|笑"
    "|あんま|なんか|めっちゃ|ぶっちゃけ|[僕俺][はがの]|[るたいの]やつ|じゃな[いく]|んです[かよね]|。。"
)
_CREDIT = LazyPattern("CC[- ]BY|©|Wikimedia|出典|出所|引用元")
_STOP = LazyPattern("[ぁ-ん][。．]")


def japanese_length(block: Block) -> int:
    return block.japanese_characters


def _chatty_phrases(block: Block) -> int:
    return len(_CHATTY.findall(block.text)) if block.japanese_characters else 0


def is_chatty(manuscript: Manuscript) -> bool:
    return manuscript.reaches(1, _chatty_phrases)


def _names_a_source(block: Block) -> bool:
    has_address = URL in block.text and not _STOP.search(block.text[-3:])
    return len(block.text) < 200 and (has_address or _CREDIT.search(block.text) is not None)


def is_cited(block: Block, start: int, end: int) -> bool:
    """A link's text, a credit and a line with an address are mostly the title of someone else's work."""
    return is_marked(block, start, end, "link") or block.memo(_names_a_source)
