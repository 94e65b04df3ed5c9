"""Keystroke to published diagnostics over stdio, beside `badness lsp` (the `bench` extra).

    python tests/benchmarks/keystroke.py [--keys N] [--pause SECONDS] [--corpus FOLDER]

Both servers run at once and get each key in turn, so that the machine's load falls on both alike. The clock
stops when the diagnostics of that version have arrived, before they are parsed. Exits with 1 if a target
is missed.
"""

import argparse
import os
import re
import shutil
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from string import ascii_lowercase
from subprocess import DEVNULL

from stdio_client import DESKCHECK, StdioClient, position
from usage import wait_until_idle

CORPUS = Path(__file__).resolve().parents[3] / "shared/corpus"
DOCUMENTS = ("latex-en/move-op/move-op.tex", "latex-en/hott-book/reals.tex")
TYPED = "We now show that the the bound holds for every input, in order to keep the proof short. "
TARGET_MEDIAN, TARGET_P95 = 0.3, 0.5
# Each is put in at once and taken out again. Their medians are set against badness's median for plain keys.
WORST = {
    "opening $": "$",
    "opening \\begin{": "\\begin{",
    "unclosed itemize": "\\begin{itemize}",
    "new label": "\\label{new:#}",
}
# For each document, the file that defines its macros, and the heads of some definitions.
MACROS = {
    "move-op.tex": ("move-op.tex", {"edited macro": "\\renewcommand{\\isacartoucheopen}{"}),
    "reals.tex": (
        "macros.tex",
        {
            "edited macro, used once a chapter": "\\newcommand{\\sectionNotes}{",
            "edited macro, used hundreds of times": "\\newcommand{\\define}[1]{",
        },
    ),
}
WORST_ROUNDS = 5
TARGET_WORST = 4
# A little more than the pause after which an edited macro reaches the other files.
CATCHING_UP_SECONDS = 0.45
# The largest Japanese file of the corpus, which has about as many bytes as the first English one.
JAPANESE_DOCUMENT = "latex-ja/ptex-manual/ptex-manual.tex"
TYPED_JAPANESE = "この方法では，入力の大きさに応じて計算の順序をを変えることが可能である．"
TARGET_JAPANESE_RATIO = 2
# Most of it stands inside one content block.
TYPST_DOCUMENT = "typst-en/eg-walker/reg-text.typ"
TARGET_TYPST_RATIO = 1.5
# Without `textDocument.diagnostic` among these, badness pushes its diagnostics too.
CAPABILITIES = {"textDocument": {"publishDiagnostics": {"versionSupport": True, "relatedInformation": True}}}


class Typist:
    def __init__(self, client, path, language="latex"):
        text = path.read_text(encoding="utf-8")
        self.line = middle_paragraph(text)
        self.keys = cycle(TYPED_JAPANESE if "-ja/" in path.as_posix() else TYPED)
        self.client, self.uri, self.version, self.milliseconds = client, path.as_uri(), 1, []
        client.on_arrival = self._note_arrival
        client.open(self.uri, text, language)
        self.findings = len(client.diagnostics(self.uri, 1))

    def _note_arrival(self):
        self.arrived = time.perf_counter()

    def type(self):
        place = (self.line, len(self.milliseconds))
        self.milliseconds.append(self.edit(place, place, next(self.keys)))

    def edit(self, start, end, text):
        """The milliseconds until its diagnostics."""
        self.version += 1
        sent = time.perf_counter()
        self.client.change(self.uri, self.version, start, end, text)
        self.findings = len(self.client.diagnostics(self.uri, self.version))
        return (self.arrived - sent) * 1000

    def turn_to(self, path):
        if path.as_uri() != self.uri:
            self.uri, self.version = path.as_uri(), 1
            self.client.open(self.uri, path.read_text(encoding="utf-8"))
            self.client.diagnostics(self.uri, 1)

    def put_in_and_out(self, place, text, pause):
        """The median for the slower of the two edits. A # in the text stands for the round."""
        put_in, taken_out = [], []
        for number in range(WORST_ROUNDS):
            typed = text.replace("#", ascii_lowercase[number])
            put_in.append(self.edit(place, place, typed))
            time.sleep(pause)
            taken_out.append(self.edit(place, (place[0], place[1] + len(typed)), ""))
            time.sleep(pause)
        return max(median(put_in), median(taken_out))

    def hover_during(self, place, text, delay):
        """The milliseconds for a hover that is asked for while an edit is being checked."""
        self.version += 1
        self.client.change(self.uri, self.version, place, place, text)
        time.sleep(delay)
        sent = time.perf_counter()
        self.client.request(
            "textDocument/hover", {"textDocument": {"uri": self.uri}, "position": position(0, 0)}
        )
        milliseconds = (self.arrived - sent) * 1000
        time.sleep(0.2)
        return milliseconds


def middle_paragraph(text):
    """The first line past the middle that starts a paragraph of plain words."""
    lines = text.split("\n")
    return next(
        number
        for number in range(len(lines) // 2, len(lines))
        if not lines[number - 1].strip()
        and re.match(r"[A-Z][a-z]*,?( [a-z]+,?){4}|[ぁ-龥]{8}", lines[number])
    )


@contextmanager
def typists_for(*servers):
    """Each server is a command and a document."""
    with ExitStack() as stack:
        typists = []
        for command, path in servers:
            client = stack.enter_context(StdioClient(command, path.parent, DEVNULL))
            client.initialize(path.parent, CAPABILITIES)
            typists.append(Typist(client, path))
        for typist in typists:
            wait_until_idle(typist.client)
        yield typists


def type_by_turns(typists, keys, pause):
    for _ in range(keys):
        for typist in typists:
            typist.type()
            time.sleep(pause)


def row(title, ours, theirs, target=None):
    """Prints a line of the table, and tells whether it meets its target."""
    met = target is None or ours <= theirs * target
    print(
        f"{title:42}{ours:10.2f}{theirs:10.2f}{ours / theirs:8.2f}{target or '':>8}{'' if met else '  missed'}"
    )
    return met


def beside_badness(path, badness, options):
    with typists_for((DESKCHECK, path), ((badness, "lsp"), path)) as typists:
        type_by_turns(typists, options.keys, options.pause)
        ours, theirs = typists
        usual = median(theirs.milliseconds)
        p95s = (quantiles(typist.milliseconds, n=20)[-1] for typist in typists)
        print(f"{path.name}: {ours.findings} findings, badness {theirs.findings}")
        met = row("  median", median(ours.milliseconds), usual, TARGET_MEDIAN)
        met &= row("  p95", *p95s, TARGET_P95)
        for title, text in WORST.items():
            met &= row(
                f"  {title}", ours.put_in_and_out((ours.line, 0), text, options.pause), usual, TARGET_WORST
            )
        name, heads = MACROS[path.name]
        ours.turn_to(path.with_name(name))
        definitions = path.with_name(name).read_text(encoding="utf-8")
        for title, head in heads.items():
            lines = definitions[: definitions.index(head) + len(head)].split("\n")
            body = (len(lines) - 1, len(lines[-1]))
            met &= row(f"  {title}", ours.put_in_and_out(body, "#", options.pause), usual, TARGET_WORST)
        slow = ours.put_in_and_out(body, "#", CATCHING_UP_SECONDS)
        met &= row("  the same, while other files catch up", slow, usual, TARGET_WORST)
        for title, delay in (
            ("hover during that edit", 0.002),
            ("hover while they catch up", CATCHING_UP_SECONDS),
        ):
            row(f"  {title}", median(ours.hover_during(body, "x", delay) for _ in range(3)), usual)
    return met


def typst_beside_latex(corpus, options):
    paths = [(corpus / document).resolve() for document in (TYPST_DOCUMENT, DOCUMENTS[0])]
    with typists_for(*((DESKCHECK, path) for path in paths)) as typists:
        type_by_turns(typists, options.keys, options.pause)
        medians = [median(typist.milliseconds) for typist in typists]
        met = row("Typst against LaTeX, median", *medians, TARGET_TYPST_RATIO)
        for text in ("$", "[", "`"):
            slowest = (typist.put_in_and_out((typist.line, 0), text, options.pause) for typist in typists)
            row(f"  opening {text}", *slowest)
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--keys", type=int, default=150)
    parser.add_argument("--pause", type=float, default=0.03, help="seconds after each server's answer")
    parser.add_argument("--corpus", type=Path, default=CORPUS)
    options = parser.parse_args()
    badness = shutil.which(
        "badness", path=os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    )
    if badness is None:
        parser.error("badness is not installed: pip install badness")
    if not options.corpus.is_dir():
        parser.error(f"there is no corpus at {options.corpus}")

    met = True
    print(f"{'ms':42}{'deskcheck':>10}{'against':>10}{'ratio':>8}{'target':>8}")
    paths = [(options.corpus / document).resolve() for document in (*DOCUMENTS, JAPANESE_DOCUMENT)]
    for path in paths[:-1]:
        met &= beside_badness(path, badness, options)
    with typists_for((DESKCHECK, paths[-1]), (DESKCHECK, paths[0])) as typists:
        type_by_turns(typists, options.keys // 2, options.pause)
        medians = (median(typist.milliseconds) for typist in typists)
        met &= row("Japanese against English, median", *medians, TARGET_JAPANESE_RATIO)
    met &= typst_beside_latex(options.corpus, options)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
