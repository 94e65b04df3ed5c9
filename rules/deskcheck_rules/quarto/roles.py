"""The parts that a name can play in a book."""

from typing import Literal, NamedTuple

NAME = r"\w(?:[\w:./-]*\w)?"

Role = Literal[
    # A sure definition: by a heading, by other attributes, by a chunk, and by a chunk that prints no figure.
    "section",
    "label",
    "chunk",
    "quiet-chunk",
    # A name that may be a label, one that may have numbered parts, and the start of names that code makes.
    "possible",
    "series",
    "stem",
    # The letters and digits of a heading that has no label of its own.
    "heading",
    "include",
    "embed",
    # A file that code sources, and a function that it defines.
    "script",
    "function",
    # Code that renders text, prints Markdown (by the function named), writes a bibliography, or lists R's packages.
    "renders",
    "prints",
    "writes-bibliography",
    "lists-packages",
    # A setting of knitr that lets chunks share a label.
    "allows-repeats",
    # A string that code passes to a function, and code that changes how chunks are labelled.
    "argument",
    "relabels",
    # A div opens, with "hidden" or "conditional" for its name, or closes.
    "opens",
    "closes",
    # Uses: `@key`, `[@key]`, `\@ref(key)` and `(ref:key)`.
    "@",
    "[@]",
    "\\@ref",
    "(ref:)",
]


class Sign(NamedTuple):
    role: Role
    name: str = ""
