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


def test_the_installed_copy_lints_and_serves_its_own_rule_pages(installed, tmp_path):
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
