"""The names in values that no @string has defined by the time that they are read."""

from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import (
    BibEntryFact,
    BibFaultFact,
    BibliographyFact,
    BibStringFact,
    BibStringUseFact,
    CannotCheck,
    Manuscript,
    Mark,
    Passage,
    Seen,
    Verdict,
    facts,
    from_source,
    only_in,
    say,
)
from deskcheck_rules.bibliography.entries import SHOWN_FIELDS
from deskcheck_rules.bibliography.styles import MONTHS, known_styles, printer
from deskcheck_rules.bibliography.toolchain import toolchain
from deskcheck_rules.common.density import summary


class NameUse(NamedTuple):
    name: str
    field: str
    key: str


@only_in("bibtex")
def _gather(passage: Passage) -> Iterator[Mark[NameUse]]:
    for entry in passage.facts_of(BibEntryFact) if not passage.facts_of(BibFaultFact) else ():
        for use, start, end in passage.facts_of(BibStringUseFact):
            if use.field in SHOWN_FIELDS and use.name.lower() not in MONTHS:
                yield Mark(NameUse(use.name, use.field, entry.value.name), start, end)


def undefined_names(manuscript: Manuscript) -> Iterator[Verdict]:
    uses: dict[str, list[Seen[NameUse]]] = {}
    for seen in manuscript.read(from_source(_gather)):
        uses.setdefault(seen.value.name.lower(), []).append(seen)
    if not uses:
        return
    defined = {seen.value.name.lower() for seen in manuscript.read_databases(facts(BibStringFact))}
    tools = toolchain(manuscript)
    macros = printer(manuscript, tools).macros
    known = macros if macros is not None else set(known_styles()["plain"]["macros"].split())
    yield from _too_early(manuscript, {name: uses[name] for name in uses if name in defined - known})
    if not (lost := uses.keys() - defined - known):
        return
    _require_definitions(manuscript)
    lost -= set(_defined_beside(manuscript))
    for places in (places for name, places in uses.items() if name in lost):
        use = places[0].value
        name = use.name
        if tools.program == "typst":
            message = say(
                f"No @string defines “{name}”, so Typst refuses the file. If it is the text itself, put it in braces.",
                f"「{name}」を定義する @string がないため、Typst がエラーになります。波括弧で囲んでください。",
            )
            yield summary(places, message)._replace(at_most=tools.gravest, is_summary=len(places) > 1)
            continue
        # A publisher's style abbreviates its journals.
        may_be_journal = use.field == "journal" and name.islower()
        if macros is None and tools.styles and may_be_journal:
            continue
        message = say(
            f"No @string defines “{name}”, so it prints as nothing. If it is the text itself, put it in braces.",
            f"「{name}」を定義する @string がないため、何も出力されません。文字列そのものなら波括弧で囲んでください。",
        )
        yield summary(places, message)._replace(at_most="warning", is_summary=len(places) > 1)


def _too_early(manuscript: Manuscript, uses: dict[str, list[Seen[NameUse]]]) -> Iterator[Verdict]:
    databases = manuscript.databases
    for name, places in uses.items():
        if early := [seen for seen in places if databases.comes_before_string(seen.value.key, name)]:
            name = early[0].value.name
            message = say(
                f"The @string for “{name}” is read only after this, so it prints as nothing. Move it up.",
                f"「{name}」の @string はこれより後に読まれるため、何も出力されません。定義を前に移してください。",
            )
            yield summary(early, message)._replace(at_most="warning", is_summary=len(early) > 1)


def _require_definitions(manuscript: Manuscript) -> None:
    for named in manuscript.read(facts(BibliographyFact)):
        if named.value.name in manuscript.databases.missing:
            # A star stands for \jobname.
            file = named.value.name.removesuffix(".bib").replace("*", manuscript.root.stem) + ".bib"
            raise CannotCheck(
                say(
                    f"@string names are not checked, as “{file}” was not found",
                    f"「{file}」が見つからないため、@string の名前は確認していません",
                )
            )


@only_in("bibtex")
def _defined_beside(database: Manuscript) -> Iterator[str]:
    """With no manuscript to name them, any database beside it may hold the abbreviations."""
    folder = database.root.parent
    for file in database.names_in(folder):
        if file.endswith(".bib") and (other := database.other(folder / file)):
            yield from (seen.value.name.lower() for seen in other.read_databases(facts(BibStringFact)))
