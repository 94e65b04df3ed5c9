"""Reads config files and front matter, in which any value may have any shape."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from deskcheck.model import Disk, LazyPattern

_MATTER = LazyPattern(r"(?s)\ufeff?\s*+(---|\+\+\+)[^\n]*+(\n.*?)??\r?\n(?:\1|\.\.\.)")
_ENTRY = LazyPattern(r"""(?m)^["']?([\w-]++)["']?[ \t]*+:(.*+(?:\n(?:[ \t#-].*+|\r?$))*+)""")
_PLAIN = LazyPattern(r"""\s*+(?:"([^"\\\n]*+)"|'([^'\n]*+)'|([\w/][^#\n]*+))\s*+""")
_DATE = LazyPattern(r"(\d{4})-(\d\d?)-(\d\d?)")
_DEEPEST = 14
_NO_FOLDER = LazyPattern(r"(?i).*\.(?:png|jpe?g|gif|svg|webp|pdf|css|scss|json|ya?ml)|\..*|node_modules")


class UnreadableSettingsError(Exception):
    pass


def parsed(text: str, suffix: str) -> Any:
    """YAML's scalars are all strings, and its tags are ignored."""
    try:
        if suffix == ".toml":
            import tomllib

            return tomllib.loads(text)
        if suffix == ".json":
            import json

            return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableSettingsError from error
    import yaml

    try:
        return yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise UnreadableSettingsError from error


def settings_in(disk: Disk, path: Path) -> dict[str, Any]:
    return mapping(parsed(disk.text_of(path), path.suffix))


def mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def folded(value: Any) -> dict[str, Any]:
    return {key.lower(): each for key, each in mapping(value).items()}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def string(value: Any) -> str:
    return "" if value is None or isinstance(value, dict | list) or value in ("null", "~") else str(value)


def strings(value: Any) -> list[str]:
    return [text for text in map(string, listed(value)) if text]


def is_on(value: Any, default: bool = False) -> bool:
    return {"true": True, "yes": True, "false": False, "no": False}.get(string(value).lower(), default)


def date_in(text: str) -> dict[str, str]:
    date = _DATE.match(text)
    return {"year": date[1], "month": date[2].zfill(2), "day": date[3].zfill(2)} if date else {}


def front_matter(disk: Disk, path: Path, keys: tuple[str, ...]) -> dict[str, Any] | None:
    """Only these keys, in lower case, so that typing elsewhere leaves it equal. Call it through `shared`."""
    text = disk.text_of(path)
    matter = _MATTER.match(text)
    try:
        if not matter:
            if not re.match(r'\{\s*"', text):
                return None
            found = folded(parsed(text.partition("\n}")[0] + "}", ".json"))
        elif matter[1] == "+++":
            found = folded(parsed(matter[2] or "", ".toml"))
        else:
            entries = _ENTRY.findall(matter[2] or "")
            found = {key.lower(): _value(value) for key, value in entries if key.lower() in keys}
    except UnreadableSettingsError:
        return {}
    return {key: found[key] for key in keys if key in found}


def _value(written: str) -> Any:
    if (plain := _PLAIN.fullmatch(written)) and not (plain[3] and ": " in plain[3]):
        return (plain[1] or plain[2] or plain[3] or "").strip()
    try:
        return mapping(parsed(f"key:{written}", ".yaml")).get("key")
    except UnreadableSettingsError:
        return None


def files_under(disk: Disk, top: Path, suffixes: tuple[str, ...]) -> Iterator[tuple[Path, str]]:
    """Each with its path from `top`."""
    yield from disk.shared(_files_under, top, suffixes)


def _files_under(disk: Disk, top: Path, suffixes: tuple[str, ...]) -> tuple[tuple[Path, str], ...]:
    files, folders = [], [(top, "")]
    for folder, way in folders:
        for name in disk.names_in(folder):
            if name.lower().endswith(suffixes):
                files.append((folder / name, way + name))
            elif _NO_FOLDER.fullmatch(name) or name == "_site" or way.count("/") >= _DEEPEST:
                continue
            # A link that leads back to a folder above shows as the same name again and again.
            elif way.split("/").count(name) < 2 and disk.is_folder(folder / name):
                folders.append((folder / name, f"{way}{name}/"))
    return tuple(files)
