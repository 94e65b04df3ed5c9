"""The sentences that entail, contradict or restate a claim."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from deskcheck.api.deep import models_for
from deskcheck.api.findings_json import range_as_json
from deskcheck.api.host import Host
from deskcheck.engine import Engine
from deskcheck.engine.targets import find_targets
from deskcheck.formats.lines import Lines
from deskcheck.model import CannotCheck, ja, plain_block, say, sentences
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.files import UnreadableError
from deskcheck.project.paths import shown_path

if TYPE_CHECKING:
    from deskcheck.model import OffersRelations, Relation

# The model reads the claim and a sentence together, and about twice this in all.
_MOST_WORDS = 60


class Located(NamedTuple):
    """A sentence, and its range in a file."""

    path: Path
    lines: Lines
    start: int
    end: int
    # As the models read it.
    printed: str


def relations_in(claim: str, names: Sequence[str], host: Host) -> dict[str, Any]:
    """As `deskcheck relations --format json` gives them."""
    engine, claim = Engine(), vetted(claim)
    targets = find_targets(names, engine)
    if targets.unlisted:
        raise DeskcheckError(
            say(
                f"cannot read {targets.unlisted[0].path}: {targets.unlisted[0].reason}",
                f"{targets.unlisted[0].path} を読めません: {ja(targets.unlisted[0].reason)}",
            )
        )
    found = list(statements_in(engine, targets.files))
    if not found:
        raise DeskcheckError(
            say(
                f"found no English sentence in {', '.join(names)}",
                f"{', '.join(names)} には英語の文がありません",
            )
        )
    try:
        relations = offer_of(engine).relate(models_for(host), claim, [each.printed for each in found])
    except CannotCheck as error:
        raise DeskcheckError(error.reason) from None
    return {"claim": claim, "relations": [_as_json(found[each.position], each) for each in relations]}


def offer_of(engine: Engine) -> "OffersRelations":
    from deskcheck.model import OffersRelations

    ((_, offer),) = engine.rules.offering(OffersRelations)
    return offer


def vetted(claim: str) -> str:
    words = claim.encode(errors="replace").decode().split()
    if not any(map(str.isalpha, claim)):
        raise DeskcheckError(say("The claim has no words.", "主張に語がありません。"))
    if len(words) > _MOST_WORDS:
        raise DeskcheckError(
            say(
                f"The claim has {len(words)} words, and the most is {_MOST_WORDS}.",
                f"主張が{len(words)}語あります。上限は{_MOST_WORDS}語です。",
            )
        )
    if any(each.language != "en" for each in sentences(plain_block(claim))):
        raise DeskcheckError(
            say(
                "The claim must be in English, which is all that the model reads.",
                "主張は英語で書いてください。モデルが読めるのは英語だけです。",
            )
        )
    return " ".join(words)


def statements_in(engine: Engine, paths: Iterable[Path]) -> Iterator[Located]:
    offer = offer_of(engine)
    for path in paths:
        format = engine.files.format(path)
        if format and not format.has_prose:
            continue
        try:
            engine.files.markup(path)
        except UnreadableError as error:
            raise DeskcheckError(
                say(
                    f"cannot read {shown_path(path)}: {error}",
                    f"{shown_path(path)} を読めません: {ja(error)}",
                )
            ) from None
        if (gathering := engine.gathering_of(path)) is None:
            continue
        document, notebook = gathering.assembly.documents[path], engine.files.notebook(path)
        for base, passage in document.passages:
            for mapped in passage.blocks:
                for span in offer.statements(mapped.block):
                    start, end = mapped.source_span(*span)
                    printed = offer.spelt_out(mapped.block, *span)
                    if notebook:
                        yield Located(
                            path, notebook.lines, *notebook.span_in_file(base + start, base + end), printed
                        )
                    else:
                        yield Located(path, document.lines, base + start, base + end, printed)


def _as_json(at: Located, relation: "Relation") -> dict[str, Any]:
    return {
        **range_as_json(shown_path(at.path), at.lines, at.start, at.end),
        "text": at.lines.text[at.start : at.end],
        "relation": relation.name,
        "certainty": round(relation.certainty, 3),
    }
