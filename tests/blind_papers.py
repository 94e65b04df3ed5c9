"""What the tests of the rules for blind review share."""

import pymupdf

from building import build
from support import lint, marks_in, unmarked

PRESET = '{"type": "venue", "blind": true, "acknowledgments_in_review": false}'
SETTINGS = {"deskcheck.toml": 'venue = "./blind.jsonc"\n', "blind.jsonc": PRESET}


def paper(body, preamble="", kind="\\documentclass{article}"):
    return f"{kind}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def assert_marked(folder, rule, text, name="main.tex"):
    """The rule reports just what stands between ⟦ and ⟧."""
    found = lint(folder, {name: unmarked(text), **SETTINGS}, select=rule)
    assert [each.text for each in found] == marks_in(text)
    return found


def printed(folder):
    with pymupdf.open(build(folder, passes=1)) as pdf:
        return " ".join(" ".join(page.get_text() for page in pdf).split())
