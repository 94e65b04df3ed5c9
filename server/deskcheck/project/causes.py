"""Why the system refused, in words that fit into a message."""


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
