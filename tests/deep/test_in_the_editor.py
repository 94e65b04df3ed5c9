"""The deep read in a real server, with the real models in their own process."""

import os
import signal
import time
from pathlib import Path

import pytest

from citations.test_editors import CAN, Client
from support import document, write
from tools import needs_models

RULE = "deep/wrong-word"
PAPER = document("Such tides are seldom seen in the real word.\n\nWe read the the gauge.")
pytestmark = needs_models


def opened(client, folder):
    write(folder, {"main.tex": PAPER})
    client.initialize(folder, CAN)
    client.until(lambda message: message.get("method") == "workspace/configuration")
    client.open(client.paper, PAPER)
    return [each["code"] for each in client.diagnostics(client.paper, 1)]


def has_models(pid):
    try:
        return "onnxruntime" in Path(f"/proc/{pid}/maps").read_text()
    except OSError:
        return False


def model_processes(client):
    tasks = Path(f"/proc/{client.process.pid}/task").iterdir()
    return [int(pid) for task in tasks for pid in (task / "children").read_text().split() if has_models(pid)]


def type_a_slip(client, version, sentence):
    client.change(client.paper, version, (2, 0), (2, 0), f"{sentence}\n\n")
    client.heard.clear()

    def is_marked(message):
        found = message.get("params", {}).get("diagnostics", ())
        return any(each["code"] == RULE and each["range"]["start"]["line"] == 2 for each in found)

    client.until(is_marked)


@pytest.mark.posix
@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="reads /proc")
def test_the_models_live_in_a_process_that_may_die_and_that_ends_when_idle(tmp_path, monkeypatch):
    monkeypatch.setenv("DESKCHECK_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("DESKCHECK_IDLE_SECONDS", "3")
    with Client(tmp_path) as client:
        client.general = {"deep": True}
        assert opened(client, tmp_path) == ["doubled-word"]
        assert "world" in client.finding(RULE)["message"]
        assert not has_models(client.process.pid)

        (first,) = model_processes(client)
        os.kill(first, signal.SIGKILL)
        type_a_slip(client, 2, "The readings that we took at the gate shows a steady rise.")
        (second,) = model_processes(client)
        assert second != first
        while has_models(second):
            time.sleep(0.1)
        type_a_slip(client, 3, "The rest of the paper organised as follows.")


def test_a_workspace_folder_cannot_turn_it_on(tmp_path):
    write(tmp_path, {"deskcheck.toml": f'[rules]\n"{RULE}" = "warning"\n'})
    with Client(tmp_path) as client:
        client.in_folder = {"deep": True}
        opened(client, tmp_path)
        while RULE not in client.skipped():
            time.sleep(0.05)
        assert "turn on `deep`" in client.skipped()[RULE]


def test_a_folder_without_the_models_is_told_once_and_the_rest_runs(tmp_path):
    with Client(tmp_path) as client:
        client.general = {"deep": True, "modelsFolder": str(tmp_path / "nowhere")}
        assert opened(client, tmp_path) == ["doubled-word"]
        while "nowhere" not in client.skipped().get(RULE, ""):
            time.sleep(0.05)
        (said,) = client.params_of("window/showMessage")
        assert str(tmp_path / "nowhere") in said["message"]
