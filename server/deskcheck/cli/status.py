"""Exit statuses, and why a command could not run."""

FINE = 0
FINDINGS = 1
COULD_NOT_RUN = 2
# What a shell reports for SIGINT and SIGPIPE.
INTERRUPTED = 130
BROKEN_PIPE = 141


class CommandError(Exception):
    """The command cannot run. The message names the cause."""


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
