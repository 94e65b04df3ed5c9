"""The kinds of fact that a .bib file yields."""

from typing import Self

from deskcheck.model.typed_facts import TypedFact

_new = tuple.__new__


class BibEntryFact(TypedFact, kind="bib-entry"):
    """Its name is the key."""

    __slots__ = ()

    def __new__(cls, name: str, entry_type: str) -> Self:
        return _new(cls, (cls.KIND, name, (entry_type,)))

    @property
    def entry_type(self) -> str:
        return self._detail(0)


class BibFieldFact(TypedFact, kind="bib-field"):
    __slots__ = ()

    def __new__(cls, name: str, written: str, key: str, printed: str) -> Self:
        return _new(cls, (cls.KIND, name, (written, key, printed)))

    @property
    def written(self) -> str:
        return self._detail(0)

    @property
    def key(self) -> str:
        """Of its entry."""
        return self._detail(1)

    @property
    def printed(self) -> str:
        return self._detail(2)


class BibErrorFact(TypedFact, kind="bib-error"):
    """Its name is the entry's key."""

    __slots__ = ()

    def __new__(cls, name: str, reason: str) -> Self:
        return _new(cls, (cls.KIND, name, (reason,)))

    @property
    def reason(self) -> str:
        return self._detail(0)


class _InBibField(TypedFact):
    __slots__ = ()

    def __new__(cls, name: str, field: str) -> Self:
        return _new(cls, (cls.KIND, name, (field,)))

    @property
    def field(self) -> str:
        return self._detail(0)


class BibFaultFact(_InBibField, kind="bib-fault"):
    __slots__ = ()


class BibTextFact(TypedFact, kind="bib-text"):
    """A part of a value that is in braces or quotes. Its name is the field, or the name that @string defines."""

    __slots__ = ()


class BibStrayFact(TypedFact, kind="bib-stray"):
    """An @ between entries that starts none which BibTeX can read."""

    __slots__ = ()


class BibStringFact(TypedFact, kind="bib-string"):
    __slots__ = ()


class BibStringUseFact(_InBibField, kind="bib-string-use"):
    __slots__ = ()
