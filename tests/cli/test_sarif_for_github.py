"""What GitHub's code scanning asks of a SARIF file, beyond the standard."""

import json
import zlib

import pytest

from deskcheck.cli import main
from deskcheck.cli.output import sarif
from support import write

# A house rule can put a finding on any line.
EVERY_WORD = """
[[house_rule]]
id = "lab/word"
statement = "No."
authority = "Us"
pattern = '\\w+'
"""


@pytest.fixture
def lint(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def lint(files, select):
        write(tmp_path, files)
        main(["lint", "--format", "sarif", "--no-cache", "--select", select])
        out, err = capsys.readouterr()
        return json.loads(out), err

    return lint


def line_hashes(lint, data):
    log, _ = lint({"a.md": data, "deskcheck.toml": EVERY_WORD}, "lab/word")
    found = (each["partialFingerprints"] for each in log["runs"][0]["results"])
    return list(dict.fromkeys(each["primaryLocationLineHash"] for each in found))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_line_hashes_are_those_that_githubs_action_is_tested_for(lint, end):
    expected = ["271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"]
    assert line_hashes(lint, end.join(["a", "b", "c \t", "d"]).encode()) == expected


def test_lines_with_the_same_hash_are_numbered(lint):
    hashes = line_hashes(lint, "Lorem ipsum dolor sit amet.\n" * 10)
    assert hashes[:7] == [*(f"a7f2ff13bc495cf2:{count}" for count in range(1, 7)), "a7f2ff1481e87703:1"]


@pytest.mark.parametrize(
    ("data", "units"),
    [
        ("a😀".encode(), [0x61, 0xD83D, 0xDE00]),
        ("a".encode("utf-8-sig"), [0xFEFF, 0x61]),
        ("café au".encode("cp1252"), [0x63, 0x61, 0x66, 0xFFFD, 0x61, 0x75]),
    ],
)
def test_a_line_is_hashed_as_javascript_reads_its_bytes(lint, data, units):
    value = sum(unit * 37 ** (99 - index) for index, unit in enumerate([*units, 0xFFFF])) % 2**64
    assert line_hashes(lint, data) == [f"{value:x}:1"]


def test_the_gravest_results_are_kept_and_the_rest_are_counted(lint, monkeypatch):
    monkeypatch.setattr(sarif, "_MOST_RESULTS", 25)
    files = {"a.md": "".join(f"w{each}\n\n" for each in range(25))}
    files |= {
        "z.md": "We went to to town.\n",
        "deskcheck.toml": f'[rules]\n"lab/word" = "hint"\n{EVERY_WORD}',
    }
    log, err = lint(files, "lab/word,doubled-word")
    [run] = log["runs"]
    assert len(run["results"]) == 25
    assert run["results"][-1]["ruleId"] == "doubled-word"
    [notice] = run["invocations"][0]["toolExecutionNotifications"]
    assert "leaves out 6 (hint: 6)" in notice["message"]["text"]
    assert notice["message"]["text"] in err


def test_the_compressed_file_and_a_rules_description_stay_within_their_limits(lint, monkeypatch):
    monkeypatch.setattr(sarif, "_MOST_BYTES", 4000)
    text = "".join(f"w{each}\n\n" for each in range(300))
    log, err = lint({"a.md": text, "deskcheck.toml": f'{EVERY_WORD}why = "{"So. " * 300}"\n'}, "lab/word")
    [run] = log["runs"]
    assert 2000 < len(zlib.compress(json.dumps(log, separators=(",", ":")).encode())) <= 4000
    assert f"leaves out {300 - len(run['results'])} " in err
    assert len(run["tool"]["driver"]["rules"][0]["fullDescription"]["text"]) == 1024


def test_a_result_has_no_more_places_than_github_takes(lint, monkeypatch):
    monkeypatch.setattr(sarif, "_MOST_LOCATIONS", 1)
    log, _ = lint({"a.md": "# Guide\n\n## Setup\n\nOne.\n\n## Setup\n\nTwo.\n"}, "duplicate-heading")
    [result] = log["runs"][0]["results"]
    assert "relatedLocations" not in result
    assert result["properties"]["relatedLocationsLeftOut"] == 1
