import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from deskcheck.model import (
    Block,
    Example,
    LazyPattern,
    Mark,
    Message,
    Rule,
    Trigger,
    entry_of,
    from_blocks,
    is_known,
    keep_case,
    say,
    word_set,
)
from deskcheck_rules.common.minority import ANY_SHARE
from deskcheck_rules.consistency.lookup import has_name_capitals, is_own_spelling, letter_runs, spans_of
from deskcheck_rules.consistency.spellings import Spelling, flag_spellings
from deskcheck_rules.sources import CHAFF

_ENTRY = LazyPattern(r"(\w*)\{(\w*)\|(\w*)\}(\w*)")
_SUFFIX = LazyPattern(r"i[sz](?:e[sdr]?|ers|ing|ingly|ations?|ational|able|ability)\b")
# Here the letters are no suffix, and have one spelling everywhere.
_FIXED_STEM = LazyPattern(
    r"(?:[aeouw]|(?<!ti)(?<!i)v|pr|(?<!i)c|prom|prem|dem|surm|chem|advert|expert|treat|pract|chast|mort|sunr"
    r"|moonr|highr|parad|merchand|franch|desp|lia|rev|div|(?<!pha)(?<!the)s)$|^(?:val|cer|den|lou|mar)$"
)
# What the endings of the table would make, but both sides spell alike.
_SAME_EVERYWHERE = word_set(
    """humorist humorists coloration discoloration humoral tumoral arboral arborist arborists laborite
    vaporation rigors distills instills"""
)
# Many writers of either side spell these the other way, above all as terms of computing.
_CROSSES_OVER = LazyPattern(
    r"gr[ae]y|sulph|cancell|signall|travell|artifact|aging|analyzer|fiber|\w+i[sz]ers?$"
    r"|(?:de|un|re)?(?:initial|serial|token|synchron|author|sanit|virtual|container|memo)iz"
)
_NAMES_SOFTWARE = LazyPattern(r" (?:package|library|module|crate|plugin|command|option|attribute|keyword)\b")
_REST_OF_A_SETTING = LazyPattern(
    r"((?:-\w++){0,6}+) (?:package|library|module|crate|plugin|command|option|attribute|keyword|flag|setting"
    r"|property|parameter|variable|field|key|header|directive)s?\b"
)
_KINDS_OF_BODY = word_set("programme centre center licence organisation organization")
_NAME_BEFORE = LazyPattern(r"(?<=[\w,] )[A-Z][\w-]*+(?: (?!(?:the|an?|this|its|our) )[\w-]++){0,4} $")


@cache
def _dialects() -> dict[str, tuple[str, str, str]]:
    """For each word: its side, the other side, and its spelling there."""
    table = {}
    for group in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["pairs"]:
        for entry in _ENTRY.finditer(group["words"]):
            for ending in group["endings"].split(" "):
                british, american = (entry[1] + entry[side] + entry[4] + ending for side in (2, 3))
                if american not in _SAME_EVERYWHERE:
                    table[british] = ("British", "American", american)
                    if not group.get("british_only"):
                        table[american] = ("American", "British", british)
    return table


def _named(form: str) -> str:
    """In Japanese."""
    return {"British": "イギリス式", "American": "アメリカ式"}.get(form, f"「{form}」形")


def _trigger() -> Trigger:
    """One form is enough, since the other may be on the site's other pages."""
    return Trigger(words=list(_dialects()), prose=("ize", "izi", "iza", "ise", "isi", "isa"))


@lru_cache(maxsize=2**12)
def _choice(word: str) -> tuple[str, str, str, str] | None:
    """The subject, the word's form, the other form, and the word in that."""
    if word in _dialects():
        return ("dialect", *_dialects()[word])
    suffix = _SUFFIX.search(word)
    if suffix is None or suffix.start() < 3 or _FIXED_STEM.search(word[: suffix.start()]):
        return None
    letter = suffix[0][1]
    other = "z" if letter == "s" else "s"
    stem = word[: suffix.start()]
    respelt = f"{stem}i{other}{suffix[0][2:]}"
    # Else it is a name or an invented word that only ends so.
    if (
        not any(map(is_known, (word, respelt, stem, f"{stem}e", f"{stem}y", f"{stem}ic")))
        and not entry_of(respelt).frequency
    ):
        return None
    return "suffix", f"-i{letter}e", f"-i{other}e", respelt


def gather(block: Block) -> list[Mark[Spelling]]:
    return sorted(_spellings(block), key=lambda mark: mark.start)


def _spellings(block: Block) -> Iterator[Mark[Spelling]]:
    runs = letter_runs(block)
    for word in _dialects().keys() & runs | {word for word in runs if "is" in word or "iz" in word}:
        if choice := _choice(word):
            subject, form, other_form, other = choice
            for start, end in spans_of(block, word):
                if _is_in_an_identifier(block.text, start, end):
                    continue
                if is_own_spelling(block, start, end) and not _NAMES_SOFTWARE.match(block.text, end):
                    text = block.text[start:end]
                    rewrites = ((other_form, keep_case(text, other)),)
                    is_name = has_name_capitals(block, start, end) or _ends_a_name(block, start, word)
                    in_doubt = is_name or bool(_CROSSES_OVER.match(word))
                    yield Mark(Spelling(subject, form, text, rewrites, in_doubt=in_doubt), start, end)


def _is_in_an_identifier(text: str, start: int, end: int) -> bool:
    """A hyphenated name that is called an option or the like: "the auto-colour-map setting"."""
    rest = _REST_OF_A_SETTING.match(text, end)
    return bool(rest and (rest[1] or text[start - 1 : start] == "-"))


def _ends_a_name(block: Block, start: int, word: str) -> bool:
    """As in a funder's set wording: "the Northern Seas research and training programme"."""
    return word in _KINDS_OF_BODY and bool(_NAME_BEFORE.before(block.text, start, 60))


def _message(rare: Spelling, usual: Spelling) -> Message:
    return say(
        f"“{rare.text}” has {rare.form} spelling, but elsewhere the text has {usual.form} (“{usual.text}”).",
        f"「{rare.text}」は{_named(rare.form)}の綴りですが、"
        f"ほかでは{_named(usual.form)}（「{usual.text}」）です。",
    )


RULE = Rule(
    id="spelling-consistency",
    summary="British and American spellings are mixed.",
    why="Either is right, but a mix shows the seams between authors and drafts, and a search misses half.",
    how_to_fix=("Keep to one. The rarer spelling is reported, or on a tie the later one."),
    leaves_alone=(
        "Names, quotations, identifiers, the bibliography, words under `names` or `prefer`, and words that both "
        "sides use (“dialogue”, “program”, “advertise”). The choice of *-ise* or *-ize* is counted apart, since "
        "British English has both. Unless the rule is asked for, a spelling is reported only if the other "
        "has three times its uses, some in the same file, and it is not a word that recurs in one spelling only. "
        "Words such as *grey*, *artifact* and *initialize* then pass anywhere, and count for neither side."
        " In a site, a page that keeps to a spelling which the other pages hardly use is reported too,"
        " unless it is a post."
    ),
    sources=(CHAFF,),
    severity="info",
    habit="rule",
    options=(ANY_SHARE,),
    checks=(flag_spellings(from_blocks(gather), _message),),
    trigger=Trigger(computed=_trigger),
    examples=(
        Example("We normalize, optimize and summarize it with the auto-minimise-logs setting."),
        Example(
            "The colour at the centre shows each bird's ⟦behavior⟧.",
            suggested="The colour at the centre shows each bird's behaviour.",
        ),
        Example(
            "We normalize, then optimize, then ⟦summarise⟧.",
            suggested="We normalize, then optimize, then summarize.",
        ),
        Example("The color and flavor studies had help from the Northern Seas training ⟦programme⟧."),
        Example("We organize the colours, and recognize their centre."),
        Example("Its colour and flavour pleased the Center for Labor Studies, who wrote “fine color”."),
        Example("We optimize and normalize, but otherwise promise no precise analyses."),
        Example("We normalize and optimize it with the sanitise package."),
    ),
)
