"""Finished documents build. Where one seems badly broken, it is more likely that the reader lost its footing."""

from collections.abc import Iterable, Iterator, Sequence

from deskcheck.model import (
    CannotCheck,
    Context,
    ExpansionLimitFact,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Passage,
    Verdict,
    facts,
    from_source,
    say,
)
from deskcheck_rules.tex.broken_pairs import broken_pairs

_MOST_SLIPS = 3
_EDGE = LazyPattern(r"\\[\\%]|%.*|\\(documentclass)|\\(begin|end)\s*\{([^{}]+)\}")


def if_read_soundly(check: OnManuscript) -> OnManuscript:
    """For a check that depends on having seen the whole manuscript."""

    def run(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
        return on_firm_ground(manuscript, check.run(manuscript, context), in_full=context.in_full)

    return OnManuscript(run)


def on_firm_ground(
    manuscript: Manuscript, verdicts: Iterable[Verdict], *, in_full: bool
) -> Iterator[Verdict]:
    """In a misread manuscript the verdicts are warnings in full, and by default are left out."""
    is_misread = is_cut_short = None
    for verdict in verdicts:
        if is_misread is None:
            is_latex = manuscript.format.numbers_itself
            is_misread = is_latex and are_misread(manuscript, list(broken_pairs(manuscript)))
            is_cut_short = bool(manuscript.read(facts(ExpansionLimitFact)))
        if not (is_misread or is_cut_short):
            yield verdict
        elif in_full:
            yield verdict._replace(at_most="warning") if verdict.at_most == "error" else verdict
        elif is_misread:
            # The one finding of tex/unbalanced says so.
            return
        else:
            raise CannotCheck(
                say("a macro could not be expanded to its end", "最後まで展開できないマクロがあります")
            )


def are_misread(manuscript: Manuscript, faults: Sequence[Verdict]) -> bool:
    """Whether the broken pairs are many, or one is an environment that closes after a sample document."""
    names = {each.at.value.name for each in faults if each.at and each.at.value.is_environment}
    return len(faults) > _MOST_SLIPS or any(
        _holds_document(manuscript, name) for name in names - {"document"}
    )


def _holds_document(manuscript: Manuscript, name: str) -> bool:
    opened_in = None
    holds = False
    for seen in manuscript.read(from_source(_typed_edges, name)):
        if seen.value == "document":
            holds |= seen.path == opened_in
        elif seen.value == "end" and holds and seen.path == opened_in:
            return True
        else:
            opened_in, holds = seen.path if seen.value == "begin" else None, False
    return False


def _typed_edges(passage: Passage, name: str) -> Iterator[Mark[str]]:
    if name in passage.source or "document" in passage.source:
        for match in _EDGE.finditer(passage.source):
            if match[1] or match[3] in (name, "document"):
                yield Mark(match[2] if match[3] == name else "document", *match.span())
