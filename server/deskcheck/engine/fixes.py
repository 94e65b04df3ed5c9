"""Applies the safe fixes of a report."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from pathlib import Path

from deskcheck.engine.engine import Engine
from deskcheck.engine.reports import Report
from deskcheck.model import Edit

_MAX_ROUNDS = 20


def safe_edits(report: Report) -> list[Edit]:
    """In order. A fix that touches an earlier one waits for the next round."""
    edits: list[Edit] = []
    fixes = [fix for each in report.diagnostics if (fix := next((f for f in each.fixes if f.safe), None))]
    for fix in fixes:
        if not any(_touches(edit, edits) for edit in fix.edits):
            for edit in fix.edits:
                insort(edits, edit)
    return edits


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    parts: list[str] = []
    done = 0
    for start, end, replacement in sorted(edits):
        parts += text[done:start], replacement
        done = end
    return "".join([*parts, text[done:]])


def fixed_text(engine: Engine, path: Path) -> str:
    """The file's text once no safe fix is left. Fixes that would undo each other are not made."""
    return fixed_texts(engine, [engine.check(path)])[path]


def fixed_texts(engine: Engine, reports: Iterable[Report]) -> dict[Path, str]:
    """As `fixed_text`. A round edits all the files at once, so that their manuscript is judged once for it."""
    waiting = list(reports)
    texts = {report.path: [report.text] for report in waiting}
    with engine.files.trying_texts() as try_text:
        for _ in range(_MAX_ROUNDS):
            edited = []
            for report in waiting:
                # The report of a text that could not be checked has no fixes, and no text either.
                if not (edits := safe_edits(report)):
                    continue
                text, earlier = apply_edits(report.text, edits), texts[report.path]
                if text not in earlier:
                    edited.append(report.path)
                if text != earlier[-1]:
                    earlier.append(text)
                    try_text(report.path, text)
            waiting = [engine.check(path) for path in edited]
    return {path: each[-1] for path, each in texts.items()}


def _touches(edit: Edit, edits: list[Edit]) -> bool:
    index = bisect_left(edits, edit)
    neighbours = edits[max(index - 1, 0) : index + 1]
    return any(other.start <= edit.end and edit.start <= other.end for other in neighbours)
