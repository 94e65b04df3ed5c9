"""What a server's process has used, as Linux tells it."""

import ctypes
import os
import re
import time
from pathlib import Path

# What answering the requests of `wait_until_idle` may take.
IDLE_CPU_SECONDS = 0.02


def cpu_seconds(client):
    """By the process's own CPU clock: /proc counts in ticks of 10 ms."""
    clock = ctypes.c_int()
    if error := ctypes.CDLL(None).clock_getcpuclockid(client.process.pid, ctypes.byref(clock)):
        raise OSError(error, os.strerror(error))
    return time.clock_gettime(clock.value)


def megabytes(client, *, peak=False):
    status = Path(f"/proc/{client.process.pid}/status").read_text()
    return int(re.search(rf"{'VmHWM' if peak else 'VmRSS'}:\s*(\d+)", status)[1]) / 1024


def wait_until_idle(client):
    """Reads what is published meanwhile, as an editor would: a full pipe would stall the server."""
    used = -1.0
    while -used + (used := cpu_seconds(client)) > IDLE_CPU_SECONDS:
        for _ in range(10):
            client.request("benchmark/unknownMethod")
            time.sleep(0.05)
