"""Traces of a key that the reader found no definition of. Each is a reason to doubt that it has none."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from deskcheck.model import (
    ArgumentFact,
    CommentFact,
    DeadLabelFact,
    DefinitionFact,
    Fact,
    LabelFact,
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
_TYPED_LABEL = LazyPattern(r"\\[\\%]|%.*|label\s*+(?:=\s*+\{?|\{)\s*+([^{}\],%\r\n]++)")
_MOST_FOLDERS = 30
_MOST_FILES = 100


class OutOfSight:
    """Serves one judgement."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript

    def makes_label(self, key: str) -> bool:
        """Whether it is typed as a label or built from a name, or a command of the author's loads its file."""
        if key in self._stored or key in self._overlooked:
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
    def _overlooked(self) -> set[str]:
        return {seen.value for seen in self._manuscript.read(from_source(_overlooked_labels))}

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


def _overlooked_labels(passage: Passage) -> Iterator[Mark[str]]:
    """Keys that are typed as labels, but that the reader took neither for one nor for dead text."""
    if "label" in passage.source:
        known = passage.facts_of(LabelFact, DeadLabelFact, CommentFact)
        starts = {mark.start for mark in known}
        for match in _TYPED_LABEL.finditer(passage.source):
            if match[1] and match.start(1) not in starts and not _lies_in(known, match.start(1)):
                yield Mark(match[1].strip(), 0, 0)


def _other_uses(passage: Passage, key: str) -> Iterator[Mark[None]]:
    source = passage.source
    if key not in source:
        return
    # A listing may escape to LaTeX, so a label there is not surely dead.
    dead = () if "verbatim" in passage.fact_kinds else passage.facts_of(DeadLabelFact)
    known = (*passage.facts_of(RefFact, CommentFact, LabelFact), *dead)
    # A key that is a word or a number stands in prose by chance.
    before, after = (r"(?<![\w:.-])", r"(?![\w:-]|\.\w)") if ":" in key else (r"(?<=[{\[=])", r"(?=[}\],])")
    for match in re.finditer(before + re.escape(key) + after, source):
        if not _lies_in(known, match.start()) and not source.endswith("ref{", 0, match.start()):
            yield Mark(None, 0, 0)


def _lies_in(marks: Iterable[Mark[Fact]], offset: int) -> bool:
    return any(start <= offset < end for _, start, end in marks)
