"""Spells out the control characters in all that the client may show."""

import json
import re
from typing import Any

from deskcheck.api.controls import visible

# How ASCII JSON writes them. Only a message with one, or with a title, is looked into.
_SUSPECT = re.compile(rb'\\(?:[bfr]|u00[01789]|u202[89a-e]|u206[6-9])|"title"')
# These go into a document, name something, or come back to us.
_EXACT = frozenset({"arguments", "data", "edit", "href", "id", "newText", "path", "uri"})


def with_visible_controls(frame: bytes) -> bytes:
    # Without the escaped backslashes, as those of LaTeX's commands.
    if not _SUSPECT.search(frame.replace(b"\\\\", b"")):
        return frame
    body = json.dumps(_shown(json.loads(frame.partition(b"\r\n\r\n")[2])))
    return f"Content-Length: {len(body)}\r\n\r\n{body}".encode()


def _shown(value: Any, key: str = "") -> Any:
    if key in _EXACT:
        return value
    if isinstance(value, dict):
        return {name: _shown(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_shown(each, key) for each in value]
    if isinstance(value, str):
        text = visible(value.replace("\r\n", "\n"))
        return re.sub("[\t\n]", " ", text) if key == "title" else text
    return value
