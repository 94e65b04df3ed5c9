"""The names that `init` and the editor offer as `identity`."""

from pathlib import Path

from deskcheck.engine import Engine
from deskcheck.project.authors import front_matter, latex
from deskcheck.project.authors.credits import distinct, worth_declaring
from deskcheck.project.authors.repository import names_in_git

_NOT_THE_PAPER = (".sty", ".cls", ".bib", ".bbl")


def identity_of(engine: Engine, root: Path) -> list[str]:
    """From the author block, and then from git."""
    gathering = engine.gathering_of(root)
    if gathering is None:
        return distinct(names_in_git(root.parent, []))
    files = [path for path in gathering.assembly.documents if path.suffix not in _NOT_THE_PAPER]
    reader = latex if gathering.assembly.format == "latex" else front_matter
    credits = [credit for path in files for credit in reader.credits_in(engine.files.markup(path))]
    return distinct([*worth_declaring(credits), *names_in_git(root.parent, files)])
