"""The parts of a file that are not its author's to reword: a licence, and what a program wrote."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from deskcheck.formats.differences import differences
from deskcheck.formats.document import Document
from deskcheck.model import LazyPattern, Passage

_LICENCE_PATH = LazyPattern(
    r"(?i)(?:^|[-_./])(?:(?:un)?licen[cs]es?|copying\d?|copyright|notices?|patents|eula|code[-_]of[-_]conduct"
    r"|[al]?gpl(?:v?\d)?|g?fdl|lppl|mpl|cc[-_]?(?:by|0)|apache[-_]2|generated|autogen)(?:$|[-_./])"
)
_GENERATED = LazyPattern(
    r"do not (?:\w+ )?(?:edit|modify|change)|don.t (?:edit|modify)|@generated|auto.?gen"
    r"|be overwritten|自動生成|編集しない"
    r"|generated (?:by|from|with|using|via|in|on|file|automatically|code)|(?:automatically|machine).(?:gen|creat)"
    r"|(?:created|produced) (?:automatically|by \w+ v?\d)|generated\W{1,3}true|(?:start|begin)\W{0,3}(?:of )?generated"
    r"|begin_\w+_docs|\[\[\[cog"
)
_GENERATED_CUES = (
    "gen",
    "edit",
    "modify",
    "change",
    "overwritten",
    "created",
    "produced",
    "_docs",
    "cog",
    "生成",
    "編集",
)
_END = LazyPattern(r"(?i)(?:\b|_)(?:end|stop|finish)(?:\b|_)")
_LICENCE_HEADING = LazyPattern(r"(?i)\blicen[cs](?:es?|ing)\b|\bcopyright\b|ライセンス|利用規約|使用許諾")
_LICENCE_WORDS = LazyPattern(
    r"hereby grant|licensed under|redistribution and use|redistributions (?:of|in) |is free software"
    r"|\bas is\W (?:basis|and|with)"
    r"|copyright notice|without (?:any )?warrant|all rights reserved|permission is granted|spdx-license"
)
_LICENCE_CUES = (
    "grant",
    "licen",
    "redistribution",
    "free software",
    "as is",
    "copyright",
    "warrant",
    "rights",
)
# A file says that it is generated at its start.
_HEAD = 1500


class _Signs(NamedTuple):
    """Offsets count from the passage's start."""

    # Each heading's offset and level, and whether it opens a licence.
    headings: tuple[tuple[int, int, bool], ...]
    is_licence: bool
    # Where it says that text is generated, and whether a comment says so.
    notice: tuple[int, bool] | None
    # The last comment that closes a stretch.
    closer: int | None


_NO_SIGNS = _Signs((), False, None, None)
# A document's passages as they were last seen, and the signs of each that has any.
_seen: WeakKeyDictionary[Document, tuple[Sequence[Passage], list[_Signs | None]]] = WeakKeyDictionary()


def is_verbatim_file(document: Document) -> bool:
    """By its name. In a format that we do not read, code cannot be told from prose."""
    path = document.path
    in_licences = path.parent.name.lower() in ("licenses", "licences", "generated")
    is_unread_format = (
        not document.format.has_markup and path.suffix.lower() not in document.format.extensions
    )
    return in_licences or is_unread_format or bool(_LICENCE_PATH.search(path.name))


def verbatim_spans(document: Document) -> Iterator[tuple[int, int]]:
    """In no order. They may overlap."""
    licence: tuple[int, int] | None = None
    generated: int | None = None
    for start, passage, signs in _with_signs(document):
        for offset, level, opens_licence in signs.headings:
            if licence and level <= licence[1]:
                yield licence[0], start + offset
                licence = None
            licence = licence or ((start + offset, level) if opens_licence else None)
        if signs.is_licence:
            yield start, start + len(passage.source)
        if signs.notice and generated is None:
            offset, is_comment = signs.notice
            generated = start + offset if is_comment or start + offset < _HEAD else None
        if generated is not None and signs.closer is not None and start + signs.closer > generated:
            yield generated, start + signs.closer
            generated = None
    if licence:
        yield licence[0], len(document.text)
    if generated is not None:
        yield 0 if generated < _HEAD else generated, len(document.text)


def _with_signs(document: Document) -> Iterator[tuple[int, Passage, _Signs]]:
    starts, passages = document.reading
    old, signs = _seen.get(document, ((), []))
    for first, last, added in differences(old, passages):
        signs[first:last] = [_signs_of(passages[index]) for index in added]
    _seen[document] = passages, signs
    return zip(compress(starts, signs), compress(passages, signs), filter(None, signs), strict=True)


def _signs_of(passage: Passage) -> _Signs | None:
    source = passage.source.lower()
    headings = tuple(
        (mapped.start, mapped.block.level, bool(_LICENCE_HEADING.search(mapped.block.text)))
        for mapped in passage.blocks
        if mapped.block.kind == "heading"
    )
    is_licence = any(cue in source for cue in _LICENCE_CUES) and _LICENCE_WORDS.search(
        " ".join(source.split())
    )
    comments = [(start, end) for _, start, end in passage.facts_of("comment")]
    closers = [start for start, end in comments if _closes(passage.source[start:end])]
    notice = None
    if any(cue in source for cue in _GENERATED_CUES):
        openers = (
            start for start, end in comments if start not in closers and _GENERATED.search(source, start, end)
        )
        if (at := next(openers, None)) is not None:
            notice = at, True
        elif (said := _GENERATED.search(source)) and _is_about_the_file(passage, source, said):
            notice = said.start(), False
    signs = _Signs(headings, bool(is_licence), notice, max(closers, default=None))
    return None if signs == _NO_SIGNS else signs


def _closes(comment: str) -> bool:
    return bool(_END.search(comment[:60])) and "\\end" not in comment


def _is_about_the_file(passage: Passage, source: str, said: re.Match[str]) -> bool:
    """Prose may well say that something else is generated."""
    before = source[max(said.start() - 60, 0) : said.end() + 30]
    return not passage.blocks or bool(
        re.search(
            r"(?:this|these) (?:\w+ )?(?:file|page|doc|reference)|do not edit|この(?:ファイル|ページ)", before
        )
    )
