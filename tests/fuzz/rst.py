"""Fuzzes the reader of reStructuredText, and every rule behind it: `python tests/fuzz/rst.py -max_total_time=45`.

It needs atheris. Add what it finds to the tests in tests/formats/rst.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["deskcheck.formats"]):
    import deskcheck.formats.rst.fitting  # noqa: F401

sys.path.insert(0, str(Path(__file__).parent.parent))
from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from fuzz.rst_pieces import PIECES
from fuzz.soundness import check_soundly

WITH_RULES, READING_ONLY = (Engine(Selection(select=frozenset(ids))) for ids in (["all"], []))


def one_input(data):
    """Each byte picks a piece of markup or prose."""
    text = "".join(PIECES[byte % len(PIECES)] for byte in data)
    try:
        # The rules cost many times what the reader does, so they see one text in four.
        check_soundly(READING_ONLY if sum(data) % 4 else WITH_RULES, FOLDER / "a.rst", text)
    except AssertionError:
        print(repr(text))
        raise


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        FOLDER = Path(name)
        (FOLDER / "conf.py").write_text("project = 'a'")
        atheris.Setup(
            [sys.argv[0], "-max_len=100", "-len_control=0", f"-artifact_prefix={name}/", *sys.argv[1:]],
            one_input,
        )
        atheris.Fuzz()
