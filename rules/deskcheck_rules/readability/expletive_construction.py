from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import (
    RUNNING_TEXT,
    Block,
    Context,
    Example,
    LazyPattern,
    Levels,
    Manuscript,
    Mark,
    OnManuscript,
    Option,
    Rule,
    Trigger,
    Verdict,
    from_blocks,
    is_first_word,
    is_own_wording,
    say,
)
from deskcheck_rules.common.density import running_length, summary
from deskcheck_rules.sources import CHAFF, WRITE_GOOD

_OPENER = LazyPattern(
    r"There(?:['’]s| (?:is|are|was|were)(?:n['’]t)?| (?:has|have|had) been| (?:will|would|may|might|can|could|must"
    r"|should|seems? to|appears? to) be)\b"
    # "It is a tool that…" speaks of something named before.
    r"|It(?:['’]s| is| was)(?= (?!an? |so )(?:[\w-]+ ){1,3}that\b)"
)
_SPEAKER = LazyPattern(r"([A-Z][\w.'’-]*(?: [A-Z][\w.'’-]*){0,2}): ")
# Labels are speakers when this many each start this many paragraphs.
_TURNS = 3


class Opener(NamedTuple):
    speaker: str


def _label(block: Block) -> str:
    match = _SPEAKER.match(block.text)
    return match[1] if match else ""


def gather(block: Block) -> Iterator[Mark[Opener]]:
    if block.kind in RUNNING_TEXT and ("There" in block.text or "It" in block.text):
        for match in _OPENER.finditer(block.text):
            if is_first_word(block, match.start()) and is_own_wording(block, *match.span()):
                yield Mark(Opener(_label(block)), *match.span())


def gather_labels(block: Block) -> Iterator[Mark[str]]:
    if block.kind == "paragraph" and (label := _label(block)):
        yield Mark(label, 0, len(label))


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    places = manuscript.read(from_blocks(gather))
    if any(place.value.speaker for place in places):
        turns = Counter(label.value for label in manuscript.read(from_blocks(gather_labels)))
        speakers = {label for label, count in turns.items() if count >= _TURNS}
        if len(speakers) >= _TURNS:
            places = [place for place in places if place.value.speaker not in speakers]
    if len(places) <= context.options["max_count"]:
        return
    rate = context.options["max_rate"]
    if rate == 0 or not manuscript.reaches(len(places) * 1000 / rate, running_length, "en"):
        message = say(
            f"{len(places)} sentences open with “There is” or “It is … that”. Start with the real subject.",
            f"「There is」や「It is … that」で始まる文が{len(places)}個あります。"
            "本当の主語から書き始めてください。",
        )
        yield summary(places, message)


RULE = Rule(
    id="expletive-construction",
    summary="Many sentences open with *There is* or *It is … that*.",
    why="The start of a sentence is where readers look for its subject, and these words put nothing there.",
    how_to_fix="Start with the real subject: *There are two valves that leak* becomes *Two valves leak*.",
    leaves_alone="A few in a short text or a low rate in a long one, quotations, and speakers' turns in a transcript.",
    sources=(WRITE_GOOD, CHAFF),
    severity="info",
    is_taste=True,
    except_in=("academic", "docs", "legal", "literature", "speech"),
    default_note="Off for papers, manuals, legal texts, literature and speech, where such openings are usual.",
    options=(
        Option("max_count", Levels(1, 3, 6), "The most such sentences that any document may have."),
        Option("max_rate", Levels(1, 3, 6), "A long document may have more: this many in 1,000 words."),
    ),
    checks=(OnManuscript(judge),),
    trigger=Trigger(words=("there", "it's", "it is", "it was")),
    examples=(
        Example("⟦There are⟧ two pumps. There is a leak. It is clear that one failed. There was no alarm."),
        Example(
            "There are two pumps. It is a design that lasts. The spare is over there. There is no alarm."
        ),
    ),
)
