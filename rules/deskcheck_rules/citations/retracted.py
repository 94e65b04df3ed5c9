from collections.abc import Iterator

from deskcheck.model import (
    CROSSREF,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    OnManuscript,
    Rule,
    Source,
    Verdict,
    Work,
    say,
)
from deskcheck_rules.citations.cited import TRIGGER, Cited, Unchecked, looked_up, why_unknown
from deskcheck_rules.citations.likeness import cited_versions, identified, namesakes, shares_author
from deskcheck_rules.citations.sample import TIDES, entry

_ADMITTED = LazyPattern(r"(?i)\bretract(?:ed|ion)\b|\bwithdrawn\b|撤回")
_IN_JAPANESE = {
    "retracted": "撤回されて",
    "partly retracted": "一部が撤回されて",
    "withdrawn": "取り下げられて",
}
_NO_RECORD = say("no record of it was found", "書誌情報が見つかりません")


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    unchecked = Unchecked()
    for cited in looked_up(manuscript):
        notes = (cited.fields[name].value.written for name in ("note", "addendum") if name in cited.fields)
        if _ADMITTED.search(" ".join(notes)):
            continue
        own = [work for work in identified(cited) if work.service == CROSSREF]
        works = own or [work for work in cited_versions(cited) if shares_author(cited.entry, work)]
        if retracted := next((work for work in works if work.retraction), None):
            yield _verdict(
                cited, retracted, field=cited.entry.doi.field if own and cited.entry.doi else "title"
            )
        elif all(work.service != CROSSREF for work in works) and _may_have_record(cited):
            unchecked.add(cited, why_unknown(cited, _NO_RECORD))
    unchecked.raise_if_any()


def _may_have_record(cited: Cited) -> bool:
    """At Crossref. A work that is known to be elsewhere has no mark of retraction that could be missed."""
    if identified(cited) and (cited.entry.is_preprint or cited.records.by_doi.work in identified(cited)):
        return False
    has_failed = any(each.service == CROSSREF for each in cited.records.failures)
    return has_failed or not (namesakes(cited) or identified(cited))


def _verdict(cited: Cited, work: Work, field: str) -> Verdict:
    key, notice = cited.entry.key, work.notice
    message = say(
        f"“{key}” has been {work.retraction}, says Crossref.{f' The notice has the DOI {notice}.' * bool(notice)}",
        f"Crossref によると、「{key}」は{_IN_JAPANESE[work.retraction]}います。"
        + f"告知の DOI は {notice} です。" * bool(notice),
    )
    said, note = work.retraction.capitalize(), cited.fields.get("note")
    if note:
        change = note, f"{note.value.written.rstrip('. ')}. {said}"
    else:
        change = cited.at_key, f"{key},\n  note = {{{said}}}"
    title = say("Say so in the entry's note", "note にその旨を書く")
    rewrite = None if "note" in cited.entry.unread else (title, (change,))
    return Verdict(cited.fields[field], message, rewrite=rewrite, is_rewrite_safe=False)


_RETRACTED = (TIDES._replace(retraction="retracted"),)
RULE = Rule(
    id="bib/retracted",
    summary=say("A cited work has been retracted.", "引用している文献が撤回されています。"),
    why=say(
        "Its journal no longer stands behind it, so a claim that rests on it has no support.",
        "掲載誌がもう内容を保証していないため、それに基づく主張には裏付けがありません。",
    ),
    how_to_fix=say(
        "Read the notice, and cite something else. If you mean to cite it, say in its `note` that it is retracted.",
        "告知を読み、別の文献を引用してください。承知のうえで引用するなら、`note` に撤回された旨を書いてください。",
    ),
    leaves_alone=(
        "An entry whose `note` or `addendum` says that it is retracted. Corrections, expressions of concern, and "
        "the notice itself. Only Crossref's records tell of retractions, so a paper that was withdrawn from arXiv "
        "is not found."
    ),
    sources=(
        Source(
            "Crossref, Retraction Watch metadata",
            "Crossref's records carry the retractions that publishers and Retraction Watch have reported.",
            "https://crossref.gitlab.io/tutorials/get-rw-metadata/",
        ),
    ),
    severity="warning",
    on_by_default=False,
    is_online=True,
    formats=("latex", "typst", "bibtex"),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=TRIGGER,
    examples=(
        Example(
            entry("doi = {⟦10.0000/tides⟧}"),
            suggested=entry("note = {Retracted}", "doi = {10.0000/tides}"),
            format="bibtex",
            works=_RETRACTED,
        ),
        Example(
            entry("doi = {10.0000/tides}", "note = {Retracted in 2022}"), format="bibtex", works=_RETRACTED
        ),
    ),
)
