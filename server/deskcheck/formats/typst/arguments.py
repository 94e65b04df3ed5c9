"""The parts of a call."""

from collections.abc import Iterator

from deskcheck.formats.typst.parsing import Node

_NO_VALUES = frozenset(
    {
        "SPACE",
        "PARBREAK",
        "LINE_COMMENT",
        "BLOCK_COMMENT",
        "COMMA",
        "COLON",
        "LEFT_PAREN",
        "RIGHT_PAREN",
        "ERROR",
    }
)


class Call:
    """Also serves a `set` rule."""

    def __init__(self, node: Node) -> None:
        self.node = node
        callee = next((each for each in node.children if each.kind not in ("SET", "SPACE")), node)
        self.callee = callee
        self.name = _dotted(callee).removeprefix("std.")
        self.positional: list[Node] = []
        self.named: dict[str, Node] = {}
        for each in values(node.child("ARGS")):
            if each.kind != "NAMED":
                self.positional.append(each)
            elif len(pair := values(each)) == 2:
                self.named[pair[0].text] = pair[1]

    @property
    def first(self) -> Node | None:
        return self.positional[0] if self.positional else None

    def word(self, name: str) -> str:
        """A named argument that is a string, a number or a keyword."""
        value = self.named.get(name)
        return value.text.strip('"') if value else ""

    def number(self, name: str, otherwise: int) -> int:
        word = self.word(name)
        return int(word) if word.isascii() and word.isdigit() and len(word) < 4 else otherwise


def values(node: Node | None) -> list[Node]:
    return [each for each in node.children if each.kind not in _NO_VALUES] if node else []


def string(node: Node | None) -> str | None:
    """The text of a string without escapes."""
    return node.text[1:-1] if node and node.kind == "STR" and "\\" not in node.text else None


def leaves(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        each = waiting.pop()
        if each.children:
            waiting += reversed(each.children)
        else:
            yield each


def _dotted(node: Node) -> str:
    if node.kind == "FIELD_ACCESS":
        return f"{_dotted(node.children[0])}.{node.children[-1].text}"
    return node.text if node.kind == "IDENT" else ""
