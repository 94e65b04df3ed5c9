from collections.abc import Callable, Iterator

from deskcheck.model import Block, Change, Context, Example, OnRewording, Rewording, Rule, say
from deskcheck_rules.guard.comparing import Item, read, unmatched
from deskcheck_rules.guard.reporting import report
from deskcheck_rules.guard.swaps import swapped
from deskcheck_rules.sources import GRASSHOFF

_KINDS = (
    (say("A citation", "文献の引用"), ("citation",)),
    (say("A reference", "参照"), ("reference",)),
    (say("A link", "リンク"), ("link", "url", "image")),
    (say("Inline code", "コード"), ("code",)),
)


def _finder(kinds: tuple[str, ...]) -> Callable[[Block], Iterator[Item]]:
    def find(block: Block) -> Iterator[Item]:
        for inline in block.inlines_of(*kinds):
            values = inline.value.split(",") if inline.kind in ("citation", "reference") else [inline.value]
            for value in values:
                key = " ".join(value.split())
                yield Item(key, block, inline.start, inline.end, label=key)

    return find


def _check(rewording: Rewording, context: Context) -> Iterator[Change]:
    for what, kinds in _KINDS:
        old, new = read(rewording, _finder(kinds))
        yield from report(rewording, what, *unmatched(old, new), swapped(old, new))


RULE = Rule(
    id="guard/citations",
    summary=say(
        "A rewording lost, added or changed a citation, a reference, a link or inline code.",
        "書き換えで、引用、参照、リンク、コードが増減したか、変わっています。",
    ),
    why=say(
        "A claim that loses its source, or gains one that nobody checked, misleads the reader.",
        "出典を失った主張や、確かめていない出典の付いた主張は、読者を誤らせます。",
    ),
    how_to_fix=say(
        "Restore it. If you meant the change, allow this measure.",
        "元に戻してください。意図した変更なら、この項目を許可してください。",
    ),
    leaves_alone="Another command for the same key, another order of keys, and a link's wording.",
    sources=(GRASSHOFF,),
    severity="error",
    languages=("en", "ja", "other"),
    checks=(OnRewording(_check),),
    examples=(
        Example("⟦Frost cracks the seal.⟧", before=r"Frost cracks the seal~\cite{ito}.", format="latex"),
        Example("Then run ⟦`make all`⟧.", before="Then run `make test`.", format="markdown"),
        Example(r"Seals crack \citep{roy,ito}.", before=r"The seals crack \cite{ito,roy}.", format="latex"),
    ),
)
