from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    OnBlock,
    Rule,
    Trigger,
    replace,
    say,
    word_set,
)
from deskcheck_rules.common.chaff import WITH_CHAFF
from deskcheck_rules.common.mentions import may_be_a_value
from deskcheck_rules.common.neighbours import is_own_english, occurrences
from deskcheck_rules.common.plain_prose import is_in_fragment
from deskcheck_rules.sources import CHAFF

_DAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
_MONTHS = word_set("january february march april may june july august september october november december")
_NAMES = _DAYS | _MONTHS | {f"{day}s" for day in _DAYS} | {f"{name}'s" for name in _DAYS}
_NAMES |= {f"mid-{month}" for month in _MONTHS}
_ALSO_WORDS = word_set("march may august")
_OTHER_MONTH = f"(?i:{'|'.join(sorted(_MONTHS - _ALSO_WORDS))})"
_DATE_AFTER = LazyPattern(
    rf",? (?:of )?(?:19|20)\d\d\b| [0-3]?\d(?:st|nd|rd|th|,? \d{{4}}|(?=[.,;)](?!\d)|$| (?:at|and|in|to)\b))"
    rf"| (?:and|or|to|through|until) {_OTHER_MONTH}"
)
_DATE_BEFORE = LazyPattern(
    rf"(?:\b(?:[Ii]n|[Ss]ince|[Uu]ntil|[Dd]uring|early|late|(?:end|start|beginning|middle|month) of)"
    rf"|\b(?:[Oo]n|by) [0-3]?\d(?:st|nd|rd|th)?|\d(?:st|nd|rd|th) of|{_OTHER_MONTH}(?:,| and| or| to)) $"
)
_TIME_BEFORE = LazyPattern(r"(?<!the )\b(?:last|next|every|by|from|before|after) $")
_NO_VERB_AFTER = LazyPattern(r"[.,;:!?)]|$| (?:and|or|of|to|the|we|when|with|at|for|in|on|last|this)\b")
# In a setting, or a line of a crontab.
_VALUE = LazyPattern(r"(?:=|\* \*) $")
_VALUE_IN_CHAFF = LazyPattern(r"[=*:] $")


def check(block: Block, context: Context) -> Iterator[Finding]:
    text = block.text
    for name, start, end in occurrences(block, _NAMES):
        start += 4 * name.startswith("mid-")
        if not text[start].islower() or (name in _ALSO_WORDS and not _is_month(text, start, end)):
            continue
        if (_VALUE_IN_CHAFF if context.settings.follows_chaff else _VALUE).before(text, start, 4):
            continue
        # A lone word, or a few in a cell or an item, may be a value to type.
        is_sample = block.kind == "cell" or is_in_fragment(block, start)
        if len(text) > len(name) and (context.in_full or not is_sample) and is_own_english(block, start, end):
            right = text[start:end].capitalize()
            # Even beside a number, it may be a march on foot.
            safe = not (is_sample or name in _ALSO_WORDS or may_be_a_value(block, start))
            fix = replace(start, end, right, safe=safe)
            yield Finding(
                start,
                end,
                say(f"Write “{right}” with a capital.", f"先頭を大文字にして、「{right}」と書いてください。"),
                (fix,),
            )


def _is_month(text: str, start: int, end: int) -> bool:
    if _DATE_AFTER.match(text, end):
        return True
    return bool(
        _NO_VERB_AFTER.match(text, end)
        and (_DATE_BEFORE.before(text, start, 24) or _TIME_BEFORE.before(text, start, 12))
    )


RULE = Rule(
    id="calendar-name-case",
    summary="A day or a month lacks its capital.",
    why="English writes these names with a capital, unlike many other languages.",
    how_to_fix="Write the capital.",
    leaves_alone=(
        "*May*, *march* and *august* outside a date, and names in paths, addresses and quotations. By "
        "default also cells and items that are no sentence. The value of a setting; with a `chaff.yaml`, "
        "any name after a colon. Unlike chaff, it knows plurals such as `mondays`."
    ),
    sources=(CHAFF,),
    severity="warning",
    habit="message",
    level_severities=("error", "warning", "info"),
    checks=(OnBlock(check),),
    trigger=Trigger(words=_NAMES),
    examples=(
        Example("We met on ⟦monday⟧, 3 ⟦june⟧.", fixed="We met on Monday, 3 June."),
        Example(
            "It ran from ⟦may⟧ 2021 until ⟦march⟧.", note="Each is also a word, so its fix is a suggestion."
        ),
        Example("Step 3 may fail, and those who log in may march on to an august body."),
        Example("Open logs/monday or friday.txt."),
        Example("- last ⟦monday⟧\n- 2 ⟦june⟧ 2012", format="markdown", note="These may be samples of input."),
        Example("The file has start = sunday in it."),
        Example("The file has the line start: sunday in it.", files=WITH_CHAFF),
    ),
)
