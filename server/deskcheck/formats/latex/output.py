"""Collects what the scanner prints into blocks."""

from deskcheck.formats.builder import BlockBuilder
from deskcheck.formats.latex import LATEX
from deskcheck.formats.latex.tape import Tape
from deskcheck.model import UNKNOWN, BlockKind, MappedBlock, Surrounding
from deskcheck.model.passages import Origin
from deskcheck.records import field, record


@record(eq=False, slots=True)
class Style:
    kind: str
    value: str
    since: int
    flow: "Flow"


@record(eq=False, slots=True)
class Flow:
    """A stream of text: the main one, or a footnote or caption that interrupts it."""

    # None: a paragraph, or whatever the surroundings make of one.
    kind: BlockKind | None = None
    level: int = 0
    within: frozenset[Surrounding] = frozenset()
    builder: BlockBuilder | None = None
    styles: list[Style] = field(default_factory=list)
    starts_item: bool = False
    # The one among its styles that marks another language.
    language: Style | None = None


class Output:
    def __init__(self) -> None:
        self.blocks: list[MappedBlock] = []
        self.flows = [Flow()]
        # Set by the scanner as environments open and close.
        self.within: frozenset[Surrounding] = frozenset()
        self.plain_kind: BlockKind = "paragraph"
        self.list_depth = 0
        self.column = 0
        self._language = ""

    @property
    def builder(self) -> BlockBuilder:
        flow = self.flows[-1]
        if flow.builder is None:
            kind = flow.kind or ("item" if flow.starts_item else self.plain_kind)
            level = flow.level if kind == "heading" else self.list_depth
            column = self.column if kind == "cell" else 0
            flow.builder = BlockBuilder(kind, LATEX, self.within | flow.within, level, column)
        return flow.builder

    @property
    def has_text(self) -> bool:
        builder = self.flows[-1].builder
        return builder is not None and builder.length > 0

    def text(self, tape: Tape, start: int, end: int) -> None:
        if tape.call is None:
            self.builder.typed(tape.text[start:end], start)
            return
        for first, last, source, origin in tape.parts(start, end):
            if origin is not Origin.OPAQUE:
                self.builder.typed(tape.text[first:last], source, origin)
            else:
                self.builder.generated(tape.text[first:last], *tape.call)

    def end_block(self) -> None:
        flow = self.flows[-1]
        builder, flow.builder = flow.builder, None
        if builder is None or not builder.length:
            return
        for style in flow.styles:
            if builder.length > style.since:
                builder.inline(style.kind, style.since, style.value)
            style.since = 0
        flow.starts_item = False
        mapped = builder.finish()
        if mapped and mapped.block.text.strip(UNKNOWN + " "):
            self.blocks.append(mapped)

    def open_flow(self, flow: Flow) -> None:
        self.flows.append(flow)
        self.set_language(self._language)

    def close_flow(self) -> None:
        self.end_block()
        self.flows.pop()
        self.set_language(self._language)

    def set_language(self, language: str) -> None:
        flow, self._language = self.flows[-1], language
        if language != (flow.language.value if flow.language else ""):
            if flow.language:
                self.close_style(flow.language)
            flow.language = self.open_style("language", language) if language else None

    def open_style(self, kind: str, value: str = "") -> Style:
        flow = self.flows[-1]
        style = Style(kind, value, flow.builder.length if flow.builder else 0, flow)
        flow.styles.append(style)
        return style

    def close_style(self, style: Style) -> None:
        styles, builder = style.flow.styles, style.flow.builder
        if styles and styles[-1] is style:
            styles.pop()
        else:
            styles.remove(style)
        if builder and builder.length > style.since:
            builder.inline(style.kind, style.since, style.value)

    def finish(self) -> tuple[MappedBlock, ...]:
        self.end_block()
        return tuple(sorted(self.blocks, key=lambda mapped: mapped.start))
