"""`extends`: files of rules and terms that several projects share."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from deskcheck.config.entries import Entry
from deskcheck.config.loading import Loader
from deskcheck.config.project import ConfigFile

_MAX_DEPTH = 10


def read_extended(
    entry: Entry, path: Path, loader: Loader, read: Callable[[Path, str, Loader], ConfigFile]
) -> tuple[ConfigFile, ...]:
    """The files that `path` extends, and those that they do: weakest first, and each once."""
    found: dict[Path, ConfigFile] = {}
    inner = replace(loader, extending=(*loader.extending, path))
    for element in entry.elements():
        if not (name := element.string()):
            continue
        target = loader.files.locate(path.parent / name.replace("\\", "/"))
        if "://" in name or "\0" in name or target.suffix != ".toml":
            element.expected("the paths of .toml files")
        elif target in inner.extending:
            element.reject(f'"{name}" leads back to this file, so it is not applied again.')
        elif len(inner.extending) > _MAX_DEPTH:
            element.reject(f"Files extend each other more than {_MAX_DEPTH} deep.")
        elif not loader.finds(target):
            element.reject(f'There is no file "{name}". The path starts from the folder of this file.')
            entry.file.missing.append(name)
        elif target not in found:
            config = inner.load(target, ConfigFile, read)
            for each in (*config.extended, _inherited(config)):
                found.setdefault(each.path, each)
            inner = inner.knowing(found.values())
    return tuple(found.values())


def _inherited(config: ConfigFile) -> ConfigFile:
    """Another project's deskcheck.toml gives its settings, but not what it says of its own manuscript."""
    plain = ConfigFile(config.path)
    own = ("root", "include", "exclude", "venue", "kind", "identity", "pdf", "extended")
    return replace(config, **{name: getattr(plain, name) for name in own})
