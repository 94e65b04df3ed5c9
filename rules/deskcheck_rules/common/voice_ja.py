"""Whose words a Japanese text has, and how carefully they are meant."""

from deskcheck.model import URL, Block, FrontMatterFact, LazyPattern, Manuscript, facts, is_marked

_CHATTY = LazyPattern(
    "(?:[すただい][ねよ]|かな|っけ|かも|さそう|っぽい)[。．！？!?]|けど|ちゃ[ういっ]|ちょっと|[！!]{2}|笑"
    "|あんま|なんか|めっちゃ|ぶっちゃけ|[僕俺][はがの]|[るたいの]やつ|じゃな[いく]|んです[かよね]|。。|んだー"
)
# Zenn, Qiita, Hatena Blog and WordPress write these keys.
_POST_KEYS = frozenset(("emoji", "published", "published_at", "organization_url_name", "editurl", "post_id"))
_CREDIT = LazyPattern("CC[- ]BY|©|Wikimedia|出典|出所|引用元")
_STOP = LazyPattern("[ぁ-ん][。．]")


def japanese_length(block: Block) -> int:
    return block.japanese_characters


def _chatty_phrases(block: Block) -> int:
    return len(_CHATTY.findall(block.text)) if block.japanese_characters else 0


def is_chatty(manuscript: Manuscript) -> bool:
    return manuscript.reaches(1, _chatty_phrases)


def _is_post(manuscript: Manuscript) -> bool:
    fields = {seen.value.name.lower(): seen.value.value for seen in manuscript.read(facts(FrontMatterFact))}
    if "post" in (fields.get("layout"), fields.get("type")) or fields.keys() >= {"date", "draft"}:
        return True
    return not _POST_KEYS.isdisjoint(fields) or "_posts" in manuscript.root.parts[-3:]


def is_casual(manuscript: Manuscript) -> bool:
    """In a blog post or a chatty text, a spoken form is the author's voice."""
    return is_chatty(manuscript) or _is_post(manuscript)


def _names_a_source(block: Block) -> bool:
    has_address = URL in block.text and not _STOP.search(block.text[-3:])
    return len(block.text) < 200 and (has_address or _CREDIT.search(block.text) is not None)


def is_cited(block: Block, start: int, end: int) -> bool:
    """A link's text, a credit and a line with an address are mostly the title of someone else's work."""
    return is_marked(block, start, end, "link") or block.memo(_names_a_source)
