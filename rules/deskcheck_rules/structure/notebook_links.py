"""What is different about the links of a Jupyter notebook."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from deskcheck.model import (
    Context,
    LazyPattern,
    LostAttachmentFact,
    Manuscript,
    Verdict,
    facts,
    nearest_with_same_digits,
    say,
)
from deskcheck_rules.common.notebooks import CODE, is_notebook

# Jupyter's server has these addresses, and a path from the top depends on where it was started.
_SERVED = LazyPattern(r"(?:\.\./)*(?:files|edit|tree|notebooks|view|lab)/")
_SAVES = LazyPattern(r"\b(?:savefig|write_image|write_html|imwrite|imsave|ggsave)\(")
_IN_ADDRESS = str.maketrans({"(": "%28", ")": "%29", '"': "%22", "<": "%3C", ">": "%3E", "%": "%25"})


def lost_attachments(page: Manuscript, context: Context) -> Iterator[Verdict]:
    for seen in page.read(facts(LostAttachmentFact)) if is_notebook(page.root) else ():
        fact = seen.value
        message = say(
            f"This cell has no attachment “{fact.name}”.",
            f"このセルに添付ファイル「{fact.name}」がありません。",
        )
        yield Verdict(seen, message)


def nearest_in_notebook(anchor: str, ids: Sequence[str], headings: Sequence[str]) -> str | None:
    """Jupyter keeps a heading's capitals and signs, and puts a hyphen for each space."""
    anchors = {name.lower(): name for name in (*ids, *(text.replace(" ", "-") for text in headings))}
    nearest = nearest_with_same_digits(anchor.lower(), list(anchors))
    return nearest and anchors[nearest].translate(_IN_ADDRESS)


def is_on_server(page: Manuscript, path: str) -> bool:
    if not is_notebook(page.root):
        return False
    served = _SERVED.match(path)
    return path[0] == "/" or bool(served and not page.exists(page.root.parent / served[0]))


def may_be_written(page: Manuscript, path: str) -> bool:
    """Whether running the cells may write a file that is missing."""
    if not is_notebook(page.root):
        return False
    file = PurePosixPath(path)
    return file.suffix not in (".ipynb", ".md") and any(
        file.name in seen.value or (file.stem in seen.value and _SAVES.search(seen.value))
        for seen in page.read(CODE)
    )
