from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import (
    KANJI,
    RUNNING_TEXT,
    Block,
    Context,
    Example,
    LazyPattern,
    Levels,
    Manuscript,
    Mark,
    Message,
    Option,
    Rule,
    Trigger,
    Verdict,
    from_blocks,
    is_own_wording,
    say,
)
from deskcheck_rules.common.minority import MAX_SHARE, minorities, usual_places
from deskcheck_rules.common.site_votes import over_site
from deskcheck_rules.sources import CHAFF, FEDERAL_PLAIN_LANGUAGE

_READER = LazyPattern(
    r"\b(?:(?P<you>[Yy]ou(?:r|rs|rself)?)|[Oo]ne(?= (?:can|cannot|could|may|might|must|should|shall|would)\b))\b"
)
# After anything else, "one" counts or stands for a noun: "no one", "the red one", "only one".
_OPENS_A_CLAUSE = LazyPattern(
    r"(?i)(?:^|[.,:;!?] |\b(?:if|when|where|then|so|but|because|how|what|that|as|thus|hence|here|now) )$"
)
_COUNTED = LazyPattern(
    r"(?i)\b(?:two|three|both|several) (?:\w+ )?(?:ways|options|methods|kinds|types|modes)\b"
)
_THE_OTHER = LazyPattern(r"\bthe other\b(?! hand)")
_REPORTED = LazyPattern(
    r"\b(?:belie[fv]\w*|think|thinks|thought|assum\w+|impression|misconception|claims?) that $"
)
_SELF_JA = LazyPattern(
    rf"(?<![{KANJI}ァ-ヺー])(?:(?P<body>私たち|私達|わたしたち|私ども|我々|われわれ|弊社|当社|わが社|我が社)"
    rf"|(?P<writer>私|わたし|筆者|僕|小生)(?!たち|ども|ら))(?![{KANJI}ァ-ヺー])"
)
_SAME_JA = {"私達": "私たち", "わたしたち": "私たち", "われわれ": "我々", "我が社": "わが社", "わたし": "私"}
_REACH = 160
_FEWEST_USUAL, _FEWEST_SURE, _MOST_STRAYS = 3, 10, 2


class Person(NamedTuple):
    subject: str
    word: str

    @property
    def form(self) -> Message:
        return say(f"“{self.word}”", f"「{self.word}」")


def gather(block: Block) -> Iterator[Mark[Person]]:
    if block.kind not in RUNNING_TEXT:
        return
    text = block.text
    for match in _SELF_JA.finditer(text) if block.japanese_characters else ():
        if is_own_wording(block, *match.span()):
            yield Mark(Person(match.lastgroup or "", _SAME_JA.get(match[0], match[0])), *match.span())
    for match in _READER.finditer(text):
        if (match["you"] or _is_the_reader(text, match.start())) and is_own_wording(block, *match.span()):
            yield Mark(Person("reader", "you" if match["you"] else "one"), *match.span())


def _is_the_reader(text: str, start: int) -> bool:
    """Not one of some things just counted, nor the subject of what others believe."""
    if _COUNTED.search(text, max(start - _REACH, 0), start) or _THE_OTHER.search(text, start, start + _REACH):
        return False
    return bool(_OPENS_A_CLAUSE.before(text, start, 10)) and not _REPORTED.before(text, start, 30)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    uses = manuscript.read(from_blocks(gather))
    counts = Counter(use.value for use in uses)
    for rare, usual in minorities(uses, context.options):
        is_stray = len(usual) >= _FEWEST_SURE and counts[rare.value] <= _MOST_STRAYS
        # Beside "you", "one" is an idiom for people at large.
        is_stray = is_stray and rare.value.word != "one"
        if is_stray or (context.in_full and len(usual) >= _FEWEST_USUAL):
            word, other = rare.value.word, usual[0].value.word
            message = say(
                f"This has “{word}”, but the text mostly has “{other}”.",
                f"ここは「{word}」ですが、本文の多くは「{other}」です。",
            )
            yield Verdict(rare, message, related=usual_places(usual))


RULE = Rule(
    id="person-consistency",
    summary=say(
        "The text has two words for its reader or for its author.", "書き手や読み手の呼び方が揺れています。"
    ),
    why=say(
        "A change from “you” to “one”, or from 弊社 to 私たち, reads as if someone else were meant.",
        "「弊社」が途中で「私たち」に変わると、別の誰かを指しているように読めます。",
    ),
    how_to_fix=say(
        "Keep to the usual word. If someone else is meant, name them.",
        "多いほうの呼び方にそろえてください。別の人を指すなら、誰なのかを書きます。",
    ),
    leaves_alone=(
        "*We* beside *I*, *one* anywhere but before a modal verb at a clause's start, quotations, and parts of "
        "compounds (当社比). A text whose usual word occurs fewer than three times. Unless the rule is asked for, "
        "the usual word must occur ten times and the other at most twice, and *one* may stand beside *you*."
    ),
    sources=(FEDERAL_PLAIN_LANGUAGE, CHAFF),
    severity="info",
    earned_in=(),
    languages=("en", "ja"),
    options=(Option(MAX_SHARE.name, Levels(30, 20, 10), MAX_SHARE.about),),
    checks=(over_site(judge),),
    trigger=Trigger(words=("you", "your", "yours", "yourself"), japanese=True),
    examples=(
        Example("You moor your boat, and you pay when you leave. ⟦One⟧ may also pay by post."),
        Example(
            "当社は港を運営します。当社の船は三隻です。当社は点検も行い、当社が記録します。⟦我々⟧は無休です。"
        ),
        Example("You moor your boat, and you pay when you leave. There are two ways: one can be slow."),
        Example("You moor your boat, and you pay when you leave. Some think that one must book."),
        Example(
            "You moor your boat, and you pay when you leave. No one may stay, and the last one must lock up."
        ),
        Example(
            "当社は港を運営します。当社の船は三隻です。当社は点検も行い、当社が記録します。標語は「我々の港」です。"
        ),
    ),
)
