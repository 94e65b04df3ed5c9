"""A site has one way of writing, so its pages never get opposite advice."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from deskcheck.model import Context, Disk, Gatherer, Manuscript, OnManuscript, Seen, Verdict, say
from deskcheck_rules.common.pages import is_a_post
from deskcheck_rules.common.site_text import Count, site_text, voting_pages
from deskcheck_rules.common.sites import Site, site_of

Judge = Callable[[Manuscript, Context], Iterable[Verdict]]
# The uses of each subject in each form.
_Tally = Counter[tuple[Hashable, str]]

# These pages are read as documents, which takes about half a second.
_MOST_CHARACTERS = 250_000
_CLEAR_LEAD, _GREATEST_LEAD = 3, 10


class _Noting:
    """A manuscript that notes which gatherers a judgement reads."""

    def __init__(self, page: Manuscript) -> None:
        self._page = page
        self.gatherers: dict[Gatherer[Any], None] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._page, name)

    def read(self, *gatherers: Gatherer[Any]) -> Sequence[Seen[Any]]:
        self.gatherers.update(dict.fromkeys(gatherers))
        return self._page.read(*gatherers)


def over_site(judge: Judge) -> OnManuscript:
    """Drops the verdicts that would move a page from a form to one that its site has less often.

    It knows them by values with a `subject` and a `form`, at the verdict and at its first related place.
    """

    def judge_within_site(page: Manuscript, context: Context) -> Iterable[Verdict]:
        if not (site := site_of(page)):
            return judge(page, context)
        noting = _Noting(page)
        verdicts = list(judge(cast(Manuscript, noting), context))
        return [each for each in verdicts if not _is_outvoted(each, page, site, tuple(noting.gatherers))]

    return OnManuscript(judge_within_site)


def odd_in_site(
    page: Manuscript, uses: Sequence[Seen[Any]], spellings: Callable[[Any], Mapping[str, str]]
) -> Iterator[tuple[Seen[Any], str, Count]]:
    """The uses of a form that a page keeps to and its site hardly has, each with the site's text and its count.

    `spellings` gives a value's text in each form.
    """
    if not uses or is_a_post(page.root) or not (text := site_text(page)):
        return
    forms = Counter(subject for subject, _ in {(use.value.subject, use.value.form) for use in uses})
    for use in uses:
        if forms[use.value.subject] > 1:
            continue
        texts = spellings(use.value)
        own = text.count(texts[use.value.form]) if use.value.form in texts else None
        if own and (usual := max(texts.values(), key=text.count)) and _swamps(text.count(usual), own):
            yield use, usual, text.count(usual)


def differs_from_site(use: Seen[Any], written: str, usual: str, count: Count) -> Verdict:
    message = say(
        f"This page has “{written}”, but {count.pages} pages of the site have “{usual}”.",
        f"このページは「{written}」ですが、サイトの{count.pages}ページは「{usual}」です。",
    )
    return Verdict(use, message, suggestions=(usual,))


def _swamps(usual: Count, own: Count) -> bool:
    """The more pages have a form, the less each is a slip. What is not saved yet counts as one."""
    pages = max(own.pages, 1)
    lead = min(_CLEAR_LEAD * pages, _GREATEST_LEAD)
    return usual.pages >= lead * pages and usual.uses >= _CLEAR_LEAD * own.uses


def site_prefers(
    page: Manuscript, gatherers: tuple[Gatherer[Any], ...], subject: Hashable, form: str, other: str
) -> int:
    """By how many uses the site has a form more often than another."""
    site = site_of(page)
    tallies = [page.shared(_tally_of_site, site, each) for each in gatherers] if site else []
    return sum(tally[subject, form] - tally[subject, other] for tally in tallies)


def _is_outvoted(
    verdict: Verdict, page: Manuscript, site: Site, gatherers: tuple[Gatherer[Any], ...]
) -> bool:
    if not (verdict.at and verdict.related):
        return False
    own, advised = verdict.at.value, verdict.related[0][0].value
    if not (_has_a_form(own) and _has_a_form(advised)) or own.form == advised.form:
        return False
    if lead := site_prefers(page, gatherers, own.subject, own.form, advised.form):
        return lead > 0
    text, written = site_text(page), getattr(own, "text", "")
    if text and written and verdict.suggestions:
        any_case = written.lower() != verdict.suggestions[0].lower()
        ours, theirs = (text.count(each, any_case=any_case) for each in (written, verdict.suggestions[0]))
        if ours.uses != theirs.uses:
            return ours.uses > theirs.uses
        is_alone = ours.pages <= 1
    else:
        key = own.subject, own.form
        is_alone = all(
            page.shared(_tally_of_site, site, each)[key] == page.shared(_tally_of_page, page.root, each)[key]
            for each in gatherers
        )
    # In a tie between pages any order serves, so long as it is the same for all.
    return not is_alone and str(own.form) < str(advised.form)


def _has_a_form(value: object) -> bool:
    return hasattr(value, "subject") and hasattr(value, "form")


def _tally_of_site(disk: Disk, site: Site, gatherer: Gatherer[Any]) -> _Tally:
    tally = _Tally()
    for page in disk.shared(voting_pages, site, _MOST_CHARACTERS):
        tally.update(disk.shared(_tally_of_page, page, gatherer))
    return tally


def _tally_of_page(disk: Disk, path: Path, gatherer: Gatherer[Any]) -> _Tally:
    page = disk.other(path)
    values = (seen.value for seen in page.read(gatherer)) if page else ()
    return Counter((value.subject, value.form) for value in values if _has_a_form(value))
