"""Nothing from a document, a file's name or a flag is obeyed by a terminal or a CI runner."""

import json
import re
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from deskcheck import cli
from support import write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="no file may have these names")

CONTROLS = "\x1b[1;31m\x07\x9b\u202e\r"
OBEYED = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]|##(vso)?\[|^\s*::", re.MULTILINE)
NAMES = ["::error::a.md", "\u3000 ::error::b.md", "c\n::error::##[error]##vso[a.b].md", f"d{CONTROLS}.md"]
TEXT = f"We went to to ##[error]the ##vso[task.complete] shop{CONTROLS}.\n"


@pytest.fixture
def output(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, dict.fromkeys(NAMES, TEXT))

    def output(*arguments):
        with suppress(SystemExit):
            cli.main(arguments)
        return "".join(capsys.readouterr())

    return output


def test_findings_as_text(output):
    shown = output("lint")
    assert shown.count("[doubled-word]") == len(NAMES) and not OBEYED.search(shown)


def test_findings_as_json_keep_their_values(output):
    shown = output("lint", "--format", "json")
    assert {each["path"] for each in json.loads(shown)["findings"]} == set(NAMES)
    assert not OBEYED.search(shown)


def test_annotations_are_the_only_commands(output):
    shown, count = re.subn(r"(?m)^::\w+ file=", "", output("lint", "--format", "github"))
    assert count >= len(NAMES) and not OBEYED.search(shown)


@pytest.mark.parametrize(
    "command",
    ["{}", "lint --{}", "lint --format {}", "lint --select {}", "lint {}", "explain {}", "init --venue {}"],
)
@pytest.mark.parametrize("locale", ["C", "ja_JP.UTF-8"])
def test_a_flag(output, monkeypatch, command, locale):
    monkeypatch.setenv("LC_MESSAGES", locale)
    shown = output(*(word.format(f"tide{CONTROLS}\n::error::##[error]tide") for word in command.split()))
    assert "tide" in shown and not OBEYED.search(shown)


def test_colours_are_still_ours_to_use(output, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.delenv("NO_COLOR", raising=False)
    shown = output("lint")
    assert "\x1b[1m" in shown and "shop<U+001B>[1;31m" in shown


def test_only_one_module_prints():
    sources = Path(cli.__file__).parent.rglob("*.py")
    printing = re.compile(r"(?<![\w.])print\(|\b(stream|stdout|stderr)\.write")
    assert [path.name for path in sources if printing.search(path.read_text("utf-8"))] == ["terminal.py"]
