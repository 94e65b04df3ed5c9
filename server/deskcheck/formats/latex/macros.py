"""What each name means at a point of the document: the author's definitions over the well-known ones."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from deskcheck.formats.latex.bearings import Bearing, bearing_of
from deskcheck.formats.latex.signatures import FACT_ROLES, Signature, builtin_signatures
from deskcheck.formats.latex.syntax import CONTROL, may_be_conditional, may_define
from deskcheck.language.patterns import LazyPattern
from deskcheck.records import record

# A name under which the short verbatim characters of \MakeShortVerb are kept like a macro's body.
SHORT_VERB = "|short-verb"

_PROGRAMMING = LazyPattern(
    r"\\(?:[a-zA-Z]*@[a-zA-Z@]|[a-z]+_[a-z_]*:"
    r"|(?:csname|futurelet|catcode|ifx|ifnum|ifdim|ifcase|if|loop|foreach|setbox|[egx]?def|let|char|ooalign"
    r"|advance|dimexpr|numexpr|hrule|vrule|ifthenelse(?!\s*\{\\boolean)"
    r"|ifstrempty|ifblank|IfStrEq|tikz)(?![a-zA-Z]))"
)
_LOOKAHEADS = ("@ifnextchar", "kernel@ifnextchar", "new@ifnextchar", "@ifstar", "@testopt", "@dblarg")
_LAYER_SIZE = 64
_MAX_WRAPPING = 12


class Parameter(NamedTuple):
    # "m" mandatory; "o" between two brackets, with a default; "t" a flag such as the star;
    # "u" up to a delimiter; "l" literal text that must follow; "v" verbatim; "g" an optional group.
    kind: str
    delimiter: str = ""
    default: str = ""


@record(frozen=True)
class Macro:
    """The author's macro, or an environment (then `body` opens it and `closing` ends it)."""

    body: str
    parameters: tuple[Parameter, ...] = ()
    closing: str = ""
    # Its body names a command that we do not know, as that was when \let copied it.
    is_copy: bool = False

    @cached_property
    def is_programming(self) -> bool:
        """Whether its output depends on more of TeX than we follow."""
        return _PROGRAMMING.search(self.body) is not None

    @property
    def looks_ahead(self) -> bool:
        """Whether it takes more arguments than its parameters say."""
        return not self.names.isdisjoint(_LOOKAHEADS)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(CONTROL.findall(self.body))


Meaning = Macro | Signature
Definition = tuple[str, Meaning]
# What a scan asked of the table, with the answers. The scan holds for any table that answers alike.
Questions = dict[tuple[Callable[["Macros", str], Any], str], Any]


class Macros:
    """An immutable table. Extending it again by the same definitions gives the same object."""

    def __init__(
        self,
        declared: dict[str, Signature],
        older: dict[str, Meaning] | None = None,
        newer: dict[str, Meaning] | None = None,
    ) -> None:
        self._declared = declared
        # Two layers, so that a definition does not copy all the earlier ones.
        self._older: dict[str, Meaning] = older if older is not None else dict(builtin_signatures())
        self._newer = newer or {}
        self._extensions: dict[tuple[Definition, ...], Macros] = {}
        self._matters: dict[str, bool] = {}
        self._bearings: dict[str, Bearing] = {}
        self._shorthands: dict[str, tuple[str, ...]] = {}
        self._answers: Questions = {}

    def extended(self, definitions: tuple[Definition, ...]) -> "Macros":
        if not definitions:
            return self
        if definitions not in self._extensions:
            older, newer = self._older, {**self._newer, **dict(definitions)}
            if len(newer) > max(_LAYER_SIZE, len(older) // 16):
                older, newer = {**older, **newer}, {}
            # Typing in a definition makes a new table on each key; only the last few are worth keeping.
            if len(self._extensions) >= 3:
                del self._extensions[next(iter(self._extensions))]
            self._extensions[definitions] = Macros(self._declared, older, newer)
        return self._extensions[definitions]

    def defined_since(self, earlier: "Macros") -> tuple[Definition, ...]:
        if earlier is self:
            return ()
        before = {**earlier._older, **earlier._newer}
        return tuple(
            each for each in {**self._older, **self._newer}.items() if before.get(each[0]) is not each[1]
        )

    def meaning(self, name: str) -> Meaning | None:
        return self._declared.get(name) or self._newer.get(name) or self._older.get(name)

    def is_declared(self, name: str) -> bool:
        return name in self._declared

    def matters(self, name: str) -> bool:
        return _matters(name, self.meaning, self._matters)

    def bearing(self, name: str) -> Bearing:
        return bearing_of(name, self.meaning, self._bearings)

    def shorthands(self, closer: str) -> tuple[str, ...]:
        if closer not in self._shorthands:
            self._shorthands[closer] = _shorthands(closer, self._own_macros)
        return self._shorthands[closer]

    @cached_property
    def _own_macros(self) -> list[Definition]:
        return [each for each in {**self._older, **self._newer}.items() if isinstance(each[1], Macro)]

    def agrees_with(self, questions: Questions) -> bool:
        if questions.items() <= self._answers.items():
            return True
        self._answers.update({(ask, name): ask(self, name) for ask, name in questions})
        return questions.items() <= self._answers.items()


class Scope:
    """One scan's view of the table: it adds that passage's definitions and notes what was asked."""

    def __init__(self, table: Macros) -> None:
        self._table = table
        self.questions: Questions = {}
        self._matters: dict[str, bool] = {}
        self._bearings: dict[str, Bearing] = {}
        self.definitions: dict[str, Meaning] = {}

    def define(self, name: str, meaning: Meaning) -> None:
        if not self._ask(Macros.is_declared, name):
            self.definitions[name] = meaning
            self._matters.clear()
            self._bearings.clear()

    def meaning(self, name: str) -> Meaning | None:
        found: Meaning | None = self.definitions.get(name) or self._ask(Macros.meaning, name)
        return found

    def matters(self, name: str) -> bool:
        """Whether a command can yield a fact, and so must be read even where there is no prose."""
        if self.definitions:
            return _matters(name, self.meaning, self._matters)
        return bool(self._ask(Macros.matters, name))

    def bearing(self, name: str) -> Bearing:
        if self.definitions:
            return bearing_of(name, self.meaning, self._bearings)
        bearing: Bearing = self._ask(Macros.bearing, name)
        return bearing

    def shorthands(self, closer: str) -> tuple[str, ...]:
        """The macros that stand for a closer such as \\end{equation}."""
        return (*self._ask(Macros.shorthands, closer), *_shorthands(closer, self.definitions.items()))

    def _ask(self, ask: Callable[[Macros, str], Any], name: str) -> Any:
        answer = self.questions[ask, name] = ask(self._table, name)
        return answer


def _matters(name: str, meaning_of: Callable[[str], Meaning | None], known: dict[str, bool]) -> bool:
    if name not in known:
        meaning = meaning_of(name)
        if isinstance(meaning, Macro):
            known[name] = _wraps_facts(meaning, meaning_of)
        elif meaning is None:
            known[name] = may_be_conditional(name) or may_define(name) or name.lower().endswith("label")
        else:
            known[name] = meaning.role in FACT_ROLES or meaning.recorded or "v" in meaning.arguments
    return known[name]


def _wraps_facts(macro: Macro, meaning_of: Callable[[str], Meaning | None]) -> bool:
    if not macro.body.strip():
        # It hides its arguments, and the labels in them.
        return bool(macro.parameters)
    seen: set[str] = set()
    names = set(macro.names)
    for _ in range(_MAX_WRAPPING):
        seen |= names
        inner: set[str] = set()
        for meaning in map(meaning_of, sorted(names)):
            if isinstance(meaning, Macro):
                inner |= meaning.names
            elif meaning and _yields_facts(meaning):
                return True
        names = inner - seen
    return False


def _yields_facts(signature: Signature) -> bool:
    steers = signature.role in (
        "begin",
        "end",
        "if",
        "unless",
        "else",
        "fi",
        "branches",
        "choice",
        "register",
        "language",
        "lookahead",
        "loop",
        "path",
    )
    return not steers and (signature.role in FACT_ROLES or signature.recorded)


def _shorthands(closer: str, definitions: Iterable[Definition]) -> tuple[str, ...]:
    opener = {"\\]": "\\[", "\\)": "\\("}.get(closer) or closer.replace("\\end", "\\begin")
    return tuple(
        name
        for name, meaning in definitions
        if isinstance(meaning, Macro)
        and closer in meaning.body
        and not name.startswith("{")
        and (meaning.body.strip() == closer if opener == closer else opener not in meaning.body)
    )
