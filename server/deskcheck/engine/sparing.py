"""Keeps findings and fixes out of a program that stands in a document, and out of markup that we cannot read."""

from bisect import bisect_right
from collections.abc import Sequence

from deskcheck.engine.reports import Diagnostic
from deskcheck.model import Edit


def outside_code(found: list[Diagnostic], code: Sequence[tuple[int, int]], text: str) -> list[Diagnostic]:
    """`code` is in order. A finding on the whole document moves to the first line after the code."""

    def around(offset: int) -> tuple[int, int]:
        """The first stretch that ends after the offset."""
        index = bisect_right(code, offset, key=lambda span: span[1])
        return code[index] if index < len(code) else (len(text) + 1, len(text) + 1)

    def touches(edit: Edit) -> bool:
        return around(edit.start)[0] < edit.end

    kept = []
    for each in found:
        start, end = around(each.start)
        if start < each.start:
            if not each.is_summary or end > len(text):
                continue
            each = each._replace(start=end, end=max(min(text.find("\n", end), around(end)[0]), end))
        elif start < each.end <= end:
            each = each._replace(end=start)
        if any(touches(edit) for fix in each.fixes for edit in fix.edits):
            each = each._replace(fixes=tuple(fix for fix in each.fixes if not any(map(touches, fix.edits))))
        kept.append(each)
    return kept


def without_safe_fixes(found: list[Diagnostic]) -> list[Diagnostic]:
    return [each._replace(fixes=tuple(fix._replace(safe=False) for fix in each.fixes)) for each in found]
