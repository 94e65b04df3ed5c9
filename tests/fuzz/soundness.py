"""What must hold of the report on any text."""

from deskcheck.engine import Engine

PAPER = (
    "\\documentclass{article}\n\\begin{document}\n\\section{A}\nWe use the the data set.\n\\end{document}\n"
)


def check_soundly(engine, path, text):
    engine.files.set_buffer(path, text)
    report = engine.check(path)
    assert not [each for each in report.skipped if "crashed" in each.reason], report.skipped
    assert not [each for each in report.diagnostics if "deskcheck failed" in each.message], report.diagnostics
    if path.suffix == ".ipynb" and not report.on_cells:
        assert [each.rule for each in report.diagnostics] == ["unreadable-file"]
        return
    read = report.on_markup
    sources = "".join(passage.source for _, passage in read.passages)
    # The lines between a notebook's cells are read as blank ones.
    assert len(sources) == len(read.text) if report.on_cells else sources == text, read.diagnostics
    for _, passage in read.passages:
        runs = [run for placed in passage.blocks for run in placed.runs]
        for each in (*passage.facts, *runs):
            assert 0 <= each.start <= each.end <= len(passage.source), each
    for each in report.diagnostics:
        for place in (each, *(edit for fix in each.fixes for edit in fix.edits)):
            assert 0 <= place.start <= place.end <= len(text), each


def check_config_soundly(folder, name, content):
    """The file is checked itself, and is in force for a paper."""
    (folder / ".git").mkdir()
    (folder / "main.tex").write_text(PAPER)
    (folder / name).write_bytes(content)
    if name.endswith(".jsonc"):
        (folder / "deskcheck.toml").write_text(f'venue = "./{name}"\n')
    engine = Engine()
    check_files_soundly(engine, [*engine.included(folder / "main.tex"), folder / name])


def check_files_soundly(engine, paths):
    for path in paths:
        report = engine.check(path)
        assert not [each for each in report.skipped if "crashed" in each.reason], report.skipped
        for each in report.diagnostics:
            assert "deskcheck failed" not in each.message, each
            assert 0 <= each.start <= each.end <= len(report.text), each
