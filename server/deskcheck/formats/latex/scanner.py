"""Scans one passage. A pure function of its text, the context and the macros that it asks about."""

import re
from functools import cache

from deskcheck.formats.latex import LATEX, commands, formulas, languages, refusals, syntax, veils
from deskcheck.formats.latex.cursor import Frame
from deskcheck.formats.latex.language_names import WITH_SHORTHANDS
from deskcheck.formats.latex.machine import Machine
from deskcheck.formats.latex.macros import SHORT_VERB, Macro
from deskcheck.formats.latex.state import Phase, Scan, State
from deskcheck.formats.latex.tape import Slice
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import CODE, CommentFact, Fact, Mark, Passage, UndecidedFact
from deskcheck.model.passages import Origin

# pandoc writes a thin space between two apostrophes.
_LIGATURES = {"``": "“", "''": "”", "'\\,'": "”", "`": "‘", "--": "–", "---": "—"}
_AFTER_COMMENT = LazyPattern(rf"{syntax.NEWLINE}(?![ \t]*+[\r\n])[ \t]*+")
_USES = ("ref", "cite", "include", "image")
# A passage with a broken pair is misread, and these would be the same fault again.
_NEED_SOUND_READING = ("refusal", "use", "character")
# What `chunks` puts in the place of a chunk's header, and Sweave's commands.
_CHUNK = "\uf77f"
_OF_SWEAVE = frozenset({_CHUNK, "Sexpr", "SweaveInput", "SweaveOpts", "SweaveSyntax"})
_ENDED = (Phase.ENDED, Phase.FILE_ENDED)


@cache
def _tokens(muted: bool, short_verb: str, has_shorthands: bool) -> re.Pattern[str]:
    signs = re.escape(short_verb) + ("{}" if muted else "{}$&~")
    prose = "" if muted else rf"|``?|'\\,'(?!'|\\,')|''?|---?|{syntax.BLANK_LINE.pattern}"
    prose += f"|{languages.SHORTHAND}" if has_shorthands and not muted else ""
    return re.compile(rf"{syntax.CONTROL.pattern}|{syntax.COMMENT}|[{signs}]{prose}")


def scan(source: str, state: State) -> Scan:
    scanned = _Scanner(source, state).run()
    if _CHUNK not in source and "\\Sexpr" not in source:
        return scanned
    from deskcheck.formats.latex.sweave import with_code_shown

    return with_code_shown(scanned)


def _without_explained(facts: list[Mark[Fact]]) -> tuple[Mark[Fact], ...]:
    """An argument is of no unknown use once an expansion has made a reference or a file's name of it."""
    if not any(fact.value.kind == "argument" for fact in facts):
        return tuple(facts)
    kept, explained_until = [], 0
    for fact in sorted(facts, key=lambda fact: (fact.start, fact.value.kind == "argument")):
        if fact.value.kind in _USES:
            explained_until = max(explained_until, fact.end)
        if fact.value.kind != "argument" or fact.end > explained_until:
            kept.append(fact)
    return tuple(kept)


class _Scanner(Machine):
    _in_single_quotes = False
    # The stretch of source, up to here, that TeX may skip.
    _undecided: tuple[int, int] | None = None

    def run(self) -> Scan:
        frames = self.frames
        source = frames[0]
        length = source.end
        while self.context.phase not in _ENDED:
            frame = frames[-1]
            if frame.before:
                before, frame.before = frame.before, None
                before()
            if frame.position < frame.end:
                if frame is source and self.includes and len(self.groups) == 1 and not self.out.has_text:
                    length = frame.position
                    break
                self._step(frame)
            elif frame is source:
                break
            else:
                if frame.after:
                    frame.after()
                frames.pop()
        if self.context.phase in _ENDED:
            self.note_dead(source.tape, source.position, length)
        self._end_undecided()
        while len(self.out.flows) > 1:
            self.out.close_flow()
        if self.context.phase is not Phase.PACKAGE:
            self.facts.update(dict.fromkeys(self.nesting.left_over))
            veils.note_long_groups(self)
        marks = sorted(self.facts, key=lambda fact: fact.start)
        if any(mark.value.kind == "unclosed" for mark in marks):
            marks = [mark for mark in marks if mark.value.kind not in _NEED_SOUND_READING]
        facts = _without_explained(marks)
        if self.context.follows_include != bool(self.includes):
            self.context = self.context._replace(follows_include=bool(self.includes))
        return Scan(
            Passage(source.tape.text[:length], LATEX, self.out.finish(), facts),
            self.context,
            tuple(self.macros.definitions.items()),
            tuple(self.includes),
            tuple(self.wants),
            self.macros.questions,
            tuple(self.running_text) if self._may_be_retyped() else (),
        )

    def _may_be_retyped(self) -> bool:
        is_eventful = self.has_searched or self.wants or self.includes or self.macros.definitions
        return not is_eventful and self.context.phase not in _ENDED and self.has_expanded_little

    def _step(self, frame: Frame) -> None:
        """Reads the plain text at the frame's position and the token after it."""
        muted, tape = self.muted, frame.tape
        short_verb = self.macros.meaning(SHORT_VERB)
        fences = short_verb.body if isinstance(short_verb, Macro) and not muted else ""
        if fences.strip("|"):
            self.has_searched = True
        speech = self.context.speech
        has_shorthands = speech.has_shorthands or speech.language in WITH_SHORTHANDS
        match = _tokens(muted, fences, has_shorthands).search(tape.text, frame.position, frame.end)
        start, end = match.span() if match else (frame.end, frame.end)
        if frame.uncertain or self.context.conditionals or self._undecided:
            self._note_undecided(frame, end)
        if start > frame.position and not muted:
            self.out.text(tape, frame.position, start)
            refusals.check_text(self, Slice(tape, frame.position, start))
            if len(self.frames) == len(self.groups) == 1:
                self.running_text += frame.position, start
        elif start > frame.position and self.context.phase is Phase.PREAMBLE:
            refusals.check_preamble_text(self, Slice(tape, frame.position, start))
        frame.position = end
        if match is None:
            return
        self.start, self.end = tape.span(start, end)
        token, name = match[0], match[1]
        if name is not None:
            self._control_sequence(name, muted)
        elif token[0] == "%":
            self._comment(frame, start, token)
        elif token in fences:
            self.placeholder(CODE, self.fenced(frame, end, token).text)
        elif token in "{}":
            self._brace(frame, start, token)
        else:
            self._prose_sign(frame, start, token)

    def _note_undecided(self, frame: Frame, end: int) -> None:
        if not self.uncertain:
            self._end_undecided()
            return
        start, end = frame.tape.span(frame.position, end)
        first, last = self._undecided or (start, end)
        self._undecided = min(first, start), max(last, end)

    def _end_undecided(self) -> None:
        if self._undecided:
            self.fact(UndecidedFact(), at=self._undecided)
            self._undecided = None

    def _brace(self, frame: Frame, start: int, token: str) -> None:
        if token == "{":
            self.open_group()
        else:
            self.close_group()
        # An argument or a macro's body is balanced already.
        if frame is self.frames[0]:
            self.nesting.brace(frame.tape.text, start, self.uncertain)

    def _control_sequence(self, name: str, muted: bool) -> None:
        if name in _OF_SWEAVE and self.context.phase is not Phase.SKIPPED:
            from deskcheck.formats.latex.sweave import read_command

            read_command(self, name)
            return
        if self.context.phase is Phase.PREAMBLE:
            refusals.check_preamble_name(self, name)
        if not name.strip():
            if not muted:
                self.out.builder.space(self.start, self.end, "tie", self._origin)
        elif self.context.phase is Phase.SKIPPED:
            if name == "begin" and (key := self.key()) and key.text == "document":
                self.nesting.environment("document", True, (self.start, self.end), self.uncertain)
                self.context = self.context._replace(phase=Phase.BODY)
        elif not muted or self.macros.matters(name):
            commands.run_command(self, name)

    def _comment(self, frame: Frame, start: int, comment: str) -> None:
        if span := frame.tape.typed_span(start, frame.position):
            self.fact(CommentFact(comment[1:]), at=span)
        if line_end := _AFTER_COMMENT.match(frame.tape.text, frame.position, frame.end):
            frame.position = line_end.end()
        if frame.is_source and self.settled_until == start:
            self.settled_until = frame.position

    def _prose_sign(self, frame: Frame, start: int, token: str) -> None:
        text = frame.tape.text
        if token == "$":
            is_display = text.startswith("$", frame.position, frame.end)
            self.advance(frame, frame.position + is_display)
            delimiter = "$$" if is_display else "$"
            formulas.read_delimited(self, delimiter, delimiter)
        elif token == "~":
            self.out.builder.space(self.start, self.end, "tie", self._origin)
        elif token == "&":
            refusals.check_tab(self, Slice(frame.tape, start, frame.position))
            commands.start_cell(self, self.out.column + 1)
        elif token == "'":
            if self._in_single_quotes and not text[frame.position : frame.position + 1].isalpha():
                self._in_single_quotes = False
                self.symbol("’", self.typed_here)
            else:
                self.out.text(frame.tape, start, frame.position)
        elif token[0] == '"':
            self.symbol(languages.shorthand(token), self.typed_here)
        elif token in _LIGATURES:
            self._in_single_quotes |= token == "`"
            self.symbol(_LIGATURES[token], self.typed_here)
        else:
            self.out.end_block()
            self.end_doubt()

    @property
    def _origin(self) -> Origin:
        return Origin.SYMBOL if self.typed_here else Origin.OPAQUE
