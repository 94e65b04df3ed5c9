"""Calls Typst's parser, which is native code and recurses without a limit: a full stack would end the process.

Each level of a tree needs a sign or a keyword, so their number bounds the depth, whatever the text means. A text
with many is parsed on a thread whose stack is large enough for all of them.
"""

import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from typst_syntax import SyntaxKind, SyntaxNode, parse

from deskcheck.language.patterns import LazyPattern
from deskcheck.model.limits import MAX_TYPST_DEPTH, MAX_TYPST_SIGNS

T = TypeVar("T")

_KINDS = {kind.kind_id: name for name, kind in vars(SyntaxKind).items() if isinstance(kind, SyntaxKind)}
_MAY_NEST = LazyPattern(
    r"[^\w\s]|_|(?<![a-z])(?:and|or|not|in|if|for|while|let|set|show|context|return|import|include)(?![a-z])"
)
_SURROGATE = LazyPattern("[\ud800-\udfff]")
# Twice what the costliest kind of level was measured to take.
_STACK_FOR_A_SIGN = 4096
_SIGNS_ON_ANY_STACK = 250
_MEGABYTE = 2**20
_starting = threading.Lock()


class Node:
    """Its kind is a name of `SyntaxKind`, or TOO_DEEP. An error's `text` is the parser's message."""

    __slots__ = ("children", "end", "kind", "start", "text")

    def __init__(
        self, kind: str, start: int, end: int, text: str = "", children: "Sequence[Node]" = ()
    ) -> None:
        self.kind, self.start, self.end, self.text, self.children = kind, start, end, text, children

    def child(self, kind: str) -> "Node | None":
        return next((each for each in self.children if each.kind == kind), None)


def tree_of(text: str, start: int) -> tuple[Node, list[Node]] | None:
    """The tree, with offsets in characters from `start`, and its comments and faults. None if it is too large."""
    asides: list[Node] = []
    root = _guarded(text, lambda native: _copied(native, start, 0, asides))
    return (root, asides) if root else None


def is_well_formed(text: str) -> bool | None:
    return _guarded(text, lambda native: not native.is_erroneous())


def _copied(native: SyntaxNode, start: int, depth: int, asides: list[Node]) -> Node:
    kind = _KINDS.get(native.kind().kind_id, "")
    if native.is_leaf() or kind == "ERROR":
        text = native.text()
        node = Node(kind, start, start + len(text), native.errors()[0].message if kind == "ERROR" else text)
        if kind in ("ERROR", "LINE_COMMENT", "BLOCK_COMMENT"):
            asides.append(node)
        return node
    if depth > MAX_TYPST_DEPTH:
        asides.append(Node("TOO_DEEP", start, start + len(native.full_text())))
        return asides[-1]
    children, end = [], start
    for child in native.children():
        children.append(node := _copied(child, end, depth + 1, asides))
        end = node.end
    return Node(kind, start, end, "", children)


def _guarded(text: str, use: Callable[[SyntaxNode], T]) -> T | None:
    """No native node may outlive `use`, since freeing a tree recurses too."""
    if not text.isascii():
        text = _SURROGATE.sub("\ufffd", text)
    signs = len(_MAY_NEST.findall(text)) if len(text) > _SIGNS_ON_ANY_STACK else 0
    if signs <= _SIGNS_ON_ANY_STACK:
        return use(parse(text))
    if signs > MAX_TYPST_SIGNS:
        return None
    results: list[T] = []
    thread = threading.Thread(target=lambda: results.append(use(parse(text))), daemon=True)
    with _starting:
        usual = threading.stack_size((signs * _STACK_FOR_A_SIGN // _MEGABYTE + 16) * _MEGABYTE)
        try:
            thread.start()
        except RuntimeError:  # The system has no room for such a stack.
            return None
        finally:
            threading.stack_size(usual)
    thread.join()
    return results[0] if results else None
