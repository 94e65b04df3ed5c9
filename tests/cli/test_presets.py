import json

from deskcheck.cli import main
from support import REPOSITORY, write


def printed(capsys, *arguments):
    assert main(["presets", *arguments]) == 0
    out = capsys.readouterr().out
    return json.loads(out) if "json" in arguments else out


def test_the_list(capsys):
    ids = {
        group: [each["id"] for each in members]
        for group, members in printed(capsys, "--format", "json").items()
    }
    assert "aidc-2026" in ids["venues"] and "lncs" in ids["families"] and "academic/paper" in ids["genres"]
    text, manual = printed(capsys), (REPOSITORY / "docs/venues.md").read_text("utf-8")
    assert all(each in text and f"`{each}`" in manual for each in ids["venues"] + ids["families"])


def test_each_figure_has_its_own_source(capsys):
    page = printed(capsys, "neurips", "--format", "json")
    figures = {each["key"]: each for each in page["figures"]}
    assert figures["kinds.main"]["value"] == "9 pages of body, any of references"
    assert not figures["kinds.main"]["source"]["second_hand"]
    assert figures["kinds.camera-ready"]["source"]["second_hand"]
    assert figures["format.columns"]["preset"] == "neurips-style"


def test_what_has_no_figure_is_said_to_be_unchecked(capsys):
    text = printed(capsys, "lncs")
    assert "llncs.cls v2.22, 2022" in text
    assert "Not checked: the page limit;" in text and "the page size" in text


def test_a_preset_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"a.jsonc": '{"format": {"columns": 3}}', "b.jsonc": '{\n"blind": 1}'})
    assert "3  [no source]" in printed(capsys, "a.jsonc")
    assert main(["presets", "./b.jsonc"]) == 2
    assert 'b.jsonc:2: "blind" takes true or false' in capsys.readouterr().err


def test_null_takes_back_what_is_stored_under_other_keys(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    text = '{"extends": "acl-2026", "final": null, "register": null, "format": {"page_size": null}}'
    write(tmp_path, {"a.jsonc": text})
    for name, expected in (("acl-2026", True), ("a.jsonc", False)):
        page = printed(capsys, name)
        assert ("format.page_w_in" in page) == ("  final.template" in page) == expected


def test_the_nearest_preset_of_any_sort_is_suggested(capsys):
    for name, meant in {
        "koyobn": "koyobun",
        "paper": "academic/paper",
        "blog/teck": "blog/tech",
        "nuerips": "neurips",
    }.items():
        assert main(["presets", name]) == 2
        assert f'Did you mean "{meant}"?' in capsys.readouterr().err
