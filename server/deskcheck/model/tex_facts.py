"""The kinds of fact that tell of TeX's commands, macros and groups."""

from typing import Literal, Self, cast

from deskcheck.model.typed_facts import TypedFact

Refusal = Literal[
    "sign",
    "math-command",
    "math-environment",
    "double-script",
    "empty-script",
    "blank-in-math",
    "dollar-in-display",
    "lonely-delimiter",
    "no-delimiter",
    "tab-in-formula",
    "extra-tab",
    "lonely-item",
    "missing-item",
    "lonely-caption",
    "no-line",
    "no-unit",
    "float-here",
    "paragraph-in-argument",
    "preamble-only",
    "text-in-preamble",
    "no-parameter",
]
UseForm = Literal["", "expanded", "environment"]
DefinitionForm = Literal["new", "renew", "any", "load"]

_new = tuple.__new__


class ArgumentFact(TypedFact, kind="argument"):
    """A name given to a command that cannot be seen through, which may make a label or a file of it."""

    __slots__ = ()


class LoadFact(TypedFact):
    """A class or a package."""

    __slots__ = ()

    def __new__(cls, name: str, options: str) -> Self:
        return _new(cls, (cls.KIND, name, (options,)))

    @property
    def options(self) -> str:
        """As written, without the brackets."""
        return self._detail(0)


class ClassFact(LoadFact, kind="class"):
    __slots__ = ()


class PackageFact(LoadFact, kind="package"):
    __slots__ = ()


class BibitemFact(TypedFact, kind="bibitem"):
    __slots__ = ()


class DefinitionFact(TypedFact, kind="definition"):
    __slots__ = ()

    def __new__(cls, name: str, body: str) -> Self:
        return _new(cls, (cls.KIND, name, (body,)))

    @property
    def body(self) -> str:
        return self._detail(0)


class CommandFact(TypedFact, kind="command"):
    __slots__ = ()

    def __new__(cls, name: str, *arguments: str) -> Self:
        return _new(cls, (cls.KIND, name, arguments))

    @property
    def arguments(self) -> tuple[str, ...]:
        """As written, in the order of its signature. An absent one is empty."""
        return self.details

    def argument(self, index: int) -> str:
        """Empty also if the command takes fewer."""
        return self._detail(index)

    @property
    def is_starred(self) -> bool:
        return self._detail(0) == "*"


class BeginDocumentFact(TypedFact, kind="begin-document"):
    __slots__ = ()


class BranchEndFact(TypedFact, kind="branch-end"):
    __slots__ = ()


class UndecidedFact(TypedFact, kind="undecided"):
    __slots__ = ()


class CallFact(TypedFact, kind="call"):
    __slots__ = ()

    def __new__(cls, name: str, code: str = "", *arguments: str) -> Self:
        return _new(cls, (cls.KIND, name, (code, *arguments)))

    @property
    def code(self) -> str:
        """The body of a macro that is too intricate to be expanded; else empty."""
        return self._detail(0)

    @property
    def arguments(self) -> tuple[str, ...]:
        """The beginning of each. An absent one is empty."""
        return self.details[1:]


class UnpairedFact(TypedFact):
    """A brace or an environment's edge that has no partner within its passage."""

    __slots__ = ()

    def __new__(cls, name: str, *, is_conditional: bool = False) -> Self:
        return _new(cls, (cls.KIND, name, ("conditional",) if is_conditional else ()))

    @property
    def is_conditional(self) -> bool:
        return self._detail(0) == "conditional"


class OpensFact(UnpairedFact, kind="opens"):
    __slots__ = ()


class ClosesFact(UnpairedFact, kind="closes"):
    __slots__ = ()


class ExpansionLimitFact(TypedFact, kind="expansion-limit"):
    __slots__ = ()


class DeadLabelFact(TypedFact, kind="dead-label"):
    """A label in text that TeX surely skips. Its name is the key as typed."""

    __slots__ = ()


class RefusalFact(TypedFact, kind="refusal"):
    """What TeX refuses, unless something outside the passage allows it. Its name is a `Refusal`."""

    __slots__ = ()

    def __new__(cls, name: Refusal, subject: str, *, is_typed: bool = True) -> Self:
        return _new(cls, (cls.KIND, name, (subject,) if is_typed else (subject, "expanded")))

    @property
    def subject(self) -> str:
        """The sign, command or environment, or the number of columns."""
        return self._detail(0)

    @property
    def is_typed(self) -> bool:
        """If not, the range is the call of a macro that holds the fault."""
        return self._detail(1) != "expanded"


class UseFact(TypedFact, kind="use"):
    """A command or an environment that TeX surely runs, and that is not the kernel's."""

    __slots__ = ()

    def __new__(cls, name: str, form: UseForm = "") -> Self:
        return _new(cls, (cls.KIND, name, (form,) if form else ()))

    @property
    def is_typed(self) -> bool:
        """Whether the range is a command's name, and not the call of a macro that holds it."""
        return not self.details

    @property
    def is_environment(self) -> bool:
        return self._detail(0) == "environment"


class NamingFact(TypedFact, kind="naming"):
    """A definition that TeX surely makes, outside any braces; or a file, loaded without options, that makes many."""

    __slots__ = ()

    def __new__(cls, name: str, form: DefinitionForm, command: str) -> Self:
        return _new(cls, (cls.KIND, name, (form, command)))

    @property
    def form(self) -> DefinitionForm:
        """Whether the name must be free, must be taken, or may be either."""
        return cast(DefinitionForm, self._detail(0))

    @property
    def command(self) -> str:
        return self._detail(1)


class CharacterFact(TypedFact, kind="character"):
    """A printed character that pdfLaTeX's kernel does not know."""

    __slots__ = ()

    def __new__(cls, name: str, *, is_in_formula: bool = False) -> Self:
        return _new(cls, (cls.KIND, name, ("formula",) if is_in_formula else ()))

    @property
    def is_in_formula(self) -> bool:
        return self._detail(0) == "formula"


class VeilFact(TypedFact, kind="veil"):
    """An environment or a long group begins that may read its text in any way."""

    __slots__ = ()
