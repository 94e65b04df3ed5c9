"""LaTeX commands that print a to-do note or filler."""

from collections.abc import Iterator

from deskcheck.model import (
    CommentFact,
    DefinitionFact,
    LazyPattern,
    Manuscript,
    Mark,
    PackageFact,
    Passage,
    Seen,
    VerbatimFact,
    facts,
    from_source,
    only_in,
)
from deskcheck_rules.common.spans import Spans
from deskcheck_rules.venue.markup import is_authors, live_source

COMMANDS = ("todo", "TODO", "missingfigure", "fxnote", "fixme", "lipsum", "blindtext")
_COMMAND = LazyPattern(rf"\\(?<![\\|]\\)({'|'.join(COMMANDS)})(?![A-Za-z@])")


@only_in("latex")
def commands(passage: Passage) -> Iterator[Mark[str]]:
    if _COMMAND.search(passage.source):
        unprinted = Spans(
            (start, end) for _, start, end in passage.facts_of(VerbatimFact, DefinitionFact, CommentFact)
        )
        for command in _COMMAND.finditer(live_source(passage, 0, len(passage.source))):
            if command.start() not in unprinted:
                yield Mark(command[0], *command.span())


def printing_commands(manuscript: Manuscript) -> Iterator[Seen[str]]:
    if not (used := manuscript.read(from_source(commands))):
        return
    # What the author's own macro prints is read as prose.
    silent = {seen.value.name.lstrip("\\") for seen in manuscript.read(facts(DefinitionFact))}
    if any(
        s.value.name == "todonotes" and "disable" in s.value.options
        for s in manuscript.read(facts(PackageFact))
    ):
        silent |= {"todo", "missingfigure"}
    yield from (seen for seen in used if seen.value[1:] not in silent and is_authors(seen))
