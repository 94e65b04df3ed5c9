"""The kinds of fact that tell of a document's parts. `docs/facts.md` tells which formats yield which, and where."""

from typing import Literal, Self, cast

from deskcheck.model.typed_facts import TypedFact

LabelForm = Literal["", "conditional", "guessed", "anchor", "target", "option", "label"]
LinkForm = Literal["inline", "reference", "bare", "html", "wiki"]
VerbatimForm = Literal["", "fenced", "indented", "markup", "math", "front-matter"]

_new = tuple.__new__


class CommentFact(TypedFact, kind="comment"):
    __slots__ = ()


class VerbatimFact(TypedFact, kind="verbatim"):
    """Its name is the environment or the language."""

    __slots__ = ()

    def __new__(cls, name: str, form: VerbatimForm = "", info: str = "") -> Self:
        return _new(cls, (cls.KIND, name, (form, info) if form == "fenced" else (form,) if form else ()))

    @property
    def form(self) -> VerbatimForm:
        return cast(VerbatimForm, self._detail(0))

    @property
    def info(self) -> str:
        """What follows an opening fence."""
        return self._detail(1)


class EdgeFact(TypedFact):
    """Either end of a list, a table or the like. Its name says of which."""

    __slots__ = ()

    def __new__(cls, name: str, environment: str) -> Self:
        return _new(cls, (cls.KIND, name, (environment,)))

    @property
    def environment(self) -> str:
        return self._detail(0)


class BeginFact(EdgeFact, kind="begin"):
    __slots__ = ()


class EndFact(EdgeFact, kind="end"):
    __slots__ = ()


class ItemFact(TypedFact, kind="item"):
    """Its name is the number as written; "" for a bullet."""

    __slots__ = ()

    def __new__(cls, name: str, marker: str, depth: int) -> Self:
        return _new(cls, (cls.KIND, name, (marker, str(depth))))

    @property
    def marker(self) -> str:
        """The bullet, or the mark after the number."""
        return self._detail(0)

    @property
    def depth(self) -> int:
        return int(self._detail(1) or 1)


class RowFact(TypedFact, kind="row"):
    __slots__ = ()

    def __new__(cls, *, is_header: bool = False) -> Self:
        return _new(cls, (cls.KIND, "", ("header",) if is_header else ()))

    @property
    def is_header(self) -> bool:
        return self._detail(0) == "header"


class LabelFact(TypedFact, kind="label"):
    __slots__ = ()

    def __new__(cls, name: str, form: LabelForm = "") -> Self:
        return _new(cls, (cls.KIND, name, (form,) if form else ()))

    @property
    def form(self) -> LabelForm:
        return cast(LabelForm, self._detail(0))

    @property
    def is_conditional(self) -> bool:
        return self.form == "conditional"

    @property
    def is_guessed(self) -> bool:
        return self.form == "guessed"

    @property
    def is_anchor(self) -> bool:
        """It names a place on a page, and takes the number of no counter."""
        return self.form in ("anchor", "target", "option", "label")


class _CommandsArgument(TypedFact):
    """A key or a file, with the command that names it."""

    __slots__ = ()

    def __new__(cls, name: str, command: str, *, is_conditional: bool = False) -> Self:
        return _new(cls, (cls.KIND, name, (command, "conditional") if is_conditional else (command,)))

    @property
    def command(self) -> str:
        return self._detail(0)

    @property
    def is_conditional(self) -> bool:
        return self._detail(1) == "conditional"


class RefFact(_CommandsArgument, kind="ref"):
    __slots__ = ()


class CrossrefFact(_CommandsArgument, kind="crossref"):
    __slots__ = ()


class CiteFact(_CommandsArgument, kind="cite"):
    __slots__ = ()


class BibliographyFact(_CommandsArgument, kind="bibliography"):
    __slots__ = ()


class BibStyleFact(_CommandsArgument, kind="bib-style"):
    __slots__ = ()


class LinkFact(TypedFact, kind="link"):
    """Its name is the target."""

    __slots__ = ()

    def __new__(cls, name: str, form: LinkForm, label: str | None = None) -> Self:
        return _new(cls, (cls.KIND, name, (form,) if label is None else (form, label)))

    @property
    def form(self) -> LinkForm:
        return cast(LinkForm, self._detail(0) or "inline")

    @property
    def label(self) -> str | None:
        """Of the definition to which it refers, if it is a reference."""
        return self.details[1] if len(self.details) > 1 else None


class LinkDefinitionFact(TypedFact, kind="link-definition"):
    """Its name is the label."""

    __slots__ = ()

    def __new__(cls, name: str, target: str) -> Self:
        return _new(cls, (cls.KIND, name, (target,)))

    @property
    def target(self) -> str:
        return self._detail(0)


class ImageFact(TypedFact, kind="image"):
    """Its name is the file."""

    __slots__ = ()

    def __new__(cls, name: str, alt: str, label: str | None = None) -> Self:
        return _new(cls, (cls.KIND, name, (alt,) if label is None else (alt, label)))

    @property
    def alt(self) -> str | None:
        """The alternative text. None if the reader does not know it."""
        return self.details[0] if self.details else None

    @property
    def label(self) -> str | None:
        """Of the definition to which it refers, if it is a reference."""
        return self.details[1] if len(self.details) > 1 else None


class GraphicFact(ImageFact):
    """An image that a command includes."""

    __slots__ = ()

    def __new__(cls, name: str, command: str, *, is_conditional: bool = False) -> Self:
        return _new(cls, (cls.KIND, name, (command, "conditional") if is_conditional else (command,)))

    @property
    def alt(self) -> None:
        return None

    @property
    def label(self) -> None:
        return None

    @property
    def command(self) -> str:
        return self._detail(0)

    @property
    def is_conditional(self) -> bool:
        return self._detail(1) == "conditional"


class FootnoteReferenceFact(TypedFact, kind="footnote-reference"):
    __slots__ = ()


class FootnoteDefinitionFact(TypedFact, kind="footnote-definition"):
    __slots__ = ()


class LostAttachmentFact(TypedFact, kind="lost-attachment"):
    """A notebook's cell shows or links to an attachment of this name, and has none."""

    __slots__ = ()


class FrontMatterFact(TypedFact, kind="front-matter"):
    """Its name is the key."""

    __slots__ = ()

    def __new__(cls, name: str, value: str) -> Self:
        return _new(cls, (cls.KIND, name, (value,)))

    @property
    def value(self) -> str:
        return self._detail(0)


class IncludeFact(TypedFact, kind="include"):
    __slots__ = ()

    def __new__(cls, name: str, command: str, folder: str = "") -> Self:
        return _new(cls, (cls.KIND, name, (command, folder)))

    @property
    def command(self) -> str:
        return self._detail(0)

    @property
    def folder(self) -> str:
        return self._detail(1)


class UnclosedFact(TypedFact, kind="unclosed"):
    __slots__ = ()


class NestingLimitFact(TypedFact, kind="nesting-limit"):
    __slots__ = ()


class SyntaxFaultFact(TypedFact, kind="syntax-fault"):
    """What the parser refuses in a passage that is read by itself. Its name is the parser's message."""

    __slots__ = ()
