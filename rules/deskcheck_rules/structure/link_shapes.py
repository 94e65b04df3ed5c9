"""Whether links fail as those of the pages nearby do. Then a generator was misread, and nobody slipped."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from deskcheck.model import CannotCheck, Disk, Manuscript, say
from deskcheck_rules.common.name_index import names_ending, subfolders
from deskcheck_rules.structure.link_addresses import NOT_A_FILE, targets_in_use
from deskcheck_rules.structure.link_anchors import Anchors
from deskcheck_rules.structure.link_sites import MARKDOWN_SUFFIXES, Site, is_route

_MOST_PAGES = 30
_MOST_SLIPS = 4
_LENGTHENED = "a heading with words before it"
# A renamed heading leaves a lengthened anchor too, but seldom one in so many.
_ANCHORS_TO_A_LENGTHENED_ONE = 10


def misread_site() -> CannotCheck:
    return CannotCheck(
        say(
            "some links seem to lead to addresses or anchors that the site's generator makes",
            "一部のリンクは、サイトの生成時に作られるアドレスやアンカーを指しているようです",
        )
    )


def _shape_of_path(path: str) -> str:
    return ("/" if path.startswith("/") else "") + ("route" if is_route(path) else Path(path).suffix.lower())


def _shape_of_anchor(anchor: str, anchors: Anchors) -> str:
    if anchors.lengthens_a_heading(anchor):
        return _LENGTHENED
    return "#" + "".join(sign for sign in "._:" if sign in anchor) + ("" if anchor == anchor.lower() else "A")


class NearbyLinks:
    """Serves one judgement. The other pages are read only when a link has failed."""

    def __init__(self, page: Manuscript, site: Site) -> None:
        self._page, self._site = page, site

    def excuse_path(self, path: str) -> bool:
        return self._mostly_fails(_shape_of_path(path))

    def excuse_anchor(self, anchor: str, anchors: Anchors) -> bool:
        if anchors.has_components and not anchors.nearest(anchor, self._site):
            return True
        return self._mostly_fails(_shape_of_anchor(anchor, anchors))

    def _mostly_fails(self, shape: str) -> bool:
        failed, sound = self._tally
        # Many links to one lost target are one slip.
        count = len({target for target, _ in failed[shape]})
        if count <= _MOST_SLIPS or len({page for _, page in failed[shape]}) < 2:
            return False
        if shape == _LENGTHENED:
            anchors = sum(len(targets) for each, targets in sound.items() if each.startswith("#"))
            return count * _ANCHORS_TO_A_LENGTHENED_ONE > anchors
        return count > len(sound[shape])

    @cached_property
    def _tally(self) -> tuple[dict[str, set[tuple[str, Path]]], dict[str, set[str]]]:
        """By shape: the targets that fail, each with a page that names it, and those that resolve."""
        failed: dict[str, set[tuple[str, Path]]] = defaultdict(set)
        sound: dict[str, set[str]] = defaultdict(set)
        for page in (self._page.root, *islice(self._paths_nearby(), _MOST_PAGES)):
            for shape, target, resolves in self._page.shared(_outcomes_in, page):
                if resolves:
                    sound[shape].add(target)
                else:
                    failed[shape].add((target, page))
        return failed, sound

    def _paths_nearby(self) -> Iterator[Path]:
        """In the page's folder, and then in the folders beside it."""
        page, own = self._page, self._page.root.parent
        folders = [own]
        if self._site.is_in_project(own.parent):
            folders += [each for each in page.shared(subfolders, own.parent)[:_MOST_PAGES] if each != own]
        for folder in folders[:_MOST_PAGES]:
            yield from (path for path in page.shared(_first_pages, folder) if path != page.root)


def _first_pages(disk: Disk, folder: Path) -> list[Path]:
    return [folder / name for name in disk.shared(names_ending, folder, MARKDOWN_SUFFIXES, _MOST_PAGES + 1)]


def _outcomes_in(disk: Disk, path: Path) -> frozenset[tuple[str, str, bool]]:
    page = disk.other(path)
    return frozenset(_outcomes(page) if page else ())


def _outcomes(page: Manuscript) -> Iterator[tuple[str, str, bool]]:
    site = Site(page)
    files: dict[str, Path | None] = {"": page.root}
    known: dict[Path, Anchors | None] = {}
    for address in {seen.value.address for seen in targets_in_use(page, everywhere=False)}:
        written, _, anchor = address.partition("#")
        if NOT_A_FILE.search(written):
            continue
        path, anchor = unquote(written.partition("?")[0]), site.spelt(unquote(anchor))
        if path not in files:
            files[path] = found = site.find(path)
            if found or site.is_certain(path):
                yield _shape_of_path(path), str(found or path), bool(found)
        if anchor and (file := files[path]):
            if file not in known:
                known[file] = _all_anchors(page, file)
            if anchors := known[file]:
                yield _shape_of_anchor(anchor, anchors), f"{file}#{anchor}", anchors.has(anchor)


def _all_anchors(disk: Disk, file: Path) -> Anchors | None:
    """None where they cannot all be seen."""
    page = disk.other(file) if file.suffix in MARKDOWN_SUFFIXES else None
    anchors = Anchors(page) if page else None
    return anchors if anchors and not (anchors.incomplete or anchors.has_components) else None
