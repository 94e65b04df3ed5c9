"""What installing compiles only saves time: a run that cannot use it finds the same."""

import subprocess
import sys

import pytest

from support import document, write

TEXT = "We went to to the shop, and it's door was shut. They has a 3 km walk. We recieve a apple from Erd\\H{o}s.\n"
PROGRAM = """
import re, sys, tomllib
from deskcheck.language import parsed_toml, precompiled, tables
{setup}
made = []
def noting(function):
    return lambda *arguments: made.append(sys._getframe(1).f_globals["__name__"]) or function(*arguments)
re.compile, tomllib.loads = noting(re.compile), noting(tomllib.loads)
from deskcheck.cli import main
main(["lint", "--no-cache", "--format", "json", "main.tex"])
print(made.count(precompiled.__name__), made.count(parsed_toml.__name__), file=sys.stderr)
"""


def lint_after(setup, folder):
    command = [sys.executable, "-c", PROGRAM.format(setup=setup)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return done.stdout, *map(int, done.stderr.split())


@pytest.mark.parametrize(
    "setup",
    [
        "precompiled._TABLE = parsed_toml._TABLE = tables.Table('absent')",
        "precompiled._PYTHON = 'another'; parsed_toml.crc32 = lambda edited: 0",
    ],
    ids=["no tables", "another Python and edited lists"],
)
def test_the_findings_are_the_same_without_the_tables(tmp_path, setup):
    write(tmp_path, {"main.tex": document(TEXT)})
    found, compiled, parsed = lint_after("", tmp_path)
    found_without, compiled_without, parsed_without = lint_after(setup, tmp_path)
    assert "doubled-word" in found and found == found_without
    assert compiled * 4 < compiled_without and parsed < parsed_without
