"""Writes the comment that silences a finding, where it changes nothing in the output."""

from collections.abc import Iterator

from deskcheck.engine.comment_faults import INVALID, UNUSED
from deskcheck.engine.directives import Directive, directives_in
from deskcheck.engine.reach import Reach
from deskcheck.engine.reports import Diagnostic, Report
from deskcheck.formats.detect import format_named
from deskcheck.formats.lines import Lines
from deskcheck.model import Edit, Reading
from deskcheck.model.comment_sites import CommentSite


def silence_line(report: Report, diagnostic: Diagnostic) -> Edit | None:
    """None where the format has no comments, or no place is safe."""
    if report.notebook:
        in_cells = diagnostic._replace(start=report.offset_in_markup(diagnostic.start))
        edit = silence_line(report.on_markup, in_cells)
        return edit and report.notebook.edit_in_file(edit)
    format = format_named(report.format)
    if not format.comment_markers or not report.passages or diagnostic.rule in (UNUSED, INVALID):
        return None
    reading, lines = _reading(report), report.lines
    layout = Reach(lines, *reading)
    for directive in _directives(reading):
        if directive.action in ("next-line", "line") and _can_join(directive):
            start, end = layout.reach(directive)
            if start <= diagnostic.start < end:
                return _joined(directive, diagnostic.rule)
    line = lines.line_of(diagnostic.start)
    # A comment cannot stand inside verbatim text; above it, it covers the whole.
    while inside := [code for code in layout.verbatim_on(line) if code.start < lines.starts[line]]:
        line = lines.line_of(inside[0].start)
    text = lines.line(line)
    site = CommentSite(
        report.path,
        report.text,
        reading,
        lines.newline,
        diagnostic.start,
        line_start=lines.starts[line],
        indent=text.removesuffix(text.lstrip(" \t")),
        above=f"deskcheck-disable-next-line {diagnostic.rule}",
        beside=f"deskcheck-disable-line {diagnostic.rule}",
        covers=_covers,
    )
    return _outside_programs(format.comment_on_line(site), report)


def silence_file(report: Report, rule_id: str) -> Edit | None:
    if report.notebook:
        edit = silence_file(report.on_markup, rule_id)
        return edit and report.notebook.edit_in_file(edit)
    format = format_named(report.format)
    if not format.comment_markers:
        return None
    for directive in _directives(_reading(report)):
        if directive.action == "file" and _can_join(directive):
            return _joined(directive, rule_id)
    words = f"deskcheck-disable-file {rule_id}"
    return format.comment_on_file(report.path, report.text, words, report.lines.newline)


def _outside_programs(edit: Edit | None, report: Report) -> Edit | None:
    programs = format_named(report.format).programs_in(report.path, report.text)
    return None if edit and any(start < edit.start < end for start, end in programs) else edit


def _reading(report: Report) -> Reading:
    return Reading([start for start, _ in report.passages], [passage for _, passage in report.passages])


def _covers(text: str, reading: Reading, comment: int, finding: int) -> bool:
    written = next((each for each in _directives(reading) if each.start == comment), None)
    return written is not None and finding in range(*Reach(Lines(text), *reading).reach(written))


def _directives(reading: Reading) -> Iterator[Directive]:
    for start, passage in zip(*reading, strict=True):
        for directive in directives_in(passage):
            yield directive.moved(start)


def _can_join(directive: Directive) -> bool:
    return bool(directive.rules) and not directive.is_foreign


def _joined(directive: Directive, rule_id: str) -> Edit:
    return Edit(directive.rules[-1].end, directive.rules[-1].end, f", {rule_id}")
