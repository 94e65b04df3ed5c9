"""The edit that makes a house rule of a selection and its replacement."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from deskcheck.api import DeskcheckError
from deskcheck.api.values import ja, message_of, say
from deskcheck.lsp.buffers import Snapshot
from deskcheck.lsp.checker import Checker
from deskcheck.lsp.client import Client
from deskcheck.lsp.edits import config_edit
from deskcheck.lsp.publisher import Publisher


def house_rule_edit(
    path: Path,
    pair: tuple[str, str],
    checker: Checker,
    buffers: Mapping[Path, Snapshot],
    publisher: Publisher,
    client: Client,
) -> types.WorkspaceEdit:
    if (config := checker.config_file(path)) is None:
        raise JsonRpcInvalidParams(
            say(
                "This document has no deskcheck.toml that can be written. Save it, or open its folder.",
                "この文書には、書き込める deskcheck.toml がありません。文書を保存するか、"
                "そのフォルダーを開いてください。",
            )
        )
    change = partial(checker.project.with_rule_for_pair, path, *pair)
    try:
        return config_edit(
            change, config.text, publisher.uri_of(config.path), buffers.get(config.path), client
        )
    except DeskcheckError as error:
        raise JsonRpcInvalidParams(message_of(error)) from None
    except ValueError as error:
        raise JsonRpcInvalidParams(
            say(
                f"{config.path} cannot take another house rule: {error}",
                f"{config.path} にハウスルールを追加できません: {ja(error)}",
            )
        ) from None
