"""Judges the links of a page whose generator is known, as that generator resolves them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import cast
from urllib.parse import unquote

from deskcheck.model import CannotCheck, Disk, Manuscript, Message, Seen, Verdict, say
from deskcheck_rules.common.name_index import index_of
from deskcheck_rules.common.routes import routes_in, routes_of
from deskcheck_rules.common.routes.following import Dead, Follower
from deskcheck_rules.common.routes.table import WEB_ADDRESS, Form, Routes
from deskcheck_rules.common.sites import Site
from deskcheck_rules.structure.built_files import fetches_into, is_built
from deskcheck_rules.structure.link_addresses import NOT_A_FILE, Target, once_if_most, wrong_address
from deskcheck_rules.structure.link_ids import SiteAnchors, ids_in, ids_of, names_of
from deskcheck_rules.structure.link_tags import TAGS
from deskcheck_rules.structure.notebook_links import may_be_written
from deskcheck_rules.structure.site_settings import SiteSettings

_TAGS = {"hugo": ("ref",), "jekyll": ("site", "link", "post_url")}


def unproven(routes: Routes) -> CannotCheck:
    return CannotCheck(
        say(
            f"some links lead to what only {routes.label}'s templates or plug-ins, or the host, could supply",
            f"一部のリンク先は、{routes.label} のテンプレートやプラグイン、またはホストが用意している可能性があります",
        )
    )


def judge_own_anchors(page: Manuscript, links: Sequence[Seen[Target]]) -> Iterator[Verdict]:
    routes = routes_of(page)
    assert routes
    anchors = SiteAnchors(page, routes, ids_in(page, routes))
    dead: list[Verdict] = []
    sound: set[str] = set()
    has_unproven = False
    for seen in links:
        anchor = unquote(seen.value.address[1:])
        if anchors.has(anchor) or (routes.joins_anchors and anchor in page.shared(_all_ids, routes.site)):
            sound.add(anchor)
            continue
        meant, is_proven = anchors.meant(anchor)
        has_unproven |= not is_proven
        if is_proven:
            message = say(
                f"No heading or anchor of this file is “#{anchor}”.",
                f"このファイルに「#{anchor}」という見出しやアンカーはありません。",
            )
            dead.append(wrong_address(seen, message, meant and f"#{meant}"))
    yield from _folded(dead, len(sound))
    if has_unproven:
        raise unproven(routes)


def _all_ids(disk: Disk, site: Site) -> frozenset[str]:
    routes = disk.shared(routes_in, site)
    assert routes
    pages = filter(None, (disk.shared(ids_of, site, file) for file in routes.homes))
    return frozenset(name for ids in pages for name in names_of(ids, routes))


def _folded(dead: list[Verdict], sound: int) -> Iterator[Verdict]:
    """An anchor that is near a heading's is a slip, however many others fail."""
    yield from (each for each in dead if each.suggestions)
    yield from once_if_most([each for each in dead if not each.suggestions], sound)


class SiteLinks:
    """For the length of one judgement."""

    def __init__(self, page: Manuscript, routes: Routes) -> None:
        self._page, self._routes = page, routes
        self._follower = Follower(page, routes, page.root)
        self._settings = SiteSettings(page)
        self._anchors: dict[Path, SiteAnchors | None] = {}
        self._dead: dict[tuple[Form, str, bool], Dead] = {}
        self._sound_anchors: set[str] = set()
        self.has_unproven = False

    def takes(self, target: Target) -> bool:
        """A file that is only included has no address, from which a relative link could be followed."""
        homes = self._routes.homes.get(self._page.root)
        return bool(homes) or (homes is not None and target.address.startswith("/"))

    def judge(self, links: Sequence[Seen[Target]]) -> Iterator[Verdict]:
        forms = _TAGS.get(self._routes.site.generator, ())
        is_built_page = self._page.root in self._routes.homes
        tags = [seen for seen in self._page.read(TAGS) if seen.value.form in forms and is_built_page]
        anchors: list[Verdict] = []
        for seen in (*links, *tags):
            written, mark, anchor = (seen.value.page + seen.value.address).partition("#")
            form, host, path = cast(Form, seen.value.form), "", written.partition("?")[0]
            if (web := WEB_ADDRESS.fullmatch(path)) and web[1] and web[1] == self._routes.host:
                host, path = path[: web.start(2)], web[2] or "/"
            elif path.startswith("@site/") and self._routes.site.generator == "docusaurus":
                host, path = "@site", path[5:]
            if NOT_A_FILE.search(path) or not (path or form == "ref"):
                continue
            path = unquote(path)
            files = self._follower.targets(form, path) if path else [self._page.root]
            if not files and not seen.value.page and "\0" not in path:
                yield from self._missing(seen, form, host, path, mark + anchor)
            elif files and anchor:
                anchors += self._missing_anchor(seen, files, unquote(anchor), is_elsewhere="/" in host)
        yield from _folded(anchors, len(self._sound_anchors))

    def _missing(
        self, seen: Seen[Target], form: Form, host: str, path: str, anchor: str
    ) -> Iterator[Verdict]:
        key = form, path, "/" in host
        if key not in self._dead:
            dead = self._follower.why_dead(form, path, is_elsewhere=key[2])
            is_made = dead.is_proven and (may_be_written(self._page, path) or self._may_be_written(dead))
            self._dead[key] = dead._replace(is_proven=dead.is_proven and not is_made)
        meant, is_proven, *_ = self._dead[key]
        if is_proven:
            spelt = (
                meant and host + (meant.replace(" ", "%20") if form in ("url", "site") else meant) + anchor
            )
            yield wrong_address(seen, self._nothing_at(form, path), spelt)
        else:
            self.has_unproven = True

    def _may_be_written(self, dead: Dead) -> bool:
        page, settings = self._page, self._settings
        for place in filter(settings.is_left_out, dead.wanted):
            # A pattern that holds the files beside it too says nothing, since those are here all the same.
            folder = next(filter(page.exists, place.parents), place.parent)
            name = place.relative_to(folder).parts[0]
            beside = page.shared(index_of, folder).around(name)
            if not (dead.meant and any(settings.is_left_out(folder / each) for each in beside)):
                return not settings.is_left_out(folder) or not beside
        if dead.is_slip:
            return False
        content = self._routes.site.content
        is_page = any(each.suffix == ".md" and each.stem == Path(each.stem).stem for each in dead.wanted)
        return (is_page and fetches_into(content, page, settings)) or any(
            is_built(each, page, settings) for each in dead.wanted[:4]
        )

    def _nothing_at(self, form: Form, path: str) -> Message:
        label = self._routes.label
        if form in ("url", "site"):
            return say(
                f"{label} builds nothing at “{path}”.", f"{label} が生成するサイトに「{path}」はありません。"
            )
        return say(f"{label} finds no page “{path}”.", f"{label} はページ「{path}」を見つけられません。")

    def _missing_anchor(
        self, seen: Seen[Target], files: Sequence[Path | None], anchor: str, *, is_elsewhere: bool
    ) -> Iterator[Verdict]:
        pages = [self._anchors_of(file) if file else None for file in files]
        if not (files[0] and pages[0]) or any(each is None or each.has(anchor) for each in pages):
            self._sound_anchors.add(seen.value.page + seen.value.address)
            return
        meant, is_proven = pages[0].meant(anchor)
        if not is_proven or (is_elsewhere and not meant):
            self.has_unproven = True
            return
        message = say(
            f"No heading or anchor of {files[0].name} is “#{anchor}”.",
            f"{files[0].name} に「#{anchor}」という見出しやアンカーはありません。",
        )
        yield wrong_address(seen, message, meant and f"{seen.value.address.partition('#')[0]}#{meant}")

    def _anchors_of(self, file: Path) -> SiteAnchors | None:
        if file not in self._anchors:
            # A file outside the site is not rendered by its generator.
            ids = self._page.shared(ids_of, self._routes.site, file) if file in self._routes.homes else None
            self._anchors[file] = ids and SiteAnchors(self._page, self._routes, ids)
        return self._anchors[file]
