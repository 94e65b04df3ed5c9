"""What the rules on Japanese notation share."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from deskcheck.model import CODE, MATH, Block, Context, MappedBlock, Message, Passage, Seen, Verdict, ja, say
from deskcheck_rules.common.minority import Use, W, minority_verdicts

# Whether so many uses of a rarer form stray from a convention that so many others keep.
Convention = Callable[[int, int], bool]


def is_outnumbered(rare: int, usual: int) -> bool:
    """For a mix that few authors mean, such as two spellings of a loanword."""
    return usual >= 2 * rare


def is_stray(rare: int, usual: int) -> bool:
    """For a choice that many authors make anew each time. The more exceptions, the less each is a slip."""
    return usual >= rare * min(3 * rare, 10)


def breaks_a_rule(rare: int, usual: int) -> bool:
    """For a form that few authors mind. Only one who all but never writes it would change it."""
    return usual >= 15 * rare


def without_open_choices(uses: Sequence[Seen[W]], convention: Convention) -> list[Seen[W]]:
    """The uses of each subject's usual form, and of the forms that stray from it."""
    counts = Counter((use.value.subject, use.value.form) for use in uses)
    usual = {subject: form for (subject, form), _ in reversed(counts.most_common())}
    kept = {
        (subject, form)
        for (subject, form), count in counts.items()
        if form == usual[subject] or convention(count, counts[subject, usual[subject]])
    }
    return [use for use in uses if (use.value.subject, use.value.form) in kept]


def touches_notation(block: Block, start: int, end: int) -> bool:
    """Whether a formula or code stands in or beside a span, and so may set its width."""
    around = block.text[max(start - 2, 0) : end + 2]
    return MATH in around or CODE in around


def speaks_of_width(block: Block) -> bool:
    """There, a character of the other width is likely an example."""
    return "全角" in block.text or "半角" in block.text


def typed_span(passage: Passage, mapped: MappedBlock, start: int, end: int) -> tuple[int, int] | None:
    """The source of a range that was typed just as it is printed: no markup, and no line break for a space."""
    span = mapped.editable_span(start, end)
    return span if span and passage.source[span[0] : span[1]] == mapped.block.text[start:end] else None


def rarer_forms(uses: Sequence[Seen[Use]], context: Context, *, raw: bool = False) -> Iterator[Verdict]:
    """In a tie, the form that comes first is the usual one. A vote gives no more than a suggestion."""
    return minority_verdicts(uses, context.options, _message, raw=raw, first_wins=True)


def _message(use: Use, usual: str) -> Message:
    return say(
        f"This has {use.form}, but elsewhere the text has {usual}.",
        f"ここは{ja(use.form)}ですが、ほかの箇所では{ja(usual)}を使っています。",
    )
