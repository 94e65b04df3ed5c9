"""Small projects with their right answers, through the command line.

Some finding must match each pattern of `report`, and none a pattern of `silent`. After `--fix`, the pieces of text in
`keeps` and `mends` must stand in the project.
"""

import json
import re
from pathlib import Path

import pytest

from deskcheck.cli import main
from support import write

CASES = {
    f"{kind}-{case['name']}": case
    for kind in ("slips", "trust", "reports", "build", "sites")
    for case in map(json.loads, (Path(__file__).parent / "cases" / f"{kind}.jsonl").read_bytes().splitlines())
}


def matches(pattern, finding):
    return (
        all(finding[key] == pattern[key] for key in pattern.keys() - {"text", "message"})
        and pattern.get("text", "") in finding["text"]
        and re.search(pattern.get("message", ""), finding["message"])
    )


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_the_case_holds(case, tmp_path, monkeypatch, capsys):
    write(tmp_path, case["files"])
    monkeypatch.chdir(tmp_path)
    status = main(["lint", *case["lint"], "--format", "json"])
    findings = json.loads(capsys.readouterr().out)["findings"]
    assert status in ([case["exit"]] if "exit" in case else [0, 1])
    assert [each for each in case.get("report", []) if not any(matches(each, f) for f in findings)] == []
    assert [f for f in findings if any(matches(each, f) for each in case.get("silent", []))] == []

    main(["lint", *case["lint"], "--fix"])
    after = "\0".join((tmp_path / name).read_bytes().decode() for name in case["files"])
    assert [piece for piece in case.get("keeps", []) + case.get("mends", []) if piece not in after] == []
