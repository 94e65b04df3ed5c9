from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import (
    BibEntryFact,
    BibErrorFact,
    BibliographyFact,
    CannotCheck,
    CiteFact,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Passage,
    Rule,
    Trigger,
    Verdict,
    facts,
    from_source,
    only_in,
    say,
)
from deskcheck_rules.bibliography.entries import filled_fields, parents_in
from deskcheck_rules.sources import PAPERLINT

_ADDRESS_FIELDS = ("doi", "url", "eprint", "arxiv", "arxivid")
# Styles print these, so an address in one reaches the reader.
_PRINTED_FIELDS = "note howpublished addendum journal journaltitle booktitle volume number pages publisher"
_ADDRESS = LazyPattern(
    r"(?i)https?://|\bwww\.|\\(?:url|href)\b|\b10\.\d{4,9}/\S"
    r"|(?:arxiv|\babs/)\D{0,20}(?:\d{4}\.\d{4,5}|/\d{7})"
)


class Entry(NamedTuple):
    key: str
    is_reachable: bool
    parents: tuple[str, ...]


@only_in("bibtex")
def gather(passage: Passage) -> Iterator[Mark[Entry]]:
    for entry, start, end in passage.facts_of(BibEntryFact):
        fields = {name: fact.written for name, fact in filled_fields(passage).items()}
        is_reachable = any(map(fields.get, _ADDRESS_FIELDS)) or bool(
            _ADDRESS.search(" ".join(fields.get(name, "") for name in _PRINTED_FIELDS.split()))
        )
        is_unparsed = not fields and bool(passage.facts_of(BibErrorFact))
        yield Mark(Entry(entry.name, is_reachable or is_unparsed, tuple(parents_in(fields))), start, end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    entries = manuscript.read(from_source(gather))
    named = () if entries else manuscript.read(facts(BibliographyFact))
    if named and any(manuscript.read(facts(CiteFact))):
        raise CannotCheck(
            say(
                f"no cited entry was found in “{named[0].value.name}”",
                f"引用した文献が「{named[0].value.name}」に見つかりません",
            )
        )
    reachable = {seen.value.key.lower() for seen in entries if seen.value.is_reachable}
    parents = {parent for seen in entries for parent in seen.value.parents}
    for seen in entries:
        key, is_reachable, own_parents = seen.value
        if not is_reachable and reachable.isdisjoint(own_parents) and key.lower() not in parents:
            yield Verdict(
                seen,
                say(
                    f"“{key}” has no DOI, URL or arXiv id, so a reader has to search for it.",
                    f"「{key}」には DOI も URL も arXiv ID もないため、読者が自分で探すことになります。",
                ),
            )


RULE = Rule(
    id="bib/reachable-entry",
    summary=say(
        "A cited entry has no DOI, URL or arXiv id.",
        "引用している文献に、DOI、URL、arXiv ID のいずれもありません。",
    ),
    why=say(
        "With one, a reader or a reviewer can open the work at once, and see that it exists.",
        "どれかがあれば、読者や査読者はすぐに文献を開き、実在することを確かめられます。",
    ),
    how_to_fix=say(
        "Add a `doi`, a `url` or an `eprint`. For a work that has none, silence the rule above its entry.",
        "`doi`、`url`、`eprint` のいずれかを追加してください。どれもない文献は、"
        "その項目の直前でこのルールを抑制してください。",
    ),
    leaves_alone=(
        "Entries that the manuscript does not cite; `\\nocite{*}` cites all, as does a `.bib` file checked with no "
        "manuscript. An address or id in a printed field such as `note` or `journal` counts, as does one "
        "inherited through `crossref`."
    ),
    sources=(PAPERLINT,),
    severity="warning",
    on_by_default=False,
    on_with_venue=True,
    default_note="Most bibliographies have many such entries.",
    formats=("latex", "typst", "bibtex"),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(kinds=("bib-entry", "bibliography")),
    examples=(
        Example(
            "Tides rise~\\cite{tides}.\n\\bibliography{refs}",
            format="latex",
            files={"refs.bib": "@book{⟦tides⟧, title = {Tides}}\n@book{uncited, title = {Waves}}\n"},
        ),
        Example("@misc{tides, title = {Tides}, note = {arXiv:2401.00001}}", format="bibtex"),
    ),
)
