import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from deskcheck.model import (
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Option,
    Passage,
    Rule,
    Trigger,
    Verdict,
    from_blocks,
    from_source,
    say,
)
from deskcheck_rules.sources import PAPERLINT
from deskcheck_rules.venue.markup import commands, is_authors, live_source

_DECLARING = ("acmConference", "acmBooktitle", "conferenceinfo", "IEEEpubid")
_RUNNING_HEADS = (
    "markboth",
    "markright",
    "lhead",
    "chead",
    "rhead",
    "lfoot",
    "cfoot",
    "rfoot",
    "fancyhead",
    "fancyfoot",
)
_DIGITS = LazyPattern(r"[0-9][0-9]")
_YEAR_AFTER = LazyPattern(r"(?:[\s~,(-]|\\[ ,]){0,3}(?:(20\d\d)|['’‘`](\d\d))(?!\d)|(\d\d)(?!\w)")
_YEAR_BEFORE = LazyPattern(r"(?<!\d)(20\d\d)[\s~](?:(?:ACM|IEEE|ACM/IEEE|IEEE/ACM)\s)?\Z")
_ADDRESS = LazyPattern(r"\\(?:url|href|cite[a-z]*|ref|label)\{[^{}]*\}|https?://[^\s{}]+")


class Mention(NamedTuple):
    name: str
    year: int | None
    # In a command that says where the paper appears.
    declared: bool = False


def in_prose(block: Block, names: tuple[str, ...]) -> Iterator[Mark[Mention | None]]:
    """None stands for a section's heading."""
    if block.kind == "heading" and block.level <= 1:
        yield Mark(None, 0, len(block.text))
    if "bibliography" not in block.within and _DIGITS.search(block.text):
        yield from (mention for mention in _mentions(block.text, names) if mention.value.year)


def in_commands(passage: Passage, names: tuple[str, ...]) -> Iterator[Mark[Mention | None]]:
    for fact, start, end in commands(passage, *_DECLARING, *_RUNNING_HEADS):
        source = _ADDRESS.sub(lambda address: " " * len(address[0]), live_source(passage, start, end))
        for mention, first, last in _mentions(source, names):
            yield Mark(mention._replace(declared=fact.name in _DECLARING), start + first, start + last)


def _mentions(text: str, names: tuple[str, ...]) -> Iterator[Mark[Mention]]:
    for match in _any_of(names).finditer(text):
        year = None
        if after := _YEAR_AFTER.match(text, match.end()):
            year = int(after[1] or "20" + (after[2] or after[3]))
        elif text[match.end() : match.end() + 1].isdigit():
            continue
        elif before := _YEAR_BEFORE.before(text, match.start()):
            year = int(before[1])
        yield Mark(Mention(" ".join(match[0].replace("\\", "").split()), year), *match.span())


@lru_cache(maxsize=4)
def _any_of(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    spelt = (r"\s+".join(map(re.escape, name.split())).replace(r"\&", r"\\?&") for name in longest_first)
    return re.compile(rf"(?<![\w\\])(?:{'|'.join(spelt)})(?![^\W\d])")


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    venue = context.settings.venue
    if venue is None or venue.type != "venue":
        return
    own = (*venue.aliases, *venue.parent_names)
    names = tuple(name for name in (*own, *venue.other_names) if name.strip())
    if not names:
        return
    reads_prose = manuscript.whole or context.options["body"]
    for seen in filter(
        is_authors, manuscript.read(from_blocks(in_prose, names), from_source(in_commands, names))
    ):
        if seen.value is None:
            reads_prose = context.options["body"]
            continue
        name, year, declared = seen.value
        if name in own and (year is None or venue.year in (None, year)):
            continue
        # An older edition is one that the paper talks about, not one that it was sent to.
        is_recent = year is not None and (venue.year is None or year >= venue.year - 1)
        if declared or (reads_prose and is_recent):
            named = f"{name} {year}" if year else name
            yield Verdict(
                seen,
                say(
                    f"This names {named}, but the paper is for {venue.id}.",
                    f"「{named}」とありますが、この論文の投稿先は {venue.id} です。",
                ),
            )


_VENUE = 'venue = "aidc-2026"\nkind = "regular"'

RULE = Rule(
    id="tex/venue-leftover",
    summary=say(
        "The front matter names another venue, or another year of this one.",
        "論文の冒頭に、別の投稿先や別の年の名前が残っています。",
    ),
    why=say(
        "It tells reviewers that the paper was written for somewhere else, and perhaps rejected there.",
        "ほかの投稿先向けに書かれ、不採録になった論文かもしれないと査読者に伝わってしまいます。",
    ),
    how_to_fix=say(
        "Name the present venue, or remove the line.",
        "今回の投稿先の名前に直すか、その行を削除してください。",
    ),
    leaves_alone=(
        "A paper with no venue, or with only a template family. Text after the first section. A name without a "
        "year, or with one more than a year before the venue's, unless it is in `\\acmConference`, "
        "`\\acmBooktitle`, `\\conferenceinfo` or `\\IEEEpubid`. Comments, keys, addresses, math, code and the "
        "bibliography. Only venues that have a preset are known."
    ),
    sources=(PAPERLINT,),
    severity="warning",
    options=(Option("body", False, "Read the whole text, not only what comes before the first section."),),
    formats=("latex",),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(settings=("venue",)),
    examples=(
        Example("\\title{Tide Gauges\\thanks{Submitted to ⟦ICSE⟧ 2026.}}", format="latex", config=_VENUE),
        Example("\\IEEEpubid{⟦MSR⟧, Lisbon}", format="latex", config=_VENUE),
        Example(
            "We reuse the ICSE 2019 data.\n\\section{Data}\nWe add the papers of ICSE 2026.",
            format="latex",
            config=_VENUE,
        ),
    ),
)
