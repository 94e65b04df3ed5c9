"""What ten times the input costs the server: in file size, in files and in findings. Linux only.

    python tests/benchmarks/scaling.py

The manuscripts are made up, and no two paragraphs are alike. Cold time (CPU) and memory are what a manuscript adds to
a server that has already checked another, so that the start of the process does not flatter the ratios. Exits with 1
if a target is missed.
"""

import random
import sys
import tempfile
from pathlib import Path
from statistics import median
from subprocess import DEVNULL

from keystroke import CAPABILITIES, Typist, row, type_by_turns
from stdio_client import DESKCHECK, StdioClient
from usage import cpu_seconds, megabytes, wait_until_idle

TARGET = 12
ROUNDS = 5
# Files, paragraphs in each, and doubled words in each.
CASES = {
    "file size": ((1, 300, 10), (1, 3000, 10)),
    "files": ((5, 60, 10), (50, 60, 10)),
    "findings": ((1, 300, 90), (1, 300, 900)),
}
NOUNS = "pump valve seal pipe tank rotor filter gauge nozzle shaft blade motor sensor frame lever".split()  # noqa: SIM905
VERBS = "moves holds turns cools feeds drives lifts guards".split()  # noqa: SIM905
OPENINGS = ("The", "Each", "One", "This", "That", "Our", "Every")


def paragraphs(chance, count, faults):
    sentences = []
    faulty = set(chance.sample(range(count * 4), faults))
    for number in range(count * 4):
        first, second, third = chance.sample(NOUNS, 3)
        article = "the the" if number in faulty else "the"
        ending = chance.choice(
            (f"near the {third}", f"at $x_{{{number}}}$", f"and the \\emph{{{third}}} as well")
        )
        sentences.append(
            f"{OPENINGS[number % 7]} {first} {chance.choice(VERBS)} {article} {second} {ending}."
        )
    return "\n\n".join("\n".join(sentences[first : first + 4]) for first in range(0, count * 4, 4))


def write_manuscript(folder, files, count, faults):
    """Returns the file to type in."""
    folder.mkdir()
    chance, inputs = random.Random(folder.name), []
    for number in range(files):
        heading = (
            f"\\section{{Part {number}}}\\label{{sec:{number}}}\n\nSee Section~\\ref{{sec:{number}}}.\n\n"
        )
        (folder / f"part{number}.tex").write_text(f"{heading}{paragraphs(chance, count, faults)}\n")
        inputs.append(f"\\input{{part{number}}}\n")
    main = f"\\documentclass{{article}}\n\\begin{{document}}\n{''.join(inputs)}\\end{{document}}\n"
    (folder / "main.tex").write_text(main)
    return folder / "part0.tex"


def measure(shape):
    """Cold milliseconds, megabytes, a keystroke's milliseconds, and the findings that it publishes."""
    with tempfile.TemporaryDirectory() as name, StdioClient(DESKCHECK, name, DEVNULL) as client:
        folder = Path(name)
        first, path = (
            write_manuscript(folder / "first", 1, 20, 5),
            write_manuscript(folder / "second", *shape),
        )
        client.initialize(folder, CAPABILITIES)
        Typist(client, first)
        wait_until_idle(client)
        seconds, size = cpu_seconds(client), megabytes(client)
        typist = Typist(client, path)
        wait_until_idle(client)
        seconds, size = cpu_seconds(client) - seconds, megabytes(client, peak=True) - size
        type_by_turns([typist], 40, 0.02)
        return seconds * 1000, size, median(typist.milliseconds), typist.findings


def main():
    met = True
    print(f"{'':42}{'tenfold':>10}{'base':>10}{'ratio':>8}{'target':>8}")
    for title, (base, tenfold) in CASES.items():
        # By turns, so that the machine's load falls on both alike.
        by_case = zip(*((measure(tenfold), measure(base)) for _ in range(ROUNDS)), strict=True)
        medians = (map(median, zip(*rounds, strict=True)) for rounds in by_case)
        cold, memory, keystroke, findings = zip(*medians, strict=True)
        met &= row(f"{title}: cold, ms", *cold, TARGET)
        met &= row(f"{title}: memory, MB", *memory, TARGET)
        row(f"{title}: keystroke, ms", *keystroke)
        row(f"{title}: findings published", *findings)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
