"""Slow rules run behind the quick findings, in a real server with a real second process."""

import json
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from benchmarks.stdio_client import PUBLISH, StdioClient

DESKCHECK = (sys.executable, str(Path(__file__).with_name("slow_rules.py")))
QUICK = "It is is quick."
pytestmark = pytest.mark.timeout(120)


class Writer:
    def __init__(self, client, folder):
        self.client, self.folder, self.uri = client, folder, (folder / "a.md").as_uri()
        self.paragraphs, self.version, self.shown = [], 0, None
        client.on_message = self._note

    @property
    def text(self):
        return "\n\n".join(self.paragraphs) + "\n"

    def open(self, *paragraphs):
        self.paragraphs, self.version = list(paragraphs), 1
        self.client.open(self.uri, self.text, "markdown")
        return codes(self.client.diagnostics(self.uri, 1))

    def write(self, index, paragraph):
        self.paragraphs[index], self.version = paragraph, self.version + 1
        document = {"uri": self.uri, "version": self.version}
        self.client.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": self.text}]}
        )
        return codes(self.client.diagnostics(self.uri, self.version))

    def until(self, wanted):
        while not wanted(self.shown):
            self.client.receive()
        return self.shown

    def until_shown(self, *rules):
        return self.until(lambda shown: codes(shown) == sorted(rules))

    def work(self, count=1):
        """Waits for so many pieces to have begun, and gives them with their processes."""
        log = self.folder / "work.log"
        while len(lines := log.read_text("utf-8").split("\n")[:-1] if log.exists() else []) < count:
            time.sleep(0.01)
        return [(int(line.split()[0]), line.split(" ", 1)[1]) for line in lines]

    def _note(self, message):
        if message.get("method") == PUBLISH and message["params"]["uri"] == self.uri:
            self.shown = message["params"]["diagnostics"]


def codes(diagnostics):
    return sorted(each["code"] for each in diagnostics)


@pytest.fixture
def writer(tmp_path):
    (tmp_path / "deskcheck.toml").write_text('genre = "blog/essay"\n')
    with (
        open(tmp_path / "stderr", "w+") as stderr,
        StdioClient((*DESKCHECK, "server"), tmp_path, stderr) as client,
    ):
        client.initialize(tmp_path)
        yield Writer(client, tmp_path)
    assert "Traceback" not in (tmp_path / "stderr").read_text()


def cold(folder, text):
    (folder / "a.md").write_text(text)
    done = subprocess.run([*DESKCHECK, "lint", "--format", "json", "a.md"], cwd=folder, capture_output=True)
    return json.loads(done.stdout)


def test_quick_findings_arrive_while_a_slow_rule_holds_its_interpreter(writer):
    hold = writer.folder / "hold-blocks"
    hold.touch()
    assert writer.open("A snail.", QUICK) == ["doubled-word"]
    ((process, _),) = writer.work()
    assert process != writer.client.process.pid
    assert writer.write(1, "It is mended.") == []
    assert writer.write(1, QUICK) == ["doubled-word"]
    hold.unlink()
    writer.until_shown("doubled-word", "slow-block")


def test_the_command_line_waits_for_them(tmp_path):
    found = cold(tmp_path, "A snail.\n\nOne turtle.\n\nAnother turtle.\n")["findings"]
    assert [(each["rule"], each["text"]) for each in found] == [
        ("slow-block", "snail"),
        ("slow-manuscript", "turtle"),
    ]


def test_the_blocks_nearest_the_edit_come_first(writer):
    (writer.folder / "hold-blocks").touch()
    writer.open(*["A.", "B.", "C.", "D.", "E.", "F.", "G."])
    writer.work()
    writer.write(4, "Edited.")
    (writer.folder / "hold-blocks").unlink()
    assert [work for _, work in writer.work(8)] == [
        "A.",
        "Edited.",
        "D.",
        "F.",
        "C.",
        "G.",
        "B.",
        "judging 0",
    ]


def test_a_block_is_checked_once_and_its_findings_stay_through_other_edits(writer):
    writer.open("First.", "A snail.", "Last.")
    writer.until_shown("slow-block")
    writer.work(4)
    assert writer.write(0, "New first.\n\nAnother snail.") == ["slow-block"]
    moved = writer.until_shown("slow-block", "slow-block")
    assert [each["range"]["start"]["line"] for each in moved] == [2, 4]
    assert [work for _, work in writer.work(6)][4:] == ["New first.", "Another snail."]


@pytest.mark.posix
def test_an_edit_cancels_the_work_that_it_makes_useless(writer):
    writer.open("An endless one.", "Never reached.")
    ((first, _),) = writer.work()
    writer.write(1, "Kept.")
    writer.write(0, "A snail.")
    writer.until_shown("slow-block")
    assert [work for _, work in writer.work(3)][1:3] == ["A snail.", "Kept."]
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)


def test_a_manuscript_rule_is_judged_again_only_when_what_it_read_changes(writer):
    writer.open("One turtle.", "Another turtle.", QUICK)
    found = writer.until_shown("doubled-word", "slow-manuscript")[0]
    assert found["message"] == "2 turtles in a.md."
    assert found["relatedInformation"][0]["location"]["range"]["start"] == {"line": 0, "character": 4}
    assert writer.write(2, "Other words.") == ["slow-manuscript"]
    (writer.folder / "hold-manuscript").touch()
    assert writer.write(2, "A third turtle.") == []
    while writer.work()[-1][1] != "judging 3":
        time.sleep(0.01)
    writer.write(2, "A third turtle.\n\nA fourth turtle.")
    (writer.folder / "hold-manuscript").unlink()
    shown = writer.until(bool)
    assert [each["message"] for each in shown] == ["4 turtles in a.md."] * 3
    assert [work for _, work in writer.work() if "judging" in work] == ["judging 2", "judging 3", "judging 4"]


def test_their_findings_are_fixed_and_silenced_like_any_others(writer):
    comment = "<!-- deskcheck-disable-next-line slow-block -->\n"
    (writer.folder / "hold-blocks").touch()
    # Until the rule is through, nobody can tell whether a comment is unused.
    assert writer.open("A snail.", comment + "A silenced snail.", comment + "Nothing.") == []
    (writer.folder / "hold-blocks").unlink()
    found = writer.until_shown("slow-block", "unused-suppression")
    assert [each["range"]["start"]["line"] for each in found] == [0, 5]
    params = {"textDocument": {"uri": writer.uri}, "range": found[0]["range"], "context": {"diagnostics": []}}
    assert (
        writer.client.request("textDocument/codeAction", params)["result"][0]["title"]
        == "Replace with “hare”"
    )


def test_once_they_have_settled_the_findings_are_those_of_a_cold_run(writer):
    chance = random.Random(13)
    parts = ["A snail.", "A turtle.", "Some **bold** turtle.", "- A snail\n- A turtle", QUICK, "Plain."]
    writer.open(*chance.choices(parts, k=6))
    for _ in range(4):
        for _ in range(8):
            writer.write(chance.randrange(6), chance.choice(parts))
        found = cold(writer.folder, writer.text)["findings"]
        wanted = [(each["line"] - 1, each["column"] - 1, each["message"]) for each in found]
        assert any(each["rule"].startswith("slow") for each in found)
        writer.until(
            lambda shown, wanted=wanted: (
                wanted == [(*e["range"]["start"].values(), e["message"]) for e in shown]
            )
        )


def logged(writer, words):
    return writer.client.until(
        lambda m: m.get("method") == "window/logMessage" and words in m["params"]["message"]
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("A faulty one.", "slow-block did not run: the rule crashed (ZeroDivisionError: on purpose)"),
        ("A deadly one.", "slow-block did not run: it could not run in its own process (the process ended"),
    ],
)
def test_a_rule_that_fails_is_named_and_the_rest_is_still_checked(writer, text, reason):
    writer.open(text, "A snail.")
    logged(writer, reason)
    writer.until_shown("slow-block")


def test_a_manuscript_rule_may_give_up_and_runs_again_when_the_disk_changes(writer):
    (writer.folder / "no-turtles").touch()
    writer.open("One turtle.", "Another turtle.")
    logged(writer, "slow-manuscript did not run: the turtles are away")
    (writer.folder / "no-turtles").unlink()
    writer.until_shown("slow-manuscript")


def test_a_check_that_cannot_go_to_another_process_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("WITH_LAMBDA", "1")
    with StdioClient((*DESKCHECK, "server"), tmp_path) as client:
        client.initialize(tmp_path)
        writer = Writer(client, tmp_path)
        assert writer.open(QUICK) == ["doubled-word"]
        logged(writer, "slow-lambda did not run: it could not run in its own process")


@pytest.mark.posix
@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_work_is_done_again_if_its_process_is_killed(writer):
    (writer.folder / "hold-blocks").touch()
    writer.open("A snail.")
    os.kill(writer.work()[0][0], signal.SIGKILL)
    (writer.folder / "hold-blocks").unlink()
    writer.until_shown("slow-block")


@pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")
@pytest.mark.parametrize("how", ["exit", "kill"])
def test_the_process_ends_with_the_server(writer, how):
    writer.open("An endless one.")
    status = Path(f"/proc/{writer.work()[0][0]}/stat")
    if how == "exit":
        writer.client.request("shutdown")
        writer.client.notify("exit")
        assert writer.client.process.wait() == 0
    else:
        writer.client.process.kill()

    def is_running():
        try:
            return status.read_text().rpartition(") ")[2][0] != "Z"
        except OSError:
            return False

    while is_running():
        time.sleep(0.01)


def test_the_process_imports_nothing_from_the_workspace(writer):
    (writer.folder / "multiprocessing.py").write_text("open('imported', 'w')\n")
    writer.open("A snail.")
    writer.until_shown("slow-block")
    assert not (writer.folder / "imported").exists()


def test_a_summary_that_was_sound_is_checked_again_after_an_edit(writer):
    (writer.folder / "deskcheck.toml").write_text('genre = "academic/paper"\n')
    claim, table = (
        "Our tagger reaches an accuracy of {}%.",
        "| Model | Accuracy |\n|---|---|\n| Base | 91.0 |\n| Ours | 93.8 |",
    )
    writer.open("## Abstract", claim.format("94.2"), "## Results", table)
    for _ in range(3):
        writer.until(lambda shown: "summary-fact-mismatch" in codes(shown))
        assert "summary-fact-mismatch" not in writer.write(1, claim.format("93.8"))
        # The rule has come to rest with no finding, or is still at work: the next edit must tell in both cases.
        time.sleep(0.3)
        writer.write(1, claim.format("94.2"))
