"""What a rule may offer besides findings. A command or a hover asks the registry for it, and imports no rule."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from deskcheck.model.blocks import Block
from deskcheck.model.manuscript import Manuscript, Seen
from deskcheck.model.passages import Mark
from deskcheck.model.settings import Settings

if TYPE_CHECKING:
    from deskcheck.model.bands import Band
    from deskcheck.model.deep import Models
    from deskcheck.model.glossary import Sense, Term
    from deskcheck.model.venues import Anchor


ConvergenceClass = Literal["AMPLIFYING", "UNKNOWN", "BENIGN_CYCLIC", "CERTIFIED"]


class OffersBand(NamedTuple):
    """For `deskcheck anchors`: a rule that holds a paper to the band of accepted ones."""

    # The field of an anchor that holds this rule's count.
    field: str
    # Of a manuscript and its name.
    measure: "Callable[[Manuscript, str], Anchor]"
    band: "Callable[[Iterable[Anchor]], Band | None]"


class CycleStep(NamedTuple):
    fact: str
    at: Seen[Any]
    reason: str


class Convergence(NamedTuple):
    verdict: ConvergenceClass
    passes: int | None
    cycles: Sequence[Sequence[CycleStep]]
    # Each place with its reason.
    opaque: Sequence[tuple[Seen[Any], str]]
    may_oscillate: Sequence[tuple[Seen[Any], str]]


class OffersConvergence(NamedTuple):
    """For `deskcheck convergence`."""

    analyse: Callable[[Manuscript], Convergence]


class TermInUse(NamedTuple):
    term: "Term"
    in_force: "Sequence[Sense]"


class OffersSenses(NamedTuple):
    """For the hover: the glossary's terms in a block, given the blocks before it that bear on their senses."""

    terms_in: Callable[[Block, Iterable[Block], Settings], Iterable[Mark[TermInUse]]]


class Relation(NamedTuple):
    """How the statement at a position stands to a claim."""

    position: int
    name: Literal["contradicts", "restates", "entails"]
    # From 0 to 1.
    certainty: float


class OffersRelations(NamedTuple):
    """For `deskcheck relations`. In an editor, `relate` runs in another process."""

    # The ranges of a block that are statements.
    statements: Callable[[Block], Iterable[tuple[int, int]]]
    # A range of a block, as the models read it.
    spelt_out: Callable[[Block, int, int], str]
    # Of a claim and the statements.
    relate: "Callable[[Models, str, Sequence[str]], list[Relation]]"


Offer = OffersBand | OffersConvergence | OffersRelations | OffersSenses
