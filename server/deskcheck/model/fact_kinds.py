"""A class for each kind of fact. `docs/facts.md` tells which formats yield which, and at what range."""

from typing import Literal, Self, cast

from deskcheck.model.typed_facts import TypedFact

LabelForm = Literal["", "conditional", "guessed", "anchor", "target", "option", "label"]
LinkForm = Literal["inline", "reference", "bare", "html", "wiki"]
VerbatimForm = Literal["", "fenced", "indented", "markup", "math", "front-matter"]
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


class ArgumentFact(TypedFact, kind="argument"):
    """A name given to a command that cannot be seen through, which may make a label or a file of it."""

    __slots__ = ()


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


class UnclosedFact(TypedFact, kind="unclosed"):
    __slots__ = ()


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


class NestingLimitFact(TypedFact, kind="nesting-limit"):
    __slots__ = ()


class SyntaxFaultFact(TypedFact, kind="syntax-fault"):
    """What the parser refuses in a passage that is read by itself. Its name is the parser's message."""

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
