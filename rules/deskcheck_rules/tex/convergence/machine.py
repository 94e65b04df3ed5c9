"""Follows the tokens as TeX would, but knows of a value only which references it came from."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from deskcheck.model import Fact, Seen
from deskcheck_rules.tex.convergence.ledger import Ledger, Position, Remark, Taint
from deskcheck_rules.tex.convergence.macros import Macro
from deskcheck_rules.tex.convergence.tokens import LOAD, PARAGRAPH, Tape, Token
from deskcheck_rules.tex.convergence.vocabulary import commands, meanings

_MAX_DEPTH = 60
_INERT_ROLES = ("silent", "if", "other-if", "size")
# Tokens that macros may add, for each token of the source and in any case.
_EXPANSION_RATE, _EXPANSION_FLOOR = 20, 100_000

# The role of a command that the vocabulary lacks.
UNLISTED = "unlisted"

Handler = Callable[["Machine", Token, Tape, str], None]


@dataclass
class Condition:
    taint: Taint = field(default_factory=dict)
    # Whether the present branch is the one that TeX takes, as far as the source tells.
    certain: bool = False


class Machine:
    def __init__(self, handlers: Mapping[str, Handler], start: Seen[Any], size: int) -> None:
        self.ledger = Ledger(start)
        self.position = Position()
        self.macros: dict[str, Macro] = {}
        # By counter, or by register, macro or conditional with its backslash.
        self.taints: dict[str, Taint] = {}
        self.flags: dict[str, bool | None] = {"\\iftrue": True, "\\iffalse": False}
        self.registers = {"\\count@", "\\@tempcnta", "\\@tempcntb", "\\dimen@", "\\@tempdima", "\\@tempdimb"}
        self.conditions: list[Condition] = []
        self.hooks: dict[str, list[Token]] = {"begin": [], "end": []}
        # The counter that a label would record.
        self.current = ""
        # The counter of each theorem environment.
        self.theorems: dict[str, str] = {}
        self.root = start.path
        # While a value is worked out, it gathers what is read, and nothing is typeset.
        self.value: Taint | None = None
        self.end: Seen[Any] | None = None
        self.load: Callable[[Seen[Fact]], list[Token]] = lambda _: []
        self.has_expl3 = False
        self._handlers = handlers
        self._inert: dict[str, bool] = {}
        self._guards: list[Condition] = []
        self._depth = 0
        self._allowance = _EXPANSION_FLOOR + _EXPANSION_RATE * size

    @property
    def guard(self) -> Taint:
        """What decides whether the present token is reached."""
        return {node: test for each in (*self._guards, *self.conditions) for node, test in each.taint.items()}

    @property
    def certain(self) -> bool:
        return all(each.certain for each in (*self._guards, *self.conditions))

    def run(self, tokens: list[Token], guard: Taint | None = None) -> Taint:
        """With a guard, as a branch that may not be taken. Returns what decides conditionals left open."""
        if not tokens or not self._afford(tokens[0], 0 if self._depth < _MAX_DEPTH else self._allowance + 1):
            return {}
        outer, guards = self.conditions, self._guards
        self.conditions, self._guards = [], [*guards, *outer, Condition(guard or {}, guard is None)]
        self._depth += 1
        tape = Tape(tokens)
        while tape:
            self.step(tape.pop(), tape)
        left_open = {node: test for each in self.conditions for node, test in each.taint.items()}
        self.conditions, self._guards = outer, guards
        self._depth -= 1
        return left_open

    def evaluate(self, tokens: list[Token]) -> Taint:
        found: Taint = {}
        outer, self.value = self.value, found
        self.run(tokens)
        self.value = outer
        return found

    def decide(self, test: Token, tokens: list[Token]) -> Taint:
        """What a test of these tokens depends on."""
        return dict.fromkeys(self.evaluate(tokens), test.at)

    def assign(self, name: str, taint: Taint, *, adds: bool = False) -> None:
        earlier = self.taints.get(name, {}) if adds or not self.certain else {}
        self.taints[name] = earlier | taint | self.guard
        if self.taints[name]:
            self._inert.clear()

    def read(self, taint: Taint) -> None:
        """A value is calculated with, or else printed."""
        if self.value is None:
            self.typeset()
        else:
            self.value.update(taint | self.guard)

    def typeset(self, amount: Taint | None = None) -> None:
        if self.value is not None:
            self.value.update(self.guard)
        elif self.position.region != "margin" and self.ledger.uses:
            self.ledger.depend(self.ledger.volume, self.guard | (amount or {}))

    def give_up(self, token: Token, reason: str) -> None:
        self.ledger.opaque.append(Remark(token.at, reason))

    @contextmanager
    def inside(self, region: str) -> Iterator[None]:
        outer, current = self.position.region, self.current
        self.position = self.position._replace(region=region)
        yield
        self.position, self.current = self.position._replace(region=outer), current

    def key(self, tokens: list[Token], depth: int = 3) -> str:
        """With a star for what a macro prints, unless its body is plain."""
        parts = []
        for token in tokens:
            macro = self.macros.get(token.text)
            if macro and depth and not macro.parameters:
                parts.append(self.key(macro.body, depth - 1))
            elif token.text not in "{}":
                parts.append("*" if token.text[0] in "\\…" else token.text)
        return "".join(parts).strip()

    def step(self, token: Token, tape: Tape) -> None:
        text = token.text
        if text == LOAD:
            tape.push(self.load(token.at))
        elif text[0] != "\\":
            if text not in "{}":
                self.typeset()
        elif text == PARAGRAPH:
            self.position = self.position._replace(paragraph=self.position.paragraph + 1)
        elif text in self.macros:
            self.call(token, tape)
        elif meaning := meanings().get(text):
            self._handlers[meaning.role](self, token, tape, meaning.detail)
        else:
            self._handlers[UNLISTED](self, token, tape, "")

    def call(self, token: Token, tape: Tape) -> None:
        macro = self.macros[token.text]
        # One round of a recursive macro shows all that it does.
        if token.text in token.within:
            return
        arguments = macro.arguments(tape)
        # Notation built of many layers would take most of the time.
        if token.within and all(self._is_inert(each.text) for each in chain([token], *arguments)):
            self.typeset()
            return
        expanded = macro.expand(token, arguments)
        if not self._afford(token, len(expanded) + 1):
            return
        if taint := self.taints.get(token.text):
            if self.value is not None:
                self.value.update(taint)
            # A test chose between definitions.
            chosen: Taint = {node: test for node, test in taint.items() if test}
            if chosen:
                self.typeset(chosen)
                self.run(expanded, chosen)
                return
        tape.push(expanded)

    def define(self, name: str, macro: Macro) -> None:
        self._inert.clear()
        self.macros[name] = macro

    def is_number(self, name: str) -> bool:
        """Whether a macro or register stands for a value, as far as that matters."""
        body = self.macros[name].body if name in self.macros else []
        return bool(self.taints.get(name)) or any(
            each.text in commands("fetch", "print") for each in body[:1]
        )

    def _is_inert(self, name: str) -> bool:
        """Whether it can only typeset, here where nothing depends on a reference."""
        if self.guard or self.value is not None or self.taints.get(name):
            return False
        if name not in self._inert:
            self._inert[name] = self._only_typesets(name)
        return self._inert[name]

    def _only_typesets(self, name: str) -> bool:
        seen, waiting = {name}, [name]
        while waiting:
            text = waiting.pop()
            if macro := self.macros.get(text):
                new = {token.text for token in macro.body} - seen
                seen |= new
                waiting += new
            elif (meaning := meanings().get(text)) and meaning.role not in _INERT_ROLES:
                return False
            if (
                text == LOAD
                or text in self.registers
                or text.endswith(("true", "false"))
                or self.taints.get(text)
            ):
                return False
        return True

    def _afford(self, token: Token, cost: int) -> bool:
        if 0 <= self._allowance < cost:
            self.give_up(token, "macros expand or nest too far to be followed")
        self._allowance -= cost
        return self._allowance >= 0 or (cost == 0 and self._depth == 0)
