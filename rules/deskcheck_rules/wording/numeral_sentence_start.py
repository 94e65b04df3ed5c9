from collections.abc import Iterator
from itertools import pairwise

from deskcheck.model import (
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    OnBlock,
    Rule,
    Trigger,
    is_marked,
    is_own_wording,
    replace,
    say,
    sentences,
    word_set,
)
from deskcheck_rules.common.number_words import in_words
from deskcheck_rules.common.units import unit_at
from deskcheck_rules.sources import CHAFF

_OPENER = LazyPattern(
    r"(?:^|(?<=[.!?] )|(?<=[.!?][”\")] ))((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)(%?)(?= ([a-z]+)\b)"
)
_YEAR = LazyPattern(r"(?:1[5-9]|2[01])\d\d")
_ABBREVIATION = LazyPattern(
    r"(?i)(?:\b(?:vols?|nos?|pp?|figs?|eqs?|secs?|ch|chap|art|para|tab|ref|ver|rev|approx|ca|cf|vs|est|max|min|avg"
    r"|resp|incl|al|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|stat|reg|pub|ex|app|alg|thm|[a-z])|\.)\. $"
)
_VERBS = word_set(
    "is was has does as means shows gives indicates disables enables denotes represents corresponds seems"
)
_ENDS = LazyPattern(r"[.!?][”\")\ue002]*$")


def check(block: Block, context: Context) -> Iterator[Finding]:
    if block.kind != "paragraph" or not block.within.isdisjoint(("list", "table", "float")):
        return
    text = block.text
    openers = {match.start(): match for match in _OPENER.finditer(text)}
    if not openers:
        return
    starts = {*openers, *(sentence.start for sentence in sentences(block)), len(text)}
    for start, end in pairwise(sorted(starts)):
        match = openers.get(start)
        if not match or _YEAR.fullmatch(match[0]) or _ABBREVIATION.before(text, start, 10):
            continue
        sentence = text[start:end].rstrip()
        if not _ENDS.before(sentence, len(sentence), 6) or not sentence.partition(" ")[2][:1].isascii():
            continue
        if not is_own_wording(block, *match.span()) or is_marked(
            block, *match.span(), "generated", "superscript"
        ):
            continue
        is_small = match[0].isdigit() and len(match[0]) <= 2 and match[0][0] != "0"
        if context.in_full or (is_small and _counts(match[3]) and not unit_at(text, match.end() + 1)):
            fixes = (
                (replace(*match.span(), in_words(int(match[0])).capitalize(), safe=False),)
                if is_small
                else ()
            )
            yield Finding(
                *match.span(),
                say(
                    f"This sentence begins with the figure “{match[0]}”.",
                    f"この文は数字の「{match[0]}」で始まっています。",
                ),
                fixes,
            )


def _counts(word: str) -> bool:
    """Whether the number before a word is an amount, and not a value or a code: "0 means no limit"."""
    return word in ("of", "out", "people", "other", "more") or (word.endswith("s") and word not in _VERBS)


RULE = Rule(
    id="numeral-sentence-start",
    summary="A sentence begins with a figure.",
    why="A figure has no capital, so the start of the sentence is easy to miss, most of all after another number.",
    how_to_fix="Write the number in words, or begin with something else.",
    leaves_alone=(
        "Years, lists, headings, tables, captions, fragments, and a number after an abbreviation such as *Fig.* "
        "By default it reports only a count under a hundred, which is easy to spell out."
    ),
    sources=(CHAFF,),
    severity="info",
    level_severities=("warning", "info", "info"),
    earned_in=(),
    habit="rule",
    except_in=("speech",),
    checks=(OnBlock(check),),
    trigger=Trigger(prose=("\n0", *(f"{mark} 0" for mark in '.!?”")'))),
    examples=(
        Example(
            "We placed 40 gauges. ⟦12⟧ gauges failed in the first storm.",
            suggested="We placed 40 gauges. Twelve gauges failed in the first storm.",
        ),
        Example("The coast changed. 1953 brought the worst flood, as Fig. 2 shows."),
    ),
)
