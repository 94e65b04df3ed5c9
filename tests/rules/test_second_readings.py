"""Guards that hold for every English pattern, and fixes that are safe only without a rival."""

import subprocess
import sys

import pytest

RIGHT = [
    "Draining as many tanks as you safely can makes the job short.",
    "Sealing as many pipes, lids, taps, and drains as you safely can makes the job short.",
    "Saving whatever you can helps the crew.",
    "We hope that the wells we have records for represent the valley.",
    "If the crew did what the owner was waiting on them for then close the valve.",
    "One last point to discuss about pumps is their noise.",
    "The guide has more samples of for loops that run slowly.",
    "Crews keep their .env files in a safe.",
    "Of the ten pumps, we see that most have a lid.",
    "This lid is meant to look the most like the old one.",
    "We parse it with the selectr package today.",
    "It reads an sint8 value.",
    "We study the pipe multiple rupture.\n\nA pipe multiple rupture hurts.\n\nNo pipe multiple rupture is known.",
]
WRONG = [
    "In this part we can makes a lid.",
    "As you can sees the lid, open it.",
    "We need a way to discuss about the pumps.",
    "We study the pipe multiple rupture.",
    "We thank the crew for represent the valley.",
]
UNSAFE = ["It has an explicity value.", "As usualy, it leaks.", "The main thing to to use a filter."]
SAFE = ["It is usualy dry.", "The limit is explicity stated.", "We need to to prime it."]


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    """For each text: whether it is reported, and whether `--fix` changes it."""
    folder = tmp_path_factory.mktemp("readings")
    paths = {text: folder / f"p{at}.md" for at, text in enumerate(RIGHT + WRONG + UNSAFE + SAFE)}
    for text, path in paths.items():
        path.write_text(f"{text}\n", encoding="utf-8")
    command = [sys.executable, "-m", "deskcheck", "lint", "."]
    report = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False).stdout
    subprocess.run([*command, "--fix"], cwd=folder, capture_output=True, check=False)
    return {
        text: (path.name in report, path.read_text(encoding="utf-8").strip() != text)
        for text, path in paths.items()
    }


@pytest.mark.parametrize("text", RIGHT)
def test_a_second_reading_is_left_alone(outcome, text):
    assert outcome[text] == (False, False)


@pytest.mark.parametrize("text", WRONG + UNSAFE)
def test_a_slip_is_reported_and_left_to_the_author(outcome, text):
    assert outcome[text] == (True, False)


@pytest.mark.parametrize("text", SAFE)
def test_a_slip_with_one_reading_is_fixed(outcome, text):
    assert outcome[text] == (True, True)
