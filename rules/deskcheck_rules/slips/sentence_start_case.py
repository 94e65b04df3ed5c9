from collections.abc import Iterator

from deskcheck.model import (
    CITATION,
    CODE,
    FUNCTION_WORDS,
    MATH,
    REFERENCE,
    RUNNING_TEXT,
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    OnBlock,
    Rule,
    Source,
    Trigger,
    entry_of,
    is_marked,
    listed_tag,
    replace,
    say,
    word_set,
)
from deskcheck_rules.common.abbreviations import may_be_abbreviation
from deskcheck_rules.common.chatter import is_chatter
from deskcheck_rules.common.neighbours import is_own_english

_STOP = LazyPattern(r"\. (?P<word>[a-z]++)(?=,? |['’][a-z]|\.$)")
_CAPITAL = LazyPattern(r"(?:^|[.?!] )[A-Z]")
_LAST = LazyPattern(rf"(?<= )(?:(?:[a-z]+-)*(?P<word>[a-z]+)\)?|[{CODE}{CITATION}{REFERENCE}{MATH}])$")
_OPENERS = word_set(
    """the this these that those it we you they there here however thus hence therefore moreover furthermore if
    when in for as a an our note see let then also finally"""
)
_GOES_ON = word_set("and or which whose whereas of than")


def check(block: Block, context: Context) -> Iterator[Finding]:
    text = block.text
    if block.kind not in RUNNING_TEXT or not _STOP.search(text):
        return
    if not context.in_full and _is_casual(block):
        return
    for stop in _STOP.finditer(text):
        at, word, (start, end) = stop.start(), stop["word"], stop.span("word")
        last = _LAST.before(text, at)
        if not last or not _may_open(word, after_word=bool(last["word"])):
            continue
        if last["word"] and not last[0].endswith(")") and may_be_abbreviation(last["word"]):
            continue
        if is_marked(block, at, end, "generated", "tie", "break", "link", "italic", "bold", "smallcaps"):
            continue
        if is_own_english(block, start, end):
            fixes = [replace(start, end, word.capitalize(), safe=False)]
            stray = [replace(at, at + 1, ",", safe=False), replace(at, at + 1, "", safe=False)]
            # With a capital, these would open a fragment.
            if word in _GOES_ON:
                fixes = []
            message = f"“{word}” follows a full stop. Give it a capital, or take the stop away."
            yield Finding(
                at,
                end,
                say(
                    message, f"「{word}」がピリオドの後にあります。大文字にするか、ピリオドを消してください。"
                ),
                (*fixes, *stray),
            )


def _is_casual(block: Block) -> bool:
    """A slip stands among sentences that have their capitals."""
    text = block.text
    if is_chatter(block) or (text[:1].islower() and block.kind != "paragraph"):
        return True
    small = sum(stop["word"] in _OPENERS for stop in _STOP.finditer(text)) + text[:1].islower()
    capitals = len(_CAPITAL.findall(text))
    return not capitals or small > capitals


def _may_open(word: str, after_word: bool) -> bool:
    """A singular noun may be a name that keeps its lower case, such as that of a command."""
    if word in _OPENERS or word in FUNCTION_WORDS:
        return True
    return after_word and listed_tag(word) not in (None, "NNP", "FW") and "NN" not in entry_of(word).tags


RULE = Rule(
    id="sentence-start-case",
    summary=say("A word in lower case follows a full stop.", "ピリオドの後の語が小文字で始まっています。"),
    why=say(
        "Either a sentence lacks its capital, or the stop is left from an edit.",
        "文頭の大文字が抜けているか、ピリオドが編集の消し残しです。",
    ),
    how_to_fix=say(
        "Write the capital. If the sentence goes on, write a comma or nothing for the stop.",
        "大文字にしてください。文が続くなら、ピリオドを消すかコンマにします。",
    ),
    leaves_alone=(
        "A stop after an abbreviation, a number or a name; a noun, which may be a name such as *npm*; the start of "
        "a paragraph or an item; and quotations. Unless the rule is asked for, a paragraph "
        "whose sentences mostly lack their capitals."
    ),
    sources=(Source("A convention of English spelling"),),
    severity="warning",
    habit="rule",
    level_severities=("error", "warning", "info"),
    checks=(OnBlock(check),),
    trigger=Trigger(pattern=r"\. [a-z]"),
    examples=(
        Example("The pump had failed⟦. we⟧ replaced it."),
        Example(
            "It takes approx. an hour, e.g. in winter, with tape, glue, etc. and the tools. harbour logs it."
        ),
        Example(
            "We dried the filter⟦. and⟧ we weighed it.", suggested="We dried the filter, and we weighed it."
        ),
    ),
)
