from deskcheck.engine import Engine
from deskcheck.engine.fixes import fixed_text
from deskcheck.project import files
from support import write


def test_a_file_whose_fixed_text_cannot_be_checked_is_not_emptied(tmp_path, monkeypatch):
    check_document = Engine._check_document

    def fail_once_fixed(engine, path):
        if engine.files.text(path) == "We ate an apple.\n":
            raise RuntimeError("a fault of ours")
        return check_document(engine, path)

    monkeypatch.setattr(Engine, "_check_document", fail_once_fixed)
    write(tmp_path, {"a.md": "We ate a apple.\n"})
    assert fixed_text(Engine(), tmp_path / "a.md") == "We ate an apple.\n"


def test_a_buffer_that_a_fix_takes_past_the_size_limit_is_not_emptied(tmp_path, monkeypatch):
    text, path, engine = "We ate a apple.\n", tmp_path / "a.md", Engine()
    monkeypatch.setattr(files, "_MAX_TEXT_BYTES", len(text))
    engine.files.set_buffer(path, text)
    assert fixed_text(engine, path) == "We ate an apple.\n"
