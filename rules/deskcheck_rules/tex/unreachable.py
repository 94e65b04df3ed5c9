"""LaTeX files that lie in a project, but that none of its roots includes."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath

from deskcheck.model import (
    ClassFact,
    CommentFact,
    Context,
    IncludeFact,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Passage,
    Verdict,
    facts,
    from_source,
)
from deskcheck_rules.tex.build_steps import BuildSteps
from deskcheck_rules.tex.starred_names import may_stand_for

_Judge = Callable[[Manuscript], Iterable[Verdict]]

_NAMES_A_ROOT = LazyPattern(r"(?i)%*\s*(?:!\s*TeX\s+root\s*=|TeX-master:)")
# The reader has followed the first three if they are live; the others take no file.
_LOADS_NOTHING = LazyPattern(
    r"input|include|subfile|includeonly|begin|end|emph|index|part|title|caption|text[a-z]+|usepackage"
    r"|.*(?:label|ref|cite[a-z]*|section|chapter|paragraph|graphics|bibliography)"
)


def root_without(manuscript: Manuscript) -> Path | None:
    """The nearest root, if this is a part that no root includes."""
    path = manuscript.root
    if manuscript.whole or path.suffix.lower() != ".tex":
        return None
    # What includes it is read from its Sweave source.
    if any(manuscript.exists(path.with_suffix(suffix)) for suffix in (".Rnw", ".rnw", ".Snw")):
        return None
    roots = manuscript.roots_around()
    if not roots or manuscript.read(from_source(_own_standing)):
        return None
    for root in roots:
        other = manuscript.other(root)
        if other is None or may_load(other, path) or _built_copy(other, path):
            return None
    return roots[0]


def built_copy(manuscript: Manuscript) -> str | None:
    """The name under which a root includes what a build makes of this part."""
    others = () if manuscript.whole else map(manuscript.other, manuscript.roots_around())
    return next(filter(None, (_built_copy(other, manuscript.root) for other in others if other)), None)


def _built_copy(root: Manuscript, path: Path) -> str | None:
    """A missing file of the same name, in a folder that a build file names."""
    for each in root.inclusions:
        name = PurePosixPath(each.name.removesuffix(".tex"))
        if each.target or name.name != path.stem or not name.parent.name:
            continue
        is_absent = not root.exists(root.root.parent / name.parent)
        if is_absent and re.search(
            rf"(?<![\w.-]){re.escape(name.parent.name)}(?![\w.-])", BuildSteps(root).recipes
        ):
            return each.name
    return None


def milder_if_unreachable(judge: _Judge, *, in_full: _Judge | None = None) -> OnManuscript:
    """A check for faults of the build. In a file that TeX never reads, they are only information.

    `in_full` takes the judge's place where the rule runs in full.
    """

    def run(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
        is_unreachable = None
        # One by one, so that those found before a `CannotCheck` are kept.
        for verdict in (in_full if in_full and context.in_full else judge)(manuscript):
            if is_unreachable is None:
                is_unreachable = root_without(manuscript) is not None
            yield (
                verdict._replace(at_most="info") if is_unreachable and verdict.at_most != "hint" else verdict
            )

    return OnManuscript(run)


def _own_standing(passage: Passage) -> Iterator[Mark[None]]:
    for fact, start, end in passage.facts_of(ClassFact, CommentFact):
        if fact.kind == "class" or _NAMES_A_ROOT.match(fact.name):
            yield Mark(None, start, end)


def may_load(root: Manuscript, path: Path) -> bool:
    """By a name that a macro builds, or by a command that the reader does not follow."""
    for include in root.read(facts(IncludeFact)):
        name = include.value.name.removeprefix("./").removesuffix(".tex")
        if "*" in name and may_stand_for(f"*/{name}", path.with_suffix("").as_posix()):
            return True
    return bool(root.read(from_source(_mentions, path.stem)))


def _mentions(passage: Passage, stem: str) -> Iterator[Mark[None]]:
    if stem not in passage.source:
        return
    comments = passage.facts_of(CommentFact)
    call = r"\\([a-zA-Z]++)\*?(?:\[[^\[\]]*+\]|\{[^{}]*+\}){0,3}?"
    for match in re.finditer(rf"{call}\{{(?:[^{{}}]*/)?{re.escape(stem)}(?:\.tex)?\}}", passage.source):
        is_dead = any(start <= match.start() < end for _, start, end in comments)
        if not is_dead and not _LOADS_NOTHING.fullmatch(match[1]):
            yield Mark(None, *match.span())
