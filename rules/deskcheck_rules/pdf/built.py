"""What the rules on the built PDF share."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from deskcheck.model import ClassFact, Context, Manuscript, OnManuscript, Verdict, facts, ja, say

if TYPE_CHECKING:
    from deskcheck.model import Build, PdfFacts, Venue


# Figures, slides and letters lie beside a paper, under its settings.
_NOT_PAPERS = frozenset({"standalone", "beamer", "letter", "scrlttr2", "tikzposter", "a0poster", "minimal"})
_PAPER_NAMES = frozenset({"paper", "manuscript", "article", "submission"})
_CONFIG_NAMES = frozenset({"deskcheck.toml", "paperlint.json"})
_REPOSITORY_FILES = frozenset(
    {"readme", "changelog", "contributing", "license", "authors", "todo", "notes", "agents", "claude"}
)


def is_paper(manuscript: Manuscript) -> bool:
    if not manuscript.format.is_for_papers:
        root = manuscript.root
        stem = root.name.partition(".")[0].lower()
        if stem in _REPOSITORY_FILES:
            return False
        return (
            stem in _PAPER_NAMES
            or manuscript.exists(root.with_suffix(".pdf"))
            or not _is_beside_latex(manuscript)
        )
    return not any(seen.value.name in _NOT_PAPERS for seen in manuscript.read(facts(ClassFact)))


def _is_beside_latex(manuscript: Manuscript) -> bool:
    """Then the LaTeX is the paper, and this is a note on it."""
    folder = manuscript.root.parent
    is_top = not _CONFIG_NAMES.isdisjoint(manuscript.names_in(folder))
    tops = [folder] if is_top else [folder, folder.parent]
    near = (top / name for top in tops for name in manuscript.names_in(top) if "." not in name)
    in_folders = (name for each in near for name in manuscript.names_in(each))
    return bool(manuscript.roots_around()) or any(name.endswith(".tex") for name in in_folders)


def noting_age(verdict: Verdict, build: "Build") -> Verdict:
    """The verdict, saying so if the PDF is older than its sources."""
    if not build.stale:
        return verdict
    message = say(
        f"{verdict.message} The PDF is older than its sources: {build.stale}.",
        f"{ja(verdict.message)}なお、この PDF は原稿より古いものです（{ja(build.stale)}）。",
    )
    return verdict._replace(message=message)


def on_pdf(
    judge: "Callable[[PdfFacts, Venue, Manuscript, Context], Iterable[Verdict]]",
    *,
    only_if: "Callable[[Venue], bool]" = bool,
) -> OnManuscript:
    """A check of the built PDF: silent without a venue, skipped with the reason when there is no PDF."""

    def run(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
        settings = context.settings
        if settings.venue is None or not only_if(settings.venue) or not is_paper(manuscript):
            return
        pdf, build = manuscript.pdf(settings), manuscript.build(settings)
        for verdict in judge(pdf, settings.venue, manuscript, context):
            yield noting_age(verdict, build)

    return OnManuscript(run)
