"""The judgement that the rules about a word's spelling share."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from deskcheck.model import Context, Gatherer, Manuscript, Message, OnManuscript, Seen, Verdict, say
from deskcheck_rules.common.minority import minorities
from deskcheck_rules.common.site_votes import differs_from_site, odd_in_site, over_site, site_prefers

# With this many times the uses of another, a spelling is the one that the author has chosen.
_CLEAR_LEAD = 3
# Written so often, and never in the other way, a word is a name or a term.
_OWN_TERM = 3


class Spelling(NamedTuple):
    subject: str
    form: str
    text: str
    # The text in each other form. Without them, it is a usual text with this one's `ending`.
    rewrites: tuple[tuple[str, str], ...] = ()
    ending: str = ""
    # It may be part of a name or of a longer phrase, or differ for a reason.
    in_doubt: bool = False
    # It is the dictionary's closed form, which nobody wants to trade for a hyphen or a space.
    is_standard: bool = False


def _rewritten(rare: Spelling, usual: Spelling) -> str:
    if rare.rewrites:
        return dict(rare.rewrites)[usual.form]
    return usual.text.removesuffix(usual.ending) + rare.ending


def _free_spellings(spelling: Spelling) -> dict[str, str]:
    """None for a word that may be spelt so for a reason."""
    is_free = not (spelling.in_doubt or spelling.is_standard)
    return dict(spelling.rewrites) | {spelling.form: spelling.text} if is_free else {}


def _written_here(text: str) -> Message:
    return say(f"“{text}” is written here.", f"ここでは「{text}」と書いています。")


def flag_spellings(
    gatherer: Gatherer[Spelling], message: Callable[[Spelling, Spelling], Message]
) -> OnManuscript:
    """`message` is given a rarer spelling and a usual one. On a tie, the first is taken as usual.

    Unless the rule runs in full, an English spelling must be clearly the rarer, in a file that has the other too.
    """

    def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
        settings = context.settings
        # The team has decided on these, and other rules hold it to that.
        settled = {term.lower() for term in (*settings.names, *settings.prefer, *settings.prefer.values())}
        uses = manuscript.read(gatherer)
        if settled:
            uses = [use for use in uses if use.value.text.lower() not in settled]
        counts = Counter((use.value.subject, use.value.form) for use in uses)
        texts = Counter(use.value.text.lower() for use in uses)

        def stands_out(use: Seen[Spelling], usual: Sequence[Seen[Spelling]]) -> bool:
            if use.value.is_standard:
                return False
            right = _rewritten(use.value, usual[0].value).lower()
            if " " in use.value.text and "-" in right:
                return False  # the hyphen is the likelier slip
            # What may be a name or a term tells nothing of how other words are spelt.
            alike = [each for each in usual if not use.value.rewrites or each.value.text.lower() == right]
            if not alike and texts[use.value.text.lower()] >= _OWN_TERM:
                return False
            votes = max(alike, [each for each in usual if not each.value.in_doubt], key=len)
            is_rare = len(votes) >= _CLEAR_LEAD * counts[use.value.subject, use.value.form]
            return is_rare and not use.value.in_doubt and any(each.path == use.path for each in votes)

        for use, usual in minorities(uses, context.options, first_wins=True):
            if not context.in_full and use.value.text.isascii() and not stands_out(use, usual):
                continue
            right = _rewritten(use.value, usual[0].value)
            models = [each for each in usual if each.value.text.lower() == right.lower()] or usual
            yield Verdict(
                use,
                message(use.value, models[0].value if use.value.rewrites else use.value._replace(text=right)),
                suggestions=(right,),
                related=tuple((each, _written_here(each.value.text)) for each in models[:3]),
            )
        for use, right, count in odd_in_site(manuscript, uses, _free_spellings):
            subject, form, text, rewrites, *_ = use.value
            # Both "trade-off" and "tradeoff" are right, and a page that keeps to one looks even.
            if "-" in text and not context.in_full:
                continue
            other = next(name for name, written in rewrites if written == right)
            is_split = " " in text and "-" in right
            if not is_split and site_prefers(manuscript, (gatherer,), subject, other, form) >= 0:
                yield differs_from_site(use, text, right, count)

    return over_site(judge)
