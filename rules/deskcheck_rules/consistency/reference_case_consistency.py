from collections.abc import Iterator

from deskcheck.model import (
    REFERENCE,
    RUNNING_TEXT,
    Block,
    Example,
    LazyPattern,
    Levels,
    Mark,
    Message,
    Option,
    Rule,
    Trigger,
    from_blocks,
    is_first_word,
    say,
)
from deskcheck_rules.common.authorship import is_english, is_unquoted_notation
from deskcheck_rules.common.minority import MAX_SHARE, Use, flag_minority
from deskcheck_rules.sources import LATEX_CUSTOM

_NAME = LazyPattern(
    r"(?<=[ (\u00a0])(?P<name>[Ff]igure|[Tt]able|[Ss]ection|[Cc]hapter|[Aa]ppendix|[Aa]lgorithm|[Ll]isting|[Tt]heorem"
    rf"|[Ll]emma|[Cc]orollary|[Pp]roposition)(?=[ \u00a0]{REFERENCE})"
)
# "The lookup table 3" and "this section (3)" describe, and do not name.
_NAMES_AFTER = LazyPattern(
    r"(?i)(?:[(,;]|\b(?:in|of|see|from|to|by|and|or|with|on|cf\.|that|also|using))[ \u00a0]?$"
)


def gather(block: Block) -> Iterator[Mark[Use]]:
    text = block.text
    for match in _NAME.finditer(text) if REFERENCE in text and block.kind in RUNNING_TEXT else ():
        name, (start, end) = match[0], match.span()
        if not _NAMES_AFTER.before(text, start, 8) or is_first_word(block, start):
            continue
        if is_english(block, start) and is_unquoted_notation(block, start, end):
            other = name.lower() if name.istitle() else name.title()
            yield Mark(Use(name.lower(), name, ((other, other),)), start, end)


def _message(use: Use, usual: str) -> Message:
    return say(
        f"Before a number, the text mostly has “{usual}” and not “{use.form}”.",
        f"番号の前では「{use.form}」ではなく、多くが「{usual}」です。",
    )


RULE = Rule(
    id="reference-case-consistency",
    summary=say(
        "*Figure*, *Section* or the like has a capital before some numbers and not before others.",
        "番号の前の Figure や Section で、大文字と小文字が混在しています。",
    ),
    why=say(
        "Either is right, but a mixture looks unedited.",
        "どちらも正しいのですが、混在すると校正されていない印象を与えます。",
    ),
    how_to_fix=say(
        "Keep to one form.",
        "どちらかにそろえてください。",
    ),
    leaves_alone="The start of a sentence, typed numbers, and commands that print the word themselves.",
    sources=(LATEX_CUSTOM,),
    severity="info",
    habit="rule",
    formats=("latex",),
    options=(Option(MAX_SHARE.name, Levels(49, 25, 10), MAX_SHARE.about),),
    gives_way_to=("paper/figure-ref-style",),
    checks=(flag_minority(from_blocks(gather), _message),),
    trigger=Trigger(pattern=f"[a-z][ \\xa0]{REFERENCE}"),
    examples=(
        Example(
            "See Table~\\ref{a}, Table~\\ref{b}, Table~\\ref{c} and ⟦table⟧~\\ref{d}.",
            suggested="See Table~\\ref{a}, Table~\\ref{b}, Table~\\ref{c} and Table~\\ref{d}.",
            format="latex",
        ),
        Example(
            "Table~\\ref{a} sums up table~\\ref{b}, as does the last row of table~\\ref{c}.", format="latex"
        ),
    ),
)
