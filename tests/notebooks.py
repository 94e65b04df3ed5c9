"""Notebooks for the tests."""

import json


def markdown(text, **more):
    return {"cell_type": "markdown", "metadata": {}, "source": text, **more}


def code(text, outputs=()):
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {},
        "outputs": [*outputs],
        "source": text,
    }


def notebook(*cells, as_lists=True, **spelling):
    """A plain string is a Markdown cell. By default it is spelt as Jupyter saves it."""
    cells = [markdown(cell) if isinstance(cell, str) else cell for cell in cells]
    if as_lists:
        cells = [cell | {"source": cell["source"].splitlines(keepends=True)} for cell in cells]
    whole = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(whole, **{"indent": 1, "ensure_ascii": False} | spelling) + "\n"


def sources(text):
    return ["".join(cell["source"]) for cell in json.loads(text)["cells"]]
