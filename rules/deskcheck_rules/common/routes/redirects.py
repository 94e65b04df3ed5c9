"""The redirects that a site's host is told to make."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import Disk, LazyPattern
from deskcheck_rules.common.routes.settings import (
    UnreadableSettingsError,
    listed,
    mapping,
    settings_in,
    string,
)
from deskcheck_rules.common.sites import Site

_LISTS = ("_redirects", "_redirects.base", "layouts/index.redirects", "layouts/home.redirects", ".htaccess")
_LINE = LazyPattern(
    r"(?m)^[ \t]*+(?:Redirect\w*+ ++(?:\w++ ++)?|RewriteRule ++(?=\^))?\^?((?<=\^)\S++|/\S*+)[ \t]++(\S++)(.*+)"
)
_WILD = LazyPattern(r"\{\{.*?\}\}|\(.*\)|:\w++[*+]?|\.?\*++")


class Redirect(NamedTuple):
    # It matches an address without its outer slashes.
    pattern: re.Pattern[str]
    # Where the rest of the address is sent, if the redirect moves a whole folder within the site.
    folder: str | None


def redirects_of_host(disk: Disk, site: Site) -> Iterator[Redirect]:
    for source, target, status in _rules(disk, site):
        source = source.rstrip("$?").strip("/")
        # A rule for every address serves an error page, or a whole other host.
        if "404" not in status + target and _WILD.sub("", source).strip("/"):
            is_folder = source.endswith("/*") and re.fullmatch(r"/[\w./-]*:splat", target)
            fixed = [re.escape(part) for part in _WILD.split(source.removesuffix("/*"))][:4]
            rest = "(?:/(.*))?" if source.endswith("/*") else ""
            yield Redirect(re.compile(".*".join(fixed) + rest, re.I), target[:-6] if is_folder else None)


def _rules(disk: Disk, site: Site) -> Iterator[tuple[str, str, str]]:
    for folder in dict.fromkeys((site.folder, site.content, site.folder / "static", site.folder.parent)):
        for name in _LISTS:
            if disk.exists(folder / name):
                text = re.sub(r"\{\{[^{}]*+\}\}", "*", disk.text_of(folder / name))
                yield from _LINE.findall(text)
        for name in ("netlify.toml", "vercel.json", "firebase.json"):
            try:
                settings = settings_in(disk, folder / name) if disk.exists(folder / name) else {}
            except UnreadableSettingsError:
                continue
            settings = mapping(settings.get("hosting")) or settings
            for rule in map(mapping, listed(settings.get("redirects")) + listed(settings.get("rewrites"))):
                source, target = rule.get("from") or rule.get("source"), rule.get("to")
                yield string(source), string(target), string(rule.get("status"))
