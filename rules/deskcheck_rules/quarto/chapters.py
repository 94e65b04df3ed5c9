"""The little that a book needs to know of one file. Typing prose leaves it equal, so the book stays as it is."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from deskcheck.model import Disk, LazyPattern, Manuscript, Seen
from deskcheck_rules.common.notebooks import CODE, is_notebook, saved_notebook
from deskcheck_rules.common.sites import PAGE_SUFFIXES
from deskcheck_rules.quarto.metadata import Metadata, metadata_of
from deskcheck_rules.quarto.roles import Sign
from deskcheck_rules.quarto.signs import FRONT_MATTER, SIGNS, signs_in_raw_text

_USES = ("@", "[@]", "\\@ref", "(ref:)")
_YAML_BLOCK = LazyPattern(r"(?s)\s*+(---[ \t\r]*+\n.*?\n---)")


class Chapter(NamedTuple):
    # In order, each with whether it stands in a div that only some outputs have.
    signs: tuple[tuple[Sign, bool], ...]
    metadata: Metadata


def chapter_at(disk: Disk, path: Path) -> Chapter | None:
    """None if it cannot be read. Call it through `shared`."""
    if path.suffix.lower() in PAGE_SUFFIXES or is_notebook(path):
        if (page := disk.other(path)) is None:
            return None
        signs = [(seen.value, is_optional) for seen, is_optional in shown(page.read(SIGNS))]
        if is_notebook(path):
            signs += ((sign, True) for sign in dict.fromkeys(_beside_markdown(page)))
        metadata = next((seen.value for seen in page.read(FRONT_MATTER)), Metadata())
        return Chapter(tuple(each for each in signs if each[0].role not in _USES), metadata)
    text = disk.text_of(path)
    if not text:
        return None
    matter = _YAML_BLOCK.match(text)
    metadata = metadata_of(matter[1]) if matter else Metadata()
    found = signs_in_raw_text(text)
    if path.suffix.lower() == ".r":
        # Sourcing a script does not print what its calls return.
        found = (Sign("prints") if sign.role == "prints" else sign for sign in found)
    return Chapter(tuple((sign, True) for sign in dict.fromkeys(found)), metadata)


def shown(signs: Sequence[Seen[Sign]]) -> Iterator[tuple[Seen[Sign], bool]]:
    """Each with whether only some outputs have it. A use that no output has is left out."""
    # For each open div: whether it is optional, and whether it is hidden.
    divs = [(False, False)]
    for seen in signs:
        (role, name), (is_optional, is_hidden) = seen.value, divs[-1]
        if role == "opens":
            divs.append((is_optional or bool(name), is_hidden or name == "hidden"))
        elif role == "closes":
            del divs[max(len(divs) - 1, 1) :]
        elif not (is_hidden and role in _USES):
            yield seen, is_optional


def _beside_markdown(notebook: Manuscript) -> Iterator[Sign]:
    """What its code, the names of its cells and their saved output may define."""
    saved = notebook.shared(saved_notebook, notebook.root)
    yield from (Sign("series", name) for name in saved.names)
    for text in (saved.printed, *(seen.value for seen in notebook.read(CODE))):
        yield from signs_in_raw_text(text)
