"""Translates deskcheck.toml and the files that it extends. `keys` says what each key means."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from deskcheck.config.layers import Layer
from deskcheck.config.loading import Loader
from deskcheck.config.parsing.entries import Entry
from deskcheck.config.parsing.toml_source import parse_toml
from deskcheck.config.project import ConfigFile, layers_of
from deskcheck.config.translating.keys import SHARED, TOP, keys_in, read_layer
from deskcheck.formats.detect import CONFIG_NAMES
from deskcheck.model import say

_KEYS = keys_in(TOP)
_WITHOUT_HEADER = tuple(name for name, key in _KEYS.items() if not key.value.has_header)
# What only a project can say of itself.
_NOT_SHARED = [key for key in _KEYS.values() if SHARED not in key.where]
_MAX_DEPTH = 10


def read_config(path: Path, text: str, loader: Loader) -> ConfigFile:
    top = parse_toml(text, _WITHOUT_HEADER)
    fields = top.fields(_KEYS)
    for name in (key.name for key in _NOT_SHARED if key.name in fields and path.name not in CONFIG_NAMES):
        fields.pop(name).reject_key(
            say(
                f'"{name}" belongs in deskcheck.toml, not in a file that it extends.',
                f"「{name}」は、継承元のファイルではなく deskcheck.toml に書いてください。",
            )
        )

    def take(name: str, loader: Loader) -> Any:
        return _KEYS[name].value.read(fields.pop(name), path, loader) if name in fields else ()

    # These two come first, since the other keys may name the rules that they bring.
    extended = _extended(take("extends", loader), path, loader)
    loader = loader.knowing(layers_of(extended))
    house_rules = take("house_rule", loader)
    loader = loader.knowing([Layer(house_rules=house_rules)])
    # Each entry of these is a layer of its own.
    allow, overrides = take("allow", loader), take("override", loader)
    layer = read_layer(fields, TOP, path, loader)._replace(house_rules=house_rules)
    return ConfigFile(path, top.file.remarks(), (layer, *allow), overrides, extended)


def _extended(entries: Iterable[Entry], path: Path, loader: Loader) -> tuple[ConfigFile, ...]:
    """The files that `path` extends, and those that they do: weakest first, and each once."""
    found: dict[Path, ConfigFile] = {}
    inner = loader.within(path)
    for entry in entries:
        if not (name := entry.string()):
            continue
        target = loader.files.locate(path.parent / name.replace("\\", "/"))
        if "://" in name or "\0" in name or target.suffix != ".toml":
            entry.expected(say("the paths of .toml files", ".toml ファイルのパス"))
        elif target in inner.extending:
            entry.reject(
                say(
                    f'"{name}" leads back to this file, so it is not applied again.',
                    f"「{name}」をたどるとこのファイルに戻るため、重ねては適用しません。",
                )
            )
        elif len(inner.extending) > _MAX_DEPTH:
            entry.reject(
                say(
                    f"Files extend each other more than {_MAX_DEPTH} deep.",
                    f"ファイルの継承が{_MAX_DEPTH}段を超えています。",
                )
            )
        elif not loader.finds(target):
            entry.reject(
                say(
                    f'There is no file "{name}". The path starts from the folder of this file.',
                    f"ファイル「{name}」がありません。パスの起点は、このファイルのあるフォルダーです。",
                )
            )
            entry.file.incomplete = True
        elif target not in found:
            config = inner.load(target, ConfigFile, read_config)
            for each in (*config.extended, _inherited(config)):
                found.setdefault(each.path, each)
            inner = inner.knowing(layers_of(found.values()))
    return tuple(found.values())


def _inherited(config: ConfigFile) -> ConfigFile:
    """Another project's deskcheck.toml gives its settings, but not what it says of its own manuscript."""
    own = (key.field or key.name for key in _NOT_SHARED if not key.value.has_header)
    unsaid = {name: Layer._field_defaults[name] for name in own}
    return config._replace(layers=tuple(layer._replace(**unsaid) for layer in config.layers), extended=())
