"""Translates the editor's own settings, which rank below every file of a project."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from deskcheck.catalogue.registry import Registry
from deskcheck.config.loading import Loader
from deskcheck.config.parsing.entries import Entry, Parsed
from deskcheck.config.project import ConfigFile
from deskcheck.config.translating.keys import EDITOR, keys_in, read_layer
from deskcheck.language.mistyping import nearest_name
from deskcheck.model import Language, say
from deskcheck.project.files import Files

KEYS = tuple(keys_in(EDITOR))
# Messages name it as they would a file.
_NAME = "the editor"
# Lua writes an empty table as a list.
_UNSET: tuple[object, ...] = (None, "", [], {})


def read_editor_settings(
    values: Mapping[str, Any], folder: Path, rules: Registry, own_language: Language
) -> ConfigFile:
    """A preset's path starts from `folder`. `own_language` is the editor's, which "auto" stands for."""
    top = Entry(dict(values), (), Parsed("", {}))
    fields = {}
    for entry in top.table():
        if entry.key not in KEYS:
            # A client keeps settings of its own in the same section, so only a near miss is a mistake.
            if meant := nearest_name(entry.key, KEYS, likeness=0.8):
                entry.reject_key(
                    say(f'Unknown setting "{entry.key}".', f"「{entry.key}」という設定はありません。"), meant
                )
        elif entry.value not in _UNSET:
            fields[entry.key] = _without_unset(entry)
    layer = read_layer(fields, EDITOR, folder / _NAME, Loader(Files(), rules))
    if layer.message_language in (None, "auto"):
        layer = layer._replace(message_language=own_language)
    return ConfigFile(folder / _NAME, top.file.remarks(), (layer,))


def _without_unset(table: Entry) -> Entry:
    if not isinstance(table.value, dict):
        return table
    return table._replace(value={key: value for key, value in table.value.items() if value not in _UNSET})
