"""Follows a link through a site's routes. If it leads nowhere: whether that is proof, and what was meant."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from deskcheck.model import Disk, LazyPattern, nearest_name, nearest_with_same_digits
from deskcheck_rules.common.name_index import NameIndex, index_of
from deskcheck_rules.common.routes.table import Entry, Form, Routes, Spot, joined
from deskcheck_rules.common.sites import PAGE_SUFFIXES

_SUFFIX = LazyPattern(r"\.[A-Za-z]\w{0,7}$")
# A theme or a bundler may make any of these.
_BUILT_SUFFIXES = (
    ".css",
    ".js",
    ".json",
    ".xml",
    ".txt",
    ".ico",
    ".yaml",
    ".yml",
    ".epub",
    ".zip",
    ".ics",
    ".rss",
)
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
_LIKENESS = 0.6
_MOST_REDIRECTS = _MOST_TRIES = 3


class Dead(NamedTuple):
    meant: str | None
    is_proven: bool
    # What was meant differs by a letter or two.
    is_slip: bool
    # The files that would make it sound, which a build may write.
    wanted: list[Path]


class _Gap(NamedTuple):
    """The first name on a path that its folder lacks."""

    name: str
    siblings: NameIndex
    # How many names stand before and after it.
    before: int
    after: int
    spot: Spot


def _split(name: str) -> tuple[str, str]:
    suffix = _SUFFIX.search(name)
    return (name[: suffix.start()], suffix[0]) if suffix else (name, "")


class Follower:
    """Of the links in one page."""

    def __init__(self, disk: Disk, routes: Routes, page: Path) -> None:
        self._disk, self._routes, self._page = disk, routes, page

    def targets(self, form: Form, path: str) -> list[Path | None]:
        """The files that it may lead to, with None for a page without one. Empty if it leads nowhere."""
        routes = self._routes
        found = self._first(routes.spots(self._page, form, path))
        if found or form in ("link", "post_url"):
            return found
        if form == "ref":
            places = (spot.name for spot in routes.spots(self._page, form, path) if isinstance(spot, Entry))
            return [None] if any(map(routes.may_make, places)) else []
        return [None] if any(map(self._is_served, routes.requested(self._page, form, path))) else []

    def _first(self, spots: Iterator[Spot]) -> list[Path | None]:
        for spot in spots:
            if isinstance(spot, Entry):
                if found := spot.tree.get(spot.name):
                    return found
            elif self._disk.exists(spot):
                if not self._disk.is_folder(spot):
                    return [spot]
                if self._disk.exists(spot / "index.html") or self._routes.site.generator == "jekyll":
                    return [None]
            elif not spot.suffix and self._disk.exists(spot.parent / f"{spot.name}.html"):
                return [None]
        return []

    def _is_served(self, address: str, redirects: int = 0) -> bool:
        routes = self._routes
        if routes.may_make(address) or (redirects and self._first(routes.spots_at(address))):
            return True
        first, _, rest = address.strip("/").partition("/")
        # The site may be served from a folder that its settings do not name, such as its repository's or a version's.
        is_unknown = first.lower() not in routes.addresses.children.get("", NameIndex(())).names
        is_unknown &= not (routes.host and routes.site.generator in ("hugo", "docusaurus"))
        if is_unknown and rest and not redirects and routes.addresses.get(rest) and not self._is_slip(first):
            return True
        for pattern, folder in routes.redirects:
            if match := pattern.fullmatch(address.strip("/")) or pattern.fullmatch(
                f"{routes.base}{address}".strip("/")
            ):
                if folder is None or redirects == _MOST_REDIRECTS:
                    return True
                if self._is_served(folder + (match[1] or ""), redirects + 1):
                    return True
        return False

    def _is_slip(self, first: str) -> bool:
        names = self._routes.addresses.children.get("", NameIndex(()))
        return nearest_with_same_digits(first, names.around(first)) is not None

    def why_dead(self, form: Form, path: str, *, is_elsewhere: bool = False) -> Dead:
        """`is_elsewhere`: it gives the host too, which may serve more than this site."""
        routes, page = self._routes, self._page
        spots = list(dict.fromkeys(routes.spots(page, form, path)))
        gaps = sorted(filter(None, map(self._gap, spots)), key=lambda gap: gap.after)
        wanted = self._wanted(spots, gaps[0].after if gaps else 0)
        if meant := self._mended(form, path, gaps, is_slip=True):
            return Dead(meant, True, True, wanted)
        moved = list(islice(routes.moved(page, form, path), 2))
        meant = self._mended(form, path, gaps, is_slip=False)
        if not meant and len(moved) == 1 and self.targets(form, moved[0]):
            meant = moved[0]
        is_proven = not is_elsewhere and self._is_proven(form, path, gaps, bool(meant))
        return Dead(meant, is_proven, False, wanted)

    def _is_proven(self, form: Form, path: str, gaps: list[_Gap], is_near: bool) -> bool:
        routes, suffix = self._routes, _split(path)[1].lower()
        if routes.may_rewrite(form, path) or routes.leaves_site(self._page, form, path):
            return False
        if any(
            isinstance(gap.spot, Entry) and gap.after <= gaps[0].after and routes.is_open(gap.spot.name)
            for gap in gaps
        ):
            return False
        if suffix in _BUILT_SUFFIXES:
            names = (name for gap in gaps if not gap.after for name in gap.siblings.around(gap.name))
            return is_near or ("/" in path.strip("/") and any(name.endswith(suffix) for name in names))
        names_source = form in ("ref", "link", "post_url") or suffix in PAGE_SUFFIXES
        is_in_known_folder = any(not gap.after for gap in gaps)
        if routes.may_add_pages:
            is_image = suffix in _IMAGE_SUFFIXES
            return (names_source or is_image) and (is_in_known_folder or is_near)
        # A whole folder that the site lacks may be another program's, on the same host.
        is_inside = path[0] != "/" or is_in_known_folder or any(gap.before for gap in gaps)
        is_redirected = any(each.pattern.fullmatch(path.strip("/")) for each in routes.redirects)
        return names_source or is_inside or is_near or is_redirected

    def _wanted(self, spots: list[Spot], fewest_missing: int) -> list[Path]:
        places = [spot for spot in spots if isinstance(spot, Path)]
        for name in (spot.name for spot in spots if isinstance(spot, Entry)):
            stem = name.removesuffix(".html").rstrip("/")
            places += [joined(folder, stem + end) for folder in self._routes.sources for end in ("", ".md")]
        return [
            each for each in dict.fromkeys(places) if (gap := self._gap(each)) and gap.after <= fewest_missing
        ]

    def _gap(self, spot: Spot) -> _Gap | None:
        if isinstance(spot, Entry):
            parts = spot.tree.key(spot.name).split("/")
            for count in range(len(parts) - 1, -1, -1):
                if siblings := spot.tree.children.get("/".join(parts[:count])):
                    return _Gap(parts[count], siblings, count, len(parts) - count - 1, spot)
            return None
        for after, place in enumerate((spot, *spot.parents)):
            if self._disk.is_folder(place.parent):
                return _Gap(place.name, self._disk.shared(index_of, place.parent), 0, after, spot)
        return None

    def _mended(self, form: Form, path: str, gaps: list[_Gap], *, is_slip: bool) -> str | None:
        """The link with one name changed, such that it leads somewhere."""
        parts = path.split("/")
        for gap in (each for each in gaps if each.after <= gaps[0].after + 1):
            stem = _split(gap.name)[0].lower()
            for at in (
                at
                for at, part in enumerate(parts)
                if _split(part)[0].lower().replace(" ", "-") == stem.replace(" ", "-")
            ):
                for name in self._candidates(parts[at], gap, is_slip):
                    mended = "/".join([*parts[:at], name, *parts[at + 1 :]])
                    if mended != path and self._first(self._routes.spots(self._page, form, mended)):
                        return mended
        return None

    def _holds_rest(self, gap: _Gap, folder: str) -> bool:
        """Whether the path would lead on from this folder, in the place of the missing one."""
        if isinstance(gap.spot, Path):
            return self._disk.exists(
                gap.spot.parents[gap.after].joinpath(folder, *gap.spot.parts[-gap.after :])
            )
        parts = gap.spot.tree.key(gap.spot.name).split("/")
        parts[gap.before] = folder
        return bool(gap.spot.tree.get("/".join(parts)))

    def _candidates(self, written: str, gap: _Gap, is_slip: bool) -> Iterator[str]:
        stem, suffix = _split(written)
        names = gap.siblings.around(written)
        stems = list(dict.fromkeys(_split(name)[0] for name in names))
        found: list[str] = []
        # The nearest may be a file of another kind, or a folder that lacks the rest of the path.
        for _ in range(_MOST_TRIES):
            left = [each for each in stems if each not in found]
            near = (
                nearest_with_same_digits(stem, left)
                if is_slip
                else nearest_name(stem, left, likeness=_LIKENESS)
            )
            if near is None:
                break
            found.append(near)
        if gap.after and not is_slip:
            found += [each for each in names if self._holds_rest(gap, each)][:_MOST_TRIES]
        for each in dict.fromkeys(filter(None, found)):
            yield each + suffix
            if suffix not in _BUILT_SUFFIXES:
                same = [name for name in names if _split(name)[0] == each]
                yield from sorted(
                    same, key=lambda name: name[: len(each) + 3] != (each + suffix)[: len(each) + 3]
                )
