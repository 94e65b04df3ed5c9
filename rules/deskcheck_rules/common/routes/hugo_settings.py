"""Hugo's settings, from one file or from a folder of them, and the folders that they mount."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from deskcheck.model import Disk
from deskcheck_rules.common.name_index import names_in
from deskcheck_rules.common.routes.settings import folded, listed, settings_in, string, strings
from deskcheck_rules.common.routes.table import joined
from deskcheck_rules.common.sites import Site

_SUFFIXES = (".toml", ".yaml", ".yml", ".json")


class Mount(NamedTuple):
    folder: Path
    # Its path within the content, or within the static files.
    target: str = ""
    language: str = ""


def hugo_settings(disk: Disk, site: Site) -> dict[str, Any]:
    settings = folded(settings_in(disk, site.config))
    for folder in (site.folder / "config" / name for name in ("_default", "production")):
        for path in (folder / name for name in names_in(disk, folder) if name.endswith(_SUFFIXES)):
            key, _, language = path.stem.lower().partition(".")
            if key in ("menu", "menus", "params"):
                continue
            found = folded(settings_in(disk, path))
            if language:
                own = found if key in ("languages", "hugo", "config") else {key: found}
                found = {"languages": {language: own}}
            elif key not in ("hugo", "config") and list(found) != [key]:
                found = {key: found}
            settings = _merged(settings, found)
    return settings


def _merged(first: Any, second: Any, depth: int = 3) -> Any:
    if not (depth and isinstance(first, dict) and isinstance(second, dict)):
        return second
    first = folded(first)
    return first | {key: _merged(first.get(key), value, depth - 1) for key, value in folded(second).items()}


def mounts_of(module: Any, kind: str, top: Path) -> Iterator[Mount]:
    for mount in map(folded, listed(folded(module).get("mounts"))):
        first, _, target = string(mount.get("target")).strip("/").partition("/")
        if first == kind:
            languages = strings(folded(folded(mount.get("sites")).get("matrix")).get("languages"))
            for language in languages or [string(mount.get("lang"))]:
                yield Mount(joined(top, string(mount.get("source"))), target, language.lower())


def themes_of(settings: dict[str, Any], top: Path) -> list[Path]:
    """Where each theme or module would be, were it checked out."""
    imports = listed(folded(settings.get("module")).get("imports"))
    names = strings(settings.get("theme")) + [string(folded(each).get("path")) for each in imports]
    return [joined(top / (string(settings.get("themesdir")) or "themes"), name) for name in names]
