"""Runs the server on standard input and output, for as long as its client is there."""

import gc
import os
import signal
import sys
from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deskcheck.api.pages import Registry

_CLIENT_POLL_SECONDS = 1.0
# With Python's 700, a cold read spends much of its time looking for cycles among objects that all stay.
_ALLOCATIONS_PER_COLLECTION = 50_000


def serve(rules: "Registry | None" = None) -> int:
    """Returns the exit status that LSP asks for: 0 after a `shutdown`, else 1."""
    # Whatever else is printed, also by an import or by C code, goes to stderr.
    incoming, outgoing = os.dup(0), os.dup(1)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    gc.disable()

    from deskcheck.lsp.framing import Writer, read_messages
    from deskcheck.lsp.server import create_server

    server = create_server(rules)
    server.protocol.set_writer(Writer(outgoing))
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    gc.enable()

    def listen() -> None:
        with suppress(OSError), open(incoming, "rb") as stream:
            for body in read_messages(stream):
                server.protocol.receive(body)
                if server.protocol.exited:
                    break

    listener = Thread(target=listen, name="deskcheck-listener", daemon=True)
    listener.start()
    with suppress(KeyboardInterrupt):
        # Ending in order lets a file that is being written be finished.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        while listener.is_alive() and not server.client.is_gone():
            listener.join(_CLIENT_POLL_SECONDS)
    return 0 if server.protocol.was_shut_down else 1
