"""A value that many pages need is worked out once, and again only when what it read has changed."""

from collections import Counter

import pytest

from deskcheck.engine import Engine
from deskcheck.engine.tracking import TrackedManuscript
from support import write

calls = Counter()


def first_line(disk, page):
    calls[page.name] += 1
    return disk.text_of(page).partition("\n")[0]


def titles(disk, folder):
    calls["all"] += 1
    return [disk.shared(first_line, folder / name) for name in disk.names_in(folder)]


@pytest.fixture
def site(tmp_path):
    write(tmp_path, {f"{n}.md": f"Page {n}\n" for n in range(8)})
    engine = Engine()
    engine.files.set_buffer(tmp_path / "0.md", "Page 0\n")

    def ask(name="0.md"):
        calls.clear()
        return TrackedManuscript(engine.gathering_of(tmp_path / name), engine).shared(titles, tmp_path)

    ask()
    return engine.files, ask


def test_another_page_gets_the_same_value(site):
    _, ask = site
    assert ask("5.md") == [f"Page {n}" for n in range(8)]
    assert not calls


def test_typing_asks_again_for_that_page_alone(site, tmp_path):
    files, ask = site
    files.set_buffer(tmp_path / "0.md", "Page 0\nMore.")
    ask()
    assert calls == {"0.md": 1}
    files.set_buffer(tmp_path / "0.md", "Home\nMore.")
    assert ask()[0] == "Home"
    assert calls == {"0.md": 1, "all": 1}


def test_it_follows_the_disk(site, tmp_path):
    files, ask = site
    write(tmp_path, {"3.md": "Changed\n", "8.md": "New\n"})
    files.refresh()
    assert ask()[3::5] == ["Changed", "New"]
    assert calls == {"3.md": 1, "8.md": 1, "all": 1}
