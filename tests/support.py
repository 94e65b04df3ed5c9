"""What the tests share."""

import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.engine.reports import Diagnostic

REPOSITORY = Path(__file__).resolve().parent.parent
CORPUS = REPOSITORY.parent / "shared" / "corpus"
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="no corpus at ../shared/corpus")


class Found(NamedTuple):
    path: str
    line: int
    text: str
    rule: str
    severity: str
    message: str
    diagnostic: Diagnostic


def write(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())


def lint(folder, files, *, open=None, select=None):
    """Writes the files and checks `open` (by default the first) with what it includes."""
    write(folder, files)
    ids = select.split(",") if isinstance(select, str) else select
    engine = Engine(Selection(select=None if ids is None else frozenset(ids)))
    found = []
    for path in engine.included(folder / (open or next(iter(files)))):
        report = engine.check(path)
        crashes = [each for each in report.skipped if "crashed" in each.reason]
        assert not crashes, crashes
        name = Path(os.path.relpath(path, folder)).as_posix()
        for each in report.diagnostics:
            line, text = report.lines.line_of(each.start) + 1, report.text[each.start : each.end]
            found.append(Found(name, line, text, each.rule, each.severity, each.message, each))
    return found


def found_by(folder, files, rule, **how):
    """One rule's findings, with the defaults on unless `select` is given."""
    return [each for each in lint(folder, files, **how) if each.rule == rule]


def unmarked(text):
    return re.sub("[⟦⟧]", "", text)


def marks_in(text):
    """What stands between ⟦ and ⟧."""
    return re.findall("(?s)⟦(.*?)⟧", text)


def document(body, preamble=""):
    return f"\\documentclass{{article}}\n{preamble}\\begin{{document}}\n{body}\n\\end{{document}}\n"


def run_cli(*args, cwd, stdin=None):
    command = [sys.executable, "-m", "deskcheck", *map(str, args)]
    return subprocess.run(command, cwd=cwd, input=stdin, capture_output=True, encoding="utf-8", check=False)
