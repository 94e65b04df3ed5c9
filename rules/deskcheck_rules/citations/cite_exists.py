import re
from collections.abc import Iterator

from deskcheck.model import (
    Context,
    Example,
    Manuscript,
    Message,
    OnManuscript,
    Rule,
    Verdict,
    Work,
    ja,
    say,
)
from deskcheck_rules.citations.cited import TRIGGER, Cited, Unchecked, looked_up, why_unknown
from deskcheck_rules.citations.identifiers import Identifier
from deskcheck_rules.citations.likeness import cited_versions, likeness, namesakes
from deskcheck_rules.citations.markup import as_title
from deskcheck_rules.citations.names import as_name
from deskcheck_rules.citations.sample import TIDES, entry
from deskcheck_rules.sources import PAPERLINT

_NOT_FOUND = say("not found by its title", "題名では見つかりません")
_NO_RECORD = say("its identifier has no record to compare", "識別子に照合できる書誌情報がありません")
_NO_DOI = say("no DOI can be read in its doi field", "doi フィールドから DOI を読み取れません")
_UNSURE = say("its identifier's record has a different title", "識別子の書誌情報とは題名が異なります")
# Nothing in it means anything to BibTeX or TeX, but for the underscore, which styles expect in a DOI.
_WRITABLE_DOI = re.compile(r"[\w./:;()+-]+")


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    unchecked = Unchecked()
    for cited in looked_up(manuscript):
        doi, arxiv, records = cited.entry.doi, cited.entry.arxiv, cited.records
        for identifier, (work, exists) in ((doi, records.by_doi), (arxiv, records.by_arxiv)):
            if identifier is None:
                continue
            alike = likeness(cited.entry, work) if work else None
            if exists is False or (alike == "other" and not identifier.is_aside):
                yield _verdict(cited, identifier, work)
            elif alike in ("unsure", "other"):
                unchecked.add(cited, _UNSURE)
            elif not work and all(each.doi.lower() != identifier.value.lower() for each in namesakes(cited)):
                unchecked.add(cited, why_unknown(cited, _NO_RECORD))
        if "doi" in cited.fields and not doi:
            unchecked.add(cited, _NO_DOI)
        elif not (doi or arxiv or namesakes(cited)):
            unchecked.add(cited, why_unknown(cited, _NOT_FOUND))
    unchecked.raise_if_any()


def _verdict(cited: Cited, identifier: Identifier, work: Work | None) -> Verdict:
    key, value = cited.entry.key, identifier.value
    is_doi = identifier is cited.entry.doi
    named = say(f"The DOI {value}", f"DOI {value}") if is_doi else say(f"arXiv:{value}", f"arXiv:{value}")
    if work:
        message = say(
            f"{named} of “{key}” belongs to another work: {_described(work)}.",
            f"「{key}」の {ja(named)} は、別の文献{ja(_described(work))}のものです。",
        )
    else:
        message = say(
            f"{named} of “{key}” does not exist, says {'doi.org' if is_doi else 'arXiv'}.",
            f"{'doi.org' if is_doi else 'arXiv'} によると、「{key}」の {ja(named)} は存在しません。",
        )
    verdict = Verdict(cited.fields[identifier.field], message, raw=True, is_rewrite_safe=False)
    if is_doi and (right := _right_doi(cited, value)):
        message = say(
            f"{message} The work of this title has the DOI {right}.",
            f"{ja(message)}この題名の文献の DOI は {right} です。",
        )
        written = {"doi": (right,), "url": (f"https://doi.org/{right}",)}
        is_writable = _WRITABLE_DOI.fullmatch(right)
        return verdict._replace(
            message=message, suggestions=written.get(identifier.field, ()) if is_writable else ()
        )
    if work:
        texts = {
            "title": as_title(work.title),
            "author": " and ".join(map(as_name, work.authors)),
            "year": str(work.year or ""),
        }
        written_out = cited.fields.keys() - cited.entry.unread
        changes = tuple(
            (cited.fields[name], new) for name, new in texts.items() if new and name in written_out
        )
        title = say("Take the title, authors and year of that work", "その文献の題名、著者、年に置き換える")
        return verdict._replace(rewrite=(title, changes))
    return verdict


def _right_doi(cited: Cited, wrong: str) -> str:
    dois = {each.doi.lower(): each.doi for each in cited_versions(cited) if each.doi}
    return "".join(dois.values()) if len(dois) == 1 and wrong.lower() not in dois else ""


def _described(work: Work) -> Message:
    first = [each.family + " et al." * (len(work.authors) > 1) for each in work.authors[:1]]
    about = ", ".join(filter(None, (*first, str(work.year or ""))))
    if not about:
        return say(f"“{work.title}”", f"「{work.title}」")
    return say(f"“{work.title}” ({about})", f"「{work.title}」（{about}）")


RULE = Rule(
    id="paper/cite-exists",
    summary=say(
        "A cited entry's DOI or arXiv id does not exist, or belongs to another work.",
        "引用している文献の DOI や arXiv ID が、存在しないか、別の文献のものです。",
    ),
    why=say(
        "A reviewer who follows it takes the reference for an invented one.",
        "たどった査読者には、架空の文献に見えます。",
    ),
    how_to_fix=say(
        "Find the work itself, and copy its identifier from there. If there is no such work, remove the citation.",
        "文献そのものを探し、そこから識別子を写してください。実在しない文献なら、引用を削除してください。",
    ),
    leaves_alone=(
        "A work that is merely not found, and one about which a service did not answer: these are listed under "
        "skipped as unchecked. Titles that differ in case, accents, markup, a subtitle or a slip. A preprint that "
        "its authors have renamed, a translated title, and a chapter that is cited with its book's DOI."
    ),
    sources=(PAPERLINT,),
    severity="error",
    on_by_default=False,
    is_online=True,
    formats=("latex", "typst", "bibtex"),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=TRIGGER,
    examples=(
        Example(
            entry("title = {Spring Tides in Shallow Bays}", "doi = {⟦10.0000/tide⟧}"),
            suggested=entry("title = {Spring Tides in Shallow Bays}", "doi = {10.0000/tides}"),
            format="bibtex",
            works=(TIDES,),
        ),
        Example(
            entry("title = {Counting Owls by Ear}", "author = {Kim Sample}", "doi = {⟦10.0000/tides⟧}"),
            format="bibtex",
            works=(TIDES,),
        ),
        Example(
            entry("title = {Spring Tides in Shallow Bays: A Survey}", "doi = {10.0000/TIDES}"),
            format="bibtex",
            works=(TIDES,),
        ),
    ),
)
