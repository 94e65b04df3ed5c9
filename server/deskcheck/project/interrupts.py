"""Keeps the process from ending while a file is half written."""

import atexit
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

_ENDINGS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_WRITING = threading.RLock()
# Only the main thread hears of a signal. On its way out it waits for another that is writing.
atexit.register(_WRITING.acquire, timeout=10)


@contextmanager
def interrupts_held() -> Iterator[Sequence[int]]:
    """Gives the signals that have come so far. They take effect when the block ends."""
    come: list[int] = []
    handlers = {}
    try:
        if threading.current_thread() is threading.main_thread():
            for number in _ENDINGS:
                if signal.getsignal(number) not in (signal.SIG_IGN, None):
                    handlers[number] = signal.signal(number, lambda number, _: come.append(number))
        with _WRITING:
            yield come
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in come:
            signal.raise_signal(number)
