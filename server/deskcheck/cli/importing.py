"""Tells what `init` took from other tools, and what it could not take."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from deskcheck.api.importing import Imported, import_settings
from deskcheck.api.values import CONFIG_NAMES, Message, say
from deskcheck.cli.speaking import said
from deskcheck.cli.status import FINE
from deskcheck.cli.terminal import counted, harmless, show, write_json

# Of the parts of one file that were left for one reason, this many are named.
_MOST_NAMED = 8
_NOTHING = say(
    "Found no settings of Vale, prh, cspell, LTeX or aspell to import.",
    "取り込める Vale、prh、cspell、LTeX、aspell の設定はありません。",
)


def import_only(*, as_json: bool) -> int:
    imported = import_settings(Path.cwd())
    if as_json:
        write_json({"path": CONFIG_NAMES[0], **import_as_json(imported)}, sys.stdout)
    else:
        _print([_NOTHING] * (imported.path is None) + list(_lines(imported)))
    return FINE


def import_as_json(imported: Imported) -> dict[str, Any]:
    return {
        "imported_to": imported.path,
        "imported": [each._asdict() for each in imported.taken],
        "not_imported": [each._asdict() for each in imported.left],
    }


def print_import(imported: Imported) -> None:
    _print(list(_lines(imported)))


def _print(lines: list[Message]) -> None:
    for line in lines:
        show(harmless(said(line)))


def _lines(imported: Imported) -> Iterator[Message]:
    if path := imported.path:
        yield say(
            f"Imported into {path}, which deskcheck.toml extends:",
            f"{path} に取り込みました。deskcheck.toml はこれを継承します:",
        )
    for tool, source, words, patterns, rule in imported.taken:
        english = f"the rule {rule}, with {counted(patterns, 'pattern')}" if rule else counted(words, "word")
        japanese = f"ルール {rule}（パターン {patterns:,} 件）" if rule else f"単語 {words:,} 件"
        yield say(f"  {tool}, {source}: {english}", f"  {tool}、{source}: {japanese}")
    if imported.left:
        yield say("Not imported:", "取り込まなかったもの:")
    groups: defaultdict[tuple[str, str, Message], list[str]] = defaultdict(list)
    for tool, source, what, reason in imported.left:
        file = PurePosixPath(source)
        # A style's rules are files of one folder.
        is_a_rule = tool == "Vale" and not what and file.suffix == ".yml"
        place, part = (f"{file.parent}/", file.name) if is_a_rule else (source, what)
        groups[tool, place, reason].append(part)
    for (tool, place, reason), parts in groups.items():
        named, more = ", ".join(filter(None, parts[:_MOST_NAMED])), len(parts) - _MOST_NAMED
        english, japanese = (
            (f"{named} and {more} more", f"{named} ほか {more} 件") if more > 0 else (named, named)
        )
        yield say(
            f"  {tool}, {place}{f' ({english})' * bool(named)}: {reason}",
            f"  {tool}、{place}{f'（{japanese}）' * bool(named)}: {reason.japanese}",
        )
