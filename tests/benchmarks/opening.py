"""What opening costs: a keystroke among many open files, and the wait for a book's first findings.

    python tests/benchmarks/opening.py [--keys N] [--rounds N] [--corpus FOLDER] [--only keys|book]

Each project has the same 200 files in both servers, and one has 20 of them open. A keystroke is measured to
its diagnostics, and as all the CPU time that the server takes until the next, which comes after a pause long
enough for the status. Exits with 1 if a target is missed.
"""

import argparse
import json
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

from keystroke import CAPABILITIES, CORPUS, DOCUMENTS, Typist, row
from stdio_client import DESKCHECK, StdioClient
from usage import cpu_seconds, wait_until_idle

FEW, MANY = 20, 200
TARGET = 1.5
PAUSE_SECONDS = 0.4
WITH_STATUS = CAPABILITIES | {"experimental": {"deskcheckStatus": True}}


def prose(number):
    return "".join(
        f"The valve held on day {day} of trial {number}, and the the crew went home.\n\n" for day in range(8)
    )


def whole(body):
    return f"\\documentclass{{article}}\n\\begin{{document}}\n{body}\\end{{document}}\n"


def pages():
    """A site whose pages link to each other."""
    link = "See [the next page](p{0}.md#trial-{0}).\n"
    texts = {f"docs/p{n}.md": f"# Trial {n}\n\n{prose(n)}{link.format((n + 1) % MANY)}" for n in range(MANY)}
    return texts | {"mkdocs.yml": "site_name: Trials\n"}


def parts():
    reference = "See Section~\\ref{{s{}}}.\n"
    texts = {
        f"parts/p{n}.tex": f"\\section{{Trial {n}}}\\label{{s{n}}}\n\n{prose(n)}{reference.format((n + 1) % MANY)}"
        for n in range(MANY)
    }
    return texts | {"main.tex": whole("".join(f"\\input{{{name}}}\n" for name in texts))}


def roots():
    return {f"p{n}.tex": whole(prose(n)) for n in range(MANY)}


def typist_among(stack, folder, names):
    client = stack.enter_context(StdioClient(DESKCHECK, folder, DEVNULL))
    client.initialize(folder, WITH_STATUS)
    for name in names[1:]:
        uri = (folder / name).as_uri()
        client.open(uri, (folder / name).read_text(), "markdown" if name.endswith(".md") else "latex")
        client.diagnostics(uri, 1)
    typist = Typist(client, folder / names[0], "markdown" if names[0].endswith(".md") else "latex")
    wait_until_idle(client)
    return typist


def keystrokes(project, keys):
    with TemporaryDirectory() as name, ExitStack() as stack:
        folder, texts = Path(name).resolve(), project()
        (folder / ".git").mkdir()
        for name, text in texts.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)
        typists = [typist_among(stack, folder, list(texts)[:count]) for count in (MANY, FEW)]
        before = [cpu_seconds(typist.client) for typist in typists]
        for _ in range(keys):
            for typist in typists:
                typist.type()
            time.sleep(PAUSE_SECONDS)
        for typist in typists:
            typist.client.request("benchmark/unknownMethod")
        used = [cpu_seconds(typist.client) - start for typist, start in zip(typists, before, strict=True)]
    print(f"{project.__name__}: {MANY} open against {FEW}")
    met = row("  to diagnostics, median", *(median(typist.milliseconds) for typist in typists), TARGET)
    return met & row("  CPU with all that follows, mean", *(1000 * each / keys for each in used), TARGET)


def first_findings(path):
    """The milliseconds from the server's start, its CPU time by then, and the findings that it took back."""
    started = time.perf_counter()
    with StdioClient(DESKCHECK, path.parent, DEVNULL) as client:
        client.initialize(path.parent, CAPABILITIES)
        client.open(path.as_uri(), path.read_text(encoding="utf-8"))
        first = last = client.diagnostics(path.as_uri(), 1)
        waited, used = time.perf_counter() - started, cpu_seconds(client)

        def note(message):
            nonlocal last
            if (message.get("params") or {}).get("uri") == path.as_uri():
                last = message["params"]["diagnostics"]

        client.on_message = note
        wait_until_idle(client)
    return 1000 * waited, 1000 * used, {*map(json.dumps, first)} - {*map(json.dumps, last)}


def book(corpus, rounds):
    paper, chapter = ((corpus / document).resolve() for document in DOCUMENTS)
    runs = list(zip(*((first_findings(chapter), first_findings(paper)) for _ in range(rounds)), strict=True))
    taken_back = {finding for run in runs[0] for finding in run[2]}
    print(f"{chapter.name} against {paper.name}: {len(taken_back)} of its first findings taken back")
    met = row("  start to first findings", *(median(run[0] for run in each) for each in runs), TARGET)
    row("  CPU by then", *(median(run[1] for run in each) for each in runs))
    return met and not taken_back


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--keys", type=int, default=40)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--corpus", type=Path, default=CORPUS)
    parser.add_argument("--only", choices=("keys", "book"))
    options = parser.parse_args()
    if options.only != "keys" and not options.corpus.is_dir():
        parser.error(f"there is no corpus at {options.corpus}")
    print(f"{'ms':42}{'deskcheck':>10}{'against':>10}{'ratio':>8}{'target':>8}")
    met = [keystrokes(project, options.keys) for project in (pages, parts, roots) if options.only != "book"]
    if options.only != "keys":
        met.append(book(options.corpus, options.rounds))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
