"""What release a9a7d85 wrote and read still means the same.

That release wrote the baseline in cases/release/, and cases/release.jsonl lists what it found there. Neither
may be written again by a later one.
"""

import json
import shutil
from pathlib import Path

import pytest

from deskcheck.cli import main

CASES = Path(__file__).parent / "cases"
THEN = [tuple(json.loads(line)) for line in (CASES / "release.jsonl").read_text("utf-8").splitlines()]
SETTLED_BY_CONFIG = (
    "lab/depth",
    "lab/gauge",
    "preferred-term",
    "cliche",
    "wordy-phrase",
    "heading-level-skip",
)


@pytest.fixture
def lint(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(CASES / "release", tmp_path / "project"))

    def lint(*flags):
        main(["lint", "--format", "json", *flags])
        found = json.loads(capsys.readouterr().out)["findings"]
        return {(f["path"], f["line"], f["column"], f["rule"]): f["severity"] for f in found}

    return lint


def test_its_config_house_rules_and_preset_give_the_same_findings(lint):
    now = lint("--show-baseline")
    assert [each for each in THEN if each[:4] not in now] == []
    chosen = [each for each in THEN if each[3] in SETTLED_BY_CONFIG]
    assert [(*each[:4], now[each[:4]]) for each in chosen] == chosen
    assert not {"invalid-config", "doubled-punctuation"} & {rule for *_, rule in now}
    assert "draft.md" not in {path for path, *_ in now}


def test_its_baseline_hides_just_what_it_accepted(lint):
    assert lint("--show-baseline").keys() - lint().keys() == {each[:4] for each in THEN}
