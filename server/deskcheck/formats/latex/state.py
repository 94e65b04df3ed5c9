"""What one passage hands to the next, and what a scan returns."""

from enum import Enum, auto
from typing import NamedTuple

from deskcheck.formats.latex.macros import Definition, Macros, Questions
from deskcheck.formats.latex.speech import Speech
from deskcheck.model import Passage


class Phase(Enum):
    PREAMBLE = auto()
    BODY = auto()
    # The preamble of a subfile or a standalone figure, which TeX skips when it includes the file.
    SKIPPED = auto()
    # A text with no \begin{document} anywhere: all of it is body.
    FRAGMENT = auto()
    # A file read for its facts alone: an input within a drawing.
    MUTED = auto()
    # A local .sty or .cls file.
    PACKAGE = auto()
    # After \endinput, and after \end{document}.
    FILE_ENDED = auto()
    ENDED = auto()


class Open(NamedTuple):
    """An open environment that bears on how text is read."""

    name: str
    role: str
    # Of a table whose cells are surely text; else 0.
    columns: int = 0


class Context(NamedTuple):
    phase: Phase
    environments: tuple[Open, ...] = ()
    # For each open conditional, whether its test is known to hold. If not, both branches are read.
    conditionals: tuple[bool, ...] = ()
    appendix: bool = False
    speech: Speech = Speech()
    # The passage starts at the edge of an included file, so perhaps within a paragraph.
    follows_include: bool = False


class State(NamedTuple):
    context: Context
    macros: Macros


class Include(NamedTuple):
    command: str
    name: str
    # The first argument of \import and its kin.
    folder: str
    # Whether its absence is no fault: it stands in a conditional, or names a package.
    optional: bool
    context: Context
    # It stands within braces, or its command reads it in a group.
    is_grouped: bool = False
    # The folders that \input@path lists.
    input_path: tuple[str, ...] = ()


class Want(NamedTuple):
    """Something that opened and did not close. If it closes further on, the passage must grow."""

    kind: str  # "brace", "branch", "environment" or "literal"
    offset: int
    name: str = ""


class Scan(NamedTuple):
    # Its source may stop short of the text that was offered: after an include, whose definitions count.
    passage: Passage
    context: Context
    definitions: tuple[Definition, ...]
    includes: tuple[Include, ...]
    wants: tuple[Want, ...]
    questions: Questions
    # The starts and ends, in turn, of the text that is printed outside any group. Empty if `retyping` cannot use them.
    running_text: tuple[int, ...] = ()
