"""What ten times the input costs each command, in CPU time and in peak memory. Linux only.

    python tests/benchmarks/commands.py [WORD ...]

With words, it measures only the rows whose titles hold one. The documents are made up, and no two paragraphs are alike.
Each command also runs on a document of a few lines, and that cost is taken off both sizes, so that the start of the
process does not flatter the ratios. Exits with 1 if a target is missed.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from keystroke import row
from scaling import paragraphs

TARGET, TARGET_FIXING = 12, 3
# Two runs of one command differ by about this much, so a smaller cost counts as this one.
LEAST_SECONDS, LEAST_MEGABYTES = 0.1, 2
LINT = "lint --no-cache --jobs 1"
COMMANDS = {
    "lint": f"{LINT} .",
    "--fix": f"{LINT} --fix .",
    "--diff": f"{LINT} --diff .",
    "--since": f"{LINT} --since HEAD .",
    "SARIF": f"{LINT} --format sarif .",
    "baseline": "baseline",
    "suppressions": "suppressions",
    "guard": "guard --since HEAD",
    "convergence": "convergence main.tex",
    "ready": "ready main.tex",
    "brief": "brief main.tex",
    "init": "init",
}
# A section's heading with its label and a reference to it, and the marks of a formula and of emphasis.
MARKUP = {
    "tex": ("\\section{Part §}\\label{sec:§}\n\nSee Section~\\ref{sec:§}.", "$x_{¶}$", "\\emph{¶}"),
    "md": ("## Part §\n\nSee [this part](#part-§).", "`x¶`", "*¶*"),
    "qmd": ("## Part § {#sec-p§}\n\nSee @sec-p§.\n\n```{r}\nx <- §\n```", "$x_{¶}$", "*¶*"),
    "rst": (".. _sec-§:\n\nPart §\n==========\n\nSee :ref:`sec-§`.", ":math:`x_{¶}`", "*¶*"),
    "typ": ("= Part § <sec-§>\n\nSee @sec-§.", "$x_(¶)$", "_¶_"),
    "txt": ("Part §", "point ¶", "¶"),
}
MARKUP |= {"Rnw": (MARKUP["tex"][0] + "\n\n<<>>=\nx <- §\n@", *MARKUP["tex"][1:]), "ipynb": MARKUP["md"]}


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Case(NamedTuple):
    title: str
    command: str
    # Takes a folder and a size.
    write: Callable[[Path, int], None]
    size: int


def section(number, suffix):
    """Two paragraphs, and a slip that has a safe fix."""
    heading, formula, emphasis = MARKUP[suffix]
    text = paragraphs(random.Random(number), 2, 0).replace(" the ", " teh ", 1)
    text = re.sub(r"\\emph\{(\w+)\}", lambda found: emphasis.replace("¶", found[1]), text)
    text = re.sub(r"\$x_\{(\d+)\}\$", lambda found: formula.replace("¶", f"{number}{found[1]}"), text)
    return f"{heading.replace('§', str(number))}\n\n{text}\n\n"


def as_document(body):
    return f"\\documentclass{{article}}\n\\begin{{document}}\n{body}\\end{{document}}\n"


def silenced_section(number):
    comment = "% deskcheck-disable-next-line doubled-word -- as it was said"
    return f"{section(number, 'tex')}{comment}\nIt is the the rotor of pump {number}.\n\n"


def write_parts(folder, size):
    for number in range(size):
        (folder / f"part{number}.tex").write_text(silenced_section(number))
    (folder / "main.tex").write_text(as_document("".join(f"\\input{{part{n}}}\n" for n in range(size))))


def write_long_paper(folder, size):
    (folder / "main.tex").write_text(as_document("".join(map(silenced_section, range(size)))))


def write_long_file(suffix, folder, size):
    sections = [section(number, suffix) for number in range(size)]
    text = as_document("".join(sections)) if suffix == "Rnw" else "".join(sections)
    if suffix == "ipynb":
        cells = [{"cell_type": "markdown", "metadata": {}, "source": s.splitlines(True)} for s in sections]
        text = json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1)
    (folder / f"main.{suffix}").write_text(text)


def write_dead_links(folder, size, *, is_nested):
    for number in range(size):
        page = folder / (f"part{number // 10}" if is_nested else "") / f"page{number}.md"
        page.parent.mkdir(exist_ok=True)
        target = (f"paeg{number}.md", f"gone/page{number}.md", "lost.md")[number % 3]
        # Where most links are dead, they are taken for a generator's and not reported.
        sound = f"[this](page{number}.md) and [the first](page{number // 10 * 10}.md)"
        page.write_text(f"# Page {number}\n\nSee [the rest]({target}), {sound}.\n")


def cases():
    for name, command in COMMANDS.items():
        yield Case(f"{name}, files", command, write_parts, 30)
        yield Case(f"{name}, length", command, write_long_paper, 40)
    for suffix in sorted(MARKUP.keys() - {"tex"}):
        yield Case(f"lint .{suffix}, length", f"{LINT} main.{suffix}", partial(write_long_file, suffix), 40)
    for name in ("flat", "nested"):
        write = partial(write_dead_links, is_nested=name == "nested")
        yield Case(f"dead links, {name}", COMMANDS["lint"], write, 100)


def prepare(case, folder, size):
    case.write(folder, size)
    if case.command.startswith("ready"):
        (folder / "deskcheck.toml").write_text('venue = "aidc-2026"\n')
    if "--since" in case.command:
        git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
        for arguments in (["init"], ["add", "."], ["commit", "-m", "Draft"]):
            subprocess.run([*git, *arguments], cwd=folder, capture_output=True, check=True)
        for path in folder.glob("*.tex"):
            path.write_text(path.read_text().replace("See Section", "Also see see Section"))


def cost_of(case, size):
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryFile() as errors:
        prepare(case, Path(name), size)
        command = [sys.executable, "-m", "deskcheck", *case.command.split()]
        process = subprocess.Popen(command, cwd=name, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            errors.seek(0)
            sys.exit(f"{case.title} failed: {errors.read().decode()}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def costs_of(case):
    """Noise only adds, and weighs most on the two short runs, so each of those counts at its better of two."""
    # Three sections wake the rules that the larger sizes do.
    start, small = (min(cost_of(case, size), cost_of(case, size)) for size in (3, 3 + case.size))
    return start, small, cost_of(case, 3 + 10 * case.size)


def main(words):
    met, whole = True, {}
    print(f"{'':42}{'large':>10}{'small':>10}{'ratio':>8}{'target':>8}")
    chosen = [case for case in cases() if not words or any(word in case.title for word in words)]
    with ThreadPoolExecutor(2) as pool:
        measured = list(pool.map(costs_of, chosen))
    for case, (start, small, large) in zip(chosen, measured, strict=True):
        whole[case.title] = large.seconds
        for unit, least, none, some, much in zip(
            ("s", "MB"), (LEAST_SECONDS, LEAST_MEGABYTES), start, small, large, strict=True
        ):
            met &= row(f"{case.title}, {unit}", max(much - none, least), max(some - none, least), TARGET)
    for title in ("--fix, files", "--diff, files"):
        if {title, "lint, files"} <= whole.keys():
            met &= row(f"{title}, against lint, s", whole[title], whole["lint, files"], TARGET_FIXING)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
