from collections.abc import Iterator
from itertools import pairwise

from deskcheck.model import (
    RUNNING_TEXT,
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    OnBlock,
    Rule,
    Sentence,
    Trigger,
    entry_of,
    is_own_wording,
    say,
    sentences,
    tagged,
    word_set,
)
from deskcheck_rules.sources import CHAFF

_BE = r"(?:['’]s| (?:is|are|was|were)(?:n['’]t)?| (?:has|have|had|can|could|will|would|may|might|should|must) been?)\b"
_OPENING = LazyPattern(
    rf"(?P<phrase>(?P<verb>[A-Z][a-z]+ing)(?: [^ ,;:()—]+){{1,11}}), (?P<subject>it|there){_BE}"
    r"(?![^,.;]{0,20}(?:noting|mentioning|said|seems|true),)"
)
# These have become prepositions, or comment on the whole sentence.
_ABSOLUTE = LazyPattern(
    r"(?:According|Regarding|Concerning|Considering|Assuming|Supposing|Presuming|Providing|Granting|Including"
    r"|Excluding|Excepting|Barring|Following|Depending|Owing|Pending|Judging|Speaking|Talking|Seeing|Failing"
    r"|Starting|Beginning|Turning|Returning|Summing|Summari[sz]ing|Concluding|Ignoring|Neglecting|Disregarding"
    r"|Corresponding|Relating|Pertaining|Leading up"
    r"|Allowing for|Bearing|Having said|Being that|(?:Looking|Going|Moving|Coming|Getting) (?:back|ahead|forward|on)"
    r"|(?:Putting|Setting|Leaving|Taking|Keeping)\b.*\b(?:aside|together|account|consideration|mind))\b"
)
_EMPTY_IT = LazyPattern(r"(?: \w+){1,3} (?:that|to|whether|how|why)\b")
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_SUBORDINATORS = word_set("that what how why which who where when whether if")


def _has_own_verb(block: Block, sentence: Sentence, end: int) -> bool:
    """Then the -ing word is a subject: "Testing takes time, it is true"."""
    for number, (token, following) in enumerate(pairwise(tagged(block, sentence)[1:])):
        if following.start >= end or token.text in _SUBORDINATORS:
            break
        # The tagger expects an object after an -ing word, so the dictionary has a say too.
        takes_object = number == 0 and following.tag not in ("IN", "TO", "CC")
        tag = "VBZ" if takes_object and token.entry.tags[:1] == ("VBZ",) else token.tag
        if tag in _FINITE and not (tag == "VBD" and sentence.text.startswith(("Having", "Being"))):
            return True
    return False


def check(block: Block, context: Context) -> Iterator[Finding]:
    text = block.text
    if block.kind not in RUNNING_TEXT or not (", it" in text or ", there" in text):
        return
    for sentence in sentences(block):
        found = _OPENING.match(text, sentence.start, sentence.end)
        if not found or "VBG" not in entry_of(found["verb"].lower()).tags or _ABSOLUTE.match(found["phrase"]):
            continue
        subject = found["subject"]
        is_empty = subject == "there" or _EMPTY_IT.match(text, found.end(), sentence.end)
        if not context.in_full and (not is_empty or found["verb"] == "Using"):
            continue
        start, end = found.span("phrase")
        if is_own_wording(block, start, end) and not _has_own_verb(block, sentence, end):
            message = say(
                f"Nobody in this sentence is “{found['verb'].lower()} …”: its subject is “{subject}”. Say who acts.",
                f"主語が「{subject}」なので、「{found['verb']} …」の動作主がありません。動作主を書いてください。",
            )
            yield Finding(start, end, message)


RULE = Rule(
    id="dangling-participle",
    summary=say(
        "An opening *-ing* phrase is followed by *it is* or *there is*, so nobody does what it says.",
        "文頭の -ing 句に「it is」や「there is」が続き、動作主がありません。",
    ),
    why=say(
        "Readers take the next subject for the one who acts. An empty *it* or *there* cannot be that one.",
        "読者は、直後の主語を動作主として読みます。形式的な it や there は動作主になれません。",
    ),
    how_to_fix=say(
        "Make the one who acts the subject, or give the phrase a subject and a tense of its own.",
        "動作主を主語にするか、句を主語のある節に書き直してください。",
    ),
    leaves_alone=(
        "Any other subject, past participles, phrases over twelve words, quotations, and forms that need no subject, "
        "such as *assuming*, *depending on* and *looking back*. Unless the rule runs in full, also *using*, and an "
        "*it* that may stand for a thing."
    ),
    sources=(CHAFF,),
    severity="info",
    level_severities=("warning", "info", "info"),
    earned_in=(),
    except_in=("literature", "speech"),
    default_note="Off for literature and speech, where a loose opening is part of the voice.",
    checks=(OnBlock(check),),
    trigger=Trigger(prose=(", it", ", there")),
    examples=(
        Example("⟦Having opened the pump⟧, it was obvious that the seal had split."),
        Example("⟦Walking along the pipe⟧, there are three leaks."),
        Example("⟦Reading logs⟧, it is clear that the pump stops at night."),
        Example("Having opened the pump, we saw that the seal had split."),
        Example("Depending on the season, there is more or less water."),
        Example("Pumping takes power, it is slow, and it wears the seal."),
    ),
)
