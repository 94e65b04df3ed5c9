"""A copy of this process, which starts with all that has been loaded and read."""

import os
import pickle
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from deskcheck.api.host import Receive, Send


@contextmanager
def copy_running(work: Callable[[Send], None]) -> Iterator[Receive | None]:
    try:
        reading, writing = os.pipe()
        child = os.fork()
    except OSError:
        yield None
        return
    if not child:
        os.close(reading)
        _serve(work, writing)
    try:
        os.close(writing)
        with open(reading, "rb") as stream:
            unpickler = pickle.Unpickler(stream)

            def receive() -> object:
                try:
                    return unpickler.load()
                except (EOFError, pickle.UnpicklingError):
                    return None

            yield receive
    finally:
        # Whoever started us may have children reaped unasked.
        with suppress(OSError):
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _serve(work: Callable[[Send], None], writing: int) -> NoReturn:
    """Whatever goes wrong, it ends in silence, and its parent does the work and tells of the fault."""
    try:
        with open(writing, "wb") as stream:
            # One for all that is sent, so that a file's text goes only once.
            pickler = pickle.Pickler(stream)

            def send(value: object) -> None:
                pickler.dump(value)
                stream.flush()

            work(send)
    finally:
        os._exit(0)
