"""A built wheel works away from the checkout."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from benchmarks.stdio_client import StdioClient
from lsp.editor import path_of
from support import REPOSITORY


@pytest.fixture
def installed(tmp_path, monkeypatch):
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", site, REPOSITORY], check=True)
    monkeypatch.setenv("PYTHONPATH", os.fspath(site))
    return site


def files_under(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder) for path in found if not path.name.startswith(".")}


def test_the_installed_copy_is_whole_and_lints_and_serves_its_own_rule_pages(installed, tmp_path):
    # Data files too, and the tables that installing makes.
    for package in ("server/deskcheck", "rules/deskcheck_rules", "presets/deskcheck_presets"):
        source = REPOSITORY / package
        assert files_under(source) - files_under(installed / source.name) == set()
    assert list(installed.rglob("*.table"))

    paper = shutil.copytree(REPOSITORY / "docs" / "example", tmp_path / "paper")
    command = [sys.executable, "-m", "deskcheck", "lint"]
    assert "doubled-word" in subprocess.run(command, cwd=paper, capture_output=True, text=True).stdout

    with StdioClient(cwd=paper) as client:
        client.initialize(paper)
        uri = (paper / "note.md").as_uri()
        client.open(uri, "We went to to town.\n", "markdown")
        page = path_of(client.diagnostics(uri, 1)[0]["codeDescription"]["href"])
    assert page.is_relative_to(installed)
    assert "doubled-word" in page.read_text(encoding="utf-8")

    linked = {
        each.parent / target
        for each in page.parent.rglob("*.md")
        for target in re.findall(r"\]\((\.\./[^)#]+\.md)", each.read_text(encoding="utf-8"))
    }
    assert linked
    assert [target for target in linked if not target.is_file()] == []
