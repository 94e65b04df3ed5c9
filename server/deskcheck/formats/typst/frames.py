"""The content blocks that are open between two passages, and the code that opens and closes them again."""

from typing import NamedTuple


class Frame(NamedTuple):
    """The file or a content block, and the expression in it that holds the next frame."""

    language: str = ""
    # From the `#` to the `[`, with earlier content blocks and long strings emptied.
    head: str = ""
    closers: str = ""
    # What ends the expression: "call", "line" or "branch".
    form: str = ""


State = tuple[Frame, ...]


def opening(state: State) -> str:
    """A line ends after each rule, since a heading or an item must open its line."""
    return "".join(
        (f'#set text(lang:"{each.language}");\n' if each.language else "") + each.head for each in state
    )


def closing(state: State) -> str:
    return "".join("]" + each.closers[::-1] for each in reversed(state[:-1]))
