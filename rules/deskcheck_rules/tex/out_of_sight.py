"""Traces of a key that the reader found no definition of. Each is a reason to doubt that it has none."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from deskcheck.model import (
    ArgumentFact,
    CommentFact,
    DefinitionFact,
    LazyPattern,
    Manuscript,
    Mark,
    Passage,
    RefFact,
    facts,
    from_source,
)
from deskcheck_rules.tex.unreachable import may_load

_LABEL_PATTERN = LazyPattern(r"label\s*+=?\s*+\{?([^{}#\s,\\]*+)#+\d([^{}#\s,\\\]]*+)")
_SOURCE = LazyPattern(r"(?i).+\.(?:tex|ltx|sty|cls|tikz|pgf|inc|rnw|lhs|lagda|aux|bbl|bib)")
_LABEL = LazyPattern(r"\\.(?<!\\[a-z])|%.*|label\s*+=?\s*+\{([^{}]++)\}")
_MOST_FOLDERS = 30
_MOST_FILES = 100


class OutOfSight:
    """Serves one judgement."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript

    def makes_label(self, key: str) -> bool:
        """Whether a definition holds it or builds it from a name, or a command of the author's loads its file."""
        if key in self._stored:
            return True
        for prefix, suffix in self._patterns:
            name = key.removeprefix(prefix).removesuffix(suffix)
            if key.startswith(prefix) and key.endswith(suffix) and name in self._given:
                return True
        return any(
            key in _LABEL.findall(self._unread[path]) and may_load(self._manuscript, path)
            for path in self._holding(key, ".tex")
        )

    def may_make_label(self, key: str) -> bool:
        """Whether it stands in a file that is not read, or in the manuscript as something other than a reference."""
        is_in_file = any(
            key in _LABEL.findall(self._unread[path])
            for path in self._holding(key, "")
            if path.suffix != ".bib"
        )
        return is_in_file or bool(self._manuscript.read(from_source(_other_uses, key)))

    def has_entry(self, key: str) -> bool:
        """Whether a database or a list of references that is not read has it."""
        entry = re.compile(rf"(?m)^[^%\n]*(?:@\w+\s*\{{\s*|\\bib(?:item|cite).*\{{){re.escape(key)}\s*[,}}]")
        return any(entry.search(self._unread[path]) for path in self._holding(key, ""))

    def _holding(self, key: str, suffix: str) -> Iterator[Path]:
        return (path for path, text in self._unread.items() if path.name.endswith(suffix) and key in text)

    @cached_property
    def _patterns(self) -> set[tuple[str, str]]:
        return {seen.value for seen in self._manuscript.read(from_source(_label_patterns))}

    @cached_property
    def _stored(self) -> set[str]:
        """A class keeps what `\\teaser` is given in a macro, and sets it with the title."""
        bodies = (seen.value.body for seen in self._manuscript.read(facts(DefinitionFact)))
        return {key for body in bodies if "label" in body for key in _LABEL.findall(body)}

    @cached_property
    def _given(self) -> set[str]:
        return {seen.value.name for seen in self._manuscript.read(facts(ArgumentFact))}

    @cached_property
    def _unread(self) -> dict[Path, str]:
        manuscript = self._manuscript
        read = {each.target for each in manuscript.inclusions} | {manuscript.root}
        folders, files = [manuscript.root.parent], []
        for folder in folders:
            for name in sorted(manuscript.names_in(folder)):
                if _SOURCE.fullmatch(name) and folder / name not in read:
                    files.append(folder / name)
                elif "." not in name and len(folders) < _MOST_FOLDERS:
                    folders.append(folder / name)
        return {path: manuscript.text_of(path) for path in files[:_MOST_FILES]}


def _label_patterns(passage: Passage) -> Iterator[Mark[tuple[str, str]]]:
    if "definition" in passage.fact_kinds and "label" in passage.source:
        for match in _LABEL_PATTERN.finditer(passage.source):
            yield Mark((match[1], match[2]), 0, 0)


def _other_uses(passage: Passage, key: str) -> Iterator[Mark[None]]:
    source = passage.source
    if key not in source:
        return
    known = passage.facts_of(RefFact, CommentFact)
    # Outside a listing, a label that the reader passed over is in dead text.
    commands = ("ref{",) if "verbatim" in passage.fact_kinds else ("ref{", "\\label{")
    for match in re.finditer(rf"(?<=[{{\[=]){re.escape(key)}(?=[}}\],])", source):
        is_explained = any(start <= match.start() < end for _, start, end in known)
        if not is_explained and not source.endswith(commands, 0, match.start()):
            yield Mark(None, 0, 0)
