"""What the project checks share: when they cannot judge, and how many findings they make."""

from collections.abc import Iterator, Sequence

from deskcheck.model import SEVERITIES, CannotCheck, Message, Verdict, say

_MOST_SINGLE = 5
_MOST_RELATED = 50


def cannot_read(names: Sequence[str]) -> CannotCheck:
    listed = ", ".join(dict.fromkeys(names))
    return CannotCheck(say(f"{listed} could not be read", f"{listed} を読み込めませんでした"))


def built_by_macro(names: Sequence[str]) -> CannotCheck:
    listed = ", ".join(list(dict.fromkeys(names))[:3])
    return CannotCheck(
        say(f"a macro builds a part of the name {listed}", f"名前 {listed} の一部がマクロで作られています")
    )


def each_or_summary(verdicts: Sequence[Verdict], message: Message) -> Iterator[Verdict]:
    """Many at once have one cause, so they make one finding that links to the others."""
    if len(verdicts) <= _MOST_SINGLE:
        yield from verdicts
        return
    related = tuple((each.at, each.message) for each in verdicts[1 : _MOST_RELATED + 1] if each.at)
    # The cause may be a step of the build that we do not see.
    gravest = min((each.at_most for each in verdicts), key=SEVERITIES.index)
    gravest = "warning" if gravest == "error" else gravest
    yield Verdict(verdicts[0].at, message, related=related, at_most=gravest, is_summary=True)
