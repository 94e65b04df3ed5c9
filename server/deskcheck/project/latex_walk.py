"""Reads a LaTeX root and all it includes, in the order in which TeX would."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from deskcheck.formats.document import Document, Occurrence
from deskcheck.formats.latex import LATEX, is_sweave
from deskcheck.formats.latex.macros import Macros
from deskcheck.formats.latex.reader import Enter, LatexReader, Scans
from deskcheck.formats.latex.state import Context, Include, Phase, State
from deskcheck.model import Inclusion
from deskcheck.model.limits import MAX_INCLUDE_DEPTH
from deskcheck.project.files import Files, UnreadableError
from deskcheck.project.includes import Resolved, names_other_than_file, resolve, searched_folders
from deskcheck.project.pacing import Allowance, Pace, TooMuchError
from deskcheck.project.search_paths import search_path
from deskcheck.records import field, record


class _Step(NamedTuple):
    include: Include
    before: State
    after: State
    child: "_Node | None"


@record(eq=False)
class _Node:
    document: Document
    reader: LatexReader
    entry: State
    exit: State
    steps: list[_Step] = field(default_factory=list)
    # For each step, the index of the passage that holds its include.
    anchors: list[int] = field(default_factory=list)


class _DivergedError(Exception):
    """An edit reaches beyond its file."""


class LatexWalk:
    def __init__(self, files: Files, root: Path, entry: State, scans: defaultdict[Path, Scans]) -> None:
        self._files = files
        self._root = root
        self._entry = entry
        self._scans = scans
        self._nodes: dict[Path, _Node] = {}
        self._layout = self._revision = -1
        self._texinputs: tuple[Path, ...] = ()
        self._allowance = Allowance("whole")
        self.unread: tuple[str, ...] = ()
        self.inclusions: tuple[Inclusion, ...] = ()
        # For each file, the files that it includes, read here or before.
        self.children: dict[Path, list[Path]] = {}

    @property
    def documents(self) -> dict[Path, Document]:
        return {path: node.document for path, node in self._nodes.items()}

    def is_package(self, path: Path) -> bool:
        return path in self._nodes and self._nodes[path].entry.context.phase is Phase.PACKAGE

    @property
    def reaches_body(self) -> bool:
        return self._nodes[self._root].exit.context.phase in (Phase.BODY, Phase.ENDED)

    @property
    def is_behind(self) -> bool:
        """Whether some file is still read with macros that have changed since."""
        return self._allowance.held_back

    def update(self, pace: Pace) -> bool:
        """Tells whether anything may have changed. Raises UnreadableError if the root cannot be read."""
        typed_in, self._revision = self._files.only_typing_since(self._revision), -1
        if self._layout == self._files.layout and (pace == "quick" or not self.is_behind):
            edited = [
                node
                for path in ((typed_in,) if typed_in else self._files.buffers)
                if (node := self._nodes.get(path)) and node.document.text != self._files.text(path)
            ]
            if all(map(self._read_alone, edited)):
                self._revision = self._files.revision
                return bool(edited)
        self._layout, self._allowance, earlier = -1, Allowance(pace, len(self._nodes)), self._nodes
        try:
            self._read_all(earlier)
        except TooMuchError:
            self._read_all(earlier | self._nodes)
        self._layout, self._revision = self._files.layout, self._files.revision
        return True

    def occurrences(self) -> list[Occurrence]:
        occurrences: list[Occurrence] = []
        self._flatten(self._nodes[self._root], occurrences)
        return occurrences

    def _flatten(self, node: _Node, into: list[Occurrence]) -> None:
        done = 0
        for anchor, step in zip(node.anchors, node.steps, strict=True):
            if step.child:
                into += node.document.occurrences[done : anchor + 1]
                done = anchor + 1
                self._flatten(step.child, into)
        into += node.document.occurrences[done:]

    def _read_all(self, earlier: dict[Path, _Node]) -> None:
        self._nodes, self.unread, self.inclusions, self.children = {}, (), (), {}
        self._texinputs = search_path(self._files, self._root, "TEXINPUTS")
        self._read(Resolved(self._root, self._root.parent), self._entry, earlier, 0)

    def _read_alone(self, node: _Node) -> bool:
        """Reads an edited file by itself, which is enough if it hands on the same states as before."""
        steps = iter(node.steps)

        def replay(include: Include, state: State) -> State:
            step = next(steps, None)
            if step is None or (step.include, step.before) != (include, state):
                raise _DivergedError
            return step.after

        exit = node.exit
        try:
            self._run(node, node.entry, replay)
        except _DivergedError:
            return False
        return node.exit == exit and next(steps, None) is None

    def _run(self, node: _Node, entry: State, enter: Enter) -> None:
        text = self._files.text(node.document.path)
        tex = self._source_of(node.document.path, text, entry)
        reading, node.anchors, node.exit = node.reader.read(tex, entry, enter, self._allowance.spend)
        node.entry = entry
        node.document.update(text, reading)

    def _source_of(self, path: Path, text: str, entry: State) -> str:
        if not is_sweave(path):
            return text
        from deskcheck.formats.latex.chunks import hidden

        return hidden(text)

    def _read(self, file: Resolved, entry: State, earlier: dict[Path, _Node], depth: int) -> _Node:
        text = self._files.text(file.path)
        node = earlier.get(file.path)
        if node is None:
            node = _Node(Document(file.path, LATEX), LatexReader(self._scans[file.path]), entry, entry)
        self._nodes[file.path] = node
        returned: dict[_Node | None, Macros] = {}
        # An edited file never waits.
        if text == node.document.text:
            entry = self._allowance.hand_on(entry, node.entry.macros)
            returned = {step.child: step.after.macros for step in node.steps}
        steps: list[_Step] = []
        children = self.children[file.path] = []

        def enter(include: Include, state: State) -> State:
            child, after = None, state
            searched = searched_folders(include, self._root, file, self._texinputs)
            target = resolve(self._files, include, file, searched)
            if target:
                children.append(target.path)
            if include.context.phase is not Phase.PACKAGE:
                written = include.command, include.name, include.folder, include.optional
                path, base = target or (None, None)
                refusal = "too-deep" if target and depth >= MAX_INCLUDE_DEPTH else ""
                if not target and names_other_than_file(self._files, include, searched):
                    refusal = "not-a-file"
                self.inclusions += (Inclusion(file.path, *written, searched, path, base, refusal),)
            try:
                if target is None or depth >= MAX_INCLUDE_DEPTH:
                    raise UnreadableError
                # A file is read once, which also ends a cycle.
                if target.path not in self._nodes:
                    child = self._read(target, _entering(include, state), earlier, depth + 1)
                    after = self._allowance.hand_on(_returning(include, state, child), returned.get(child))
            except UnreadableError:
                if not include.optional and not _may_be_installed(include):
                    self.unread += (include.folder + include.name,)
            steps.append(_Step(include, state, after, child))
            return after

        self._run(node, entry, enter)
        node.steps = steps
        return node


def _may_be_installed(include: Include) -> bool:
    """A preamble's input may come with TeX, unless it is a file that a build writes, such as an .aux."""
    is_code = Path(include.name).suffix.lower() in ("", ".tex", ".sty", ".cls", ".def", ".cfg", ".code")
    return include.context.phase is Phase.PREAMBLE and is_code


def _entering(include: Include, state: State) -> State:
    if include.context.phase is Phase.PACKAGE:
        return State(Context(Phase.PACKAGE, speech=state.context.speech), state.macros)
    return State(include.context, state.macros)


def _returning(include: Include, before: State, child: _Node) -> State:
    """A subfile's \\end{document} ends only the subfile; a preamble's file may begin the document."""
    context, exit = before.context, child.exit
    begins = include.context.phase is Phase.PREAMBLE and exit.context.phase in (Phase.BODY, Phase.ENDED)
    if begins and context.phase is Phase.PREAMBLE:
        context = Context(exit.context.phase, speech=context.speech)
    if not include.is_grouped and child.entry.context.speech == context.speech:
        context = context._replace(speech=exit.context.speech)
    if exit.context.appendix:
        context = context._replace(appendix=True)
    if child.entry.macros is before.macros:
        return State(context, exit.macros)
    # The file is still read with earlier macros.
    return State(context, before.macros.extended(exit.macros.defined_since(child.entry.macros)))
