"""The check of a rule that is written in English patterns."""

from collections.abc import Iterator

from deskcheck.model import (
    CITATION,
    FUNCTION_WORDS,
    RUNNING_TEXT,
    Block,
    Context,
    Finding,
    Grammar,
    LazyPattern,
    Message,
    OnBlock,
    is_marked,
    ja,
    say,
)
from deskcheck_rules.common.chatter import is_chatter, is_marked_sic
from deskcheck_rules.common.neighbours import is_own_english
from deskcheck_rules.common.plain_prose import is_in_fragment
from deskcheck_rules.common.second_readings import has_second_reading

_SPELT_ALIKE = ("we", "it", "he", "she", "us", "is", "an", "the", "are", "its", "can")
_BEFORE_AUTHORS = ("the", "The", "allow", "allows", "allowing", "enable", "enables", "enabling")
# Its "a" is no article.
_BORROWED_A = LazyPattern(r"[Aa] (?:priori|posteriori|fortiori|contrario|la|cappella)\b")
_UMLAUT = LazyPattern("[äöü]")
_BLURB = LazyPattern(r" ?[-–—:] ")
_STYLES = ("italic", "bold", "smallcaps")


def flag_slips(grammar: Grammar, problem: Message, *, only_in_sentences: bool = False) -> OnBlock:
    """`problem` is a clause, with `{}` for the words found. Titles, cells and clipped items omit small words."""

    def check(block: Block, context: Context) -> Iterator[Finding]:
        if block.kind == "metadata" or (only_in_sentences and block.kind not in RUNNING_TEXT):
            return
        for slip in grammar.find(block):
            start, end = slip.start, slip.end
            is_clipped = (
                only_in_sentences
                and block.kind == "item"
                and (is_in_fragment(block, start) or _describes_a_link(block))
            )
            if not context.in_full and (
                slip.is_doubtful or is_clipped or has_second_reading(block, start, end)
            ):
                continue
            if not is_own_english(block, start, end) or _is_partly_set_apart(block, start, end):
                continue
            if (
                _has_acronym(block, start, end)
                # A borrowed word has endings of its own: "the ansätze capture".
                or _UMLAUT.search(block.text, start, end)
                or _is_a_mention(block, start, end)
                or _is_a_mention(block, end + 1, end + 2)
                or is_marked_sic(block, end)
                or _BORROWED_A.match(block.text, start)
            ):
                continue
            # The patterns do not see a citation, which may print the noun or the object.
            if block.text.endswith(_BEFORE_AUTHORS, start, end) and CITATION in block.text[end : end + 2]:
                continue
            if not context.in_full and is_chatter(block):
                return
            if not slip.edits:
                advice = say(".", "。")
            elif mended := slip.mended(block):
                advice = say(f"; did you mean “{mended}”?", f"。「{mended}」の誤りではありませんか。")
            else:
                advice = say("; delete it.", "。削除してください。")
            found = problem.format(block.text[start:end])
            message = say(f"{found}{advice} {slip.note}".rstrip(), ja(found) + ja(advice) + ja(slip.note))
            yield Finding(start, end, message, slip.fixes(block))

    return OnBlock(check)


def _describes_a_link(block: Block) -> bool:
    """A line of a catalogue: a link, a dash or a colon, and a few clipped words."""
    return any(_BLURB.match(block.text, link.end) for link in block.inlines_at(0, 1, "link"))


def _has_acronym(block: Block, start: int, end: int) -> bool:
    """One that is spelt like a small word, as "WE" and "IT" are."""
    words = block.text[start:end].split()
    is_shouted = block.text[start : end + 8].isupper()
    return not is_shouted and any(len(w) > 1 and w.isupper() and w.lower() in _SPELT_ALIKE for w in words)


def _is_a_mention(block: Block, start: int, end: int) -> bool:
    """A small word alone in a style of its own is spoken of: the rise of *not*."""
    styled = block.inlines_at(start, end, *_STYLES)
    return any(block.text[each.start : each.end].strip() in FUNCTION_WORDS for each in styled)


def _is_partly_set_apart(block: Block, start: int, end: int) -> bool:
    """A word in a style of its own is a name or a label: the *settings* is a menu."""
    first, last = is_marked(block, start, start + 1, *_STYLES), is_marked(block, end - 1, end, *_STYLES)
    return is_marked(block, start, end, *_STYLES) and not (first and last)
