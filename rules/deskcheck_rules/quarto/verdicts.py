"""Turns keys that nothing defines into findings, as far as their absence is proved."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from deskcheck.model import CannotCheck, Message, Seen, Verdict, did_you_mean, ja, say
from deskcheck_rules.quarto.roles import Sign
from deskcheck_rules.tex.bulk import fail_in_bulk

_MOST_RELATED = 20


class Missing(NamedTuple):
    use: Seen[Sign]
    message: Message
    meant: str | None
    # It differs from `meant` as only a slip of the hand does.
    is_slip: bool
    # Why something that we do not see may define it.
    doubt: Message | None


def cannot_prove(key: str, reason: Message) -> CannotCheck:
    return CannotCheck(
        say(f"“{key}” was not found, but {reason}", f"「{key}」が見つかりませんが、{ja(reason)}")
    )


def verdicts_on(
    missing: Sequence[Missing], used: set[str], in_bulk: Callable[[str, int], Message]
) -> Iterator[Verdict]:
    # A key that is its own best match is defined, in some way that the look-up did not foresee.
    missing = [each for each in missing if each.meant != each.use.value.name]
    reported = [each for each in missing if each.doubt is None or each.is_slip]
    keys = {each.use.value.name for each in reported}
    if fail_in_bulk(keys, used):
        first = reported[0].use
        related = tuple((each.use, each.message) for each in reported[1 : _MOST_RELATED + 1])
        yield Verdict(first, in_bulk(first.value.name, len(keys) - 1), related=related, at_most="warning")
    else:
        yield from map(_verdict, reported)
    for each in missing:
        if each.doubt and not each.is_slip:
            raise cannot_prove(each.use.value.name, each.doubt)


def _verdict(missing: Missing) -> Verdict:
    use, message, meant, _, doubt = missing
    verdict = Verdict(use, message, at_most="warning" if doubt else "error")
    return (
        verdict._replace(message=did_you_mean(message, meant), suggestions=(meant,), raw=True)
        if meant
        else verdict
    )
