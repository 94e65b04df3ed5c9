"""The state of one scan, and the few operations that commands are made of."""

from collections.abc import Callable
from typing import NamedTuple, cast

from deskcheck.formats.latex.cursor import Cursor, Frame, Voice
from deskcheck.formats.latex.macros import Scope
from deskcheck.formats.latex.nesting import Nesting
from deskcheck.formats.latex.output import Flow, Output, Style
from deskcheck.formats.latex.signatures import Signature
from deskcheck.formats.latex.speech import Speech
from deskcheck.formats.latex.state import Include, Open, Phase, State
from deskcheck.formats.latex.tape import Slice
from deskcheck.model import BlockKind, Surrounding

_SURROUNDINGS = frozenset(
    {"abstract", "appendix", "bibliography", "float", "list", "quote", "table", "unknown"}
)
_PLAIN_KINDS: dict[str, BlockKind] = {"table": "cell", "box": "cell", "metadata": "metadata"}
# Expansions may add this much text to a passage, so that a macro that calls itself ends.
_EXPANSION_ALLOWANCE = 20_000
_EXPANSION_PER_CHARACTER = 30


class Call(NamedTuple):
    name: str
    signature: Signature
    arguments: list[Slice | None]

    def of(self, letters: str) -> list[Slice]:
        """The arguments that are present, among those spelt with these letters."""
        pairs = zip(self.signature.arguments, self.arguments, strict=True)
        return [argument for letter, argument in pairs if argument and letter in letters]

    def first(self, letters: str) -> Slice | None:
        return next(iter(self.of(letters)), None)


class Table(NamedTuple):
    # How many groups were open where it began.
    depth: int
    # The column in which it stands, if it is within another table.
    outer_column: int


def _innermost(environments: tuple[Open, ...]) -> str:
    return next((each.role for each in reversed(environments) if each.role != "unknown"), "")


class Machine(Cursor):
    def __init__(self, source: str, state: State) -> None:
        super().__init__(source)
        self.context = state.context
        self.macros = Scope(state.macros)
        self.out = Output()
        self.nesting = Nesting()
        self.includes: list[Include] = []
        # For each open group, the styles that end with it.
        self.groups: list[list[Style]] = [[]]
        # Only those opened in this passage.
        self.tables: list[Table] = []
        # By whether the macro is muted: a package's program must not use up what the prose needs.
        budget = _EXPANSION_ALLOWANCE + _EXPANSION_PER_CHARACTER * len(source)
        self.expansion_budgets = {False: budget, True: budget}
        # The number of open groups at which a command that we cannot see through was met. Its group ends the doubt.
        self._doubted_at: int | None = None
        # How far a preamble's source is known to hold only whole commands.
        self.settled_until = 0
        self.used: set[str] = set()
        self.characters_noted = 0
        self.running_text: list[int] = []
        self.set_environments(state.context.environments)
        self.out.set_language(state.context.speech.language)

    @property
    def voice(self) -> Voice:
        return self.frames[-1].voice

    @property
    def muted(self) -> bool:
        voice, phase = self.frames[-1].voice, self.context.phase
        if phase is Phase.BODY or phase is Phase.FRAGMENT:
            return voice is Voice.MUTED
        if phase is Phase.PACKAGE:
            return True
        in_abstract = phase is Phase.PREAMBLE and "abstract" in self.out.within
        return voice is Voice.MUTED or not (voice is Voice.LOUD or in_abstract)

    @property
    def uncertain(self) -> bool:
        """Whether TeX may never come here."""
        return self.frames[-1].uncertain or not all(self.context.conditionals)

    @property
    def is_sure(self) -> bool:
        """Whether TeX typesets what stands here as text, as far as this passage and its context tell."""
        if self._doubted_at is not None or self.muted or self.uncertain:
            return False
        environments = self.context.environments
        return not environments or all(each.columns or each.role != "table" for each in environments)

    @property
    def is_at_top(self) -> bool:
        """Whether TeX comes here, and not within an argument, a group or a macro."""
        return len(self.frames) == len(self.groups) == 1 and self._doubted_at is None and not self.uncertain

    @property
    def has_expanded_little(self) -> bool:
        """Whether the expansions would fit their budgets, were the passage ever so short."""
        return min(self.expansion_budgets.values()) >= _EXPANSION_PER_CHARACTER * self.frames[0].end

    def doubt(self) -> None:
        """The rest of the group or paragraph may be an argument, a formula or code."""
        self._doubted_at = min(self._doubted_at or len(self.groups), len(self.groups))

    def end_doubt(self) -> None:
        if self._doubted_at == len(self.groups) == 1:
            self._doubted_at = None

    @property
    def innermost_table(self) -> Open | None:
        return next((each for each in reversed(self.context.environments) if each.role == "table"), None)

    @property
    def in_table(self) -> bool:
        return self.out.plain_kind == "cell"

    @property
    def is_boxed(self) -> bool:
        """Whether a table's cell has opened a group or a minipage, within which a line break ends no row."""
        depth = self.tables[-1].depth if self.tables else 1
        return len(self.groups) > depth or _innermost(self.context.environments) == "box"

    def set_environments(self, environments: tuple[Open, ...]) -> None:
        self.context = self.context._replace(environments=environments)
        roles = [environment.role for environment in environments]
        within = _SURROUNDINGS.intersection(roles) | ({"appendix"} if self.context.appendix else set())
        self.out.within = cast(frozenset[Surrounding], within)
        self.out.list_depth = roles.count("list")
        self.out.plain_kind = _PLAIN_KINDS.get(_innermost(environments), "paragraph")

    def set_speech(self, speech: Speech) -> None:
        self.context = self.context._replace(speech=speech)
        self.out.set_language(speech.language)

    def nest_speech(self, step: int) -> None:
        """A group or an environment opens (1) or closes (-1)."""
        if self.context.speech.switches:
            self.set_speech(self.context.speech.nested(step))

    def push(
        self,
        text: Slice,
        voice: Voice | None = None,
        *,
        before: Callable[[], None] | None = None,
        after: Callable[[], None] | None = None,
        uncertain: bool = False,
    ) -> None:
        """Has an argument scanned next, as a group. Of several, push the last first."""
        depth = 0

        def enter() -> None:
            nonlocal depth
            depth = len(self.groups)
            self.open_group()
            if before:
                before()

        def leave() -> None:
            while len(self.groups) > depth:
                self.close_group()
            if after:
                after()

        uncertain = uncertain or self.frames[-1].uncertain
        self.frames.append(Frame(*text, voice or self.voice, False, uncertain, enter, leave))

    def push_ungrouped(self, text: Slice) -> None:
        """Has a branch scanned as if it stood in the place of its test."""
        self.frames.append(Frame(*text, self.voice, True, self.frames[-1].uncertain))

    def push_styled(self, text: Slice, kind: str, value: str = "") -> None:
        self.push(text, before=lambda: self.switch_style(kind, value))

    def push_apart(
        self, text: Slice, flow: Flow, voice: Voice | None = None, *, is_sure: bool = True
    ) -> None:
        def enter() -> None:
            self.out.open_flow(flow)
            if not is_sure:
                self.doubt()

        self.push(text, voice, before=enter, after=self.out.close_flow)

    def push_muted(self, text: Slice) -> None:
        """Has a stretch without prose scanned for its facts."""
        if any(text.tape.text.find(sign, text.start, text.end) >= 0 for sign in "\\%"):
            self.push(text, Voice.MUTED)

    def note_nesting(self, body: list[Slice]) -> None:
        """Pairs the braces and environments in a stretch that was taken without a look at them."""
        if self.frames[-1].voice is not Voice.MUTED:
            for part in body:
                if part.tape.call is None:
                    self.nesting.skim(part.tape.text, part.start, part.end, self.uncertain)

    def switch_style(self, kind: str, value: str = "") -> None:
        self.groups[-1].append(self.out.open_style(kind, value))

    def end_switches(self) -> None:
        while self.groups[-1]:
            self.out.close_style(self.groups[-1].pop())

    def open_group(self) -> None:
        self.groups.append([])
        self.nest_speech(1)

    def close_group(self) -> None:
        self.end_switches()
        self.nest_speech(-1)
        if len(self.groups) > 1:
            self.groups.pop()
        if self._doubted_at and self._doubted_at > len(self.groups):
            self._doubted_at = None

    def end_block(self) -> None:
        if not self.muted:
            self.out.end_block()

    def placeholder(self, character: str, value: str = "") -> None:
        if not self.muted:
            self.out.builder.placeholder(character, self.start, self.end, value)

    def symbol(self, text: str, typed: bool) -> None:
        """Prints what the markup just read stands for; `typed` if the author wrote that markup here."""
        if typed:
            self.out.builder.symbol(text, self.start, self.end)
        else:
            self.out.builder.generated(text, self.start, self.end)

    @property
    def typed_here(self) -> bool:
        """Whether the markup just read stands in the source rather than in a macro's body."""
        call = self.frames[-1].tape.call
        return call is None or (call[0] < self.start and self.end <= call[1])
