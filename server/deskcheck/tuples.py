"""A `NamedTuple` that is quick to define, for the modules that every run loads.

The standard one compiles a constructor and each quoted annotation for every class. This one compiles a constructor
for each number of fields, and renames its parameters.
"""

from collections import namedtuple
from functools import cache
from types import FunctionType
from typing import TYPE_CHECKING, Any


@cache
def _template(size: int) -> Any:
    return namedtuple("Template", [f"f{index}" for index in range(size)])


def _replace(self: Any, /, **changes: object) -> Any:
    new = tuple.__new__(type(self), map(changes.pop, self._fields, self))
    if changes:
        raise ValueError(f"{type(self).__name__} has no field {next(iter(changes))!r}")
    return new


def _repr(self: Any) -> str:
    return f"{type(self).__name__}({', '.join(f'{name}={each!r}' for name, each in self._asdict().items())})"


class _Maker(type):
    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> Any:
        if not bases:
            return super().__new__(cls, name, bases, members)
        # A tuple takes type arguments without `Generic`.
        made: Any = type(name, (tuple,), {"__slots__": (), "__repr__": _repr, "_replace": _replace} | members)
        fields = tuple(made.__annotations__)
        for attribute in ("_fields", "__match_args__"):
            setattr(made, attribute, fields)
        made._field_defaults = {field: members[field] for field in fields if field in members}
        if fields[len(fields) - len(made._field_defaults) :] != tuple(made._field_defaults):
            raise TypeError(f"in {name}, a field without a default follows one that has one")
        template = _template(len(fields))
        code = template.__new__.__code__.replace(co_varnames=("_cls", *fields))
        new = FunctionType(code, template.__new__.__globals__, "__new__", (*made._field_defaults.values(),))
        new.__qualname__ = f"{name}.__new__"
        made.__new__ = staticmethod(new)
        borrowed = vars(template)
        for method in ("_make", "_asdict", "__getnewargs__"):
            setattr(made, method, borrowed[method])
        for field, place in zip(fields, template._fields, strict=True):
            setattr(made, field, borrowed[place])
        return made


if TYPE_CHECKING:
    from typing import NamedTuple as NamedTuple
else:
    NamedTuple = _Maker("NamedTuple", (), {})
