from collections.abc import Iterator, Sequence

from deskcheck.model import (
    DBLP,
    Context,
    Example,
    Manuscript,
    Message,
    OnManuscript,
    Person,
    Rule,
    Verdict,
    Work,
    ja,
    say,
)
from deskcheck_rules.citations.author_differences import Differences, differences
from deskcheck_rules.citations.cited import TRIGGER, Cited, Unchecked, looked_up, why_unknown
from deskcheck_rules.citations.likeness import cited_versions, identified, namesakes
from deskcheck_rules.citations.names import Authors
from deskcheck_rules.citations.sample import TIDES, entry
from deskcheck_rules.sources import PAPERLINT

_NAMES_SHOWN = 4
_UNREADABLE = say("its authors cannot be read", "著者名を読み取れません")
_NO_RECORD = say(
    "no record of the cited version lists its authors", "引用した版の著者を載せた書誌情報がありません"
)
_IN_DOUBT = say("its authors differ in a way that may be right", "著者名が異なりますが、誤りとは限りません")


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    unchecked = Unchecked()
    for cited in looked_up(manuscript):
        authors = cited.entry.authors
        if authors is None:
            unchecked.add(cited, _UNREADABLE)
        elif authors.people:
            compared = [(differences(authors, work), work) for work in _authorities(cited)]
            # Records have slips too, so one that agrees is enough.
            agreeing = [found for found, _ in compared if not found.size]
            if compared and not agreeing:
                yield _verdict(
                    cited, *min(compared, key=lambda each: (each[0].size, each[1].service != DBLP))
                )
            elif agreeing and all(found.is_in_doubt for found in agreeing):
                unchecked.add(cited, _IN_DOUBT)
            elif not compared and not _agrees_with_some_version(cited, authors):
                unchecked.add(cited, why_unknown(cited, _NO_RECORD))
    unchecked.raise_if_any()


def _authorities(cited: Cited) -> list[Work]:
    """The records of the cited version that list its authors."""
    entry = cited.entry
    version = entry.arxiv.version if entry.arxiv else None
    # A preprint says nothing of the published work's authors, nor its latest version of an earlier one's.
    own = [
        work
        for work in identified(cited)
        if work.kind != "preprint" or entry.is_preprint or (entry.doi and not entry.container)
    ]
    if version and entry.is_preprint:
        return [work for work in own if work.authors and work.version == version]
    return [work for work in (*cited_versions(cited), *own) if work.authors]


def _agrees_with_some_version(cited: Cited, authors: Authors) -> bool:
    works = (*namesakes(cited), *identified(cited))
    found = (differences(authors, work) for work in works if work.authors)
    # The preprint's list is what a published entry is most often left with.
    is_published = bool(cited.entry.container) and not cited.entry.is_preprint
    return not is_published and any(not (each.size or each.is_in_doubt) for each in found)


def _verdict(cited: Cited, found: Differences, work: Work) -> Verdict:
    key, faults = cited.entry.key, list(_faults(found))
    whose = f"{work.service}'s record{f' of {work.year}' * bool(work.year)}"
    message = say(
        f"The authors of “{key}” differ from {whose}: {'; '.join(faults)}.",
        f"「{key}」の著者が {work.service} の書誌情報と異なります。{'。'.join(map(ja, faults))}。",
    )
    # A preprint's authors change between versions, and only DBLP has their order checked.
    is_same_version = work.kind != "preprint" and (work in identified(cited) or work.year == cited.entry.year)
    is_plain = found.missing or found.extra or (found.is_reordered and work.service == DBLP)
    is_invented = len(found.extra) == len(cited.entry.authors.people if cited.entry.authors else ())
    field = cited.fields["author"]
    return Verdict(
        field,
        message,
        at_most="error" if (is_same_version and is_plain) or is_invented else "warning",
        rewrite=(
            say(f"Take the authors from {work.service}", f"著者を {work.service} のものに置き換える"),
            ((field, found.mended),),
        ),
        is_rewrite_safe=False,
    )


def _faults(found: Differences) -> Iterator[Message]:
    if found.missing:
        names = _listed(found.missing)
        yield say(f"the entry lacks {names}", f"{ja(names)}が抜けています")
    if found.extra:
        names = _listed(found.extra)
        yield say(f"the record does not have {names}", f"{ja(names)}は載っていません")
    for ours, theirs in found.misnamed[:_NAMES_SHOWN]:
        yield say(f"“{ours.name}” is “{theirs.name}” there", f"「{ours.name}」は「{theirs.name}」です")
    if found.is_reordered:
        yield say("the order differs", "順序が異なります")


def _listed(people: Sequence[Person]) -> Message:
    names, more = [each.name for each in people[:_NAMES_SHOWN]], max(len(people) - _NAMES_SHOWN, 0)
    return say(
        ", ".join(f"“{name}”" for name in names) + f" and {more} more" * bool(more),
        "".join(f"「{name}」" for name in names) + f"ほか{more}名" * bool(more),
    )


_TITLE = "title = {Spring Tides in Shallow Bays}"
RULE = Rule(
    id="paper/author-list",
    summary=say(
        "A cited entry's authors are not those of the cited version.",
        "引用している文献の著者が、その版の著者と異なります。",
    ),
    why=say(
        "Whoever is left out may be your reviewer, and a wrong name makes the reference look invented.",
        "抜けた著者が査読者かもしれません。また、名前が誤っていると架空の文献に見えます。",
    ),
    how_to_fix=say(
        "Compare the list with the work's first page. A published version often has other authors than its "
        "preprint.",
        "文献の最初のページと見比べてください。出版された版とプレプリントとでは、著者が異なることがよくあります。",
    ),
    leaves_alone=(
        "Initials, accents, TeX markup, particles such as *van der*, double family names, organisations, and a "
        "list that ends in `and others`. A list that agrees with any record of the cited version. Names in another "
        "script, a single other given name, and a work with no such record are listed under skipped as unchecked. "
        "A misspelt name, and a difference from a preprint or from a record of another year, are only warnings."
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
            entry(_TITLE, "author = {⟦Ada Example⟧}"),
            suggested=entry(_TITLE, 'author = {Ada Example and M{\\"u}ller, J{\\"o}rg}'),
            format="bibtex",
            works=(TIDES,),
        ),
        Example(entry(_TITLE, "author = {Example, A. and J. Mueller}"), format="bibtex", works=(TIDES,)),
        Example(entry(_TITLE, "author = {Ada Example and others}"), format="bibtex", works=(TIDES,)),
    ),
)
