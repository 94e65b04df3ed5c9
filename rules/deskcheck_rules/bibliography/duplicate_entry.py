import unicodedata
from collections.abc import Iterator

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
    ja,
    say,
)
from deskcheck_rules.bibliography.entries import Entry, cited_entries, has_several_lists
from deskcheck_rules.sources import LATEX_CUSTOM

_DOI = LazyPattern(r"10\.\d{4,9}/\S+")
_WORD = LazyPattern(r"[^\W_]+[+#]*")
_SAME_DOI = say("the same DOI", "DOI")
_SAME_TITLE = say("the same title and year", "題名と年")


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    entries = cited_entries(manuscript)
    parents = {parent for seen in entries.values() for parent in seen.value.parents}
    first: dict[tuple[str, str], Seen[Entry]] = {}
    is_split = any(has_several_lists(manuscript, each) for each in ("bibliography", "printbibliography"))
    for key, seen in entries.items():
        if key in parents or seen.value.is_broken:
            continue
        earlier = [(mark[0], first.setdefault(mark, seen)) for mark in _identities(seen.value)]
        for shared, other in earlier:
            if other.path != seen.path and is_split:
                continue
            if other is not seen and not _differ(seen.value, other.value, by_doi=shared == _SAME_DOI):
                name, other_name = seen.value.key, other.value.key
                message = say(
                    f"“{name}” has {shared} as “{other_name}”, so the work is listed twice.",
                    f"「{name}」は「{other_name}」と{ja(shared)}が同じで、同じ文献が二度載ります。",
                )
                yield Verdict(
                    seen, message, related=((other, say("The other entry.", "もう一方の項目です。")),)
                )
                break


def _identities(entry: Entry) -> Iterator[tuple[str, str]]:
    if doi := _doi(entry):
        yield _SAME_DOI, doi
    title, year = (
        "".join(_words(entry, "title")),
        entry.fields.get("year") or entry.fields.get("date", "")[:4],
    )
    if title and year:
        yield _SAME_TITLE, f"{title} {year}"


def _doi(entry: Entry) -> str:
    doi = _DOI.search(entry.fields.get("doi", ""))
    return doi[0].lower() if doi else ""


def _words(entry: Entry, field: str) -> list[str]:
    text = entry.fields.get(field, "")
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def _differ(one: Entry, other: Entry, *, by_doi: bool) -> bool:
    """Chapters share their book's DOI; volumes, editions and editorials share a title."""

    def clash(field: str) -> bool:
        ours, theirs = _words(one, field), _words(other, field)
        return bool(ours and theirs and ours != theirs)

    if by_doi:
        return clash("chapter") or (clash("title") and clash("pages"))
    ours, theirs = (set(_words(entry, "author")) - {"and", "others"} for entry in (one, other))
    return (
        bool(ours and theirs and ours.isdisjoint(theirs))
        or one.type.endswith("thesis") != other.type.endswith("thesis")
        or bool(_doi(one) and _doi(other) and _doi(one) != _doi(other))
        or any(map(clash, ("volume", "number", "edition", "chapter", "part", "subtitle", "version")))
    )


RULE = Rule(
    id="bib/duplicate-entry",
    summary=say("One work is cited under two keys.", "同じ文献を二つのキーで引用しています。"),
    why=say(
        "It appears twice among the references, and reads as two sources.",
        "参考文献に二度載り、別々の文献のように見えます。",
    ),
    how_to_fix=say("Cite one of the keys throughout.", "引用するキーをどちらかに統一してください。"),
    leaves_alone=(
        "A copy that is not cited, chapters that share their book's DOI, and works of one title and year whose "
        "authors, DOIs, volumes or editions differ. A thesis beside a paper. "
        "Copies in different databases, where chapters have lists of "
        "their own."
    ),
    sources=(LATEX_CUSTOM,),
    severity="warning",
    habit="rule",
    formats=("latex", "typst", "bibtex"),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(kinds=("bib-entry",)),
    examples=(
        Example(
            "@book{lee, title = {Spring Tides}, year = 2020}\n@book{⟦lee20⟧, title = {Spring {t}ides.}, year = 2020}",
            format="bibtex",
        ),
        Example(
            "@book{one, title = {Tides}, volume = 1, year = 2020}\n"
            "@book{two, title = {Tides}, volume = 2, year = 2020}",
            format="bibtex",
        ),
    ),
)
