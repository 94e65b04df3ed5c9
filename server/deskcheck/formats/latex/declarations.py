"""What settings may say about macros and environments whose definitions are out of sight."""

from typing import NamedTuple

COMMAND_MEANINGS = {
    "text": "prints its argument as prose",
    "note": "prints its argument apart from the sentence, like a margin note",
    "ignore": "prints nothing that should be checked",
    "word": "prints something that counts as one word",
    "code": "prints its argument as code",
    "math": "prints its argument as a formula",
    "label": "defines the label in its argument",
    "ref": "refers to the labels in its argument",
    "cite": "cites the keys in its argument",
    "input": "reads the file in its argument",
}
ENVIRONMENT_MEANINGS = {
    "text": "holds prose",
    "ignore": "holds no prose, though its labels and references count",
    "verbatim": "holds code",
    "math": "holds a displayed formula",
    "list": "holds items",
    "table": "holds rows and cells",
    "quote": "holds a quotation",
    "float": "is a figure or a table with a caption",
}


class Declarations(NamedTuple):
    """Pairs of a name, with or without its backslash, and a meaning."""

    commands: tuple[tuple[str, str], ...] = ()
    environments: tuple[tuple[str, str], ...] = ()
