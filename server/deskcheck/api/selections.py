"""What a range of a file prints."""

from collections.abc import Iterator

from deskcheck.engine.reports import Report
from deskcheck.model import Block


def printed_ranges(report: Report, start: int, end: int) -> Iterator[tuple[Block, int, int]]:
    """Each block that the range reaches into, with that part of its text."""
    start, end = report.offset_in_markup(start), report.offset_in_markup(end)
    for base, passage in report.on_markup.passages:
        for mapped in passage.blocks if base < end and start < base + len(passage.source) else ():
            stops = [*(run.offset for run in mapped.runs[1:]), len(mapped.block.text)]
            inside = [
                at
                for run, stop in zip(mapped.runs, stops, strict=True)
                if base + run.start < end and start < base + run.end
                for at in range(run.offset, stop)
                if start <= base + min(run.start + at - run.offset, run.end - 1) < end
            ]
            if inside:
                yield mapped.block, inside[0], inside[-1] + 1
