"""Dataclasses for the modules that every run loads.

Importing `dataclasses` and making these classes with it is a fifth of a short run. Use it everywhere else.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, dataclass_transform

T = TypeVar("T")


class _Field(NamedTuple):
    default: Any
    default_factory: Callable[[], Any] | None
    init: bool


def field(*, default: Any = None, default_factory: Callable[[], Any] | None = None, init: bool = True) -> Any:
    return _Field(default, default_factory, init)


@dataclass_transform(field_specifiers=(field,))
def record(
    *, frozen: bool = False, eq: bool = True, slots: bool = False, kw_only: bool = False
) -> Callable[[type[T]], type[T]]:
    def make(cls: Any) -> Any:
        members = {
            name: value for name, value in vars(cls).items() if name not in ("__dict__", "__weakref__")
        }
        defaults = {name: members.pop(name) for name in cls.__annotations__ if name in members}
        constants = {k: v.default for k, v in defaults.items() if isinstance(v, _Field) and not v.init}
        if not slots:
            members |= {name: value for name, value in defaults.items() if not isinstance(value, _Field)}
        names = tuple(name for name in cls.__annotations__ if name not in constants)
        values = attrgetter(*names)
        members |= constants | {"__match_args__": names, "__dataclass_fields__": _AsDataclass()}
        members["__init__"] = _initialiser(cls, names, defaults, frozen, kw_only)
        members.setdefault("__repr__", lambda self: f"{cls.__name__}{values(self)!r}")
        if eq:
            members["__eq__"] = lambda self, other: (
                type(other) is type(self) and values(self) == values(other)
            )
            members["__hash__"] = (lambda self: hash(values(self))) if frozen else None
        if frozen:
            members["__setattr__"] = _refuse
        if slots:
            members["__slots__"] = names
            members["__reduce__"] = lambda self: (type(self), values(self))
        return type(cls)(cls.__name__, cls.__bases__, members)

    return make


def _initialiser(
    cls: type, names: tuple[str, ...], defaults: dict[str, Any], frozen: bool, kw_only: bool
) -> Any:
    """Written out as source, as `dataclasses` does, so that making an object costs no loop."""
    parameters = ["self", *["*"][:kw_only], *(f"{n}=_of[{n!r}]" if n in defaults else n for n in names)]
    lines = [f"def __init__({', '.join(parameters)}):"]
    for name in names:
        value = name
        if isinstance(defaults.get(name), _Field):
            value = f"{name}.default_factory() if {name} is _of[{name!r}] else {name}"
        lines.append(f"_set(self, {name!r}, {value})" if frozen else f"self.{name} = {value}")
    if hasattr(cls, "__post_init__"):
        lines.append("self.__post_init__()")
    scope: dict[str, Any] = {"_of": defaults, "_set": object.__setattr__}
    exec("\n ".join(lines), scope)
    return scope["__init__"]


def _refuse(self: object, name: str, value: object) -> None:
    raise AttributeError(f"cannot assign to the field {name!r}")


class _AsDataclass:
    """Lets the functions of `dataclasses` take a record."""

    def __get__(self, instance: object, cls: Any) -> Any:
        from dataclasses import make_dataclass

        cls.__dataclass_fields__ = vars(make_dataclass(cls.__name__, cls.__match_args__))[
            "__dataclass_fields__"
        ]
        return cls.__dataclass_fields__


if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(old, /, **changes):
        return type(old)(**{name: getattr(old, name) for name in old.__match_args__} | changes)
