"""Contradictions and relations in a real server process, in Neovim and in VS Code."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.stdio_client import position
from citations.test_editors import CAN, Client
from deep.test_claims import CLAIM, DENIAL, RULE
from deskcheck.api.deep import models_for
from deskcheck.api.host import QUIET
from editors.code_server import code_server, window
from editors.test_nvim import ENABLE, Neovim
from editors.test_vscode import EXTENSION
from support import document, write
from tools import needs, needs_models

MAIN = document("A café 🌊 stands by. Our gauge needs \\emph{no} external power.\n\n\\input{results}")
PAPER = {"main.tex": MAIN, "results.tex": f"\\section{{Results}}\nSee 🌊. {DENIAL}\n"}


def span(line, start, end):
    return {"start": position(line, start), "end": position(line, end)}


@pytest.fixture
def models_folder(tmp_path):
    """The editors under test have a home of their own, without the hub's cache."""
    (folder := tmp_path / "models").mkdir()
    for model, path in models_for(QUIET).folders.items():
        (folder / model.name).symlink_to(path)
    return folder


@pytest.fixture
def client(tmp_path):
    write(tmp_path, PAPER)
    with Client(tmp_path) as client:
        yield client


def start(client, folder, **settings):
    client.general = settings
    client.initialize(folder, CAN)
    client.until(lambda message: message.get("method") == "workspace/configuration")
    client.open(client.paper, MAIN)
    client.diagnostics(client.paper, 1)


def assert_holds_no_model(client):
    if os.path.exists(maps := f"/proc/{client.process.pid}/maps"):
        assert "onnxruntime" not in Path(maps).read_text()


@needs_models
def test_typing_goes_on_while_another_process_finds_the_relations(client, tmp_path):
    start(client, tmp_path)
    asked = client.command("relations", client.paper, span(2, 30, 30))
    client.change(client.paper, 2, (3, 0), (3, 0), "The the end.")
    assert "doubled-word" in [each["code"] for each in client.diagnostics(client.paper, 2)]
    assert not [each for each in client.heard if each.get("id") == asked and "result" in each]
    result = client.answer_to(asked)["result"]
    place = {"uri": (tmp_path / "results.tex").as_uri(), "range": span(1, 8, 8 + len(DENIAL))}
    assert result["claim"] == CLAIM
    assert result["relations"] == [{**place, "text": DENIAL, "relation": "contradicts"}]
    assert_holds_no_model(client)


def test_the_command_names_what_it_lacks(client, tmp_path):
    start(client, tmp_path, modelsFolder=str(tmp_path))
    for arguments, cause in (
        ((client.paper,), "a range"),
        ((client.paper, span(-1, 0, 0)), "a range"),
        ((client.bib, span(0, 0, 0)), "Open the document"),
        ((client.paper, span(0, 0, 5)), "Select a claim"),
        ((client.paper, span(2, 21, 40)), "The deep read needs"),
    ):
        assert cause in client.answer_to(client.command("relations", *arguments))["error"]["message"]


@needs_models
def test_a_contradiction_links_to_the_other_file_and_a_pin_loads_no_model(client, tmp_path):
    start(client, tmp_path, deep=True)
    (related,) = client.finding(RULE)["relatedInformation"]
    assert related["location"]["uri"] == client.paper
    client.answer_to(client.command("pin", client.paper))
    client.change(client.paper, 2, (2, 37), (2, 47), "")
    assert "guard/logic" in [each["code"] for each in client.diagnostics(client.paper, 2)]
    assert_holds_no_model(client)


@pytest.mark.posix
@needs_models
@needs("nvim", "install Neovim 0.11 or later, such as conda-forge's nvim")
def test_in_neovim_a_selection_fills_the_quickfix_list(tmp_path, models_folder):
    nvim = Neovim(tmp_path)
    nvim.write(PAPER)
    seen = nvim.run(
        """
        vim.cmd.edit('main.tex')
        user.wait('the status', function() return user.statusline() ~= '' end)
        user.keys('3GfOv$:DeskcheckRelations<CR>')
        user.wait('the list', function() return vim.fn.getqflist()[1] end)
        seen.title, seen.text = vim.fn.getqflist({ title = 0 }).title, vim.fn.getqflist()[1].text
        vim.cmd.cfirst()
        seen.rest = vim.fn.getline('.'):sub(vim.fn.col('.'))
        """,
        init=f"vim.env.DESKCHECK_MODELS_DIR = [[{models_folder}]]\n{ENABLE}",
    )
    assert seen["title"] == f"1 sentence bears on “{CLAIM}”"
    assert (seen["text"], seen["rest"]) == (f"contradicts: {DENIAL}", DENIAL)


@pytest.mark.posix
@needs_models
@needs("npm", "install Node.js 20 or later")
@needs("code-server", "micromamba install -c conda-forge code-server")
@needs("chromium", "apt-get install chromium")
def test_in_vs_code_a_chosen_relation_opens_its_file(tmp_path, models_folder):
    subprocess.run([shutil.which("npm"), "run", "package", "--prefix", EXTENSION], check=True)
    write(tmp_path / "paper", PAPER)
    write(tmp_path, {"bin/deskcheck": f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m deskcheck "$@"\n'})
    (tmp_path / "bin/deskcheck").chmod(0o755)
    settings = {"deskcheck.modelsFolder": str(models_folder)}
    with (
        code_server(tmp_path / "home", EXTENSION / "deskcheck.vsix", [tmp_path / "bin"], settings) as address,
        window(address, tmp_path / "paper", tmp_path / "failure.png") as code,
    ):
        code.open("main.tex")
        expect(code.status).to_contain_text("words")
        code.text.get_by_text("external power").click()
        code.run("deskcheck: Find Related Claims")
        code.pick("contradicts", prompt="1 sentence bears on")
        expect(code.editor).to_have_attribute("data-uri", re.compile("/results.tex$"))
