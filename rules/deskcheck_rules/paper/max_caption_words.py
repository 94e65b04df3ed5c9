from collections.abc import Iterator

from deskcheck.model import (
    CommandFact,
    Context,
    Example,
    Finding,
    Levels,
    MappedBlock,
    OnSource,
    Option,
    Passage,
    Rule,
    Trigger,
    by_format,
    count_paper_words,
    say,
    sentences,
)
from deskcheck_rules.common.spans import Spans
from deskcheck_rules.sources import PAPERLINT


def check(passage: Passage, context: Context) -> Iterator[Finding]:
    most, most_in_sentence = context.options["max"], context.options["max_sentence"]
    for mapped in _main_captions(passage):
        block = mapped.block
        english = [sentence for sentence in sentences(block) if sentence.language == "en"]
        lengths = [count_paper_words(block, sentence.start, sentence.end) for sentence in english]
        if sum(lengths) > most:
            message = say(
                f"This caption has {sum(lengths)} words; the limit is {most:g}.",
                f"このキャプションは{sum(lengths)}語あります。上限は{most:g}語です。",
            )
            yield Finding(*mapped.source_span(0, len(block.text)), message)
        for sentence, length in zip(english, lengths, strict=True):
            if length > most_in_sentence:
                message = say(
                    f"This sentence of a caption has {length} words; the limit is {most_in_sentence:g}.",
                    f"キャプションのこの文は{length}語あります。上限は{most_in_sentence:g}語です。",
                )
                yield Finding(*mapped.source_span(sentence.start, sentence.end), message)


def _captions(passage: Passage) -> list[MappedBlock]:
    return [mapped for mapped in passage.blocks if mapped.block.kind == "caption"]


def _of_caption_commands(passage: Passage) -> list[MappedBlock]:
    if not (captions := _captions(passage)):
        return []
    calls = Spans(
        (start, end) for fact, start, end in passage.facts_of(CommandFact) if fact.name == "caption"
    )
    return [mapped for mapped in captions if mapped.start in calls]


_main_captions = by_format(_captions, latex=_of_caption_commands)

_LIMITS = '[rules]\n"tex/max-caption-words" = { max = 12, max_sentence = 8 }\n'

RULE = Rule(
    id="tex/max-caption-words",
    summary="A caption, or one of its sentences, has too many words.",
    why="A caption is read at a glance and in small type. An argument belongs in the text.",
    how_to_fix="Keep what the figure shows and how to read it. Move the rest to the paragraph that refers to it.",
    leaves_alone="`\\captionof`, `\\subcaption`, and the short form of a caption.",
    sources=(PAPERLINT,),
    severity="warning",
    on_by_default=False,
    default_note="Part of `paperlint:writing`.",
    formats=("latex", "markdown"),
    options=(
        Option("max", Levels(60, 100, 150), "The most words in a caption."),
        Option("max_sentence", Levels(30, 40, 55), "The most words in one of its sentences."),
    ),
    checks=(OnSource(check),),
    trigger=Trigger(kinds=("caption",)),
    examples=(
        Example(
            "\\caption{⟦Drift by month. Each line is one probe. Shaded months had no roof.⟧}",
            format="latex",
            config=_LIMITS,
        ),
        Example(
            "\\caption{Drift. ⟦Each line is one of the probes on the ridge.⟧}", format="latex", config=_LIMITS
        ),
        Example("\\caption{Drift by month. Each line is one probe.}", format="latex", config=_LIMITS),
    ),
)
