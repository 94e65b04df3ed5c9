"""The command and the setting, in a real server process and in real Neovim."""

import json

import pytest

from benchmarks.stdio_client import PUBLISH, StdioClient
from citation_services import SLOW, TOO_MANY
from citations.works import AUTHORS, EXISTS, TIDES, entry
from editors.test_nvim import ENABLE, Neovim
from support import REPOSITORY, document, write
from tools import needs

PAPER = document("Tides rise~\\cite{tides}.\n\\bibliographystyle{plain}\n\\bibliography{refs}")
BIB = entry(author="Ada Example", doi=TIDES.doi)
CAN = {"window": {"workDoneProgress": True}, "workspace": {"configuration": True}}


class Client(StdioClient):
    def __init__(self, folder):
        super().__init__(cwd=folder)
        self.paper, self.bib = ((folder / name).as_uri() for name in ("main.tex", "refs.bib"))
        self.general, self.in_folder, self.heard = {}, {}, []
        self.on_message = self.heard.append

    def result_for(self, request):
        if request["method"] == "workspace/configuration":
            return [
                self.in_folder if "scopeUri" in item else self.general for item in request["params"]["items"]
            ]
        return None

    def command(self, name, *arguments):
        return self.ask("workspace/executeCommand", {"command": f"deskcheck.{name}", "arguments": arguments})

    def skipped(self):
        status = self.answer_to(self.command("status", self.paper))["result"]
        return {each["rule"]: each["reason"] for each in status["skipped"]}

    def finding(self, rule):
        def wanted(message):
            found = message["params"]["diagnostics"] if message.get("method") == PUBLISH else ()
            return [each for each in found if each["code"] == rule]

        return wanted(next(filter(wanted, self.heard), None) or self.until(wanted))[0]

    def params_of(self, method):
        return [each["params"] for each in self.heard if each.get("method") == method]


@pytest.fixture
def client(services, tmp_path):
    services.papers = [TIDES]
    write(tmp_path, {"main.tex": PAPER, "refs.bib": BIB})
    with Client(tmp_path) as client:
        yield client


def start(client, folder):
    client.initialize(folder, CAN)
    client.until(lambda message: message.get("method") == "workspace/configuration")
    client.open(client.paper, PAPER)
    client.diagnostics(client.paper, 1)


def test_the_command_shows_progress_lets_typing_go_on_and_leaves_diagnostics(services, client, tmp_path):
    start(client, tmp_path)
    assert EXISTS not in client.skipped() and services.requests == []
    services.faults = {"dblp": SLOW}
    asked = client.command("checkCitations", client.paper)
    client.until(lambda message: message.get("method") == "$/progress")
    client.change(client.paper, 2, (2, 0), (2, 0), "The the ")
    assert "doubled-word" in [each["code"] for each in client.diagnostics(client.paper, 2)]
    services.released.set()
    result = client.answer_to(asked)["result"]
    assert result == {"message": "Looked up 1 reference: 1 finding.", "findings": 1, "skipped": []}
    assert [each["value"]["kind"] for each in client.params_of("$/progress")] == ["begin", "end"]
    assert client.finding(AUTHORS)["range"]["start"] == {"line": 2, "character": 12}

    # The command was for once.
    count = len(services.requests)
    client.open(client.bib, entry(doi="10.0000/nil"), "bibtex")
    assert not [each for each in client.diagnostics(client.bib, 1) if each["code"] in (EXISTS, AUTHORS)]
    assert "not looked up yet" in client.skipped()[EXISTS] and len(services.requests) == count


def test_the_next_command_tries_again_a_service_that_refused(services, client, tmp_path):
    start(client, tmp_path)
    services.faults = dict.fromkeys(("dblp", "crossref"), TOO_MANY)
    result = client.answer_to(client.command("checkCitations", client.paper))["result"]
    assert result["findings"] == 0 and "Crossref refused with HTTP 429" in result["skipped"][0]["reason"]
    services.faults = {}
    assert client.answer_to(client.command("checkCitations", client.paper))["result"]["findings"] == 1


def test_the_command_reads_a_shared_database_within_the_paper_that_it_was_run_on(client, tmp_path):
    write(tmp_path, {"main.tex": PAPER.replace("\\cite{tides}", "too"), "talk.tex": PAPER})
    client.paper = (tmp_path / "talk.tex").as_uri()
    start(client, tmp_path)
    result = client.answer_to(client.command("checkCitations", client.paper))["result"]
    assert result["message"] == "Looked up 1 reference: 1 finding."
    client.finding(AUTHORS)

    # Closing another file does not take the finding away.
    client.open(notes := (tmp_path / "notes.md").as_uri(), "Notes.\n", "markdown")
    client.diagnostics(notes, 1)
    client.notify("textDocument/didClose", {"textDocument": {"uri": notes}})
    client.until(lambda message: message.get("method") == PUBLISH and message["params"]["uri"] == notes)
    client.open(client.bib, BIB, "bibtex")
    assert AUTHORS in [each["code"] for each in client.diagnostics(client.bib, 1)]


def test_the_command_refuses_what_has_no_citations(client, tmp_path):
    start(client, tmp_path)
    for arguments in ((), (7,), ((tmp_path / "notes.md").as_uri(),)):
        assert (
            "LaTeX or .bib"
            in client.answer_to(client.command("checkCitations", *arguments))["error"]["message"]
        )


def test_the_user_s_setting_looks_up_what_is_saved(services, client, tmp_path):
    client.general = {"online": True}
    start(client, tmp_path)
    client.finding(AUTHORS)
    client.open(client.bib, entry(doi="10.0000/half"), "bibtex")
    assert "not looked up yet" in client.skipped()[EXISTS]
    client.change(client.bib, 2, (5, 17), (5, 21), "whole")
    write(tmp_path, {"refs.bib": entry(doi="10.0000/whole")})
    client.notify("textDocument/didSave", {"textDocument": {"uri": client.bib}})
    assert "10.0000/whole" in client.finding(EXISTS)["message"]
    assert "half" not in str(services.requests) and not client.params_of("window/showMessage")


def test_nothing_of_the_workspace_turns_it_on(services, client, tmp_path):
    client.in_folder = {"online": True}
    write(tmp_path, {"deskcheck.toml": f'online = true\n[rules]\n"{EXISTS}" = "error"'})
    start(client, tmp_path)
    assert "needs the network" in client.skipped()[EXISTS] and services.requests == []
    manifest = json.loads((REPOSITORY / "editors/vscode/package.json").read_text("utf-8"))
    assert (
        manifest["contributes"]["configuration"]["properties"]["deskcheck.online"]["scope"] == "application"
    )


@needs("nvim", "install Neovim 0.11 or later, such as conda-forge's nvim")
def test_in_neovim_from_the_command_to_the_mended_entry(services, tmp_path):
    services.papers = [TIDES]
    nvim = Neovim(tmp_path)
    nvim.write({"main.tex": PAPER, "refs.bib": BIB})
    environment = "".join(f"vim.env.{name} = [[{value}]]\n" for name, value in services.environment.items())
    seen = nvim.run(
        f"""
        vim.cmd.edit('main.tex')
        user.wait('the status', function() return user.statusline() ~= '' end)
        vim.cmd('DeskcheckCitations')
        user.wait('the summary', function() return vim.fn.execute('messages'):find('1 finding') or user.messages[1] end)
        vim.cmd.edit('refs.bib')
        user.servers(1, 0)
        seen.squiggle = user.squiggles('{AUTHORS}', 1)
        user.act('Take the authors from DBLP')
        user.squiggles('{AUTHORS}', 0)
        seen.text = user.text()
        """,
        init=environment + ENABLE,
    )
    assert seen["squiggle"] == "Ada Example"
    assert 'author = {Ada Example and M{\\"u}ller, J{\\"o}rg and van der Veen, Lena}' in seen["text"]
