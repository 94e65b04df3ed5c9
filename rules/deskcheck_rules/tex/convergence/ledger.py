"""Turns what a document does, in order, into the graph of its facts."""

from collections import defaultdict
from typing import Any, NamedTuple

from deskcheck.model import Seen
from deskcheck_rules.tex.convergence.graph import Graph, Node
from deskcheck_rules.tex.convergence.vocabulary import names
from deskcheck_rules.tex.starred_names import may_stand_for

# The values of the last pass on which something depends, each with the test through which it does, if any.
Taint = dict[Node, Seen[Any] | None]
_USES = {"number": "REF_USE", "page": "PAGEREF_USE", "wording": "PAGEREF_USE", "total": "COUNTER_READ"}


class Remark(NamedTuple):
    at: Seen[Any]
    reason: str


class Position(NamedTuple):
    """Where in the output something is typeset."""

    paragraph: int = 0
    # "", "figure", "table" or another float, "note", or "margin" for headers and footers.
    region: str = ""
    # Under roman or alphabetic page numbers, a later page can have a narrower number.
    lettered: bool = False

    @property
    def moves(self) -> bool:
        return self.region not in ("", "margin")


class Label(NamedTuple):
    number: Node
    page: Node
    position: Position
    uses_before: int


class Use(NamedTuple):
    node: Node
    what: str
    position: Position
    printed: bool


class Ledger:
    def __init__(self, start: Seen[Any]) -> None:
        self.graph = Graph()
        self.opaque: list[Remark] = []
        self.uses: list[Use] = []
        self.labels: defaultdict[str, list[Label]] = defaultdict(list)
        # Pagination has a node for each stretch between forced page breaks, as text moves only what follows.
        self.volume = self.graph.add("CONTENT_VOLUME", start)
        self._floating: list[Node] = []
        self._entries: list[tuple[str, Seen[Any], Taint, Node]] = []
        self._lists: dict[str, Node] = {}
        self._citations: list[Node] = []
        self._bibliographies: list[tuple[str, Node]] = []

    def depend(self, node: Node, taint: Taint) -> None:
        for source, test in taint.items():
            self.graph.link(source, node, test=test)

    def break_page(self, at: Seen[Any]) -> None:
        earlier, self.volume = self.volume, self.graph.add("CONTENT_VOLUME", at)
        self.graph.link(earlier, self.volume)

    def label(self, key: str, at: Seen[Any], position: Position, counter: Taint, guard: Taint) -> None:
        number, page = self.graph.add("LABEL_NUMBER", at, key), self.graph.add("LABEL_PAGE", at, key)
        self.depend(number, counter | guard)
        self.graph.link(self.volume, page)
        if position.moves:
            self._floating.append(page)
        self.labels[key].append(Label(number, page, position, len(self.uses)))

    def use(self, what: str, key: str, at: Seen[Any], position: Position, *, printed: bool) -> Node:
        node = self.graph.add(_USES[what], at, key, earliest=2)
        self.uses.append(Use(node, what, position, printed))
        if printed and position.region != "margin":
            self.take_room(at, 2)
        return node

    def take_room(self, at: Seen[Any], in_pass: int) -> None:
        """Something appears here in that pass, such as a number in place of “??”. Its value moves nothing."""
        self.graph.link(self.graph.add("PLACEHOLDER", at, earliest=in_pass), self.volume)

    def entry(self, list_name: str, at: Seen[Any], guard: Taint) -> None:
        self._entries.append((list_name, at, guard, self.volume))

    def print_list(self, list_name: str, at: Seen[Any]) -> None:
        extent = self._lists.setdefault(list_name, self.graph.add("LIST_EXTENT", at, list_name))
        self.graph.link(extent, self.volume, lag=1)

    def cite(self, at: Seen[Any]) -> None:
        self._citations.append(node := self.graph.add("CITE_USE", at, earliest=2))
        self.graph.link(node, self.volume)

    def print_bibliography(self, tool: str, at: Seen[Any]) -> None:
        self._bibliographies.append((tool, node := self.graph.add("BBL", at)))
        self.graph.link(node, self.volume)

    def print_pages(self, at: Seen[Any]) -> None:
        """An index, or a bibliography that lists the citing pages."""
        self.take_room(at, 2)
        self.graph.link(self.volume, self.graph.add("IND", at), lag=1)

    def labels_of(self, key: str) -> list[Label]:
        """A star stands for what a macro prints."""
        if key in self.labels:
            return self.labels[key]
        return [
            label
            for other, labels in self.labels.items()
            if may_stand_for(key, other) or may_stand_for(other, key)
            for label in labels
        ]

    def close(self, end: Seen[Any], counters: dict[str, Taint], *, has_database: bool) -> None:
        """Joins each reader to what it reads, now that all is known."""
        for page in self._floating:
            self.graph.link(self.volume, page)
        for use in self.uses:
            for source in self._sources(use, end, counters):
                self.graph.link(source, use.node, lag=1)
        for list_name, at, guard, volume in self._entries:
            if extent := self._lists.get(list_name):
                # That an entry exists takes room; the page that it shows does not.
                exists, value = (self.graph.add(f"{list_name.upper()}_ENTRY", at) for _ in range(2))
                self.depend(exists, guard)
                self.graph.link(exists, extent)
                self.graph.link(volume, value, lag=1)
        if self._citations and has_database:
            for tool, node in self._bibliographies:
                # The list is printed in the second pass, which writes the numbers that the third one cites.
                node.earliest = 2
                if tool == "biblatex":
                    self.graph.add("CITE_USE", node.at, earliest=3)
                else:
                    for citation in self._citations:
                        citation.earliest = 3

    def _sources(self, use: Use, end: Seen[Any], counters: dict[str, Taint]) -> list[Node]:
        key = use.node.name
        if use.what == "total" and key != "page":
            self.depend(total := self.graph.add("COUNTER_TOTAL", end, key), counters.get(key, {}))
            return [total]
        if use.what == "total" or (key in names("labels", "last") and key not in self.labels):
            self.graph.link(self.volume, last := self.graph.add("LABEL_PAGE", end, key))
            return [last]
        return [label.number if use.what == "number" else label.page for label in self.labels_of(key)]
