from collections.abc import Iterator

from deskcheck.model import (
    RUNNING_TEXT,
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    Rule,
    Trigger,
    Verdict,
    entry_of,
    from_blocks,
    is_marked,
    is_own_wording,
    say,
    sentences,
    tagged,
)
from deskcheck_rules.common.minority import Use, max_count, minorities, usual_places
from deskcheck_rules.common.site_votes import over_site
from deskcheck_rules.sources import CHAFF

_BETWEEN_WORDS = LazyPattern(r"(?<=[A-Za-z] )(which|that) ([a-z]+)\b")
_FINITE = frozenset({"VBZ", "VBP", "VBD", "MD"})
# A quotation whose first letter was changed: "[T]he".
_ALTERED = LazyPattern(r"\[[A-Za-z]\][a-z]")
_FEWEST_USUAL = 3


def _asks(text: str, start: int, end: int, next_start: int, next_end: int) -> bool:
    """As in "to check which failed jobs ran": the word before may be a verb, and the one after an adjective."""
    tags = entry_of(text[start:end]).tags
    may_be_verb = "VBG" in tags or ("VB" in tags and text.endswith(" to ", 0, start))
    return may_be_verb and "VBN" in entry_of(text[next_start:next_end]).tags


def gather(block: Block, word: str) -> Iterator[Mark[Use]]:
    text = block.text
    if block.kind not in RUNNING_TEXT or f" {word} " not in text or _ALTERED.match(text):
        return
    for sentence in sentences(block):
        starts = {
            found.start()
            for found in _BETWEEN_WORDS.finditer(text, sentence.start, sentence.end)
            if found[1] == word and not _FINITE.isdisjoint(entry_of(found[2]).tags)
        }
        tokens = tagged(block, sentence) if starts else ()
        for noun, pronoun, verb in zip(tokens, tokens[1:], tokens[2:], strict=False):
            if (
                pronoun.start in starts
                and noun.tag in ("NN", "NNS")
                # A link names one thing, so what follows is an aside.
                and not is_marked(block, noun.start, noun.end, "link")
                and verb.tag in _FINITE
                and not _asks(text, noun.start, noun.end, verb.start, verb.end)
                and is_own_wording(block, pronoun.start, pronoun.end)
            ):
                yield Mark(Use("relative", f"“{word}”"), pronoun.start, pronoun.end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    which = from_blocks(gather, "which")
    # Many more sentences have "that", and they need no parts of speech while there is nothing to compare.
    if not manuscript.read(which):
        return
    for use, usual in minorities(manuscript.read(which, from_blocks(gather, "that")), context.options):
        form = usual[0].value.form
        word = form.strip("“”")
        # No style guide asks for "which", so a writer who prefers it has little cause to give up a "that".
        if len(usual) >= _FEWEST_USUAL and (context.in_full or word == "that"):
            aside = " If it only adds a remark, put a comma before it." if word == "that" else ""
            message = say(
                f"This clause opens with {use.value.form}, but the text mostly defines with {form}.{aside}",
                f"この関係節は{use.value.form}で始まっていますが、本文の限定用法の多くは{form}です。",
            )
            yield Verdict(use, message, suggestions=(word,), related=usual_places(usual))


_USUAL = "Buy a pump that runs quietly, a hose that is long and a seal that will last."

RULE = Rule(
    id="which-that-consistency",
    summary=say(
        "A defining clause opens with *which* in a text that uses *that*, or the other way round.",
        "限定用法の関係代名詞に which と that が混在しています。",
    ),
    why=say(
        "Both are correct. But where *that* is the rule, a bare *which* looks like an aside that has lost its comma.",
        "どちらも正しい形です。ただ、that が基本の文章では、which の節がコンマの抜けた補足に見えます。",
    ),
    how_to_fix=say(
        "Use the usual word. If the clause is an aside, write a comma and *which*.",
        "多いほうの語にそろえてください。補足であれば、コンマと which を使います。",
    ),
    leaves_alone=(
        "Clauses after a comma, a link or a preposition, clauses with a subject of their own, and quotations. Also a "
        "usual form that occurs under three times, and a text that has both forms often. Unless the rule runs in "
        "full, it does not ask for *which*."
    ),
    sources=(CHAFF,),
    severity="info",
    earned_in=(),
    except_in=("literature", "speech"),
    default_note="Off for literature and speech, which mix voices.",
    options=(max_count(4, 2, 1),),
    checks=(over_site(judge),),
    trigger=Trigger(words=("which",)),
    examples=(
        Example(
            f"{_USUAL} Avoid any valve ⟦which⟧ has a plastic stem.",
            suggested=f"{_USUAL} Avoid any valve that has a plastic stem.",
        ),
        Example(f"{_USUAL} Keep the box in which it came, and the key, which is small."),
        Example(f"{_USUAL} Keep a card recording which fitted seal came from where."),
        Example("Buy a pump that runs quietly. Avoid any valve which has a plastic stem."),
    ),
)
