"""Checks a long text in two processes, each of which runs about half of the rules.

The second is a copy of the first, made when the manuscript has been read. It hands over what its rules found in each
file before anything is suppressed or folded, so the reports are those that one process makes.
"""

from collections.abc import Callable
from pathlib import Path

from deskcheck.api.host import Host, Send
from deskcheck.cache.runs import Batch
from deskcheck.engine import Engine
from deskcheck.engine.plans import Half
from deskcheck.engine.reports import Diagnostic, Skipped

# Rules of one group share most of their analysis, which would else be done twice.
_GROUPS_OF_THE_COPY = frozenset({"slips", "generated", "consistency"})


def check_in_halves(
    engine: Engine, host: Host, check: Callable[[], Batch], check_quietly: Callable[[], Batch]
) -> Batch:
    """If the copy cannot be made or does not finish, this process does it all."""

    def in_the_copy(send: Send) -> None:
        def hand_over(path: Path, found: list[Diagnostic], skipped: list[Skipped]) -> None:
            send((path, found.copy(), skipped.copy()))
            found.clear()

        engine.run_only(Half(_GROUPS_OF_THE_COPY.__contains__, hand_over))
        send(check_quietly())

    with host.copy_running(in_the_copy) as receive:
        if receive is None:
            return check()
        is_in_step = True

        def take_over(path: Path, found: list[Diagnostic], skipped: list[Skipped]) -> None:
            nonlocal is_in_step
            match receive():
                case (Path() as its_path, list(its_found), list(its_skipped)) if its_path == path:
                    found += its_found
                    skipped += its_skipped
                case _:
                    is_in_step = False

        engine.run_only(Half(lambda group: group not in _GROUPS_OF_THE_COPY, take_over))
        ours, theirs = check(), receive()
    engine.run_only(None)
    if not (is_in_step and isinstance(theirs, Batch)):
        # What was looked at is remembered, and would not be noted a second time.
        return ours.joined(check())
    # The files of a manuscript share their sources, which are joined once.
    pairs = {path: (made.sources, theirs.made[path].sources) for path, made in ours.made.items()}
    joined: dict[tuple[int, int], set[Path]] = {}
    for path, (own, its) in pairs.items():
        if (key := (id(own), id(its))) not in joined:
            joined[key] = {*own, *its}
        theirs.made[path] = ours.made[path]._replace(sources=joined[key])
    return ours.joined(theirs)
