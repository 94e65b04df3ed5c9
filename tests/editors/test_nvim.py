"""Drives real Neovim, headless, with editors/nvim on its runtime path. nvim_user.lua is the user."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest

from building import needs_tex
from editors.draft import DRAFT, FAULT_OF_THE_PDF, FAULTS_OF_THE_SOURCE
from editors.samples import SAMPLES
from tools import needs

pytestmark = needs("nvim", "install Neovim 0.11 or later, such as conda-forge's nvim")

HERE = Path(__file__).parent
PLUGIN = HERE.parents[1] / "editors" / "nvim"
SCRIPTS = Path(sysconfig.get_path("scripts"))
ENABLE = "vim.lsp.enable('deskcheck')"

# Before each finding stand characters whose lengths differ in UTF-8, UTF-16 and UTF-32.
BODY = "The café 🌊 at 東京 logs the the tide.\n\nA naïve 🌊 gauge is is cheap.\n"
PAPER = "\\documentclass{article}\n\\begin{document}\n" + BODY + "\\end{document}\n"
NOTES = "# Notes\n\n" + BODY


class Neovim:
    def __init__(self, folder):
        self.home = folder / "home"
        self.project = folder / "my 論文"
        self.project.mkdir()

    def write(self, files):
        for name, text in files.items():
            path = self.project / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")

    def run(self, scenario, *, init=ENABLE, plugin=PLUGIN, path=(SCRIPTS,)):
        """Returns what the Lua `scenario` put into `seen`."""
        config = self.home / "config" / "nvim"
        config.mkdir(parents=True, exist_ok=True)
        (config / "init.lua").write_text(f"vim.opt.runtimepath:append([[{plugin}]])\n{init}\n", "utf-8")
        (self.home / "scenario.lua").write_text(f"local user, seen = ...\n{scenario}", "utf-8")
        environment = {
            "HOME": self.home,
            "LANG": "C.UTF-8",
            "PATH": os.pathsep.join(map(str, path)),
            "SCENARIO": self.home / "scenario.lua",
            "SEEN": self.home / "seen.json",
            **{f"XDG_{kind.upper()}_HOME": self.home / kind for kind in ("config", "data", "state", "cache")},
        }
        start = f"lua vim.schedule(function() dofile([[{HERE / 'nvim_user.lua'}]]) end)"
        done = subprocess.run(
            [shutil.which("nvim"), "--headless", "-n", "-c", start],
            cwd=self.project,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=200,
            check=True,
        )
        seen = json.loads((self.home / "seen.json").read_text("utf-8"))
        assert not seen["failure"], seen["failure"] + done.stderr
        return seen


@pytest.fixture
def nvim(tmp_path):
    return Neovim(tmp_path)


@pytest.fixture
def clone(tmp_path):
    """Another clone, with no server installed in it."""
    shutil.copytree(PLUGIN, tmp_path / "clone" / "editors" / "nvim")
    return tmp_path / "clone"


@pytest.mark.parametrize(
    ("name", "text", "comment"),
    [
        ("main.tex", PAPER, "% deskcheck-disable-next-line doubled-word"),
        ("notes.md", NOTES, "<!-- deskcheck-disable-next-line doubled-word -->"),
    ],
    ids=["latex", "markdown"],
)
def test_from_squiggle_to_silence(nvim, name, text, comment):
    nvim.write({name: text})
    seen = nvim.run(f"""
        vim.cmd.edit('{name}')
        seen.squiggle = user.squiggles('doubled-word', 2)
        user.wait('the status', function() return user.statusline() ~= '' end)
        local words = require('deskcheck').status().words
        seen.hover = user.hover()
        user.act('Open the page of doubled-word')
        user.wait('the page', function() return vim.fn.expand('%:t') == 'doubled-word.md' end)
        seen.page, seen.page_is_readonly = user.text(), vim.bo.readonly
        local page = vim.fn.bufnr()
        user.keys('<C-o>')
        user.act('')
        seen.next_squiggle = user.squiggles('doubled-word', 1)
        user.act('Disable doubled-word for this line')
        user.squiggles('doubled-word', 0)
        seen.text = user.text()
        user.keys('/logs<CR>ithen then <Esc>')
        seen.typed_squiggle = user.squiggles('doubled-word', 1)
        user.wait('a word more', function() return require('deskcheck').status().words == words + 1 end)
        vim.cmd('write | bdelete | edit {name}')
        user.wait('the status again', function() return user.statusline() ~= '' end)
        seen.words, seen.statusline = require('deskcheck').status().words, user.statusline()
        seen.servers_of_page = #vim.lsp.get_clients({{ bufnr = page }})
        seen.health = user.health()
        seen.statusline_elsewhere = user.statusline()
    """)
    assert (seen["squiggle"], seen["next_squiggle"], seen["typed_squiggle"]) == (
        "the the",
        "is is",
        "then then",
    )
    assert "doubled-word" in seen["hover"] and "How to fix" in seen["hover"]
    assert seen["page"].startswith("# doubled-word\n")
    assert (seen["page_is_readonly"], seen["servers_of_page"]) == (True, 0)
    assert seen["text"] == text.replace("the the", "the").replace("A naïve", f"{comment}\nA naïve")
    assert (seen["statusline"], seen["statusline_elsewhere"]) == (f"{seen['words']} words", "")
    assert str(SCRIPTS / "deskcheck") in seen["health"] and f"{name}: {seen['statusline']}" in seen["health"]
    assert "ERROR" not in seen["health"] and "WARNING" not in seen["health"]
    assert seen["messages"] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_fix_all_and_disable_file_beside_another_server(nvim, encoding):
    nvim.write({"notes.md": NOTES})
    other = f"""vim.lsp.config('other', {{
        cmd = {{ [[{sys.executable}]], [[{HERE / "other_server.py"}]], '{encoding}' }},
        capabilities = {{ general = {{ positionEncodings = {{ '{encoding}' }} }} }},
    }})"""
    seen = nvim.run(
        """
        vim.cmd.edit('notes.md')
        seen.squiggles = { user.squiggles('tide', 1), user.squiggles('doubled-word', 2) }
        seen.encoding = vim.lsp.get_clients({ name = 'other' })[1].offset_encoding
        vim.lsp.buf.code_action({ context = { only = { 'source.fixAll.deskcheck' } }, apply = true })
        user.squiggles('doubled-word', 0)
        seen.fixed = user.text()
        user.keys('u')
        user.squiggles('doubled-word', 2)
        user.act('Disable doubled-word for this file')
        user.squiggles('doubled-word', 0)
        seen.silenced = user.text()
        """,
        init=other + "\nvim.lsp.enable({ 'other', 'deskcheck' })",
    )
    assert (seen["encoding"], seen["squiggles"]) == (encoding, ["tide", "the the"])
    assert seen["fixed"] == NOTES.replace("the the", "the").replace("is is", "is")
    assert "<!-- deskcheck-disable-file doubled-word -->" in seen["silenced"] and BODY in seen["silenced"]


def test_turning_a_rule_off_writes_to_the_right_project_of_one_server(nvim):
    files = {"a/docs/notes.md": NOTES, "b/docs/notes.md": NOTES, "c/notes.md": NOTES}
    nvim.write({**files, "a/deskcheck.toml": "# Ours.\n", "b/.git/HEAD": ""})
    nvim.run(f"""
        local names = {{ {", ".join(map(repr, files))} }}
        for _, name in ipairs(names) do vim.cmd.edit(name) end
        for number, name in ipairs(names) do
          vim.cmd.buffer(name)
          user.squiggles('doubled-word', 2)
          user.act('Turn off doubled-word')
          user.squiggles('doubled-word', 0)
          vim.cmd.wall()
        end
        user.servers(1)
    """)
    for project in "abc":
        written = (nvim.project / project / "deskcheck.toml").read_text()
        assert tomllib.loads(written) == {"rules": {"doubled-word": "off"}}
        assert written.startswith("# Ours.") == (project == "a")


def test_settings_apply_under_the_projects_own(nvim):
    nvim.write({"notes.md": NOTES, "own/notes.md": NOTES, "main.tex": PAPER})
    nvim.write({"own/deskcheck.toml": '[rules]\ndoubled-word = "info"\n'})
    settings = "{ venue = 'acl-2026', messageLanguage = 'ja', rules = { ['doubled-word'] = 'error' } }"
    seen = nvim.run(
        """
        for name, severity in pairs({ ['notes.md'] = 'ERROR', ['own/notes.md'] = 'INFO' }) do
          vim.cmd.edit(name)
          user.wait(severity, function()
            return vim.iter(vim.diagnostic.get(0, { severity = severity })):find(function(found)
              return found.code == 'doubled-word'
            end)
          end)
        end
        user.squiggles('doubled-word', 2)
        seen.hover = user.hover()
        vim.cmd.edit('main.tex')
        user.wait('the venue', function() return user.statusline():find('acl%-2026') end)
        seen.health = user.health()
        """,
        init=f"vim.lsp.config('deskcheck', {{ settings = {{ deskcheck = {settings} }} }})\n{ENABLE}",
    )
    assert "直し方" in seen["hover"]
    assert "did not run: " in seen["health"]


def test_an_empty_table_of_settings_is_no_fault(nvim):
    """Lua sends an empty table as a list."""
    nvim.write({"notes.md": NOTES})
    seen = nvim.run(
        "vim.cmd.edit('notes.md') user.squiggles('doubled-word', 2) user.hover()",
        init=f"vim.lsp.config('deskcheck', {{ settings = {{ deskcheck = {{ rules = {{}} }} }} }})\n{ENABLE}",
    )
    assert seen["messages"] == []


@pytest.mark.parametrize(("name", "text"), SAMPLES.items(), ids=SAMPLES)
def test_each_format_is_checked_and_fixed(nvim, name, text):
    nvim.write({name: text})
    seen = nvim.run(f"""
        vim.cmd.edit('{name}')
        seen.squiggle = user.squiggles('doubled-word', 1)
        seen.hover = user.hover()
        user.act('')
        user.squiggles('doubled-word', 0)
        seen.fixed = user.text()
        vim.cmd.undo()
        user.squiggles('doubled-word', 1)
        user.act('Disable doubled-word for this line')
        user.squiggles('doubled-word', 0)
        seen.silenced = user.text()
    """)
    assert seen["squiggle"] == "is is" and "How to fix" in seen["hover"]
    assert seen["fixed"] == text.replace("is is", "is")
    assert "is is" in seen["silenced"] and "deskcheck-disable-next-line doubled-word" in seen["silenced"]


def test_which_files_are_attached(nvim):
    others = ["Cargo.toml", "package.json", "ci.yaml", "main.py"]
    ours = ["a.mdx", "a.qmd", "a.Rmd", "part.tex", "a.bib", "deskcheck.toml", "paperlint.json", "chaff.yaml"]
    ours += ["a.typ", "a.rst", "a.Rnw", "a.ipynb"]
    nvim.write(dict.fromkeys(others + ours, "") | {"a.mdx": NOTES})
    seen = nvim.run(f"""
        for _, name in ipairs({{ {", ".join(map(repr, others))} }}) do vim.cmd.edit(name) end
        for _, name in ipairs({{ {", ".join(map(repr, ours))} }}) do
          vim.cmd.edit(name)
          user.servers(1, 0)
        end
        seen.attached = vim.tbl_map(vim.fn.bufname, vim.tbl_keys(user.servers(1)[1].attached_buffers))
    """)
    assert sorted(Path(name).name for name in seen["attached"]) == sorted(ours)


@pytest.mark.posix
def test_the_server_is_found_in_the_clone_behind_a_link(nvim, clone, tmp_path):
    (clone / ".venv" / "bin").mkdir(parents=True)
    (clone / ".venv" / "bin" / "deskcheck").symlink_to(SCRIPTS / "deskcheck")
    (tmp_path / "link").symlink_to(clone / "editors" / "nvim")
    nvim.write({"notes.md": NOTES})
    seen = nvim.run(
        "vim.cmd.edit('notes.md') user.squiggles('doubled-word', 2) seen.health = user.health()",
        plugin=tmp_path / "link",
        path=[tmp_path / "nothing"],
    )
    assert str(clone / ".venv" / "bin" / "deskcheck") in seen["health"]


@pytest.mark.posix
def test_a_missing_server_is_named_once_and_the_projects_program_is_not_run(nvim, clone):
    programs = dict.fromkeys(["deskcheck", ".venv/bin/deskcheck"], "#!/bin/sh\n: > ran\n")
    nvim.write({"notes.md": NOTES, "main.tex": PAPER, **programs})
    for name in programs:
        (nvim.project / name).chmod(0o755)
    seen = nvim.run(
        f"""
        vim.cmd.edit('notes.md')
        vim.cmd.edit('main.tex')
        user.wait('a message', function() return user.messages[1] end)
        seen.health = user.health()
        vim.env.PATH = [[{SCRIPTS}]]
        vim.cmd('edit main.tex | edit')
        user.squiggles('doubled-word', 2)
        """,
        plugin=clone / "editors" / "nvim",
        path=[".", "", ".venv/bin"],
    )
    (message,) = seen["messages"]
    assert ".venv/bin/pip install ." in message and str(clone) in message
    assert "ERROR" in seen["health"] and ".venv/bin/pip install ." in seen["health"]
    assert not (nvim.project / "ran").exists()


@pytest.mark.parametrize(
    ("cmd", "said"),
    [
        ("'/no/such/deskcheck', 'server'", "/no/such/deskcheck, which is not a program"),
        (f"[[{sys.executable}]], '-m', 'no_such_module', 'server'", "No module named no_such_module"),
        (f"[[{sys.executable}]], '-m', 'deskcheck', 'server'", "OK deskcheck "),
    ],
    ids=["missing", "broken", "working"],
)
def test_health_tries_the_users_own_command(nvim, cmd, said):
    seen = nvim.run(
        "seen.health = user.health()", init=f"vim.lsp.config('deskcheck', {{ cmd = {{ {cmd} }} }})"
    )
    assert said in seen["health"]
    assert "deskcheck is not enabled" in seen["health"]


def test_a_word_is_added_to_the_dictionary(nvim):
    nvim.write({"notes.md": "Check the presusre first.\n"})
    nvim.run("""
        vim.cmd.edit('notes.md')
        user.squiggles('unknown-word', 1)
        user.act('Add "presusre" to the dictionary')
        user.squiggles('unknown-word', 0)
    """)
    assert tomllib.loads((nvim.project / "deskcheck.toml").read_text("utf-8")) == {"words": ["presusre"]}


PICKING = """
    local function answer(...)
      local answers = { ... }
      vim.ui.input = function(_, give) give(table.remove(answers, 1)) end
      vim.ui.select = function(items, options, choose)
        local labels, wanted = vim.tbl_map(options.format_item or tostring, items), table.remove(answers, 1)
        seen.first_choice = seen.first_choice or labels[1]
        for index, label in ipairs(labels) do
          if label:find(wanted, 1, true) then return choose(items[index]) end
        end
      end
    end
    local function checklist()
      local before = vim.fn.getqflist({ id = 0 }).id
      vim.cmd('DeskcheckReady')
      user.wait('the checklist', function() return vim.fn.getqflist({ id = 0 }).id ~= before end)
      return user.text()
    end
"""


@needs_tex
def test_from_first_draft_to_a_clean_checklist(nvim):
    nvim.write({"main.tex": DRAFT})
    seen = nvim.run(
        PICKING
        + r"""
        vim.cmd.edit('main.tex')
        user.squiggles('tex/special-character', 1)
        answer('(aidc-2026)', 'regular')
        vim.cmd('DeskcheckVenue')
        user.squiggles('tex/author-note', 1)
        seen.draft = checklist()
        user.keys('/tex\\/author-note<CR><CR>dd')
        user.squiggles('tex/special-character', 1)
        user.act('')
        user.squiggles('anonymity/acknowledgments', 1)
        user.keys('2dd')
        user.squiggles('anonymity/identity', 1)
        user.act('Set identity')
        user.wait('the names', function() return vim.fn.join(vim.fn.readfile('deskcheck.toml')):find('Orla Venn') end)
        vim.cmd([[%s/Orla Venn/Anonymous/ | write | silent !latexmk -pdf main]])
        user.squiggles('pdf/margin', 1)
        seen.built = checklist()
        user.keys('/pdf\\/margin<CR><CR>')
        vim.cmd([[s/\\mbox{\(.*\)}/ \1/ | write | silent !latexmk -pdf main]])
        seen.mended = checklist()
        """,
        path=(SCRIPTS, Path(shutil.which("pdflatex")).parent),
    )
    failed = {stage: re.findall(r"FAILED +(.*) \[", seen[stage]) for stage in ("draft", "built", "mended")}
    assert set(FAULTS_OF_THE_SOURCE) < set(failed["draft"])
    assert (failed["built"], failed["mended"]) == ([FAULT_OF_THE_PDF], [])
    assert "\nReady: " in seen["mended"]
    assert seen["first_choice"].endswith(("(acsac-2026)", "(aidc-2026)"))


def test_another_venue_is_asked_for_and_saved(nvim):
    nvim.write({"main.tex": PAPER})
    nvim.run(
        PICKING
        + """
        vim.cmd.edit('main.tex')
        user.squiggles('doubled-word', 2)
        answer('Other venue', '6', 'No', 'Yes')
        vim.cmd('DeskcheckVenue')
        user.squiggles('anonymity/identity', 1)
        """
    )
    assert tomllib.loads((nvim.project / "deskcheck.toml").read_text()) == {"venue": "./venue.jsonc"}
    assert '"body_pages_max": 6' in (nvim.project / "venue.jsonc").read_text()
