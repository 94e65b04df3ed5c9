"""The edit that sets a project's venue."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from deskcheck.api.edits import set_venue
from deskcheck.api.values import ja, say
from deskcheck.lsp.buffers import Snapshot
from deskcheck.lsp.client import Client
from deskcheck.lsp.edits import config_edit
from deskcheck.lsp.publisher import ConfigFile, Publisher


class VenueChoice(NamedTuple):
    venue: str = ""
    kind: str = ""
    # The text of a new preset, in place of a venue.
    preset: str = ""


def venue_edit(
    choice: VenueChoice,
    config: ConfigFile | None,
    buffers: Mapping[Path, Snapshot],
    publisher: Publisher,
    client: Client,
) -> types.WorkspaceEdit:
    if config is None:
        raise JsonRpcInvalidParams(
            say(
                "This document has no deskcheck.toml that can be written. Save it, or open its folder.",
                "この文書には、書き込める deskcheck.toml がありません。文書を保存するか、"
                "そのフォルダーを開いてください。",
            )
        )
    edits, venue = [], choice.venue
    if choice.preset:
        paths = (config.path.with_name(f"venue{f'-{number}' * (number > 1)}.jsonc") for number in count(1))
        path = next(each for each in paths if not (each.is_symlink() or each.exists() or each in buffers))
        edits.append(config_edit(lambda _: choice.preset, None, publisher.uri_of(path), None, client))
        venue = f"./{path.name}"
    uri, buffer = publisher.uri_of(config.path), buffers.get(config.path)
    try:
        edits.append(
            config_edit(lambda text: set_venue(text, venue, choice.kind), config.text, uri, buffer, client)
        )
    except ValueError as error:
        raise JsonRpcInvalidParams(
            say(
                f"{config.path} is not valid TOML: {error}",
                f"{config.path} は TOML として正しくありません: {ja(error)}",
            )
        ) from None
    return _joined(edits)


def _joined(edits: list[types.WorkspaceEdit]) -> types.WorkspaceEdit:
    changes = {uri: each for edit in edits for uri, each in (edit.changes or {}).items()}
    steps = [step for edit in edits for step in edit.document_changes or ()]
    if not steps:
        return types.WorkspaceEdit(changes)
    # A client reads only one of the two forms.
    steps += (
        types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri, None), list(each))
        for uri, each in changes.items()
    )
    return types.WorkspaceEdit(document_changes=steps)
