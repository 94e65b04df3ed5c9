"""Which part of a paper a heading opens."""

import re
from typing import NamedTuple

from deskcheck.formats.markdown.dialect import Dialect
from deskcheck.formats.markdown.languages import Scope
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import Surrounding

_PART = LazyPattern(
    r"""(?:(?:\d[\d.]*+|[IVX]++\.)\s*+)?(?:
        (?P<abstract>abstract)|(?P<summary>要旨|抄録|アブストラクト)|(?P<overview>概要)
       |(?P<bibliography>references|bibliography|works\ cited|literature\ cited|(?:参考|引用)文献)
       |(?P<appendix>appendi(?:x|ces)(?:\ (?:[A-Z]|[IVX]+|\d+)\b.*|\s*[:.—–-].*)?|付録.*)
    )[:.]?""",
    re.X | re.I,
)


class Section(NamedTuple):
    # The open parts, each with its heading's level.
    parts: tuple[tuple[Surrounding, int], ...] = ()
    # Headings so far, counted up to 2. One that cannot be the title counts double.
    headings: int = 0
    # The page's language, and the open elements that declare one.
    languages: tuple[Scope, ...] = ()
    # How many `<blockquote>` elements are open.
    quotes: int = 0

    @property
    def within(self) -> frozenset[Surrounding]:
        return frozenset(part for part, _ in self.parts)

    def closed_by(self, level: int) -> "Section":
        # An abstract has no subsections: `# Abstract` may well be followed by `## Introduction`.
        return self._replace(parts=tuple(p for p in self.parts if p[1] < level and p[0] != "abstract"))

    def opened_by(self, title: str, level: int, dialect: Dialect) -> "Section":
        match = _PART.fullmatch(title)
        name = match.lastgroup if match else None
        part: Surrounding | None = None
        if name == "abstract" or (
            self.headings < 2 and (name == "summary" or (name == "overview" and dialect.japanese_paper))
        ):
            part = "abstract"
        elif name == "appendix":
            part = "appendix"
        elif name == "bibliography" and self.headings:
            part = "bibliography"
        parts = (*self.parts, (part, level)) if part else self.parts
        return self._replace(parts=parts, headings=min(self.headings + (1 if level == 1 else 2), 2))
