import json
import re
import subprocess
import sys

import pytest

from deskcheck import __version__
from deskcheck.catalogue.pages import page_path
from deskcheck.catalogue.registry import builtin_rules
from deskcheck.cli import main
from support import run_cli, write


def test_version(tmp_path):
    assert run_cli("--version", cwd=tmp_path).stdout == f"deskcheck {__version__}\n"


def test_rules_lists_every_rule_with_its_sources(tmp_path):
    listed = json.loads(run_cli("rules", "--format", "json", cwd=tmp_path).stdout)["rules"]
    assert [each["id"] for each in listed] == [rule.id for rule in builtin_rules()]
    assert all(each["summary"] and each["sources"] for each in listed)
    text = run_cli("rules", cwd=tmp_path).stdout
    assert all(f"  {each['id']} " in text for each in listed)


def test_explain_prints_the_page_that_findings_link_to(tmp_path):
    page = run_cli("explain", "invalid-config", cwd=tmp_path).stdout
    assert page == page_path(builtin_rules().get("invalid-config")).read_text("utf-8")
    assert 'doubled-wrod = "off"\n^^^^^^^^^^^^\n' in page


def test_explain_suggests_the_nearest_rule(tmp_path):
    result = run_cli("explain", "invalid-confg", cwd=tmp_path)
    assert result.returncode == 2 and '"invalid-config"' in result.stderr


def test_init_writes_valid_settings_and_never_overwrites(tmp_path):
    assert run_cli("init", cwd=tmp_path).returncode == 0
    config = tmp_path / "deskcheck.toml"
    uncommented, settings = re.subn(r"(?m)^# (?=[\w-]+ = |\[)", "", config.read_text())
    assert settings > 5
    config.write_text(uncommented)
    (tmp_path / "main.tex").touch()
    assert run_cli("init", cwd=tmp_path).returncode == 2
    assert config.read_text() == uncommented
    assert "no findings" in run_cli("lint", "deskcheck.toml", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("error", "status", "lines"), [(KeyboardInterrupt(), 130, 0), (RuntimeError("two\nlines"), 2, 1)]
)
def test_no_traceback_reaches_the_user(monkeypatch, capsys, error, status, lines):
    def fail(arguments):
        raise error

    monkeypatch.setattr("deskcheck.cli.commands.rules.run", fail)
    assert main(["rules"]) == status
    assert len(capsys.readouterr().err.splitlines()) == lines


def test_stale_pages_fail_the_check_until_they_are_generated(tmp_path):
    pages = tmp_path / "rules"

    def generate(*flags):
        command = [sys.executable, "-m", "deskcheck.catalogue", "--folder", pages, *flags]
        return subprocess.run(command, capture_output=True, text=True)

    (pages / "tex").mkdir(parents=True)
    (pages / "tex/gone.md").write_text("# tex/gone\n\n## Sources\n")
    (pages / "mine.md").write_text("My notes.\n")
    stale = generate("--check")
    assert stale.returncode == 1 and "gone.md" in stale.stderr and "invalid-config.md" in stale.stderr
    assert "deskcheck.schema.json" in stale.stderr
    generate()
    assert generate("--check").returncode == 0
    assert (pages / "mine.md").exists() and not (pages / "tex/gone.md").exists()


HOUSE_RULE = '[[house_rule]]\nid = "lab/x"\nauthority = "Handbook"\n'


@pytest.mark.parametrize("command", [("rules",), ("explain", "lab/x"), ("lint", "--select", "lab/x")])
def test_a_refused_house_rule_is_not_just_unknown(tmp_path, command):
    write(tmp_path, {"deskcheck.toml": HOUSE_RULE})
    assert "deskcheck.toml has errors" in run_cli(*command, cwd=tmp_path).stderr


def test_explain_lists_the_rules_of_a_set(tmp_path):
    assert "is a set of rules" in run_cli("explain", "paperlint:writing", cwd=tmp_path).stderr


@pytest.mark.parametrize("command", ["lint", "baseline", "suppressions"])
def test_an_excluded_folder_is_not_called_empty(tmp_path, command):
    write(tmp_path, {"deskcheck.toml": 'exclude = ["drafts/**"]', "drafts/a.md": "Text.\n"})
    assert "`exclude`" in run_cli(command, "drafts", cwd=tmp_path).stderr


@pytest.mark.parametrize("command", [("rules",), ("explain", "lab/x"), ("lint",)])
def test_text_from_a_config_file_stays_text(tmp_path, command):
    config = HOUSE_RULE + r'statement = "No \u001b[31m."'
    write(tmp_path, {"deskcheck.toml": config, "chaff.yaml": r'"\e[31m": 1', "a.md": "Text.\n"})
    out = run_cli(*command, cwd=tmp_path).stdout
    assert "<U+001B>" in out and "\x1b" not in out
