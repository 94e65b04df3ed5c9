"""What a term or an acronym means where it stands. It reads only what the last check left."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskcheck.api.views import View
from deskcheck.catalogue.registry import builtin_rules
from deskcheck.model import Block, MappedBlock, OffersSenses, Sense, Settings, say


class Meaning(NamedTuple):
    start: int
    end: int
    # Plain text: a title, then paragraphs.
    title: str
    paragraphs: Sequence[str]


def meanings_at(view: View, offset: int) -> list[Meaning]:
    report = view.report
    if report.notebook:
        if not report.notebook.holds_prose_at(offset):
            return []
        inside = meanings_at(view._replace(report=report.on_markup), report.offset_in_markup(offset))
        return [Meaning(*report.span_in_file(start, end), title, text) for start, end, title, text in inside]
    index = bisect_right(report.passages, offset, key=lambda each: each[0]) - 1
    if index < 0 or view.settings is None:
        return []
    base, passage = report.passages[index]
    for mapped in passage.blocks:
        if not any(run.start <= offset - base < run.end for run in mapped.runs):
            continue
        found = list(_terms(view, view.settings, index, mapped, offset))
        return found or list(_acronyms(view, base, mapped, offset))
    return []


def _in_file(base: int, mapped: MappedBlock, start: int, end: int) -> tuple[int, int]:
    start, end = mapped.source_span(start, end)
    return base + start, base + end


def _terms(view: View, settings: Settings, index: int, mapped: MappedBlock, offset: int) -> Iterator[Meaning]:
    if not settings.glossary:
        return
    before = blocks_that_bear(view, index, mapped)
    for _, offer in builtin_rules().offering(OffersSenses):
        for (term, in_force), *span in offer.terms_in(mapped.block, before, settings):
            start, end = _in_file(view.report.passages[index][0], mapped, *span)
            if start <= offset < end:
                others = [sense for sense in term.senses if sense not in in_force]
                yield Meaning(start, end, term.name, list(_entry(in_force, others)))


def blocks_that_bear(view: View, index: int, mapped: MappedBlock) -> list[Block]:
    """Before a block, in all files: the headings, and the text since the last of them."""
    report = view.report
    passage = report.passages[index][1]
    # Equal paragraphs may be one object.
    skip = sum(other is passage for _, other in report.passages[:index])
    blocks: list[Block] = []
    for occurrence in view.manuscript:
        if occurrence.passage is passage and occurrence.document.path == report.path:
            if not skip:
                break
            skip -= 1
        blocks += (each.block for each in occurrence.passage.blocks)
    else:
        blocks = [each.block for _, other in report.passages[:index] for each in other.blocks]
    blocks += (each.block for each in passage.blocks[: passage.blocks.index(mapped)])
    headings = [at for at, block in enumerate(blocks) if block.kind in ("heading", "title")]
    return [blocks[at] for at in headings[:-1]] + blocks[max(headings, default=0) :]


def _entry(in_force: Sequence[Sense], others: Sequence[Sense]) -> Iterator[str]:
    if not in_force:
        yield say("No sense of it applies here.", "ここに当てはまる語義はありません。")
    elif len(in_force) > 1:
        yield say(
            "The text leaves open which of these is meant.", "次のどの語義かは、本文からは決まりません。"
        )
    for sense in in_force:
        yield _defined(sense)
        if sense.obsolete:
            use = f" → {sense.replacement}" if sense.replacement else ""
            yield say(f"Obsolete{use}", f"廃止{use}")
        if sense.usage:
            yield say(f"Use: {sense.usage}", f"用法: {sense.usage}")
        if words := ", ".join(sense.forbidden):
            yield say(f"Not: {words}", f"使わない語: {words}")
        yield from (say(f"Attested: {each}", f"用例: {each}") for each in sense.attestations)
    for sense in others:
        yield say(f"In contrast: {_defined(sense)}", f"別の語義: {_defined(sense)}")


def _defined(sense: Sense) -> str:
    return f"({sense.scope}) {sense.definition}" if sense.scope else sense.definition


def _acronyms(view: View, base: int, mapped: MappedBlock, offset: int) -> Iterator[Meaning]:
    from deskcheck.api.acronyms import acronyms_in, expansion

    for acronym, *span in acronyms_in(mapped.block):
        start, end = _in_file(base, mapped, *span)
        if start <= offset < end and (found := expansion(acronym, view.manuscript)):
            long_form, path = found
            where = [] if path == view.report.path else [say(f"From {path.name}.", f"{path.name} より。")]
            yield Meaning(start, end, f"{acronym}: {long_form}", where)
