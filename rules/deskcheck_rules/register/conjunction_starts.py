from collections.abc import Iterator

from deskcheck.model import (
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
    Verdict,
    body_sentences,
    from_body,
    read_body,
    say,
)
from deskcheck_rules.register.bands import BODY_NOTE, MIN_WORDS, measured_body
from deskcheck_rules.sources import PAPERLINT

_OPENER = LazyPattern(r"""[(\[“‘"']*(And|So|But|Nor|Or|Yet)(?![\w-])""")
_MOST_RELATED = 20


def gather(block: Block) -> Iterator[Mark[str]]:
    for sentence in body_sentences(block):
        if opener := _OPENER.match(block.text, sentence.start):
            yield Mark(opener[1], *opener.span(1))


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    _, words = measured_body(manuscript, context)
    found = read_body(manuscript, from_body(gather))
    rate, limit = 1000 * len(found) / words, context.options["conjunction_starts_per1000"]
    if rate > limit:
        yield Verdict(
            found[0],
            say(
                f"Sentences that open with And, But, So, Or, Nor or Yet: {len(found)}, or {rate:.2f} per 1,000 words; "
                f"the limit is {limit:g}. Join each to the sentence before, or name the relation.",
                "And、But、So、Or、Nor、"
                f"Yet で始まる文が{len(found)}個（1,000語あたり{rate:.2f}）あります。上限は{limit:g}です。"
                "前の文とつなげるか、関係を示す語を使ってください。",
            ),
            related=tuple(
                (
                    seen,
                    say(
                        f"This one opens with “{seen.value}”.", f"この文は「{seen.value}」で始まっています。"
                    ),
                )
                for seen in found[1:_MOST_RELATED]
            ),
            is_summary=True,
        )


_CONFIG = '[rules]\n"tex/register" = { min_words = 5 }\n'

RULE = Rule(
    id="tex/register",
    summary="Many sentences open with And, But, So, Or, Nor or Yet.",
    why="One such sentence is fine. Many make a paper sound like a talk. The first of them is reported.",
    how_to_fix="Join the sentence to the one before it, or open with *however*, *therefore* or the subject.",
    leaves_alone=f"Compounds such as *So-called*. {BODY_NOTE}",
    sources=(PAPERLINT,),
    severity="warning",
    on_by_default=False,
    default_note="Part of `paperlint:writing`.",
    options=(
        Option(
            "conjunction_starts_per1000", Levels(0.4, 0.8, 1.6), "The most such sentences per 1,000 words."
        ),
        MIN_WORDS,
    ),
    checks=(OnManuscript(judge),),
    examples=(
        Example("The probe is cheap. ⟦But⟧ it drifts. So we check it daily.", config=_CONFIG),
        Example("The probe is cheap, but it drifts. So-called dry probes drift less.", config=_CONFIG),
    ),
)
