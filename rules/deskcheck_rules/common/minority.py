"""Rules about consistency: they point at the rarer form, and link to the usual one."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from deskcheck.model import (
    Context,
    Gatherer,
    Levels,
    Manuscript,
    Message,
    OnManuscript,
    Option,
    Seen,
    Verdict,
    ja,
    say,
)
from deskcheck_rules.common.density import summary
from deskcheck_rules.common.site_votes import over_site

_MOST_RELATED = 3
# From this count and above this percentage, a rarer form is a second way of writing and no slip.
_SECOND_WAY_COUNT, _SECOND_WAY_SHARE = 5, 20

# A large minority is taken as meant, so "strict" has the larger numbers.
MAX_SHARE = Option("max_share", Levels(49, 34, 20), "The rarer form is reported up to this percentage.")
# For a mix that nobody means, such as two spellings of a word.
ANY_SHARE = Option(MAX_SHARE.name, Levels(50, 50, 20), MAX_SHARE.about)


def max_count(strict: int, normal: int, relaxed: int) -> Option:
    about = "The rarer form is reported if it occurs no more often than this."
    return Option("max_count", Levels(strict, normal, relaxed), about)


def min_count(strict: int, normal: int, relaxed: int) -> Option:
    about = "The rarer form is reported if it occurs at least this often."
    return Option("min_count", Levels(strict, normal, relaxed), about)


class Written(Protocol):
    @property
    def subject(self) -> Hashable: ...

    @property
    def form(self) -> str: ...


class Use(NamedTuple):
    """One place where a choice was made. Only uses of one `subject` are compared."""

    subject: Hashable
    # As a message names it: "“colour”", "a space before the unit".
    form: str
    # What the range would be in each other form, where that is known.
    rewrites: tuple[tuple[str, str], ...] = ()


W = TypeVar("W", bound=Written)


def minorities(
    uses: Iterable[Seen[W]], options: Mapping[str, float], *, first_wins: bool = False
) -> Iterator[tuple[Seen[W], Sequence[Seen[W]]]]:
    """Each use of a rarer form, with the uses of the usual one. A tie is silent, unless `first_wins`.

    The rule's options `max_share` and `max_count`, where it has them, say how rare it must be.
    """
    subjects: dict[Hashable, dict[str, list[Seen[W]]]] = {}
    for use in uses:
        subjects.setdefault(use.value.subject, {}).setdefault(use.value.form, []).append(use)
    for forms in subjects.values():
        if len(forms) == 1:
            continue
        usual, *others = sorted(forms.values(), key=len, reverse=True)
        total = sum(map(len, forms.values()))
        for rare in others:
            if (
                (first_wins or len(rare) < len(usual))
                and len(rare) <= options.get("max_count", total)
                and 100 * len(rare) <= options.get("max_share", 100) * total
            ):
                yield from ((use, usual) for use in rare)


def usual_places(usual: Sequence[Seen[W]]) -> tuple[tuple[Seen[W], Message], ...]:
    form = usual[0].value.form
    message = say(f"The usual form: {form}.", f"多いほうの書き方（{ja(form)}）です。")
    return tuple((use, message) for use in usual[:_MOST_RELATED])


def _differs(use: Use, usual: str) -> Message:
    return say(
        f"This has {use.form}, but the text mostly has {usual}.",
        f"ここは{ja(use.form)}ですが、本文の多くは{ja(usual)}です。",
    )


def minority_verdicts(
    uses: Iterable[Seen[Use]],
    options: Mapping[str, float],
    message: Callable[[Use, str], Message] = _differs,
    *,
    raw: bool = False,
    first_wins: bool = False,
) -> Iterator[Verdict]:
    """`message` is given the use and the usual form. A vote is never certain: `rewrites` are suggestions."""
    for use, usual in minorities(uses, options, first_wins=first_wins):
        form = usual[0].value.form
        rewrite = dict(use.value.rewrites).get(form)
        yield Verdict(
            use,
            message(use.value, form),
            suggestions=() if rewrite is None else (rewrite,),
            related=usual_places(usual),
            raw=raw,
        )


def slips_or_two_ways(
    uses: Iterable[Seen[Use]], options: Mapping[str, float], *, raw: bool = False
) -> Iterator[Verdict]:
    """Like `minority_verdicts`, but a form that is too common for a slip is one finding, even in a tie.

    The rule's option `min_count`, where it has one, says how often the rarer form must occur.
    """
    groups: dict[tuple[Hashable, str], tuple[list[Seen[Use]], Sequence[Seen[Use]]]] = {}
    for use, usual in minorities(uses, options, first_wins=True):
        groups.setdefault((use.value.subject, use.value.form), ([], usual))[0].append(use)
    for rare, usual in groups.values():
        count, other = len(rare), len(usual)
        if count < options.get("min_count", 1):
            continue
        if count >= _SECOND_WAY_COUNT and 100 * count > _SECOND_WAY_SHARE * (count + other):
            form, usual_form = rare[0].value.form, usual[0].value.form
            message = say(
                f"The text has {form} in {count} places, and {usual_form} in {other}. Choose one.",
                f"{ja(form)}が{count}か所、{ja(usual_form)}が{other}か所あります。どちらかにそろえてください。",
            )
            yield summary(rare, message)
        else:
            yield from minority_verdicts([*usual, *rare], options, raw=raw)


def flag_minority(gatherer: Gatherer[Use], message: Callable[[Use, str], Message] = _differs) -> OnManuscript:
    """A whole check that gives the `minority_verdicts` on what was gathered."""

    def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
        uses = manuscript.read(gatherer)
        return minority_verdicts(uses, context.options, message, raw=gatherer.reads_source)

    return over_site(judge)
