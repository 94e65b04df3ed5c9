import pytest

from deskcheck.config.editing import turn_off
from support import lint


@pytest.mark.parametrize(
    "text",
    [
        "",
        '# Keep me.\ngenre = "blog"',
        "[rules] # Keep me.\nlength = 12 # Keep me.\n\n[prefer]\na = 'b'\n",
        '[rules]\n"tex/plain" = "error" # Keep me.\n',
        '[rules]\nplain = "error"\n',
        '[rules]\n"tex/plain" = { level = "strict" }\n',
        '[rules."tex/plain"]\nlevel = "strict" # Keep me.\n',
        "[rules.length]\nwords = 3\n",
        "rules = { length = 12 }\n",
        'rules.length = 12\ngenre = "blog"\n',
        "[rules.length]\nwords = 3\n[prefer]\na = 'b'\n[rules.not-in-papers]\n",
        '[[override]]\nfiles = ["*.md"]\nrules = { "tex/plain" = "error" }\n',
        "# Keep me.\r\n[rules]\r\nlength = 12\r\n",
    ],
)
def test_turn_off(project, text):
    before = project(text).settings().rules
    edited = turn_off(text, "tex/plain")
    made = project(edited)
    assert made.problems == ()
    assert made.settings().rules == {id: setting for id, setting in before.items() if id != "plain"}
    assert edited.count("# Keep me.") == text.count("# Keep me.")
    assert edited.count("\r\n") == (edited.count("\n") if "\r" in text else 0)
    assert turn_off(edited, "tex/plain") == edited


@pytest.mark.parametrize("text", ["[rules\n", "rules = 3\n", "a = 1\na = 2\n"])
def test_text_that_cannot_be_edited(text):
    with pytest.raises(ValueError):
        turn_off(text, "plain")


@pytest.mark.parametrize(
    "text",
    [
        'mode = "final"\n\n[modes.final]\nrules = ["doubled-word"]\n',
        'mode = "final"\n\n[[override]]\nfiles = ["x/**"]\ngenre = "blog/tech"\n\n[modes.final]\nrules = ["all"]\n',
        'override = [{ files = ["*.md"], mode = "final" }]\n\n[modes.final]\nrules = ["all"]\n',
    ],
)
def test_turning_off_wins_over_a_mode(tmp_path, text):
    def found(config):
        files = {"a.md": "We went to to town.\n", "deskcheck.toml": config}
        return {each.rule for each in lint(tmp_path, files)} & {"doubled-word", "invalid-config"}

    edited = turn_off(text, "doubled-word")
    assert (found(text), found(edited)) == ({"doubled-word"}, set())
    assert turn_off(edited, "doubled-word") == edited
