"""What the rules call. The rest of this folder is loaded only for a page that Quarto or knitr may render."""

from collections.abc import Iterable

from deskcheck.model import Context, Manuscript, OnManuscript, Verdict, only_in
from deskcheck_rules.common.sites import site_of


def _may_be_rendered(page: Manuscript) -> bool:
    suffix = page.root.suffix.lower()
    if suffix in (".md", ".ipynb"):
        site = site_of(page)
        return site is not None and site.generator in ("quarto", "bookdown")
    return suffix in (".qmd", ".rmd")


def _references(page: Manuscript, context: Context) -> Iterable[Verdict]:
    if not _may_be_rendered(page):
        return ()
    from deskcheck_rules.quarto.references import judge_references

    return judge_references(page)


def _citations(page: Manuscript, context: Context) -> Iterable[Verdict]:
    if not _may_be_rendered(page):
        return ()
    from deskcheck_rules.quarto.citations import judge_citations

    return judge_citations(page)


def _duplicates(page: Manuscript, context: Context) -> Iterable[Verdict]:
    if not _may_be_rendered(page):
        return ()
    from deskcheck_rules.quarto.duplicates import judge_duplicates

    return judge_duplicates(page)


def in_latex(check: OnManuscript) -> OnManuscript:
    """For the check that does the same for TeX, in the same rule."""
    return OnManuscript(only_in("latex")(check.run))


QUARTO_REFERENCES = OnManuscript(_references)
QUARTO_CITATIONS = OnManuscript(_citations)
QUARTO_DUPLICATES = OnManuscript(_duplicates)
