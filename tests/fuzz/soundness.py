"""What must hold of the report on any text."""

from deskcheck.engine import Engine

PAPER = (
    "\\documentclass{article}\n\\begin{document}\n\\section{A}\nWe use the the data set.\n\\end{document}\n"
)


def check_soundly(engine, path, text):
    engine.files.set_buffer(path, text)
    report = engine.check(path)
    assert not [each for each in report.skipped if "crashed" in each.reason], report.skipped
    assert "".join(passage.source for _, passage in report.passages) == text, report.diagnostics
    for _, passage in report.passages:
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
    for path in (*engine.included(folder / "main.tex"), folder / name):
        report = engine.check(path)
        assert not [each for each in report.skipped if "crashed" in each.reason], report.skipped
        for each in report.diagnostics:
            assert "deskcheck failed" not in each.message, each
            assert 0 <= each.start <= each.end <= len(report.text), each
