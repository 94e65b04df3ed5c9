"""What a reader saw besides prose: the plain `Fact`, and how a kind of it gets a class with named fields."""

from collections.abc import Callable
from functools import cache
from typing import ClassVar, NamedTuple, Self

_new = tuple.__new__
_CLASSES: dict[str, "type[TypedFact]"] = {}


class Fact(NamedTuple):
    kind: str
    name: str = ""
    details: tuple[str, ...] = ()


class TypedFact(Fact):
    """It equals the plain fact. A detail that a plain one left out reads as empty."""

    __slots__ = ()
    KIND: ClassVar[str] = ""

    def __init_subclass__(cls, kind: str = "") -> None:
        if kind:
            cls.KIND = kind
            _CLASSES[kind] = cls

    def __new__(cls, name: str = "") -> Self:
        return _new(cls, (cls.KIND, name, ()))

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        # The constructor does not take the tuple's own items.
        return _new, (type(self), tuple(self))

    def _detail(self, index: int) -> str:
        return self.details[index] if index < len(self.details) else ""


def typed(fact: Fact) -> Fact:
    """The same fact in its kind's class, if the kind has one."""
    return _new(_CLASSES.get(fact.kind, Fact), fact) if type(fact) is Fact else fact


@cache
def kind_names(kinds: tuple[str | type[TypedFact], ...]) -> tuple[str, ...]:
    """The `kind` of each fact that these names or classes can match."""
    names: list[str] = []
    for kind in kinds:
        if isinstance(kind, str):
            names.append(kind)
        else:
            names += [name for name, known in _CLASSES.items() if issubclass(known, kind)] or [kind.KIND]
    return tuple(names)
