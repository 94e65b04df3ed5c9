"""LSP's message frames on blocking streams. pygls's own reader hops to a thread three times a message."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from threading import Lock
from typing import BinaryIO

from deskcheck.lsp.controls import with_visible_controls

# Not anchored: after a frame with too short a length, the next header follows the rest of its body.
_LENGTH = re.compile(rb"content-length:[ \t]*(\d{1,12})\s*$", re.IGNORECASE)
_CHUNK_BYTES = 2**20


def read_messages(stream: BinaryIO) -> Iterator[bytes]:
    length = None
    while line := stream.readline():
        if match := _LENGTH.search(line):
            length = int(match[1])
        elif length is not None and not line.strip():
            # In chunks, so that a wrong length allocates nothing.
            chunks = []
            while length and (chunk := stream.read(min(length, _CHUNK_BYTES))):
                chunks.append(chunk)
                length -= len(chunk)
            if length:
                return
            yield b"".join(chunks)
            length = None


class Writer:
    """Writes whole frames, from any thread."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._lock = Lock()

    def write(self, data: bytes) -> None:
        rest = memoryview(with_visible_controls(data))
        # If the client has gone, the end of input stops the server.
        with self._lock, suppress(OSError):
            while rest:
                rest = rest[os.write(self._descriptor, rest) :]

    def close(self) -> None:
        """The descriptor closes with the process."""
