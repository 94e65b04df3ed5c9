from collections.abc import Callable, Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    Levels,
    Manuscript,
    Mark,
    Message,
    OnManuscript,
    Option,
    Rule,
    Trigger,
    Verdict,
    body_sentences,
    body_words,
    from_body,
    ja,
    read_body,
    say,
)
from deskcheck_rules.paper.numbers import numbers_in
from deskcheck_rules.sources import PAPERLINT


def _numbers(block: Block) -> int:
    return sum(1 for sentence in body_sentences(block) for _ in numbers_in(block, sentence))


def _over_limit(block: Block, count: Callable[[Block], int], limit: float) -> Iterator[Mark[int]]:
    if (found := count(block)) > limit:
        sentences = body_sentences(block)
        if sentences and sentences[0].language == "en":
            yield Mark(found, sentences[0].start, sentences[0].end)


def _limit_on(count: Callable[[Block], int], unit: Message) -> OnManuscript:
    def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
        limit = context.options["max"]
        for seen in read_body(manuscript, from_body(_over_limit, count, limit)):
            yield Verdict(
                seen,
                say(
                    f"This paragraph has {seen.value} {unit}; the limit is {limit:g}.",
                    f"この段落の{ja(unit)}は{seen.value}です。上限は{limit:g}です。",
                ),
            )

    return OnManuscript(judge)


_WORD_LIMIT = '[rules]\n"tex/max-paragraph-words" = 12\n'
_NUMBER_LIMIT = '[rules]\n"tex/max-paragraph-numbers" = 3\n'

WORDS = Rule(
    id="tex/max-paragraph-words",
    summary="A paragraph of the body has too many words.",
    why="A long paragraph usually makes several points, and a reader who skims finds only the first.",
    how_to_fix="Start a new paragraph where the next point begins.",
    leaves_alone="All but the [body](../../register.md). Each list item and each footnote is measured by itself.",
    sources=(PAPERLINT,),
    severity="warning",
    on_by_default=False,
    default_note="Part of `paperlint:writing`.",
    options=(Option("max", Levels(150, 250, 350), "The most words in a paragraph."),),
    checks=(_limit_on(body_words, say("words", "語数")),),
    examples=(
        Example(
            "⟦The probes hang from posts.⟧ They wake at dawn. They sleep again at dusk.", config=_WORD_LIMIT
        ),
        Example(
            "The probes hang from posts.\n\nThey wake at dawn. They sleep again at dusk.", config=_WORD_LIMIT
        ),
    ),
)

NUMBERS = Rule(
    id="tex/max-paragraph-numbers",
    summary="A paragraph of the body has too many numbers.",
    why="Numbers are hard to compare in running text, and the one that matters is lost among the others.",
    how_to_fix="Move the numbers to a table, and keep the one or two that make the point.",
    leaves_alone=(
        "Years, names (*Python 3.12*, *GPT-4*, *Table 2*), the level of a confidence interval, numbered points "
        "and formulas. Only the [body](../../register.md) is read."
    ),
    sources=(PAPERLINT,),
    severity="warning",
    on_by_default=False,
    default_note="Part of `paperlint:writing`.",
    options=(Option("max", Levels(8, 10, 15), "The most numbers in a paragraph."),),
    checks=(_limit_on(_numbers, say("numbers", "数値の個数")),),
    trigger=Trigger(prose=("0",)),
    examples=(
        Example(
            "⟦Drift grows.⟧ It is 2% in May, 5% in June, 9% in July and 12% in August.", config=_NUMBER_LIMIT
        ),
        Example("In 2021, Table 2 listed 40 probes on Python 3.12 and RS-485.", config=_NUMBER_LIMIT),
    ),
)
