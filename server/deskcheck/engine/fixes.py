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
    report = engine.check(path)
    texts = [report.text]
    had_buffer = engine.files.has_buffer(path)
    try:
        while (edits := safe_edits(report)) and len(texts) <= _MAX_ROUNDS:
            text = apply_edits(report.text, edits)
            if text in texts:
                return text
            texts.append(text)
            engine.files.set_buffer(path, text)
            report = engine.check(path)
    finally:
        if len(texts) > 1 and had_buffer:
            engine.files.set_buffer(path, texts[0])
        elif len(texts) > 1:
            engine.files.drop_buffer(path)
    return texts[-1]


def _touches(edit: Edit, edits: list[Edit]) -> bool:
    index = bisect_left(edits, edit)
    neighbours = edits[max(index - 1, 0) : index + 1]
    return any(other.start <= edit.end and edit.start <= other.end for other in neighbours)
