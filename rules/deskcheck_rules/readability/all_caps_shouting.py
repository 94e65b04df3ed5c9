from collections.abc import Iterator
from typing import Literal, NamedTuple

from deskcheck.model import (
    FUNCTION_WORDS,
    RUNNING_TEXT,
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Rule,
    Trigger,
    Verdict,
    entry_of,
    fold,
    from_blocks,
    is_marked,
    is_own_wording,
    min_findings,
    say,
    word_set,
)
from deskcheck_rules.common.authorship import is_own_typing
from deskcheck_rules.sources import CHAFF

_WORD = r"[A-Z]++(?:['’-][A-Z]++)*+(?![\w/]|\.\w)"
_RUN = LazyPattern(rf"(?<![\w/.'’-]){_WORD}(?:,? {_WORD}){{2,}}+")
_GATE = LazyPattern(r"[A-Z],? [A-Z][A-Z'’-]*,? [A-Z]")
# The key words of RFC 2119.
_KEY_WORD = LazyPattern(r"\b(?:(?:MUST|SHALL|SHOULD|MAY)(?: NOT)?|(?:NOT )?RECOMMENDED|REQUIRED|OPTIONAL)\b")
_COMMAND_WORDS = word_set(
    """select from where insert into update set delete create alter drop table index view if not exists null is
    group order by having join left right inner outer on and or as in primary foreign key cascade default values
    get post put patch head options true false for each row with add column rename partition of comment trigger
    constraint include load data local infile execute function schema type to"""
)
# A name or a label seldom has one of these, and a warning or a plea mostly has.
_STRESSED = word_set(
    "not no never always only do don't please must very all any this it you your is are be will before after"
)
_PLACE_OR_OFFICE = LazyPattern(r", [A-Z][a-z]")
_DISCLAIMER = LazyPattern("WARRANT|LIAB|DAMAGES")
_LEAST_WORDS = 3
# As a logarithm. Rarer words in a dictionary are as often acronyms.
_EVERYDAY = 6.5


class Run(NamedTuple):
    text: str
    kind: Literal["caption", "shout", "doubtful"]


def _is_everyday(word: str) -> bool:
    entry = entry_of(word)
    return word in FUNCTION_WORDS or (len(word) > 2 and entry.is_word and entry.frequency >= _EVERYDAY)


def _is_prose(words: list[str], commas: int) -> bool:
    """False for acronyms, letters, a command and a series of names."""
    if len(words) < _LEAST_WORDS or 2 * sum(map(_is_everyday, words)) <= len(words):
        return False
    is_series = commas >= len(words) - 2 and FUNCTION_WORDS.isdisjoint(words[:-2])
    return not (is_series or _COMMAND_WORDS.issuperset(words) or sum(len(word) > 1 for word in words) < 2)


def _is_caption(block: Block, start: int, end: int) -> bool:
    """A label, a letterhead or a name in a roster."""
    text = block.text
    if block.memo(_is_title):
        return True
    opens = start < 30 and text[:start] == text[:start].upper()
    return opens and (text.startswith(":", end) or bool(_PLACE_OR_OFFICE.match(text, end)))


def _is_title(block: Block) -> bool:
    return block.kind not in RUNNING_TEXT or (
        block.text.isupper() and not block.text.endswith((".", "!", "?"))
    )


def gather(block: Block) -> Iterator[Mark[Run]]:
    for run in _RUN.finditer(block.text) if _GATE.search(block.text) else ():
        start, end = run.span()
        # A last "I" or "A" belongs to the words after the run.
        words = (
            fold(_KEY_WORD.sub("", run[0].removesuffix(", I").removesuffix(", A"))).replace(",", "").split()
        )
        if not _is_prose(words, run[0].count(",")):
            continue
        if _is_caption(block, start, end):
            yield Mark(Run(run[0], "caption"), start, end)
        elif is_own_typing(block, start, end) and is_own_wording(block, start, end):
            is_doubtful = (
                _STRESSED.isdisjoint(words)
                or is_marked(block, start, end, "link", "smallcaps", "break")
                or block.text.endswith("[", 0, start)
                or (block.kind == "item" and not block.text.endswith((".", "!")))
                or block.memo(_is_disclaimer)
            )
            yield Mark(Run(run[0], "doubtful" if is_doubtful else "shout"), start, end)


def _is_disclaimer(block: Block) -> bool:
    return bool(_DISCLAIMER.search(block.text))


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    runs = manuscript.read(from_blocks(gather))
    captions = {seen.value.text for seen in runs if seen.value.kind == "caption"}
    for seen in runs:
        if seen.value.text not in captions and (context.in_full or seen.value.kind == "shout"):
            yield Verdict(
                seen,
                say(
                    "These words are all in capitals. For stress, use bold or italics.",
                    "すべて大文字で書かれています。強調には、太字か斜体を使ってください。",
                ),
            )


RULE = Rule(
    id="all-caps-shouting",
    summary="Three or more everyday words in a row are in capitals.",
    why="Capitals read as a raised voice, and a line of them is slower to read.",
    how_to_fix="Write the words as usual. Set them in bold or italics, or say what is at stake.",
    leaves_alone=(
        "Acronyms, the key words of a specification, SQL, headings, tables, quotations, a label or a letterhead "
        "and a mention of it. A dictionary tells everyday words from acronyms, whereas chaff looks for them in "
        "lower case in the same text. By default also: disclaimers, links, and a run that may be a name or a label."
    ),
    sources=(CHAFF,),
    severity="info",
    earned_in=(),
    habit="rule",
    except_in=("legal", "literature"),
    default_note="Off for legal texts and literature, where capitals have uses of their own.",
    options=(min_findings(1, 1, 2),),
    checks=(OnManuscript(judge),),
    trigger=Trigger(pattern=_GATE.pattern),
    examples=(
        Example("While the pump runs, ⟦NEVER OPEN THE VALVE⟧."),
        Example("The NOAA GPS API is slow, and a client MUST NOT retry. It takes GET, PUT or POST."),
        Example("If a label looks LIKE THAT, I change it."),
        Example("NOTES FOR DIVERS: Stay on the line.\n\nRead NOTES FOR DIVERS first."),
    ),
)
