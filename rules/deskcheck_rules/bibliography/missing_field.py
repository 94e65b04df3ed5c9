from collections.abc import Iterator, Mapping

from deskcheck.model import (
    Context,
    Example,
    LazyPattern,
    Manuscript,
    OnManuscript,
    Rule,
    Seen,
    Trigger,
    Verdict,
    say,
)
from deskcheck_rules.bibliography.entries import Entry, cited_entries, with_aliases
from deskcheck_rules.bibliography.title_case import prints_no_titles
from deskcheck_rules.common.bibliography_style import bibliography_style
from deskcheck_rules.sources import BIBTEX_BEHAVIOUR

# Of the fields joined by "/", one is enough.
_REQUIRED = {
    "article": "author title journal/eprint year",
    "book": "author/editor title publisher year",
    "inbook": "author/editor title publisher year",
    "incollection": "author title booktitle year",
    "inproceedings": "author title booktitle year",
    "conference": "author title booktitle year",
    "proceedings": "title year",
    "collection": "editor title year",
    "phdthesis": "author title school year",
    "mastersthesis": "author title school year",
    "thesis": "author title school year",
    "techreport": "author title institution year",
    "report": "author title institution year",
    "unpublished": "author title",
    "manual": "title",
    "booklet": "title",
    "online": "title url/doi/eprint/howpublished/note",
}
_BIBLATEX_NAMES = {
    "year": "date",
    "journal": "journaltitle",
    "school": "institution",
    "institution": "school",
}
_LOCATORS = (
    "doi",
    "url",
    "eprint",
    "howpublished",
    "note",
    "publisher",
    "series",
    "reportnumber",
    "collaboration",
)
# A meeting's name that gives it: "TIDE '09".
_YEAR_IN_NAME = LazyPattern(r"['’]\d\d\b|\b(?:19|20)\d\d\b")
_NOT_YET_OUT = LazyPattern(r"(?i)in press|forthcoming|accepted|to appear")
_NOT_YET_PLACED = LazyPattern(r"(?i)in prep|submitted|under review")


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    entries = cited_entries(manuscript)
    if not entries:
        return
    system, style = bibliography_style(manuscript)
    # Where no style is named, a class that we cannot see has chosen the system.
    if system == "bibtex" and not style and not context.in_full:
        system = ""
    known = with_aliases(entries)
    parents = {
        known[key].value.key.lower()
        for seen in entries.values()
        for key in seen.value.parents
        if key in known
    }
    needs_no_title = not context.in_full and prints_no_titles(manuscript)
    for key, seen in entries.items():
        entry = seen.value
        if key in parents or (given := _given(entry, known)) is None:
            continue
        if system != "bibtex":
            given |= {name for name, other in _BIBLATEX_NAMES.items() if other in given}
        if system == "biblatex":
            given |= {"publisher", "year"} if "pubstate" in given else {"publisher"}
        if "collaboration" in given:
            given.add("author")
        if not context.in_full:
            given |= _dispensable(entry, given) | ({"title"} if needs_no_title else set())
        required = (names.split("/") for names in _REQUIRED.get(entry.type, "").split())
        if missing := [names[0] for names in required if given.isdisjoint(names)]:
            english = f"This @{entry.type} has no {' or '.join(f'“{name}”' for name in missing)}."
            japanese = f"この @{entry.type} には{''.join(f'「{name}」' for name in missing)}がありません。"
            if unread := [_BIBLATEX_NAMES[name] for name in missing if _BIBLATEX_NAMES.get(name) in given]:
                english += f" BibTeX's standard styles do not read “{unread[0]}” in its place."
                japanese += f"BibTeX の標準スタイルは「{unread[0]}」を代わりに使いません。"
            if lost := [parent for parent in entry.parents if parent not in known]:
                english += f" “{lost[0]}”, from which it takes fields, was not found."
                japanese += f"参照先の「{lost[0]}」が見つかりません。"
            yield Verdict(seen, say(english, japanese))


def _dispensable(entry: Entry, given: set[str]) -> set[str]:
    """The fields without which a reader still finds this work."""
    fields = {"publisher", "institution"}
    if not given.isdisjoint(_LOCATORS):
        fields |= {"journal", "booktitle", "school"}
    if "url" in given and given.isdisjoint(("volume", "pages", "booktitle", "publisher")):
        # A page on the web often has neither.
        fields |= {"author", "year"}
    if not given.isdisjoint(("editor", "organization", "institution", "key")):
        fields.add("author")
    state = " ".join(entry.fields.get(name, "") for name in ("note", "journal", "pubstate", "year"))
    if _NOT_YET_PLACED.search(state):
        fields |= {"year", "journal", "booktitle"}
    elif _NOT_YET_OUT.search(state) or _YEAR_IN_NAME.search(entry.fields.get("booktitle", "")):
        fields.add("year")
    return fields


def _given(entry: Entry, entries: Mapping[str, Seen[Entry]]) -> set[str] | None:
    """Its own fields and those that it inherits; None if some could not be read."""
    family, given = [entry], set(entry.fields)
    for member in family:
        if member.is_broken:
            return None
        for parent in (entries[key].value for key in member.parents if key in entries):
            if parent not in family:
                family.append(parent)
                inherited = "journal" if parent.type == "periodical" else "booktitle"
                given |= {inherited if name == "title" else name for name in parent.fields}
                if entry.type in ("book", "inbook", parent.type) or parent.is_data:
                    given |= parent.fields.keys()
    return given


RULE = Rule(
    id="bib/missing-field",
    summary=say(
        "A cited entry lacks a field that its type needs.",
        "引用している項目に、必須のフィールドがありません。",
    ),
    why=say(
        "The reference is printed with a gap, and a reader may not find the work.",
        "文献情報が欠けたまま出力され、読者が文献を探せないことがあります。",
    ),
    how_to_fix=say(
        "Add the field, or choose a type that fits, such as `@misc` for a preprint.",
        "フィールドを追加するか、プレプリントなら `@misc` のように、適切な種類に変えてください。",
    ),
    leaves_alone=(
        "Entries that are not cited, `@misc` and unknown types, fields inherited through `crossref` or `xdata`, "
        "and an article with an `eprint` for its journal. biblatex's `date` and `journaltitle` count unless the "
        "manuscript uses a BibTeX style. Unless the project names this rule: a publisher, the venue of a work with a "
        "DOI or an address or in preparation, the year of one that is in press, the author and year of a web page, "
        "and a title that the style does not print."
    ),
    sources=(BIBTEX_BEHAVIOUR,),
    severity="warning",
    habit="message",
    formats=("latex", "typst", "bibtex"),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(kinds=("bib-entry",)),
    examples=(
        Example("@article{⟦lee⟧, author = {Lee, Bo}, title = {Tides}, year = 2020}", format="bibtex"),
        Example(
            "@article{lee, author = {Lee, Bo}, title = {Tides},\n  journaltitle = {Coasts}, date = {2020-05}}",
            format="bibtex",
        ),
        Example(
            "@inproceedings{lee, author = {Lee, Bo}, title = {Tides}, crossref = {sea}}\n"
            "@proceedings{sea, title = {Sea Days}, year = 2020}",
            format="bibtex",
        ),
        Example(
            "@article{lee, crossref = {lee20}}\n"
            "@article{lee20, author = {Lee, Bo}, title = {Tides}, journal = {Coasts}, year = 2020}",
            format="bibtex",
        ),
    ),
)
