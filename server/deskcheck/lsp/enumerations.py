"""A later version of the protocol may add to any enumeration, and an unknown value must fail no message."""

from enum import Enum
from typing import TYPE_CHECKING

from lsprotocol import types

if TYPE_CHECKING:
    from cattrs import Converter


def accept_unknown_values(converter: "Converter") -> None:
    for kind in types.ALL_TYPES_MAP.values():
        if isinstance(kind, type) and issubclass(kind, Enum):
            converter.register_structure_hook(kind, _member_or_value)


def _member_or_value(value: object, kind: type[Enum]) -> object:
    """An unknown value stays as it came, and so equals none of those that we act on."""
    try:
        return kind(value)
    except ValueError:
        if isinstance(value, int | str):
            return value
        raise
