"""Parses one passage, inside the content blocks that are open around it."""

from typing import NamedTuple

from deskcheck.formats.typst.calls import Calls
from deskcheck.formats.typst.frames import State, closing, opening
from deskcheck.formats.typst.output import IsEntry, Output, Printed
from deskcheck.formats.typst.parsing import Node, tree_of
from deskcheck.model import ClosesFact, CommentFact, NestingLimitFact, OpensFact, SyntaxFaultFact

_LONGEST_FAULT = 40


class Shape(NamedTuple):
    """All that a passage is made from, but for the keys of the bibliography."""

    source: str
    entry: State
    exit: State
    opened: tuple[int, ...]
    closed: tuple[int, ...]


def passage_of(shape: Shape, is_entry: IsEntry) -> Printed:
    output, before = Output(shape.source, is_entry), opening(shape.entry)
    for at in shape.closed:
        output.fact(ClosesFact("["), at, at + 1)
    for at in shape.opened:
        output.fact(OpensFact("["), at, at + 1)
    if parsed := tree_of(before + shape.source + closing(shape.exit), -len(before)):
        root, asides = parsed
        Calls(output).markup(root)
        for node in asides:
            _note(node, output)
    else:
        output.fact(NestingLimitFact("typst"), 0, 1)
    return output.finish()


def _note(node: Node, output: Output) -> None:
    if node.kind == "TOO_DEEP":
        output.fact(NestingLimitFact("typst"), node.start, node.start + 1)
    elif node.kind == "ERROR":
        # What is missing has no range, and what is unclosed may run to the end.
        start = node.start - (node.start == node.end)
        typed = output.source[max(start, 0) : max(node.end, 0)][:_LONGEST_FAULT].split()
        output.fact(SyntaxFaultFact(node.text), start, start + (len(typed[0]) if typed else 1))
    else:
        text = node.text[2:].removesuffix("*/") if node.kind == "BLOCK_COMMENT" else node.text[2:]
        output.fact(CommentFact(text), node.start, node.end)
