"""What a project says of one term: its senses, and the rules that bear on it."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from deskcheck.api.briefs import basis_at
from deskcheck.api.meanings import blocks_that_bear
from deskcheck.api.views import View
from deskcheck.catalogue.house_detectors import hits
from deskcheck.engine import Engine
from deskcheck.language.accents import composed
from deskcheck.language.mistyping import nearest_name
from deskcheck.language.words import fold
from deskcheck.model import Block, CannotCheck, HouseRule, OffersSenses, Sense, Settings, Term, plain_block
from deskcheck.model.errors import DeskcheckError
from deskcheck.model.house import Detector

_SENSE_KEYS = (
    "id", "definition", "usage", "attestations", "forbidden", "obsolete", "replacement", "scope", "available",
)  # fmt: skip


def term_in(engine: Engine, word: str, path: Path, name: str, line: int | None) -> dict[str, Any]:
    """`line` counts from 1. With it, each sense says whether it is in force there."""
    if not (word := composed(" ".join(word.split()))):
        raise DeskcheckError("the term is empty")
    is_folder = engine.files.is_folder(path)
    if line is not None and is_folder:
        raise DeskcheckError(f"a line needs the path of a document, and {name} is a folder")
    path, _, settings = basis_at(engine, path, name)
    asked = plain_block(word)
    place = None if line is None else _place(engine, path, name, line)

    def entry(term: Term) -> dict[str, Any]:
        in_force = None if place is None else _in_force(engine, term, *place, settings)
        return {
            "name": term.name,
            "forms": term.forms,
            "is_forbidden_synonym": not _is_among(asked, (term.name, *term.forms)),
            "senses": [_sense(sense, in_force) for sense in term.senses],
        }

    terms = [term for term in settings.glossary if _is_among(asked, _words_of(term))]
    rules = [rule for rule in engine.rules if rule.id in settings.rules and rule.id.startswith("term/")]
    found: dict[str, Any] = {
        "terms": list(map(entry, terms)),
        "prefer": [
            {"avoid": avoid, "use": use, "scope": settings.prefer_scopes.get(avoid, ())}
            for avoid, use in settings.prefer.items()
            if avoid != use and _is_among(asked, (avoid, use))
        ],
        "house_rules": [
            {key: getattr(rule, key) for key in ("id", "statement", "authority", "tier", "replacement")}
            for rule in settings.house_rules
            if _bears_on(rule, asked)
        ],
        "rules": [{"id": rule.id, "summary": rule.summary} for rule in rules if terms],
    }
    if not terms:
        names = [term.name for term in settings.glossary]
        meant = nearest_name(word, names, likeness=0.6)
        note = f'The glossary has no term "{word}".' + f' Did you mean "{meant}"?' * bool(meant)
        found |= {"note": note, "glossary": names}
    return found


def _words_of(term: Term) -> list[str]:
    return [term.name, *term.forms, *(word for sense in term.senses for word in sense.forbidden)]


def _is_among(asked: Block, words: Iterable[str]) -> bool:
    """In any case, and in any inflection."""
    detector = Detector(words=tuple((fold(word), None) for word in words if word.strip()))
    return any(hit[:2] == (0, len(asked.text)) for hit in hits(detector, asked)) or any(
        word == fold(asked.text) for word, _ in detector.words
    )


def _bears_on(rule: HouseRule, asked: Block) -> bool:
    """It reports the word, or puts it in another's place."""
    if rule.detector is None:
        return fold(asked.text) in fold(rule.statement)
    if _is_among(asked, filter(None, (rule.replacement, *(use for _, use in rule.detector.words)))):
        return True
    try:
        return bool(hits(rule.detector, asked))
    except CannotCheck:
        return False


def _sense(sense: Sense, in_force: Collection[Sense] | None) -> dict[str, Any]:
    fields = {key: getattr(sense, key) for key in _SENSE_KEYS}
    return fields if in_force is None else fields | {"in_force": sense in in_force}


def _place(engine: Engine, path: Path, name: str, line: int) -> tuple[list[Block], Sequence[tuple[int, int]]]:
    """The blocks that bear on a line, which end with its own, and the ranges of that one which are on it."""
    report, gathering = engine.check(path), engine.gathering_of(path)
    if line > len(report.lines):
        raise DeskcheckError(f"{name} has no line {line}")
    start, end = report.lines.starts[line - 1], report.lines.end_of(line - 1)
    start, end, report = report.offset_in_markup(start), report.offset_in_markup(end), report.on_markup
    begun = [
        (index, base, mapped)
        for index, (base, passage) in enumerate(report.passages)
        for mapped in passage.blocks
        if mapped.runs and base + mapped.runs[0].start <= end
    ]
    if not begun:
        return [], []
    index, base, mapped = begun[-1]
    view = View(report, home=gathering.assembly if gathering else None)
    on_line = [
        (run.offset + max(start - base - run.start, 0), run.offset + min(end - base, run.end) - run.start)
        for run in mapped.runs
        if base + run.start < end and start < base + run.end
    ]
    return [*blocks_that_bear(view, index, mapped), mapped.block], on_line


def _in_force(
    engine: Engine, term: Term, blocks: list[Block], on_line: Sequence[tuple[int, int]], settings: Settings
) -> set[Sense]:
    """Where the line uses the term, else where a new sentence after it would."""
    senses: set[Sense] = set()
    for _, offer in engine.rules.offering(OffersSenses):
        marks = offer.terms_in(blocks[-1], blocks[:-1], settings) if blocks else ()
        uses = [
            use for use, at, _ in marks if use.term == term and any(low <= at < high for low, high in on_line)
        ]
        uses = uses or [use for use, _, _ in offer.terms_in(plain_block(term.name), blocks, settings)]
        senses.update(sense for use in uses if use.term == term for sense in use.in_force)
    return senses
