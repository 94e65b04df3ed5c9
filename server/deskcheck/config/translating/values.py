"""Reads the values that need more than an entry's own methods: patterns, paths, macros and codecs."""

import codecs
import math
import re
from collections.abc import Collection
from encodings.aliases import aliases
from pathlib import Path

from deskcheck.config.globs import Globs, is_glob
from deskcheck.config.layers import Choice
from deskcheck.config.loading import Loader
from deskcheck.config.parsing.entries import Entry
from deskcheck.config.problems import nearest, one_of
from deskcheck.formats.latex.declarations import COMMAND_MEANINGS, ENVIRONMENT_MEANINGS, Declarations
from deskcheck.model import ja, say

LATEX_KEYS = {"commands": COMMAND_MEANINGS, "environments": ENVIRONMENT_MEANINGS}
# Compiling unrolls counted repeats, and no timeout covers that.
_MAX_REPEATS = 200_000
_COMMON_ENCODINGS = ("utf-8", "shift_jis", "euc_jp", "cp1252")
# Python counts these as text codecs, but no file is saved in them.
_ESCAPING_CODECS = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")


def read_choice(entry: Entry | None, path: Path) -> Choice | None:
    if entry is None or (entry.value is not None and not entry.string()):
        return None
    return Choice(entry.value, path, entry.spans.value)


def read_globs(entry: Entry, folder: Path) -> Globs:
    patterns = []
    for element in entry.elements():
        if (pattern := element.string()) and is_glob(pattern):
            patterns.append(pattern)
        elif pattern:
            element.reject(
                say(f'"{pattern}" is not a valid pattern.', f"「{pattern}」は正しいパターンではありません。")
            )
    return Globs(folder, tuple(patterns))


def read_pattern(entry: Entry) -> str:
    import regex

    # Within double quotes, TOML and YAML have made a backspace of each \b.
    pattern = (entry.string() or "").replace("\b", r"\b")
    if math.prod(max(float(count), 1) for count in re.findall(r"\{\s*(\d+)", pattern)) > _MAX_REPEATS:
        entry.reject(
            say("This pattern repeats too many times.", "このパターンは繰り返しの回数が多すぎます。")
        )
        return ""
    try:
        regex.compile(pattern)
    except (regex.error, RecursionError, ValueError, KeyError) as error:
        entry.reject(
            say(
                f"This is not a valid regular expression: {error}.",
                f"正規表現として正しくありません（{error}）。",
            )
        )
        return ""
    return pattern


def read_path(entry: Entry, path: Path, loader: Loader) -> Path | None:
    name = entry.string()
    return loader.files.locate(path.parent / name.replace("\\", "/")) if name else None


def read_root(entry: Entry, path: Path, loader: Loader) -> Path | None:
    if not (name := entry.string()):
        return None
    name, files = name.replace("\\", "/"), loader.files
    for root in (files.locate(path.parent / f"{name}{ending}") for ending in ("", ".tex", ".typ")):
        if files.is_file(root):
            return root
    entry.reject(
        say(
            f'There is no file "{name}". The path starts from the folder of this file.',
            f"ファイル「{name}」がありません。パスの起点は、このファイルのあるフォルダーです。",
        )
    )
    return None


def read_declarations(latex: Entry) -> Declarations:
    tables = latex.fields(LATEX_KEYS)
    return Declarations(**{key: _meanings(table, LATEX_KEYS[key]) for key, table in tables.items()})


def _meanings(table: Entry, known: Collection[str]) -> tuple[tuple[str, str], ...]:
    given = ((entry.key.removeprefix("\\"), entry.choice(known, "meaning")) for entry in table.table())
    return tuple((name, meaning) for name, meaning in given if meaning)


def read_encoding(entry: Entry) -> str | None:
    if not (name := entry.string()):
        return None
    if codec := _text_codec(name):
        return codec
    known = {*_COMMON_ENCODINGS, *aliases, *aliases.values()}
    # Trying a codec imports it, so only the nearest are tried.
    while (meant := nearest(name, known)) and not _text_codec(meant):
        known.remove(meant)
    advice = (
        ""
        if meant
        else say(
            f" Use one such as {one_of(_COMMON_ENCODINGS)}.",
            f"{ja(one_of(_COMMON_ENCODINGS))}などを指定してください。",
        )
    )
    entry.reject(
        say(
            f'Unknown text encoding "{name}".{advice}',
            f"「{name}」という文字コードはありません。{ja(advice)}",
        ),
        meant and _text_codec(meant),
    )
    return None


def _text_codec(name: str) -> str | None:
    try:
        # Unlike the look-up, this refuses codecs such as rot13 and hex.
        "a".encode(name)
    except (LookupError, ValueError):
        return None
    codec = codecs.lookup(name).name
    return None if codec in _ESCAPING_CODECS else codec
