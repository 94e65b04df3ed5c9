"""The style presets, from a config file to the findings."""

import json

import pytest

from deskcheck.catalogue.registry import builtin_rules
from deskcheck.config.styles import read_style, styles
from support import lint, run_cli

TEXT = "コンピューターでプリンタを動かす。"


def long_vowels(folder, configs):
    return [
        each.text for each in lint(folder, {"a.md": TEXT, **configs}) if each.rule == "katakana-long-vowel"
    ]


@pytest.mark.parametrize("name", list(styles()))
def test_a_style_names_only_real_rules_and_options_and_has_a_source(name):
    style = read_style(name, builtin_rules())
    assert style.problems == () and style.layer.rules and style.sources


@pytest.mark.parametrize(
    ("configs", "found"),
    [
        ({}, []),
        ({"deskcheck.toml": 'style = "koyobun"'}, ["プリンタ"]),
        ({"chaff.yaml": "style: jis-z8301-2011"}, ["コンピューター"]),
        ({"chaff.yaml": "style: ieice", "deskcheck.toml": 'style = "jis-z8301-2019"'}, []),
        ({"chaff.yaml": "rules: {katakana-long-vowel: off}", "deskcheck.toml": 'style = "ieice"'}, []),
        ({"chaff.yaml": "style: ieice\noptions: {katakana-long-vowel: {ending: keep}}"}, ["プリンタ"]),
    ],
)
def test_a_style_applies_under_the_projects_own_settings(tmp_path, configs, found):
    assert long_vowels(tmp_path, configs) == found


@pytest.mark.parametrize(
    ("style", "rule", "text"),
    [
        ("koyobun", "max-sentence-length", "申請の書類を窓口に出した後で、" * 5 + "結果を待つ。"),
        ("jis-z8301-2019", "requirement-modal", "試料の質量を確認すべきである。"),
    ],
)
def test_a_style_finds_what_the_defaults_allow(tmp_path, style, rule, text):
    assert rule not in {each.rule for each in lint(tmp_path, {"a.md": text})}
    assert rule in {
        each.rule for each in lint(tmp_path, {"a.md": text, "deskcheck.toml": f'style = "{style}"'})
    }


@pytest.mark.parametrize(
    "config", [{"deskcheck.toml": 'style = "koyobunn"'}, {"chaff.yaml": "style: koyobunn"}]
)
def test_an_unknown_style_is_a_finding_with_the_nearest_name(tmp_path, config):
    [found] = lint(tmp_path, config)
    assert (found.rule, found.message) == (
        "invalid-config",
        'Unknown style "koyobunn". Did you mean "koyobun"?',
    )


def test_presets_lists_the_styles_and_shows_one(tmp_path):
    listed = json.loads(run_cli("presets", "--format", "json", cwd=tmp_path).stdout)["styles"]
    assert [each["id"] for each in listed] == [
        "bunkacho",
        "ieice",
        "jis-z8301-2011",
        "jis-z8301-2019",
        "jtf",
        "koyobun",
    ]
    page = run_cli("presets", "koyobun", cwd=tmp_path).stdout
    assert "max-sentence-length: max_characters = 60" in page and "公用文作成の考え方" in page
