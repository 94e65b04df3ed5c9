"""Files that a site's build writes, so that a link may name one that the sources lack."""

import re
from collections.abc import Iterator
from pathlib import Path

from deskcheck.model import Disk, LazyPattern, Manuscript
from deskcheck_rules.structure.site_settings import SiteSettings

_RECIPES = ("Makefile", "justfile", "build.sh", "package.json", "conf.py", "noxfile.py", "Rakefile")
_SCRIPT = LazyPattern(r"(?<![\w./-])[\w./-]+\.(?:py|sh|[mc]?js|ts|rb)\b")
_FETCHES = LazyPattern(r"\b(?:clone|curl|wget|urlopen|requests\.get|fetch)\b")
_MOST_SCRIPTS = 20
# A script that names one of these may mean any folder's.
_COMMON_STEMS = ("index", "_index", "readme")


def is_built(place: Path, page: Manuscript, site: SiteSettings) -> bool:
    """Whether the settings, or a script that the build runs, name a missing file or its missing folder."""
    config = site.config_of("mkdocs")
    if config and place.is_relative_to(config.parent):
        # The whole path, since the same name in another folder is a page that has moved.
        route = "/".join(place.relative_to(config.parent).with_suffix("").parts[1:])
        if route and re.search(rf"(?m)[:-] +{re.escape(route)}(?:\.md|/)?\s*$", page.text_of(config)):
            return True
    folders = [each.name for each in place.parents if not page.exists(each)]
    names = [rf"[\"'/ ]{re.escape(folders[-1])}/|[\"']{re.escape(folders[-1])}[\"'],"] if folders else []
    if place.suffix and place.stem.lower() not in _COMMON_STEMS:
        names.append(rf"(?<![\w.-]){re.escape(place.name)}\b")
    return bool(names) and any(re.search("|".join(names), text) for text in _scripts(page, site))


def fetches_into(content: Path, page: Manuscript, site: SiteSettings) -> bool:
    """Whether a script that the build runs seems to bring pages from elsewhere."""
    # One that names its page is found by `is_built`.
    name = re.escape(content.name)
    folder = re.compile(rf"(?:[\"'/ =]{name}/|[,/] ?[\"']{name}[\"'])(?!.*\w\.md)")
    return any(
        _FETCHES.search(text) and folder.search(text) for text in _scripts(page, site, with_recipes=False)
    )


def _scripts(page: Manuscript, site: SiteSettings, *, with_recipes: bool = True) -> Iterator[str]:
    config = site.config_of("settings")
    for folder in dict.fromkeys((config.parent if config else site.top, site.top)):
        yield from page.shared(_scripts_in, folder, config, with_recipes)


def _scripts_in(disk: Disk, folder: Path, config: Path | None, with_recipes: bool) -> list[str]:
    recipes = [disk.text_of(folder / name) for name in _RECIPES]
    named = _SCRIPT.findall("\n".join((disk.text_of(config) if config else "", *recipes)))
    scripts = [disk.text_of(folder / name) for name in list(dict.fromkeys(named))[:_MOST_SCRIPTS]]
    return [text for text in (recipes if with_recipes else []) + scripts if text]
