"""The names that reStructuredText defines and uses. See docs/facts.md."""

from typing import Self

from deskcheck.model.typed_facts import TypedFact


def normal_name(text: str) -> str:
    """Names differ neither in case nor in their spaces."""
    return " ".join(text.lower().split())


class _Named(TypedFact):
    __slots__ = ()

    def __new__(cls, name: str, markup: str) -> Self:
        return tuple.__new__(cls, (cls.KIND, name, (markup,)))

    @property
    def markup(self) -> str:
        return self._detail(0)


class NameFact(_Named, kind="name"):
    __slots__ = ()


class NameUseFact(_Named, kind="name-use"):
    __slots__ = ()


class UnreadFact(TypedFact, kind="unread"):
    """Markup that may define or use any name. The fact's name is the directive."""

    __slots__ = ()
